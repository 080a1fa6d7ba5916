"""Vietnews (Nguyen et al., 2019): word-segmented articles, one a file, with their abstracts."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import regex

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, stream_lines
from ringkas.common.workspace import Splits
from ringkas.corpora.archives import members
from ringkas.corpora.downloads import Source, fetch
from ringkas.text.unicode import normalized

SIZES = {"train": 105_418, "validation": 22_642, "test": 22_644}
_MEMBER = re.compile(r"(?:^|/)data/(train|val|test)_tokenized/([^/]+)\.txt\.seg$")
# Its makers' splitter also cut after initials, in the middle of a sentence.
_FALSE_BREAK = regex.compile(r"(?<=\p{Lu}\w? ?\.)\n(?=[\p{Ll}\d(])|\n(?=[,)\p{Ll}])")


def _files(archive: Path) -> Iterator[tuple[str, str, IO[bytes]]]:
    for name, stream in members(archive, _MEMBER.search):
        split, number = _MEMBER.findall(name)[0]
        yield "validation" if split == "val" else split, number, stream


def _inspect(archive: Path) -> None:
    found = Counter(split for split, _, _ in _files(archive))
    for split, expected in SIZES.items():
        if found[split] != expected:
            raise RingkasError(f"Vietnews has {found[split]:,} {split} files, not {expected:,}")


_URL = (
    "https://github.com/ThanhChinhBK/vietnews/archive/"
    "a20d9b7f5d37b95f39f28f08999092f9fa400983.tar.gz"
)
# GitHub does not promise the same bytes twice, so the files are counted instead.
OFFICIAL = Source("vietnews.tar.gz", _URL, inspect=_inspect)
_DATA_FOLDER = Source("vietnews.tar.xz", _URL, inspect=_inspect)


def download() -> Path:
    return fetch(OFFICIAL, _DATA_FOLDER)


def _article(split: str, number: str, stream: IO[bytes]) -> Row:
    """Blank lines part the title, the abstract, the body and any captions."""
    name = f"{split}/{number}"
    text = "\n".join(line.strip() for line in stream_lines(stream, f"Vietnews's {name}"))
    _, summary, body, *_ = [*re.split(r"\n\n+", normalized(text).strip()), "", ""]
    return {"id": name, "document": _FALSE_BREAK.sub(" ", body), "summary": summary}


def read(archive: Path) -> Splits:
    splits: Splits = {split: [] for split in SIZES}
    for split, number, stream in _files(archive):
        splits[split].append(_article(split, number, stream))
    return splits
