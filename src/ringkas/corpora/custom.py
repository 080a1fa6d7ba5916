"""The user's own articles, split so that a growing corpus never moves one."""

import hashlib
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row, check_length, decode_lines
from ringkas.common.workspace import Splits
from ringkas.config.base import Language
from ringkas.config.study import Corpus
from ringkas.corpora.records import READERS
from ringkas.text.articles import article_sentences
from ringkas.text.cleaning import duplicate_key, joined
from ringkas.text.language import language_fault

# Of two copies, the one in the earlier split stays: a model may have learnt from it already.
_SPLITS = ("train", "validation", "gate", "test")


def corpus_files(corpus: Corpus) -> list[Path]:
    root = Path(corpus.path)
    inside = sorted(root.rglob("*")) if root.is_dir() else [root]
    files = [
        path
        for path in inside
        if path.suffix.lower() in READERS
        and path.is_file()
        # Editors and archivers leave hidden copies behind.
        and not any(part.startswith((".", "~$")) for part in path.relative_to(root).parts)
    ]
    if not files:
        raise RingkasError(
            f"there is no .jsonl or .csv file at '{root}'; put your articles there, or set "
            "corpus.path in params.yaml"
        )
    return files


def read_corpus(corpus: Corpus) -> tuple[Splits, dict[str, int]]:
    """The four splits, each in order of id, and how many rows were left out."""
    placed, empty, foreign = [], [], []
    column = "document_ina" if corpus.language == "id" else "document_eng"
    for place, document, summary, given in _rows(corpus):
        parts = {column: article_sentences(document), "summary_ina": article_sentences(summary)}
        if not all(parts.values()):
            empty.append(f"{place}: the document or the summary is empty")
        elif fault := _language_fault(parts[column], parts["summary_ina"], corpus.language):
            foreign.append(f"{place}, {fault}")
        else:
            text = _digest(duplicate_key(joined(parts[column])))
            article = {"id": given.strip() or text[:16], "language": corpus.language, **parts}
            placed.append(
                (_split_of(article, corpus), article["id"], text, parts["summary_ina"], article)
            )
    if len(foreign) > len(placed):
        raise RingkasError(f"{foreign[0]}. Most rows are like it: check the settings under corpus")
    for skipped in filter(None, (empty, foreign)):
        say(f"Left out {len(skipped):,} rows such as {skipped[0]}.")
    splits: Splits = {split: [] for split in _SPLITS}
    seen: set[str] = set()
    for split, _, text, _, article in sorted(placed, key=lambda entry: entry[:4]):
        if text not in seen:
            seen.add(text)
            splits[_SPLITS[split]].append(article)
    if unfilled := [s for s in _SPLITS if s != "gate" and len(splits[s]) < 2]:
        raise RingkasError(
            f"{len(seen):,} distinct articles leave fewer than 2 for the {unfilled[0]} split; add "
            "articles, or change corpus.split"
        )
    left_out = {"empty": len(empty), "language": len(foreign), "duplicate": len(placed) - len(seen)}
    return splits, left_out


def _rows(corpus: Corpus) -> Iterator[tuple[str, str, str, str]]:
    for path in corpus_files(corpus):
        with path.open("rb") as stream:
            for number, (document, summary, *given) in READERS[path.suffix.lower()](
                decode_lines(stream, path),
                path,
                [corpus.document, corpus.summary],
                [corpus.id] if corpus.id else [],
            ):
                place = f"{path}, line {number}"
                yield (
                    place,
                    check_length(document, place),
                    check_length(summary, place, summary=True),
                    "".join(given),
                )


def _language_fault(document: list[str], summary: list[str], language: Language) -> str | None:
    if fault := language_fault(joined(document), language):
        return f"document: {fault}"
    return (fault := language_fault(joined(summary), "id")) and f"summary: {fault}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _split_of(article: Row, corpus: Corpus) -> int:
    point = int(_digest(article["id"]), 16) * sum(corpus.split) >> 256
    return bisect(list(accumulate(corpus.split)), point)
