"""A user's table written again, in any of the formats, with a column of summaries."""

import codecs
import csv
import json
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from ringkas.common.errors import RingkasError
from ringkas.common.files import replacing_file
from ringkas.corpora.documents import document_in, read_rows
from ringkas.corpora.records import READERS, Row, folded

# What a spreadsheet would compute. A number such as `-3,5` is none, nor is a lone sign.
_FORMULA = re.compile(r"(?![-+][\d.,]*%?\Z)\s*[-+=@]")
_EXACT_DIGITS = 15  # Excel rounds a number that has more


def to_json(value: object) -> str:
    """A date becomes text, and half of a surrogate pair stays an escape."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text.encode(errors="backslashreplace").decode()


class Table:
    """It is read and checked at once, so that a fault shows before any work is done."""

    def __init__(self, source: Path, column: str, output: Path, summary_column: str) -> None:
        _check_paths(source, output)
        self._source, self._output = source, output
        self._names = [summary_column, f"{summary_column}_error"]
        self._rows = list(read_rows(source, column))
        self._data = [row for row in self._rows if row.kind == "data"]
        self.documents = [document_in(row, column) for row in self._data]
        taken = {folded(name) for row in self._rows for name in row.header}
        if clash := next((name for name in self._names if folded(name) in taken), None):
            raise RingkasError(
                f"{source} has a column '{clash}' already; name the new one with --summary-column"
            )
        if output.suffix.lower() == ".xlsx" != source.suffix.lower():
            self._check_fit()

    def _check_fit(self) -> None:
        from ringkas.corpora.workbooks import MAX_ROWS, cell_text

        if len(self._rows) >= MAX_ROWS:
            raise RingkasError(f"{self._source} has more rows than a sheet; write a .csv file")
        for row in self._rows:
            for cell in row.cells:
                cell_text(str(_flat(cell)), row.place)

    def write(self, results: Sequence[tuple[str, str | None]]) -> None:
        """Of each document's summary and error. The errors get a column only if there are any."""
        count = 2 if any(error for _, error in results) else 1
        names = self._names[:count]
        added = [[summary, error or ""][:count] for summary, error in results]
        suffix = self._output.suffix.lower()
        with replacing_file(self._output) as scratch:
            if suffix == ".xlsx":
                self._write_workbook(scratch, names, added)
                return
            # Excel needs the byte-order mark to read a CSV file as UTF-8.
            encoding = "utf-8-sig" if suffix == ".csv" and self._wants_mark() else "utf-8"
            with scratch.open("w", encoding=encoding, errors="replace", newline="") as stream:
                if suffix == ".csv":
                    writer = csv.writer(
                        stream, delimiter=self._rows[0].delimiter if self._rows else ","
                    )
                    writer.writerows(map(_csv_cell, cells) for _, cells in self._grid(names, added))
                else:
                    self._write_json(stream, names, added, array=suffix == ".json")

    def _wants_mark(self) -> bool:
        with self._source.open("rb") as stream:
            return self._source.suffix.lower() != ".csv" or stream.read(3) == codecs.BOM_UTF8

    def _write_json(
        self, stream: IO[str], names: list[str], added: list[list[str]], array: bool
    ) -> None:
        lines = (
            to_json(row.as_object() | dict(zip(names, new, strict=True)))
            for row, new in zip(self._data, added, strict=True)
        )
        if array:
            stream.write("[\n" + ",\n".join(lines) + "\n]\n")
        else:
            stream.writelines(f"{line}\n" for line in lines)

    def _write_workbook(self, path: Path, names: list[str], added: list[list[str]]) -> None:
        from ringkas.corpora.workbooks import add_columns, write_workbook

        if self._source.suffix.lower() != ".xlsx":
            write_workbook(path, self._grid(names, added))
            return
        sheets: dict[str, dict[int, list[str]]] = defaultdict(dict)
        for row, new in self._with_added(names, added):
            if new:
                sheets[row.sheet][row.number] = new
        add_columns(self._source, path, sheets)

    def _with_added(
        self, names: list[str], added: list[list[str]]
    ) -> Iterator[tuple[Row, list[str]]]:
        results = iter(added)
        for row in self._rows:
            yield row, next(results) if row.kind == "data" else names * (row.kind == "header")

    def _grid(self, names: list[str], added: list[list[str]]) -> Iterator[tuple[str, list[object]]]:
        """Each row's place and cells, titles and headers included."""
        if all(row.is_json for row in self._rows):
            header = list(dict.fromkeys(name for row in self._rows for name in row.header))
            yield str(self._source), [*header, *names]
            for row, new in zip(self._rows, added, strict=True):
                yield row.place, [*map(_flat, map(row.as_object().get, header)), *new]
            return
        width = max(len(row.cells) for row in self._rows if row.kind != "other")
        for row, new in self._with_added(names, added):
            padding = [None] * (width - len(row.cells)) if new else []
            yield row.place, [*row.cells, *padding, *new]


def _check_paths(source: Path, output: Path) -> None:
    for path in (source, output):
        if path.suffix.lower() not in READERS or path.is_dir():
            raise RingkasError(f"{path}: --output needs files that end in {', '.join(READERS)}")
    if output.exists() and output.samefile(source):
        raise RingkasError(f"{output} is the file to read; give --output another name")
    folder = next(parent for parent in output.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise RingkasError(f"{output}: cannot write in {folder}")


def _flat(value: object) -> object:
    """A JSON value as a cell can hold it exactly."""
    inexact = (isinstance(value, int) and abs(value) >= 10**_EXACT_DIGITS) or (
        isinstance(value, float) and not math.isfinite(value)
    )
    return to_json(value) if inexact or isinstance(value, list | dict) else value


def _csv_cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
