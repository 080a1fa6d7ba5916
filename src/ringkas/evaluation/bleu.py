"""BLEU and chrF from sacrebleu, on a scale of 0 to 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sacrebleu import BLEU, CHRF
from sacrebleu.metrics.base import Metric

# What sacrebleu calls sufficient statistics: one row for each pair, summed over a corpus.
Counts = NDArray[np.int64]

_SENTENCE = BLEU(effective_order=True, force=True)
_CUMULATIVE = BLEU(smooth_method="none", force=True)
_LOWERCASED = BLEU(lowercase=True, force=True)
_CHRF = CHRF()
TOKENIZER = "sacrebleu 13a"


def sentence_bleu(prediction: str, reference: str) -> float:
    return _SENTENCE.sentence_score(prediction, [reference]).score / 100


def _counts(metric: Metric, predictions: Sequence[str], references: Sequence[str]) -> Counts:
    # The step that sacrebleu's own significance tests use, so that a pair is scored only once.
    return np.array(metric._extract_corpus_statistics(predictions, [references]))


def cumulative_counts(predictions: Sequence[str], references: Sequence[str]) -> Counts:
    return _counts(_CUMULATIVE, predictions, references)


def cumulative_bleu(total: Counts) -> dict[str, float]:
    """BLEU-1 to BLEU-4 as NLTK defines them: equal weights up to that order, no smoothing."""
    predicted, wanted, *ngrams = total.tolist()
    return {
        f"bleu{order}": BLEU.compute_bleu(
            ngrams[:order], ngrams[4 : 4 + order], predicted, wanted, max_ngram_order=order
        ).score
        / 100
        for order in range(1, 5)
    }


def translation_counts(predictions: Sequence[str], references: Sequence[str]) -> Counts:
    return np.hstack([_counts(metric, predictions, references) for metric in (_LOWERCASED, _CHRF)])


def translation_scores(total: Counts) -> dict[str, float]:
    """Lowercased sacreBLEU and chrF, as machine translation reports them."""
    bleu, chrf = total[:10].tolist(), total[10:].tolist()
    return {
        "bleu": _LOWERCASED._compute_score_from_stats(bleu).score / 100,
        "chrf": _CHRF._compute_score_from_stats(chrf).score / 100,
    }
