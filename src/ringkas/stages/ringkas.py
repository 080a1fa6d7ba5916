"""Build the shipped summarizer: a sentence selector for each language, and the translator."""

import shutil

from ringkas.common.files import fingerprint, replacing_folder
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import CrossLingualProfile, language_of
from ringkas.extraction.extractor import save_selector
from ringkas.extraction.fitting import fit_selector
from ringkas.models.folder import ExtractiveConfig, read_config, write_config
from ringkas.text.cleaning import joined
from ringkas.training.record import TrainingRecord


def run(profile: CrossLingualProfile) -> None:
    workspace, options = profile.workspace, profile.ringkas
    corpus, translator = workspace.artifacts / "corpus/articles", workspace.adapted / "model"
    train, articles = read_split(corpus, "train"), profile.data.articles
    sources = [articles, *read_config(translator).sources]
    config = ExtractiveConfig(
        selector=options.selector,
        beam=options.beam,
        synthetic="synthetic" in sources,
        sources=sources,
    )
    for seed, folder in workspace.seed_models("Ringkas", profile.seeds).items():
        with replacing_folder(folder) as scratch:
            for side in ("eng", "ina"):
                pairs = [
                    (joined(a[f"document_{side}"]), joined(a[f"summary_{side}"])) for a in train
                ]
                selector = fit_selector(pairs, options.selector, seed)
                save_selector(scratch, selector, language_of(f"_{side}"))
            shutil.copytree(translator, scratch / "translator")
            write_config(scratch, config)
    record = TrainingRecord.read(workspace.adapted)
    record.data["train"] = fingerprint(corpus / "train.jsonl")
    record.settings = options.selector.model_dump()
    record.write(workspace.training("Ringkas"))
