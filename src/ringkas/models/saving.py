"""A trained Transformer with everything that it needs to turn text into text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from ringkas.common.errors import RingkasError
from ringkas.common.files import replacing_folder, write_bytes
from ringkas.models.folder import TransformerConfig, check_files, read_config, write_config
from ringkas.models.transformer import Transformer
from ringkas.text.subwords import Subwords

WEIGHTS, SOURCE, TARGET = "model.safetensors", "source.spm", "target.spm"


@dataclass(frozen=True)
class TextModel:
    config: TransformerConfig
    network: Transformer
    source: Subwords
    target: Subwords

    @classmethod
    def build(
        cls, config: TransformerConfig, source: Subwords, target: Subwords, *training_only: Subwords
    ) -> Self:
        sizes = [len(vocabulary) for vocabulary in (target, *training_only)]
        shared = source.serialized == target.serialized
        network = Transformer(config.architecture, len(source), sizes, shared)
        return cls(config, network, source, target)

    def save(self, folder: Path) -> None:
        """Further decoders only help training, so they are left out."""
        weights = {
            name: tensor.detach().cpu()
            for name, tensor in self.network.tensors().items()
            if name.startswith(("encoder.", "decoders.0."))
        }
        with replacing_folder(folder) as scratch:
            write_bytes(scratch / WEIGHTS, save(weights))
            write_bytes(scratch / SOURCE, self.source.serialized)
            write_bytes(scratch / TARGET, self.target.serialized)
            write_config(scratch, self.config)

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> Self:
        config = read_config(folder)
        if not isinstance(config, TransformerConfig):
            raise RingkasError(f"{folder} holds a {config.kind} model, not a single Transformer")
        check_files(folder)
        try:
            source, target = (Subwords.load(folder / n, config.cased) for n in (SOURCE, TARGET))
            model = cls.build(config, source, target)
            load_tensors(model.network.tensors(), load_file(folder / WEIGHTS))
        except (SafetensorError, RuntimeError, KeyError) as error:
            raise RingkasError(f"the model in {folder} is damaged: {error}") from None
        model.network.to(device).eval()
        return model


@torch.no_grad()
def load_tensors(tensors: dict[str, torch.Tensor], values: dict[str, torch.Tensor]) -> None:
    for name, tensor in tensors.items():
        tensor.copy_(values[name].view(tensor.shape))
