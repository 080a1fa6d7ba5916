"""Tiny models with random weights, saved as the real ones are, so that the same code loads them."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.models.mbart.tokenization_mbart import FAIRSEQ_LANGUAGE_CODES

from ringkas.common.files import replacing_folder
from ringkas.config.viesum import Family
from ringkas.text.vietnamese import plain_line, segmented_line

_WIDTH, _HEADS, _INNER, _POSITIONS = 48, 3, 96, 66
_ENCODER: dict[str, Any] = {
    "hidden_size": _WIDTH,
    "num_attention_heads": _HEADS,
    "intermediate_size": _INNER,
    "num_hidden_layers": 1,
    "max_position_embeddings": _POSITIONS,
    "hidden_dropout_prob": 0.0,
    "attention_probs_dropout_prob": 0.0,
    "initializer_range": _WIDTH**-0.5,
}


def write_stand_in(family: Family, texts: Iterable[str], folder: Path) -> None:
    """Its vocabulary has each word of `texts`."""
    lines = (segmented_line(t, 2**20) if family == "roberta" else plain_line(t) for t in texts)
    tokens = {token for line in lines for token in line.split()}
    words = sorted(tokens | {token.strip(".,") for token in tokens} - {""})
    torch.manual_seed(0)
    with replacing_folder(folder) as scratch:
        build = {"bert": _bert, "roberta": _roberta, "mbart": _mbart, "mt5": _mt5}[family]
        for part in build(words, scratch):
            part.save_pretrained(scratch)


def _bert(words: list[str], _: Path) -> tuple[Any, Any]:
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", *words])
    # As ViBERT's does, it leaves BERT's lowercasing on.
    tokenizer = transformers.BertTokenizer({piece: index for index, piece in enumerate(pieces)})
    shape = transformers.BertConfig(vocab_size=len(tokenizer), **_ENCODER)
    return tokenizer, transformers.BertForMaskedLM(shape)


def _roberta(words: list[str], folder: Path) -> tuple[Any, Any]:
    """With PhoBERT's tokenizer, whose merges build each word from left to right."""
    letters = ([*word[:-1], f"{word[-1]}</w>"] for word in words)
    merges = {pair for own in letters for pair in zip(accumulate(own), own[1:], strict=False)}
    ordered = sorted(merges, key=lambda pair: (-len(pair[0]), pair))
    vocabulary, codes = folder / "vocab.txt", folder / "bpe.codes"
    codes.write_text("".join(f"{left} {right} 1\n" for left, right in ordered), "utf-8")
    vocabulary.touch()
    split = transformers.PhobertTokenizer(str(vocabulary), str(codes)).tokenize
    pieces = sorted({piece for word in words for piece in split(word)})
    vocabulary.write_text("".join(f"{piece} 1\n" for piece in pieces), "utf-8")
    tokenizer = transformers.PhobertTokenizer(str(vocabulary), str(codes))
    shape = transformers.RobertaConfig(vocab_size=len(tokenizer), type_vocab_size=1, **_ENCODER)
    return tokenizer, transformers.RobertaForMaskedLM(shape)


def _unigrams(first: str, words: list[str], last: Iterable[str] = ()) -> list[tuple[str, float]]:
    pieces = [*first.split(), *(f"▁{w}" for w in words if w[-1] not in ".,"), ".", ",", "▁", *last]
    return [(piece, -1.0) for piece in pieces]


def _mbart(words: list[str], _: Path) -> tuple[Any, Any]:
    pieces = _unigrams("<s> <pad> </s> <unk>", words, [*FAIRSEQ_LANGUAGE_CODES, "<mask>"])
    sizes = {"layers": 1, "attention_heads": _HEADS, "ffn_dim": _INNER}
    options: dict[str, Any] = {
        f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()
    }
    shape = transformers.MBartConfig(
        vocab_size=len(pieces),
        d_model=_WIDTH,
        max_position_embeddings=_POSITIONS,
        dropout=0.0,
        init_std=_WIDTH**-0.5,
        **options,
    )
    return transformers.MBartTokenizer(pieces), transformers.MBartForConditionalGeneration(shape)


def _mt5(words: list[str], _: Path) -> tuple[Any, Any]:
    pieces = _unigrams("<pad> </s> <unk>", words)
    shape = transformers.MT5Config(
        vocab_size=len(pieces),
        d_model=_WIDTH,
        d_kv=_WIDTH // _HEADS,
        d_ff=_INNER,
        num_layers=1,
        num_heads=_HEADS,
        dropout_rate=0.0,
    )
    model = transformers.MT5ForConditionalGeneration(shape)
    # The real one's output layer is a matrix of its own; one built from a config is tied.
    model.lm_head.weight = torch.nn.Parameter(torch.randn(len(pieces), _WIDTH) * _WIDTH**-0.5)
    return transformers.T5Tokenizer(pieces, extra_ids=0), model
