"""Train and evaluate a model that brings a module of its own."""

from pathlib import Path

from ringkas.common.files import fingerprint
from ringkas.common.stage import run_stage
from ringkas.config import Settings
from ringkas.stages.evaluate import evaluate_variant
from ringkas.stages.train import train
from ringkas.training.hooks import Hooks


def run(settings: Settings, name: str) -> None:
    variant = settings.variants[name]
    module = Path(variant.module)
    train(settings, name, variant, Hooks.from_module(module), fingerprint(module)[:12])
    evaluate_variant(settings, name, variant)


if __name__ == "__main__":
    run_stage(run)
