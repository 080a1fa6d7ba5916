"""A model folder as an MLflow model, which `mlflow.pyfunc` loads anywhere."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import mlflow
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from ringkas.common.code import PACKAGE, needed_files, source_file
from ringkas.models.folder import GoogleConfig, PretrainedConfig, is_translator, read_config

_SERVED = "ringkas.tracking.served_model"
_NEEDED = """
    filelock lxml mlflow numpy onnx onnxruntime platformdirs py3langid pydantic regex safetensors
    sentencepiece torch tqdm wordfreq
""".split()
_NEEDED_FOR_HUB = ["ctranslate2", "sacremoses", "transformers"]
# MLflow has no optional parameter, so an empty text or a zero stands for the model's own choice.
_SUMMARY_PARAMS = [
    ParamSpec("from", "string", ""),
    ParamSpec("to", "string", ""),
    ParamSpec("sentences", "long", 0),
    ParamSpec("max_words", "long", 0),
    ParamSpec("check_language", "boolean", True),
    ParamSpec("json", "boolean", False),
]


@contextmanager
def pyfunc_arguments(folder: Path, beam: int | None) -> Iterator[dict[str, Any]]:
    """For `log_model` or `save_model`."""
    translates = is_translator(config := read_config(folder))
    signature = ModelSignature(
        inputs=Schema([ColSpec("string", "document")]),
        outputs=Schema([ColSpec("string")]),
        params=ParamSchema([ParamSpec("to", "string", "id")] if translates else _SUMMARY_PARAMS),
    )
    packages = _NEEDED + _NEEDED_FOR_HUB if any(folder.rglob("ctranslate2")) else _NEEDED
    if isinstance(config, PretrainedConfig):
        packages = [*packages, "transformers", *["underthesea"] * config.segmented]
    with warnings.catch_warnings():
        # An example would have MLflow load every model once more, only to try its signature.
        warnings.filterwarnings("ignore", ".*input example was not provided")
        yield {
            "python_model": str(source_file(_SERVED)),
            "artifacts": {"model": str(folder.resolve())},
            "model_config": {"task": "translate" if translates else "summarize", "beam": beam},
            "signature": signature,
            # Without the local part: PyPI has no torch==…+cpu.
            "pip_requirements": [f"{p}=={version(p).partition('+')[0]}" for p in packages],
        }


def log_model(name: str, folder: Path, beam: int | None, card: Path) -> str | None:
    """Log to the active run and return the model's URI. A paid service has nothing to log."""
    if isinstance(read_config(folder), GoogleConfig):
        return None
    with tempfile.TemporaryDirectory() as scratch, pyfunc_arguments(folder, beam) as arguments:
        # Ringkas is not on PyPI, so the model carries its code.
        code = Path(scratch, "ringkas")
        for path in (*needed_files(_SERVED), *PACKAGE.rglob("__init__.py")):
            (copy := code / path.relative_to(PACKAGE)).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if path.is_dir() else shutil.copy)(path, copy)
        arguments["artifacts"]["card"] = str(shutil.copy(card, Path(scratch, "card.md")))
        logged = mlflow.pyfunc.log_model(name=name, code_paths=[str(code)], **arguments)
    return str(logged.model_uri)
