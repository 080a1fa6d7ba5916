import json
import subprocess
import sys

import openpyxl
import pytest

from ringkas.models.folder import GoogleConfig, write_config
from tests.helpers import PAIRS


@pytest.fixture
def ringkas(tmp_path):
    def run(*arguments, stdin=""):
        command = [
            sys.executable,
            "-c",
            "from ringkas.cli import main; main()",
            *map(str, arguments),
        ]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=tmp_path)

    return run


def test_summarize_keeps_the_order_across_files(ringkas, tiny_models, tmp_path):
    (tmp_path / "a b.txt").write_text("The market\nopens early.\n")
    (tmp_path / "b.jsonl").write_text('{"document": ""}\n{"document": "Prices rose 5%."}\n')
    (tmp_path / "c.csv").write_text("document\nRain fell in Bogor.\n")
    result = ringkas(
        "summarize", "--model", tiny_models / "summarizer", "a b.txt", "b.jsonl", "c.csv"
    )
    assert result.stdout == "pasar buka pagi.\n\nharga naik 5.\nhujan turun di bogor.\n"
    assert result.stderr == ""


def test_standard_input_is_one_document(ringkas, tiny_models):
    result = ringkas(
        "summarize", "--model", tiny_models / "summarizer", stdin="Rain fell\nin Bogor."
    )
    assert result.stdout == "hujan turun di bogor.\n"


def test_a_spreadsheet_comes_back_with_summaries_and_reasons(ringkas, tiny_models, tmp_path):
    foreign = "Warga yang rumahnya terendam itu sudah mengungsi ke sekolah."
    workbook = openpyxl.Workbook()
    for row in [("no", "isi"), (1, "Rain fell in Bogor."), (2, foreign), (3, None)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "berita.xlsx")
    options = ["--model", tiny_models / "summarizer", "--column", "isi", "--output", "hasil.xlsx"]
    result = ringkas("summarize", "berita.xlsx", *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert "sheet 'Sheet', row 3: the text is not English" in result.stderr
    assert list(openpyxl.load_workbook(tmp_path / "hasil.xlsx").active.values) == [
        ("no", "isi", "summary", "summary_error"),
        (1, "Rain fell in Bogor.", "hujan turun di bogor.", ""),
        (2, foreign, "", "the text is not English, but looks Indonesian"),
        (3, None, "", ""),
    ]
    result = ringkas("score", "--references", "hasil.xlsx", "--predictions", "hasil.xlsx", "--json")
    assert json.loads(result.stdout)["rouge1"] == 1


def test_json_carries_the_rows_id(ringkas, tiny_models, tmp_path):
    (tmp_path / "a.csv").write_text("ID,document\n007,Rain fell in Bogor.\n")
    (tmp_path / "b.jsonl").write_text('{"id": 8, "document": ""}\n{"document": ""}')
    options = ["--model", tiny_models / "summarizer", "--json"]
    lines = ringkas("summarize", "a.csv", "b.jsonl", *options).stdout.splitlines()
    assert [json.loads(line).get("id") for line in lines] == ["007", 8, None]


def test_translate_gives_a_line_for_each_line(ringkas, tiny_models):
    (english, indonesian), (more, lebih) = PAIRS[:2]
    lines = f"{indonesian} {lebih}\r\n\r\n{lebih}"
    result = ringkas("translate", "--model", tiny_models / "translator", "--to", "en", stdin=lines)
    assert result.stdout == f"{english} {more}\n\n{more}\n"


def test_a_paid_translator_needs_a_cap(ringkas, tmp_path):
    write_config(tmp_path / "paid", GoogleConfig())
    result = ringkas("translate", "--model", "paid", "--to", "id", stdin="Twelve chars")
    assert result.returncode == 1
    assert "12 characters" in result.stderr
    assert "--spending-cap" in result.stderr


def test_score_cleans_nothing(ringkas, tmp_path):
    (tmp_path / "r").write_text("\ufeffViệt (Nam)\r\nsatu dua\r\n\r\n")
    (tmp_path / "p").write_text("việt nam\n\n")
    result = ringkas("score", "--references", "r", "--predictions", "p", "--json")
    expected = dict.fromkeys(["rouge1", "rouge2", "rougeL", "rougeLsum"], 0.5)
    assert (expected | {"tokenizer": "unicode"}).items() < json.loads(result.stdout).items()


def test_score_matches_ids_and_tests_each_file_against_the_first(ringkas, tmp_path):
    (tmp_path / "r.csv").write_text("id,summary\n" + "".join(f"{n},a{n} b c d\n" for n in range(9)))
    (tmp_path / "first").write_text("b c\n" * 9)
    rows = [json.dumps({"id": n, "summary": f"a{n} b c d"}) for n in reversed(range(9))]
    (tmp_path / "best.jsonl").write_text("\n".join(rows))
    files = ["--references", "r.csv", "--predictions", "first", "--predictions", "best.jsonl"]
    line = "rouge2     1.0000 [1.0000, 1.0000]  +0.5000 [+0.5000, +0.5000] better"
    assert line in ringkas("score", *files).stdout
    (tmp_path / "best.jsonl").write_text("\n".join(rows[1:]))
    assert "no summary for 1 articles, such as '8'" in ringkas("score", *files).stderr


def test_score_reads_the_summaries_of_a_table(ringkas, tmp_path):
    (tmp_path / "r.csv").write_text("id,summary\n1,satu dua\n2,tiga empat\n")
    (tmp_path / "p.jsonl").write_text('{"summary": "satu dua", "error": null}\n{"summary": "x"}')
    result = ringkas("score", "--references", "r.csv", "--predictions", "p.jsonl", "--json")
    assert json.loads(result.stdout)["rouge1"] == 0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score --references one --predictions two", "one has 1 lines, but two has 2"),
        ("score --references one --predictions missing", "No such file"),
        ("score --references one --references two --predictions one", "given 2 times"),
        ("translate --to id --model {models}/translator a.jsonl", "reads plain text"),
        ("summarize --model nowhere", "not a Ringkas model"),
        ("summarize --model nowhere one", "ends in .txt, .jsonl, .json, .csv"),
        ("summarize --model nowhere --output a.csv", "--output takes one file"),
        ("summarize --model models:/x/1", "no MLflow store"),
        ("summarize --model {models}/translator", "is a translator"),
        ("translate --to id --model {models}/summarizer", "is a summarizer"),
        ("profile", "no params.yaml here"),
    ],
)
def test_a_users_error_is_one_message(ringkas, tiny_models, tmp_path, arguments, message):
    (tmp_path / "one").write_text("a\n")
    (tmp_path / "two").write_text("a\nb\n")
    result = ringkas(*(word.format(models=tiny_models) for word in arguments.split()))
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("error: ")
    assert message in result.stderr
