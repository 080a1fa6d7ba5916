"""Opening a translator's folder, whichever back end it names."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.inference.generation import Generator
from ringkas.models.folder import GoogleConfig, HubConfig, TransformerConfig, read_config
from ringkas.translation.base import Translator
from ringkas.translation.budget import Budget
from ringkas.translation.trained import TrainedTranslator

_BEAM = 4


def load_translator(
    folder: Path,
    budget: Budget | None = None,
    beam: int | None = None,
    int8: bool | None = None,
    literal: bool = False,
) -> Translator:
    # The other back ends' libraries take seconds to import.
    config, beam = read_config(folder), beam or _BEAM
    if isinstance(config, TransformerConfig) and config.task == "translate":
        return TrainedTranslator(Generator(folder, beam, int8, literal))
    if isinstance(config, HubConfig):
        from ringkas.translation.hub import HubTranslator

        return HubTranslator(folder, beam)
    if isinstance(config, GoogleConfig):
        from ringkas.translation.google import GoogleTranslator

        return GoogleTranslator(budget or Budget.up_to(None))
    raise RingkasError(f"{folder} is a summarizer; use it with `ringkas summarize`")
