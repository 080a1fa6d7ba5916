"""Score the three baselines that stand beside every table of systems."""

from ringkas.common.files import fingerprint
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import BASELINES
from ringkas.evaluation.baselines import lead, oracle, unrelated
from ringkas.evaluation.results import score, write_result


def run(settings: Settings) -> None:
    workspace = Workspace(settings.profile)
    corpus = workspace.artifacts / "corpus/articles"
    test = read_split(corpus, "test")
    details = {"kind": "baseline", "data": {"test": fingerprint(corpus / "test.jsonl")}}
    for name, baseline in zip(BASELINES, (unrelated, lead, oracle), strict=True):
        runs = [baseline(test)]
        source = "document_ina" if baseline is oracle else "document_eng"
        result = details | score(runs, test, source, "summary_ina", settings.evaluation)
        write_result(workspace.evaluation(name), result, runs, {})


if __name__ == "__main__":
    run_stage(run)
