"""Reading and splitting a user's own corpus."""

import csv
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas.common.errors import RingkasError
from ringkas.corpora.custom import read_corpus
from tests.helpers import CUSTOM, distinct_articles

ROWS = [
    {"id": n, "document": " ".join(a["document_ina"]), "summary": " ".join(a["summary_ina"])}
    for n, a in enumerate(distinct_articles(200))
]
CLOSING = " Berita ini telah diperbarui oleh redaksi."


def read(folder, rows, record=None, **changes):
    (folder / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return read_corpus(CUSTOM.corpus.updated({"path": str(folder)} | changes), record)


def places(splits):
    return {" ".join(a["document_ina"]).lower(): s for s, rows in splits.items() for a in rows}


@settings(max_examples=6)
@given(st.integers(0, 999), st.sampled_from(["id", None]))
def test_an_article_keeps_its_split_as_the_corpus_grows(tmp_path_factory, seed, column):
    folder, rows = tmp_path_factory.mktemp("corpus"), random.Random(seed).sample(ROWS, 200)
    before, after = (places(read(folder, some, id=column)[0]) for some in (rows[:120], rows[::-1]))
    assert before.items() < after.items()
    assert 120 < list(after.values()).count("train") < 160


def test_a_duplicate_never_straddles_nor_leaves_training(tmp_path):
    before = places(read(tmp_path, ROWS)[0])
    copies = [row | {"id": f"x{row['id']}", "document": row["document"].upper()} for row in ROWS]
    splits, left_out = read(tmp_path, copies[:60] + ROWS)
    assert sum(map(len, splits.values())) == len(before)
    assert left_out["duplicate"] == 60
    assert all(places(splits)[text] == "train" for text in before if before[text] == "train")


def edited(rows):
    return [row | {"document": row["document"] + CLOSING} for row in rows]


@pytest.mark.parametrize("column", ["id", None])
def test_an_edited_article_keeps_its_split_whatever_becomes_of_its_id(tmp_path, column):
    record = tmp_path / ".record.json"
    before = places(read(tmp_path, ROWS, record, id=column)[0])
    renamed = [row | {"id": f"new-{row['id']}"} for row in edited(ROWS)]
    after = places(read(tmp_path, renamed, record, id=column)[0])
    assert after == {text + CLOSING.lower(): split for text, split in before.items()}


def test_an_article_and_its_edited_copy_share_a_split(tmp_path):
    found = places(read(tmp_path, ROWS + edited(ROWS[:60]), id=None)[0])
    texts = [row["document"].lower() for row in ROWS[:60]]
    assert [found[text] for text in texts] == [found[text + CLOSING.lower()] for text in texts]


@pytest.mark.parametrize("exported", [float, "{}.0".format, " {},00".format])
def test_an_id_that_was_exported_as_a_decimal_is_the_same_id(tmp_path, exported):
    assert read(tmp_path, [r | {"id": exported(r["id"])} for r in ROWS]) == read(tmp_path, ROWS)


def test_a_reference_summary_loses_no_word(tmp_path):
    summary = "Contoh.com - Harga beras naik lagi\n\nWarga mengeluh. Pasar sepi pembeli sejak pagi."
    splits, _ = read(tmp_path, [row | {"summary": summary} for row in ROWS])
    assert " ".join(splits["train"][0]["summary_ina"]) == " ".join(summary.split())


def test_a_json_file_is_read_and_any_other_is_named(tmp_path, capsys):
    expected = read(tmp_path, ROWS)
    (tmp_path / "b.json").write_text(json.dumps(ROWS[90:], indent=1))
    (tmp_path / "c.docx").touch()
    assert read(tmp_path, ROWS[:90]) == expected
    assert "left out 1 files such as " + str(tmp_path / "c.docx") in capsys.readouterr().err


def test_a_folder_of_saved_spreadsheets_equals_one_clean_file(tmp_path):
    expected, folder = read(tmp_path, ROWS), tmp_path / "our news"
    (folder / "2026").mkdir(parents=True)
    (folder / "._a.csv").write_bytes(b"\0\5")
    for name, rows in (("2026/b.CSV", ROWS[:90]), ("a.csv", ROWS[90:])):
        with (folder / name).open("w", encoding="utf-8-sig", newline="") as table:
            writer = csv.writer(table, delimiter=";")
            writer.writerows([["Export"], [], ["Nomor", "Isi", "Re\u0301sume\u0301"], ["", "", ""]])
            writer.writerows(
                [r["id"], r["document"].replace(". ", ".\n"), r["summary"]] for r in rows
            )
    names = {"path": str(folder), "id": "nomor", "document": "isi", "summary": "résumé"}
    assert read_corpus(CUSTOM.corpus.updated(names)) == expected


def test_unusable_rows_are_counted_and_one_is_named(tmp_path, capsys):
    english = "The council voted on Tuesday to rebuild the bridge before the rainy season."
    faulty = [ROWS[0] | {"summary": None}, ROWS[1] | {"document": english}]
    assert read(tmp_path, faulty + ROWS)[1] == {"empty": 1, "language": 1, "duplicate": 0}
    assert "a.jsonl, line 2, document: the text is not Indonesian" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rows", "changes", "message"),
    [
        (ROWS, {"language": "en"}, "line 1, document: the text is not English"),
        (ROWS, {"summary": "abstract"}, "line 1: no field 'abstract' among id, document, summary"),
        (ROWS, {"path": "nowhere"}, "no .jsonl, .json, .csv, .xlsx file at 'nowhere'"),
        (ROWS[:4], {}, "4 distinct articles leave fewer than 2"),
    ],
    ids=["language", "column", "path", "size"],
)
def test_a_corpus_that_cannot_serve_gets_a_message(tmp_path, rows, changes, message):
    with pytest.raises(RingkasError, match=message):
        read(tmp_path, rows, **changes)
