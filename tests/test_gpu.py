"""What a GPU does differently, against the CPU. `make test-gpu` runs these."""

import random
from copy import deepcopy

import pytest
import torch

from ringkas import Summarizer
from ringkas.config.study import HubModels
from ringkas.inference.engine import TorchEngine
from ringkas.inference.search import search
from ringkas.training.loop import Trainer
from ringkas.training.objective import decoder_losses
from tests.helpers import DEMO, PAIRS, copy_task, random_network, random_tokens, synthetic_corpus
from tests.test_pointer import cipher, pointing_network
from tests.test_training import gradients

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU, and --gpu")


def network_and_batch(pointer, draw):
    """Heads of 10 and a vocabulary of 2,501, which are as awkward for a GPU as the paper's."""
    if pointer:
        batch = [([3, *a, 1], [5, *b, 1]) for a, b in cipher(draw, 13)]
        return pointing_network(width=20)[0], batch
    batch = [tuple(random_tokens(draw, 2501, 30) for _ in range(3)) for _ in range(13)]
    return random_network(2501, 2, width=20, norm="post"), batch


@pytest.mark.parametrize("bf16", [False, True])
@pytest.mark.parametrize("smoothing", [0, 0.1])
@pytest.mark.parametrize("pointer", [False, True])
def test_the_loss_and_its_gradients_are_the_cpus(pointer, smoothing, bf16):
    on_cpu, batch = network_and_batch(pointer, random.Random(0))
    on_gpu, tolerance = deepcopy(on_cpu.train()).cuda(), 0.1 if bf16 else 1e-3
    wanted = decoder_losses(on_cpu, batch, smoothing, False)
    found = decoder_losses(on_gpu, batch, smoothing, bf16)
    torch.testing.assert_close(found.cpu(), wanted, rtol=tolerance / 10, atol=0)
    error = gradients(on_gpu).cpu() - gradients(on_cpu)
    assert error.norm() < tolerance * gradients(on_cpu).norm()


def test_a_steps_dropout_follows_from_its_number():
    settings, batch = DEMO.training.updated({"learning_rate": 1e-30}), copy_task(32)
    trainer = Trainer(random_network(dropout=0.3), settings, 0)
    losses = [trainer.step(batch, number) for number in (1, 2, 3, 1, 2)]
    assert len(set(losses[:3])) == 3
    assert losses[3:] == pytest.approx(losses[:2], rel=1e-6)


@pytest.mark.parametrize("beam", [1, 4])
@pytest.mark.parametrize("pointer", [False, True])
def test_the_search_finds_what_it_does_on_a_cpu(pointer, beam):
    network, batch = network_and_batch(pointer, random.Random(1))
    sources = [example[0] for example in batch]
    options = 5, range(3, 16), True, [[1, 2]] * len(batch), [290]
    wanted = search(TorchEngine(network, beam), sources, *options)
    assert search(TorchEngine(network.cuda(), beam), sources, *options) == wanted


def test_the_shipped_system_trains_and_summarizes(tiny_ringkas):
    documents = [" ".join(row["document_ina"]) for row in synthetic_corpus()[0]["test"]]
    summarizer = Summarizer.load(tiny_ringkas)
    english = summarizer.translator.translate_texts(documents, "en")
    summaries = summarizer.summarize(english)
    assert summaries == [summarizer.summarize([document])[0] for document in english]
    assert sum(s.split(". ")[0] in d for s, d in zip(summaries, documents, strict=True)) >= 5


def test_a_hub_translator_writes_what_it_does_on_a_cpu(marian_folder, tmp_path):
    from ringkas.translation.hub import HubTranslator
    from ringkas.translation.hub_models import fetch_models

    fetch_models(HubModels(to_en=str(marian_folder), to_id=str(marian_folder)), tmp_path / "hub")
    english, indonesian = map(list, zip(*PAIRS, strict=True))
    for engine in (None, "ctranslate2"):
        assert HubTranslator(tmp_path / "hub", 2, engine).translate(english, "id") == indonesian
