"""Summarizing with no training and no network."""

import json
import subprocess
import sys

import pytest

from ringkas import Summarizer
from ringkas.common.errors import RingkasError
from ringkas.extraction.extractor import extract_translated
from ringkas.extraction.ranking import Lead
from ringkas.summarization.extractive import PACKAGED
from ringkas.translation.masking import Translation
from tests.articles import ARTICLES
from tests.helpers import PAIRS

TEXTS = {language: " ".join(sentences) for language, sentences in ARTICLES.items()}
FRENCH = "Le fleuve a débordé vendredi et la route principale reste fermée aux voitures."


def test_each_document_is_answered_in_its_own_language():
    found = Summarizer.load().explain([*TEXTS.values(), "", FRENCH], to="en")
    for (language, sentences), summary in zip(ARTICLES.items(), found, strict=False):
        assert summary.language == language
        assert {sentence.text for sentence in summary.sentences} < set(sentences)
        assert summary.summary.startswith(sentences[0])
    assert (found[3].summary, found[3].error) == ("", None)
    assert found[4].error == "the text is not Indonesian or Vietnamese or English"


def test_without_opus_mt_only_english_is_refused_and_both_ways_out_are_named():
    english, indonesian = Summarizer.load().explain([TEXTS["en"], TEXTS["id"]])
    assert all(way in english.error for way in ("opus-mt", "--translator FOLDER", "--to en"))
    assert indonesian.summary


def test_a_translator_may_be_ours_or_in_hugging_faces_format(tiny_models, marian_folder):
    for folder in (tiny_models / "translator", marian_folder):
        summarizer = Summarizer.load(translator=folder)
        assert summarizer.summarize([PAIRS[0][0]], "en") == [PAIRS[0][1]]
    with pytest.raises(RingkasError, match="is not a translator"):
        Summarizer.load(translator=tiny_models).summarize([TEXTS["en"]])


def test_a_trained_model_detects_only_when_asked(tiny_ringkas):
    summarizer = Summarizer.load(tiny_ringkas)
    assert "not English" in summarizer.explain([TEXTS["id"]])[0].error
    assert summarizer.explain([TEXTS["id"]], "auto")[0].language == "id"


def test_a_sentence_whose_translation_changes_a_fact_gives_way():
    def summary(faulty):
        def translate(sentences):
            indices = map(ARTICLES["en"].index, sentences)
            return [Translation(f"{n}.", False, ("loses a name",) * (n in faulty)) for n in indices]

        ((kept, notes),) = extract_translated([TEXTS["en"]], Lead(2), translate)
        return [(sentence.index, sentence.faults) for sentence in kept], notes

    assert summary({1}) == (
        [(0, []), (2, [])],
        ["Sentence 1 gave way, as its translation loses a name."],
    )
    kept, notes = summary(range(9))
    assert kept == [(0, ["loses a name"])]
    assert "stays for want of another" in notes[0]


def test_indonesian_waits_for_no_pytorch():
    script = f"""
import sys
from ringkas import Summarizer
assert Summarizer.load().summarize([{TEXTS["id"]!r}])[0]
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("language", ARTICLES)
def test_each_selector_has_a_card_and_nothing_non_commercial(language):
    assert "non-commercial" not in (PACKAGED / language / "card.md").read_text()
    config = json.loads((PACKAGED / language / "config.json").read_text())
    scores = config["validation"][language]
    assert scores["trained_rouge2"] > scores["lead_rouge2"]
