"""Rows and named fields from a user's `.jsonl`, `.json`, `.csv` or `.xlsx`, as people save them."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, tee, zip_longest
from pathlib import Path
from typing import Literal

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import MAX_LINE_BYTES, parse_json, parse_jsonl
from ringkas.text.unicode import normalized

# Each row's place, for a message, and its fields. An optional field that the row lacks is empty.
Records = Iterator[tuple[str, list[str]]]

_DELIMITERS = ",;\t"
_LINES_ABOVE_HEADER = 20
_NAME_LENGTH = 200  # enough of a cell to tell it from a column's name
_USUAL_NAME_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a table, or a JSON object. An `other` row is a title or is blank."""

    place: str  # for a message
    kind: Literal["data", "header", "other"]
    cells: Sequence[object]
    header: Sequence[str] = ()
    is_json: bool = False
    delimiter: str = ","
    sheet: str = ""
    number: int = 0  # in its sheet

    def get(self, field: str) -> object:
        column = find_field(self.header, field, self.place)
        return None if column is None or column >= len(self.cells) else self.cells[column]

    def text(self, field: str, required: bool = True) -> str:
        value = self.get(field)
        if self.is_json:
            if required and value is None and find_field(self.header, field, self.place) is None:
                raise RingkasError(f"{self.place}: no field '{field}' among {_listed(self.header)}")
            # An id may be a number.
            if not isinstance(value, str | None if required else str | int | float | None):
                kind = type(value).__name__
                raise RingkasError(f"{self.place}: '{field}' must be text, not {kind}")
        return "" if value is None else str(value)

    def as_object(self) -> dict[str, object]:
        """A column that has no name of its own gets its number."""
        if self.is_json:
            return dict(zip(self.header, self.cells, strict=True))
        named: dict[str, object] = {}
        for number, (name, cell) in enumerate(zip_longest(self.header, self.cells), 1):
            if name or cell not in (None, ""):
                while not name or name in named:
                    name = f"{name or 'column'}_{number}"
                named[name] = cell
        return named


def folded(name: str) -> str:
    return normalized(name[:_NAME_LENGTH]).strip().lower()


def find_field(names: Iterable[str], field: str, place: str) -> int | None:
    wanted = folded(field)
    found = [index for index, name in enumerate(names) if folded(name) == wanted]
    if len(found) > 1:
        raise RingkasError(f"{place}: '{field}' occurs {len(found)} times; keep one")
    return found[0] if found else None


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name.strip()[:_USUAL_NAME_LENGTH] for name in names if name.strip())


def _json_row(place: str, item: object) -> Row:
    if not isinstance(item, dict):
        raise RingkasError(f"{place}: expected a JSON object")
    return Row(place, "data", list(item.values()), list(item), is_json=True)


def _jsonl_rows(lines: Iterable[str], name: object, fields: Sequence[str]) -> Iterator[Row]:
    return (_json_row(f"{name}, line {number}", row) for number, row in parse_jsonl(lines, name))


def _json_rows(lines: Iterable[str], name: object, fields: Sequence[str]) -> Iterator[Row]:
    """An array of objects, or one object a line."""
    lines, peeked = tee(lines)
    is_array = next(filter(None, map(str.strip, peeked)), "").startswith("[")
    del peeked  # or it would keep every line
    if not is_array:
        return _jsonl_rows(lines, name, fields)
    items = enumerate(parse_json("".join(lines), name), 1)
    return (_json_row(f"{name}, item {number}", item) for number, item in items)


def _csv_rows(lines: Iterable[str], name: object, fields: Sequence[str]) -> Iterator[Row]:
    csv.field_size_limit(MAX_LINE_BYTES)
    lines = iter(lines)
    above, delimiter = _up_to_csv_header(lines, name, fields)
    row_at = partial(Row, delimiter=delimiter)
    for number, line in enumerate(above[:-1], 1):
        yield row_at(f"{name}, line {number}", "other", _cells(line, delimiter))
    header, number = _cells(above[-1], delimiter), len(above) + 1
    yield row_at(f"{name}, line {len(above)}", "header", header, header)
    columns = _columns(header, fields, name)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            place = f"{name}, line {number}"
            if _repeats_header(cells, header, columns):
                header, columns = cells, _columns(cells, fields, place)
                yield row_at(place, "header", cells, header)
            # A row with no text is no document, except for the "" of a file with one column.
            elif not "".join(cells).strip() and (len(cells), len(header)) != (1, 1):
                yield row_at(place, "other", cells)
            elif len(cells) <= max(columns) or "".join(cells[len(header) :]).strip():
                raise csv.Error(
                    f"{len(cells)} cells under {len(header)} headers; a text that holds "
                    f"{delimiter!r} or a line break must be in double quotes"
                )
            else:
                yield row_at(place, "data", cells[: len(header)], header)
            number = len(above) + reader.line_num + 1
    except csv.Error as error:
        raise RingkasError(f"{name}, line {number}: {error}") from None


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader(line.splitlines()[:1], delimiter=delimiter), [])


