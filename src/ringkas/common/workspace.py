"""Where a profile's files lie, relative to the project's root."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ringkas.common.files import Row, read_jsonl, replacing_folder, write_jsonl

SPLITS = ("train", "validation", "test")
SIDES = ("sentence_eng", "sentence_ina")  # the columns of parallel text
Splits = dict[str, list[Row]]
# The flow sets it. A cluster's GPUs are on its workers, and a login node has none.
ON_CLUSTER_HEAD = "RINGKAS_ON_CLUSTER_HEAD"


def project_root() -> Path:
    """The user's checkout, even while `dvc exp run --temp` works in a copy of it."""
    return Path(os.environ.get("DVC_ROOT", ".")).resolve()


def translation_cache() -> Path:
    return project_root() / ".cache" / "translations.sqlite"


@dataclass(frozen=True)
class Workspace:
    profile: str

    @property
    def artifacts(self) -> Path:
        return Path("artifacts", self.profile)

    @property
    def reports(self) -> Path:
        return Path("reports", self.profile)

    @property
    def checkpoints(self) -> Path:
        # Not a stage output: DVC deletes those before it runs the stage.
        return Path(".cache", "checkpoints", self.profile)

    @property
    def ledger(self) -> Path:
        """What the run has paid for translations, in whichever checkout its stages ran."""
        return project_root() / ".cache" / "spending" / f"{self.profile}.json"

    @property
    def split_record(self) -> Path:
        """Where each of the user's articles has been, so that an edit does not move one."""
        return project_root() / ".cache" / "splits" / f"{self.profile}.json"

    @property
    def adapted(self) -> Path:
        return self.artifacts / "adapted"

    def card(self, name: str) -> Path:
        return self.reports / "cards" / f"{name}.md"

    def model(self, name: str) -> Path:
        return self.artifacts / "models" / name

    def training(self, name: str) -> Path:
        return self.artifacts / "training" / name

    def evaluation(self, name: str) -> Path:
        return self.artifacts / "evaluation" / name

    def seed_models(self, name: str, seeds: Sequence[int]) -> dict[int, Path]:
        """The first seed's model is the one that users get; the others only measure spread."""
        others = {seed: self.training(name) / f"seed-{seed}" for seed in seeds[1:]}
        return {seeds[0]: self.model(name), **others}


def read_split(folder: Path, split: str, limit: int | None = None) -> list[Row]:
    return read_jsonl(folder / f"{split}.jsonl", limit)


def read_splits(folder: Path) -> Splits:
    """A user's own corpus has a fourth, which decides whether a new model replaces the old."""
    gate = ["gate"] if (folder / "gate.jsonl").exists() else []
    return {split: read_split(folder, split) for split in (*SPLITS, *gate)}


def write_splits(folder: Path, splits: Mapping[str, list[Row]]) -> None:
    with replacing_folder(folder) as scratch:
        for split, rows in splits.items():
            write_jsonl(scratch / f"{split}.jsonl", rows)
