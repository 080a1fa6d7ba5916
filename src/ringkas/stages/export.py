"""Write the test documents and their references with their ids, for other people's systems."""

from ringkas.common.files import replacing_folder, write_jsonl
from ringkas.config.profile import Profile, row_of
from ringkas.evaluation.scoring import Scorer


def run(profile: Profile, corpus: str = "") -> None:
    scorer = Scorer.of(profile, row_of(corpus, "Lead"))
    with replacing_folder(profile.workspace.artifacts / "export" / corpus) as scratch:
        if any(scorer.folder.iterdir()):  # one that could not be downloaded has no splits
            for file, field, column in (
                ("documents.jsonl", "document", scorer.task.source),
                ("references.jsonl", "summary", scorer.task.target),
            ):
                pairs = zip(scorer.ids, scorer.as_written(column), strict=True)
                write_jsonl(scratch / file, ({"id": name, field: text} for name, text in pairs))
