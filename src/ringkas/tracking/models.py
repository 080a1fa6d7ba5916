"""Logging a model folder so that `mlflow.pyfunc` loads it anywhere."""

import shutil
import tempfile
import warnings
from importlib.metadata import version
from pathlib import Path

import mlflow
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from ringkas.models.folder import GoogleConfig, HubConfig, PipelineConfig, read_config

_PACKAGE = Path(__file__).parents[1]
_NEEDED = (
    "mlflow numpy onnx onnxruntime pydantic regex safetensors sentencepiece torch tqdm".split()
)
_NEEDED_FOR_HUB = ["ctranslate2", "sacremoses", "transformers"]
_NOT_FOR_INFERENCE = ["corpora", "evaluation", "reporting", "stages", "tracking", "training"]


def log_model(name: str, folder: Path, beam: int) -> str | None:
    """Log to the active run and return the model's URI. A paid service has nothing to log."""
    config = read_config(folder)
    if isinstance(config, GoogleConfig):
        return None
    hub = isinstance(config, HubConfig)
    translates = isinstance(config, HubConfig) or (
        not isinstance(config, PipelineConfig) and config.task == "translate"
    )
    signature = ModelSignature(
        inputs=Schema([ColSpec("string", "document")]),
        outputs=Schema([ColSpec("string")]),
        params=ParamSchema([ParamSpec("to", "string", "id")] if translates else []),
    )
    # Without the local part: PyPI has no torch==…+cpu.
    packages = _NEEDED + _NEEDED_FOR_HUB if hub else _NEEDED
    requirements = [f"{package}=={version(package).partition('+')[0]}" for package in packages]
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        # An example would have MLflow load every model once more, only to try its signature.
        warnings.filterwarnings("ignore", ".*input example was not provided")
        # Ringkas is not on PyPI, so the model carries its code.
        ignore = shutil.ignore_patterns("__pycache__", *_NOT_FOR_INFERENCE)
        code = shutil.copytree(_PACKAGE, Path(scratch, "ringkas"), ignore=ignore)
        logged = mlflow.pyfunc.log_model(
            name=name,
            python_model=str(Path(__file__).with_name("served_model.py")),
            artifacts={"model": str(folder.resolve())},
            model_config={"task": "translate" if translates else "summarize", "beam": beam},
            code_paths=[str(code)],
            signature=signature,
            pip_requirements=requirements,
        )
    return str(logged.model_uri)
