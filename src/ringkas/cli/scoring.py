"""`ringkas score`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ringkas.common.errors import RingkasError

app = typer.Typer()


@app.command()
def score(
    references: Annotated[list[Path], typer.Option(help="The reference summaries.")],
    predictions: Annotated[list[Path], typer.Option(help="Summaries. Repeat it to compare.")],
    clean: Annotated[bool, typer.Option("--clean", help="Clean as the first paper does.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object a line.")] = False,
) -> None:
    """Print mean ROUGE F1 with 95% intervals, and each file's paired lead over the first.

    A .xlsx, .csv, .json or .jsonl file has a summary in each row, in the column `summary`, and is
    matched by `id` if both files have one. Any other has one a line.
    """
    from ringkas.corpora.documents import read_summaries

    if len(references) > 1:
        raise RingkasError(f"--references was given {len(references)} times; give one file")
    files = [(path, read_summaries(path)) for path in (*references, *predictions)]
    from ringkas.evaluation.comparing import compare
    from ringkas.evaluation.rouge import TOKENIZER

    for path, (scores, leads) in zip(predictions, compare(files[0], files[1:], clean), strict=True):
        if as_json:
            means = {metric: score["value"] for metric, score in scores.items()}
            more = {"predictions": str(path), "intervals": scores, "lead_over_first": leads or None}
            print(json.dumps(means | {"tokenizer": TOKENIZER} | more))
            continue
        if len(predictions) > 1:
            print(f"\n{path}" if leads else path)
        for metric, score in scores.items():
            line = f"{metric:<10} " + "{value:.4f} [{low:.4f}, {high:.4f}]".format(**score)
            if lead := leads.get(metric):
                verdict = (
                    "better" if lead["low"] > 0 else "worse" if lead["high"] < 0 else "unclear"
                )
                line += "  {value:+.4f} [{low:+.4f}, {high:+.4f}] ".format(**lead) + verdict
            print(line)
    if not as_json:
        print(f"{'tokenizer':<10} {TOKENIZER}")
