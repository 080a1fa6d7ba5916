import random
from functools import partial

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import peers
from ringkas.inference.engine import TorchEngine
from ringkas.inference.onnx_engine import OnnxEngine
from ringkas.inference.search import search
from ringkas.models.transformer import pad
from ringkas.summarization.summarizer import Summarizer
from ringkas.text.subwords import END, FIRST_TEXT_ID
from tests.helpers import PAIRS, random_network, random_tokens


def network_that_ends(**changes):
    network = random_network(300, encoder_layers=2, decoder_layers=2, **changes)
    with torch.no_grad():
        network.decoder().output.bias[END] = 0.9
    return network


@torch.no_grad()
def plain_beam_search(network, source, limit, width):
    """No cache, no batch, no masks: every hypothesis is scored from its start."""
    memory, mask = network.encoder(pad([source]))
    decoder, beams = network.decoder(), [(0.0, [])]
    for _ in range(limit):
        candidates = [beam for beam in beams if beam[1][-1:] == [END]]
        for score, tokens in [beam for beam in beams if beam not in candidates]:
            logits = decoder.output(decoder(pad([[5, *tokens]]), memory, mask))[0, -1]
            allowed = [END, *range(FIRST_TEXT_ID, len(logits))]
            gains = logits[allowed].log_softmax(0).tolist()
            candidates += [(score + g, [*tokens, t]) for g, t in zip(gains, allowed, strict=True)]
        beams = sorted((c for c in candidates if c[1] != [END]), reverse=True)[:width]
    return [token for token in max(beams, key=lambda b: b[0] / len(b[1]))[1] if token != END]


@settings(max_examples=12)
@given(st.integers(0, 999), st.sampled_from([1, 2, 4]), st.sampled_from(["pre", "post"]))
def test_batched_cached_search_equals_a_plain_one(seed, width, norm):
    draw, network = random.Random(seed), network_that_ends(norm=norm)
    sources = [random_tokens(draw) for _ in range(7)]
    limits = [draw.randint(1, 12) for _ in sources]
    expected = [
        plain_beam_search(network, *job, width) for job in zip(sources, limits, strict=True)
    ]
    assert search(TorchEngine(network, width), sources, 5, limits) == expected


def test_the_peers_compute_the_same_model(tmp_path):
    import ctranslate2

    network, draw = random_network(norm="post", decoder_layers=2), random.Random(0)
    with torch.no_grad():
        network.decoder().output.bias[:FIRST_TEXT_ID] = -100
    sources = [random_tokens(draw) for _ in range(5)]
    ours = search(TorchEngine(network, 1), sources, 5, [10] * 5)

    marian, padded = peers.to_marian(network).eval(), pad(sources)
    generated = marian.generate(padded, attention_mask=padded != 0, max_new_tokens=10)
    assert generated[:, 1:].tolist() == ours
    peers.to_ctranslate2(network, tmp_path)
    results = ctranslate2.Translator(str(tmp_path)).translate_batch(
        [list(map(str, source)) for source in sources], beam_size=1, max_decoding_length=10
    )
    assert [list(map(int, result.hypotheses[0])) for result in results] == ours


@pytest.mark.parametrize(("beam", "norm"), [(1, "post"), (3, "pre")])
@torch.inference_mode()
def test_8_bit_logits_are_close_to_exact_ones_and_ignore_the_rest_of_the_batch(beam, norm):
    draw = random.Random(0)
    network = network_that_ends(norm=norm, width=120, max_source_tokens=202)
    sources, fast = [random_tokens(draw, 300, 200) for _ in range(6)], OnnxEngine(network, beam)
    exact, batch = TorchEngine(network, beam).start(sources, 5, 8), fast.start(sources, 5, 8)
    alone = [fast.start([source], 5, 8) for source in sources]
    torch.manual_seed(0)
    ancestry = torch.randint(beam, (6, beam, 8), dtype=torch.int32)
    for position in range(8):
        if position == 4:
            exact.keep([1, 4]), batch.keep([1, 4])
            alone, ancestry = [alone[1], alone[4]], ancestry[[1, 4]]
        ancestry[:, :, position] = torch.arange(beam)
        tokens = torch.randint(FIRST_TEXT_ID, 300, (len(alone), beam))
        wanted, found = (each.logits(tokens, position, ancestry) for each in (exact, batch))
        assert (found - wanted)[:, 6:300].norm() < 0.04 * wanted[:, 6:300].norm()
        own = [each.logits(tokens[[i]], position, ancestry[[i]]) for i, each in enumerate(alone)]
        assert torch.equal(torch.cat(own), found)


@pytest.mark.parametrize("beam", [1, 4])
def test_8_bits_on_several_threads_give_a_trained_models_summaries(tiny_models, beam):
    documents = [english for english, _ in PAIRS] * 5
    expected = Summarizer.load(tiny_models / "summarizer", beam).summarize(documents)
    torch.set_num_threads(2)
    try:
        fast = Summarizer.load(tiny_models / "summarizer", beam, int8=True)
        assert fast.summarize(documents) == expected
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(1)


@pytest.mark.parametrize("int8", [False, True])
def test_a_summary_depends_on_its_own_document_alone(tiny_models, int8):
    summarizer = Summarizer.load(tiny_models / "summarizer", int8=int8)
    documents = [PAIRS[0][0], "", "rain " * 500, PAIRS[3][0], "(…)", PAIRS[1][0]]
    summarize = partial(summarizer.summarize, check_language=False)
    together = summarize(documents)
    assert together == [summarize([document])[0] for document in documents]
    assert [bool(summary) for summary in together] == [True, False, True, True, False, True]
    with pytest.raises(TypeError, match="list of documents"):
        summarizer.summarize("one text")
