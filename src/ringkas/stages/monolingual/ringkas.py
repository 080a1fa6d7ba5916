"""Train the sentence selector for the corpus's language."""

from ringkas.common.files import fingerprint, replacing_folder
from ringkas.common.workspace import read_split
from ringkas.config.monolingual import MonolingualProfile
from ringkas.extraction.building import save_fitted
from ringkas.extraction.fitting import fit_selector
from ringkas.extraction.validation import pairs_of
from ringkas.models.folder import SelectorConfig, write_config
from ringkas.training.record import TrainingRecord


def run(profile: MonolingualProfile) -> None:
    workspace, language = profile.workspace, profile.corpus.language
    corpus = workspace.artifacts / "corpus/articles"
    train, validation = (
        pairs_of(read_split(corpus, split), "document", "summary")
        for split in ("train", "validation")
    )
    for seed, folder in workspace.seed_models("Ringkas", profile.seeds).items():
        fitted = fit_selector(train, validation, profile.selector, seed)
        with replacing_folder(folder) as scratch:
            save_fitted(scratch, fitted, language, train)
            scores = {language: fitted.validation}
            write_config(
                scratch, SelectorConfig(validation=scores, synthetic=False, sources=["custom"])
            )
    data = {"train": fingerprint(corpus / "train.jsonl")}
    record = TrainingRecord(settings=profile.selector.model_dump(), data=data, examples=len(train))
    record.write(workspace.training("Ringkas"))
