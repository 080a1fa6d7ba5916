"""The selector: what it learns, what it promises of any text, and how it is stored."""

import random
import subprocess
import sys
import tracemalloc
from itertools import chain
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas import Summarizer
from ringkas.common.errors import RingkasError
from ringkas.config.learning import SelectorSettings
from ringkas.evaluation.rouge import rouge2
from ringkas.extraction.fitting import fit_selector, train_selector
from ringkas.extraction.ranking import Lead
from ringkas.extraction.selector import Selector
from ringkas.extraction.storage import load_selector, save_selector
from ringkas.extraction.tokens import tokenize
from ringkas.extraction.validation import HeldOut, best_lead
from ringkas.extraction.word_counts import WordCounter
from ringkas.models.folder import SelectorConfig, write_config
from ringkas.text.articles import article_sentences
from ringkas.text.cleaning import clean
from tests.test_growth import steps

SETTINGS = SelectorSettings(width=16)


def sentence(draw, *cues, letters="abdeiklmnostu"):
    words = ["".join(draw.choices(letters, k=5)) for _ in range(draw.randint(6, 10))]
    return " ".join([*cues, *words]).capitalize() + "."


def corpus(count, cue="utama sekali", other="lewat begitu", seed=0, **spelling):
    """Two of an article's eight sentences, anywhere in it, open with `cue` and are its summary."""
    draw, pairs = random.Random(seed), []
    for _ in range(count):
        wanted = sorted(draw.sample(range(8), 2))
        found = [sentence(draw, cue if n in wanted else other, **spelling) for n in range(8)]
        pairs.append((" ".join(found), " ".join(found[n] for n in wanted)))
    return pairs


def with_leads(pairs, count):
    return [(document, " ".join(article_sentences(document)[:count])) for document, _ in pairs]


TRAIN, VALIDATION = corpus(40), corpus(20, seed=1)
ARTICLES = [article_sentences(document) for document, _ in VALIDATION]


def orders(ranker, articles=ARTICLES, count=None):
    return [(chosen, list(rest)) for chosen, rest in ranker.rank(articles, count)]


@pytest.fixture(scope="module")
def fitted():
    return fit_selector(TRAIN, VALIDATION, SETTINGS, 0)


def test_a_few_dozen_articles_teach_which_words_matter(fitted):
    assert isinstance(fitted.ranker, Selector)
    assert fitted.validation.rouge2 > 0.9 > 0.5 > fitted.validation.lead_rouge2
    assert HeldOut(corpus(20, seed=2)).rouge2(fitted.ranker) > 0.9


def test_without_word_counts_it_serves_a_language_that_it_never_saw():
    train = corpus(60, cue="tahun 1945")
    selector = train_selector(train, SETTINGS.updated({"word_counts": False}), 0)
    assert (
        HeldOut(corpus(20, "годом 2024", "между прочим", letters="абвгде")).rouge2(selector) > 0.9
    )


def test_a_selector_that_loses_on_validation_gives_way_to_the_lead():
    selector, scores = fit_selector(TRAIN, with_leads(VALIDATION, 3), SETTINGS, 0)
    assert selector == Lead(3) == best_lead(with_leads(VALIDATION, 3))
    assert scores.is_lead
    assert scores.trained_rouge2 < scores.lead_rouge2 == scores.rouge2 == 1


@pytest.mark.parametrize("cleaned", [False, True])
def test_validation_scores_are_the_reports(cleaned):
    pairs = [(d.replace(" lewat", " (lewat)").replace("Lewat", "É (a)"), s) for d, s in VALIDATION]
    prepare = clean if cleaned else str
    leads = [prepare(summary) for _, summary in with_leads(pairs, 3)]
    expected = fmean(rouge2(leads, [prepare(summary) for _, summary in pairs]))
    assert HeldOut(pairs, cleaned).rouge2(Lead(3)) == pytest.approx(expected)


def test_one_article_is_enough_and_none_is_refused():
    assert fit_selector([("Ya.", "Ya.")], [("Ya.", "Ya.")], SETTINGS, 0).ranker == Lead(1)
    blank = [("", "Ada."), ("Ada.", " … ")]
    for train, validation, split in (blank, VALIDATION, "training"), (TRAIN, blank, "validation"):
        with pytest.raises(RingkasError, match=f"no {split} article has both"):
            fit_selector(train, validation, SETTINGS, 0)


