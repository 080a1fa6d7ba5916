"""Opening the selectors of a model of the kind `extractive` or `vietnamese`."""

from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file

from ringkas.common.errors import RingkasError
from ringkas.config.base import Language
from ringkas.extraction.legacy.gru_selector import GruSelector
from ringkas.extraction.legacy.pair_selector import PairSelector
from ringkas.extraction.ranking import Ranker
from ringkas.extraction.storage import selector_file
from ringkas.models.folder import LegacyGruConfig, LegacyPairConfig


def load_legacy_selector(
    folder: Path, config: LegacyGruConfig | LegacyPairConfig, language: Language
) -> Ranker:
    selector = (
        GruSelector(config.selector.width, config.selector.readers)
        if isinstance(config, LegacyGruConfig)
        else PairSelector(config.selector.width)
    )
    try:
        selector.load_state_dict(load_file(selector_file(folder, language)))
    except (SafetensorError, RuntimeError) as error:
        raise RingkasError(f"the model in {folder} is damaged: {error}") from None
    return selector
