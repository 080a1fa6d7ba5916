"""Copy a pipeline's two models into a folder of its own, for each seed, and evaluate it."""

import shutil

from ringkas.common.files import replacing_folder
from ringkas.common.workspace import Workspace
from ringkas.config.cross_lingual import CROSS_LINGUAL, TRANSLATOR
from ringkas.config.study import StudyProfile
from ringkas.models.folder import PipelineConfig, is_translator, read_config, write_config
from ringkas.stages import evaluate
from ringkas.training.record import TrainingRecord


def _record(workspace: Workspace, steps: list[str]) -> TrainingRecord:
    """Its summarizer's settings under the same keys, so MLflow's Compare shows what differs."""
    ordered = sorted(steps, key=lambda step: is_translator(read_config(workspace.model(step))))
    summarizer, translator = (TrainingRecord.read(workspace.training(step)) for step in ordered)
    task = {"source": CROSS_LINGUAL.source, "target": CROSS_LINGUAL.target}
    return TrainingRecord(
        settings=summarizer.settings | task | {"pipeline": " then ".join(steps)},
        data=summarizer.data | {ordered[1]: translator.data},
        recipe=summarizer.seeds[0],
    )


def run(profile: StudyProfile, name: str) -> None:
    workspace, steps = profile.workspace, profile.pipelines[name].model_dump()
    sources = (s for step in steps.values() for s in read_config(workspace.model(step)).sources)
    config = PipelineConfig(sources=list(sources))
    for seed, folder in workspace.seed_models(name, profile.seeds).items():
        with replacing_folder(folder) as scratch:
            for place, step in steps.items():
                by_seed = workspace.seed_models(step, profile.seeds)
                # The round trip has one translator, whatever the seeds.
                model = workspace.model(step) if step == TRANSLATOR else by_seed[seed]
                shutil.copytree(model, scratch / place)
            write_config(scratch, config)
    _record(workspace, list(steps.values())).write(workspace.training(name))
    evaluate.run(profile, name)
