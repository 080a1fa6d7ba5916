import json
import random
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from torch.nn.functional import cross_entropy

from ringkas.common.errors import RingkasError
from ringkas.inference.engine import TorchEngine
from ringkas.inference.search import search
from ringkas.models.layers import dropout
from ringkas.models.saving import TextModel
from ringkas.models.transformer import pad
from ringkas.reporting.tables import training_table
from ringkas.summarization.summarizer import Summarizer
from ringkas.text.cleaning import clean
from ringkas.training import objective
from ringkas.training.batches import epoch_batches
from ringkas.training.loop import Trainer
from ringkas.training.optimizer import Optimizer, learning_rate
from ringkas.training.seeds import train_seeds
from tests.helpers import DEMO, PAIRS, copy_task, memorize, profile, random_network, random_tokens

PAPER = profile("paper").training


def gradients(network):
    return torch.cat([parameter.grad.flatten() for parameter in network.parameters()])


@pytest.mark.parametrize(
    ("norm", "tied", "smoothing", "bf16"),
    [("post", False, 0, False), ("pre", True, 0.1, False), ("post", False, 0, True)],
)
def test_loss_and_gradients_match_a_plain_reference(monkeypatch, norm, tied, smoothing, bf16):
    monkeypatch.setattr(objective, "_CPU_SLICE_FLOATS", 24 * 60)
    draw, network = random.Random(0), random_network(2500, 2, norm=norm, tie_embeddings=tied)
    batch = [tuple(random_tokens(draw, 2500) for _ in range(3)) for _ in range(12)]
    losses = objective.decoder_losses(network.train(), batch, smoothing, bf16)
    ours = gradients(network)

    network.zero_grad(set_to_none=False)
    source, *targets = map(pad, zip(*batch, strict=True))
    memory, mask = network.encoder(source)
    expected = [
        cross_entropy(
            decoder.output(decoder(target[:, :-1], memory, mask)).flatten(0, 1),
            target[:, 1:].flatten(),
            ignore_index=0,
            label_smoothing=smoothing,
        )
        for decoder, target in zip(network.decoders, targets, strict=True)
    ]
    sum(expected).backward()
    tolerance = 0.1 if bf16 else 1e-5
    torch.testing.assert_close(losses, torch.stack(expected), rtol=tolerance / 10, atol=0)
    assert (ours - gradients(network)).norm() < tolerance * ours.norm()


def test_adam_and_its_schedule_are_the_transformers():
    for step in (1, 4000, 20_000):
        expected = 300**-0.5 * min(step**-0.5, step * 4000**-1.5)
        assert learning_rate(PAPER, 300, step) == pytest.approx(expected)
    ours, plain = random_network(), random_network()
    optimizer = Optimizer(ours, PAPER.updated({"warmup_steps": 2}), bf16=False)
    reference = torch.optim.Adam(plain.parameters(), betas=(0.9, 0.98), eps=1e-9)
    for step in (1, 2, 3):
        for a, b in zip(ours.parameters(), plain.parameters(), strict=True):
            a.grad = torch.randn_like(a)
            b.grad = a.grad.clone()
        reference.param_groups[0]["lr"] = 24**-0.5 * min(step**-0.5, step * 2**-1.5)
        optimizer.update(step)
        reference.step()
    torch.testing.assert_close(ours.state_dict(), plain.state_dict())


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(999, 333), 0.1)
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.003)
    assert dropped.mean() == pytest.approx(1, abs=0.003)


@given(st.integers(1, 9), st.integers(1, 60), st.none() | st.integers(16, 60))
def test_an_epoch_holds_every_example_once(size, pool, tokens):
    examples = copy_task(50)
    settings = PAPER.updated({"batch_size": size, "shuffle_pool": pool, "batch_tokens": tokens})
    batches = epoch_batches(examples, settings, 1, 0)
    assert sorted(example for batch in batches for example in batch) == sorted(examples)
    assert max(map(len, batches)) <= size
    assert all(sum(len(a) + len(b) for a, b in batch) <= (tokens or 999) for batch in batches)


def test_a_second_decoder_changes_no_starting_weight():
    single, double = random_network().state_dict(), random_network(decoders=2).state_dict()
    assert all(torch.equal(weight, double[name]) for name, weight in single.items())


def test_vectors_start_the_encoder_and_both_decoders():
    network, table = random_network(decoders=2), torch.zeros(40, 24)
    before = network.encoder.embedding.detach().clone()
    table[7] = 1
    network.start_from_vectors(table, [2 * table, 3 * table])
    assert [stack.embedding[7, 0] for stack in (network.encoder, *network.decoders)] == [1, 2, 3]
    assert torch.equal(network.encoder.embedding[8:], before[8:])


