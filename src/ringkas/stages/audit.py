"""Measure the round trip: Tables I and II, and the translator against human translations."""

from ringkas.common.files import fingerprint, read_jsonl, write_json
from ringkas.common.workspace import SPLITS, read_split, read_splits
from ringkas.config.cross_lingual import TRANSLATOR, CrossLingualProfile
from ringkas.evaluation import bleu, corpus
from ringkas.evaluation.results import Result
from ringkas.evaluation.scoring import Scorer


def run(profile: CrossLingualProfile) -> None:
    workspace, scorer, settings = (
        profile.workspace,
        Scorer.of(profile, TRANSLATOR),
        profile.evaluation,
    )
    splits = read_splits(workspace.artifacts / "corpus/articles")
    articles = [article for rows in splits.values() for article in rows]
    sample = [article for article in articles if article.get("sampled")]
    pairs = read_jsonl(pairs_file := workspace.artifacts / "corpus/human_pairs.jsonl")
    groups = {
        **{
            part: corpus.back_translation_bleu(sample, part, settings)
            for part in ("document", "summary")
            if sample
        },
        "to_en": corpus.human_agreement(pairs, "eng", settings),
        "to_id": corpus.human_agreement(pairs, "ina", settings),
    }
    measures: dict[str, float] = {"sampled_articles": len(sample), "human_pairs": len(pairs)}
    english = corpus.english_words(read_split(scorer.folder, "train"))
    if sample and english:
        by_machine = (pair for article in articles for pair in corpus.sentence_pairs(article))
        by_people = ((pair["sentence_ina"], pair["sentence_eng"]) for pair in pairs)
        measures["untranslated_share"] = corpus.untranslated_share(by_machine, english)
        measures["untranslated_share_human"] = corpus.untranslated_share(by_people, english)
    Result(
        kind="translator",
        beam=scorer.system.beam,
        model=fingerprint(workspace.model(TRANSLATOR)),
        data={"test": fingerprint(pairs_file)},
        tokenizer=bleu.TOKENIZER,
        scores={f"{g}_{m}": s for g, scores in groups.items() for m, s in scores.items()},
        reading=scorer.reading([[pair["machine_ina"] for pair in pairs]]),
        related={"truncation": corpus.truncation_recall(splits["test"], settings)},
        measures=measures,
    ).store(folder := workspace.evaluation(TRANSLATOR))
    write_json(folder / "statistics.json", {s: corpus.statistics(splits[s]) for s in SPLITS})
