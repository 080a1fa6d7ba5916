"""Train one system on one corpus, once for each seed."""

from ringkas.common.files import fingerprint, read_json, write_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import read_split, viesum_workspace
from ringkas.config import Settings
from ringkas.config.viesum import Choosing, FineTuned
from ringkas.stages.viesum import learning
from ringkas.training.team import join_team


def run(settings: Settings, corpus: str, key: str) -> None:
    system, name = settings.viesum.active.systems[key], f"{corpus}/{key}"
    workspace = viesum_workspace(settings.viesum.profile)
    record_file = workspace.training(name) / "training.json"
    fetched = workspace.artifacts / "sources"
    sources = {
        corpus: read_json(fetched / f"{corpus}.json"),
        key: read_json(fetched / key / "source.json"),
    }
    if missing := next((source for source in sources.values() if "missing" in source), None):
        join_team().disband()
        workspace.model(name).mkdir(parents=True, exist_ok=True)
        write_json(record_file, missing)
        return
    folder = workspace.artifacts / "corpus" / corpus
    job = learning.Job(
        read_split(folder, "train", system.train_articles),
        read_split(folder, "validation", system.validation_articles),
        corpus,
        workspace.seed_models(name, settings.seeds),
        workspace.checkpoints / name,
    )
    if isinstance(system, FineTuned):
        record = learning.fine_tuned(system, job, fetched / key / "model")
    elif isinstance(system, Choosing):
        record = learning.choosing(system, job)
    else:
        record = learning.from_scratch(system, job)
    record |= {
        "settings": system.model_dump(exclude={"architecture", "training"}) | sources[key],
        "data": {"train": fingerprint(folder / "train.jsonl")},
        "articles": len(job.train),
    }
    write_json(record_file, record)


if __name__ == "__main__":
    run_stage(run)
