"""Decode the test split with one model, the way that users run it, and score it."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

from ringkas.common.files import Row, fingerprint
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import Variant, language_of
from ringkas.evaluation.baselines import blind
from ringkas.evaluation.results import reading_of, score, write_result
from ringkas.inference.summarizer import Summarizer
from ringkas.models.device import describe_device, keep_freed_memory, pick_device
from ringkas.text.cleaning import joined
from ringkas.translation.budget import Budget
from ringkas.translation.loading import load_translator

Task = tuple[str, str, str]  # the corpus, the column to read and the column to write
CROSS_LINGUAL = ("articles", "document_eng", "summary_ina")


def timed_runs(
    predict: Callable[[Path], list[str]], folders: Iterable[Path]
) -> tuple[list[list[str]], Row]:
    keep_freed_memory()
    started = time.perf_counter()
    runs = list(map(predict, folders))
    speed = sum(map(len, runs)) / (time.perf_counter() - started)
    return runs, {"documents_per_second": speed, "device": describe_device(pick_device())}


def evaluate(
    settings: Settings,
    name: str,
    task: Task,
    details: Row,
    predict: Callable[[Path, list[str], str], list[str]],
    model: str | None = None,
) -> None:
    """`predict` takes a model's folder, the texts and their column. `model` is another row's."""
    workspace, (data, source, target) = Workspace(settings.profile), task
    corpus = workspace.artifacts / "corpus" / data
    test = read_split(corpus, "test")
    texts = [joined(row[source]) for row in test]
    folders = workspace.seed_models(model or name, settings.seeds).values()
    runs, timing = timed_runs(lambda folder: predict(folder, texts, source), folders)
    result = details | {
        "seeds": settings.seeds,
        "data": {"test": fingerprint(corpus / "test.jsonl")},
        **({} if model else {"model": fingerprint(workspace.model(name))}),
        **score(runs, test, source, target, settings.evaluation),
        "reading": reading_of(runs, test, target, blind(corpus, target), settings.evaluation),
    }
    write_result(workspace.evaluation(name), result, runs, timing)


def evaluate_trained(
    settings: Settings, name: str, task: Task, kind: str, budget: Budget | None = None
) -> None:
    """One of the paper's models or pipelines, with the profile's beam."""
    beam, (data, _, target) = settings.study.decoding.beam, task

    def predict(folder: Path, texts: list[str], _: str) -> list[str]:
        if data == "sentences":
            return load_translator(folder, beam=beam).translate(texts, language_of(target))
        # Every test article counts, however poor its machine English.
        return Summarizer.load(folder, beam, spending_cap=budget).summarize(
            texts, check_language=False
        )

    evaluate(settings, name, task, {"kind": kind, "beam": beam}, predict)


def evaluate_variant(settings: Settings, name: str, variant: Variant) -> None:
    task = (variant.data, variant.source, variant.target)
    evaluate_trained(settings, name, task, "end-to-end" if task == CROSS_LINGUAL else "part")


def run(settings: Settings, name: str) -> None:
    evaluate_variant(settings, name, settings.models[name])


if __name__ == "__main__":
    run_stage(run)
