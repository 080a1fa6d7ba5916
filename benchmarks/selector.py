"""The selector against the best lead, trained on a few articles and on all of them.

`python -m benchmarks.selector CORPUS [--split test] [--articles N…]`, where CORPUS is a prepared
folder: `artifacts/small/corpus/articles` or `artifacts/viesum/small/corpus/vietnews`.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from ringkas.common.workspace import read_split
from ringkas.config.learning import SelectorSettings
from ringkas.evaluation.rouge import rouge2
from ringkas.extraction.fitting import train_selector
from ringkas.extraction.validation import HeldOut, Pair
from ringkas.text.cleaning import joined
from ringkas.text.vietnamese import syllables

_VALIDATION_ARTICLES = 1000
_LEAD_SYLLABLES = range(20, 101, 5)
# A row's name, the side that it learns from, the side that it reads, and whether it counts words.
_INDOSUM = [
    ("Indonesian", "_ina", "_ina", True),
    ("English", "_eng", "_eng", True),
    ("English, from Indonesian", "_ina", "_eng", False),
]
_VIETNEWS = [("Vietnamese", "", "", True)]


def read_pairs(corpus: Path, split: str, side: str, limit: int | None = None) -> list[Pair]:
    prepared = joined if side else syllables
    rows = read_split(corpus, split, limit)
    return [(prepared(row[f"document{side}"]), prepared(row[f"summary{side}"])) for row in rows]


def syllable_lead(articles: HeldOut, length: int) -> float:
    """It ends in mid-sentence, so it is a baseline and no summary."""
    openings = [" ".join(" ".join(a.sentences).split()[:length]) for a in articles.examples]
    return fmean(rouge2(openings, [article.summary for article in articles.examples]))


def main(corpus: Path, split: str, sizes: Sequence[int]) -> None:
    is_indosum = "document_ina" in read_split(corpus, "train", 1)[0]
    print(
        "| Reads | Articles | Lead | Selector | Gain, 95% interval | Training s | ms an article |"
    )
    print("|---" * 7 + "|")
    for name, learnt, read, word_counts in _INDOSUM if is_indosum else _VIETNEWS:
        validation = HeldOut(
            read_pairs(corpus, "validation", read, _VALIDATION_ARTICLES), is_indosum
        )
        scored, lead = HeldOut(read_pairs(corpus, split, read), is_indosum), validation.best_lead()
        train, lead_scores = read_pairs(corpus, "train", learnt), scored.scores(lead)
        for size in sorted({min(size, len(train)) for size in (*sizes, len(train))}):
            started = time.process_time()
            settings = SelectorSettings(word_counts=word_counts)
            selector = train_selector(train[:size], settings, 0, is_indosum)
            trained = time.process_time()
            for example in (timed := scored.examples[:_VALIDATION_ARTICLES]):
                selector.rank([example.sentences])
            milliseconds = 1000 * (time.process_time() - trained) / len(timed)
            scores = scored.scores(selector)
            gains = np.subtract(scores, lead_scores)
            print(
                f"| {name} | {size:,} | {fmean(lead_scores):.4f} ({lead.sentences}) "
                f"| {fmean(scores):.4f} "
                f"| {gains.mean():+.4f} ± {1.96 * gains.std() / len(gains) ** 0.5:.4f} "
                f"| {trained - started:.0f} | {milliseconds:.2f} |",
                flush=True,
            )
        if not is_indosum:
            length = max(_LEAD_SYLLABLES, key=lambda length: syllable_lead(validation, length))
            print(f"\nThe first {length} syllables: {syllable_lead(scored, length):.4f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["validation", "test"], default="validation")
    parser.add_argument("--articles", type=int, nargs="*", default=[300], dest="sizes")
    main(**vars(parser.parse_args()))
