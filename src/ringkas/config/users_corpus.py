"""What the profiles of the user's own articles share."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from ringkas.config.base import Language, Section, Share
from ringkas.config.profile import Profile


class Corpus(Section):
    path: str
    language: Language
    document: str
    summary: str
    id: str | None
    split: tuple[PositiveInt, PositiveInt, NonNegativeInt, PositiveInt]


class Gate(Section):
    margin: Share = 0.005  # of ROUGE-2
    min_articles: Annotated[int, Field(ge=2)] = 50


class UsersProfile(Profile):
    corpus: Corpus
    gate: Gate = Gate()

    @property
    def served_rows(self) -> list[str]:
        """One for each language that its model reads."""
        return ["Ringkas"]
