"""Learn an English and an Indonesian vocabulary from each corpus's training text."""

from ringkas.common.files import Row, replacing_folder, write_bytes
from ringkas.common.workspace import read_split
from ringkas.config.cross_lingual import language_of
from ringkas.config.study import StudyProfile, Tokenizers
from ringkas.text.subwords import Subwords


def _vocabularies(rows: list[Row], sizes: Tokenizers) -> dict[str, Subwords]:
    def learn(size: int, *languages: str) -> Subwords:
        texts = [row[c] for row in rows for c in row if language_of(c) in languages]
        return Subwords.train(texts, size)

    if sizes.joint:
        return dict.fromkeys(("en", "id"), learn(sizes.english + sizes.indonesian, "en", "id"))
    return {"en": learn(sizes.english, "en"), "id": learn(sizes.indonesian, "id")}


def run(profile: StudyProfile) -> None:
    folder, sizes = profile.workspace.artifacts, profile.tokenizers
    for data in ("articles", "sentences"):
        with replacing_folder(folder / "vocabularies" / data) as scratch:
            rows = read_split(folder / "clean" / data, "train")
            for language, vocabulary in _vocabularies(rows, sizes).items():
                write_bytes(scratch / f"{language}.spm", vocabulary.serialized)
