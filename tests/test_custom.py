"""Reading and splitting a user's own corpus."""

import csv
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas.common.errors import RingkasError
from ringkas.corpora.custom import read_corpus
from tests.helpers import SETTINGS, synthetic_corpus

ROWS = [
    {"id": n, "document": " ".join(a["document_ina"]), "summary": " ".join(a["summary_ina"])}
    for n, a in enumerate(synthetic_corpus((200, 1, 1))[0]["train"])
]


def read(folder, rows, **changes):
    (folder / "a.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return read_corpus(SETTINGS.corpus.updated({"path": str(folder)} | changes))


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
    assert read_corpus(SETTINGS.corpus.updated(names)) == expected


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
        (ROWS, {"path": "nowhere"}, "no .jsonl or .csv file at 'nowhere'"),
        (ROWS[:4], {}, "4 distinct articles leave fewer than 2"),
    ],
    ids=["language", "column", "path", "size"],
)
def test_a_corpus_that_cannot_serve_gets_a_message(tmp_path, rows, changes, message):
    with pytest.raises(RingkasError, match=message):
        read(tmp_path, rows, **changes)
