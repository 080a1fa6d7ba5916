"""A report as a list of blocks, rendered as Markdown, as a self-contained page, and as LaTeX."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass

import jinja2


@dataclass(frozen=True)
class Heading:
    text: str

    @property
    def anchor(self) -> str:
        """As GitHub makes it."""
        return re.sub(r"[^\w -]", "", self.text.lower()).replace(" ", "-")


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    prose: bool = False  # its cells may wrap


@dataclass(frozen=True)
class Figure:
    path: str  # relative to the Markdown file
    description: str
    png: bytes

    @property
    def data_url(self) -> str:
        return "data:image/png;base64," + base64.b64encode(self.png).decode()


@dataclass(frozen=True)
class Answer:
    """The first screen. The contents follow it."""

    findings: Sequence[str]
    verdicts: Sequence[tuple[str, str, str]]  # the claim, its verdict and the evidence
    figure: Figure


Block = Heading | Paragraph | Table | Figure | Answer

_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
)
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("ringkas.reporting", "templates"),
    autoescape=jinja2.select_autoescape(["html.jinja"], default=False),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(suffix: str, title: str, blocks: Sequence[Block]) -> str:
    return TEMPLATES.get_template(f"page.{suffix}.jinja").render(
        title=title,
        blocks=[(type(block).__name__, block) for block in blocks],
        headings=[block for block in blocks if isinstance(block, Heading)],
    )


def latex(table: Table) -> str:
    """A `tabular` for the package booktabs."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(cell.translate(_LATEX) for cell in cells) + r" \\"

    columns = "l" * (len(table.header) - 1) + (r"p{0.6\linewidth}" if table.prose else "l")
    head = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", line(table.header), r"\midrule"]
    return "\n".join([*head, *map(line, table.rows), r"\bottomrule", r"\end{tabular}", ""])
