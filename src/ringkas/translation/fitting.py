"""Turning parallel text into what a translator trains on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from ringkas.common.files import Row
from ringkas.config.base import Language, other_language
from ringkas.models.saving import TextModel
from ringkas.text.lexicon import Lexicon, Pair, explained_shares, learn_lexicon
from ringkas.text.subwords import END, START, START_OF
from ringkas.training.batches import Example

Corpora = dict[str, list[Pair]]

_ENTRY_TOKENS = 2  # the pieces of a longer dictionary word would align by chance
_MIN_EXPLAINED = 0.68  # looser pairs teach a translator to leave things out and make things up


def encode_pairs(model: TextModel, rows: Iterable[Row]) -> list[Pair]:
    """The pairs that fit whole: a cut pair would teach it to drop words."""
    shape, encode = model.config.architecture, model.source.encode
    room = min(shape.max_source_tokens, shape.max_target_tokens) - 2
    pairs = ((encode(row["sentence_eng"]), encode(row["sentence_ina"])) for row in rows)
    return [pair for pair in pairs if all(0 < len(side) <= room for side in pair)]


def encode_corpora(model: TextModel, rows: Iterable[Row]) -> Corpora:
    by_corpus = defaultdict(list)
    for row in rows:
        by_corpus[row.get("corpus", "")].append(row)
    return {name: encode_pairs(model, corpus) for name, corpus in by_corpus.items()}


def fit_lexicon(model: TextModel, corpora: Corpora, dictionary: Iterable[Row]) -> Corpora:
    """Fill the model's pointer, if it has one, and return the pairs that are worth learning."""
    if not (pointer := model.network.decoder().pointer):
        return corpora
    entries = [p for p in encode_pairs(model, dictionary) if max(map(len, p)) <= _ENTRY_TOKENS]
    pairs = [*chain(*corpora.values()), *entries]
    lexicon = learn_lexicon(pairs, *pointer.sizes, model.source.numerals())
    pointer.fill(vars(lexicon))
    return {name: _close_translations(corpus, lexicon) for name, corpus in corpora.items()}


def _close_translations(pairs: list[Pair], lexicon: Lexicon) -> list[Pair]:
    shares = explained_shares(pairs, lexicon)
    return [pair for pair, share in zip(pairs, shares, strict=True) if share >= _MIN_EXPLAINED]


def repeated(corpora: Corpora, repeats: Mapping[str, int]) -> list[Pair]:
    return [pair for name, pairs in corpora.items() for pair in pairs * repeats.get(name, 1)]


def examples(pairs: Iterable[Pair], languages: Sequence[Language]) -> list[Example]:
    """One for each pair and each language to write."""
    sides = [{"en": english, "id": indonesian} for english, indonesian in pairs]
    return [
        ([START, *side[other_language(to)], END], [START_OF[to], *side[to], END])
        for side in sides
        for to in languages
    ]
