"""What a GPU does differently, against the CPU: a pretend one, or a real one by `make test-gpu`."""

import random
from contextlib import nullcontext
from copy import deepcopy

import pytest
import torch

from ringkas import Summarizer
from ringkas.config.translation import HubModels
from ringkas.inference.engine import TorchEngine
from ringkas.inference.search import search
from ringkas.training.loop import Trainer
from ringkas.training.objective import decoder_losses
from tests.helpers import DEMO, PAIRS, copy_task, random_network, random_tokens, synthetic_corpus
from tests.pretend_gpu import pretend_gpu
from tests.test_pointer import cipher, pointing_network
from tests.test_training import Killed, fit, gradients


@pytest.fixture(autouse=True)
def gpu(request):
    if request.config.getoption("gpu"):
        assert torch.cuda.is_available(), "--gpu needs a GPU"
    with nullcontext() if torch.cuda.is_available() else pretend_gpu():
        yield


@pytest.mark.parametrize(
    "fault",
    [
        lambda here, there: here + there,
        lambda here, there: here[there.long()],
        lambda here, there: torch.cat([there, torch.zeros(1)]),
        lambda here, there: there.gather(0, here.long()),
        lambda here, there: (there * 2).numpy(),
    ],
)
def test_a_tensor_in_the_wrong_place_is_an_error(fault):
    here, there = torch.zeros(2), torch.zeros(2, device="cuda")
    assert (there[here.long()] + here.sum()).is_cuda
    with pytest.raises((RuntimeError, TypeError)):
        fault(here, there)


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


@pytest.mark.parametrize("optimizer", ["adam", "muon"])
def test_training_resumes(tmp_path, optimizer):
    options = {"optimizer": optimizer, "precision": "auto", "max_steps": 6}
    whole, _ = fit(tmp_path / "a", **options)
    with pytest.raises(Killed):
        fit(tmp_path / "b", 5, **options)
    resumed, _ = fit(tmp_path / "b", **options)
    assert resumed.encoder.embedding.is_cuda
    torch.testing.assert_close(resumed.cpu().tensors(), whole.cpu().tensors(), rtol=0, atol=1e-2)


@pytest.mark.parametrize("family", ["bert", "mt5"])
def test_a_pretrained_model_trains_and_writes_with_nothing_from_the_hub(tmp_path, family):
    from tests.test_vietnamese import PAIRS, TINY, examples, started

    model, settings = started(tmp_path / "origin", family), TINY.training.updated({"max_steps": 2})
    Trainer(model.network, settings, 0).fit(examples(model), examples(model), tmp_path / "state")
    model.save(tmp_path / "model")
    assert len(Summarizer.load(tmp_path / "model", beam=2).summarize([PAIRS[0][0]] * 2)) == 2
    assert not model.network.inner.use_kernels
    assert not torch.backends.cuda.cudnn_sdp_enabled()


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
