"""All that training needs to go on exactly where it stopped, in one safetensors file."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import reduce
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import remove, replacing_file, write_json

FORMAT_VERSION = 1


@dataclass
class Progress:
    step: int = 0
    epoch: int = 0
    batch: int = 0  # within the epoch
    examples: int = 0
    seconds: float = 0.0  # in training steps only
    best_step: int = 0
    best_loss: float | None = None
    stale_validations: int = 0
    recent_losses: list[float] = field(default_factory=list)
    curve: list[dict[str, float]] = field(default_factory=list)


def _checksum(tensors: Iterable[Tensor]) -> str:
    return str(reduce(lambda crc, tensor: zlib.crc32(tensor.numpy().data, crc), tensors, 0))


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    fingerprint: str  # of the data, the settings and the code

    @property
    def _path(self) -> Path:
        return self.folder / "checkpoint.safetensors"

    def save(self, tensors: dict[str, Tensor], progress: Progress) -> None:
        on_cpu = {name: tensor.detach().cpu() for name, tensor in tensors.items()}
        header = {
            "crc32": _checksum(on_cpu[name] for name in sorted(on_cpu)),
            "format_version": str(FORMAT_VERSION),
            "fingerprint": self.fingerprint,
            "progress": json.dumps(asdict(progress)),
        }
        try:
            with replacing_file(self._path) as scratch:
                save_file(on_cpu, scratch, header)
        except SafetensorError as error:
            raise RingkasError(f"cannot write {self._path}: {error}") from None

    def publish_curve(self, progress: Progress) -> None:
        """For `ringkas ui`, which shows a model's losses while it trains."""
        live = {"fingerprint": self.fingerprint, "curve": progress.curve}
        write_json(self.folder / "curve.json", live)

    def withdraw_curve(self) -> None:
        remove(self.folder / "curve.json")

    def restore(self, tensors: dict[str, Tensor]) -> Progress:
        """Fill `tensors` from the file if it belongs to this very run; otherwise start afresh."""
        if not self._path.exists():
            return Progress()
        try:
            with safe_open(self._path, "pt") as stored:
                header = stored.metadata()
                checksum = _checksum(map(stored.get_tensor, sorted(stored.keys())))
        except SafetensorError:
            return self._start_afresh("is damaged")
        if header.get("crc32", checksum) != checksum:
            return self._start_afresh("is damaged")
        made_for = (header.get("format_version"), header.get("fingerprint"))
        if made_for != (str(FORMAT_VERSION), self.fingerprint):
            return self._start_afresh("was made with other data, settings or code")
        with safe_open(self._path, "pt") as stored:
            for name, tensor in tensors.items():
                tensor.detach().copy_(stored.get_tensor(name))
        progress = Progress(**json.loads(header["progress"]))
        say(f"Resuming from step {progress.step:,}.")
        return progress

    def _start_afresh(self, reason: str) -> Progress:
        say(f"The checkpoint in {self.folder} {reason}; starting afresh.")
        remove(self.folder)
        return Progress()
