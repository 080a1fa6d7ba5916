"""What all settings share. An unknown key is an error."""

import difflib
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    ValidationError,
    model_validator,
)

Language = Literal["en", "id", "vi"]
# Names become folders and words of a stage's command line.
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
_MAX_CHOICES = 30
Share = Annotated[float, Field(ge=0, lt=1)]


def other_language(language: Language) -> Language:
    return "id" if language == "en" else "en"


def unknown(kind: str, name: object, known: Any) -> str:
    nearest = difflib.get_close_matches(str(name), list(known), n=1)
    choices = ", ".join([*known][:_MAX_CHOICES]) + ", …" * (len(known) > _MAX_CHOICES)
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {choices}"
    return f"unknown {kind} '{name}'; {hint}"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _name_the_nearest_key(cls, values: Any) -> Any:
        for key in values if isinstance(values, Mapping) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("setting", key, cls.model_fields))
        return values

    def updated(self, changes: Mapping[str, Any]) -> Self:
        return self.model_validate({**self.model_dump(), **changes})


def describe(error: ValidationError) -> str:
    """The tags of a union's members, written as `<tag>`, are no part of a setting's place."""
    faults = (
        (
            ".".join(str(part) for part in fault["loc"] if not str(part).startswith("<")),
            fault["msg"].removeprefix("Value error, "),
        )
        for fault in error.errors()
    )
    return "; ".join(f"{place}: {message}" if place else message for place, message in faults)


class Requirements(Section):
    gpu: bool
    disk_gb: NonNegativeFloat


class Evaluation(Section):
    resamples: Annotated[int, Field(ge=100)]
    seed: NonNegativeInt
