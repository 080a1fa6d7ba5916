"""The longest common subsequences behind ROUGE-L and ROUGE-Lsum, with rouge-score's results.

That library fills a table with a cell for each pair of words, and one for each pair of sentences.
Here a column of all the tables is one integer, with a bit for each word of the reference (Hyyrö's
bit-parallel algorithm). A clear bit between two sentences keeps their tables apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

Sentences = Sequence[Sequence[str]]


class _Reference:
    def __init__(self, sentences: Sentences) -> None:
        self.words = [word for sentence in sentences for word in (*sentence, None)]
        self.places: dict[str | None, int] = defaultdict(int)
        for place, word in enumerate(self.words):
            self.places[word] |= 1 << place
        self.every_word = (1 << len(self.words)) - 1 - self.places[None]
        self.longest = max(map(len, sentences), default=0)

    def rises(self, sentence: Sequence[str]) -> Iterator[int]:
        """After each word: the places where the common subsequence is longer than one before."""
        level = self.every_word
        for word in sentence:
            matched = level & self.places.get(word, 0)
            level = ((level + matched) | (level - matched)) & self.every_word
            yield level ^ self.every_word

    def matched(self, sentence: Sequence[str]) -> int:
        """The places of one longest common subsequence with each of the reference's sentences."""
        found, cursors = 0, self.places[None] >> 1 & self.every_word
        for word, rises in reversed(list(zip(sentence, self.rises(sentence), strict=True))):
            equal = self.places.get(word, 0)
            cursors = self._moved_back(cursors, equal | rises)
            taken = cursors & equal
            found |= taken
            cursors = (cursors ^ taken | taken >> 1) & self.every_word
        return found

    def _moved_back(self, cursors: int, stops: int) -> int:
        """Each cursor goes to the nearest stop at or before it in its sentence, if there is one."""
        passable, distance = self.every_word & ~stops, 1
        while distance < self.longest:
            cursors |= (cursors & passable) >> distance
            passable &= passable << distance
            distance *= 2
        return cursors & stops


def common_words(reference: Sentences, prediction: Sentences) -> int:
    """ROUGE-L's count: the length of the whole texts' longest common subsequence."""
    rises = [0, *_Reference([list(chain(*reference))]).rises(list(chain(*prediction)))]
    return rises[-1].bit_count()


def common_words_by_sentence(reference: Sentences, prediction: Sentences) -> int:
    """ROUGE-Lsum's count: the union over all pairs of sentences, using no predicted word twice."""
    indexed, union = _Reference(reference), 0
    for sentence in prediction:
        union |= indexed.matched(sentence)
    found = Counter(word for place, word in enumerate(indexed.words) if union >> place & 1)
    return (found & Counter(chain(*prediction))).total()
