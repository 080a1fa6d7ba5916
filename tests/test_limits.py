"""Input past a stated limit is refused, and odd input ends in a message."""

import io
import json
import subprocess
import sys
import tarfile
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas import Summarizer
from ringkas.common.errors import RingkasError
from ringkas.common.files import aligned, stream_lines
from ringkas.corpora import archives
from ringkas.corpora.records import READERS
from ringkas.translation.loading import load_translator
from tests.helpers import PAIRS

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30,) * 2)
from ringkas.cli import main
main()
"""


@pytest.mark.parametrize(
    ("command", "start", "unit", "message"),
    [
        ("summarize --model {}/summarizer", "", "word\n", "a document may have 1,000,000"),
        ("translate --to id --model {}/translator", "", "word ", "line 1: longer than 10,000,000"),
        (
            "score --references /dev/stdin --predictions x",
            "a\n",
            "b " * 10_001 + "\n",
            "line 2: a summary",
        ),
    ],
    ids=["document", "line", "summary"],
)
def test_endless_input_is_refused_within_2_gb(tiny_models, command, start, unit, message):
    endless = f"import sys; sys.stdout.write({start!r})\nwhile {unit!r}: sys.stdout.write({unit!r})"
    with subprocess.Popen(
        [sys.executable, "-c", endless], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as source:
        arguments = [sys.executable, "-c", CAPPED, *command.format(tiny_models).split()]
        result = subprocess.run(arguments, stdin=source.stdout, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("error: ") and message in result.stderr


def test_an_archive_is_refused_by_what_it_declares_before_it_is_unpacked(tmp_path, monkeypatch):
    member = tarfile.TarInfo("huge")
    member.size = archives.MAX_UNPACKED_BYTES + 1
    (tmp_path / "a.tar").write_bytes(member.tobuf() + bytes(1024))
    with pytest.raises(RingkasError, match="unpacks to over 10,000,000,000 bytes"):
        list(archives.members(tmp_path / "a.tar", lambda name: False))
    monkeypatch.setattr(archives, "MAX_MEMBER_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("large", bytes(1001))
    with pytest.raises(RingkasError, match="large has over 1,000 bytes"):
        list(archives.members(tmp_path / "a.zip", bool))


PIECES = ['{"document":', "document", '"', "{", "}", "[" * 2000, "9" * 5000, *",;\r\n a", "\\ud800"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(sorted(READERS)))
def test_a_reader_gives_texts_or_a_message(text, suffix):
    try:
        rows = list(READERS[suffix](io.StringIO(text, newline="\n"), "file", ["document"]))
    except RingkasError as error:
        assert str(error).startswith("file")
    else:
        assert all(isinstance(document, str) for _, (document,) in rows)


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff"))))
def test_any_json_lines_read_back(documents):
    rows = "\r\n".join(json.dumps({"document": text}, ensure_ascii=False) for text in documents)
    lines = stream_lines(io.BytesIO(rows.encode("utf-8-sig")), "file")
    assert [text for _, (text,) in READERS[".jsonl"](lines, "file", ["document"])] == documents


def test_blank_lines_at_the_end_of_one_side_shift_nothing():
    assert aligned(("en", ["a", "", "b", " ", ""]), ("id", ["x", "y", "z"])) == [
        *zip(["a", "", "b"], "xyz", strict=True)
    ]


def test_markup_decomposed_accents_and_broken_characters_change_no_output(
    tiny_models, tiny_ringkas
):
    clean = f"{PAIRS[0][0]} Café prices rose 5%."
    saved = unicodedata.normalize("NFD", f"<p>{clean}</p>\ud800").replace(" ", "&nbsp;", 1)
    for model in (tiny_models / "summarizer", tiny_ringkas):
        first, second = Summarizer.load(model).summarize([clean, saved])
        assert first == second != ""
    first, second = load_translator(tiny_models / "translator").translate_texts(
        [clean, saved], "id"
    )
    assert first == second != ""
