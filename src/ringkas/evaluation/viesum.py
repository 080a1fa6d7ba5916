"""Vietnamese summaries, scored under both tokenizers, and the baselines for them."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from ringkas.common.cores import on_all_cores
from ringkas.common.files import Row
from ringkas.common.workspace import read_split
from ringkas.config.base import Evaluation
from ringkas.evaluation.baselines import unrelated
from ringkas.evaluation.blind import BLIND_SAMPLES, blind_text
from ringkas.evaluation.bootstrap import bootstrap_means
from ringkas.evaluation.reading import Reading, measure_reading
from ringkas.evaluation.results import numbers_score
from ringkas.evaluation.rouge import METRICS, rouge, rouge2
from ringkas.text.extracts import best_extract
from ringkas.text.vietnamese import syllables

ASCII, UNSEEN = "_ascii", "_unseen"  # endings of a metric's name
_LEAD_LENGTHS = range(20, 101, 5)


def score(runs: Sequence[Sequence[str]], test: Sequence[Row], settings: Evaluation) -> Row:
    """`runs` holds each seed's predictions. Nothing is cleaned."""
    references, values = [syllables(row["summary"]) for row in test], dict[str, list[list[float]]]()
    for ending in ("", ASCII):
        by_seed = [rouge(run, references, ending == ASCII) for run in runs]
        values |= {name + ending: [seed[name] for seed in by_seed] for name in METRICS}
    arrays = {metric: np.array(own) for metric, own in values.items()}
    scores = bootstrap_means(arrays, settings)
    if unseen := [index for index, row in enumerate(test) if not row["seen"]]:
        scores |= bootstrap_means(
            {m + UNSEEN: own[:, unseen] for m, own in arrays.items()}, settings
        )
    return {
        "tokenizer": f"unicode; rouge-score's default for *{ASCII}",
        "articles": {"": len(test), UNSEEN: len(unseen)},
        "scores": scores | numbers_score(runs, [row["document"] for row in test], settings),
        "values": values,
    }


def blind_texts(corpus: Path) -> dict[str, str]:
    """The best fixed text under each tokenizer, by the ending of its metrics' names."""
    train, validation = (
        [syllables(row["summary"]) for row in read_split(corpus, split, limit)]
        for split, limit in BLIND_SAMPLES.items()
    )
    return {ending: blind_text(train, validation, ending == ASCII) for ending in ("", ASCII)}


def reading_of(
    runs: Sequence[Sequence[str]], test: Sequence[Row], blind: dict[str, str], settings: Evaluation
) -> dict[str, Reading]:
    references = [syllables(row["summary"]) for row in test]
    return {
        f"rouge2{ending}": measure_reading(runs, references, text, settings, ending == ASCII)
        for ending, text in blind.items()
    }


def mean_rouge2(predictions: Sequence[str], articles: Sequence[Row]) -> float:
    """What every choice on validation data goes by."""
    return fmean(rouge2(predictions, [syllables(row["summary"]) for row in articles]))


def _opening(article: Row, length: int) -> str:
    return " ".join(syllables(article["document"]).split()[:length])


def best_lead_length(validation: Sequence[Row]) -> int:
    return max(
        _LEAD_LENGTHS, key=lambda n: mean_rouge2([_opening(a, n) for a in validation], validation)
    )


def _best_extracts(articles: Sequence[Row]) -> list[str]:
    documents = (syllables(article["document"]).splitlines() for article in articles)
    return [
        " ".join(own[index] for index in best_extract(own, article["summary"], prepare=str))
        for own, article in zip(documents, articles, strict=True)
    ]


def baselines(test: Sequence[Row], lead_length: int, blind: dict[str, str]) -> dict[str, list[str]]:
    documents = [syllables(article["document"]).splitlines() for article in test]
    return {
        "Unrelated": list(map(syllables, unrelated(test, "summary"))),
        **{f"Blind{ending}": [text] * len(test) for ending, text in blind.items()},
        "Lead": [_opening(article, lead_length) for article in test],
        "Lead_45_syllables": [_opening(article, 45) for article in test],
        **{f"Lead_{count}": [" ".join(own[:count]) for own in documents] for count in (1, 2)},
        "Oracle": on_all_cores(_best_extracts, test),
    }
