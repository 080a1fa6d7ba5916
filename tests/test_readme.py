"""The README's results are those of the pages that it takes them from."""

import csv
import re

from tests.helpers import ROOT

README = (ROOT / "README.md").read_text()


def table_after(heading):
    rows = README.partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip(" *") for cell in row.strip("|").split("|")] for row in rows]


def test_the_studys_table_is_the_reports():
    with (ROOT / "reports/small/scores.csv").open() as table:
        scores = {(row["system"], row["metric"]): row for row in csv.DictReader(table)}

    def span(systems, metric, column):
        values = sorted(float(scores[s, metric][column] or "nan") for s in systems)
        ends = dict.fromkeys(f"{value:.3f}" for value in (values[0], values[-1]))
        return " to ".join(ends).replace("nan", "")

    rows = table_after("The study")
    for label, *cells in rows:
        systems = re.findall(r"`(\w+)`", label)
        if "three variants" in label:
            systems = [f"{mwe}{systems[0]}{tail}" for mwe in ("", "MWE_") for tail in ("", "_T")]
        columns = [("rouge1", "value"), ("rouge2", "value"), ("rouge2", "published")]
        assert cells == [span(systems, *column) for column in columns], label
    assert len(rows) == 6


def test_the_shipped_summarizers_table_is_the_manuals():
    manual, rows = (ROOT / "docs/ringkas.md").read_text(), table_after("`Ringkas`, ROUGE-2")
    for label, *cells in rows:
        line = next(line for line in manual.splitlines() if line.startswith(f"| {label} |"))
        assert re.findall(r"\| (0\.\d+) \[", line)[:2] == cells
    assert len(rows) == 2
