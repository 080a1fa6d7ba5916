"""Indonesian articles into English, and back again to see how much survives."""

from collections.abc import Sequence
from itertools import chain

from ringkas.common.files import Row, fingerprint
from ringkas.common.workspace import Splits
from ringkas.config.translation import RoundTrip
from ringkas.translation.base import Translator

PARTS = ("document", "summary")
LEAD_SENTENCES = 3


def round_trip(
    articles: Splits, human_pairs: list[Row], translator: Translator, settings: RoundTrip
) -> None:
    """Add the translations to the rows, sentence by sentence.

    Every article gets `<part>_eng`; those chosen to score the corpus get `<part>_back`; test
    articles get `lead`; and the pairs translated by people get `machine_eng` and `machine_ina`.
    An article that was written in English keeps its text, and gets `document_ina` for its labels.
    """
    translator = translator.unchecked()
    everything = [article for rows in articles.values() for article in rows]
    written_in_english = [article for article in everything if "document_ina" not in article]
    sample = in_indonesian = [article for article in everything if "document_ina" in article]
    if settings.sample is not None and settings.sample < len(sample):
        # By hash, so that a growing corpus keeps most of its sample and of its cached translations.
        sample = sorted(sample, key=lambda article: fingerprint(article["id"]))[: settings.sample]
    for article in sample:
        article["sampled"] = True
    filtered = articles["train"] if settings.min_bleu is not None and in_indonesian else []
    returning = sample + [article for article in filtered if "sampled" not in article]
    indonesian, english = ([pair[f"sentence_{s}"] for pair in human_pairs] for s in ("ina", "eng"))
    leads = [s for a in articles["test"] for s in a.get("document_ina", [])[:LEAD_SENTENCES]]
    originals = [article["document_eng"] for article in written_in_english]

    translator.approve(
        translator.untranslated_characters(_sentences(everything) + indonesian, "en")
        + translator.untranslated_characters([*english, *chain(*originals)], "id")
        + _characters_to_return(_sentences(returning) + leads, translator)
    )
    for part, rows in zip(PARTS, (in_indonesian, everything), strict=True):
        groups = translator.translate_groups([a[f"{part}_ina"] for a in rows], "en")
        _add(rows, f"{part}_eng", groups)
    _add(written_in_english, "document_ina", translator.translate_groups(originals, "id"))
    for part in PARTS:
        groups = translator.translate_groups([a[f"{part}_eng"] for a in returning], "id")
        _add(returning, f"{part}_back", groups)
    openings = [article["document_eng"][:LEAD_SENTENCES] for article in articles["test"]]
    _add(articles["test"], "lead", translator.translate_groups(openings, "id"))
    _add(human_pairs, "machine_eng", translator.translate(indonesian, "en"))
    _add(human_pairs, "machine_ina", translator.translate(english, "id"))


def _sentences(articles: list[Row]) -> list[str]:
    return [s for article in articles for part in PARTS for s in article.get(f"{part}_ina", [])]


def _characters_to_return(indonesian: list[str], translator: Translator) -> int:
    """Exact where the English exists already; elsewhere it is taken to be as long as its source."""
    stored = translator.is_stored(indonesian, "en")
    done = [sentence for sentence, known in zip(indonesian, stored, strict=True) if known]
    exact = translator.untranslated_characters(translator.translate(done, "en"), "id")
    return exact + sum(map(len, set(indonesian) - set(done)))


def _add(rows: list[Row], column: str, values: Sequence[object]) -> None:
    for row, value in zip(rows, values, strict=True):
        row[column] = value
