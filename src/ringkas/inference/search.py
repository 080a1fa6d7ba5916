"""Batched beam search with a key-value cache. A beam of one is greedy decoding.

Shapes: B documents, K hypotheses for each, T positions, V vocabulary.
"""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor

from ringkas.inference.engine import Engine
from ringkas.inference.pointing import BLOCK, Pointing
from ringkas.inference.repetition import allowance, repetitions
from ringkas.text.subwords import END, FIRST_TEXT_ID, PAD


def _top(scores: Tensor, count: int) -> Tensor:
    """The columns of each row's highest scores. PyTorch's `topk` is not vectorized on a CPU."""
    if scores.is_cpu and count == 1:
        return torch.from_numpy(scores.numpy().argmax(axis=1, keepdims=True))
    if scores.is_cuda or scores.shape[1] <= count * BLOCK:
        return scores.topk(count).indices
    # They all lie in the blocks with the highest maxima.
    blocks = scores.view(len(scores), -1, BLOCK)
    best = blocks.amax(dim=2).topk(count).indices
    inside = blocks.take_along_dim(best[:, :, None], dim=1).flatten(1).topk(count).indices
    return best.gather(1, inside // BLOCK) * BLOCK + inside % BLOCK


class _Beams:
    """The hypotheses of the documents that are still being decoded."""

    def __init__(
        self,
        engine: Engine,
        count: int,
        start: int,
        steps: int,
        allowances: Tensor | None,
        rewarded: bool,
        case_marks: Tensor | None,
    ) -> None:
        self.width, shape = engine.beam, (count, engine.beam)
        self.allowances, self.rewarded, self.case_marks = allowances, rewarded, case_marks
        slots = torch.arange(self.width, dtype=torch.int32, device=engine.device)
        self.newest = slots.new_full(shape, start, dtype=torch.long)
        self.written = self.newest.new_full((*shape, steps), PAD)
        self.ancestry = slots[:, None].repeat(count, 1, steps)
        self.finished = slots.new_zeros(shape, dtype=torch.bool)
        self.only_first = torch.where(slots == 0, 0.0, -torch.inf)
        self.scores = self.only_first.repeat(count, 1)  # they start alike, so one stands for all

    def extend(self, logits: Tensor, pointing: Pointing | None, position: int) -> None:
        columns = pointing.columns if pointing else None
        if self.width > 1:
            torch.log_softmax(logits, dim=1, out=logits)
        if pointing and self.rewarded:
            pointing.add_rewards(logits)
            if self.case_marks is not None:
                pointing.forbid_inventions(logits, self.written[:, :, :position], self.case_marks)
        if position == 0:
            rows = torch.arange(len(logits), device=logits.device)
            self._forbid(logits, columns, rows, torch.full_like(rows, END))
        elif self.allowances is not None:
            history = self.written[:, :, :position]
            self._forbid(logits, columns, *repetitions(history, self.allowances))
        best = _top(logits, self.width)
        chosen = best if columns is None else columns.gather(1, best.view(len(columns), -1))
        if self.width > 1:
            chosen = self._rerank(logits.gather(1, best), chosen, position)
        self.newest = chosen.masked_fill(self.finished, PAD)
        self.written.select(2, position).copy_(self.newest)
        self.finished = self.newest <= END  # it has ended now, or is being padded

    def _forbid(self, logits: Tensor, columns: Tensor | None, rows: Tensor, tokens: Tensor) -> None:
        if columns is not None:
            found, tokens = (columns[rows // self.width] == tokens[:, None]).nonzero().unbind(1)
            rows = rows[found]
        logits[rows, tokens] = -torch.inf

    def _rerank(self, gains: Tensor, tokens: Tensor, position: int) -> Tensor:
        """Keep each document's best K continuations, and return their last tokens."""
        gains = gains.view(-1, self.width, self.width)
        # A finished hypothesis has one continuation: itself, at no cost.
        gains = torch.where(self.finished[:, :, None], self.only_first, gains)
        self.scores, best = (self.scores[:, :, None] + gains).flatten(1).topk(self.width)
        parents = best // self.width
        self.finished = self.finished.gather(1, parents)
        for history in (self.written, self.ancestry):
            past = history[:, :, : position + 1]
            past.copy_(past.take_along_dim(parents[:, :, None], dim=1))
        return tokens.view(len(best), -1).gather(1, best)

    def best(self, rows: list[int], count: int) -> list[list[list[int]]]:
        """The hypotheses with the highest total of rewards, or else the highest mean score."""
        lengths = 1 if self.rewarded else (self.written != PAD).sum(dim=2)
        order = (self.scores / lengths)[rows].argsort(dim=1, descending=True, stable=True)
        winners = self.written[rows].take_along_dim(order[:, :count, None], dim=1).tolist()
        return [[[t for t in tokens if t >= FIRST_TEXT_ID] for tokens in best] for best in winners]

    def keep(self, rows: list[int]) -> None:
        self.newest, self.written = self.newest[rows], self.written[rows]
        self.ancestry, self.scores = self.ancestry[rows], self.scores[rows]
        self.finished = self.finished[rows]
        if self.allowances is not None:
            self.allowances = self.allowances[rows]


@torch.inference_mode()
def search(
    engine: Engine,
    sources: Sequence[Sequence[int]],
    start: int,
    limits: Sequence[int],
    stop_loops: bool = False,
    importance: Sequence[Sequence[float]] | None = None,
    case_marks: Sequence[int] = (),
    count: int = 1,
) -> list[list[int]]:
    """Decode each source to at least one token and at most its own limit, without the marks.

    With the `importance` of each source token, a pointer is rewarded for leaving none out.
    With the `case_marks` too, it may add no name and no number of its own.
    A `count` of up to the beam gives so many hypotheses for each source in turn, best first.
    """
    steps = max(limits)
    decoding = engine.start(sources, start, steps)
    pointing, on_device = decoding.pointing, partial(torch.tensor, device=engine.device)
    if importance and pointing:
        pointing.weigh(importance)
    beams = _Beams(
        engine,
        len(sources),
        start,
        steps,
        allowances=on_device(list(map(allowance, sources))) if stop_loops else None,
        rewarded=bool(importance and pointing),
        case_marks=on_device(case_marks) if case_marks else None,
    )
    results: dict[int, list[list[int]]] = {}
    documents = list(range(len(sources)))  # the document in each row of `beams`
    for position in range(steps):
        logits = decoding.logits(beams.newest, position, beams.ancestry)
        beams.extend(logits, pointing, position)
        ended = beams.finished.all(dim=1).tolist()
        if done := [
            row
            for row, document in enumerate(documents)
            if (ended[row] or position + 1 == limits[document]) and document not in results
        ]:
            best = beams.best(done, count)
            results.update(zip((documents[row] for row in done), best, strict=True))
        rows = [row for row, document in enumerate(documents) if document not in results]
        if not rows:
            break
        if len(rows) <= 0.75 * len(documents):  # dropping rows copies the rest, so not each time
            decoding.keep(rows)
            beams.keep(rows)
            if pointing:
                pointing.keep(rows)
            documents = [documents[row] for row in rows]
    return [tokens for document in range(len(sources)) for tokens in results[document]]
