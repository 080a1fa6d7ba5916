"""Scoring one system, and the folder that keeps its result."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ringkas.common.files import Row, replacing_folder, write_json, write_jsonl
from ringkas.common.origin import git_state
from ringkas.config.base import Evaluation
from ringkas.evaluation import bleu, rouge
from ringkas.evaluation.bootstrap import Estimate, bootstrap, bootstrap_means
from ringkas.evaluation.reading import Reading, measure_reading
from ringkas.text.cleaning import clean, joined
from ringkas.text.numbers import numbers_in_source


def score(
    runs: Sequence[Sequence[str]],
    test: Sequence[Row],
    source: str,
    column: str,
    settings: Evaluation,
) -> Row:
    """`runs` holds each seed's predictions. They and the whole references are cleaned alike."""
    references = [clean(joined(row[column])) for row in test]
    cleaned = [[clean(prediction) for prediction in run] for run in runs]
    if column.startswith("sentence"):
        counts = np.stack([bleu.cumulative_counts(run, references) for run in cleaned])
        scores = bootstrap(counts, bleu.cumulative_bleu, settings)
        return {"reference": column, "tokenizer": bleu.TOKENIZER, "scores": scores}
    by_seed = [rouge.rouge(run, references) for run in cleaned]
    values = {metric: [seed[metric] for seed in by_seed] for metric in rouge.METRICS}
    scores = bootstrap_means({metric: np.array(v) for metric, v in values.items()}, settings)
    scores |= numbers_score(runs, [joined(row[source]) for row in test], settings)
    return {"reference": column, "tokenizer": rouge.TOKENIZER, "scores": scores, "values": values}


def reading_of(
    runs: Sequence[Sequence[str]],
    test: Sequence[Row],
    column: str,
    blind: str,
    settings: Evaluation,
) -> dict[str, Reading]:
    """Cleaned as `score` cleans."""
    references = [clean(joined(row[column])) for row in test]
    cleaned = [list(map(clean, run)) for run in runs]
    return {"rouge2": measure_reading(cleaned, references, blind, settings)}


def numbers_score(
    runs: Sequence[Sequence[str]], documents: Sequence[str], settings: Evaluation
) -> dict[str, Estimate]:
    numbers = np.array([list(map(numbers_in_source, run, documents)) for run in runs])
    # With no numbers at all, none was made up.
    return bootstrap(numbers, lambda n: {"numbers": n[0] / n[1] if n[1] else 1.0}, settings)


def write_not_run(folder: Path, reason: str) -> None:
    write_result(folder, {"kind": "not run", "reason": reason}, [], {})


def write_result(folder: Path, result: Row, runs: Sequence[Sequence[str]], timing: Row) -> None:
    """`result.json` follows from the inputs alone; `run.json` says when and how fast."""
    with replacing_folder(folder) as scratch:
        write_json(scratch / "result.json", result)
        write_json(scratch / "run.json", timing | git_state())
        write_jsonl(
            scratch / "predictions.jsonl", ({"by_seed": p} for p in zip(*runs, strict=True))
        )
