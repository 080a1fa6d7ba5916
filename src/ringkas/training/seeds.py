"""Training a model once for each seed, and the record that the report and MLflow get of it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from ringkas.config.learning import Training
from ringkas.models.device import describe_device
from ringkas.training.batches import Example
from ringkas.training.checkpoint import Progress
from ringkas.training.loop import Trainer
from ringkas.training.objective import Network
from ringkas.training.practice import Practice
from ringkas.training.process_group import join_process_group
from ringkas.training.record import SeedRun


class Learner(Protocol):
    @property
    def network(self) -> Network: ...

    def save(self, folder: Path) -> None: ...


def train_seeds(
    build: Callable[[int], Learner],
    destinations: Mapping[int, Path],
    train: Sequence[Example],
    validation: Sequence[Example],
    settings: Training,
    checkpoints: Path,
    trainer_class: type[Trainer] = Trainer,
    practice: Practice | None = None,
) -> list[SeedRun]:
    """Under `torchrun`, only the first process returns.

    A later stage removes the checkpoints: until DVC has recorded this one, a kill would lose all.
    """
    processes, records = join_process_group(), []
    for seed, destination in destinations.items():
        model = build(seed)
        trainer = trainer_class(model.network, settings, seed)
        progress = trainer.fit(train, validation, checkpoints / f"seed-{seed}", practice)
        if processes.is_main:
            model.save(destination)
        records.append(_record(trainer, progress))
        del model, trainer  # or the next seed would need room for two
    processes.leave()
    return records


def _record(trainer: Trainer, progress: Progress) -> SeedRun:
    return SeedRun(
        seed=trainer.seed,
        architecture=trainer.network.shape.model_dump(),
        training=trainer.settings.model_dump(),
        parameters=sum(parameter.numel() for parameter in trainer.network.parameters()),
        steps=progress.step,
        best_step=progress.best_step,
        stopped_early=progress.stale_validations >= trainer.settings.patience,
        curve=progress.curve,
        device=describe_device(trainer.device),
        processes=trainer.processes.size,
        precision="bf16" if trainer.bf16 else "fp32",
        seconds=progress.seconds,
        examples_per_second=progress.examples / progress.seconds,
    )
