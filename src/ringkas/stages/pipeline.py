"""Copy a pipeline's two models into a folder of its own, for each seed, and evaluate it."""

import shutil

from ringkas.common.files import replacing_folder, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace
from ringkas.config import Settings
from ringkas.models.folder import PipelineConfig, write_config
from ringkas.stages.evaluate import CROSS_LINGUAL, evaluate


def run(settings: Settings, name: str) -> None:
    workspace, steps = Workspace(settings.profile), settings.pipelines[name].model_dump()
    for seed, folder in workspace.seed_models(name, settings.seeds).items():
        with replacing_folder(folder) as scratch:
            for place, step in steps.items():
                shutil.copytree(workspace.seed_models(step, settings.seeds)[seed], scratch / place)
            write_config(scratch, PipelineConfig())
    write_json(workspace.training(name) / "steps.json", steps)
    evaluate(settings, name, CROSS_LINGUAL, {"kind": "pipeline", "steps": list(steps.values())})


if __name__ == "__main__":
    run_stage(run)
