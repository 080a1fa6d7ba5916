"""One system's result, and the folder that keeps it."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from ringkas.common.files import Row, read_jsonl, replacing_folder, write_json, write_jsonl
from ringkas.common.origin import git_state
from ringkas.common.record import Record
from ringkas.common.stopwatch import lap
from ringkas.config.profile import Kind
from ringkas.evaluation.bootstrap import Scores
from ringkas.evaluation.reading import Reading

Runs = Sequence[Sequence[str]]  # each seed's predictions
_PREDICTIONS = "predictions.jsonl"


class Result(Record):
    """It follows from the stage's inputs alone. `run.json` says when and how fast."""

    FILE = "result.json"

    kind: Kind
    not_run: str | None = None  # the reason
    beam: int | None = None
    seeds: list[int] = []
    model: str | None = None  # a fingerprint, as are those of `data`
    data: dict[str, str] = {}
    tokenizer: str = ""
    articles: dict[str, int] = {}  # how many were scored, by the ending of a metric's name
    scores: Scores = {}
    values: dict[str, list[list[float]]] = {}  # each metric for each seed and article
    reading: dict[str, Reading] = {}
    related: dict[str, Scores] = {}  # further rows that were measured along with this one
    measures: dict[str, float] = {}  # numbers with no interval

    def store(self, folder: Path, outputs: Iterable[Row] = (), timing: Row | None = None) -> None:
        with replacing_folder(folder) as scratch:
            self.write(scratch)
            when = {"seconds": lap(), "finished": time.time()}
            write_json(scratch / "run.json", (timing or {}) | when | git_state())
            write_jsonl(scratch / _PREDICTIONS, outputs)


def read_predictions(folder: Path) -> list[Row]:
    """Each article's `id`, its `reference`, the first seed's `summary`, and all `by_seed`."""
    return read_jsonl(folder / _PREDICTIONS)
