"""Decode the test split with one system, the way that users run it, and score it."""

import time
from pathlib import Path

from ringkas.common.files import fingerprint, remove
from ringkas.common.memory import keep_freed_memory
from ringkas.config.profile import Profile, System
from ringkas.evaluation.bootstrap import Scores
from ringkas.evaluation.results import Result
from ringkas.evaluation.scoring import Scorer
from ringkas.extraction.ranking import Lead
from ringkas.models.device import describe_device, pick_device
from ringkas.models.folder import SelectorConfig, read_config
from ringkas.summarization.extractive import Extractive
from ringkas.summarization.summarizer import Summarizer
from ringkas.training.record import TrainingRecord
from ringkas.translation.budget import Budget, RunBudget
from ringkas.translation.loading import load_translator


def predict(system: System, model: Path, texts: list[str], budget: Budget | None) -> list[str]:
    if system.task.source.startswith("sentence"):
        return (
            load_translator(model, beam=system.beam)
            .unchecked()
            .translate(texts, system.task.writes)
        )
    summarizer = Summarizer.load(model, system.beam, spending_cap=budget)
    if system.as_lead:
        config = read_config(model)
        assert isinstance(summarizer, Extractive) and isinstance(config, SelectorConfig)
        summarizer.selectors = {
            code: Lead(s.lead_sentences) for code, s in config.validation.items()
        }
    # Every test article counts, however poor its machine English.
    return summarizer.summarize(texts, system.task.reads, check_language=False)


def run(profile: Profile, row: str, related: dict[str, Scores] | None = None) -> None:
    workspace, scorer = profile.workspace, Scorer.of(profile, row)
    system, model = scorer.system, scorer.system.model_of or row
    if missing := TrainingRecord.read(workspace.training(model)).missing:
        Result(kind=system.kind, not_run=missing).store(workspace.evaluation(row))
        return
    remove(workspace.checkpoints / model)  # DVC has recorded its training by now
    budget = RunBudget(system.spending, workspace) if system.spending else None
    keep_freed_memory()
    texts, started = scorer.sources, time.perf_counter()
    folders = workspace.seed_models(model, profile.seeds).values()
    runs = [predict(system, folder, texts, budget) for folder in folders]
    speed = sum(map(len, runs)) / (time.perf_counter() - started)
    result = scorer.result(runs)
    result.seeds, result.reading, result.related = (
        profile.seeds,
        scorer.reading(runs),
        related or {},
    )
    result.model = None if system.model_of else fingerprint(workspace.model(row))
    timing = {"documents_per_second": speed, "device": describe_device(pick_device())}
    result.store(workspace.evaluation(row), scorer.outputs(runs), timing)
