"""The flows in the project's own `flows/` folder, which users may edit."""

from pathlib import Path
from typing import Any, cast

from prefect import Flow

from ringkas.common.errors import RingkasError


def project_flow(name: str) -> Flow[..., Any]:
    if not Path(file := f"flows/{name}.py").exists():
        raise RingkasError(f"no {file} here; `ringkas init .` writes it")
    return cast(Flow[..., Any], Flow.from_source(str(Path.cwd()), f"{file}:{name}"))
