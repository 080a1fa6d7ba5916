"""A table comes back whole, with its summaries, or not at all."""

import csv
import json
import zipfile
from datetime import datetime
from itertools import product

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from ringkas.common.errors import RingkasError
from ringkas.corpora.custom import read_corpus
from ringkas.corpora.documents import read_documents, read_rows, read_with_ids
from ringkas.corpora.records import READERS
from ringkas.corpora.tables import Table
from ringkas.corpora.workbooks import write_workbook
from tests.helpers import CUSTOM, distinct_articles

ROWS = [{"id": "007", "isi": 'Việt, "dua"\nbaris\x0b.', "kota": "Bogor"}, {"id": "8", "isi": "b"}]


def save(path, rows=ROWS):
    grid = [list(rows[0]), *(list(row.values()) for row in rows)]
    if path.suffix == ".xlsx":
        write_workbook(path, [("", cells) for cells in grid])
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(grid)
    else:
        lines = [json.dumps(rows)] if path.suffix == ".json" else map(json.dumps, rows)
        path.write_text("\n".join(lines))
    return path


def summarize(source, name, summary_column="summary"):
    table = Table(source, "isi", output := source.with_name(name), summary_column)
    table.write([(document.text.upper(), None) for document in table.documents])
    return output


def objects(path):
    rows = (row.as_object() for row in read_rows(path, "isi") if row.kind == "data")
    return [{name: cell for name, cell in row.items() if cell} for row in rows]


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in parts.items():
            new.writestr(name, change(content) if name == member else content)


@pytest.mark.parametrize(("source", "output"), list(product(READERS, repeat=2)))
def test_any_format_gives_any_other(tmp_path, source, output):
    written = summarize(save(tmp_path / f"a{source}"), f"b{output}")
    assert objects(written) == [row | {"summary": row["isi"].upper()} for row in ROWS]


def test_a_workbook_keeps_all_that_it_had(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("kolom", "arti"), ("isi", "teks"), ("no", "nomor")]:
        workbook.active.append(row)
    news, later = workbook.create_sheet("Juni"), workbook.create_sheet("Juli")
    header, day = ("no", "Isi", "tanggal", "ganda"), datetime(2024, 6, 3, 9, 30)
    for row in [("Berita",), (), header, (1, "satu dua", day, "=A4*2"), (), (2.5, "tiga", True)]:
        news.append(row)
    news["D3"].font = news["E4"].font = news["H4"].font = Font(bold=True)
    news.add_chart(chart := BarChart(), "J1")
    chart.add_data(Reference(news, 1, 4, 1, 6))
    later.append(header)
    later.append((3, "empat"))
    workbook.save(source := tmp_path / "a.xlsx")
    sheet = "xl/worksheets/sheet2.xml"
    rewrite(source, sheet, lambda xml: xml.replace(b"</f><v></v>", b"</f><v>2</v>"))

    output = summarize(source, "b.xlsx")
    found = openpyxl.load_workbook(output)
    assert [row[:5] for row in found["Juni"].values] == [
        ("Berita", *[None] * 4),
        (None,) * 5,
        (*header, "summary"),
        (1, "satu dua", day, "=A4*2", "SATU DUA"),
        (None,) * 5,
        (2.5, "tiga", True, None, "TIGA"),
    ]
    assert (found["Juni"]["E3"].font.bold, found["Juli"]["E2"].value) == (True, "EMPAT")
    assert openpyxl.load_workbook(output, read_only=True, data_only=True)["Juni"]["D4"].value == 2
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(output) as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == [sheet, "xl/worksheets/sheet3.xml"]
    assert objects(summarize(source, "b.json"))[0]["tanggal"] == "2024-06-03 09:30:00"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_csv_file_keeps_its_titles_delimiter_and_mark(tmp_path, mark):
    (source := tmp_path / "a.csv").write_bytes(
        f"{mark}Juni\r\nisi;n\r\na;-3,5\r\n;\r\nb\r\n".encode()
    )
    expected = f"{mark}Juni\r\nisi;n;summary\r\na;-3,5;A\r\n;\r\nb;;B\r\n"
    assert summarize(source, "b.csv").read_bytes() == expected.encode()


