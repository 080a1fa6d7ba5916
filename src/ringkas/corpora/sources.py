"""Which files a profile needs, and where they come from."""

import csv
from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.config.base import Language, unknown
from ringkas.config.cross_lingual import Data
from ringkas.corpora import indosum, muse
from ringkas.corpora.downloads import Source

with Path(__file__).with_name("sources.tsv").open(encoding="utf-8") as _table:
    PINNED = {
        row["name"]: Source(row["name"], row["url"], row["sha256"])
        for row in csv.DictReader(_table, delimiter="\t")
    }


def _named(prefix: str) -> list[Source]:
    return [source for name, source in PINNED.items() if name.startswith(prefix)]


INDOSUM_DEV = _named("indosum/")
INDOSUM = Source(
    "indosum.tar.gz",
    "https://drive.google.com/uc?id=1OgYbPfXFAv3TbwP1Qcwt_CC9cVWSJaco",
    inspect=lambda path: indosum.inspect_archive(path, INDOSUM_DEV[0].sha256),
    google_drive=True,
)
DICTIONARY = Source(
    "muse/en-id.txt",
    "https://dl.fbaipublicfiles.com/arrival/dictionaries/en-id.txt",
    inspect=muse.inspect_dictionary,
)
PARALLEL = {
    "bppt": _named("BPPT"),
    **{
        name: _named(f"parallel/{name}/")
        for name in ("smeru", "ausaid", "bbc", "globalvoices", "gareng", "iwslt17", "alt")
    },
}
NEWS = {"validation": _named("parallel/news/valid"), "test": _named("parallel/news/test")}
FLORES = _named("parallel/flores/")  # for reporting only


def muse_vectors(language: Language) -> Source:
    name = f"wiki.multi.{language}.vec"
    url = f"https://dl.fbaipublicfiles.com/arrival/vectors/{name}"
    return Source(f"muse/{name}", url, inspect=muse.inspect_vectors)


def parallel_sources(data: Data) -> dict[str, list[Source]]:
    for name in data.parallel:
        if name not in (known := [*PARALLEL, "muse"]):
            raise RingkasError(f"data.parallel: {unknown('corpus', name, known)}")
    return {name: PARALLEL[name] for name in data.parallel if name != "muse"}


def flores_sources(data: Data) -> list[Source]:
    """ALT has some of its sentences, which must stay out of training."""
    return FLORES if "alt" in data.parallel else []


def sentence_sources(data: Data) -> list[Source]:
    """For the paper's `Tran`."""
    return [] if data.articles == "custom" else PARALLEL["bppt"]


def dictionary_sources(data: Data) -> list[Source]:
    """The paper's aligned vectors need it, even where the translator does not learn from it."""
    return [DICTIONARY] if data.articles != "custom" or "muse" in data.parallel else []


def corpus_sources(data: Data) -> list[Source]:
    if data.articles == "synthetic":
        return []
    groups = [
        {"indosum": [INDOSUM], "indosum_dev": INDOSUM_DEV, "custom": []}[data.articles],
        sentence_sources(data),
        *parallel_sources(data).values(),
        flores_sources(data),
        *NEWS.values(),
        dictionary_sources(data),
    ]
    return list(dict.fromkeys(source for group in groups for source in group))
