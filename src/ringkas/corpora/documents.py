"""Users' documents: a `.txt` file or standard input is one; the other kinds have one a row."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import MAX_DOCUMENT_CHARACTERS, check_length, decode_lines, stream_lines
from ringkas.corpora.records import READERS

FIELD = "document"
_SUFFIXES = (".txt", *READERS)


def check_file(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise RingkasError(f"{path}: expected a file that ends in {', '.join(_SUFFIXES)}")
    if not path.is_file():
        raise RingkasError(f"{path}: no such file")


def read_documents(path: Path | None) -> Iterator[tuple[str, str]]:
    """Each document, after the place that a message would name."""
    name = path or "standard input"
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        lines = decode_lines(stream, name)
        if path and (reader := READERS.get(path.suffix.lower())):
            for place, (document,) in reader(lines, name, [FIELD]):
                yield place, check_length(document, place)
        else:
            characters = islice(chain.from_iterable(lines), MAX_DOCUMENT_CHARACTERS + 1)
            yield str(name), check_length("".join(characters), name)


def read_summaries(path: Path) -> list[str]:
    """One from each row's field `summary`, or from each line of a text file."""
    with path.open("rb") as stream:
        if reader := READERS.get(path.suffix.lower()):
            rows = reader(decode_lines(stream, path), path, ["summary"])
        else:
            lines = enumerate(stream_lines(stream, path), 1)
            rows = ((f"{path}, line {number}", [line]) for number, line in lines)
        return [check_length(text, place, summary=True) for place, (text,) in rows]