def test_a_tiny_model_learns_to_copy_unseen_sequences(tmp_path):
    network, test = random_network(16, width=32), copy_task(50, seed=2)
    settings = DEMO.training.updated({"max_steps": 400, "validate_every": 100})
    Trainer(network, settings, 0).fit(copy_task(4000), copy_task(50, seed=1), tmp_path)
    found = search(TorchEngine(network, 1), [source for source, _ in test], 5, [10] * 50)
    assert sum(tokens == s[1:-1] for tokens, (s, _) in zip(found, test, strict=True)) >= 45


@pytest.mark.parametrize(("norm", "tied"), [("post", False), ("pre", True)])
def test_every_architecture_remembers_after_a_save_and_a_load(tmp_path, norm, tied):
    memorize(tmp_path / "m", "summarize", [("en", "id")], False, norm=norm, tie_embeddings=tied)
    english, indonesian = zip(*PAIRS, strict=True)
    for beam in (1, 4):
        assert Summarizer.load(tmp_path / "m", beam).summarize(english) == [*map(clean, indonesian)]


def test_the_second_decoder_is_not_saved(tiny_models, tmp_path):
    model = TextModel.load(tiny_models / "summarizer", torch.device("cpu"))
    TextModel.build(model.config, model.source, model.target, model.source).save(tmp_path / "m")
    assert not any("decoders.1" in name for name in load_file(tmp_path / "m/model.safetensors"))


def test_a_damaged_or_newer_model_gets_a_message(tiny_models, tmp_path):
    TextModel.load(tiny_models / "summarizer", torch.device("cpu")).save(folder := tmp_path / "m")
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(RingkasError, match="damaged"):
        Summarizer.load(folder)
    (folder / "config.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(RingkasError, match="upgrade Ringkas"):
        Summarizer.load(folder)


class Killed(Exception):
    pass


def fit(folder, die_at=None, data=None, **changes):
    class Mortal(Trainer):
        def step(self, batch, number):
            if number == die_at:
                raise Killed
            return super().step(batch, number)

    network = random_network(dropout=0.2)
    base = {"max_steps": 14, "validate_every": 4, "checkpoint_seconds": 0, "warmup_steps": 2}
    trainer = Mortal(network, DEMO.training.updated(base | changes), 3)
    return network, trainer.fit(data or copy_task(150), copy_task(20, seed=1), folder)


@pytest.mark.parametrize(("optimizer", "die_at"), [("adam", 6), ("muon", 10)])
def test_resuming_is_exact(tmp_path, capsys, optimizer, die_at):
    whole, expected = fit(tmp_path / "a", optimizer=optimizer)
    with pytest.raises(Killed):
        fit(tmp_path / "b", die_at, optimizer=optimizer)
    resumed, progress = fit(tmp_path / "b", optimizer=optimizer)
    assert f"Resuming from step {die_at - 1}" in capsys.readouterr().err
    assert progress.curve == expected.curve
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("change", [{"learning_rate": 0.001}, {"data": copy_task(150, seed=9)}])
def test_another_runs_checkpoint_is_not_resumed(tmp_path, capsys, change):
    with pytest.raises(Killed):
        fit(tmp_path / "a", 5)
    assert fit(tmp_path / "a", **change)[1].curve == fit(tmp_path / "b", **change)[1].curve
    assert "other data, settings or code; starting afresh" in capsys.readouterr().err


def test_training_stops_early_and_keeps_the_best_weights(tmp_path):
    network, progress = fit(tmp_path, data=copy_task(2), max_steps=500, patience=2)
    assert progress.step == progress.best_step + 8 < 500
    kept = objective.decoder_losses(network, copy_task(20, seed=1), 0, False)
    assert float(kept) == min(point["validation_loss"] for point in progress.curve)


def test_the_last_weights_can_be_kept_instead(tmp_path):
    network, progress = fit(tmp_path, data=copy_task(2), max_steps=500, patience=2, keep="last")
    kept = objective.decoder_losses(network, copy_task(20, seed=1), 0, False)
    assert float(kept) == progress.curve[-1]["validation_loss"] > progress.best_loss


@pytest.mark.parametrize("keep", ["best", "last"])
def test_the_report_gives_the_loss_of_the_weights_that_were_saved(tmp_path, keep):
    network, validation = random_network(), copy_task(20, seed=1)
    settings = DEMO.training.updated({"validate_every": 4, "patience": 2, "keep": keep})
    model = SimpleNamespace(network=network, save=lambda folder: None)
    records = train_seeds(lambda _: model, {0: None}, copy_task(2), validation, settings, tmp_path)
    saved = objective.decoder_losses(network, validation, 0, False)
    assert training_table({"model": records}).rows[0][-2] == f"{float(saved):.3f}"


def test_a_loss_that_is_not_finite_stops_the_run(tmp_path):
    with pytest.raises(RingkasError, match="the loss is nan"):
        fit(tmp_path, learning_rate=1e30)
