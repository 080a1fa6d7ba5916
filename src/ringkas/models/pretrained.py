"""A pretrained model from `transformers` with its tokenizer, set up to summarize Vietnamese."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import torch
import transformers
from safetensors import SafetensorError
from transformers.utils.hub import cached_file

from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint, replacing_folder
from ringkas.config.pretrained import FineTuned
from ringkas.models.folder import PretrainedConfig, check_files, write_config
from ringkas.models.pretrained_text import (
    NO_CODE,
    PretrainedText,
    pretrained_config,
    pretrained_text,
)
from ringkas.models.wrapped import PretrainedNetwork

_INNER = "transformers"
_LOADING: dict[str, Any] = NO_CODE | {"dtype": torch.float32}

transformers.logging.disable_progress_bar()
transformers.logging.set_verbosity_error()  # it would list every new cross-attention weight


@dataclass(frozen=True)
class PretrainedModel:
    text: PretrainedText
    network: PretrainedNetwork

    @classmethod
    def start(cls, origin: str, system: FineTuned, sources: list[str], seed: int) -> Self:
        """`origin` is a name on the hub or a folder. An encoder alone is given a decoder."""
        torch.manual_seed(seed)
        text = pretrained_text(origin, system, sources)
        if not pretrained_config(origin).is_encoder_decoder:
            inner = _with_decoder(origin, system.decoder == "random")
        elif system.decoder == "random":
            raise RingkasError(f"{origin} has a decoder of its own, so it takes no random one")
        else:
            inner = transformers.AutoModelForSeq2SeqLM.from_pretrained(origin, **_LOADING)
        for weight in inner.parameters():
            # A `.bin` that was converted from TensorFlow keeps its matrices transposed in memory.
            weight.data = weight.data.contiguous()
        inner.generation_config = text.marks
        if system.gradient_checkpointing:
            inner.activation_checkpointing_enable()
        return cls(text, PretrainedNetwork(inner, text.config.architecture))

    @classmethod
    def load(cls, folder: Path, config: PretrainedConfig, device: torch.device) -> Self:
        check_files(folder)
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder / _INNER, **NO_CODE)
            inner = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                folder / _INNER, use_safetensors=True, **_LOADING
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise RingkasError(f"the model in {folder} is damaged: {error}") from None
        text = PretrainedText(config, tokenizer, inner.generation_config)
        return cls(text, PretrainedNetwork(inner, config.architecture).to(device))

    def save(self, folder: Path) -> None:
        with replacing_folder(folder) as scratch:
            try:
                self.network.inner.save_pretrained(scratch / _INNER)
            except SafetensorError as error:
                raise RingkasError(f"cannot write {folder}: {error}") from None
            self.text.tokenizer.save_pretrained(scratch / _INNER)
            write_config(scratch, self.text.config)


def fetch(origin: str, system: FineTuned, destination: Path) -> str:
    """Download, try and copy a model, and name its revision. Raises OSError if it cannot be had."""
    try:
        PretrainedModel.start(origin, system, [], 0)
    except ValueError as error:
        cause = str(error).partition("\n")[0]
        raise RingkasError(f"{origin} cannot be made a summarizer: {cause}") from None
    # The hub's cache keeps the files that were just read in a folder named for their revision.
    folder = Path(str(cached_file(origin, "config.json"))).parent
    shutil.copytree(folder, destination, ignore=shutil.ignore_patterns(".*"))
    return fingerprint(destination) if Path(origin).is_dir() else folder.name


def _with_decoder(origin: str, random: bool) -> Any:
    """The decoder is causal, has new cross-attention, and ties its output to its embeddings."""
    shape = pretrained_config(
        origin, is_decoder=True, add_cross_attention=True, tie_word_embeddings=True
    )
    causal = transformers.AutoModelForCausalLM
    decoder = (
        causal.from_config(shape, **_LOADING)
        if random
        else causal.from_pretrained(origin, config=shape, **_LOADING)
    )
    encoder = transformers.AutoModel.from_pretrained(
        origin, config=pretrained_config(origin), **_LOADING
    )
    return transformers.EncoderDecoderModel(encoder=encoder, decoder=decoder)
