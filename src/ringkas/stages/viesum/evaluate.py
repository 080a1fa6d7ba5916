"""Decode one corpus's test split with one system, the way that users run it, and score it."""

from ringkas.common.files import fingerprint, read_json, remove
from ringkas.common.stage import run_stage
from ringkas.common.workspace import read_split, viesum_workspace
from ringkas.config import Settings
from ringkas.config.viesum import Choosing
from ringkas.evaluation.results import write_not_run, write_result
from ringkas.evaluation.viesum import blind_texts, reading_of, score
from ringkas.inference.summarizer import Summarizer
from ringkas.stages.evaluate import timed_runs


def run(settings: Settings, corpus: str, key: str) -> None:
    profile, name = settings.viesum.active, f"{corpus}/{key}"
    workspace, system = viesum_workspace(settings.viesum.profile), profile.systems[key]
    if reason := read_json(workspace.training(name) / "training.json").get("missing"):
        write_not_run(workspace.evaluation(name), reason)
        return
    remove(workspace.checkpoints / name)  # its training is recorded by now
    folder = workspace.artifacts / "corpus" / corpus
    test = read_split(folder, "test", profile.test.articles.get(key))
    texts = [row["document"] for row in test]
    beam = system.beam if isinstance(system, Choosing) else profile.test.beam
    runs, timing = timed_runs(
        lambda model: Summarizer.load(model, beam).summarize(texts, check_language=False),
        workspace.seed_models(name, settings.seeds).values(),
    )
    result = {
        "kind": "shipped" if isinstance(system, Choosing) else "end-to-end",
        "beam": beam,
        "seeds": settings.seeds,
        "data": {"test": fingerprint(folder / "test.jsonl")},
        "model": fingerprint(workspace.model(name)),
        **score(runs, test, settings.evaluation),
        "reading": reading_of(runs, test, blind_texts(folder), settings.evaluation),
    }
    write_result(workspace.evaluation(name), result, runs, timing)


if __name__ == "__main__":
    run_stage(run)
