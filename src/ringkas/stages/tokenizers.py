"""Learn an English and an Indonesian vocabulary from each corpus's training text."""

from ringkas.common.files import replacing_folder, write_bytes
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, read_split
from ringkas.config import Settings
from ringkas.config.study import language_of
from ringkas.text.subwords import Subwords


def run(settings: Settings) -> None:
    folder, sizes = Workspace(settings.profile).artifacts, settings.active.tokenizers
    for data in ("articles", "sentences"):
        with replacing_folder(folder / "vocabularies" / data) as scratch:
            if not sizes:
                continue
            rows = read_split(folder / "clean" / data, "train")
            for language, size in (("en", sizes.english), ("id", sizes.indonesian)):
                texts = [row[c] for row in rows for c in row if language_of(c) == language]
                write_bytes(scratch / f"{language}.spm", Subwords.train(texts, size).serialized)


if __name__ == "__main__":
    run_stage(run)
