"""Excel's `.xlsx`: reading its values, writing a new one, and adding columns to a copy of one."""

import re
import shutil
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from pathlib import Path

from lxml import etree
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from ringkas.common.errors import RingkasError

MAX_UNPACKED_BYTES = 10**9
MAX_CELL_CHARACTERS, MAX_ROWS = 32_767, 1_048_576  # Excel's own
_MAX_CELLS = 20_000_000
_ALWAYS_UNPACKED_BYTES, _MAX_COMPRESSION = 20_000_000, 100  # real sheets shrink about tenfold
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


@contextmanager
def _opened(path: Path) -> Iterator[ExcelReader]:
    try:
        with path.open("rb") as stream, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            reader = ExcelReader(stream, read_only=True, data_only=True, keep_links=False)
            # `zipfile` reads no more of a member than it declares.
            unpacked = sum(member.file_size for member in reader.archive.infolist())
            likely = max(_ALWAYS_UNPACKED_BYTES, _MAX_COMPRESSION * path.stat().st_size)
            if unpacked > (limit := min(likely, MAX_UNPACKED_BYTES)):
                raise RingkasError(f"{path} unpacks to over {limit:,} bytes; save it as CSV")
            reader.read()
            yield reader
    except RingkasError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise RingkasError(
            f"{path}: cannot be read as a workbook ({error}); save it as .xlsx, with no password"
        ) from None


def read_sheets(path: Path) -> dict[str, list[list[object]]]:
    """Each sheet's rows from the first. A formula gives the value that was saved with it."""
    sheets: dict[str, list[list[object]]] = {}
    count = 0
    with _opened(path) as reader:
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # some programs state too few rows
            rows = sheets[sheet.title] = []
            for row in sheet.iter_rows(values_only=True):
                count += len(row)
                if count > _MAX_CELLS or len(rows) == MAX_ROWS:
                    raise RingkasError(f"{path} has too many cells or rows; save it as CSV")
                cells = list(map(_value, row))
                while cells and cells[-1] is None:
                    cells.pop()
                rows.append(cells)
    return sheets


def _value(cell: object) -> object:
    if isinstance(cell, str):
        return _ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), cell)
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell


def cell_text(text: str, place: object) -> str:
    """As a cell stores it. Excel would cut a longer one, or refuse the file."""
    stored = _NOT_XML.sub(lambda character: f"_x{ord(character[0]):04X}_", text)
    if len(stored.encode("utf-16-le")) > 2 * MAX_CELL_CHARACTERS:
        raise RingkasError(
            f"{place}: an .xlsx cell holds {MAX_CELL_CHARACTERS:,} characters, and this row has a "
            "longer one; write a .csv, .json or .jsonl file"
        )
    return stored


def write_workbook(path: Path, rows: Iterable[tuple[str, Sequence[object]]]) -> None:
    """Of rows that follow their places. Text stays text, even if it opens with `=`."""
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def typed(value: object, place: str) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, cell_text(value, place))
        cell.data_type = "s"
        return cell

    for place, cells in rows:
        sheet.append([typed(value, place) for value in cells])
    workbook.save(path)


def add_columns(source: Path, target: Path, added: Mapping[str, Mapping[int, list[str]]]) -> None:
    """Copy a workbook, with texts after the last column of the given sheets and rows.

    openpyxl would drop charts, shapes and the values of formulas, so only the sheets' XML changes.
    """
    with _opened(source) as reader:
        titles = {part.target: sheet.name for sheet, part in reader.parser.find_sheets()}
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            with old.open(name) as reading, new.open(name, "w") as writing:
                if rows := added.get(titles.get(name, "")):
                    sheet = etree.parse(reading, etree.XMLParser(resolve_entities=False))
                    _add_cells(sheet.getroot(), rows, source)
                    sheet.write(writing, encoding="UTF-8", xml_declaration=True, standalone=True)
                else:
                    shutil.copyfileobj(reading, writing)


def _add_cells(sheet: etree._Element, added: Mapping[int, list[str]], source: Path) -> None:
    prefix = f"{{{etree.QName(sheet).namespace}}}"
    rows, number = {}, 0
    for row in sheet.iterfind(f"{prefix}sheetData/{prefix}row"):
        number = int(row.get("r", number + 1))
        rows[number] = row, _by_column(row.iterfind(f"{prefix}c"))
    filled = [c for n in added for c, cell in rows[n][1].items() if len(cell)]
    width, count = max(filled), max(map(len, added.values()))
    for number, texts in added.items():
        row, cells = rows[number]
        row.attrib.pop("spans", None)
        last = cells[max(column for column in cells if column <= width)]
        for column, text in enumerate(texts, width + 1):
            if column in cells:  # it has only a format
                row.remove(cells[column])
            cell = row.makeelement(f"{prefix}c", r=f"{get_column_letter(column)}{number}")
            cell.set("t", "inlineStr")
            if number == min(added) and "s" in last.attrib:  # the header's look
                cell.set("s", last.get("s"))
            inline = etree.SubElement(cell, f"{prefix}is")
            stored = cell_text(text, f"{source}, row {number}")
            etree.SubElement(inline, f"{prefix}t", {_XML_SPACE: "preserve"}).text = stored
            last.addnext(cell)
            last = cell
    widest = max(width + count, *(max(cells, default=0) for _, cells in rows.values()))
    for dimension in sheet.iterfind(f"{prefix}dimension"):
        dimension.set("ref", f"A1:{get_column_letter(widest)}{max(rows)}")


def _by_column(cells: Iterable[etree._Element]) -> dict[int, etree._Element]:
    found, column = {}, 0
    for cell in cells:
        column = coordinate_to_tuple(cell.get("r"))[1] if "r" in cell.attrib else column + 1
        found[column] = cell
    return found
