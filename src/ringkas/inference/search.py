"""Batched beam search with a key-value cache. A beam of one is greedy decoding.

Shapes: B documents, K hypotheses for each, V vocabulary.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from ringkas.models.transformer import Transformer, pad
from ringkas.text.subwords import END, FIRST_TEXT_ID, PAD


class _Beams:
    """The hypotheses of the documents that are still being decoded."""

    def __init__(self, network: Transformer, source: Tensor, start: int, steps: int, width: int):
        self.decoder, self.width = network.decoder(), width
        memory, self.source_mask = network.encoder(source)
        self.sources = [torch.stack(list(states)) for states in self.decoder.read(memory)]
        _, count, heads, _, size = self.sources[0].shape
        # Every hypothesis's keys and values stay where they were written, and `ancestry` masks
        # those of other hypotheses. Reordering the beam then copies no cache.
        self.caches = [memory.new_empty(2, count, heads, steps * width, size) for _ in self.sources]
        self.ancestry = memory.new_empty(count, width, 0)
        self.own_entry = torch.eye(width, device=source.device).log()
        self.tokens = source.new_full((count, width, 1), start)
        self.scores = self.own_entry[:1].repeat(count, 1)  # at first only one hypothesis is alive
        self.finished = source.new_zeros(count, width, dtype=torch.bool)

    def advance(self, position: int, may_end: bool) -> None:
        mask = None
        if self.width > 1:
            own = self.own_entry.expand(len(self.ancestry), -1, -1)
            self.ancestry = torch.cat([self.ancestry, own], dim=2)
            mask = self.ancestry[:, None]
        caches = [cache[:, :, :, : (position + 1) * self.width] for cache in self.caches]
        hidden = self.decoder.step(
            self.tokens[:, :, -1], position, self.sources, self.source_mask, caches, mask
        )
        logits = self.decoder.output(hidden)  # [B, K, V]
        logits[:, :, (END + 1 if may_end else END) : FIRST_TEXT_ID] = -torch.inf
        logits[:, :, PAD] = -torch.inf
        chosen = self._rerank(logits) if self.width > 1 else logits.argmax(dim=2)
        chosen = chosen.masked_fill(self.finished, PAD)
        self.tokens = torch.cat([self.tokens, chosen[:, :, None]], dim=2)
        self.finished = self.finished | (chosen == END)

    def _rerank(self, logits: Tensor) -> Tensor:
        """Keep each document's best K continuations, and return their last tokens."""
        gains, tokens = logits.log_softmax(dim=2).topk(self.width)  # [B, K, K]
        # A finished hypothesis has one continuation: itself, at no cost.
        gains = torch.where(self.finished[:, :, None], self.own_entry[0], gains)
        self.scores, best = (self.scores[:, :, None] + gains).flatten(1).topk(self.width)
        parents = best // self.width
        self.finished = self.finished.gather(1, parents)
        self.tokens = self.tokens.take_along_dim(parents[:, :, None], dim=1)
        self.ancestry = self.ancestry.take_along_dim(parents[:, :, None], dim=1)
        return tokens.flatten(1).gather(1, best)

    def best(self, row: int) -> list[int]:
        """The hypothesis with the highest mean log-probability for each token."""
        written = self.tokens[row, :, 1:]
        winner = (self.scores[row] / (written != PAD).sum(dim=1)).argmax()
        return [token for token in written[winner].tolist() if token >= FIRST_TEXT_ID]

    def keep(self, rows: list[int]) -> None:
        used = (self.tokens.shape[2] - 1) * self.width
        for cache in self.caches:
            cache[:, : len(rows), :, :used] = cache[:, rows, :, :used]
        self.caches = [cache[:, : len(rows)] for cache in self.caches]
        self.sources = [states[:, rows] for states in self.sources]
        self.source_mask, self.ancestry = self.source_mask[rows], self.ancestry[rows]
        self.tokens, self.scores = self.tokens[rows], self.scores[rows]
        self.finished = self.finished[rows]


@torch.inference_mode()
def search(
    network: Transformer,
    sources: Sequence[Sequence[int]],
    start: int,
    limits: Sequence[int],
    beam: int = 1,
    min_tokens: int = 1,
) -> list[list[int]]:
    """Decode each source to at most its own limit of tokens, without start and end marks."""
    source = pad(sources).to(network.encoder.embedding.device)
    beams = _Beams(network, source, start, max(limits), beam)
    results: dict[int, list[int]] = {}
    documents = list(range(len(sources)))  # the document in each row of `beams`
    for position in range(max(limits)):
        beams.advance(position, may_end=position >= min_tokens)
        for row, ended in enumerate(beams.finished.all(dim=1).tolist()):
            document = documents[row]
            if document not in results and (ended or position + 1 == limits[document]):
                results[document] = beams.best(row)
        rows = [row for row, document in enumerate(documents) if document not in results]
        if not rows:
            break
        if len(rows) <= 0.75 * len(documents):  # dropping rows copies the rest, so not each time
            beams.keep(rows)
            documents = [documents[row] for row in rows]
    return [results[document] for document in range(len(sources))]
