"""A selector in a model folder: one safetensors file for each language."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ringkas.common.errors import RingkasError
from ringkas.common.files import write_bytes
from ringkas.config.base import Language, Section
from ringkas.extraction.network import Network
from ringkas.extraction.ranking import Lead
from ringkas.extraction.selector import Selector
from ringkas.extraction.word_counts import WordCounts

_DESCRIPTION = "selector"  # the metadata's only key, as several would be written in any order


class _Trained(Section):
    """What a `Selector` has besides its arrays."""

    sentence_features: list[str]
    bigram_features: list[str]
    summary_words: float
    aimed_words: float
    skip_brackets: bool


def selector_file(folder: Path, language: Language) -> Path:
    return folder / f"selector_{language}.safetensors"


def save_selector(folder: Path, ranker: Selector | Lead, language: Language) -> None:
    """The folder is a model once `write_config` has described it."""
    arrays: dict[str, NDArray[Any]] = {}
    description: _Trained | Lead
    if isinstance(ranker, Lead):
        description = ranker
    else:
        networks = {"sentence": ranker.sentence_network, "bigram": ranker.bigram_network}
        for name, network in networks.items():
            arrays |= {f"{name}_network.{n}": layer for n, layer in enumerate(network.layers)}
        if ranker.word_counts:
            arrays |= {f"counts.{name}": a for name, a in ranker.word_counts._asdict().items()}
        description = _Trained(
            sentence_features=ranker.sentence_network.inputs,
            bigram_features=ranker.bigram_network.inputs,
            summary_words=ranker.summary_words,
            aimed_words=ranker.aimed_words,
            skip_brackets=ranker.skip_brackets,
        )
    metadata = {_DESCRIPTION: TypeAdapter(type(description)).dump_json(description).decode()}
    write_bytes(selector_file(folder, language), save(arrays, metadata))


def load_selector(folder: Path, language: Language) -> Selector | Lead:
    """`check_files` tells first whether the folder is as it was saved."""
    path, reader = selector_file(folder, language), TypeAdapter[_Trained | Lead](_Trained | Lead)
    try:
        with safe_open(path, "numpy") as stored:
            description = reader.validate_json((stored.metadata() or {}).get(_DESCRIPTION, ""))
            arrays = {name: stored.get_tensor(name) for name in sorted(stored.keys())}
    except (OSError, SafetensorError, ValidationError):
        raise RingkasError(f"{path} is missing or is not a selector") from None
    if isinstance(description, Lead):
        return description

    def group(prefix: str) -> dict[str, NDArray[Any]]:
        return {n.removeprefix(prefix): a for n, a in arrays.items() if n.startswith(prefix)}

    return Selector(
        Network(description.sentence_features, [*group("sentence_network.").values()]),
        Network(description.bigram_features, [*group("bigram_network.").values()]),
        WordCounts(**counts) if (counts := group("counts.")) else None,
        description.summary_words,
        description.aimed_words,
        description.skip_brackets,
    )
