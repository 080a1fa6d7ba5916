"""Turning parallel text into what a translator trains on."""

from collections.abc import Iterable, Sequence

from ringkas.common.files import Row
from ringkas.config.base import Language, other_language
from ringkas.models.saving import TextModel
from ringkas.text.lexicon import Pair, explained_shares, learn_lexicon
from ringkas.text.subwords import END, START, START_OF
from ringkas.training.batches import Example

_ENTRY_TOKENS = 2  # the pieces of a longer dictionary word would align by chance
_MIN_EXPLAINED = 0.55  # looser pairs teach a translator to leave things out and make things up


def encode_pairs(model: TextModel, rows: Iterable[Row]) -> list[Pair]:
    """The pairs that fit whole: a cut pair would teach it to drop words."""
    shape, encode = model.config.architecture, model.source.encode
    room = min(shape.max_source_tokens, shape.max_target_tokens) - 2
    pairs = ((encode(row["sentence_eng"]), encode(row["sentence_ina"])) for row in rows)
    return [pair for pair in pairs if all(0 < len(side) <= room for side in pair)]


def fit_lexicon(model: TextModel, pairs: list[Pair], dictionary: Iterable[Row]) -> list[Pair]:
    """Fill the model's pointer, if it has one, and return the pairs that are worth learning."""
    if not (pointer := model.network.decoder().pointer):
        return pairs
    entries = [p for p in encode_pairs(model, dictionary) if max(map(len, p)) <= _ENTRY_TOKENS]
    lexicon = learn_lexicon(pairs + entries, *pointer.sizes, model.source.numerals())
    pointer.fill(vars(lexicon))
    shares = explained_shares(pairs, lexicon)
    return [pair for pair, share in zip(pairs, shares, strict=True) if share >= _MIN_EXPLAINED]


def examples(pairs: Iterable[Pair], languages: Sequence[Language]) -> list[Example]:
    """One for each pair and each language to write."""
    sides = [{"en": english, "id": indonesian} for english, indonesian in pairs]
    return [
        ([START, *side[other_language(to)], END], [START_OF[to], *side[to], END])
        for side in sides
        for to in languages
    ]
