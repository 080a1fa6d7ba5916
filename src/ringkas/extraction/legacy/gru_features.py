"""What the GRU selector sees of each sentence. None of it is particular to a language."""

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
_BRACKETED = re.compile(r"\([^()]*\)")


class Features(NamedTuple):
    measures: NDArray[np.float32]  # [sentences, MEASURES]
    cues: NDArray[np.int64]  # [sentences, words]: the two first and last by place, then the rest


def scored_words(sentence: str) -> list[str]:
    return words(_BRACKETED.sub(" ", sentence))


class _Scalars(NamedTuple):
    """A sentence's measures. The divisors and caps bring each to between about 0 and 3."""

    log_position: float
    relative_position: float
    is_last: bool
    log_sentence_count: float
    hundreds_of_words_before: float
    hundreds_of_words_to_its_end: float
    length_in_twenties: float
    log_length: float
    mean_log_topic_frequency: float
    recurring_topic_share: float
    overlap_with_first: float
    overlap_with_previous: float
    new_topic_share: float
    new_recurring_topics: float
    new_name_frequency: float
    name_share: float
    has_digit: bool
    starts_in_quotation: bool
    ends_quotation: bool
    has_colon_or_asks: bool


MEASURES = _PLACES + len(_Scalars._fields)


def describe(sentences: Sequence[str]) -> Features:
    tokens = list(map(scored_words, sentences))
    count, lengths = len(sentences), list(map(len, tokens))
    frequency = Counter(word for sentence in tokens for word in set(sentence))  # in sentences
    # Short words are mostly function words, in any language.
    topics = [{word for word in sentence if len(word) > 3} for sentence in tokens]
    names = [{w for t in s.split()[1:] if t[0].isupper() for w in words(t)} for s in sentences]
    seen: set[str] = set()
    rows, quoting = [], False
    for index, (sentence, topic, before) in enumerate(
        zip(sentences, topics, accumulate(lengths, initial=0), strict=False)
    ):
        size, quotes = len(topic) + 1, open_quotes(sentence)
        topic_weight = sum(math.log(frequency[word]) for word in topic)
        name_weight = sum(math.log(frequency[word] or 1) for word in names[index] - seen)
        scalars = _Scalars(
            log_position=min(4.0, math.log1p(index)) / 2,
            relative_position=index / count,
            is_last=index == count - 1,
            log_sentence_count=min(4.0, math.log(count)) / 2,
            hundreds_of_words_before=min(before, 200) / 100,
            hundreds_of_words_to_its_end=min(before + lengths[index], 200) / 100,
            length_in_twenties=min(lengths[index], 60) / 20,
            log_length=math.log1p(lengths[index]) / 2,
            mean_log_topic_frequency=topic_weight / size / math.log(count + 1) * 3,
            recurring_topic_share=sum(frequency[word] > 1 for word in topic) / size,
            overlap_with_first=len(topic & topics[0]) / size * (index > 0) * 2,
            overlap_with_previous=len(topic & topics[index - 1]) / size * (index > 0) * 2,
            new_topic_share=len(topic - seen) / size,
            new_recurring_topics=min(3.0, sum(frequency[word] > 1 for word in topic - seen) / 4),
            new_name_frequency=min(3.0, name_weight / 3),
            name_share=len(names[index]) / (lengths[index] + 1) * 2,
            has_digit=any(map(str.isdigit, sentence)),
            starts_in_quotation=quoting or sentence[0] in '"“',
            ends_quotation=quotes < 0 or bool(re.search(r'[,.!?]["”] ', sentence)),
            has_colon_or_asks=":" in sentence or sentence.endswith("?"),
        )
        rows.append([*(index == place for place in range(_PLACES)), *scalars])
        seen |= topic | names[index]
        quoting = quotes > 0 or (quoting and quotes == 0)
    cues = np.zeros((count, _CUE_WORDS), np.int64)
    for row, said in zip(cues, tokens, strict=True):
        ends = [f"{place} {said[place]}" for place in (0, 1, -2, -1) if len(said) > 1]
        for column, cue in enumerate([*ends, *said][:_CUE_WORDS]):
            row[column] = 1 + zlib.crc32(cue.encode()) % (BUCKETS - 1)
    return Features(np.array(rows, np.float32), cues)
