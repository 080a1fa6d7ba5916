"""Build the shipped summarizer: a sentence selector for each language, and the translator."""

import shutil

from ringkas.common.files import fingerprint, replacing_folder
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import CrossLingualProfile, language_of
from ringkas.extraction.building import save_fitted
from ringkas.extraction.fitting import fit_selector
from ringkas.extraction.validation import pairs_of
from ringkas.models.folder import SelectorConfig, read_config, write_config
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
                    pairs_of(split, f"document_{side}", f"summary_{side}") for split in splits
                )
                fitted = fit_selector(train, validation, options.selector, seed, cleaned=True)
                save_fitted(scratch, fitted, language, train)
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
