"""Score the baselines that stand beside every table of systems."""

from ringkas.common.files import fingerprint
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import BASELINES
from ringkas.evaluation.baselines import blind, lead, oracle, unrelated
from ringkas.evaluation.results import reading_of, score, write_result


def run(settings: Settings) -> None:
    workspace = Workspace(settings.profile)
    corpus = workspace.artifacts / "corpus/articles"
    test = read_split(corpus, "test")
    details = {"kind": "baseline", "data": {"test": fingerprint(corpus / "test.jsonl")}}
    fixed = blind(corpus, "summary_ina")
    outputs = (unrelated(test), [fixed] * len(test), lead(test), oracle(test))
    for name, texts in zip(BASELINES, outputs, strict=True):
        source = "document_ina" if name == "Oracle" else "document_eng"
        result = details | score([texts], test, source, "summary_ina", settings.evaluation)
        if name != "Unrelated":  # it is shuffled already, and a second shuffle would undo that
            result["reading"] = reading_of([texts], test, "summary_ina", fixed, settings.evaluation)
        write_result(workspace.evaluation(name), result, [texts], {})


if __name__ == "__main__":
    run_stage(run)
