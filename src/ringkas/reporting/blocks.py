"""A report as a list of blocks, rendered once as Markdown and once as a self-contained page."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

import jinja2


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Figure:
    path: str  # relative to the Markdown file
    description: str
    png: bytes

    @property
    def data_url(self) -> str:
        return "data:image/png;base64," + base64.b64encode(self.png).decode()


Block = Heading | Paragraph | Table | Figure

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("ringkas.reporting", "templates"),
    autoescape=jinja2.select_autoescape(["html.jinja"], default=False),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(suffix: str, title: str, blocks: Sequence[Block], prose: bool = False) -> str:
    """`prose` lets the text in table cells wrap."""
    template = _TEMPLATES.get_template(f"page.{suffix}.jinja")
    return template.render(title=title, prose=prose, blocks=[(type(b).__name__, b) for b in blocks])
