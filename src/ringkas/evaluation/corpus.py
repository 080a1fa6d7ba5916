"""How good the round-tripped corpus is, and how large."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import get_args

import numpy as np

from ringkas.common.files import Row
from ringkas.config.base import Evaluation
from ringkas.config.learning import Truncation
from ringkas.evaluation import bleu
from ringkas.evaluation.bootstrap import Estimate, bootstrap, bootstrap_means
from ringkas.text.cleaning import clean, joined, words
from ringkas.text.truncation import truncate

# The paper's 200 tokens, from a vocabulary so large that few words are split.
TRUNCATED_WORDS = 200
_WORD_OR_MARK = re.compile(r"\w+|\S")


def back_translation_bleu(
    articles: Sequence[Row], part: str, settings: Evaluation
) -> dict[str, Estimate]:
    returned, original = (
        [clean(joined(article[f"{part}_{side}"])) for article in articles]
        for side in ("back", "ina")
    )
    counts = bleu.cumulative_counts(returned, original)
    return bootstrap(counts[None], bleu.cumulative_bleu, settings)


def human_agreement(pairs: Sequence[Row], side: str, settings: Evaluation) -> dict[str, Estimate]:
    counts = bleu.translation_counts(
        [pair[f"machine_{side}"] for pair in pairs], [pair[f"sentence_{side}"] for pair in pairs]
    )
    return bootstrap(counts[None], bleu.translation_scores, settings)


def english_words(parallel: Iterable[Row]) -> set[str]:
    """Words that human English uses at least a fifth as often as its Indonesian translation."""
    english, indonesian = Counter[str](), Counter[str]()
    for pair in parallel:
        english.update(words(pair["sentence_eng"]))
        indonesian.update(words(pair["sentence_ina"]))
    return {word for word, count in english.items() if 5 * count >= indonesian[word]}


def sentence_pairs(article: Row) -> Iterable[tuple[str, str]]:
    return zip(article["document_ina"], article["document_eng"], strict=True)


def _untranslatable(source: str, english: set[str]) -> set[str]:
    """Its words that English has not. Lower case sets names aside, which are rightly copied."""
    common = {word for token in source.split() if token.islower() for word in words(token)}
    return {word for word in common if word.isalpha() and word not in english}


def untranslated_share(pairs: Iterable[tuple[str, str]], english: set[str]) -> float:
    """Of the translations' words: those that were left in Indonesian."""
    left = total = 0
    for source, translation in pairs:
        foreign, found = _untranslatable(source, english), words(translation)
        left += sum(word in foreign for word in found)
        total += len(found)
    return left / max(1, total)


def without_untranslated(source: str, translation: str, english: set[str]) -> str:
    foreign = _untranslatable(source, english)
    return re.sub(r"[ -]?(\w+)", lambda m: "" if m[1].lower() in foreign else m[0], translation)


def truncation_recall(articles: Sequence[Row], settings: Evaluation) -> dict[str, Estimate]:
    """The share of an English summary's word pairs that each truncation leaves in its document.

    No model takes part, so no way of training can favour either.
    """

    def recall(article: Row, strategy: Truncation) -> float:
        document, summary = (
            _WORD_OR_MARK.findall(clean(joined(article[f"{part}_eng"])))
            for part in ("document", "summary")
        )
        kept, wanted = (
            Counter(pairwise(filter(str.isalnum, tokens)))
            for tokens in (truncate(document, TRUNCATED_WORDS, strategy), summary)
        )
        return (kept & wanted).total() / max(1, wanted.total())

    recalls = {s: np.array([[recall(a, s) for a in articles]]) for s in get_args(Truncation)}
    lead = recalls["head"] - recalls["head_tail"]
    return bootstrap_means(recalls | {"lead": lead}, settings)


def statistics(articles: Sequence[Row]) -> dict[str, float]:
    """The rows of Table II, counted in the way that reproduces the paper's figures.

    Every full stop starts a new sentence, even the last. Punctuation marks count as words of a
    whole text, but not of a sentence.
    """
    rows: dict[str, float] = {"articles": len(articles)}
    for part in ("document", "summary"):
        for side in ("eng", "ina"):
            texts = [joined(article[f"{part}_{side}"]) for article in articles]
            sentences = sum(text.count(".") + 1 for text in texts)
            cleaned = " ".join(map(clean, texts))
            length, marks = len(words(cleaned)), sum(map(cleaned.count, ".,!?"))
            rows[f"words_{part}_{side}"] = (length + marks) / len(articles)
            rows[f"sentence_words_{part}_{side}"] = length / sentences
            if side == "ina":
                rows[f"sentences_{part}"] = sentences / len(articles)
    return rows
