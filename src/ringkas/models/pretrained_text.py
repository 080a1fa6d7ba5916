"""A pretrained model's tokenizer, set up for Vietnamese. It needs none of the weights."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import transformers
from torch import Tensor

from ringkas.common.errors import RingkasError
from ringkas.config.pretrained import FineTuned
from ringkas.models.folder import PretrainedConfig, PretrainedShape
from ringkas.text.vietnamese import plain_line, segmented_line, syllables

NO_CODE: dict[str, Any] = {"trust_remote_code": False}
_VIETNAMESE_CODES = ("vi_VN", "vie_Latn")  # mBART's and NLLB's
_PARTED_NUMBER = re.compile(r"(?<=\d) ?[.,/:-] (?=\d)")  # WordPiece forgets where spaces were


@dataclass(frozen=True)
class PretrainedText:
    config: PretrainedConfig
    tokenizer: Any
    marks: Any  # a `GenerationConfig`

    def _tokens(self, text: str, limit: int) -> list[int]:
        line = segmented_line(text, limit) if self.config.segmented else plain_line(text)
        # Text that spells a special token, such as `[SEP]`, stays text.
        return self.tokenizer.encode(
            line, truncation=True, max_length=limit, split_special_tokens=True
        )

    def source(self, text: str) -> list[int]:
        return self._tokens(text, self.config.architecture.max_source_tokens)

    def target(self, text: str) -> list[int]:
        """The decoder's opening marks, the text, and the end mark."""
        marks, frame = self.marks, self._frame
        opening = [marks.decoder_start_token_id, *filter(_is_set, [marks.forced_bos_token_id])]
        room = self.config.architecture.max_target_tokens - len(opening) - 1
        tokens = self._tokens(text, room + len(frame))
        before = frame.index(marks.eos_token_id)
        return [*opening, *tokens[before : before + len(tokens) - len(frame)], marks.eos_token_id]

    @cached_property
    def _frame(self) -> list[int]:
        return self.tokenizer.encode("")

    def decode(self, tokens: Tensor) -> str:
        decoded = self.tokenizer.decode(tokens, skip_special_tokens=True)
        if self.config.segmented:
            decoded = decoded.replace("@@ ", "").removesuffix("@@").replace("_", " ")
        elif isinstance(self.tokenizer, transformers.BertTokenizer):
            decoded = _PARTED_NUMBER.sub(lambda match: match[0].strip(), decoded)
        return syllables(decoded).strip()


def pretrained_config(origin: str, **changes: object) -> Any:
    """A BERT that was saved before configs named their `model_type` has only its own keys."""
    stored, _ = transformers.PreTrainedConfig.get_config_dict(origin)
    if "model_type" not in stored and "type_vocab_size" in stored:
        return transformers.BertConfig.from_dict(stored, **changes)
    return transformers.AutoConfig.from_pretrained(origin, **changes, **NO_CODE)


def pretrained_text(origin: str, system: FineTuned, sources: list[str]) -> PretrainedText:
    """`origin` is a name on the hub or a folder."""
    shape = pretrained_config(origin)
    tokenizer = _vietnamese_tokenizer(origin, shape)
    parts = (getattr(shape, "encoder", shape), getattr(shape, "decoder", shape))
    limits = PretrainedShape(
        width=parts[0].hidden_size,
        max_source_tokens=min(system.max_source_tokens, _positions(parts[0])),
        max_target_tokens=min(system.max_target_tokens, _positions(parts[1])),
    )
    reads_words = type(tokenizer).__name__.startswith("Phobert")
    config = PretrainedConfig(
        segmented=reads_words if system.segmented is None else system.segmented,
        synthetic="synthetic" in sources,
        sources=sources,
        architecture=limits,
    )
    return PretrainedText(config, tokenizer, _marks(tokenizer, shape))


def _vietnamese_tokenizer(origin: str, shape: Any) -> Any:
    options = NO_CODE | {"config": shape}
    tokenizer = transformers.AutoTokenizer.from_pretrained(origin, **options)
    pieces = tokenizer.get_vocab()
    if getattr(tokenizer, "do_lower_case", False):
        # BERT's default where a model has no tokenizer settings. It would strip every accent.
        cased = any(piece.istitle() and piece.isalpha() for piece in pieces)
        options |= {"do_lower_case": not cased, "strip_accents": False}
    for code in filter(pieces.__contains__, _VIETNAMESE_CODES):
        options |= {"src_lang": code, "tgt_lang": code}
    return transformers.AutoTokenizer.from_pretrained(origin, **options)


def _is_set(token: int | None) -> bool:
    return token is not None


def _marks(tokenizer: Any, shape: Any) -> transformers.GenerationConfig:
    """How a summary opens and ends, read off the marks that the tokenizer puts around a text."""
    frame = tokenizer.encode("")
    end = tokenizer.sep_token_id if tokenizer.eos_token_id is None else tokenizer.eos_token_id
    if end not in frame or tokenizer.pad_token_id is None:
        raise RingkasError(f"{tokenizer.name_or_path} has no end mark, or none for padding")
    before, after = frame[: frame.index(end)], frame[frame.index(end) + 1 :]
    # mBART's language code ends a source, and opens a target.
    opening = after or [*filter(_is_set, [getattr(shape, "decoder_start_token_id", None)]), *before]
    return transformers.GenerationConfig(
        decoder_start_token_id=opening[0],
        forced_bos_token_id=opening[1] if opening[1:] else None,
        eos_token_id=end,
        pad_token_id=tokenizer.pad_token_id,
    )


def _positions(shape: Any) -> int:
    """RoBERTa counts its positions from after the padding's index. T5 has no limit."""
    counts_on = shape.model_type in ("roberta", "xlm-roberta", "camembert")
    return getattr(shape, "max_position_embeddings", 2**20) - counts_on * (shape.pad_token_id + 1)
