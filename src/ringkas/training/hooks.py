"""What a variant's own module may change. None of it is needed to load the trained model."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row
from ringkas.models.transformer import Transformer
from ringkas.training import loop


@dataclass(frozen=True)
class Hooks:
    training_rows: Callable[[list[Row]], list[Row]] = lambda rows: rows
    initialize: Callable[[Transformer], object] = lambda network: None
    trainer: type[loop.Trainer] = loop.Trainer

    @classmethod
    def from_module(cls, path: Path) -> Self:
        names, defined = [field.name for field in fields(cls)], runpy.run_path(str(path))
        if not (found := {name: defined[name] for name in names if name in defined}):
            raise RingkasError(f"{path} defines none of {', '.join(names)}")
        return cls(**found)
