"""VieSum's corpora, by name."""

from pathlib import Path

from ringkas.common.workspace import Splits
from ringkas.corpora import synthetic_vietnamese, vietnews, wikilingua

_PUBLIC = {"vietnews": vietnews, "wikilingua": wikilingua}


def download_corpus(name: str) -> Path:
    return _PUBLIC[name].download()


def read_corpus(name: str) -> Splits:
    if name == "synthetic":
        return synthetic_vietnamese.generate()
    return _PUBLIC[name].read(download_corpus(name))
