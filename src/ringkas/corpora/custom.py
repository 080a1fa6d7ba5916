"""The user's own articles."""

import re
from collections.abc import Iterator
from pathlib import Path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import check_length, decode_lines
from ringkas.common.workspace import Splits
from ringkas.config.base import Language
from ringkas.config.users_corpus import Corpus
from ringkas.corpora.records import READERS
from ringkas.corpora.splitting import SPLITS, assign_splits, digest
from ringkas.text.articles import article_sentences, written_sentences
from ringkas.text.cleaning import duplicate_key, joined
from ringkas.text.language import language_fault
from ringkas.text.vietnamese import syllables

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")  # as spreadsheets and pandas export an id again


def corpus_files(corpus: Corpus) -> list[Path]:
    root = Path(corpus.path)
    files = [
        path
        for path in (sorted(root.rglob("*")) if root.is_dir() else [root])
        if path.is_file()
        # Editors and archivers leave hidden copies behind.
        and not any(part.startswith((".", "~$")) for part in path.relative_to(root).parts)
        and path.name != "README.md"
    ]
    readable, kinds = [p for p in files if p.suffix.lower() in READERS], ", ".join(READERS)
    if others := sorted(set(files) - set(readable)):
        say(f"warning: left out {len(others):,} files such as {others[0]}; only {kinds} are read.")
    if not readable:
        raise RingkasError(
            f"there is no {kinds} file at '{corpus.path}'; put your articles there, or set "
            "corpus.path in the profile's params.yaml"
        )
    return readable


def read_corpus(
    corpus: Corpus, split_record: Path | None = None, monolingual: bool = False
) -> tuple[Splits, dict[str, int]]:
    """The four splits, each in order of id, and how many rows were left out."""
    usable, empty, foreign = [], [], []
    column, target, writes = "document", "summary", corpus.language
    if not monolingual:  # its summaries are Indonesian, and its documents will be in both languages
        column = "document_ina" if corpus.language == "id" else "document_eng"
        target, writes = "summary_ina", "id"
    for place, document, summary, given in _rows(corpus):
        if corpus.language == "vi":
            document, summary = syllables(document), syllables(summary)
        parts = {column: article_sentences(document), target: written_sentences(summary)}
        if not all(parts.values()):
            empty.append(f"{place}: the document or the summary is empty")
        elif fault := _language_fault(parts[column], parts[target], corpus.language, writes):
            foreign.append(f"{place}, {fault}")
        else:
            text = digest(duplicate_key(joined(parts[column])))
            name = number[1] if (number := _WHOLE_NUMBER.fullmatch(given)) else given or text[:16]
            article = {"id": name, "language": corpus.language, **parts}
            usable.append((name, text, parts[target], joined(parts[column]), article))
    if len(foreign) > len(usable):
        raise RingkasError(f"{foreign[0]}. Most rows are like it: check the settings under corpus")
    for skipped in filter(None, (empty, foreign)):
        say(f"Left out {len(skipped):,} rows such as {skipped[0]}.")
    ids, documents = [entry[0] for entry in usable], [entry[3] for entry in usable]
    places = assign_splits(ids, documents, corpus.split, split_record)
    splits: Splits = {split: [] for split in SPLITS}
    seen: set[str] = set()
    for split, (_, text, *_, article) in sorted(
        zip(places, usable, strict=True), key=lambda entry: (entry[0], entry[1][:3])
    ):
        if text not in seen:
            seen.add(text)
            splits[SPLITS[split]].append(article)
    if unfilled := [s for s in SPLITS if s != "gate" and len(splits[s]) < 2]:
        raise RingkasError(
            f"{len(seen):,} distinct articles leave fewer than 2 for the {unfilled[0]} split; add "
            "articles, or change corpus.split"
        )
    left_out = {"empty": len(empty), "language": len(foreign), "duplicate": len(usable) - len(seen)}
    return splits, left_out


def _rows(corpus: Corpus) -> Iterator[tuple[str, str, str, str]]:
    for path in corpus_files(corpus):
        with path.open("rb") as stream:
            for place, (document, summary, *given) in READERS[path.suffix.lower()](
                decode_lines(stream, path),
                path,
                [corpus.document, corpus.summary],
                [corpus.id] if corpus.id else [],
            ):
                yield (
                    place,
                    check_length(document, place),
                    check_length(summary, place, summary=True),
                    "".join(given).strip(),
                )


def _language_fault(
    document: list[str], summary: list[str], language: Language, writes: Language
) -> str | None:
    if fault := language_fault(joined(document), language):
        return f"document: {fault}"
    return (fault := language_fault(joined(summary), writes)) and f"summary: {fault}"
