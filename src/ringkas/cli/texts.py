"""The commands that read users' text: they need no project."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import check_length, stream_lines
from ringkas.common.grouping import batched
from ringkas.tracking.locating import model_folder

app = typer.Typer()
_ROWS_AT_ONCE, _CHARACTERS_AT_ONCE = 1024, 2**22

_MODEL = "A model's folder, or an MLflow URI (models:/…, runs:/…)."
Model = Annotated[str, typer.Option(help=_MODEL)]
Beam = Annotated[int | None, typer.Option(min=1, max=64, help="Beam width; 1 decodes greedily.")]
SpendingCap = Annotated[
    float | None, typer.Option(min=0, help="The most to spend on a paid service, in dollars.")
]
Int8 = Annotated[
    bool | None, typer.Option(help="8-bit arithmetic. The default for wide models on a CPU.")
]


class Target(StrEnum):
    en = "en"
    id = "id"


class Source(StrEnum):
    en = "en"
    id = "id"
    vi = "vi"
    auto = "auto"


def _batches[Item](items: Iterable[Item]) -> Iterator[list[Item]]:
    from ringkas.common.memory import keep_freed_memory

    keep_freed_memory()
    return batched(items, _ROWS_AT_ONCE, _CHARACTERS_AT_ONCE, lambda item: len(str(item)))


def _print_each[Item](convert: Callable[[list[Item]], list[str]], items: Iterable[Item]) -> None:
    for batch in _batches(items):
        sys.stdout.buffer.write("".join(f"{line}\n" for line in convert(batch)).encode())
        sys.stdout.flush()


def _warn_if(synthetic: bool) -> None:
    if synthetic:
        say("note: this model learnt from the synthetic demo corpus, and knows no real text.")


@app.command()
def summarize(
    files: Annotated[list[Path] | None, typer.Argument(show_default=False)] = None,
    model: Annotated[
        str | None, typer.Option(help=f"{_MODEL} By default, the packaged ones.")
    ] = None,
    language: Annotated[
        Source | None,
        typer.Option("--from", help="The documents' language. It is detected without --model."),
    ] = None,
    to: Annotated[Target | None, typer.Option(help="What to answer English in.")] = None,
    translator: Annotated[Path | None, typer.Option(help="A folder to translate with.")] = None,
    sentences: Annotated[int | None, typer.Option(min=1, help="This many sentences.")] = None,
    max_words: Annotated[
        int | None, typer.Option(min=1, help="Leave out the sentences that would exceed this.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each summary with the sentences behind it.")
    ] = False,
    check_language: Annotated[bool, typer.Option(help="Refuse text in another language.")] = True,
    column: Annotated[str, typer.Option(help="The column or field of the documents.")] = "document",
    id_column: Annotated[
        str | None, typer.Option(help="The column that --json gives as `id`. The default is id.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the table here, with a column of summaries added.")
    ] = None,
    summary_column: Annotated[str, typer.Option(help="The added column's name.")] = "summary",
    beam: Beam = None,
    int8: Int8 = None,
    spending_cap: SpendingCap = None,
) -> None:
    """Print one summary a line, in input order, or add them to a table with --output.

    A .txt file or standard input is one document. A .xlsx, .csv, .json or .jsonl file has one in
    each row, in the column `document` unless --column names another.
    """
    from ringkas.corpora.documents import Document, check_file, read_with_ids
    from ringkas.corpora.tables import Table, to_json

    for path in files or ():
        check_file(path)
    if output and (as_json or len(files or ()) != 1):
        raise RingkasError("--output takes one file to read, and no --json; it may end in .json")
    table = Table(files[0], column, output, summary_column) if files and output else None
    from ringkas import Summarizer
    from ringkas.summarization.summarizer import Summary

    refused = 0

    def explain(documents: list[Document]) -> list[Summary]:
        nonlocal refused
        texts = [document.text for document in documents]
        found = summarizer.explain(texts, language, sentences, max_words, check_language, to)
        for document, summary in zip(documents, found, strict=True):
            if summary.error:
                refused += 1
                hint = "" if summary.language else "; see --from and --no-check-language"
                say(f"error: {document.place}: {summary.error}{hint}")
            elif faults := [fault for kept in summary.sentences for fault in kept.faults]:
                say(f"warning: {document.place}: the translation {', and '.join(faults)}")
        return found

    def line(document: Document, summary: Summary) -> str:
        named = {} if document.id is None else {"id": document.id}
        return to_json(named | asdict(summary)) if as_json else summary.summary

    sources: list[Path | None] = [*files] if files else [None]
    with model_folder(model) if model else nullcontext() as folder:
        summarizer = Summarizer.load(folder, beam, int8, spending_cap, translator)
        _warn_if(summarizer.synthetic)
        if table:
            batches = map(explain, _batches(table.documents))
            table.write([(found.summary, found.error) for batch in batches for found in batch])
        else:
            read = (row for path in sources for row in read_with_ids(path, column, id_column))
            _print_each(lambda batch: list(map(line, batch, explain(batch))), read)
    if refused:
        raise typer.Exit(1)


@app.command()
def translate(
    model: Model,
    to: Annotated[Target, typer.Option(help="The language to write.")],
    file: Annotated[Path | None, typer.Argument(show_default=False)] = None,
    beam: Beam = None,
    int8: Int8 = None,
    spending_cap: SpendingCap = None,
) -> None:
    """Print one translated line for each line of FILE or standard input."""
    from ringkas.common.workspace import translation_cache
    from ringkas.config.base import Language
    from ringkas.corpora.records import READERS
    from ringkas.translation.base import sentences_of
    from ringkas.translation.budget import Budget
    from ringkas.translation.cache import TranslationCache
    from ringkas.translation.loading import load_translator

    if file and file.suffix.lower() in READERS:
        raise RingkasError(f"{file}: translate reads plain text, and no {file.suffix} file")
    language: Language = "en" if to is Target.en else "id"
    with (
        file.open("rb") if file else nullcontext(sys.stdin.buffer) as stream,
        model_folder(model) as folder,
    ):
        name = file or "standard input"
        numbered = enumerate(stream_lines(stream, name), 1)
        lines: Iterable[str] = (check_length(line, f"{name}, line {n}") for n, line in numbered)
        translator = load_translator(folder, Budget.up_to(spending_cap), beam, int8)
        if translator.paid:
            lines = list(lines)
            sentences = [sentence for line in lines for sentence in sentences_of(line)]
            translator.cache = TranslationCache(translation_cache(), translator.identity())
            translator.approve(translator.untranslated_characters(sentences, language))
        _warn_if(translator.synthetic)
        _print_each(lambda batch: translator.translate_texts(batch, language), lines)
