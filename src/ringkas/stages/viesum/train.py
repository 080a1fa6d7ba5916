"""Train one system on one corpus, once for each seed."""

from ringkas.common.files import fingerprint, read_json
from ringkas.common.workspace import read_split
from ringkas.config.pretrained import FineTuned
from ringkas.config.viesum import Extractive, VieSumProfile
from ringkas.stages.viesum import learning
from ringkas.training.process_group import join_process_group
from ringkas.training.record import TrainingRecord


def run(profile: VieSumProfile, corpus: str, key: str) -> None:
    system, name = profile.systems[key], f"{corpus}/{key}"
    workspace = profile.workspace
    fetched = workspace.artifacts / "sources"
    source = read_json(fetched / key / "source.json")
    if missing := (source | read_json(fetched / f"{corpus}.json")).get("missing"):
        join_process_group().leave()
        workspace.model(name).mkdir(parents=True, exist_ok=True)
        TrainingRecord(missing=missing).write(workspace.training(name))
        return
    folder = workspace.artifacts / "corpus" / corpus
    job = learning.Job(
        read_split(folder, "train", system.train_articles),
        read_split(folder, "validation", system.validation_articles),
        corpus,
        workspace.seed_models(name, profile.seeds),
        workspace.checkpoints / name,
    )
    if isinstance(system, FineTuned):
        record = learning.fine_tuned(system, job, fetched / key / "model")
    elif isinstance(system, Extractive):
        record = learning.extractive(system, job)
    else:
        record = learning.from_scratch(system, job)
    record.settings = system.model_dump(exclude={"architecture", "training"}) | source
    record.data, record.examples = {"train": fingerprint(folder / "train.jsonl")}, len(job.train)
    record.write(workspace.training(name))
