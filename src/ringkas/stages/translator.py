"""Make the round trip's translator: train it, fetch it, copy it, or name the paid service."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import (
    copy_folder,
    fingerprint,
    replacing_folder,
)
from ringkas.common.workspace import SIDES, Workspace, read_split
from ringkas.config.base import Language, unknown
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.translation import TrainedTranslator
from ringkas.corpora.sources import PARALLEL
from ringkas.models.folder import (
    GoogleConfig,
    TransformerConfig,
    check_files,
    is_translator,
    read_config,
    write_config,
)
from ringkas.models.saving import TextModel
from ringkas.text.subwords import Subwords
from ringkas.training.record import TrainingRecord
from ringkas.training.seeds import train_seeds
from ringkas.translation.fitting import (
    encode_corpora,
    encode_pairs,
    examples,
    fit_lexicon,
    repeated,
)


def train_translator(
    trained: TrainedTranslator, sources: list[str], workspace: Workspace
) -> TrainingRecord:
    folder = workspace.artifacts / "prepared/parallel"
    train, validation, dictionary = (
        read_split(folder, part) for part in ("train", "validation", "dictionary")
    )
    if not train:
        raise RingkasError("a trained translator needs parallel text; list some in data.parallel")
    texts = [pair[side] for pair in train + dictionary for side in SIDES]
    subwords = Subwords.train(texts, trained.vocabulary_size, cased=True)
    config = TransformerConfig(
        task="translate",
        directions=[("en", "id"), ("id", "en")],
        cased=True,
        truncation="head",
        synthetic="synthetic" in sources,
        sources=sources,
        architecture=trained.architecture,
    )
    model = TextModel.build(config, subwords, subwords)
    model.network.initialize(trained.seed)
    if trained.encoder:
        from ringkas.translation.word_vectors import encode_vocabulary

        vectors = encode_vocabulary(trained.encoder, subwords, trained.architecture.width)
        model.network.start_from_vectors(vectors, [vectors])
    corpora = fit_lexicon(model, encode_corpora(model, train), dictionary)
    languages: list[Language] = ["id"] * trained.indonesian_repeats
    records = train_seeds(
        lambda _: model,
        {trained.seed: workspace.model("translator")},
        examples(repeated(corpora, trained.corpus_repeats), [*languages, "en"]),
        examples(encode_pairs(model, validation), ["id", "en"]),
        trained.training,
        workspace.checkpoints / "translator",
    )
    pairs = sum(map(len, corpora.values()))
    return TrainingRecord(data={"parallel": fingerprint(folder)}, examples=pairs, seeds=records)


def _copy(source: Path, destination: Path) -> None:
    config = read_config(source)
    if not is_translator(config) or (
        isinstance(config, TransformerConfig) and len(config.directions) < 2
    ):
        raise RingkasError(f"translator.folder: {source} does not translate in both directions")
    check_files(source)  # the copy gets new checksums
    copy_folder(source, destination)
    synthetic = isinstance(config, TransformerConfig) and config.synthetic
    sources = config.sources or ["synthetic" if synthetic else source.name]
    write_config(destination, config.updated({"sources": sources}))


def run(profile: CrossLingualProfile) -> None:
    translator, workspace = profile.translator, profile.workspace
    record = TrainingRecord()
    if translator.backend == "trained" and translator.trained:
        data, trained = profile.data, translator.trained
        sources = ["synthetic"] if data.articles == "synthetic" else data.parallel
        for name in trained.corpus_repeats:
            if name not in PARALLEL:
                fault = unknown("corpus", name, PARALLEL)
                raise RingkasError(f"translator.trained.corpus_repeats: {fault}")
        if trained.encoder:
            sources = [*sources, trained.encoder]
            trained = trained.updated({"encoder": profile.locate(trained.encoder)})
        record = train_translator(trained, sources, workspace)
    elif translator.backend == "folder" and translator.folder:
        _copy(Path(profile.locate(translator.folder)), workspace.model("translator"))
    elif translator.backend == "hub" and translator.hub:
        from ringkas.translation.hub_models import fetch_models

        located = {direction: profile.locate(name) for direction, name in translator.hub}
        fetch_models(translator.hub.updated(located), workspace.model("translator"))
    else:
        with replacing_folder(workspace.model("translator")) as scratch:
            write_config(scratch, GoogleConfig(sources=["google"]))
    record.settings = translator.model_dump(exclude={"trained"}, exclude_none=True)
    record.write(workspace.training("translator"))
