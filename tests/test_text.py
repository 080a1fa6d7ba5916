import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.casing import mark_case, restore_case
from ringkas.text.cleaning import clean, words
from ringkas.text.sentences import split_sentences, split_to_fit
from ringkas.text.subwords import END, START, UNKNOWN, Subwords
from ringkas.text.truncation import truncate
from ringkas.text.vectors import align, embedding_table

prose = st.text(st.sampled_from(list('aB é.,!?"()[]<>:-5\n')) | st.characters(codec="utf-8"))


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Café anak-anak", "cafe anak anak"),
        ("Cafe\u0301 de\u0301but", "cafe debut"),
        ("<p>Naik 5%&nbsp;&amp; turun!</p>", "naik 5 turun!"),
        ("Senin (27/3), pagi [a {b} c] ini.", "senin, pagi ini."),
        ("a (b (c) d) e", "a e"),
        ("1) satu (dua tiga", "1 satu dua tiga"),
        ("senang :D 😀 :-) ya?", "senang ya?"),
        ("3 < 5 dan 7 > 2", "3 5 dan 7 2"),
        ("Rp1.500,50", "rp1.500,50"),
    ],
)
def test_the_papers_cleaning(text, cleaned):
    assert clean(text) == cleaned


@given(prose)
def test_cleaning_keeps_only_the_papers_characters_and_is_idempotent(text):
    cleaned = clean(text)
    assert re.fullmatch(r"([a-z0-9.,!?]+( [a-z0-9.,!?]+)*)?", cleaned)
    assert clean(cleaned) == cleaned


def test_cleaning_survives_deep_nesting():
    assert clean("a " + "([" * 50_000 + "b" + "])" * 50_000 + " c") == "a c"


def test_words_keep_every_script_in_either_normal_form():
    assert words("Việt_Nam, 2020!") == words("Vie\u0323\u0302t Nam 2020") == ["việt", "nam", "2020"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Sari tinggal di Jl. Merdeka No. 5.", "Sewanya Rp. 5.000 sehari."],
        ["The U.S. Senate met at 9 a.m. on Friday.", "It said no.", "Why?"],
        ['"It is late.', 'Is it over?" she asked.', "Nobody knew."],
        ["harga naik 1.500 rupiah.", "warga resah!", "apa sebabnya?"],
    ],
)
def test_sentence_splitting(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_blank_line_ends_a_sentence_but_a_wrapped_line_does_not():
    assert split_sentences("Title\r\n\r\nOne long\r\nline.") == ["Title", "One long line."]


@given(prose)
def test_sentence_splitting_keeps_every_word(text):
    assert " ".join(split_sentences(text)).split() == text.split()


@given(prose, st.integers(1, 20))
def test_long_sentences_are_split_and_never_cut(text, limit):
    pieces = split_to_fit(text, lambda piece: len(piece) <= limit)
    assert all(len(piece) <= limit for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


@given(st.lists(st.integers()), st.integers(1, 30))
def test_truncation(tokens, limit):
    assert truncate(tokens, limit, "head") == tokens[:limit]
    both = truncate(tokens, limit, "head_tail")
    assert len(both) == min(limit, len(tokens))
    assert both[: limit // 2] == tokens[: limit // 2]
    assert both[::-1][: limit // 2] == tokens[::-1][: limit // 2]


def test_head_tail_is_the_first_and_last_hundred():
    assert truncate(list(range(500)), 200, "head_tail") == [*range(100), *range(400, 500)]


@given(prose.filter(lambda text: not {"\ue000", "\ue001"} & set(text)))
def test_case_marks_lose_nothing(text):
    assert restore_case(mark_case(text)) == " ".join(text.split())


def test_vocabulary_size_is_an_upper_bound_and_long_lines_count():
    subwords = Subwords.train(["ab ab", "zebra " * 5000], 27_373)
    assert len(subwords) < 100
    assert "zebra" in subwords.whole_words()
    assert subwords.source("zebra " * 9, 5) == [START, *subwords.encode("zebra") * 3, END]


def test_a_cased_vocabulary_spells_what_it_never_saw():
    subwords = Subwords.train(["Pasar buka pagi."], 400, cased=True)
    text = '"Zoë" dan DPR di McDonald, 5€.'
    assert UNKNOWN not in subwords.encode(text)
    assert subwords.decode(subwords.encode(text)) == text


def test_alignment_is_measured_on_words_that_it_did_not_see():
    draw = np.random.default_rng(0)
    vectors = draw.normal(size=(100, 30)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    rotation, _ = np.linalg.qr(draw.normal(size=(30, 30)))
    english = {f"e{i}": row for i, row in enumerate(vectors)}
    indonesian = {f"i{i}": row for i, row in enumerate(vectors @ rotation)}
    aligned, precision = align(english, indonesian, [(f"e{i}", f"i{i}") for i in range(100)], 0)
    assert precision == {"held_out_words": 20, "precision_at_1": 1, "precision_at_5": 1}
    assert np.allclose(aligned["e7"], indonesian["i7"], atol=1e-4)
    # A wrong dictionary this small can be fitted, but says nothing about other words.
    wrong = [(f"e{i}", f"i{99 - i}") for i in range(30)]
    assert align(english, indonesian, wrong, 0)[1]["precision_at_1"] < 0.4


def test_only_whole_words_get_a_vector():
    table = embedding_table({"pasar": 1, "x": 2}, 3, {"pasar": np.array([3, 4], np.float32)}, 2)
    assert np.allclose(table, [[0, 0], [0.6, 0.8], [0, 0]])
