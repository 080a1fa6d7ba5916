"""What the selector sees of each sentence and each bigram, by name.

Only the features that come from `Evidence` depend on a language's words. Counts are capped or
logarithmic, so that a very long document looks like a long article.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringkas.extraction.tokens import Floats, Occurrences, Tokens, following, occurrences, preceding
from ringkas.extraction.word_counts import Evidence
from ringkas.text.articles import open_quotes

Features = dict[str, NDArray[Any]]

_ATTRIBUTION = re.compile(r'[,.!?]["”] ')
_DATE = re.compile(r"\(\d+ ?/ ?\d")
_MARKS = ("quoted", "attribution", "colon", "question", "date", "commas")
_PLACES = 6
# Of the other sentences, a sentence sees these. The means tell a report from a column or a review.
_OF_NEIGHBOURS = ("quoted", "attribution", "length")
_OF_FIRST = ("names", "date", "centrality")
_OF_ARTICLE = ("quoted", "attribution", "date", "names", "length", "question", "numbers")
# And a bigram sees these.
_OF_ITS_WORDS = ("uses", "name", "number", "letters")
_OF_ITS_SENTENCE = (
    *("log_place", "relative_place", "is_sentence_1", "is_sentence_2"),
    *("log_length", "log_sentences", "bigram_centrality"),
)


class Article(NamedTuple):
    tokens: Tokens
    bigrams: Occurrences
    sentence_features: Features  # each [sentences]
    bigram_features: Features  # each [distinct bigrams]


def describe(sentences: Sequence[str], tokens: Tokens, evidence: Evidence | None) -> Article:
    words, bigrams = (occurrences(h, tokens.sentence) for h in (tokens.words, tokens.bigrams))
    of_tokens = _token_features(tokens, words, bigrams)
    of_sentences = _sentence_features(sentences, tokens, words, of_tokens)
    of_bigrams = _bigram_features(tokens, bigrams, of_tokens, of_sentences)
    if evidence:
        more_of_sentences, more_of_bigrams = _lexical_features(tokens, words, bigrams, evidence)
        of_sentences |= more_of_sentences
        of_bigrams |= more_of_bigrams
    return Article(tokens, bigrams, of_sentences, of_bigrams)


def as_matrix(features: Features) -> Floats:
    """[rows, features]."""
    return np.array(list(features.values()), np.float32).T


def _token_features(tokens: Tokens, words: Occurrences, bigrams: Occurrences) -> Features:
    spellings = tokens.spellings
    number = np.frombuffer(bytes(map(str.isdigit, spellings)), bool)
    name = ~np.frombuffer(bytes(map(str.islower, spellings)), bool) & ~number
    name[tokens.starts] = False
    return {
        "letters": np.minimum(8, np.fromiter(map(len, spellings), np.int64, len(spellings))),
        "number": number,
        "name": name,
        "uses": np.log(np.bincount(words.type_of))[words.type_of],
        "bigram_spread": np.log(bigrams.spread),
        "new_bigram": bigrams.gap < 0,
    }


def _marks(sentences: Sequence[str]) -> Floats:
    """[_MARKS, sentences]."""
    rows, quoting = [], False
    for sentence in sentences:
        has_quotes = '"' in sentence or "“" in sentence or "”" in sentence
        opened = open_quotes(sentence) if has_quotes else 0
        rows.append(
            (
                quoting or sentence.startswith(('"', "“")),
                opened < 0 or (has_quotes and bool(_ATTRIBUTION.search(sentence))),
                ":" in sentence,
                sentence.endswith("?"),
                "/" in sentence and bool(_DATE.search(sentence)),
                min(6, sentence.count(",")),
            )
        )
        quoting = opened > 0 or (quoting and opened == 0)
    return np.array(rows, np.float32).T


def _sentence_features(
    sentences: Sequence[str], tokens: Tokens, words: Occurrences, of_tokens: Features
) -> Features:
    count, lengths, place = len(sentences), tokens.lengths, np.arange(len(sentences))
    content = of_tokens["letters"] > 3  # short words are mostly function words, in any language
    spread, new, shared = np.log(words.spread), words.gap < 0, words.spread > 1
    in_first = (words.first[words.type_of] < lengths[0]) & (tokens.sentence > 0)

    def shares(features: Features, among: NDArray[Any], total: NDArray[Any]) -> Features:
        sums = tokens.sentence_sums(np.array(list(features.values()), np.float32) * among)
        return dict(zip(features, sums / total, strict=True))

    of_content = {
        "centrality": spread / np.log(count + 1),
        "shared_words": shared,
        "words_of_first": in_first,
        "words_of_previous": words.gap == 1,
        "new_words": new,
    }
    of_all = {
        "names": of_tokens["name"],
        "numbers": of_tokens["number"],
        "bigram_centrality": of_tokens["bigram_spread"],
        "new_bigrams": of_tokens["new_bigram"],
    }
    features = {
        **shares(of_content, content, tokens.sentence_sums(content) + 1),
        **shares(of_all, np.array(True), lengths),
        **dict(zip(_MARKS, _marks(sentences), strict=True)),
        **{f"is_sentence_{number + 1}": place == number for number in range(_PLACES)},
        "topics_introduced": np.minimum(12, tokens.sentence_sums(content & new & shared)),
        "names_introduced": np.minimum(9, tokens.sentence_sums(of_tokens["name"] * new * spread)),
        "length": np.minimum(60, lengths),
        "log_length": np.log1p(np.minimum(200, lengths)),
        "log_place": np.log1p(np.minimum(50, place)),
        "relative_place": place / count,
        "is_last": place == count - 1,
        "log_sentences": np.log(min(60, count)).repeat(count),
        "words_before": np.minimum(200, tokens.starts),
        "words_through": np.minimum(200, tokens.starts + lengths),
    }
    return {
        **features,
        **{f"previous_{name}": preceding(features[name]) for name in _OF_NEIGHBOURS},
        **{f"next_{n}": following(features[n]) for n in (*_OF_NEIGHBOURS, "words_of_previous")},
        **{f"first_{name}": features[name][:1].repeat(count) for name in _OF_FIRST},
        **{f"mean_{name}": (features[name].sum() / count).repeat(count) for name in _OF_ARTICLE},
    }


def _bigram_features(
    tokens: Tokens, bigrams: Occurrences, of_tokens: Features, of_sentences: Features
) -> Features:
    """Each distinct bigram is described where it first stands."""
    first, second = _both_words(tokens, bigrams)
    sentence = tokens.sentence[first]
    offset, length = first - tokens.starts[sentence], tokens.lengths[sentence]
    spread, most_central = of_tokens["bigram_spread"], np.zeros(len(first))
    np.maximum.at(most_central, bigrams.type_of, of_sentences["bigram_centrality"][tokens.sentence])
    return {
        "spread": spread[first],
        "relative_spread": bigrams.spread[first] / len(tokens.lengths),
        "previous_spread": spread[first - 1],
        "next_spread": spread[second],
        "log_offset": np.log1p(np.minimum(200, offset)),
        "relative_offset": offset / length,
        "ends_sentence": offset == length - 1,
        "highest_centrality": most_central,
        **{name: of_sentences[name][sentence] for name in _OF_ITS_SENTENCE},
        **{f"first_word_{name}": of_tokens[name][first] for name in _OF_ITS_WORDS},
        **{f"second_word_{name}": of_tokens[name][second] for name in _OF_ITS_WORDS},
    }


def _both_words(tokens: Tokens, bigrams: Occurrences) -> tuple[NDArray[Any], NDArray[Any]]:
    return bigrams.first, np.minimum(bigrams.first + 1, len(tokens.words) - 1)


def _keep_rate(counts: Floats, prior_articles: int) -> Floats:
    """The logarithm of the share of articles whose summary kept it, smoothed."""
    seen, kept = np.expm1(counts)
    rate: Floats = np.log((kept + 0.3) / (seen + prior_articles))
    return rate


def _lexical_features(
    tokens: Tokens, words: Occurrences, bigrams: Occurrences, evidence: Evidence
) -> tuple[Features, Features]:
    word_rate, bigram_rate = _keep_rate(evidence.word, 3), _keep_rate(evidence.bigram, 8)
    of_tokens = {
        "word_frequency": evidence.word[0],
        "word_keep_rate": word_rate,
        "bigram_frequency": evidence.bigram[0],
        "bigram_keep_rate": bigram_rate,
        "opening_preference": evidence.opening,
    }
    means = tokens.sentence_sums(np.array(list(of_tokens.values()))) / tokens.lengths
    of_sentences = {
        **dict(zip(of_tokens, means, strict=True)),
        "first_word_keep_rate": word_rate[tokens.starts],
        "first_bigram_keep_rate": bigram_rate[tokens.starts],
        "last_word_keep_rate": word_rate[tokens.starts + tokens.lengths - 1],
        "mean_opening_preference": evidence.opening[words.first].mean().repeat(len(tokens.starts)),
    }
    first, second = _both_words(tokens, bigrams)
    return of_sentences, {
        "frequency": evidence.bigram[0][first],
        "keep_rate": bigram_rate[first],
        "previous_keep_rate": bigram_rate[first - 1],
        "next_keep_rate": bigram_rate[second],
        "first_word_frequency": evidence.word[0][first],
        "second_word_frequency": evidence.word[0][second],
        "first_word_keep_rate": word_rate[first],
        "second_word_keep_rate": word_rate[second],
    }
