"""What a stage writes down for later ones, as typed JSON."""

from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel

from ringkas.common.files import read_json, write_json


class Record(BaseModel, defer_build=True):
    FILE: ClassVar[str]

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls.model_validate(read_json(folder / cls.FILE))

    def write(self, folder: Path) -> None:
        write_json(folder / self.FILE, self.model_dump(exclude_defaults=True))
