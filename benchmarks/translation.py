"""BLEU into Indonesian on the test sets, and what the checks do on validation pairs.

`python -m benchmarks.translation PROFILE`, after that profile's `adapt` stage.
"""

import sys
from statistics import fmean

from sacrebleu import corpus_bleu

from benchmarks.ablation import human_bleu
from ringkas.common.files import Row
from ringkas.common.workspace import Workspace, read_split
from ringkas.corpora.alt import read_alt
from ringkas.corpora.downloads import fetch
from ringkas.corpora.parallel import read_pairs
from ringkas.corpora.sources import FLORES, PARALLEL
from ringkas.translation.base import Translator
from ringkas.translation.loading import load_translator
from ringkas.translation.masking import Masked

OPUS_MT_ON_FLORES = 38.5  # as its makers publish it, with case


def print_test_scores(translators: dict[str, Translator], news: list[Row]) -> None:
    flores = read_pairs(map(fetch, FLORES))
    print("| | FLORES devtest | with case | News test |\n|---|---|---|---|")
    for name, translator in translators.items():
        found = translator.translate([pair["sentence_eng"] for pair in flores], "id")
        references = [[pair["sentence_ina"] for pair in flores]]
        scores = [corpus_bleu(found, references, lowercase=lower).score for lower in (True, False)]
        scores.append(human_bleu(translator, news, "id"))
        print(f"| {name} | {' | '.join(f'{score:.1f}' for score in scores)} |", flush=True)
    print(f"| opus-mt, published | | {OPUS_MT_ON_FLORES} | |\n")


def print_checks(translator: Translator, validation: dict[str, list[Row]]) -> None:
    print("| | BLEU unchecked | checked | Translated again | Still faulty | People's, flagged |")
    print("|---|---|---|---|---|---|")
    for name, pairs in validation.items():
        found = translator.translate_checked([pair["sentence_eng"] for pair in pairs], "id")
        by_people = [
            Masked(p["sentence_eng"], "id", spans=False).faults(p["sentence_ina"]) for p in pairs
        ]
        flags = ([t.retranslated for t in found], [t.faults for t in found], by_people)
        cells = [f"{human_bleu(t, pairs, 'id'):.1f}" for t in (translator.unchecked(), translator)]
        cells += [f"{fmean(map(bool, each)):.1%}" for each in flags]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main(profile: str) -> None:
    workspace = Workspace(profile)
    text = workspace.artifacts / "prepared/parallel"
    adapted = load_translator(workspace.adapted / "model", literal=True)
    translators = {
        "The translator": load_translator(workspace.model("translator")),
        "Adapted": adapted,
    }
    print_test_scores(translators, read_split(text, "test"))
    held_out = read_alt(map(fetch, PARALLEL["alt"]))[1]
    print_checks(
        adapted, {"News validation": read_split(text, "validation"), "ALT, held out": held_out}
    )


if __name__ == "__main__":
    main(sys.argv[1])
