"""The shipped summarizer, through each way in."""

import json
import re
import subprocess
import sys
from dataclasses import asdict

import mlflow
import pandas
import psutil
import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from ringkas import Summarizer
from ringkas.common.errors import RingkasError
from ringkas.text.articles import article_sentences, made_whole
from ringkas.text.language import language_fault
from ringkas.text.numbers import hide_numbers, numbers_in_source, restore_numbers
from ringkas.text.subwords import Subwords
from ringkas.tracking.models import pyfunc_arguments
from tests.helpers import free_port, wait_until

ENGLISH = [
    "A flood hit the market in Medan on Friday.",
    "The main road is still closed.",
    "Rescuers moved 40 traders to tents.",
    "The governor declined to comment.",
]
INDONESIAN = [
    "Banjir melanda pasar di Medan pada Jumat.",
    "Jalan utama masih ditutup.",
    "Penyelamat memindahkan 40 pedagang ke tenda.",
    "Gubernur menolak berkomentar.",
]
ARTICLE, ARTIKEL, SUMMARY = " ".join(ENGLISH), " ".join(INDONESIAN), " ".join(INDONESIAN[::2])
COMMAND = [sys.executable, "-c", "from ringkas.cli import main; main()"]


@pytest.fixture(scope="module")
def summarizer(tiny_ringkas):
    return Summarizer.load(tiny_ringkas)


def test_it_chooses_the_same_sentences_in_either_language(summarizer):
    assert summarizer.summarize([ARTICLE, "", " … ", ARTICLE]) == [SUMMARY, "", "", SUMMARY]
    assert summarizer.summarize([ARTIKEL], "id") == [SUMMARY]
    (found,) = summarizer.explain([ARTICLE])
    assert [(s.index, s.source, s.text) for s in found.sentences] == [
        (index, ENGLISH[index], INDONESIAN[index]) for index in (0, 2)
    ]


@pytest.mark.parametrize(
    "documents", [pandas.DataFrame({"document": [ARTICLE]}), {"document": ARTICLE}, [float("nan")]]
)
def test_a_table_is_not_taken_for_its_column_names(summarizer, documents):
    with pytest.raises(TypeError, match=r"for a table|must be text"):
        summarizer.summarize(documents)


def test_the_length_can_be_set(summarizer):
    assert summarizer.summarize([ARTICLE], sentences=1)[0] in INDONESIAN[::2]
    assert summarizer.summarize([ARTICLE], sentences=9) == [ARTIKEL]
    assert summarizer.summarize([ARTICLE], max_words=13) == [SUMMARY]
    assert summarizer.summarize([ARTICLE], max_words=12)[0] in INDONESIAN[::2]
    with pytest.raises(RingkasError, match="at least 1"):
        summarizer.summarize([ARTICLE], sentences=0)


def test_a_long_document_is_read_to_its_end_and_nothing_is_said_twice(summarizer):
    document = " ".join([ENGLISH[0], *[ENGLISH[1]] * 3000, ENGLISH[2]])
    (found,) = summarizer.explain([document], sentences=5)
    assert found.summary == " ".join(INDONESIAN[:3])
    assert found.sentences[-1].index == 3001


@pytest.mark.parametrize(
    "saved",
    [
        "Flood in Medan\n" + "\r\n".join(ENGLISH),
        "Flood in Medan\n\n" + ARTICLE.replace("the ", "the\n").replace("40 ", "40\n"),
        "<h1>Flood in Medan</h1>"
        + "".join(f"<p>{s}</p>" for s in ENGLISH).replace("40 ", "40&nbsp;"),
        "\ufeffMEDAN, Indonesia (Agency) — " + ARTICLE.replace("market", "mar\u00adket"),
    ],
)
def test_headings_datelines_markup_and_wrapping_change_nothing(saved):
    assert article_sentences(saved) == ENGLISH


@given(st.text(list('aB1 .!?"“”\n-<>é')))
def test_any_text_gives_whole_sentences(text):
    for sentence in article_sentences(text):
        whole = made_whole(sentence)
        assert "\n" not in whole
        assert whole.rstrip('"”')[-1] in ".!?"


@pytest.mark.parametrize(
    ("sentence", "whole"),
    [
        ('"We will stay.', '"We will stay."'),
        ('It is ours," she said.', '"It is ours," she said.'),
        ("“we stay,” she said, “and wait.", "“We stay,” she said, “and wait.”"),
        (", iPhone sales rose 5%", "iPhone sales rose 5%."),
    ],
)
def test_a_quoted_sentence_is_made_whole(sentence, whole):
    assert made_whole(sentence) == whole


