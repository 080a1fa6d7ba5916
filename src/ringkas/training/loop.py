"""The one training loop."""

import hashlib
import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from ringkas.common.code import code_fingerprints
from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.common.memory import keep_freed_memory
from ringkas.config.learning import Training
from ringkas.models.device import has_bf16, keep_compiled_kernels, pick_device
from ringkas.models.saving import load_tensors
from ringkas.training.batches import Example, epoch_batches
from ringkas.training.checkpoint import Checkpoint, Progress
from ringkas.training.objective import Network, decoder_losses
from ringkas.training.optimizer import Optimizer, learning_rate
from ringkas.training.practice import Practice
from ringkas.training.process_group import join_process_group


class Trainer:
    """Trains until the first decoder's validation loss stops improving, or to the step limit."""

    def __init__(self, network: Network, settings: Training, seed: int) -> None:
        keep_freed_memory()
        keep_compiled_kernels()
        torch.set_flush_denormal(True)  # vanishing probabilities would slow matrix products down
        self.processes, self.device = join_process_group(), pick_device()
        self.network, self.settings, self.seed = network.to(self.device), settings, seed
        automatic = settings.precision == "auto" and has_bf16(self.device)
        self.bf16 = automatic or settings.precision == "bf16"
        self.optimizer = Optimizer(network, settings, self.bf16)

    def step(self, batch: Sequence[Example], number: int) -> float:
        """Make update `number` and return the first decoder's loss."""
        # Dropout follows from the seed and the step, so resuming needs no saved random state.
        seeds = np.random.SeedSequence([self.seed, number]).generate_state(self.processes.size)
        torch.manual_seed(int(seeds[self.processes.rank]))
        self.network.train()
        losses = self._losses(batch, self.settings.label_smoothing)
        self.optimizer.update(number)
        return _finite(float(losses[0]), number)

    def _losses(self, examples: Sequence[Example], smoothing: float) -> Tensor:
        tokens, width = self.settings.slice_tokens, self.settings.bucket_width
        return decoder_losses(
            self.network, examples, smoothing, self.bf16, tokens, self.processes, width
        )

    def fit(
        self,
        train: Sequence[Example],
        validation: Sequence[Example],
        folder: Path,
        practice: Practice | None = None,
    ) -> Progress:
        """Resume from `folder` if it holds this run's checkpoint."""
        if not train or not validation:
            raise RingkasError("there are no training or no validation examples to learn from")
        weights: dict[str, Tensor] = dict(self.network.named_parameters())
        is_main, shared = self.processes.is_main, weights | self.optimizer.state
        keeps_best = is_main and self.settings.keep == "best"
        # Off the GPU, whose memory the largest models need.
        best = {n: w.detach().to("cpu", copy=True) for n, w in weights.items() if keeps_best}
        state = {f"best.{name}": weight for name, weight in best.items()} | shared
        checkpoint = Checkpoint(folder, self._fingerprint(train, validation, practice))
        progress = checkpoint.restore(state) if is_main else Progress()
        progress = self.processes.broadcast(shared.values(), progress)
        saved_at = time.monotonic()
        with _progress_bar(folder, progress.step, self.settings.max_steps, is_main) as bar:
            for batch, ends_epoch in self._batches(train, practice, progress):
                started = time.perf_counter()
                progress.recent_losses.append(self.step(batch, progress.step))
                progress.seconds += time.perf_counter() - started
                progress.examples += len(batch)
                every = self.settings.validate_every
                due = progress.step % every == 0 if every else ends_epoch
                if due or progress.step == self.settings.max_steps:
                    if self._validate(validation, progress):
                        load_tensors(best, weights)
                    if is_main:
                        checkpoint.publish_curve(progress)
                    bar.set_postfix(validation=progress.curve[-1]["validation_loss"], refresh=False)
                if is_main and time.monotonic() - saved_at >= self.settings.checkpoint_seconds:
                    checkpoint.save(state, progress)
                    saved_at = time.monotonic()
                bar.update()
        if is_main:
            checkpoint.save(state, progress)
            checkpoint.withdraw_curve()
        if keeps_best:
            load_tensors(weights, best)
        self.network.eval()
        return progress

    def _batches(
        self, train: Sequence[Example], practice: Practice | None, progress: Progress
    ) -> Iterator[tuple[list[Example], bool]]:
        """Advance `progress` through the epochs until training is over."""
        batches = self._epoch(train, practice, progress)
        while (
            progress.step < self.settings.max_steps
            and progress.stale_validations < self.settings.patience
        ):
            if progress.batch == len(batches):
                progress.epoch, progress.batch = progress.epoch + 1, 0
                batches = self._epoch(train, practice, progress)
            progress.batch += 1
            progress.step += 1
            yield batches[progress.batch - 1], progress.batch == len(batches)

    def _epoch(
        self, train: Sequence[Example], practice: Practice | None, progress: Progress
    ) -> list[list[Example]]:
        """With practice articles, an epoch also ends where its phase does."""
        steps = None
        if practice:
            first_step = progress.step - progress.batch
            phase, steps = practice.phase_after(first_step, self.settings.max_steps)
            train = practice.epoch(train, self.seed, progress.epoch, phase)
        return epoch_batches(train, self.settings, self.seed, progress.epoch)[:steps]

    def _validate(self, validation: Sequence[Example], progress: Progress) -> bool:
        """Add a point to the curve, and say whether it is the best so far."""
        self.network.eval()
        losses = self._losses(validation, 0.0)
        loss = _finite(float(losses[0]), progress.step)
        progress.curve.append(
            {
                "step": progress.step,
                "train_loss": fmean(progress.recent_losses),
                "validation_loss": loss,
                "learning_rate": learning_rate(
                    self.settings, self.network.shape.width, progress.step
                ),
            }
        )
        progress.recent_losses.clear()
        if progress.best_loss is None or loss < progress.best_loss:
            progress.best_loss, progress.best_step = loss, progress.step
            progress.stale_validations = 0
            return True
        progress.stale_validations += 1
        return False

    def _fingerprint(
        self, train: Sequence[Example], validation: Sequence[Example], practice: Practice | None
    ) -> str:
        data = [train, validation, practice and practice.tokens]
        start = hashlib.sha256()
        for tensor in self.network.tensors().values():
            start.update(tensor.detach().cpu().numpy().data)
        settings = self.settings.model_dump(exclude={"checkpoint_seconds"})
        shape, code = self.network.shape.model_dump(), code_fingerprints(__name__)
        return fingerprint(data, start.hexdigest(), settings, shape, self.seed, code)


def _finite(loss: float, step: int) -> float:
    if not math.isfinite(loss):
        raise RingkasError(f"the loss is {loss} at step {step}; try a lower learning_rate")
    return loss


def _progress_bar(folder: Path, done: int, total: int, shown: bool) -> "tqdm[None]":
    name = f"{folder.parent.name} {folder.name}"
    return tqdm(desc=name, initial=done, total=total, unit="step", mininterval=2, disable=not shown)
