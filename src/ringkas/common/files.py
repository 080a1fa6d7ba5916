"""Reading text, and writing files so that a half-written one is never taken for a whole one."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from ringkas.common.errors import RingkasError

Row = dict[str, Any]
MAX_LINE_BYTES = 10_000_000
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_SUMMARY_CHARACTERS = 20_000  # ROUGE-L's work grows with the square of it


def check_length(text: str, place: object, summary: bool = False) -> str:
    if len(text) > (limit := MAX_SUMMARY_CHARACTERS if summary else MAX_DOCUMENT_CHARACTERS):
        kind = "summary" if summary else "document"
        raise RingkasError(f"{place}: a {kind} may have {limit:,} characters")
    return text


def decode_lines(stream: IO[bytes], name: object) -> Iterator[str]:
    """Yield UTF-8 lines with their endings. Only a line feed ends one, as `wc -l` counts them."""
    for number, raw in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
        if len(raw) > MAX_LINE_BYTES:
            raise RingkasError(f"{name}, line {number}: longer than {MAX_LINE_BYTES:,} bytes")
        try:
            line = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise RingkasError(f"{name}, line {number}: not UTF-8; save it as UTF-8") from None
        if "\0" in line:
            raise RingkasError(f"{name}, line {number}: has a NUL byte; save it as UTF-8 text")
        yield line


def stream_lines(stream: IO[bytes], name: object) -> Iterator[str]:
    return (line.rstrip("\r\n") for line in decode_lines(stream, name))


def read_lines(path: Path) -> list[str]:
    with path.open("rb") as stream:
        return list(stream_lines(stream, path))


def aligned(*files: tuple[object, list[str]]) -> list[tuple[str, str]]:
    """Two files' lines in pairs. Blank lines that an editor left at the end of one do not count."""
    (_, first), (_, second) = files
    count = min(len(first), len(second))
    if "".join([*first[count:], *second[count:]]).strip():
        counts = (f"{name} has {len(lines):,} lines" for name, lines in files)
        raise RingkasError(f"{', but '.join(counts)}; they need the same number")
    return list(zip(first, second, strict=False))


def parse_jsonl(lines: Iterable[str], name: object) -> Iterator[tuple[int, Row]]:
    """Yield each object with its line number. Blank lines are not rows."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            cause = f"not JSON ({error.msg}); each line must be one whole object"
            raise RingkasError(f"{name}, line {number}: {cause}") from None
        except (RecursionError, ValueError):
            raise RingkasError(f"{name}, line {number}: too deep, or too long a number") from None
        if not isinstance(row, dict):
            raise RingkasError(f"{name}, line {number}: expected a JSON object")
        yield number, row


def read_jsonl(path: Path, limit: int | None = None) -> list[Row]:
    with path.open("rb") as stream:
        return [row for _, row in islice(parse_jsonl(stream_lines(stream, path), path), limit)]


def parse_json(text: str | bytes, name: object) -> Any:
    try:
        return json.loads(text)
    except (RecursionError, ValueError) as error:
        raise RingkasError(f"{name}: not JSON ({error})") from None


def read_json(path: Path) -> Any:
    return parse_json(path.read_bytes(), path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or folder, which takes `path`'s place if the block ends."""
    scratch = path.with_name(f".{path.name}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove(scratch)
    try:
        yield scratch
        if path.is_dir():
            remove(path)
        scratch.replace(path)
    finally:
        remove(scratch)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    with replacing(path) as scratch:
        scratch.mkdir()
        yield scratch


def copy_folder(source: Path, destination: Path) -> None:
    with replacing(destination) as scratch:
        shutil.copytree(source, scratch)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def replacing_file(path: Path) -> Iterator[Path]:
    """On disk before it is renamed, so that a power cut leaves the old file or the new."""
    with replacing(path) as scratch:
        yield scratch
        with scratch.open("r+b") as stream:  # Windows flushes no read-only file
            os.fsync(stream.fileno())


def write_bytes(path: Path, content: bytes) -> None:
    with replacing_file(path) as scratch:
        scratch.write_bytes(content)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def write_jsonl(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    with replacing_file(path) as scratch, scratch.open("wb") as stream:
        stream.writelines(json.dumps(row, ensure_ascii=False).encode() + b"\n" for row in rows)


def sha256_file(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def fingerprint(*parts: Any) -> str:
    """Hash JSON values, files and folders by content, wherever the files lie."""

    def contents(path: Path) -> Any:
        if path.is_file():
            return sha256_file(path)
        children = (c for c in path.iterdir() if not c.name.endswith(("__pycache__", ".partial")))
        return {child.name: child for child in children}

    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=contents).encode()).hexdigest()