@pytest.mark.parametrize(
    ("english", "indonesian"),
    [
        ("1,250,000 in 2019, 32 and 12,000.5", "1.250.000 in 2019, 32 and 12.000,5"),
        ("5.25 percent at 10.30 a.m.", "5,25 percent at 10.30 a.m."),
        ("Android 8.0 on 27/3 for 8.0 million", "Android 8.0 on 27/3 for 8,0 million"),
        ("3.141 km2 and 0.5-1.5.", "3,141 km2 and 0,5-1,5."),
    ],
)
def test_numbers_keep_their_value_behind_stand_ins(english, indonesian):
    text, hidden = hide_numbers(english, "en")
    assert not re.search(r"\d[.,/]\d", text)
    assert restore_numbers(text, text, hidden) == indonesian
    text, hidden = hide_numbers(indonesian, "id")
    assert restore_numbers(text, text, hidden) == english
    found, total = numbers_in_source(indonesian, english)
    assert found == total > 0


def test_a_number_that_the_translator_never_saw_survives(summarizer):
    (summary,) = summarizer.summarize(["The champions received 1,250.75 million rupiah."])
    assert summary == "Sang juara menerima 1.250,75 juta rupiah."


def test_a_number_is_parted_from_its_punctuation():
    subwords = Subwords.train(["on 21. at (21) or 21 . (x) 21, 21 a."] * 9, 400, cased=True)
    tokens = subwords.encode("on 21. or")
    parted = subwords.with_bare_numbers(tokens)
    assert len(parted) == len(tokens) + 1
    assert subwords.decode(parted) == "on 21. or"


def test_a_number_that_the_source_lacks_is_counted():
    assert numbers_in_source("25 dari 2,5 dan 1.000", "2.5 of 1000") == (2, 3)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (ARTICLE, None),
        ("Joko Widodo visits Kupang, Nusa Tenggara Timur", None),
        (ARTICLE.upper(), None),
        (ARTIKEL, "the text is not English, but looks Indonesian"),
        ("Le fleuve a débordé vendredi et la route reste fermée.", "the text is not English"),
        ("星期五洪水袭击了市场，主要道路仍然关闭。", "the text is not English"),
    ],
)
def test_another_language_is_noticed(text, fault):
    assert language_fault(text, "en") == fault


def test_the_papers_models_refuse_what_they_cannot_do(tiny_models):
    summarizer = Summarizer.load(tiny_models / "summarizer")
    for options, message in [({"language": "id"}, "reads English"), ({"sentences": 1}, "length")]:
        with pytest.raises(RingkasError, match=message):
            summarizer.summarize([ARTICLE], **options)


def test_the_command_names_a_refused_row_and_keeps_the_rest_in_place(tiny_ringkas, tmp_path):
    rows = "".join(json.dumps({"document": text}) + "\n" for text in (ARTICLE, ARTIKEL, ARTICLE))
    (tmp_path / "a.jsonl").write_text(rows)

    def run(*options):
        command = [*COMMAND, "summarize", "--model", tiny_ringkas, "a.jsonl", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    result = run()
    assert (result.returncode, result.stdout) == (1, f"{SUMMARY}\n\n{SUMMARY}\n")
    assert "a.jsonl, line 2: the text is not English" in result.stderr
    first, second, _ = map(json.loads, run("--from", "id", "--json").stdout.splitlines())
    assert "not Indonesian" in first["error"]
    assert [sentence["source"] for sentence in second["sentences"]] == INDONESIAN[::2]


def test_pyfunc_and_http_answer_as_python_does(summarizer, tiny_ringkas, tmp_path):
    with pyfunc_arguments(tiny_ringkas, 2) as arguments:
        mlflow.pyfunc.save_model(tmp_path / "model", **arguments)
    model, port = mlflow.pyfunc.load_model(tmp_path / "model"), free_port()
    server = subprocess.Popen([*COMMAND, "serve", "--model", tiny_ringkas, "--port", str(port)])

    def post(documents, params):
        body = {"inputs": {"document": documents}, "params": params}
        return requests.post(f"http://127.0.0.1:{port}/invocations", json=body, timeout=120)

    try:
        listening = wait_until(lambda: psutil.Process(server.pid).net_connections())
        assert [connection.laddr for connection in listening] == [("127.0.0.1", port)]
        for documents, params, expected in [
            ([ARTICLE, ""], {}, [SUMMARY, ""]),
            ([ARTIKEL], {"from": "id", "sentences": 4}, [ARTIKEL]),
            ([ARTICLE], {"json": True}, [*map(asdict, summarizer.explain([ARTICLE]))]),
        ]:
            assert model.predict(pandas.DataFrame({"document": documents}), params) == expected
            assert post(documents, params).json() == {"predictions": expected}
        refusal = post([ARTICLE, ARTIKEL], {})
        assert refusal.status_code == 400
        assert "document 2: the text is not English" in refusal.text
    finally:
        server.terminate()
        server.wait()
