"""Fetching Hugging Face translation models, and converting them for CTranslate2."""

from pathlib import Path
from typing import Any

import ctranslate2
import torch
import transformers

from ringkas.common.errors import RingkasError
from ringkas.common.files import replacing_folder
from ringkas.config.translation import HubModels
from ringkas.models.folder import HubConfig, write_config


def fetch_models(models: HubModels, folder: Path) -> None:
    """Copy both models into one folder, so that DVC's hash pins the weights that were used."""
    fetch_directions(dict(models), folder)


def fetch_directions(models: dict[str, str], folder: Path) -> None:
    with replacing_folder(folder) as scratch:
        for direction, name in models.items():
            try:
                tokenizer, model = load_tokenizer(name), load_model(name)
            except (OSError, ValueError) as error:
                raise RingkasError(
                    f"cannot load the translation model '{name}'. Check the name and the network, "
                    f"or give a key of `folders` as translator.hub.{direction}. Cause: {error}"
                ) from None
            tokenizer.save_pretrained(scratch / direction)
            model.save_pretrained(scratch / direction)
            converter = ctranslate2.converters.TransformersConverter(str(scratch / direction))
            converter.convert(str(scratch / direction / "ctranslate2"))
        write_config(scratch, HubConfig(sources=list(models.values())))


def load_tokenizer(name: str | Path) -> Any:
    return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def load_model(name: str | Path) -> Any:
    return transformers.AutoModelForSeq2SeqLM.from_pretrained(
        name, dtype=torch.float32, trust_remote_code=False
    )