def _up_to_csv_header(
    lines: Iterator[str], name: object, fields: Sequence[str]
) -> tuple[list[str], str]:
    """The lines up to the first that names every field, and its delimiter."""
    above = []
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        above.append(line)
        for delimiter in _DELIMITERS:
            if _columns(_cells(line, delimiter), fields, f"{name}, line {number}"):
                if "\r" in line.rstrip("\r\n"):
                    raise RingkasError(f"{name}: lines end in CR alone; save it as CSV UTF-8")
                return above, delimiter
    raise _no_header(name, fields, [_cells(line, d) for line in above for d in _DELIMITERS])


def _columns(header: Sequence[str], fields: Sequence[str], place: object) -> list[int]:
    """Empty unless the header has every field."""
    found = [find_field(header, field, str(place)) for field in fields]
    return [] if None in found else [column for column in found if column is not None]


def _repeats_header(row: Sequence[str], header: Sequence[str], columns: Sequence[int]) -> bool:
    """As in exports that were joined into one file, with their columns in any order."""
    cells, names = (list(map(folded, line)) for line in (row, header))
    return all(cells[c : c + 1] == [names[c]] for c in columns) or sorted(cells) == sorted(names)


def _no_header(name: object, fields: Sequence[str], rows: list[list[str]]) -> RingkasError:
    def names_in(row: list[str]) -> int:
        return sum(0 < len(cell) <= _USUAL_NAME_LENGTH and cell[-1] != "." for cell in row)

    # The header is the first row of several names, and a row of data has no more than that.
    most = max(map(names_in, rows), default=0)
    likeliest = next((row for row in rows if 0 < names_in(row) >= min(most, 3)), [])
    wanted = " and ".join(f"a column '{field}'" for field in fields)
    found = _listed(likeliest) or "none"
    return RingkasError(f"{name}: no header with {wanted} in its first rows; found: {found}")


def _xlsx_rows(lines: Iterable[str], name: object, fields: Sequence[str]) -> Iterator[Row]:
    """The sheet with the most text in those columns, and each other sheet with the same header.

    A workbook has no lines, so it is opened by its name.
    """
    from ringkas.corpora.workbooks import read_sheets  # openpyxl is slow to import

    sheets = read_sheets(Path(str(name)))
    read = (list(_sheet_rows(name, title, cells, fields)) for title, cells in sheets.items())
    tables = [rows for rows in read if any(row.kind == "header" for row in rows)]
    if not tables:
        by_size = sorted(sheets.values(), key=len, reverse=True)
        tops = [_texts(row) for sheet in by_size for row in sheet[:_LINES_ABOVE_HEADER]]
        raise _no_header(name, fields, tops)

    def names(rows: list[Row]) -> set[str]:
        return set(map(folded, next(row.header for row in rows if row.kind == "header")))

    main = max(tables, key=lambda rows: sum(len(row.text(fields[0])) for row in rows))
    for rows in tables:
        if names(rows) != names(main):
            say(f"note: {name}: skipped sheet '{rows[0].sheet}', which has other columns.")
    return chain.from_iterable(rows for rows in tables if names(rows) == names(main))


def _texts(cells: Sequence[object]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in cells]


def _sheet_rows(
    name: object, sheet: str, rows: list[list[object]], fields: Sequence[str]
) -> Iterator[Row]:
    header: list[str] = []
    columns: list[int] = []
    for number, cells in enumerate(rows, 1):
        place, texts = f"{name}, sheet '{sheet}', row {number}", _texts(cells)
        kind: Literal["data", "header", "other"] = "other"
        if not header or _repeats_header(texts, header, columns):
            if not header and number > _LINES_ABOVE_HEADER:
                return
            if columns := _columns(texts, fields, place):
                header, kind = texts, "header"
        elif "".join(texts).strip():
            kind = "data"
        yield Row(place, kind, cells, header, sheet=sheet, number=number)


RowReader = Callable[[Iterable[str], object, Sequence[str]], Iterator[Row]]
ROW_READERS: dict[str, RowReader] = {
    ".jsonl": _jsonl_rows,
    ".json": _json_rows,
    ".csv": _csv_rows,
    ".xlsx": _xlsx_rows,
}


def _records(
    read: RowReader,
    lines: Iterable[str],
    name: object,
    fields: Sequence[str],
    optional: Sequence[str] = (),
) -> Records:
    for row in read(lines, name, fields):
        if row.kind == "data":
            yield row.place, [row.text(field, field in fields) for field in (*fields, *optional)]


READERS = {suffix: partial(_records, read) for suffix, read in ROW_READERS.items()}