def test_an_article_is_described_as_if_the_counts_had_never_seen_it():
    (first, *others) = [[tokenize(article_sentences(t), False) for t in pair] for pair in TRAIN]
    counter = WordCounter(len(TRAIN))
    for pair in others:
        counter.add(*pair)
    unseen = counter.counts().evidence(first[0])
    counter.add(*first)
    for found, expected in zip(counter.evidence_without(*first), unseen, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-3)


texts = st.text(list('aB1 .?"()[]İß_\u0301ế'), max_size=30)


@settings(max_examples=150)
@given(st.lists(texts | st.sampled_from(ARTICLES[0]), max_size=8), st.integers(1, 10**20))
def test_any_sentences_get_one_order_whatever_the_count_or_the_batch(fitted, sentences, count):
    for ranker in fitted.ranker, Lead(2):
        ((chosen, rest),) = orders(ranker, [sentences])
        order = chosen + rest
        assert bool(chosen) == bool(sentences)
        assert len({sentences[index] for index in order}) == len(order)
        assert orders(ranker, [sentences], count) == [(order[:count], order[count:])]
        assert orders(ranker, [ARTICLES[1], sentences, []])[1] == (chosen, rest)


def test_every_sentence_that_is_no_repeat_is_a_runner_up(fitted):
    article = [*ARTICLES[0], *(f"Katanya, {sentence}" for sentence in ARTICLES[0])]
    (ranking,) = fitted.ranker.rank([article])
    assert sorted(index % 8 for index in chain(*ranking)) == list(range(8))


def test_an_aside_that_is_not_scored_comes_last():
    selector = train_selector(with_leads(TRAIN, 3), SETTINGS, 0, cleaned=True)
    ((chosen, rest),) = orders(selector, [[ARTICLES[0][0], "(Foto: Antara).", *ARTICLES[0][1:]]])
    assert (chosen + rest)[-1] == 1


def test_work_and_memory_grow_with_the_document(fitted):
    def rank(sentences):
        return fitted.ranker.rank([sentences], len(sentences))[0].chosen

    draw = random.Random(0)
    sentences = [sentence(draw, "utama sekali") for _ in range(16_000)]
    assert sum(map(len, sentences)) > 10**6 - 50_000
    assert steps(rank, sentences[:1200]) < 7 * steps(rank, sentences[:300])
    tracemalloc.start()
    (ranking,) = fitted.ranker.rank([sentences])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6
    assert 1 <= len(ranking.chosen) < 10


def test_a_seed_gives_one_file_without_text_and_it_ranks_as_before(fitted, tmp_path):
    save_selector(tmp_path, fitted.ranker, "id")
    for language, seed in ("en", 0), ("vi", 1):
        save_selector(tmp_path, train_selector(TRAIN, SETTINGS, seed), language)
    again, first, other = (path.read_bytes() for path in sorted(tmp_path.iterdir()))
    assert first == again != other
    assert b"utama" not in first
    assert orders(load_selector(tmp_path, "id")) == orders(fitted.ranker)


def test_a_lead_is_stored_too_and_a_missing_selector_is_named(tmp_path):
    save_selector(tmp_path, Lead(3), "vi")
    assert load_selector(tmp_path, "vi") == Lead(3)
    with pytest.raises(RingkasError, match=r"selector_id\.safetensors is missing"):
        load_selector(tmp_path, "id")


def test_a_model_summarizes_in_its_own_languages_without_pytorch(fitted, tmp_path):
    scores = dict.fromkeys(["id", "vi", "en"], fitted.validation)
    for language in scores:
        save_selector(tmp_path, fitted.ranker, language)
    write_config(tmp_path, SelectorConfig(validation=scores, synthetic=True))
    assert Summarizer.load(tmp_path).languages == ("id", "vi", "en")
    script = """
import sys
from ringkas import Summarizer
model = Summarizer.load(sys.argv[1])
for language in model.languages:
    print(*model.summarize(sys.argv[2:], language, sentences=2, check_language=False))
assert "torch" not in sys.modules
"""
    document, summary = VALIDATION[0]
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path, document], text=True)
    assert printed.splitlines() == [summary] * 3
