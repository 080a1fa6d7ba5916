"""WikiLingua's Vietnamese (Ladhak et al., 2020): how-to guides, one example for each section."""

import pickle
import unicodedata
from bisect import bisect
from collections import OrderedDict, defaultdict
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, fingerprint
from ringkas.common.workspace import SPLITS, Splits
from ringkas.corpora.archives import members
from ringkas.corpora.downloads import Source, fetch
from ringkas.text.sentences import split_sentences

_PAPERS_SPLIT = (13_707, 1_957, 3_916)
_NAME = "vietnamese.pkl"
_CONTAINERS = {
    f"{kind.__module__}.{kind.__name__}": kind for kind in (dict, OrderedDict, defaultdict)
}


class _OnlyData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Every call that a pickle can make starts here."""
        if (wanted := f"{module}.{name}") not in _CONTAINERS:
            raise pickle.UnpicklingError(f"it asks for {wanted}, and only plain data is read")
        return _CONTAINERS[wanted]


def _guides(stream: IO[bytes], name: object) -> dict[str, list[Row]]:
    def text(section: Any, key: str) -> str:
        """One sentence a line, as in Vietnews."""
        return "\n".join(split_sentences(unicodedata.normalize("NFC", section[key])))

    try:
        return {
            url: [
                {"id": f"{url}#{title}", **{k: text(section, k) for k in ("document", "summary")}}
                for title, section in sections.items()
            ]
            for url, sections in _OnlyData(stream).load().items()
        }
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise RingkasError(f"{name} is not WikiLingua's {_NAME}: {error}") from None


def read(path: Path) -> Splits:
    """In the paper's proportions. Its own split is not published; ours parts no guide."""
    with path.open("rb") as stream:
        if stream.peek(1).startswith(pickle.PROTO):
            guides = _guides(stream, path)
        elif inside := next(members(path, lambda name: name.lower().endswith(_NAME)), None):
            guides = _guides(inside[1], path)
        else:
            raise RingkasError(f"the WikiLingua archive has no {_NAME}")
    total, placed = sum(map(len, guides.values())), 0
    edges = [total * part / sum(_PAPERS_SPLIT) for part in accumulate(_PAPERS_SPLIT[:-1])]
    splits: Splits = {split: [] for split in SPLITS}
    for url in sorted(guides, key=fingerprint):
        splits[SPLITS[bisect(edges, placed)]] += guides[url]
        placed += len(guides[url])
    return splits


def _inspect(path: Path) -> None:
    if not all(read(path).values()):
        raise RingkasError(f"{_NAME} has too few guides to split")


_URL = "https://drive.google.com/uc?id=1sTCB5NDPq6vUOlxR29DbvSssErvXLD1d"
OFFICIAL = Source("wikilingua/archive", _URL, inspect=_inspect, google_drive=True)
_ONE_LANGUAGE = Source(f"wikilingua/{_NAME}", _URL, inspect=_inspect)


def download() -> Path:
    return fetch(OFFICIAL, _ONE_LANGUAGE)
