"""Score Unrelated, Blind, the leads and Oracle on all of one corpus's test split."""

from ringkas.common.files import fingerprint, read_json
from ringkas.common.stage import run_stage
from ringkas.common.workspace import read_split, viesum_workspace
from ringkas.config import Settings
from ringkas.config.viesum import BASELINES
from ringkas.evaluation.results import write_not_run, write_result
from ringkas.evaluation.viesum import baselines, best_lead_length, blind_texts, score

_TUNING_ARTICLES = 1000


def run(settings: Settings, corpus: str) -> None:
    workspace = viesum_workspace(settings.viesum.profile)
    if reason := read_json(workspace.artifacts / "sources" / f"{corpus}.json").get("missing"):
        for name in BASELINES:
            write_not_run(workspace.evaluation(f"{corpus}/{name}"), reason)
        return
    folder = workspace.artifacts / "corpus" / corpus
    test = read_split(folder, "test")
    length = best_lead_length(read_split(folder, "validation", _TUNING_ARTICLES))
    details = {"kind": "baseline", "data": {"test": fingerprint(folder / "test.jsonl")}}
    for name, run in baselines(test, length, blind_texts(folder)).items():
        result = details | {"lead_syllables": length} | score([run], test, settings.evaluation)
        write_result(workspace.evaluation(f"{corpus}/{name}"), result, [run], {})


if __name__ == "__main__":
    run_stage(run)
