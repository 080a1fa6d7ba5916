"""A model's shape, and how it is trained and decoded."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from ringkas.config.base import Section, Share

Truncation = Literal["head", "head_tail"]


class PointerSettings(Section):
    translations: PositiveInt  # listed for each token
    free_tokens: Annotated[int, Field(ge=64, multiple_of=64)]


class Architecture(Section):
    width: PositiveInt
    heads: PositiveInt
    feedforward: PositiveInt
    encoder_layers: PositiveInt
    decoder_layers: PositiveInt
    dropout: Share
    norm: Literal["post", "pre"]
    tie_embeddings: bool
    max_source_tokens: Annotated[int, Field(ge=4)]  # both count the start and end marks
    max_target_tokens: Annotated[int, Field(ge=4)]
    pointer: PointerSettings | None = None

    @model_validator(mode="after")
    def _width_divides(self) -> Self:
        if self.width % self.heads or self.width % 2:
            raise ValueError(f"width {self.width} must be even and divide by heads {self.heads}")
        return self


class Training(Section):
    batch_size: PositiveInt
    batch_tokens: PositiveInt | None = None
    slice_tokens: PositiveInt | None = None  # in one pass; a batch's gradients are added up
    bucket_width: PositiveInt = 1  # sequences are padded to a multiple of it
    shuffle_pool: PositiveInt
    optimizer: Literal["adam", "muon"]
    adam_betas: tuple[Share, Share] = (0.9, 0.98)
    adam_epsilon: PositiveFloat = 1e-9
    learning_rate: PositiveFloat | None  # None: the Transformer's (width * warm-up) ** -0.5
    warmup_steps: PositiveInt
    schedule: Literal["inverse_sqrt", "linear"]
    label_smoothing: Share = 0.0
    max_gradient_norm: PositiveFloat | None = None
    max_steps: PositiveInt
    validate_every: PositiveInt | None  # None: once an epoch
    patience: PositiveInt
    keep: Literal["best", "last"] = "best"
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    checkpoint_seconds: NonNegativeFloat = 60.0


class PracticePhase(Section):
    steps_share: Annotated[float, Field(gt=0, le=1)]
    sentences: tuple[PositiveInt, PositiveInt]  # the fewest and the most in a practice article
    real_share: Share = 0  # of the phase's articles

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.sentences[0] > self.sentences[1]:
            raise ValueError("sentences gives the fewest first, and then the most")
        return self


class PracticeSettings(Section):
    summary_words: PositiveInt  # a summary ends with the sentence that reaches this many
    phases: Annotated[list[PracticePhase], Field(min_length=1)]

    @model_validator(mode="after")
    def _phases_fill_the_training(self) -> Self:
        if not math.isclose(total := sum(phase.steps_share for phase in self.phases), 1):
            raise ValueError(f"the phases' steps_share must add up to 1, and not to {total:g}")
        return self


class ArticleTraining(Training):
    """For the study's models, whose articles have every sentence in both languages."""

    practice: PracticeSettings | None = None


class Decoding(Section):
    beam: PositiveInt


class SelectorSettings(Section):
    width: PositiveInt = 32
    word_counts: bool = True  # without them, it can be used for a language that it never saw
