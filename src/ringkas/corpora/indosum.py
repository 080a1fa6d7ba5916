"""IndoSum (Kurniawan and Louvan, 2018): tokenized news articles with summaries and labels."""

import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from sacremoses import MosesDetokenizer

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row, parse_jsonl, read_lines, stream_lines
from ringkas.common.workspace import Splits
from ringkas.corpora.archives import members

FOLD_1 = {
    "train": ("train.01.jsonl", 14_262),
    "validation": ("dev.01.jsonl", 750),
    "test": ("test.01.jsonl", 3_762),
}
_DEV_VALIDATION_ARTICLES = 150
_MOSES = MosesDetokenizer("en")  # it has no Indonesian rules; the punctuation is the same
# IndoSum's tokenizer also splits dates, scores, ordinals and suffixes, which Moses leaves apart.
_SPLIT_JOINTS = re.compile(r"(?<=\d) (/|-) (?=\d)|(?<=\bke) (-) (?=\d)|(?<=\w) (/) (?=\w)")
_SPLIT_REPEAT = re.compile(r"(\w{3}) - (?=\w*?\1(?:nya|an|kan)?\b)")  # as in `anak - anak`
_SPLIT_SUFFIX = re.compile(r" (?=-(?:nya|an|lah|mu|ku)\b)")
_ENDS_EARLIER_QUOTATION = re.compile(r'[^"]+[,.!?] "(?: [a-z,.]|$)')
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")


def detokenize(tokens: Sequence[str]) -> str:
    spaced = " ".join(" ".join(tokens).translate(_CURLY_QUOTES).split())
    # Moses takes a sentence's first quote for an opening one, so lend it the one that it lacks.
    lent = ['"'] if _ENDS_EARLIER_QUOTATION.match(spaced) else []
    text = _MOSES.detokenize(lent + spaced.split(), unescape=False)[len(lent) :]
    text = _SPLIT_JOINTS.sub(lambda match: match[0].strip(), text)
    text = _SPLIT_REPEAT.sub(r"\1-", text)
    return _SPLIT_SUFFIX.sub("", text).replace(" - - ", " - ")


def read_articles(lines: Iterable[str], name: object) -> list[Row]:
    articles = []
    for number, row in parse_jsonl(lines, name):
        try:
            sentences = [
                (detokenize(tokens), label)
                for paragraph, labels in zip(row["paragraphs"], row["gold_labels"], strict=True)
                for tokens, label in zip(paragraph, labels, strict=True)
            ]
            articles.append(
                {
                    "id": row["id"],
                    "document_ina": [text for text, _ in sentences if text],
                    "labels": [label for text, label in sentences if text],
                    "summary_ina": list(filter(None, map(detokenize, row["summary"]))),
                }
            )
        except (KeyError, TypeError, ValueError) as error:
            raise RingkasError(f"{name}, line {number}: not an IndoSum row ({error!r})") from None
    return articles


def read_dev_folds(paths: Sequence[Path]) -> Splits:
    """The first fold's development set for validation and test, the other folds' for training."""
    held_out, *others = (read_articles(read_lines(path), path) for path in paths)
    taken = {article["id"] for article in held_out}
    train = {a["id"]: a for articles in others for a in articles if a["id"] not in taken}
    return {
        "train": list(train.values()),
        "validation": held_out[:_DEV_VALIDATION_ARTICLES],
        "test": held_out[_DEV_VALIDATION_ARTICLES:],
    }


def read_fold_1(archive: Path) -> Splits:
    return {
        split: read_articles(stream_lines(io.BytesIO(content), archive), f"{archive}: {split}")
        for split, content in _fold_1_files(archive).items()
    }


def inspect_archive(archive: Path, dev_sha256: str | None) -> None:
    files = _fold_1_files(archive)
    for split, (name, expected) in FOLD_1.items():
        if (rows := len(files[split].splitlines())) != expected:
            raise RingkasError(f"IndoSum's {name} has {rows:,} rows, not {expected:,}")
    if hashlib.sha256(files["validation"]).hexdigest() != dev_sha256:
        raise RingkasError("IndoSum's dev.01.jsonl is not the published file")


def _fold_1_files(archive: Path) -> dict[str, bytes]:
    wanted = {name for name, _ in FOLD_1.values()}
    inside = members(archive, lambda name: PurePosixPath(name).name in wanted)
    found = {PurePosixPath(name).name: stream.read() for name, stream in inside}
    if missing := sorted(wanted - found.keys()):
        raise RingkasError(f"the IndoSum archive lacks {', '.join(missing)}")
    return {split: found[name] for split, (name, _) in FOLD_1.items()}
