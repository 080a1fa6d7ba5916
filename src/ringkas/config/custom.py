"""A profile of the user's own articles. It trains only the shipped system."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from ringkas.config.base import Section, Share
from ringkas.config.cross_lingual import CrossLingualProfile


class Corpus(Section):
    path: str
    language: Literal["en", "id"]
    document: str
    summary: str
    id: str | None
    split: tuple[PositiveInt, PositiveInt, NonNegativeInt, PositiveInt]


class Gate(Section):
    margin: Share = 0.005  # of ROUGE-2
    min_articles: Annotated[int, Field(ge=2)] = 50


class CustomProfile(CrossLingualProfile):
    corpus: Corpus
    gate: Gate = Gate()
