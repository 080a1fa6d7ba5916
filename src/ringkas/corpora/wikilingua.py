"""WikiLingua's Vietnamese (Ladhak et al., 2020): how-to guides, in the split that VieSum used."""

from pathlib import Path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import aligned, stream_lines
from ringkas.common.workspace import Splits
from ringkas.corpora.archives import members
from ringkas.corpora.downloads import DownloadFailed, Source, fetch
from ringkas.text.sentences import split_sentences
from ringkas.text.unicode import normalized

SIZES = {"train": 13_707, "validation": 1_957, "test": 3_917}
_FILES = {
    split: (f"vietnamese/{stem}.src.vi", f"vietnamese/{stem}.tgt.vi")
    for split, stem in (("train", "train"), ("validation", "val"), ("test", "test"))
}


def _pairs(archive: Path) -> dict[str, list[tuple[str, str]]]:
    """Each split's documents with their summaries, whichever folder holds `vietnamese/`."""
    wanted = tuple(name for names in _FILES.values() for name in names)
    lines = {
        "/".join(name.split("/")[-2:]): list(stream_lines(stream, f"{archive}: {name}"))
        for name, stream in members(archive, lambda name: name.endswith(wanted))
    }
    if missing := [name for name in wanted if name not in lines]:
        raise RingkasError(f"the WikiLingua archive has no {missing[0]}")
    return {split: aligned(*((n, lines[n]) for n in names)) for split, names in _FILES.items()}


def read(archive: Path) -> Splits:
    def text(line: str) -> str:
        """One sentence a line, as in Vietnews."""
        return "\n".join(split_sentences(normalized(line)))

    return {
        split: [
            {"id": f"{split}/{number}", "document": text(document), "summary": text(summary)}
            for number, (document, summary) in enumerate(pairs, 1)
        ]
        for split, pairs in _pairs(archive).items()
    }


def _inspect(archive: Path) -> None:
    for split, pairs in _pairs(archive).items():
        if len(pairs) != SIZES[split]:
            raise RingkasError(f"WikiLingua has {len(pairs):,} {split} lines, not {SIZES[split]:,}")


# The GEM benchmark's copy of the one language, and the authors' archive of all eighteen.
ONE_LANGUAGE = Source(
    "wikilingua/vietnamese.zip",
    "https://storage.googleapis.com/huggingface-nlp/datasets/gem/gem_wikilingua_full/vietnamese.zip",
    inspect=_inspect,
)
OFFICIAL = Source(
    "wikilingua/archive",
    "https://drive.google.com/uc?id=1sTCB5NDPq6vUOlxR29DbvSssErvXLD1d",
    inspect=_inspect,
    google_drive=True,
)


def download() -> Path:
    try:
        return fetch(ONE_LANGUAGE, OFFICIAL)
    except DownloadFailed as error:
        say(f"warning: {error}")
        return fetch(OFFICIAL)
