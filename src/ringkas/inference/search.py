"""Batched beam search with a key-value cache. A beam of one is greedy decoding.

Shapes: B documents, K hypotheses for each, T positions, V vocabulary.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from ringkas.inference.engine import VOCABULARY_BLOCK, Engine
from ringkas.text.subwords import END, FIRST_TEXT_ID, PAD


def _top(scores: Tensor, count: int) -> Tensor:
    """The columns of each row's highest scores. PyTorch's `topk` is not vectorized on a CPU."""
    if scores.is_cpu and count == 1:
        return torch.from_numpy(scores.numpy().argmax(axis=1, keepdims=True))
    if scores.is_cuda or scores.shape[1] <= count * VOCABULARY_BLOCK:
        return scores.topk(count).indices
    # They all lie in the blocks with the highest maxima.
    blocks = scores.view(len(scores), -1, VOCABULARY_BLOCK)
    best = blocks.amax(dim=2).topk(count).indices
    inside = blocks.take_along_dim(best[:, :, None], dim=1).flatten(1).topk(count).indices
    return best.gather(1, inside // VOCABULARY_BLOCK) * VOCABULARY_BLOCK + inside % VOCABULARY_BLOCK


class _Beams:
    """The hypotheses of the documents that are still being decoded."""

    def __init__(self, engine: Engine, count: int, start: int, steps: int) -> None:
        self.width, shape = engine.beam, (count, engine.beam)
        self.slots = torch.arange(self.width, dtype=torch.int32, device=engine.device)
        self.newest = self.slots.new_full(shape, start, dtype=torch.long)
        self.written = self.newest.new_full((*shape, steps), PAD)
        self.ancestry = self.slots[:, None].repeat(count, 1, steps)
        self.finished = self.slots.new_zeros(shape, dtype=torch.bool)
        self.only_first = torch.where(self.slots == 0, 0.0, -torch.inf)
        self.scores = self.only_first.repeat(count, 1)  # they start alike, so one stands for all

    def extend(self, logits: Tensor, position: int) -> None:
        if position == 0:
            logits[:, END] = -torch.inf
        chosen = _top(logits, self.width)
        if self.width > 1:
            gains = torch.log_softmax(logits, dim=1, out=logits).gather(1, chosen)
            chosen = self._rerank(gains, chosen, position)
        self.newest = chosen.masked_fill(self.finished, PAD)
        self.written.select(2, position).copy_(self.newest)
        self.finished = self.newest <= END  # it has ended now, or is being padded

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

    def best(self, row: int) -> list[int]:
        """The hypothesis with the highest mean log-probability for each token."""
        written = self.written[row]
        winner = (self.scores[row] / (written != PAD).sum(dim=1)).argmax()
        return [token for token in written[winner].tolist() if token >= FIRST_TEXT_ID]

    def keep(self, rows: list[int]) -> None:
        self.newest, self.written = self.newest[rows], self.written[rows]
        self.ancestry, self.scores = self.ancestry[rows], self.scores[rows]
        self.finished = self.finished[rows]


@torch.inference_mode()
def search(
    engine: Engine, sources: Sequence[Sequence[int]], start: int, limits: Sequence[int]
) -> list[list[int]]:
    """Decode each source to at least one token and at most its own limit, without the marks."""
    steps = max(limits)
    decoding, beams = engine.start(sources, steps), _Beams(engine, len(sources), start, steps)
    results: dict[int, list[int]] = {}
    documents = list(range(len(sources)))  # the document in each row of `beams`
    for position in range(steps):
        beams.extend(decoding.logits(beams.newest, position, beams.ancestry), position)
        for row, finished in enumerate(beams.finished.tolist()):
            document = documents[row]
            if document not in results and (all(finished) or position + 1 == limits[document]):
                results[document] = beams.best(row)
        rows = [row for row, document in enumerate(documents) if document not in results]
        if not rows:
            break
        if len(rows) <= 0.75 * len(documents):  # dropping rows copies the rest, so not each time
            decoding.keep(rows)
            beams.keep(rows)
            documents = [documents[row] for row in rows]
    return [results[document] for document in range(len(sources))]
