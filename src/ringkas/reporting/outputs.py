"""The systems' outputs side by side."""

from ringkas.evaluation.results import read_predictions
from ringkas.evaluation.scoring import Scorer
from ringkas.reporting.blocks import Block, Heading, Paragraph, Table
from ringkas.reporting.study import Study
from ringkas.text.cleaning import joined

_EXAMPLES = 50


def side_by_side(study: Study) -> list[Block]:
    workspace, scorer = study.profile.workspace, Scorer.of(study.profile, study.rows["Lead"])
    outputs = {s: read_predictions(workspace.evaluation(study.rows[s])) for s in study.rivals}
    blocks: list[Block] = []
    for index, article in enumerate(scorer.test[:_EXAMPLES]):
        rows = [["Reference", "", joined(article[scorer.task.target])]] + [
            [system, f"{study.results[system].values['rouge2'][0][index]:.3f}", texts[index]]
            for system, texts in outputs.items()
            if index < len(texts)
        ]
        blocks += [Heading(article["id"]), Paragraph(joined(article[scorer.task.source]))]
        blocks.append(Table(["System", "ROUGE-2", "Summary"], rows))
    return blocks
