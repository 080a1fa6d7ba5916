"""What a finished training leaves behind for the report and for MLflow."""

from ringkas.common.files import Row
from ringkas.models.device import describe_device
from ringkas.training.checkpoint import Progress
from ringkas.training.loop import Trainer


def training_record(trainer: Trainer, progress: Progress) -> Row:
    return {
        "seed": trainer.seed,
        "architecture": trainer.network.shape.model_dump(),
        "training": trainer.settings.model_dump(),
        "parameters": sum(parameter.numel() for parameter in trainer.network.parameters()),
        "steps": progress.step,
        "best_step": progress.best_step,
        "stopped_early": progress.stale_validations >= trainer.settings.patience,
        "curve": progress.curve,
        "device": describe_device(trainer.device),
        "precision": "bf16" if trainer.bf16 else "fp32",
        "seconds": progress.seconds,
        "examples_per_second": progress.examples / progress.seconds,
    }
