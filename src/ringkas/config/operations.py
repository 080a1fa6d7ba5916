"""Where and when stages run, and when a new model replaces the old. No stage reads these."""

from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from ringkas.config.base import Name, Section, Share, unknown


class Flow(Section):
    gpus: list[NonNegativeInt] | None  # None: all that PyTorch sees
    jobs_per_gpu: PositiveInt
    threads: PositiveInt | None  # None: one, or every core for a stage that has to run alone
    retries: NonNegativeInt
    cluster: str | None = None  # a Dask scheduler's address
    processes: dict[str, PositiveInt] = {}

    def processes_of(self, stage: str) -> int:
        return self.processes.get(stage.rpartition(":")[2], 1)


class Gate(Section):
    margin: Share = 0.005  # of ROUGE-2
    min_articles: Annotated[int, Field(ge=2)] = 50


class Retraining(Section):
    profile: Name = "custom"
    cron: str = "0 3 * * 1"
    timezone: str = "UTC"
    gate: Gate = Gate()

    @field_validator("timezone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (KeyError, OSError, ValueError):
            zones = sorted(available_timezones())
            raise ValueError(unknown("time zone", zone, zones)) from None
        return zone
