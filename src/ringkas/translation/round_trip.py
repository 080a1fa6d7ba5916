"""Indonesian articles into English, and back again to see how much survives."""

import random
from collections.abc import Sequence

from ringkas.common.files import Row
from ringkas.common.workspace import Splits
from ringkas.config import RoundTrip
from ringkas.translation.base import Translator

PARTS = ("document", "summary")
LEAD_SENTENCES = 3


def round_trip(
    articles: Splits, human_pairs: list[Row], translator: Translator, settings: RoundTrip
) -> None:
    """Add the translations to the rows, sentence by sentence.

    Every article gets `<part>_eng`; those chosen to score the corpus get `<part>_back`; test
    articles get `lead`; and the pairs translated by people get `machine_eng` and `machine_ina`.
    """
    everything = [article for rows in articles.values() for article in rows]
    sample = everything
    if settings.sample is not None and settings.sample < len(everything):
        sample = random.Random(0).sample(everything, settings.sample)
    for article in sample:
        article["sampled"] = True
    filtered = articles["train"] if settings.min_bleu is not None else []
    returning = sample + [article for article in filtered if "sampled" not in article]
    indonesian, english = ([pair[f"sentence_{s}"] for pair in human_pairs] for s in ("ina", "eng"))
    leads = [s for article in articles["test"] for s in article["document_ina"][:LEAD_SENTENCES]]

    translator.approve(
        translator.untranslated_characters(_sentences(everything) + indonesian, "en")
        + translator.untranslated_characters(english, "id")
        + _characters_to_return(_sentences(returning) + leads, translator)
    )
    for part in PARTS:
        groups = translator.translate_groups([a[f"{part}_ina"] for a in everything], "en")
        _add(everything, f"{part}_eng", groups)
    for part in PARTS:
        groups = translator.translate_groups([a[f"{part}_eng"] for a in returning], "id")
        _add(returning, f"{part}_back", groups)
    openings = [article["document_eng"][:LEAD_SENTENCES] for article in articles["test"]]
    _add(articles["test"], "lead", translator.translate_groups(openings, "id"))
    _add(human_pairs, "machine_eng", translator.translate(indonesian, "en"))
    _add(human_pairs, "machine_ina", translator.translate(english, "id"))


def _sentences(articles: list[Row]) -> list[str]:
    return [s for article in articles for part in PARTS for s in article[f"{part}_ina"]]


def _characters_to_return(indonesian: list[str], translator: Translator) -> int:
    """Exact where the English exists already; elsewhere it is taken to be as long as its source."""
    stored = translator.is_stored(indonesian, "en")
    done = [sentence for sentence, known in zip(indonesian, stored, strict=True) if known]
    exact = translator.untranslated_characters(translator.translate(done, "en"), "id")
    return exact + sum(map(len, set(indonesian) - set(done)))


def _add(rows: list[Row], column: str, values: Sequence[object]) -> None:
    for row, value in zip(rows, values, strict=True):
        row[column] = value
