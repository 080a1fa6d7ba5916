"""The selector: it predicts which of an article's bigrams a summary has, and covers them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ringkas.extraction.features import Article, describe
from ringkas.extraction.inclusion import inclusion_features
from ringkas.extraction.network import Network, sigmoid
from ringkas.extraction.ranking import Ranking, RepeatFilter, first_of
from ringkas.extraction.tokens import NO_WORD_HASH, Floats, tokenize
from ringkas.extraction.word_counts import WordCounts

_MAX_SUMMARY = 3  # in mean summaries
_MAX_STEPS = 100  # each reads the whole document
_SENTENCE_COST = 5  # in words, so that a fragment is no good runner-up


@dataclass(frozen=True, eq=False)
class Selector:
    sentence_network: Network
    bigram_network: Network
    word_counts: WordCounts | None  # without them, it knows no language
    summary_words: float  # the training summaries' mean
    aimed_words: float  # the reference length in the F1 that it maximizes
    skip_brackets: bool  # bracketed text is not scored, so it costs and gains nothing

    def rank(self, articles: Sequence[Sequence[str]], count: int | None = None) -> list[Ranking]:
        """Best first: `count` sentences, or as many as raise the expected ROUGE-2."""
        rankings = [self._rank(a) if a else Ranking([], iter(())) for a in articles]
        return [first_of(chain(*ranking), count) for ranking in rankings] if count else rankings

    def _rank(self, sentences: Sequence[str]) -> Ranking:
        tokens = tokenize(sentences, self.skip_brackets)
        evidence = self.word_counts.evidence(tokens) if self.word_counts else None
        article = describe(sentences, tokens, evidence)
        return self._cover(sentences, article, self._bigram_chances(article))

    def _bigram_chances(self, article: Article) -> Floats:
        """For each distinct bigram, the chance that a summary has it."""
        expected = inclusion_features(article, self.sentence_network, self.summary_words)
        return sigmoid(self.bigram_network(article.bigram_features | expected)[:, 0])

    def _cover(self, sentences: Sequence[str], article: Article, chances: Floats) -> Ranking:
        """Greedily. F1 is twice the matches over both lengths, and a bigram matches only once."""
        tokens, bigrams, repeats = article.tokens, article.bigrams, RepeatFilter(sentences)
        unsaid, counted = chances.copy(), (bigrams.gap != 0) & (tokens.words != NO_WORD_HASH)
        available = np.ones(len(sentences), bool)
        chosen: list[int] = []
        matches, length = 0.0, self.aimed_words
        longest = length + _MAX_SUMMARY * self.summary_words
        for _ in range(_MAX_STEPS):
            gains = tokens.sentence_sums(unsaid[bigrams.type_of] * counted)
            scores = np.where(available, (matches + gains) / (length + tokens.lengths), -1)
            best = int(scores.argmax())
            if chosen and (scores[best] <= matches / length or length > longest):
                break
            available[best] = False
            if repeats.admits(best):
                chosen.append(best)
                matches, length = matches + gains[best], length + tokens.lengths[best]
                unsaid[bigrams.type_of[tokens.sentence == best]] = 0
        # By F1 the shortest would come next, as it does the least harm.
        order = np.argsort(-gains / (tokens.lengths + _SENTENCE_COST), kind="stable")
        return Ranking(chosen, filter(repeats.admits, order[available[order]].tolist()))
