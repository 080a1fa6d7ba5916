"""The floors, the leads and the ceiling that give a system's score its meaning."""

from collections.abc import Sequence
from itertools import compress, count

from ringkas.common.cores import on_all_cores
from ringkas.common.files import Row
from ringkas.common.workspace import read_split
from ringkas.evaluation.reading import shuffled
from ringkas.evaluation.scoring import Scorer
from ringkas.extraction.extractor import extract, together
from ringkas.extraction.ranking import Lead
from ringkas.text.cleaning import joined
from ringkas.text.extracts import best_extract
from ringkas.text.vietnamese import syllables

Baselines = dict[str, list[str]]
_LEAD_SYLLABLES, _TUNING_ARTICLES = range(20, 101, 5), 1000


def unrelated(articles: Sequence[Row], column: str = "summary_ina") -> list[str]:
    return [joined(article[column]) for article in shuffled(articles)]


def oracle(articles: Sequence[Row]) -> list[str]:
    """From the corpus's labelled Indonesian sentences."""
    extracts = []
    for article in articles:
        sentences, labelled = article["document_ina"], compress(count(), article["labels"])
        best = best_extract(sentences, joined(article["summary_ina"]), labelled)
        extracts.append(" ".join(sentences[index] for index in best))
    return extracts


def indonesian_baselines(scorer: Scorer) -> Baselines:
    return {
        "Unrelated": unrelated(scorer.test),
        "Blind": [scorer.blind[""]] * len(scorer.test),
        "Lead": [joined(article["lead"]) for article in scorer.test],
        "Oracle": oracle(scorer.test),
    }


def monolingual_baselines(scorer: Scorer, lead: Lead) -> Baselines:
    documents = [article["document"] for article in scorer.test]
    oracles = (
        best_extract(sentences, joined(article["summary"]), prepare=None)
        for sentences, article in zip(documents, scorer.test, strict=True)
    )
    return {
        "Unrelated": unrelated(scorer.test, "summary"),
        "Blind": [scorer.blind[""]] * len(documents),
        "Lead": list(map(together, extract(scorer.sources, lead))),
        "Oracle": [
            " ".join(d[i] for i in best) for d, best in zip(documents, oracles, strict=True)
        ],
    }


def _openings(articles: Sequence[Row], length: int) -> list[str]:
    return [" ".join(syllables(article["document"]).split()[:length]) for article in articles]


def best_lead_syllables(scorer: Scorer) -> int:
    articles = read_split(scorer.folder, "validation", _TUNING_ARTICLES)
    return max(_LEAD_SYLLABLES, key=lambda n: sum(scorer.rouge2(_openings(articles, n), articles)))


def _vietnamese_oracle(articles: Sequence[Row]) -> list[str]:
    documents = (syllables(article["document"]).splitlines() for article in articles)
    return [
        " ".join(lines[index] for index in best_extract(lines, article["summary"], prepare=None))
        for lines, article in zip(documents, articles, strict=True)
    ]


def vietnamese_baselines(scorer: Scorer, lead_syllables: int) -> Baselines:
    test = scorer.test
    documents = [syllables(article["document"]).splitlines() for article in test]
    return {
        "Unrelated": list(map(syllables, unrelated(test, "summary"))),
        **{f"Blind{ending}": [text] * len(test) for ending, text in scorer.blind.items()},
        "Lead": _openings(test, lead_syllables),
        "Lead_45_syllables": _openings(test, 45),
        **{f"Lead_{size}": [" ".join(lines[:size]) for lines in documents] for size in (1, 2)},
        "Oracle": on_all_cores(_vietnamese_oracle, test),
    }
