"""What a claim's systems must show before it gets a verdict."""

import random
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest

from ringkas import Summarizer
from ringkas.config.base import Evaluation
from ringkas.evaluation import corpus
from ringkas.evaluation.blind import blind_text
from ringkas.evaluation.claims import Evidence
from ringkas.evaluation.reading import measure_reading, reading_fault, shuffled
from ringkas.evaluation.rouge import rouge2
from ringkas.reporting.indosum.study import IndoSumStudy
from tests import helpers

SETTINGS = Evaluation(resamples=1000, seed=0)
# Articles differ far more than systems do, so only a paired test tells `best` from `good`.
ARTICLES = np.random.default_rng(0).random((1, 200)) / 2
MEANS = {"bad": 0, "good": 0.2, "best": 0.205, "far": 0.4}


def evidence(seeds=3, **faults):
    values = {name: ARTICLES.repeat(seeds, axis=0) + mean for name, mean in MEANS.items()}
    values["twin"] = values["good"] + np.tile([0.01, -0.01], 100)
    return Evidence(values, dict.fromkeys(values) | faults, SETTINGS)


@pytest.mark.parametrize(
    ("pairs", "verdict", "reason"),
    [
        ([("best", "good")], "supported", "above zero"),
        ([("good", "best")], "contradicted", "below zero"),
        ([("good", "twin")], "undecided", "includes zero"),
        ([("best", "bad"), ("good", "best")], "undecided", "disagree"),
        ([("best", "absent")], "not tested", "not run: absent"),
    ],
)
def test_verdicts(pairs, verdict, reason):
    finding = evidence().judge(pairs)
    assert finding.verdict == verdict
    assert reason in finding.reason


def test_verdicts_on_rankings_and_on_small_leads():
    def leads(system, *others):
        return evidence().judge([(system, other) for other in others], every_pair=True).verdict

    def barely(*pair):
        return evidence().judge([pair], at_most=0.01).verdict

    assert leads("best", "good", "bad") == "supported"
    assert leads("good", "bad", "twin") == "undecided"
    assert leads("best", "good", "far") == "contradicted"
    assert [barely("best", "good"), barely("far", "good")] == ["supported", "contradicted"]


@pytest.mark.parametrize("rule", [{}, {"every_pair": True}, {"at_most": 0.01}])
def test_no_verdict_with_a_system_that_does_not_read_or_with_too_few_seeds(rule):
    for loser_or_winner in ("good", "best"):
        finding = evidence(**{loser_or_winner: "blind"}).judge([("best", "good")], **rule)
        assert (finding.verdict, finding.reason) == ("not tested", f"blind: {loser_or_winner}")
    finding = evidence(seeds=2).judge([("best", "good")], **rule)
    assert finding.verdict == "no verdict"
    assert finding.difference["value"] == pytest.approx(0.005)


def test_the_luck_of_three_seeds_seldom_earns_a_verdict():
    draw, settings = np.random.default_rng(0), Evaluation(resamples=200, seed=0)

    def verdict():
        values = {name: ARTICLES[:, :20] + 0.2 + draw.normal(0, 0.02, (3, 1)) for name in "ab"}
        return Evidence(values, dict.fromkeys(values), settings).judge([("a", "b")]).verdict

    # Resampling the seeds gives one in four.
    assert sum(verdict() != "undecided" for _ in range(200)) <= 16


def references(count, seed):
    draw = random.Random(seed)
    rare = (" ".join(f"w{draw.randrange(10**6)}" for _ in range(6)) for _ in range(count))
    return [f"{words} pada hari ini" + " tahun lalu" * draw.randrange(2) for words in rare]


def test_blind_joins_the_common_pairs_and_stops_where_validation_says():
    text = blind_text(references(200, 0), references(50, 1))
    assert text.startswith("pada hari ini tahun") and len(text.split()) <= 8
    assert fmean(rouge2([text] * 50, references(50, 2))) > 0.3
    assert blind_text([], references(5, 1)) == blind_text([], []) == ""
    assert blind_text(["mưa lớn"] * 3, ["mưa lớn"], ascii_only=True) == "m a l n"


def test_a_system_reads_only_if_it_beats_blind_and_its_own_shuffled_score():
    wanted = references(60, 3)

    def fault(outputs, blind):
        return reading_fault(measure_reading([outputs], wanted, blind, SETTINGS))

    assert fault(wanted, "pada hari ini") is None
    assert fault([text[:18] for text in wanted], "pada hari ini") == "not clearly above Blind"
    assert fault(["pada hari ini"] * 60, "pada hari") == "not clearly above its shuffled score"


def test_shuffling_outputs_is_shuffling_sources(tiny_models):
    summarize = Summarizer.load(tiny_models / "summarizer").summarize
    documents = [english for english, _ in helpers.PAIRS]
    assert summarize(shuffled(documents)) == shuffled(summarize(documents))
    assert all(a != b for a, b in zip(documents, shuffled(documents), strict=True))


@pytest.mark.parametrize(("failing", "verdict"), [((), "supported"), (("Tran",), "not tested")])
def test_a_pipeline_may_fail_if_both_of_its_parts_work(failing, verdict):
    def reading(name):
        return {"over_blind": {"low": name not in failing}, "over_shuffled": {"low": 1}}

    failing, values = ("PipeTS", *failing), evidence().values
    study = IndoSumStudy.__new__(IndoSumStudy)
    study.profile = study.paper = helpers.DEMO
    study.results = {
        name: SimpleNamespace(
            reading={"rouge2": reading(name)},
            values={"rouge2": values["good" if name == "VCLS" else "bad"]},
        )
        for name in helpers.DEMO.rows
    }
    assert (
        study.judge(helpers.DEMO.claims["end_to_end"], pairs=[("VCLS", "PipeTS")]).verdict
        == verdict
    )


def test_the_test_of_truncation_favours_neither_end():
    words = [f"w{number}" for number in range(400)]

    def lead(start):
        article = {"document_eng": words, "summary_eng": words[start : start + 20]}
        return corpus.truncation_recall([article], SETTINGS)["lead"]["value"]

    assert [lead(start) for start in (0, 150, 250, 350)] == [0, 1, 0, -1]
