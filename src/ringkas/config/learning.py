"""A model's shape, and how it is trained and decoded."""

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
    batch_tokens: PositiveInt | None
    slice_tokens: PositiveInt | None = None  # in one pass; a batch's gradients are added up
    shuffle_pool: PositiveInt
    optimizer: Literal["adam", "muon"]
    adam_betas: tuple[Share, Share]
    adam_epsilon: PositiveFloat
    learning_rate: PositiveFloat | None  # None: the Transformer's (width * warm-up) ** -0.5
    warmup_steps: PositiveInt
    schedule: Literal["inverse_sqrt", "linear"]
    label_smoothing: Share
    max_gradient_norm: PositiveFloat | None = None
    max_steps: PositiveInt
    validate_every: PositiveInt | None  # None: once an epoch
    patience: PositiveInt
    keep: Literal["best", "last"] = "best"
    precision: Literal["auto", "fp32", "bf16"]
    checkpoint_seconds: NonNegativeFloat


class Decoding(Section):
    beam: PositiveInt


class PairSettings(Section):
    width: PositiveInt
    steps: PositiveInt


class SelectorSettings(Section):
    width: PositiveInt
    readers: PositiveInt
    epochs: PositiveInt
