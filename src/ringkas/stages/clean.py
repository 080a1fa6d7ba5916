"""Apply the paper's cleaning: Sum(Ina), Sum(Eng) and CLS(Eng-Ina) are columns of the result."""

from typing import get_args

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row
from ringkas.common.workspace import read_splits, write_splits
from ringkas.config.cross_lingual import Column
from ringkas.config.study import StudyProfile
from ringkas.corpora.bilingual import distinct_sentence_pairs
from ringkas.evaluation.bleu import sentence_bleu
from ringkas.text.cleaning import clean, joined


def survives_round_trip(article: Row, min_bleu: float) -> bool:
    return all(
        sentence_bleu(clean(joined(article[f"{part}_back"])), clean(joined(article[f"{part}_ina"])))
        >= min_bleu
        for part in ("document", "summary")
    )


def _cleaned(rows: list[Row]) -> list[Row]:
    columns = get_args(Column)
    cleaned = ({c: clean(joined(row[c])) for c in columns if c in row} for row in rows)
    return [row for row in cleaned if all(row.values())]


def _sentence_pairs(articles: list[Row]) -> list[Row]:
    """Each distinct sentence of the articles and their summaries, in both languages."""
    pairs = dict.fromkeys((clean(a), clean(b)) for a, b in distinct_sentence_pairs(articles))
    return [{"sentence_eng": eng, "sentence_ina": ina} for eng, ina in pairs if eng and ina]


def run(profile: StudyProfile) -> None:
    folder, min_bleu = profile.workspace.artifacts, profile.round_trip.min_bleu
    for data in ("articles", "sentences"):
        splits = read_splits(folder / "corpus" / data)
        train = splits["train"]
        if data == "articles" and min_bleu is not None:
            train = [article for article in train if survives_round_trip(article, min_bleu)]
            say(f"round_trip.min_bleu keeps {len(train):,} of {len(splits['train']):,} articles.")
            if not train:
                raise RingkasError("no training article is left; lower round_trip.min_bleu")
        # Test text stays as it is: systems clean their own input, as they do for users.
        cleaned = {"train": _cleaned(train), "validation": _cleaned(splits["validation"])}
        if data == "articles":
            cleaned["train_sentences"] = _sentence_pairs(train)
        write_splits(folder / "clean" / data, cleaned)
