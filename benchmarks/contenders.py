"""Each function sets one contender up, and returns what does round N and counts its documents."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from benchmarks import peers
from benchmarks.workload import SUMMARY_TOKENS
from ringkas.common.files import read_json
from ringkas.common.memory import keep_freed_memory
from ringkas.config.study import StudyProfile
from ringkas.models.device import has_bf16, pick_device
from ringkas.models.saving import TextModel
from ringkas.models.transformer import Transformer, pad
from ringkas.summarization.summarizer import Summarizer
from ringkas.text.cleaning import clean
from ringkas.text.subwords import PAD
from ringkas.training.loop import Trainer

Round = Callable[[int], int]
_CPU = torch.device("cpu")


def _untrained(folder: Path, paper: StudyProfile) -> Transformer:
    saved = TextModel.load(folder / "model", _CPU)
    network = Transformer(paper.architecture, len(saved.source), [len(saved.target)])
    network.initialize(0)
    return network


def _training_rounds(
    folder: Path, steps: int, step: Callable[[list[tuple[list[int], ...]], int], object]
) -> Round:
    batches = [list(map(tuple, batch)) for batch in read_json(folder / "batches.json")]

    def run(index: int) -> int:
        numbers = range(index * steps, (index + 1) * steps)
        for number in numbers:
            step(batches[number % len(batches)], number + 1)
        return steps * len(batches[0])

    return run


def train_ringkas(folder: Path, paper: StudyProfile, steps: int) -> Round:
    return _training_rounds(
        folder, steps, Trainer(_untrained(folder, paper), paper.training, 0).step
    )


def train_peer(
    folder: Path, paper: StudyProfile, steps: int, marian: bool, compiled: bool
) -> Round:
    ours, device = _untrained(folder, paper), pick_device()
    sizes = len(ours.encoder.embedding), len(ours.decoder().embedding)
    model: Any = peers.to_marian(ours) if marian else peers.TorchTransformer(ours.shape, *sizes)
    if marian and device == _CPU and has_bf16(device):
        model.set_attn_implementation("eager")  # faster there than its default
    model.to(device).train()
    optimizer = torch.optim.Adam(model.parameters(), 1e-5, fused=True)

    def loss_of(source: torch.Tensor, inputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        if marian:
            logits = model(source, source != PAD, decoder_input_ids=inputs, use_cache=False).logits
        else:
            logits = model(source, inputs)
        return torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels, ignore_index=PAD)

    forward = torch.compile(loss_of, dynamic=True) if compiled else loss_of

    def step(batch: list[tuple[list[int], ...]], _: int) -> None:
        source, target = (pad(side).to(device) for side in zip(*batch, strict=True))
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bf16(device)):
            loss = forward(source, target[:, :-1].contiguous(), target[:, 1:].flatten())
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    return _training_rounds(folder, steps, step)


def _decoding_rounds(
    folder: Path, batch: int, calls: int, summarize: Callable[[list[str]], list[str]]
) -> Round:
    documents = read_json(folder / "documents.json")

    def run(index: int) -> int:
        for call in range(index * calls, (index + 1) * calls):
            summarize([documents[(call * batch + i) % len(documents)] for i in range(batch)])
        return calls * batch

    return run


def decode_ringkas(folder: Path, _: StudyProfile, batch: int, calls: int, beam: int) -> Round:
    keep_freed_memory()  # as the commands and the stages do
    summarizer = Summarizer.load(folder / "model", beam)
    # Indonesian stands in for English here, and the peers check no language either.
    return _decoding_rounds(
        folder, batch, calls, partial(summarizer.summarize, check_language=False)
    )


def _tokens(model: TextModel, documents: list[str]) -> list[list[int]]:
    limit = model.config.architecture.max_source_tokens
    return [model.source.source(clean(document), limit) for document in documents]


def decode_ctranslate2(
    folder: Path, _: StudyProfile, batch: int, calls: int, beam: int, workers: int, threads: int
) -> Round:
    import ctranslate2

    model = TextModel.load(folder / "model", _CPU)
    with tempfile.TemporaryDirectory() as converted:
        peers.to_ctranslate2(model.network, Path(converted))
        engine = ctranslate2.Translator(
            converted, compute_type="int8", inter_threads=workers, intra_threads=threads
        )

    def summarize(documents: list[str]) -> list[str]:
        results = engine.translate_batch(
            [list(map(str, tokens)) for tokens in _tokens(model, documents)],
            max_batch_size=max(1, batch // workers),
            beam_size=beam,
            max_decoding_length=SUMMARY_TOKENS,
        )
        return [model.target.decode(list(map(int, result.hypotheses[0]))) for result in results]

    return _decoding_rounds(folder, batch, calls, summarize)


def decode_marian(folder: Path, _: StudyProfile, batch: int, calls: int, beam: int) -> Round:
    model, device = TextModel.load(folder / "model", _CPU), pick_device()
    precision = torch.bfloat16 if has_bf16(device) else torch.float32
    marian = peers.to_marian(model.network).to(device, precision).eval()

    def summarize(documents: list[str]) -> list[str]:
        source = pad(_tokens(model, documents)).to(device)
        outputs = marian.generate(
            source, attention_mask=source != PAD, num_beams=beam, max_new_tokens=SUMMARY_TOKENS
        )
        return [model.target.decode(tokens) for tokens in outputs.tolist()]

    return _decoding_rounds(folder, batch, calls, summarize)
