"""Choosing an article's sentences, and writing them in Indonesian."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ringkas.extraction.ranking import Ranker
from ringkas.text.articles import article_sentences, made_whole
from ringkas.translation.masking import Translation

_REPLACEMENTS = 2  # that are tried for a sentence. Later ones say little.


@dataclass(frozen=True)
class Sentence:
    index: int  # among the document's sentences, from 0; headings are not counted
    source: str  # as the document has it
    text: str  # as the summary has it
    faults: list[str] = field(default_factory=list)  # that its translation still has


def together(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)


def extract(
    documents: Sequence[str],
    selector: Ranker,
    count: int | None = None,
    max_words: int | None = None,
) -> list[list[Sentence]]:
    """Each document's summary, in the document's order."""
    articles = list(map(article_sentences, documents))
    return [
        _fitting([Sentence(i, article[i], made_whole(article[i])) for i in chosen], max_words)
        for article, (chosen, _) in zip(articles, selector.rank(articles, count), strict=True)
    ]


@dataclass
class _Draft:
    article: list[str]
    waiting: list[int]
    runners_up: Iterator[int]
    sound: list[Sentence] = field(default_factory=list)
    faulty: list[Sentence] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def take(self, translations: Sequence[Translation]) -> None:
        """For those that were waiting. A runner-up then waits in place of each faulty one."""
        for index, (text, retranslated, faults) in zip(self.waiting, translations, strict=True):
            sentence = Sentence(index, self.article[index], made_whole(text), list(faults))
            (self.faulty if faults else self.sound).append(sentence)
            if retranslated and not faults:
                self.notes.append(f"Sentence {index} was translated again.")
        self.waiting = list(islice(self.runners_up, sum(bool(t.faults) for t in translations)))

    def finished(self, max_words: int | None) -> tuple[list[Sentence], list[str]]:
        """If no sentence came through whole, the best one stays, with its faults."""
        kept = _fitting(self.sound or self.faulty[:1], max_words)
        for sentence in self.faulty:
            fate = "stays for want of another, but" if sentence in kept else "gave way, as"
            faults = ", and ".join(sentence.faults)
            self.notes.append(f"Sentence {sentence.index} {fate} its translation {faults}.")
        return kept, self.notes


def extract_translated(
    documents: Sequence[str],
    selector: Ranker,
    translate: Callable[[list[str]], list[Translation]],
    count: int | None = None,
    max_words: int | None = None,
) -> list[tuple[list[Sentence], list[str]]]:
    """Each summary with its notes. A sentence whose translation changes a fact gives way."""
    articles = list(map(article_sentences, documents))
    drafts = [_Draft(a, *r) for a, r in zip(articles, selector.rank(articles, count), strict=True)]
    for _ in range(1 + _REPLACEMENTS):
        if sources := [made_whole(d.article[index]) for d in drafts for index in d.waiting]:
            translations = iter(translate(sources))
            for draft in drafts:
                draft.take(list(islice(translations, len(draft.waiting))))
    return [draft.finished(max_words) for draft in drafts]


def _fitting(best_first: list[Sentence], max_words: int | None) -> list[Sentence]:
    """Whole sentences only, so the best one stays even if it is too long by itself."""
    kept: dict[str, Sentence] = {}  # two sentences can have one translation
    length = 0
    for sentence in best_first:
        size = len(sentence.text.split())
        if (
            size
            and sentence.text not in kept
            and not (max_words and kept and length + size > max_words)
        ):
            kept[sentence.text], length = sentence, length + size
    return sorted(kept.values(), key=lambda sentence: sentence.index)
