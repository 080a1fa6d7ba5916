"""Selectors in the formats of earlier releases give the results that those releases gave."""

import json
import random

import numpy as np
import pytest
from safetensors.numpy import save_file

from ringkas import Summarizer


def linear(name, inputs, outputs):
    return {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}


GRU = {
    "cues.weight": (4096, 8),
    **linear("entry", 36, 4),
    **{
        f"{way}.{part}_{source}_l0": shape
        for way in ("onward", "backward")
        for part, shape in (("weight", (12, 4)), ("bias", (12,)))
        for source in ("ih", "hh")
    },
    **linear("exit.0", 12, 4),
    **linear("exit.2", 4, 1),
}
KINDS = {
    "extractive": (
        {"selector": {"width": 4, "readers": 2, "epochs": 1}},
        {f"readers.{n}.{name}": shape for n in range(2) for name, shape in GRU.items()},
    ),
    "vietnamese": (
        {"selector": {"width": 4, "steps": 1}, "rewrites": False},
        linear("judge.0", 26, 4) | linear("judge.2", 4, 4) | linear("judge.4", 4, 1),
    ),
}


def store(folder, kind, version):
    (description, shapes), draw = KINDS[kind], np.random.RandomState(1)  # its stream is frozen
    arrays = {name: draw.normal(0, 0.6, shape).astype("f") for name, shape in shapes.items()}
    arrays["summary_words"] = np.array(6, "f")
    if kind == "vietnamese":
        arrays["counts"] = draw.randint(0, 9, (2**21, 2)).astype(np.int32)
    for language in ("vi",) if kind == "vietnamese" else ("en", "id"):
        save_file(arrays, folder / f"selector_{language}.safetensors")
    config = {"format_version": version, "kind": kind, "beam": 1, "synthetic": False}
    (folder / "config.json").write_text(json.dumps(config | description))


def document(seed):
    draw = random.Random(seed)
    words = "banjir pasar jalan utama warga Medan Huế 40 di yang mưa lớn ngập rumah tenda".split()
    sentences = [" ".join(draw.sample(words, draw.randint(4, 12))) for _ in range(9)]
    return " ".join(f"Kini {sentence} lagi." for sentence in [*sentences, sentences[0]])


def choices(folder, language):
    summarizer, documents = Summarizer.load(folder), [document(0), "", document(1), document(2)]
    return [
        [[sentence.index for sentence in summary.sentences] for summary in summaries]
        for summaries in (
            summarizer.explain(documents, language, n, None, False) for n in (None, 3)
        )
    ]


# As 0.3.0 chose: at the model's own length, and with three sentences.
EXPECTED = {
    "extractive": [
        [[*range(9)], [], [*range(9)], [0, 1, 2, 5, 6, 7, 8]],
        [[0, 2, 4], [], [0, 1, 4], [1, 6, 7]],
    ],
    "vietnamese": [[[0, 4, 5], [], [0, 5], [0, 4]], [[0, 4, 5], [], [0, 5, 6], [0, 3, 4]]],
}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("kind", "language"), [("extractive", "id"), ("vietnamese", "vi")])
def test_an_old_selector_gives_its_results(tmp_path, kind, language, version):
    store(tmp_path, kind, version)
    assert choices(tmp_path, language) == EXPECTED[kind]
