"""Ringkas trains, compares and ships summarizers for Indonesian and Vietnamese."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ringkas.summarization.summarizer import Summarizer

__all__ = ["Summarizer", "__version__"]
__version__ = "0.4.0"

# These libraries read their switches on import, and child processes inherit them.
_NO_USAGE_DATA = {
    "DVC_NO_ANALYTICS": "1",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_MODEL_CATALOG_URI": "",
    "ORT_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_UPDATE_CHECK": "1",
    "DISABLE_SAFETENSORS_CONVERSION": "1",
}
# On a GPU, `transformers` would fetch kernels from the hub and run them, trusted or not.
_NO_FETCHED_CODE = {"USE_HUB_KERNELS": "0"}
for _name, _value in (_NO_USAGE_DATA | _NO_FETCHED_CODE).items():
    os.environ.setdefault(_name, _value)


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `ringkas --help` does not wait for PyTorch.
    if name == "Summarizer":
        from ringkas.summarization.summarizer import Summarizer

        return Summarizer
    raise AttributeError(f"module 'ringkas' has no attribute {name!r}")
