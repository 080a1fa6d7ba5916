"""What the report and MLflow are told of a model's training."""

from pathlib import Path

from pydantic import BaseModel

from ringkas.common.files import Row
from ringkas.common.record import Record
from ringkas.common.stopwatch import lap


class SeedRun(BaseModel, defer_build=True):
    seed: int
    architecture: Row
    training: Row
    parameters: int
    steps: int
    best_step: int
    stopped_early: bool
    curve: list[dict[str, int | float]]
    device: str
    processes: int
    precision: str
    seconds: float
    examples_per_second: float


class TrainingRecord(Record):
    FILE = "training.json"

    missing: str | None = None  # why there is no model
    settings: Row = {}
    data: Row = {}  # fingerprints of what it learnt from
    examples: int | None = None
    seeds: list[SeedRun] = []
    recipe: SeedRun | None = None  # of a part, where the whole was not trained
    validation_rouge2: dict[str, float] = {}  # of the alternatives; the best one was kept
    seconds: float = 0  # of all the stages that made the model

    def write(self, folder: Path) -> None:
        # A resumed stage is shorter than the training that it finished.
        self.seconds = max(self.seconds + lap(), sum(run.seconds for run in self.seeds))
        super().write(folder)
