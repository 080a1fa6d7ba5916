"""Copy a pipeline's two models into a folder of its own, for each seed, and evaluate it."""

import shutil

from ringkas.common.files import Row, read_json, replacing_folder, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace
from ringkas.config import Settings
from ringkas.config.study import TRANSLATOR
from ringkas.models.folder import PipelineConfig, is_translator, read_config, write_config
from ringkas.stages.evaluate import CROSS_LINGUAL, evaluate_trained
from ringkas.translation.budget import RunBudget


def _record(workspace: Workspace, steps: list[str]) -> Row:
    """Its summarizer's settings under the same keys, so MLflow's Compare shows what differs."""
    records = {step: read_json(workspace.training(step) / "training.json") for step in steps}
    own, other = sorted(steps, key=lambda step: is_translator(read_config(workspace.model(step))))
    task = dict(zip(("data", "source", "target"), CROSS_LINGUAL, strict=True))
    return {
        "settings": records[own]["settings"] | task | {"pipeline": " then ".join(steps)},
        "data": records[own]["data"] | {other: records[other]["data"]},
        "recipe": records[own]["seeds"][0],
        "seeds": [],
    }


def run(settings: Settings, name: str) -> None:
    workspace, steps = Workspace(settings.profile), settings.pipelines[name].model_dump()
    sources = (s for step in steps.values() for s in read_config(workspace.model(step)).sources)
    config = PipelineConfig(sources=list(sources))
    for seed, folder in workspace.seed_models(name, settings.seeds).items():
        with replacing_folder(folder) as scratch:
            for place, step in steps.items():
                by_seed = workspace.seed_models(step, settings.seeds)
                # The round trip has one translator, whatever the seeds.
                model = workspace.model(step) if step == TRANSLATOR else by_seed[seed]
                shutil.copytree(model, scratch / place)
            write_config(scratch, config)
    write_json(workspace.training(name) / "training.json", _record(workspace, [*steps.values()]))
    budget = RunBudget(settings.spending, workspace)
    evaluate_trained(settings, name, CROSS_LINGUAL, "pipeline", budget)


if __name__ == "__main__":
    run_stage(run)
