"""Vietnamese summaries, scored under both tokenizers, and the baselines for them."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from ringkas.common.cores import on_all_cores
from ringkas.common.files import Row
from ringkas.config.base import Evaluation
from ringkas.evaluation.baselines import unrelated
from ringkas.evaluation.bootstrap import bootstrap_means
from ringkas.evaluation.results import numbers_score
from ringkas.evaluation.rouge import METRICS, rouge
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


def mean_rouge2(predictions: Sequence[str], articles: Sequence[Row]) -> float:
    """What every choice on validation data goes by."""
    return fmean(rouge(predictions, [syllables(row["summary"]) for row in articles])["rouge2"])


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


def baselines(test: Sequence[Row], lead_length: int) -> dict[str, list[str]]:
    documents = [syllables(article["document"]).splitlines() for article in test]
    return {
        "Unrelated": list(map(syllables, unrelated(test, "summary"))),
        "Lead": [_opening(article, lead_length) for article in test],
        "Lead_45_syllables": [_opening(article, 45) for article in test],
        **{f"Lead_{count}": [" ".join(own[:count]) for own in documents] for count in (1, 2)},
        "Oracle": on_all_cores(_best_extracts, test),
    }
