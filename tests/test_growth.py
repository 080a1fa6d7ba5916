"""Work and memory grow with the length of a text, whatever pattern it repeats. Nothing is timed."""

import _thread
import dis
import re
import signal
import tracemalloc
import unicodedata
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from ringkas.evaluation.rouge import METRICS, rouge
from ringkas.extraction.features import describe
from ringkas.extraction.tokens import tokenize
from ringkas.text.articles import article_sentences, made_whole
from ringkas.text.casing import mark_case, restore_case
from ringkas.text.cleaning import clean
from ringkas.text.language import language_fault
from ringkas.text.numbers import hide_numbers, numbers_in_source
from ringkas.text.sentences import split_sentences, split_to_fit
from ringkas.text.vietnamese import plain_line

STEPS_BETWEEN_CHECKS = 4096  # how often `re` looks for signals
ACCENTS = re.compile("[\u0301\u0323\uff9e]+")
PIECES = [
    *"aA1 \n.,;:!?\"“”'()[]<>&#=-_/\u0301\u0323\uff9e\u200b",
    *"<p>|</p>|<!--|<a |1. |a.B|A. |Baca juga: |\n- |<nav>|</nav>".split("|"),
]


class _SignalAgain:
    # It runs once the handler has returned, so that the handler does not interrupt itself.
    __del__ = staticmethod(partial(_thread.interrupt_main, signal.SIGUSR1))


def steps(function, text):
    """With a signal always waiting, its handler runs at each call, each turn of a loop, and every
    few thousand steps of a regular expression. Unicode's sorting of accents is counted apart."""
    total, last, running, normalize = 0, None, True, unicodedata.normalize

    def count(_number, frame):
        nonlocal total, last
        in_one_call = last == (last := (frame, frame.f_lasti))
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        total += STEPS_BETWEEN_CHECKS if in_one_call and "CALL" in operation else 1
        return _SignalAgain() if running else None

    def counting(form, part):
        nonlocal total
        total += sum(len(run) ** 2 for run in ACCENTS.findall(part))
        return normalize(form, part)

    before = signal.signal(signal.SIGUSR1, count)
    try:
        with patch("unicodedata.normalize", counting):
            _SignalAgain()
            function(text)
    finally:
        running = False
        signal.signal(signal.SIGUSR1, before)
    return total


def test_the_count_sees_the_work_of_a_regular_expression():
    def work(length):
        return steps(lambda text: re.sub(",+$", "", text), "," * length + "a")

    assert work(4000) > 12 * work(1000)


def summarize(text):
    language_fault(text, "id")
    if sentences := article_sentences(text):
        describe(sentences, tokenize(sentences, skip_brackets=True), None)
    return list(map(made_whole, sentences))


def translate(text):
    split_to_fit(text, lambda piece: len(piece) < 100)
    return hide_numbers(text, "en"), restore_case(mark_case(text)), numbers_in_source(text, text)


@pytest.mark.parametrize("function", [summarize, translate, clean, plain_line])
@settings(max_examples=40, phases=[Phase.explicit, Phase.generate])
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join))
@example(",")
@example("\u0301\u0323")
@example('<a b="')
@example("a.B")
@example("A. ")
@example("Kata\n")
@example("Foto: A b. ")
@example("<div><li>a</div>")
def test_four_times_the_text_is_about_four_times_the_work(function, pattern):
    def work(length):
        return steps(function, f"<b>A</b> b {pattern * (length // len(pattern))} c.")

    assert work(10_000) < 7 * work(2500) + 100 * STEPS_BETWEEN_CHECKS


@pytest.mark.parametrize("word", ["{}.", "a", "a {}.", "{}"])
def test_scoring_long_lines_takes_little_work_and_memory(word):
    def score(text):
        return rouge([text], [text])

    def line(words):
        return " ".join(word.format(number) for number in range(words))

    assert steps(score, line(800)) < 7 * steps(score, line(200))
    tracemalloc.start()
    assert score(line(10_000)[:19_999])["rougeL"] == [1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


sentences = st.lists(st.text("abcd", min_size=1, max_size=40).map(lambda s: " ".join(s) + "x."))


@settings(max_examples=150)
@given(sentences, sentences)
def test_every_score_is_rouge_scores(reference, prediction):
    texts = [" ".join(side) for side in (reference, prediction)]
    theirs = RougeScorer(METRICS).score(*("\n".join(split_sentences(text)) for text in texts))
    assert rouge(texts[1:], texts[:1]) == {name: [s.fmeasure] for name, s in theirs.items()}
