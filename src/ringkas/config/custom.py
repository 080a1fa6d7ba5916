"""A profile of the user's own articles with Indonesian summaries, which also reads English."""

from typing import Self

from pydantic import model_validator

from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.users_corpus import UsersProfile


class CustomProfile(UsersProfile, CrossLingualProfile):
    @property
    def served_rows(self) -> list[str]:
        return ["Ringkas", "Ringkas_id"]

    @model_validator(mode="after")
    def _has_a_translator(self) -> Self:
        if self.corpus.language == "vi":
            raise ValueError("corpus.language: Vietnamese needs the profile `monolingual`")
        return self
