"""ROUGE F1 as rouge-score gives it, with a tokenizer that keeps every script's letters."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from types import SimpleNamespace

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.scoring import fmeasure
from rouge_score.tokenize import tokenize

from ringkas.common.cores import on_all_cores
from ringkas.common.errors import RingkasError
from ringkas.evaluation.subsequences import common_words, common_words_by_sentence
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
    scorer, pairs = _scorer(["rouge2"], ascii_only), zip(references, predictions, strict=True)
    return [float(scorer.score(*pair)["rouge2"].fmeasure) for pair in pairs]


def _scores(ascii_only: bool, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
    scorer, scores = _scorer(("rouge1", "rouge2"), ascii_only), []
    for pair in pairs:
        found = {metric: float(score.fmeasure) for metric, score in scorer.score(*pair).items()}
        sides = [[rouge_tokens(s, ascii_only) for s in split_sentences(text)] for text in pair]
        wanted, written = (max(1, sum(map(len, side))) for side in sides)
        for metric, count in (("rougeL", common_words), ("rougeLsum", common_words_by_sentence)):
            common = count(*sides)
            found[metric] = fmeasure(common / written, common / wanted)
        scores.append(found)
    return scores


def mean_rouge(predictions: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """A line that is blank on both sides is spacing, not a pair with a score of zero."""
    pairs = [pair for pair in zip(predictions, references, strict=True) if "".join(pair).strip()]
    if not pairs:
        raise RingkasError("there is nothing to score: every line is blank")
    scores = rouge([found for found, _ in pairs], [wanted for _, wanted in pairs])
    return {metric: fmean(values) for metric, values in scores.items()}
