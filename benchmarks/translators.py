"""Short trainings of the translator's designs, scored on validation pairs.

`python -m benchmarks.translators PROFILE [DESIGN…]`, after that profile's `prepare` stage.
"""

import shutil
import sys
import tempfile
from contextlib import chdir
from typing import Any

from benchmarks.ablation import PAIRS, human_bleu
from benchmarks.workload import load_study
from ringkas.common.workspace import Workspace, read_split
from ringkas.stages.translator import train_translator
from ringkas.translation.loading import load_translator

_SHAPE = {"width": 128, "feedforward": 384, "encoder_layers": 2, "decoder_layers": 1, "dropout": 0}
_TRAINING = {"max_steps": 500, "warmup_steps": 30, "batch_tokens": 4096, "learning_rate": 0.006}
# The vocabulary's size, and what else differs.
DESIGNS: dict[str, tuple[int, dict[str, Any]]] = {
    "plain": (4096, {"pointer": None}),
    "pointer": (48_000, {}),
}


def main(profile: str, designs: list[str]) -> None:
    workspace, settings = Workspace(profile), load_study(profile)
    trained, text = settings.translator.trained, workspace.artifacts / "prepared/parallel"
    assert trained, "the profile has no trained translator"
    news = read_split(text, "validation")[:PAIRS]
    for design in designs:
        size, changes = DESIGNS[design]
        variant = trained.updated(
            {
                "vocabulary_size": size,
                "encoder": None,
                "architecture": trained.architecture.updated(_SHAPE | changes),
                "training": trained.training.updated(_TRAINING),
            }
        )
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(text, scratch / text)
            with chdir(scratch):
                train_translator(variant, [], workspace)
                model = load_translator(workspace.model("translator"))
                scores = " / ".join(f"{human_bleu(model, news, to):.1f}" for to in ("id", "en"))
        print(f"| {design} | {size:,} | {scores} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:] or list(DESIGNS))
