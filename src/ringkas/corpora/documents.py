"""Users' documents: a `.txt` file or standard input is one; the other kinds have one a row."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ringkas.common.errors import RingkasError
from ringkas.common.files import MAX_DOCUMENT_CHARACTERS, check_length, decode_lines, stream_lines
from ringkas.corpora.records import READERS, ROW_READERS, Row, folded

FIELD = "document"
_SUFFIXES = (".txt", *READERS)


def check_file(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise RingkasError(f"{path}: expected a file that ends in {', '.join(_SUFFIXES)}")
    if not path.is_file():
        raise RingkasError(f"{path}: no such file")


class Document(NamedTuple):
    place: str  # for a message
    text: str
    id: object = None


def read_rows(path: Path, column: str) -> Iterator[Row]:
    with path.open("rb") as stream:
        yield from ROW_READERS[path.suffix.lower()](decode_lines(stream, path), path, [column])


def document_in(row: Row, column: str, id_column: str | None = None) -> Document:
    """Its id is in the first column called `id`, if `id_column` names no other."""
    names, wanted = list(map(folded, row.header)), folded(id_column or "id")
    if id_column and wanted not in names:
        raise RingkasError(f"{row.place}: no column '{id_column}' among {', '.join(row.header)}")
    ids = (cell for name, cell in zip(names, row.cells, strict=False) if name == wanted)
    return Document(row.place, check_length(row.text(column), row.place), next(ids, None))


def read_with_ids(
    path: Path | None, column: str = FIELD, id_column: str | None = None
) -> Iterator[Document]:
    if path and path.suffix.lower() in READERS:
        rows = (row for row in read_rows(path, column) if row.kind == "data")
        yield from (document_in(row, column, id_column) for row in rows)
        return
    name = path or "standard input"
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        characters = chain.from_iterable(decode_lines(stream, name))
        text = "".join(islice(characters, MAX_DOCUMENT_CHARACTERS + 1))
    yield Document(str(name), check_length(text, name))


def read_documents(path: Path | None, column: str = FIELD) -> Iterator[tuple[str, str]]:
    """Each document, after the place that a message would name."""
    return ((document.place, document.text) for document in read_with_ids(path, column))


def read_summaries(path: Path) -> list[tuple[str, str]]:
    """Each row's `id`, or an empty one, and its `summary`. A text file has a summary a line."""
    with path.open("rb") as stream:
        if reader := READERS.get(path.suffix.lower()):
            rows = reader(decode_lines(stream, path), path, ["summary"], ["id"])
        else:
            lines = enumerate(stream_lines(stream, path), 1)
            rows = ((f"{path}, line {number}", [line, ""]) for number, line in lines)
        return [
            (name.strip(), check_length(text, place, summary=True)) for place, (text, name) in rows
        ]
