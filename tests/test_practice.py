"""Practice articles: what they hold, whom they treat alike, and what they teach."""

import random
from collections import Counter

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from ringkas.config.learning import PracticeSettings
from ringkas.inference.engine import TorchEngine
from ringkas.inference.search import search
from ringkas.text.subwords import mark_source, mark_target
from ringkas.training.batches import epoch_batches, padded_length
from ringkas.training.loop import Trainer
from ringkas.training.objective import decoder_losses
from ringkas.training.practice import Practice
from tests.helpers import DEMO, copy_task, profile, random_network, random_tokens, shape
from tests.test_training import Killed, gradients

# Sentence n is three tokens, the first of which names it. Its Indonesian is 1,000 higher.
ENGLISH = [[100 + n, 7, 8] for n in range(120)]
TOKENS = {"en": ENGLISH, "id": [[1000 + token for token in sentence] for sentence in ENGLISH]}
REAL = [([3, 9, 1], [5, 9, 1]), ([3, 10, 1], [5, 10, 1])]


def phases(*rows, summary_words=6):
    keys = ("steps_share", "sentences", "real_share")
    listed = [dict(zip(keys, row, strict=True)) for row in rows]
    return PracticeSettings(summary_words=summary_words, phases=listed)


def practice(settings, tokens=TOKENS, writes=("id",), truncation="head", **changes):
    words = list(map(len, tokens["id"]))
    return Practice(settings, tokens, words, "en", writes, truncation, shape(**changes))


@given(st.integers(1, 5), st.integers(0, 4), st.integers(1, 12), st.integers(0, 99))
def test_a_summary_is_its_articles_opening_and_an_epoch_has_each_sentence_once(
    fewest, more, summary_words, seed
):
    settings = phases((1, (fewest, fewest + more), 0), summary_words=summary_words)
    examples = practice(settings, writes=("id", "en")).epoch(REAL, seed, 0, 0)
    for source, indonesian, english in examples:
        assert fewest <= len(source) // 3 <= fewest + more
        assert english[1:-1] == source[1 : len(english) - 1]
        assert indonesian[1:-1] == [1000 + token for token in english[1:-1]]
    for source, target, _ in examples[:-1]:  # the last one gets what is left
        assert len(target) == len(source) or summary_words <= len(target) - 2 < summary_words + 3
    assert sorted(t for _, _, english in examples for t in english[1:-1:3]) == [*range(100, 220)]


def test_real_articles_make_up_their_share_evenly():
    examples = practice(phases((1, (1, 1), 0.25))).epoch(REAL, 0, 0, 0)
    assert len(examples) == 160
    assert [examples.count(article) for article in REAL] == [20, 20]


def test_systems_get_the_same_articles_and_only_the_seed_and_the_epoch_change_them():
    def drawn(seed=1, epoch=0, **system):
        found = practice(phases((1, (2, 9), 0)), max_source_tokens=14, **system)
        return [(source[:7], target) for source, target, *_ in found.epoch(REAL, seed, epoch, 0)]

    assert drawn() == drawn(writes=("id", "en")) == drawn(truncation="head_tail")
    assert drawn(seed=2) != drawn() != drawn(epoch=1)


def fit(folder, die_at=None):
    seen = []

    class Mortal(Trainer):
        def step(self, batch, number):
            if number == die_at:
                raise Killed
            seen.append(max(len(source) for source, _ in batch) // 3)
            return super().step(batch, number)

    network = random_network(1300)
    changes = {"max_steps": 20, "validate_every": 10, "checkpoint_seconds": 0, "bucket_width": 4}
    trainer = Mortal(network, DEMO.training.updated(changes), 3)
    trainer.fit(REAL, REAL, folder, practice(phases((0.3, (1, 1), 0), (0.7, (4, 4), 0.1))))
    return network.state_dict(), seen


@pytest.mark.parametrize("die_at", [6, 7, 12])
def test_phases_keep_their_steps_and_resuming_is_exact(tmp_path, die_at):
    whole, sentences = fit(tmp_path / "a")
    assert sentences == [1] * 6 + [4] * 14
    with pytest.raises(Killed):
        fit(tmp_path / "b", die_at)
    resumed, rest = fit(tmp_path / "b")
    assert rest == sentences[die_at - 1 :]
    torch.testing.assert_close(resumed, whole, rtol=0, atol=0)


def test_practice_teaches_a_model_to_read_where_its_articles_alone_are_memorized(tmp_path):
    draw = random.Random(0)

    def articles(count):
        return [[draw.choices(range(6, 30), k=2) for _ in range(4)] for _ in range(count)]

    def examples(rows):
        texts = ([token for sentence in article for token in sentence] for article in rows)
        return [(mark_source(text, 34), mark_target(text[:4], 34, "id")) for text in texts]

    train, test = articles(20), examples(articles(40))
    sentences = [sentence for article in train for sentence in article]
    extra = practice(phases((1, (4, 4), 0.1), summary_words=4), dict.fromkeys(TOKENS, sentences))

    def right(name, extra):
        network = random_network(30, width=32)
        settings = DEMO.training.updated({"max_steps": 250, "keep": "last", "patience": 99})
        Trainer(network, settings, 0).fit(examples(train), test, tmp_path / name, extra)
        found = search(TorchEngine(network, 1), [source for source, _ in test], 5, [6] * 40)
        pairs = zip(found, test, strict=True)
        return sum((Counter(ours) & Counter(target)).total() for ours, (_, target) in pairs) / 160

    assert right("with", extra) > 0.75 > 0.5 > right("without", None)


def test_buckets_hold_every_example_in_few_shapes_and_padding_changes_no_gradient():
    draw = random.Random(0)
    examples = [(random_tokens(draw, 40, 32), random_tokens(draw, 40, 32)) for _ in range(3000)]
    changes = {"batch_size": 999, "batch_tokens": 400, "shuffle_pool": 9999, "bucket_width": 8}
    batches = epoch_batches(examples, DEMO.training.updated(changes), 1, 0)
    assert sorted(example for batch in batches for example in batch) == sorted(examples)
    shapes = [
        (len(batch), *(padded_length(max(map(len, side)), 8) for side in zip(*batch, strict=True)))
        for batch in batches
    ]
    assert all(size * (source + target) <= 400 for size, source, target in shapes)
    assert len(set(shapes)) < len(shapes) / 10

    def gradient(width):
        network = random_network(max_source_tokens=10).train()
        decoder_losses(network, copy_task(9), 0.1, False, bucket_width=width)
        return gradients(network)

    torch.testing.assert_close(gradient(16), gradient(1))


def test_only_small_practises_and_a_recipe_must_be_whole():
    assert profile("small").training.practice
    assert profile("paper").training.practice is None
    with pytest.raises(ValidationError, match=r"add up to 1, and not to 0\.9"):
        phases((0.5, (1, 1), 0), (0.4, (2, 3), 0))
    with pytest.raises(ValidationError, match="the fewest first"):
        phases((1, (3, 2), 0))
    with pytest.raises(ValidationError, match="unknown setting 'practice'"):
        DEMO.translator.trained.training.updated({"practice": None})
