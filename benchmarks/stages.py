"""Time the stages whose work grows with the articles, on some multiple of a profile's articles.

`python -m benchmarks.stages PROFILE TIMES [STAGE…]`, after `make repro PROFILE=…`. One model
stands for all.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time

from ringkas.common.files import Row
from ringkas.common.workspace import Workspace, read_splits, write_splits
from ringkas.config.loading import PARAMS, folder_of

STAGES = "round_trip,audit,clean,tokenizers,vectors,baselines,train VCLS,evaluate VCLS".split(",")
_INPUTS = ["prepared", "corpus", "models/translator"]


def _copy(article: Row, number: int) -> Row:
    """Two words change places in each sentence, or the translation cache would answer them all."""
    draw = random.Random(f"{article['id']} {number}")

    def altered(sentence: str) -> str:
        words = sentence.split() or [""]
        first, second = (draw.randrange(len(words)) for _ in range(2))
        words[first], words[second] = words[second], words[first]
        return " ".join(words)

    parts = [part for part in article if part.startswith(("document_", "summary_"))]
    changes = {part: list(map(altered, article[part])) for part in parts}
    return article | changes if number else article


def main(profile: str, times: int, stages: list[str]) -> None:
    artifacts = Workspace(profile).artifacts
    with tempfile.TemporaryDirectory() as scratch:
        (folder := scratch / folder_of(profile)).mkdir(parents=True, exist_ok=True)
        shutil.copy(folder_of(profile) / PARAMS, folder)
        for name in _INPUTS:
            shutil.copytree(artifacts / name, scratch / artifacts / name)
        for name in ("prepared/articles", "corpus/articles"):
            grown = {
                split: [_copy(article, number) for number in range(times) for article in articles]
                for split, articles in read_splits(artifacts / name).items()
            }
            write_splits(scratch / artifacts / name, grown)
        for stage in stages:
            started = time.perf_counter()
            command = [sys.executable, "-m", "ringkas.stages", *stage.split()]
            subprocess.run(command, cwd=folder, check=True)
            print(f"{stage:<14} {time.perf_counter() - started:7.1f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3:] or STAGES)
