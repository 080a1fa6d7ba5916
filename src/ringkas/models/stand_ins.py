"""Tiny models with random weights, in the files that the real ones' repositories have.

Those are older than what `transformers` writes today, and clean files would hide their faults.
"""

import json
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
import transformers
from sentencepiece import SentencePieceNormalizer, sentencepiece_model_pb2
from transformers.models.mbart.tokenization_mbart import FAIRSEQ_LANGUAGE_CODES

from ringkas.common.files import replacing_folder, write_json
from ringkas.config.pretrained import Family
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
        model = build(words, scratch)
        config = json.loads(model.config.to_json_string())
        if family == "bert":
            del config["model_type"]
        write_json(scratch / "config.json", config)
        # As a conversion from TensorFlow leaves them: transposed in memory.
        weights = {
            name: weight.T.contiguous().T if weight.dim() == 2 else weight
            for name, weight in model.state_dict().items()
        }
        torch.save(weights, scratch / "pytorch_model.bin")


def _bert(words: list[str], folder: Path) -> Any:
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ",", *words])
    # Like ViBERT, it has no settings for its tokenizer, which leaves BERT's lowercasing on.
    (folder / "vocab.txt").write_text("".join(f"{piece}\n" for piece in pieces), "utf-8")
    return transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(pieces), **_ENCODER))


def _roberta(words: list[str], folder: Path) -> Any:
    """With PhoBERT's tokenizer, whose merges build each word from left to right."""
    letters = ([*word[:-1], f"{word[-1]}</w>"] for word in words)
    merges = {pair for spelt in letters for pair in zip(accumulate(spelt), spelt[1:], strict=False)}
    ordered = sorted(merges, key=lambda pair: (-len(pair[0]), pair))
    vocabulary, codes = folder / "vocab.txt", folder / "bpe.codes"
    codes.write_text("".join(f"{left} {right} 1\n" for left, right in ordered), "utf-8")
    vocabulary.touch()
    split = transformers.PhobertTokenizer(str(vocabulary), str(codes)).tokenize
    pieces = sorted({piece for word in words for piece in split(word)})
    vocabulary.write_text("".join(f"{piece} 1\n" for piece in pieces), "utf-8")
    tokenizer = transformers.PhobertTokenizer(str(vocabulary), str(codes))
    shape = transformers.RobertaConfig(vocab_size=len(tokenizer), type_vocab_size=1, **_ENCODER)
    shape.tokenizer_class = "PhobertTokenizer"
    return transformers.RobertaForMaskedLM(shape)


def _write_sentencepiece(path: Path, marks: list[str], words: list[str]) -> int:
    """A unigram model with a piece for each word. Returns how many pieces it has."""
    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    kinds = model.SentencePiece
    for mark in marks:
        model.pieces.add(piece=mark, type=kinds.UNKNOWN if mark == "<unk>" else kinds.CONTROL)
    for piece in (*(f"▁{word}" for word in words if word[-1] not in ".,"), ".", ",", "▁"):
        model.pieces.add(piece=piece, score=-1)
    model.trainer_spec.unk_id = marks.index("<unk>")
    model.normalizer_spec.ParseFromString(
        SentencePieceNormalizer(rule_name="nmt_nfkc").serialized_normalizer_spec()
    )
    path.write_bytes(model.SerializeToString())
    return len(model.pieces)


def _mbart(words: list[str], folder: Path) -> Any:
    pieces = _write_sentencepiece(
        folder / "sentencepiece.bpe.model", ["<unk>", "<s>", "</s>"], words
    )
    sizes = {"layers": 1, "attention_heads": _HEADS, "ffn_dim": _INNER}
    options: dict[str, Any] = {
        f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()
    }
    shape = transformers.MBartConfig(
        vocab_size=pieces + len(FAIRSEQ_LANGUAGE_CODES) + 2,  # the padding and the mask
        d_model=_WIDTH,
        max_position_embeddings=_POSITIONS,
        dropout=0.0,
        init_std=_WIDTH**-0.5,
        **options,
    )
    return transformers.MBartForConditionalGeneration(shape)


def _mt5(words: list[str], folder: Path) -> Any:
    pieces = _write_sentencepiece(folder / "spiece.model", ["<pad>", "</s>", "<unk>"], words)
    write_json(folder / "tokenizer_config.json", {"extra_ids": 0})
    shape = transformers.MT5Config(
        vocab_size=pieces,
        d_model=_WIDTH,
        d_kv=_WIDTH // _HEADS,
        d_ff=_INNER,
        num_layers=1,
        num_heads=_HEADS,
        dropout_rate=0.0,
    )
    shape.tokenizer_class = "T5Tokenizer"
    model = transformers.MT5ForConditionalGeneration(shape)
    # The real one's output layer is a matrix of its own; one built from a config is tied.
    model.lm_head.weight = torch.nn.Parameter(torch.randn(pieces, _WIDTH) * _WIDTH**-0.5)
    return model
