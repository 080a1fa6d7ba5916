"""Which way imports point, and which stages an edit to the source reaches."""

import ast
import os
import subprocess
import sys

import networkx
import pytest

from ringkas.common.code import PACKAGE, code_fingerprints, needed_files
from tests.helpers import ROOT


def imports_of(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


# Each layer, and the packages that alone may import it.
IMPORTERS = {
    "ringkas.cli": {"cli"},
    "ringkas.flows": {"cli", "flows"},
    "ringkas.stages": {"cli", "stages"},
    "ringkas.serving": {"cli", "serving"},
    "ringkas.tracking": {"cli", "flows", "serving", "stages", "tracking"},
    "ringkas.reporting": {"stages", "reporting"},
    "mlflow": {"tracking"},
    **{library: {"flows"} for library in ("dvc", "prefect", "dask", "distributed")},
    "benchmarks": set(),
}


def test_imports_point_one_way():
    packages = networkx.DiGraph()
    for path in PACKAGE.glob("*/**/*.py"):
        package, names = path.relative_to(PACKAGE).parts[0], imports_of(path)
        for layer, allowed in IMPORTERS.items():
            uses = any(f"{name}.".startswith(f"{layer}.") for name in names)
            assert not uses or package in allowed, (path, layer)
        used = {name.split(".")[1] for name in names if name.startswith("ringkas.")}
        packages.add_edges_from((package, other) for other in used - {package})
    assert list(networkx.simple_cycles(packages)) == []


def test_training_and_summarizing_need_no_pipeline_library_and_usage_data_is_off():
    script = """
import os, sys, ringkas.cli, ringkas.training.loop
from ringkas import Summarizer
assert not {"dvc", "mlflow", "prefect", "transformers", "pandas"} & set(sys.modules)
import ringkas.flows, dvc.analytics, mlflow.telemetry.utils
import prefect.settings, huggingface_hub.constants
assert os.environ["USE_HUB_KERNELS"] == "0"
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
assert not dvc.analytics.is_enabled()
assert mlflow.environment_variables.MLFLOW_DISABLE_TELEMETRY.get()
assert not prefect.settings.get_current_settings().server.analytics_enabled
assert huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY
"""
    bare = {name: os.environ[name] for name in ("PATH", "HOME")}
    subprocess.run([sys.executable, "-c", script], env=bare, cwd=ROOT, check=True)


STUDY = ["translator", "adapt", "ringkas", "train", "warm_start"]
VIESUM = ["viesum.train"]


@pytest.mark.parametrize(
    ("edited", "untouched"),
    [
        ("reporting/**/* tracking/* flows/* cli/* models/stand_ins.py", STUDY + VIESUM),
        ("config/viesum.py config/pretrained.py stages/viesum/* corpora/viet*", STUDY),
        ("config/study.py config/cross_lingual.py stages/[tw]* corpora/indosum.py", VIESUM),
        ("text/articles.py text/cleaning.py text/markup.py text/sentences.py", ["translator"]),
        ("inference/* summarization/*", ["translator", "train", "warm_start"]),
    ],
)
def test_an_edit_reaches_no_training_that_it_cannot_change(edited, untouched):
    files = [set(PACKAGE.glob(pattern)) for pattern in edited.split()]
    assert all(files)
    for stage in untouched:
        assert needed_files(f"ringkas.stages.{stage}").isdisjoint(set().union(*files)), stage


def test_a_stage_needs_every_module_that_importing_it_loads_and_their_data():
    script = "import sys, ringkas.stages.report, ringkas.stages.prepare; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    files = {f"{name[8:].replace('.', '/')}.py" for name in loaded if name.startswith("ringkas.")}
    needed = code_fingerprints("ringkas.stages.report") | code_fingerprints(
        "ringkas.stages.prepare"
    )
    assert {file for file in files if (PACKAGE / file).exists()} < needed.keys()
    assert {"corpora/sources.tsv", "reporting/templates"} < needed.keys()
