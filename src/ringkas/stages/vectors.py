"""Give the articles' vocabularies aligned word vectors: MUSE's, or ones trained here."""

import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from ringkas.common.files import Row, replacing, write_bytes, write_json
from ringkas.common.workspace import read_split
from ringkas.config.base import Language
from ringkas.config.cross_lingual import language_of
from ringkas.config.study import StudyProfile, Vectors
from ringkas.corpora.downloads import fetch
from ringkas.corpora.muse import read_dictionary, read_vectors
from ringkas.corpora.sources import muse_vectors
from ringkas.text.cleaning import clean
from ringkas.text.subwords import Subwords
from ringkas.text.vectors import WordVectors, align, embedding_table, train_vectors

_LANGUAGES: tuple[Language, ...] = ("en", "id")


def _texts(rows: list[Row], language: Language) -> list[str]:
    return [row[column] for row in rows for column in row if language_of(column) == language]


def _trained(
    folder: Path, articles: list[Row], settings: Vectors
) -> tuple[dict[Language, WordVectors], dict[str, float]]:
    parallel = read_split(folder / "prepared/parallel", "train")
    english, indonesian = (
        train_vectors(
            [*_texts(articles, language), *map(clean, _texts(parallel, language))],
            settings.dimension,
            settings.seed,
        )
        for language in _LANGUAGES
    )
    dictionary = read_dictionary(folder / "prepared/dictionary.txt")
    english, precision = align(english, indonesian, dictionary, settings.seed)
    return {"en": english, "id": indonesian}, precision


def run(profile: StudyProfile) -> None:
    folder, options = profile.workspace.artifacts, profile.vectors
    plain = folder / "vocabularies/articles"
    articles = read_split(folder / "clean/articles", "train")
    subwords = {language: Subwords.load(plain / f"{language}.spm") for language in _LANGUAGES}
    whole = {language: vocabulary.whole_words() for language, vocabulary in subwords.items()}
    precision = None
    if options.source == "trained":
        vectors, precision = _trained(folder, articles, options)
    else:
        vectors = {
            language: read_vectors(fetch(muse_vectors(language)), words, options.dimension)
            for language, words in whole.items()
        }
    tables, coverage = {}, {}
    for language, vocabulary in subwords.items():
        table = embedding_table(
            whole[language], len(vocabulary), vectors[language], options.dimension
        )
        known = np.count_nonzero(table, axis=1) > 0
        tokens = np.concatenate([vocabulary.encode(text) for text in _texts(articles, language)])
        tables[str(language)] = table
        coverage[language] = {
            "size": len(vocabulary),
            "vocabulary": float(known.mean()),
            "tokens": float(known[tokens].mean()),
        }
    with replacing(folder / "vocabularies/aligned") as scratch:
        shutil.copytree(plain, scratch)
        write_bytes(scratch / "vectors.safetensors", save(tables))
        trained_on = [*profile.data.parallel, "muse"]
        write_json(scratch / "sources.json", trained_on if precision else ["muse_vectors"])
    record = {"source": options.source, "coverage": coverage, "precision": precision}
    write_json(folder / "vocabularies/vectors.json", record)
