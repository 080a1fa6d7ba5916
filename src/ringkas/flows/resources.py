"""Where stages run. No stage reads this, so a change to it reruns nothing."""

from pathlib import Path

from pydantic import NonNegativeInt, PositiveInt

from ringkas.config.base import Section
from ringkas.config.loading import read_yaml, validated

RESOURCES = Path("flows/resources.yaml")


class Resources(Section):
    gpus: list[NonNegativeInt] | None  # None: all that PyTorch sees
    jobs_per_gpu: PositiveInt
    threads: PositiveInt | None  # None: one, or every core for a stage that has to run alone
    retries: NonNegativeInt
    cluster: str | None  # a Dask scheduler's address


def load_resources() -> Resources:
    return validated(Resources, read_yaml(RESOURCES), RESOURCES)
