"""Time and peak memory of `ringkas summarize` as its input grows tenfold, in number and in size.

Usage: python -m benchmarks.memory PROFILE. The input is that profile's English articles, repeated.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from ringkas.common.files import MAX_DOCUMENT_CHARACTERS, write_jsonl
from ringkas.common.workspace import Workspace, read_split
from ringkas.text.cleaning import joined


def measure(label: str, model: Path, documents: Path) -> None:
    command = [str(Path(sys.executable).with_name("ringkas")), "summarize", "--model", str(model)]
    started = time.perf_counter()
    process = subprocess.Popen([*command, documents], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{label} failed")
    print(f"{label}: {time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB")


def main(profile: str) -> None:
    workspace = Workspace(profile)
    articles = read_split(workspace.artifacts / "corpus/articles", "train")
    texts = [joined(article["document_eng"]) for article in articles]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "documents.jsonl")
        for count in (10_000, 100_000):
            write_jsonl(path, ({"document": text} for text in islice(cycle(texts), count)))
            measure(f"{count:,} documents", workspace.model("Ringkas"), path)
        for size in (MAX_DOCUMENT_CHARACTERS // 10, MAX_DOCUMENT_CHARACTERS):
            write_jsonl(path, [{"document": " ".join(islice(cycle(texts), size // 50))[:size]}])
            measure(f"One of {size:,} characters", workspace.model("Ringkas"), path)


if __name__ == "__main__":
    main(*sys.argv[1:])
