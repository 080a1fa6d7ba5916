"""Build the shipped summarizer: a sentence selector for each language, and the translator."""

import shutil

from ringkas.common.files import fingerprint, replacing_folder
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import CrossLingualProfile, language_of
from ringkas.extraction.fitting import fit_selector
from ringkas.extraction.storage import save_selector
from ringkas.models.folder import SelectorConfig, read_config, write_config
from ringkas.text.cleaning import joined
from ringkas.training.record import TrainingRecord


def run(profile: CrossLingualProfile) -> None:
    workspace, options = profile.workspace, profile.ringkas
    corpus, translator = workspace.artifacts / "corpus/articles", workspace.adapted / "model"
    splits = [read_split(corpus, split) for split in ("train", "validation")]
    sources = [profile.data.articles, *read_config(translator).sources]
    for seed, folder in workspace.seed_models("Ringkas", profile.seeds).items():
        with replacing_folder(folder) as scratch:
            scores = {}
            for side in ("eng", "ina"):
                language = language_of(f"_{side}")
                train, validation = (
                    [(joined(a[f"document_{side}"]), joined(a[f"summary_{side}"])) for a in split]
                    for split in splits
                )
                fitted = fit_selector(train, validation, options.selector, seed, cleaned=True)
                save_selector(scratch, fitted.ranker, language)
                scores[language] = fitted.validation
            shutil.copytree(translator, scratch / "translator")
            config = SelectorConfig(
                validation=scores,
                translates=True,
                beam=options.beam,
                synthetic="synthetic" in sources,
                sources=sources,
            )
            write_config(scratch, config)
    record = TrainingRecord.read(workspace.adapted)
    record.data["train"] = fingerprint(corpus / "train.jsonl")
    record.settings = options.selector.model_dump()
    record.write(workspace.training("Ringkas"))
