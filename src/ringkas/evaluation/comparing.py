"""Scoring users' files of summaries against one another."""

from collections.abc import Iterator, Sequence

import numpy as np

from ringkas.common.errors import RingkasError
from ringkas.common.files import aligned
from ringkas.config.base import Evaluation
from ringkas.evaluation.bootstrap import Scores, bootstrap_means
from ringkas.evaluation.matching import in_order
from ringkas.evaluation.rouge import rouge
from ringkas.text.cleaning import clean

File = tuple[object, list[tuple[str, str]]]  # its name, and each row's id and summary
_AS_IN_THE_REPORTS = Evaluation(resamples=1000, seed=777)


def _matched(references: File, predictions: File) -> list[str]:
    (_, wanted), (name, rows) = references, predictions
    ids = [each for each, _ in wanted]
    if all(ids) and len(set(ids)) == len(ids) and rows and all(each for each, _ in rows):
        return in_order(rows, ids, name)
    pairs = aligned(
        *((name, [text for _, text in rows]) for name, rows in (references, predictions))
    )
    return [found for _, found in pairs] + [""] * (len(wanted) - len(pairs))


def compare(
    references: File, predictions: Sequence[File], cleaned: bool
) -> Iterator[tuple[Scores, Scores]]:
    """Each file's scores, and its leads over the first file."""
    columns = [[text for _, text in references[1]], *(_matched(references, p) for p in predictions)]
    # A line that is blank everywhere is spacing, not a pair with a score of zero.
    if not (rows := [row for row in zip(*columns, strict=True) if "".join(row).strip()]):
        raise RingkasError("there is nothing to score: every line is blank")
    wanted, *runs = (
        list(map(clean, texts)) if cleaned else texts for texts in zip(*rows, strict=True)
    )
    first, *others = ({m: np.array([v]) for m, v in rouge(run, wanted).items()} for run in runs)
    yield bootstrap_means(first, _AS_IN_THE_REPORTS), {}
    for values in others:
        leads = {metric: values[metric] - first[metric] for metric in first}
        yield (
            bootstrap_means(values, _AS_IN_THE_REPORTS),
            bootstrap_means(leads, _AS_IN_THE_REPORTS),
        )
