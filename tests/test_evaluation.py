import random

import numpy as np
import pytest
import sacrebleu
import scipy.stats
from nltk.translate.bleu_score import corpus_bleu

from ringkas.common.workspace import write_splits
from ringkas.config.base import Evaluation
from ringkas.evaluation import baselines, bleu, corpus
from ringkas.evaluation.bootstrap import bootstrap_means
from ringkas.evaluation.rouge import rouge
from ringkas.evaluation.scoring import Scorer
from ringkas.reporting.blocks import Heading, Paragraph, Table, render
from ringkas.stages.clean import survives_round_trip
from tests.helpers import DEMO, synthetic_corpus

SETTINGS = Evaluation(resamples=1000, seed=0)


@pytest.mark.parametrize("text", ["Tiếng Việt rất đẹp", "привет большой мир"])
def test_rouge_keeps_letters_outside_a_to_z(text):
    assert set(map(tuple, rouge([text], [text]).values())) == {(1.0,)}
    assert rouge(["má mà"], ["mạ mã"])["rouge1"] == [0]


def test_rouge_lsum_sees_sentences():
    scores = rouge(["satu dua. tiga empat."], ["tiga empat. satu dua."])
    assert (scores["rougeL"], scores["rougeLsum"]) == ([0.5], [1.0])


def test_predictions_and_whole_references_are_cleaned_alike(tmp_path):
    test = [{"document_eng": [""], "summary_ina": ["Café (lama) buka.", "kata " * 500]}]
    write_splits(tmp_path / "corpus/articles", {"test": test})
    result = Scorer(DEMO.system("VCLS"), tmp_path, SETTINGS).result([["CAFE buka [baru]"]])
    assert result.scores["rouge1"]["value"] == pytest.approx(2 * 2 / (2 + 502))
    assert result.tokenizer == "unicode"


def noisy_pairs():
    draw = random.Random(0)
    references = [draw.choices("abcdefghij", k=draw.randint(8, 20)) for _ in range(50)]
    return [[w if draw.random() < 0.7 else "x" for w in r[1:]] for r in references], references


def test_cumulative_bleu_agrees_with_nltk():
    predictions, references = noisy_pairs()
    texts = [[" ".join(tokens) for tokens in side] for side in (predictions, references)]
    ours = bleu.cumulative_bleu(bleu.cumulative_counts(*texts).sum(axis=0))
    for order in range(1, 5):
        expected = corpus_bleu([[r] for r in references], predictions, [1 / order] * order)
        assert ours[f"bleu{order}"] == pytest.approx(expected)


def test_stored_counts_give_sacrebleus_corpus_scores():
    found, wanted = ([" ".join(tokens) for tokens in side] for side in noisy_pairs())
    found = [text.capitalize() for text in found]
    assert bleu.translation_scores(bleu.translation_counts(found, wanted).sum(axis=0)) == {
        "bleu": pytest.approx(sacrebleu.corpus_bleu(found, [wanted], lowercase=True).score / 100),
        "chrf": pytest.approx(sacrebleu.corpus_chrf(found, [wanted]).score / 100),
    }


def test_intervals_agree_with_scipy_and_widen_with_the_seeds_spread():
    values = np.random.default_rng(0).random(400)
    one = bootstrap_means({"x": values[None]}, SETTINGS)["x"]
    expected = scipy.stats.bootstrap([values], np.mean, method="percentile", rng=0)
    assert (one["low"], one["high"]) == pytest.approx(expected.confidence_interval, abs=0.004)
    assert one["spread"] is None
    three = bootstrap_means({"x": values + np.array([[-0.1], [0], [0.1]])}, SETTINGS)["x"]
    assert (three["value"], three["spread"]) == pytest.approx((values.mean(), 0.1))
    assert three["high"] - three["low"] > 2 * (one["high"] - one["low"])


def test_the_oracle_mends_wrong_labels_and_unrelated_is_another_article():
    articles = synthetic_corpus()[0]["test"]
    summaries = [" ".join(article["summary_ina"]) for article in articles]
    for article in articles:
        article["labels"] = [not label for label in article["labels"]]
    assert baselines.oracle(articles) == summaries
    assert baselines.unrelated(articles) == summaries[4:] + summaries[:4]


def test_untranslated_words_are_counted_but_names_and_loanwords_are_not():
    english = corpus.english_words([{"sentence_eng": "the film", "sentence_ina": "film itu"}])
    pairs = [("film kisruh di Bogor", "the kisruh film in Bogor")]
    assert corpus.untranslated_share(pairs, english) == 1 / 5


def test_an_article_is_dropped_if_either_part_comes_back_badly():
    text = ["Harga beras naik lagi."]
    article = dict.fromkeys(["document_ina", "document_back", "summary_ina", "summary_back"], text)
    assert survives_round_trip(article, 0.9)
    assert not survives_round_trip(article | {"summary_back": ["Nilai nasi naik."]}, 0.5)


def test_corpus_text_stays_text_in_a_page():
    hostile = "<script>alert(1)</script>"
    page = render(
        "html", hostile, [Heading(hostile), Paragraph(hostile), Table([hostile], [[hostile]])]
    )
    assert "<script>" not in page
    assert page.count("&lt;script&gt;") == 6


def test_table_ii_counts_as_the_paper_does():
    text = ["Harga naik, kata dia.", "Warga (resah) diam."]
    columns = ["document_eng", "document_ina", "summary_eng", "summary_ina"]
    rows = corpus.statistics([dict.fromkeys(columns, text)])
    assert rows["sentences_summary"] == 3
    assert (rows["words_summary_ina"], rows["sentence_words_summary_ina"]) == (9, 2)
