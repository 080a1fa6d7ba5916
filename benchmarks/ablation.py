"""What each part of the shipped summarizer adds, on validation data only.

`python -m benchmarks.ablation PROFILE`, after `make repro PROFILE=…`.
"""

import sys
from unittest.mock import patch

from benchmarks.workload import load_study
from ringkas.common.files import Row
from ringkas.common.workspace import Workspace, read_split
from ringkas.config.base import Language
from ringkas.corpora.downloads import fetch
from ringkas.corpora.parallel import read_pairs
from ringkas.corpora.sources import PARALLEL
from ringkas.evaluation import bleu
from ringkas.evaluation.rouge import mean_rouge
from ringkas.extraction.validation import best_lead
from ringkas.inference import pointing
from ringkas.summarization.summarizer import Summarizer
from ringkas.text.articles import article_sentences
from ringkas.text.cleaning import clean, joined
from ringkas.translation.base import Translator
from ringkas.translation.loading import load_translator

PAIRS = 500


def human_bleu(translator: Translator, pairs: list[Row], to: Language) -> float:
    read, write = ("eng", "ina") if to == "id" else ("ina", "eng")
    found = translator.translate([pair[f"sentence_{read}"] for pair in pairs], to)
    counts = bleu.translation_counts(found, [pair[f"sentence_{write}"] for pair in pairs])
    return 100 * bleu.translation_scores(counts.sum(axis=0))["bleu"]


def main(profile: str) -> None:
    workspace, settings = Workspace(profile), load_study(profile)
    articles = read_split(workspace.artifacts / "corpus/articles", "validation")
    references = [clean(joined(article["summary_ina"])) for article in articles]
    news = read_split(workspace.artifacts / "prepared/parallel", "validation")[:PAIRS]
    summarizer, beam = Summarizer.load(workspace.model("Ringkas")), settings.ringkas.beam

    def row(label: str, summaries: list[list[str]], translator: Translator | None = None) -> None:
        more = ""
        if translator:
            summaries = translator.translate_groups(summaries, "id")
            more = f"{human_bleu(translator, news, 'id'):.1f}"
        means = mean_rouge([clean(joined(summary)) for summary in summaries], references)
        print(f"| {label} | {means['rouge1']:.3f} | {means['rouge2']:.3f} | {more} |", flush=True)

    def picks(side: str, language: Language) -> tuple[list[list[str]], list[list[str]]]:
        documents = [joined(article[f"document_{side}"]) for article in articles]
        found = summarizer.explain(documents, language, check_language=False)
        chosen = [[sentence.source for sentence in summary.sentences] for summary in found]
        summaries = [joined(article[f"summary_{side}"]) for article in articles]
        lead = best_lead(zip(documents, summaries, strict=True), cleaned=True).sentences
        return [article_sentences(document)[:lead] for document in documents], chosen

    first, chosen = picks("ina", "id")
    row("Indonesian: the best lead", first)
    row("Indonesian: the selector", chosen)
    first, chosen = picks("eng", "en")
    plain, adapted = workspace.model("translator"), workspace.model("Ringkas") / "translator"
    row("The best lead, greedy", first, load_translator(plain, beam=1))
    row("+ the selector", chosen, load_translator(plain, beam=1))
    row(f"+ a beam of {beam}", chosen, load_translator(plain, beam=beam))
    row("+ adaptation", chosen, load_translator(adapted, beam=beam))
    shipped = load_translator(adapted, beam=beam, literal=True)
    row("+ no added names or numbers: Ringkas", chosen, shipped)
    with patch.multiple(pointing, _COVERAGE_REWARD=0, _TOKEN_REWARD=0):
        row("Ringkas without the search's rewards", chosen, shipped)

    if "bbc" not in settings.data.parallel:
        unseen = read_pairs(map(fetch, PARALLEL["bbc"]))
        for to in ("id", "en"):
            print(f"BBC pairs into {to}: {human_bleu(load_translator(plain), unseen, to):.1f} BLEU")


if __name__ == "__main__":
    main(sys.argv[1])
