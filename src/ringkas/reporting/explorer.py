"""The outputs explorer: every test article with each system's summary, in one file."""

import base64
import gzip
import json
from collections.abc import Sequence

from ringkas.common.files import Row
from ringkas.common.pages import script_policy
from ringkas.evaluation.results import read_predictions
from ringkas.evaluation.scoring import Scorer
from ringkas.reporting.blocks import TEMPLATES
from ringkas.reporting.study import Study


def _corpus(study: Study) -> Row:
    workspace, scorer = study.profile.workspace, Scorer.of(study.profile, study.rows["Lead"])
    systems = [
        {
            "name": system,
            "about": study.describe(system),
            "chosen": system in ("Lead", *study.named("shipped", "external")),
            "scores": [round(value, 3) for value in study.results[system].values["rouge2"][0]],
            "texts": [row["summary"] for row in read_predictions(workspace.evaluation(row_name))],
        }
        for system in study.ranked()
        for row_name in [study.rows[system]]
    ]
    return {
        "name": scorer.folder.name,
        "language": scorer.task.writes,
        "ids": scorer.ids,
        "documents": scorer.as_written(scorer.task.source),
        "references": scorer.as_written(scorer.task.target),
        "systems": systems,
    }


def explorer_page(studies: Sequence[Study]) -> str:
    """The text travels compressed, so it is small, and none of it can be taken for markup."""
    corpora = json.dumps([_corpus(study) for study in studies if study.results])
    packed = base64.b64encode(gzip.compress(corpora.encode(), 6, mtime=0)).decode()
    script = TEMPLATES.get_template("explorer.js").render()
    return TEMPLATES.get_template("explorer.html.jinja").render(
        title=f"Outputs: {studies[0].title}",
        data=packed,
        script=script,
        policy=script_policy(script),
    )
