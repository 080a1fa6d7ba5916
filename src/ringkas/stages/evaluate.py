"""Decode the test split with one model, the way that users run it, and score it."""

import time
from pathlib import Path

from ringkas.common.files import Row, fingerprint
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings, language_of
from ringkas.evaluation.results import score, write_result
from ringkas.inference.summarizer import Summarizer
from ringkas.models.device import describe_device, keep_freed_memory, pick_device
from ringkas.text.cleaning import joined
from ringkas.translation.loading import load_translator

CROSS_LINGUAL = ("articles", "document_eng", "summary_ina")


def _predict(folder: Path, texts: list[str], target: str, beam: int) -> list[str]:
    if target.startswith("sentence"):
        return load_translator(folder, beam=beam).translate(texts, language_of(target))
    return Summarizer.load(folder, beam).summarize(texts)


def evaluate(settings: Settings, name: str, task: tuple[str, str, str], details: Row) -> None:
    keep_freed_memory()
    workspace, beam = Workspace(settings.profile), settings.active.decoding.beam
    data, source, target = task
    corpus = workspace.artifacts / "corpus" / data
    test = read_split(corpus, "test")
    texts = [joined(row[source]) for row in test]
    started = time.perf_counter()
    runs = [
        _predict(folder, texts, target, beam)
        for folder in workspace.seed_models(name, settings.seeds).values()
    ]
    timing = {
        "documents_per_second": len(texts) * len(runs) / (time.perf_counter() - started),
        "device": describe_device(pick_device()),
    }
    result = details | {
        "seeds": settings.seeds,
        "beam": beam,
        "model": fingerprint(workspace.model(name)),
        "data": {"test": fingerprint(corpus / "test.jsonl")},
        **score(runs, test, target, settings.evaluation),
    }
    write_result(workspace.evaluation(name), result, runs, timing)


def run(settings: Settings, name: str) -> None:
    variant = settings.models[name]
    task = (variant.data, variant.source, variant.target)
    evaluate(settings, name, task, {"kind": "end-to-end" if task == CROSS_LINGUAL else "part"})


if __name__ == "__main__":
    run_stage(run)
