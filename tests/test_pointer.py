"""The lexicon, the pointer, and decoding without loops."""

import random
from collections import Counter
from itertools import pairwise

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from ringkas.inference.engine import TorchEngine
from ringkas.inference.onnx_engine import OnnxEngine
from ringkas.inference.search import search
from ringkas.models.transformer import pad
from ringkas.text.lexicon import explained_shares, learn_lexicon
from ringkas.text.subwords import END, FIRST_TEXT_ID
from ringkas.training.loop import Trainer
from ringkas.training.objective import decoder_losses
from tests.helpers import DEMO, random_network, random_tokens

SIZE, WORDS, NAMES = 3000, 100, range(300, 3000)
POINTER = {"translations": 3, "free_tokens": 64}


def cipher(draw, count, names=NAMES[:-50]):
    """Word `n` translates as `n + 100`, and a name stays as it is."""
    pairs = []
    for _ in range(count):
        english = draw.sample(range(FIRST_TEXT_ID, WORDS), draw.randint(3, 7))
        english.insert(draw.randrange(3), draw.choice(names))
        pairs.append((english, [token + WORDS * (token < WORDS) for token in english]))
    return pairs


def pointing_network(**changes):
    network = random_network(SIZE, pointer=POINTER, tie_embeddings=True, **changes)
    lexicon = learn_lexicon(cipher(random.Random(0), 600), SIZE, 3, 64, NAMES)
    for name, table in vars(lexicon).items():
        network.decoder().pointer.get_buffer(name).copy_(table)
    return network, lexicon


def test_the_lexicon_finds_each_words_translation_and_spots_a_wrong_pair():
    _, lexicon = pointing_network()
    english = torch.arange(FIRST_TEXT_ID, WORDS)
    assert torch.equal(lexicon.translations[1, english, 0], english + WORDS)
    assert torch.equal(lexicon.translations[0, english + WORDS, 0], english)
    assert not set(NAMES) & {*lexicon.free.tolist(), *lexicon.translations.flatten().tolist()}
    right, other = cipher(random.Random(1), 2)
    good, bad = explained_shares([right, (right[0], other[1])], lexicon)
    assert (good, bad < 0.5) == (1, True)


def test_bf16_teaches_the_guidance_of_attention_as_fp32_does():
    network = pointing_network()[0].train()
    batch = [([3, *a, END], [5, *b, END]) for a, b in cipher(random.Random(3), 40)]
    found = []
    for bf16 in (False, True):
        decoder_losses(network, batch, 0, bf16)
        found.append(network.decoder().pointer.progress_bias.grad[:-2].clone())
    assert (found[1] - found[0]).norm() < 0.1 * found[0].norm()


def test_a_pointer_translates_and_copies_names_that_it_never_saw(tmp_path):
    network, _ = pointing_network(width=32)
    draw = random.Random(2)
    train = [([3, *a, END], [5, *b, END]) for a, b in cipher(draw, 4000)]
    training = DEMO.training.updated({"max_steps": 120, "validate_every": 120})
    Trainer(network, training, 0).fit(train, train[:20], tmp_path)
    test = cipher(draw, 50, NAMES[-50:])
    for engine in (TorchEngine(network, 1), TorchEngine(network, 3), OnnxEngine(network, 3)):
        found = search(
            engine,
            [[3, *a, END] for a, _ in test],
            5,
            [20] * 50,
            stop_loops=True,
            importance=[[1.0]] * 50,
        )
        assert sum(tokens == b for tokens, (_, b) in zip(found, test, strict=True)) >= 45


@pytest.mark.parametrize("engine", [TorchEngine, OnnxEngine])
@torch.inference_mode()
def test_decoding_step_by_step_gives_the_chances_that_training_sees(engine):
    network, _ = pointing_network(decoder_layers=2, width=48)
    decoder = network.decoder()
    decoder.pointer.progress_bias.normal_(std=0.1, generator=torch.Generator().manual_seed(0))
    decoder.output.bias[[token for token in range(FIRST_TEXT_ID) if token != END]] = -50
    pairs = [(a, b[:4]) for a, b in cipher(random.Random(3), 5)]
    sources, target = [[3, *a, END] for a, _ in pairs], pad([[5, *b] for _, b in pairs])
    wanted = -decoder.pointed_losses(target, pad(sources), *network.encoder(pad(sources)), 0)

    # The hypothesis moves between two slots, as a beam's does; the other slot writes noise.
    decoding, ancestry = engine(network, 2).start(sources, 5, 4), torch.zeros(5, 2, 4).int()
    for position in range(4):
        slot, tokens = position % 2, torch.full((5, 2), 5 if position == 0 else 110)
        tokens[:, slot], ancestry[:, :, position] = target[:, position], torch.arange(2)
        logits = decoding.logits(tokens, position, ancestry).view(5, 2, -1)[:, slot]
        own = decoding.pointing.columns == target[:, position + 1, None]
        found = logits.where(own, -torch.inf).amax(dim=1)
        tolerance = 1e-4 if engine is TorchEngine else 0.3
        torch.testing.assert_close(found, wanted[:, position], atol=tolerance, rtol=0)
        ancestry[:, :, position] = slot


@settings(max_examples=10)
@given(st.integers(0, 999), st.sampled_from([1, 3]))
def test_no_phrase_repeats_unless_the_source_repeats_one(seed, beam):
    draw, network = random.Random(seed), random_network(12)
    with torch.no_grad():
        network.decoder().output.bias[END] = -50
    plain, stuttering = draw.sample(range(6, 12), 6), random_tokens(draw, 12, 4) * 6
    engine = TorchEngine(network, beam)
    free, _ = search(engine, [plain, stuttering], 5, [30, 30])
    held, allowed = search(engine, [plain, stuttering], 5, [30, 30], stop_loops=True)

    def most(tokens, length):
        return max(Counter(zip(*(tokens[i:] for i in range(length)), strict=False)).values())

    assert len(held) == 30
    assert most(held, 4) == 1 < most(free, 4)
    assert all(held[i : i + n] != held[i + n : i + 2 * n] for n in (1, 2, 3) for i in range(30))
    assert 1 < most(allowed, 4) <= most(stuttering, 3)


def test_a_literal_pointer_adds_no_name_and_repeats_no_number():
    (network, lexicon), mark, number = pointing_network(), 290, NAMES[0]
    pointer, name = network.decoder().pointer, 280
    with torch.no_grad():
        pointer.free[-2:] = torch.tensor([mark, name])
        network.decoder().output.bias[[END, mark, name]] = torch.tensor([-50.0, 9, 9])
    engine, source = TorchEngine(network, 2), [3, 10, 11, number, 12, number, END]

    def written(importance, marks):
        weights = [[importance if token == number else 1 for token in source]]
        return search(engine, [source], 5, [30], True, weights, marks)[0]

    assert (mark, name) in list(pairwise(written(2, ())))[2:]
    offered = {*source, *lexicon.translations[1, source].flatten().tolist()}
    after_marks = {b for a, b in pairwise(written(2, [mark])[2:]) if a == mark}
    assert after_marks and after_marks <= offered

    with torch.no_grad():
        network.decoder().output.bias.fill_(-50)  # so that it can only copy
    engine = TorchEngine(network, 2)
    assert written(2, [mark]).count(number) == 2 < written(2, ()).count(number)
