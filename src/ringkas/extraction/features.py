"""What the selector sees of each sentence. None of it is particular to a language."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ringkas.text.articles import open_quotes
from ringkas.text.cleaning import words

BUCKETS = 4096  # for hashed words; 0 stands for none
_PLACES = 8
_CUE_WORDS = 24
MEASURES = _PLACES + 20
_BRACKETED = re.compile(r"\([^()]*\)")


class Features(NamedTuple):
    measures: NDArray[np.float32]  # [sentences, MEASURES]
    cues: NDArray[np.int64]  # [sentences, words]: the two first and last by place, then the rest


def scored_words(sentence: str) -> list[str]:
    return words(_BRACKETED.sub(" ", sentence))


def describe(sentences: Sequence[str]) -> Features:
    tokens = list(map(scored_words, sentences))
    count, lengths = len(sentences), list(map(len, tokens))
    spread = Counter(word for own in tokens for word in set(own))
    # Short words are mostly function words, in any language.
    topics = [{word for word in own if len(word) > 3} for own in tokens]
    names = [{w for t in s.split()[1:] if t[0].isupper() for w in words(t)} for s in sentences]
    seen: set[str] = set()
    rows, quoting = [], False
    for index, (sentence, topic, before) in enumerate(
        zip(sentences, topics, accumulate(lengths, initial=0), strict=False)
    ):
        size, quotes = len(topic) + 1, open_quotes(sentence)
        rows.append(
            [
                *(index == place for place in range(_PLACES)),
                min(4.0, math.log1p(index)) / 2,
                index / count,
                index == count - 1,
                min(4.0, math.log(count)) / 2,
                min(before, 200) / 100,
                min(before + lengths[index], 200) / 100,
                min(lengths[index], 60) / 20,
                math.log1p(lengths[index]) / 2,
                sum(math.log(spread[word]) for word in topic) / size / math.log(count + 1) * 3,
                sum(spread[word] > 1 for word in topic) / size,
                len(topic & topics[0]) / size * (index > 0) * 2,
                len(topic & topics[index - 1]) / size * (index > 0) * 2,
                len(topic - seen) / size,
                min(3.0, sum(spread[word] > 1 for word in topic - seen) / 4),
                min(3.0, sum(math.log(spread[word] or 1) for word in names[index] - seen) / 3),
                len(names[index]) / (lengths[index] + 1) * 2,
                any(map(str.isdigit, sentence)),
                quoting or sentence[0] in '"“',
                quotes < 0 or bool(re.search(r'[,.!?]["”] ', sentence)),
                ":" in sentence or sentence.endswith("?"),
            ]
        )
        seen |= topic | names[index]
        quoting = quotes > 0 or (quoting and quotes == 0)
    cues = np.zeros((count, _CUE_WORDS), np.int64)
    for row, own in zip(cues, tokens, strict=True):
        ends = [f"{place} {own[place]}" for place in (0, 1, -2, -1) if len(own) > 1]
        for column, cue in enumerate([*ends, *own][:_CUE_WORDS]):
            row[column] = 1 + zlib.crc32(cue.encode()) % (BUCKETS - 1)
    return Features(np.array(rows, np.float32), cues)
