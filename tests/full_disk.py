"""Run by test_faults.py on a disk of a few megabytes. It prints each case that holds."""

import hashlib
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import torch

from ringkas.common.errors import RingkasError
from ringkas.corpora.downloads import Source, fetch
from ringkas.training.loop import Trainer
from ringkas.translation.cache import TranslationCache
from tests.helpers import DEMO, copy_task, loopback, random_network

DISK = Path(sys.argv[1])
FILLER = DISK / "filler"


def fill():
    with pytest.raises(OSError, match="No space"):
        FILLER.write_bytes(bytes(2**24))
    os.truncate(FILLER, FILLER.stat().st_size - 2**13)  # so that a write gets under way


@contextmanager
def running_out():
    """These two are the errors that a command turns into one message."""
    with pytest.raises((RingkasError, OSError), match=r"No space left|disk is full"):
        yield
    FILLER.unlink()


def checkpoint():
    def fit(name, fill_at=None):
        class Filling(Trainer):
            def step(self, batch, number):
                steps.append(number)
                if number == fill_at:
                    fill()
                return super().step(batch, number)

        network, steps = random_network(dropout=0.2), []
        settings = DEMO.training.updated({"max_steps": 12, "checkpoint_seconds": 0})
        Filling(network, settings, 0).fit(copy_task(150), copy_task(9), DISK / name)
        return network.state_dict(), steps

    with running_out():
        fit("disturbed", fill_at=7)
    weights, steps = fit("disturbed")
    assert steps[0] == 7
    torch.testing.assert_close(weights, fit("calm")[0], rtol=0, atol=0)


def download():
    content, os.environ["RINGKAS_DATA_DIR"] = os.urandom(2**20), str(DISK / "downloads")
    with loopback(lambda *_: (200, content)) as address:
        source = Source("corpus.zip", address, hashlib.sha256(content).hexdigest())
        fill()
        with running_out():
            fetch(source)
        assert list((DISK / "downloads").iterdir()) == []
        assert fetch(source).read_bytes() == content


def translations():
    cache = TranslationCache(DISK / "translations.sqlite", "ours")
    first, second = ({f"{part} {n}": f"kalimat {n}" for n in range(2000)} for part in "ab")
    cache.store("id", first)
    fill()
    with running_out():
        cache.store("id", second)
    assert cache.find("id", first | second) == first
    cache.store("id", second)
    assert cache.find("id", first | second) == first | second


for case in (checkpoint, download, translations):
    case()
    print(case.__name__)
