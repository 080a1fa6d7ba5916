"""Named fields from a user's `.jsonl`, `.json` or `.csv` file, as people save them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee

from ringkas.common.errors import RingkasError
from ringkas.common.files import MAX_LINE_BYTES, parse_json, parse_jsonl
from ringkas.text.unicode import normalized

# Each row's place, for a message, and its fields. An optional field that the row lacks is empty.
Records = Iterator[tuple[str, list[str]]]

_DELIMITERS = ",;\t"
_LINES_ABOVE_HEADER = 20
_NAME_LENGTH = 200  # enough of a cell to tell it from a column's name


def _folded(name: str) -> str:
    return normalized(name).strip().lower()


def _find_field(names: Iterable[str], field: str, place: str) -> int | None:
    found = [index for index, name in enumerate(names) if _folded(name) == _folded(field)]
    if len(found) > 1:
        raise RingkasError(f"{place}: '{field}' occurs {len(found)} times; keep one")
    return found[0] if found else None


def _fields(row: object, place: str, fields: Sequence[str], optional: Sequence[str]) -> list[str]:
    if not isinstance(row, dict):
        raise RingkasError(f"{place}: expected a JSON object")
    values, found = list(row.values()), []
    for field in (*fields, *optional):
        if (index := _find_field(row, field, place)) is None and field in fields:
            raise RingkasError(f"{place}: no field '{field}' among {', '.join(row)}")
        value = None if index is None else values[index]
        # An id may be a number.
        if not isinstance(value, str | None if field in fields else str | int | float | None):
            raise RingkasError(f"{place}: '{field}' must be text, not {type(value).__name__}")
        found.append("" if value is None else str(value))
    return found


def jsonl_records(
    lines: Iterable[str], name: object, fields: Sequence[str], optional: Sequence[str] = ()
) -> Records:
    for number, row in parse_jsonl(lines, name):
        yield (place := f"{name}, line {number}"), _fields(row, place, fields, optional)


def json_records(
    lines: Iterable[str], name: object, fields: Sequence[str], optional: Sequence[str] = ()
) -> Records:
    """An array of objects, or one object a line."""
    lines, peeked = tee(lines)
    is_array = next(filter(None, map(str.strip, peeked)), "").startswith("[")
    del peeked  # or it would keep every line
    if not is_array:
        yield from jsonl_records(lines, name, fields, optional)
        return
    for number, row in enumerate(parse_json("".join(lines), name), 1):
        yield (place := f"{name}, item {number}"), _fields(row, place, fields, optional)


def csv_records(
    lines: Iterable[str], name: object, fields: Sequence[str], optional: Sequence[str] = ()
) -> Records:
    csv.field_size_limit(MAX_LINE_BYTES)
    lines = iter(lines)
    header_line, delimiter, header = _csv_header(lines, name, fields)
    columns = _columns(header, (*fields, *optional), f"{name}, line {header_line}")
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    number = header_line + 1
    try:
        for row in reader:
            # A row with no text is no document, except for the "" of a file with one column.
            blank = not "".join(row).strip() and (len(row), len(header)) != (1, 1)
            place = f"{name}, line {number}"
            if _repeats_header(row, header, columns[: len(fields)]):
                header, columns = row, _columns(row, (*fields, *optional), place)
            elif not blank:
                needed = max(column for column in columns if column is not None)
                if len(row) <= needed or "".join(row[len(header) :]).strip():
                    raise csv.Error(
                        f"{len(row)} cells under {len(header)} headers; a text that holds "
                        f"{delimiter!r} or a line break must be in double quotes"
                    )
                yield place, ["" if column is None else row[column] for column in columns]
            number = header_line + reader.line_num + 1
    except csv.Error as error:
        raise RingkasError(f"{name}, line {number}: {error}") from None


def _columns(header: list[str], fields: Sequence[str], place: str) -> list[int | None]:
    return [_find_field(header, field, place) for field in fields]


def _repeats_header(row: list[str], header: list[str], columns: Sequence[int | None]) -> bool:
    """As in exports that were joined into one file, with their columns in any order."""
    cells, names = ([_folded(cell[:_NAME_LENGTH]) for cell in line] for line in (row, header))
    in_place = all(c is not None and cells[c : c + 1] == [names[c]] for c in columns)
    return in_place or sorted(cells) == sorted(names)


def _csv_header(
    lines: Iterator[str], name: object, fields: Sequence[str]
) -> tuple[int, str, list[str]]:
    """The first line that names every field. Titles may stand above it."""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        for delimiter in _DELIMITERS:
            header = next(csv.reader(line.splitlines()[:1], delimiter=delimiter), [])
            if all(_find_field(header, f, f"{name}, line {number}") is not None for f in fields):
                if "\r" in line.rstrip("\r\n"):
                    raise RingkasError(f"{name}: lines end in CR alone; save it as CSV UTF-8")
                return number, delimiter, header
    wanted = " and ".join(f"a column '{field}'" for field in fields)
    raise RingkasError(f"{name}: no header with {wanted} in its first lines")


READERS = {".jsonl": jsonl_records, ".json": json_records, ".csv": csv_records}
