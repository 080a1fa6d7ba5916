"""What 8-bit decoding costs a profile's trained models, on its validation articles.

`python -m benchmarks.int8_cost PROFILE`, after `make repro PROFILE=…`.
"""

import sys
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.workload import load_study
from ringkas.common.workspace import Workspace, read_split
from ringkas.evaluation.claims import difference
from ringkas.evaluation.scoring import Scorer
from ringkas.summarization.summarizer import Summarizer
from ringkas.text.cleaning import joined
from ringkas.translation.loading import load_translator
from ringkas.translation.round_trip import LEAD_SENTENCES


def main(profile: str) -> None:
    workspace, scorer = Workspace(profile), Scorer.of(load_study(profile), "Lead")
    articles = read_split(workspace.artifacts / "corpus/articles", "validation")

    def system(name: str, int8: bool) -> tuple[Callable[[list[str]], list[str]], list[str]]:
        if name == "Lead":
            translator = load_translator(workspace.model("translator"), beam=1, int8=int8)
            openings = [joined(a["document_eng"][:LEAD_SENTENCES]) for a in articles]
            return partial(translator.translate_texts, to="id"), openings
        summarizer = Summarizer.load(workspace.model(name), int8=int8)
        summarize = partial(summarizer.summarize, check_language=False)
        return summarize, [joined(article["document_eng"]) for article in articles]

    for name in ("Lead", "VCLS", "MWE_MCLS"):
        values = {}
        for label, int8 in (("exact", False), ("int8", True)):
            convert, texts = system(name, int8)
            outputs = convert(texts)
            values[label] = np.array([scorer.rouge2(outputs, articles)])
        alone = sum(
            convert([text]) == [output] for text, output in zip(texts, outputs, strict=True)
        )
        change = difference(values, [("int8", "exact")], scorer.settings)
        print(
            f"{name}: ROUGE-2 {values['exact'].mean():.4f}; in 8 bits {change['value']:+.4f} "
            f"[{change['low']:+.4f}, {change['high']:+.4f}]; "
            f"{alone} of {len(texts)} are the same alone as in a batch"
        )


if __name__ == "__main__":
    main(sys.argv[1])
