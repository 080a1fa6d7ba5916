"""ROUGE F1 from rouge-score, with a tokenizer that keeps every script's letters."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from types import SimpleNamespace

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenize import tokenize

from ringkas.common.cores import on_all_cores
from ringkas.common.errors import RingkasError
from ringkas.text.cleaning import words
from ringkas.text.sentences import split_sentences

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")
TOKENIZER = "unicode"


def rouge_tokens(text: str, ascii_only: bool = False) -> list[str]:
    """`ascii_only` is rouge-score's own tokenizer: any letter outside a-z is a space to it."""
    return tokenize(text, stemmer=None) if ascii_only else words(text)


def _scorer(metrics: Sequence[str], ascii_only: bool) -> RougeScorer:
    tokenizer = SimpleNamespace(tokenize=partial(rouge_tokens, ascii_only=ascii_only))
    return RougeScorer(metrics, tokenizer=tokenizer)


def _one_sentence_a_line(text: str) -> str:
    # Without line breaks, rougeLsum would silently equal rougeL.
    return "\n".join(split_sentences(text))


def rouge(
    predictions: Sequence[str], references: Sequence[str], ascii_only: bool = False
) -> dict[str, list[float]]:
    """Each metric's F1 for each pair, with no stemming."""
    pairs = list(zip(references, predictions, strict=True))
    scores = on_all_cores(partial(_scores, ascii_only), pairs)
    return {metric: [score[metric] for score in scores] for metric in METRICS}


def rouge2(
    predictions: Sequence[str], references: Sequence[str], ascii_only: bool = False
) -> list[float]:
    """Many times faster than all four metrics."""
    scorer, pairs = _scorer(["rouge2"], ascii_only), zip(references, predictions, strict=True)
    return [float(scorer.score(*pair)["rouge2"].fmeasure) for pair in pairs]


def _scores(ascii_only: bool, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    every, but_last = (_scorer(names, ascii_only) for names in (METRICS, METRICS[:-1]))
    scores = []
    for pair in pairs:
        texts = list(map(_one_sentence_a_line, pair))
        # Between single sentences rougeLsum is rougeL, which takes half of the time.
        found = (every if "\n" in "".join(texts) else but_last).score(*texts)
        found.setdefault("rougeLsum", found["rougeL"])
        scores.append({metric: float(score.fmeasure) for metric, score in found.items()})
    return scores


def mean_rouge(predictions: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """A line that is blank on both sides is spacing, not a pair with a score of zero."""
    pairs = [pair for pair in zip(predictions, references, strict=True) if "".join(pair).strip()]
    if not pairs:
        raise RingkasError("there is nothing to score: every line is blank")
    scores = rouge([found for found, _ in pairs], [wanted for _, wanted in pairs])
    return {metric: fmean(values) for metric, values in scores.items()}
