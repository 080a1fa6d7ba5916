"""Users' documents: a `.txt` file or standard input is one; a `.jsonl` or `.csv` has one a row."""

import csv
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO

from ringkas.common.errors import RingkasError
from ringkas.common.files import MAX_LINE_BYTES, decode_lines, parse_jsonl

FIELD = "document"
MAX_DOCUMENT_CHARACTERS = 1_000_000
_DELIMITERS = ",;\t"
_LINES_ABOVE_HEADER = 20


def check_file(path: Path) -> None:
    if path.suffix.lower() not in _READERS:
        raise RingkasError(f"{path}: expected a file that ends in {', '.join(_READERS)}")
    if not path.is_file():
        raise RingkasError(f"{path}: no such file")


def read_documents(path: Path | None) -> Iterator[str]:
    if path is None:
        yield from _checked(sys.stdin.buffer, "standard input", ".txt")
        return
    with path.open("rb") as stream:
        yield from _checked(stream, path, path.suffix.lower())


def _checked(stream: IO[bytes], name: object, suffix: str) -> Iterator[str]:
    for number, document in _READERS[suffix](decode_lines(stream, name), name):
        if len(document) > MAX_DOCUMENT_CHARACTERS:
            raise RingkasError(
                f"{name}, line {number}: a document may have {MAX_DOCUMENT_CHARACTERS:,} characters"
            )
        yield document


def _text(lines: Iterable[str], name: object) -> Iterator[tuple[int, str]]:
    characters = islice(chain.from_iterable(lines), MAX_DOCUMENT_CHARACTERS + 1)
    yield 1, "".join(characters)


def _find_field(names: Iterable[str], place: str) -> int | None:
    found = [index for index, name in enumerate(names) if name.strip().lower() == FIELD]
    if len(found) > 1:
        raise RingkasError(f"{place}: '{FIELD}' occurs {len(found)} times; keep one")
    return found[0] if found else None


def _jsonl(lines: Iterable[str], name: object) -> Iterator[tuple[int, str]]:
    for number, row in parse_jsonl(lines, name):
        place = f"{name}, line {number}"
        if (index := _find_field(row, place)) is None:
            raise RingkasError(f"{place}: no field '{FIELD}' among {', '.join(row)}")
        document = list(row.values())[index]
        if not isinstance(document, str | None):
            raise RingkasError(f"{place}: '{FIELD}' must be text, not {type(document).__name__}")
        yield number, document or ""


def _csv(lines: Iterable[str], name: object) -> Iterator[tuple[int, str]]:
    csv.field_size_limit(MAX_LINE_BYTES)
    lines = iter(lines)
    header_line, delimiter, header, column = _csv_header(lines, name)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    number = header_line + 1
    try:
        for row in reader:
            # A row with no text is no document, except for the "" of a file with one column.
            blank = not "".join(row).strip() and (len(row), len(header)) != (1, 1)
            if not blank:
                if len(row) <= column or "".join(row[len(header) :]).strip():
                    raise csv.Error(
                        f"{len(row)} cells under {len(header)} headers; a document that holds "
                        f"{delimiter!r} or a line break must be in double quotes"
                    )
                yield number, row[column]
            number = header_line + reader.line_num + 1
    except csv.Error as error:
        raise RingkasError(f"{name}, line {number}: {error}") from None


def _csv_header(lines: Iterator[str], name: object) -> tuple[int, str, list[str], int]:
    """The first line that names the column. Titles may stand above it."""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        for delimiter in _DELIMITERS:
            header = next(csv.reader(line.splitlines()[:1], delimiter=delimiter), [])
            if (column := _find_field(header, f"{name}, line {number}")) is not None:
                if "\r" in line.rstrip("\r\n"):
                    raise RingkasError(f"{name}: lines end in CR alone; save it as CSV UTF-8")
                return number, delimiter, header, column
    raise RingkasError(f"{name}: no header with a column '{FIELD}' in its first lines")


_READERS = {".txt": _text, ".jsonl": _jsonl, ".csv": _csv}
