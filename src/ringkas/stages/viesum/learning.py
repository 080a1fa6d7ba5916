"""The three ways in which a Vietnamese system learns. Each saves a model for each seed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from ringkas.common.cores import on_all_cores
from ringkas.common.errors import say
from ringkas.common.files import Row, copy_folder, replacing_folder
from ringkas.config.pretrained import FineTuned
from ringkas.config.viesum import Extractive, FromScratch
from ringkas.evaluation.rouge import rouge2
from ringkas.extraction import vietnamese
from ringkas.extraction.building import save_fitted
from ringkas.extraction.extractor import together
from ringkas.extraction.fitting import fit_selector
from ringkas.extraction.ranking import Ranker
from ringkas.inference.generation import Generator
from ringkas.models.folder import SelectorConfig, TransformerConfig, write_config
from ringkas.models.saving import TextModel
from ringkas.text.lexicon import copying_lexicon
from ringkas.text.subwords import Subwords
from ringkas.text.vietnamese import plain_line, syllables
from ringkas.training.batches import Example
from ringkas.training.process_group import join_process_group
from ringkas.training.record import TrainingRecord
from ringkas.training.seeds import train_seeds

_VOCABULARY_ARTICLES = 20_000


@dataclass(frozen=True)
class Job:
    train: list[Row]
    validation: list[Row]
    corpus: str
    destinations: dict[int, Path]
    checkpoints: Path

    def examples(
        self, source: Callable[[str], list[int]], target: Callable[[str], list[int]]
    ) -> tuple[list[Example], list[Example]]:
        def encoded(rows: Sequence[Row]) -> list[Example]:
            return [(source(row["document"]), target(row["summary"])) for row in rows]

        return on_all_cores(encoded, self.train), on_all_cores(encoded, self.validation)


def from_scratch(system: FromScratch, job: Job) -> TrainingRecord:
    shape = system.architecture

    def opening(text: str) -> str:
        return plain_line(" ".join(text.split()[: shape.max_source_tokens]))

    rows = job.train[:_VOCABULARY_ARTICLES]
    texts = [opening(row[part]) for row in rows for part in ("document", "summary")]
    subwords = Subwords.train(texts, system.vocabulary_size, cased=True)
    train, validation = job.examples(
        lambda text: subwords.source(opening(text), shape.max_source_tokens),
        lambda text: subwords.target(plain_line(text), shape.max_target_tokens, "vi"),
    )
    config = TransformerConfig(
        task="summarize",
        directions=[("vi", "vi")],
        cased=True,
        truncation="head",
        synthetic=job.corpus == "synthetic",
        architecture=shape,
        sources=[job.corpus],
    )

    def build(seed: int) -> TextModel:
        model = TextModel.build(config, subwords, subwords)
        model.network.initialize(seed)
        if pointer := model.network.decoder().pointer:
            pairs = [(source, target) for source, target in train]
            pointer.fill(vars(copying_lexicon(pairs, *pointer.sizes, subwords.numerals())))
        return model

    seeds = train_seeds(
        build, job.destinations, train, validation, system.training, job.checkpoints
    )
    return TrainingRecord(seeds=seeds)


def fine_tuned(system: FineTuned, job: Job, fetched: Path) -> TrainingRecord:
    from ringkas.models.pretrained import PretrainedModel
    from ringkas.models.pretrained_text import pretrained_text

    origin = str(fetched)
    sources = [job.corpus, system.pretrained or "stand_in"]

    def build(seed: int) -> PretrainedModel:
        return PretrainedModel.start(origin, system, sources, seed)

    text = pretrained_text(origin, system, sources)
    train, validation = job.examples(text.source, text.target)
    seeds = train_seeds(
        build, job.destinations, train, validation, system.training, job.checkpoints
    )
    return TrainingRecord(seeds=seeds)


def extractive(system: Extractive, job: Job) -> TrainingRecord:
    """One selector serves every seed. The writer stays if it raises the validation score."""
    train, validation = (on_all_cores(_in_syllables, rows) for rows in (job.train, job.validation))
    seed = next(iter(job.destinations))
    selector, validated = fitted = fit_selector(train, validation, system.selector, seed)
    extracts = vietnamese.choose([row["document"] for row in job.validation], selector, None, None)
    scores = {"extract": _mean_rouge2(list(map(together, extracts)), job.validation)}
    record = TrainingRecord()
    writers = {seed: job.checkpoints / f"writer-{seed}" for seed in job.destinations}
    if system.writer:
        writing = replace(job, destinations=writers)
        record, scores["writer"] = _writer(system.writer, system.beam, selector, writing)
    join_process_group().leave()
    rewrites = scores.get("writer", 0) > scores["extract"]
    say(f"Validation ROUGE-2: {scores}")
    config = SelectorConfig(
        validation={"vi": validated},
        rewrites=rewrites,
        beam=system.beam,
        synthetic=job.corpus == "synthetic",
        sources=[job.corpus],
    )
    for seed, destination in job.destinations.items():
        with replacing_folder(destination) as scratch:
            save_fitted(scratch, fitted, "vi", train)
            if rewrites:
                copy_folder(writers[seed], scratch / "writer")
            write_config(scratch, config)
    record.validation_rouge2 = scores
    return record


def _mean_rouge2(predictions: Sequence[str], articles: Sequence[Row]) -> float:
    return fmean(rouge2(predictions, [syllables(row["summary"]) for row in articles]))


def _in_syllables(rows: Sequence[Row]) -> list[tuple[str, str]]:
    return [(syllables(row["document"]), syllables(row["summary"])) for row in rows]


def _writer(
    system: FromScratch, beam: int, selector: Ranker, job: Job
) -> tuple[TrainingRecord, float]:
    """Its record and its validation score, from learning to rewrite the chosen sentences."""

    def as_read(rows: Sequence[Row]) -> list[Row]:
        documents = [row["document"] for row in rows]
        chosen = vietnamese.for_writer(documents, selector, system.architecture)
        return [row | {"document": together(best)} for row, best in zip(rows, chosen, strict=True)]

    train = on_all_cores(as_read, job.train[: system.train_articles])
    validation = on_all_cores(as_read, job.validation)
    learnt = replace(job, train=train, validation=validation[: system.validation_articles])
    record = from_scratch(system, learnt)
    writer = Generator(next(iter(job.destinations.values())), beam)
    written = writer.generate([row["document"] for row in validation], "vi")
    return record, _mean_rouge2(written, validation)
