"""A model from `transformers` that is fine-tuned to summarize."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from ringkas.config.base import Name, Section
from ringkas.config.learning import Training

Family = Literal["bert", "roberta", "mbart", "mt5"]


class Sampled(Section):
    train_articles: PositiveInt | None = None  # None: all
    validation_articles: PositiveInt | None = None


class StandIn(Section):
    """Tiny, with random weights, and with a vocabulary made from the corpus."""

    family: Family
    instead_of: Name


class FineTuned(Sampled):
    pretrained: str | None = None  # a name on the hub, or a key of `folders`
    stand_in: StandIn | None = None
    decoder: Literal["pretrained", "random"] = "pretrained"
    segmented: bool | None = None  # None: if its tokenizer is PhoBERT's
    max_source_tokens: Annotated[int, Field(ge=8)]  # or the model's own limit, if that is lower
    max_target_tokens: Annotated[int, Field(ge=8)]
    gradient_checkpointing: bool = False
    training: Training

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if (self.pretrained is None) == (self.stand_in is None):
            raise ValueError("give either 'pretrained' or 'stand_in'")
        return self
