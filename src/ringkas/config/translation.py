"""The round trip's translator, and what it may cost."""

from typing import Literal, Self

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from ringkas.config.base import Section, Share
from ringkas.config.learning import Architecture, Training


class TrainedTranslator(Section):
    vocabulary_size: PositiveInt
    seed: NonNegativeInt
    encoder: str | None = None  # a multilingual one, whose word vectors the embeddings start from
    corpus_repeats: dict[str, PositiveInt] = {}  # in an epoch; once for a corpus that is not named
    indonesian_repeats: PositiveInt = 1  # of a pair into Indonesian, for each time into English
    architecture: Architecture
    training: Training


class HubModels(Section):
    to_en: str
    to_id: str


class TranslatorSettings(Section):
    backend: Literal["trained", "hub", "folder", "google"]
    trained: TrainedTranslator | None = None
    hub: HubModels | None = None
    folder: str | None = None

    @model_validator(mode="after")
    def _backend_has_its_section(self) -> Self:
        if self.backend != "google" and getattr(self, self.backend) is None:
            raise ValueError(f"backend '{self.backend}' needs a section named '{self.backend}'")
        return self


class Spending(Section):
    cap_usd: NonNegativeFloat | None
    usd_per_million_characters: PositiveFloat = 20


class RoundTrip(Section):
    beam: PositiveInt
    sample: PositiveInt | None
    min_bleu: Share | None


class Adaptation(Section):
    parallel_pairs: NonNegativeInt
    training: Training