@pytest.mark.parametrize("source", ["a.jsonl", "a.xlsx"])
@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1"])
def test_text_never_becomes_a_formula(tmp_path, source, text):
    source = save(tmp_path / source, [{"isi": text}])
    _, cells = openpyxl.load_workbook(summarize(source, "b.xlsx")).active.rows
    assert [(cell.data_type, cell.value) for cell in cells] == [("s", text)] * 2
    assert objects(summarize(source, "b.csv")) == [{"isi": f"'{text}", "summary": f"'{text}"}]


def test_json_values_that_no_cell_holds_become_text(tmp_path):
    source = save(tmp_path / "a.json", [{"isi": "a", "id": 10**18 + 1, "tag": ["é"], "n": 2}])
    assert objects(summarize(source, "b.xlsx")) == [
        {"isi": "a", "id": "1000000000000000001", "tag": '["é"]', "n": 2, "summary": "A"}
    ]


def test_columns_with_one_name_or_none_all_reach_json(tmp_path):
    (source := tmp_path / "a.csv").write_text(",isi,n,n\n0,a,1,2\n")
    assert objects(summarize(source, "b.jsonl")) == [
        {"column_1": "0", "isi": "a", "n": "1", "n_4": "2", "summary": "A"}
    ]


@pytest.mark.parametrize("suffix", READERS)
def test_a_missing_columns_message_lists_those_found(tmp_path, suffix):
    source = save(tmp_path / f"a{suffix}")
    with pytest.raises(RingkasError, match=r"'document'.* id, isi, kota$"):
        list(read_documents(source))
    with pytest.raises(RingkasError, match=r"'nomor' among id, isi, kota$"):
        list(read_with_ids(source, "isi", "nomor"))


def test_a_summary_column_is_never_overwritten(tmp_path):
    source = save(tmp_path / "a.csv", [{"isi": "a", "Summary": "ours"}])
    with pytest.raises(RingkasError, match="--summary-column"):
        summarize(source, "b.csv")
    assert objects(summarize(source, "b.csv", "baru")) == [
        {"isi": "a", "Summary": "ours", "baru": "A"}
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a.csv", "is the file to read"),
        ("link.csv", "is the file to read"),
        ("folder.csv", "needs files that end in"),
        ("b.xls", "needs files that end in"),
        ("a.csv/b.csv", "cannot write"),
        ("b.xlsx", "line 2: an .xlsx cell holds 32,767"),
    ],
)
def test_an_output_that_cannot_serve_is_refused_before_any_work(tmp_path, name, message):
    source = save(tmp_path / "a.csv", [{"isi": "a" * 40_000}])
    (tmp_path / "link.csv").symlink_to(source)
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(RingkasError, match=message):
        Table(source, "isi", tmp_path / name, "summary")


def test_a_failure_leaves_the_earlier_output(tmp_path):
    source = save(tmp_path / "a.xlsx")
    before = (output := summarize(source, "b.xlsx")).read_bytes()
    with pytest.raises(RingkasError, match="row 3"):
        Table(source, "isi", output, "summary").write([("a", None), ("b" * 40_000, None)])
    assert output.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [source, output]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * 30_000_000, "unpacks to over 20,000,000 bytes"),
        (lambda xml: xml.replace(b'row r="3"', b'row r="2000000000"'), "too many cells or rows"),
        (lambda xml: xml[:-50], "cannot be read as a workbook"),
    ],
    ids=["bomb", "rows", "cut"],
)
def test_a_workbook_that_is_too_large_or_damaged_is_refused(tmp_path, change, message):
    rewrite(source := save(tmp_path / "a.xlsx"), "xl/worksheets/sheet1.xml", change)
    with pytest.raises(RingkasError, match=message):
        list(read_documents(source, "isi"))


def test_a_corpus_may_be_a_workbook(tmp_path):
    rows = [
        {"id": n, "document": " ".join(a["document_ina"]), "summary": " ".join(a["summary_ina"])}
        for n, a in enumerate(distinct_articles(100))
    ]
    workbook, lines = (
        read_corpus(CUSTOM.corpus.updated({"path": str(save(tmp_path / name, rows))}))
        for name in ("a.xlsx", "a.jsonl")
    )
    assert workbook == lines
