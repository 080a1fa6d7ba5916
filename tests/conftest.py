import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import ringkas.flows  # noqa: F401  (turns usage data off before MLflow is imported)
from tests import helpers

os.environ["NO_GCE_CHECK"] = "true"  # or google-auth probes a metadata address
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
os.environ["HF_HUB_OFFLINE"] = "1"
for name in ("MLFLOW_TRACKING_URI", "RINGKAS_DATA_DIR", "DVC_ROOT", "PREFECT_API_URL"):
    os.environ.pop(name, None)
del os.environ["PREFECT_HOME"]  # so that each test's server has a store of its own
# Two workers run side by side, and tiny models gain nothing from a second thread.
os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="use the GPU, which is otherwise hidden")


def pytest_configure(config):
    if not config.getoption("gpu"):
        os.environ["CUDA_VISIBLE_DEVICES"] = ""


def pytest_collection_modifyitems(items):
    """The longest files start first, so that neither worker is left alone with one at the end."""
    longest = ["test_demo", "test_retraining", "test_graph", "test_flow", "test_viesum"]
    items.sort(key=lambda item: [*longest, item.path.stem].index(item.path.stem))


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def marian_folder(tmp_path_factory):
    return helpers.tiny_marian(tmp_path_factory.mktemp("marian"))


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    return helpers.tiny_models(tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="session")
def tiny_ringkas(tmp_path_factory):
    return helpers.tiny_ringkas(tmp_path_factory.mktemp("shipped"))
