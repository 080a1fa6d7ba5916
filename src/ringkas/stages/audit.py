"""Measure the round trip: Tables I and II, and the translator against human translations."""

from ringkas.common.files import fingerprint, read_jsonl
from ringkas.common.stage import run_stage
from ringkas.common.workspace import SPLITS, Workspace, read_split, read_splits
from ringkas.config import Settings
from ringkas.evaluation import bleu, corpus
from ringkas.evaluation.baselines import blind
from ringkas.evaluation.results import reading_of, write_result


def run(settings: Settings) -> None:
    workspace = Workspace(settings.profile)
    folder = workspace.artifacts
    splits = read_splits(folder / "corpus/articles")
    articles = [article for rows in splits.values() for article in rows]
    sample = [article for article in articles if article.get("sampled")]
    pairs = read_jsonl(folder / "corpus/human_pairs.jsonl")
    groups = {
        **{
            part: corpus.back_translation_bleu(sample, part, settings.evaluation)
            for part in ("document", "summary")
            if sample
        },
        "to_en": corpus.human_agreement(pairs, "eng", settings.evaluation),
        "to_id": corpus.human_agreement(pairs, "ina", settings.evaluation),
    }
    english = corpus.english_words(read_split(folder / "prepared/parallel", "train"))
    by_machine = (pair for article in articles for pair in corpus.sentence_pairs(article))
    by_people = ((pair["sentence_ina"], pair["sentence_eng"]) for pair in pairs)
    into_indonesian = [pair["machine_ina"] for pair in pairs]
    fixed = blind(folder / "prepared/parallel", "sentence_ina")
    result = {
        "kind": "translator",
        "beam": settings.active.round_trip.beam,
        "model": fingerprint(workspace.model("translator")),
        "data": {"test": fingerprint(folder / "corpus/human_pairs.jsonl")},
        "tokenizer": bleu.TOKENIZER,
        "scores": {f"{g}_{m}": s for g, scores in groups.items() for m, s in scores.items()},
        "reading": reading_of([into_indonesian], pairs, "sentence_ina", fixed, settings.evaluation),
        "sampled_articles": len(sample),
        "human_pairs": len(pairs),
        "untranslated_share": (
            corpus.untranslated_share(by_machine, english) if sample and english else None
        ),
        "untranslated_share_human": corpus.untranslated_share(by_people, english),
        "statistics": {split: corpus.statistics(splits[split]) for split in SPLITS},
        "truncation": corpus.truncation_recall(splits["test"], settings.evaluation),
    }
    write_result(workspace.evaluation("translator"), result, [], {})


if __name__ == "__main__":
    run_stage(run)
