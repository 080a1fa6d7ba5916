"""A pretrained model from `transformers` with its tokenizer, set up to summarize Vietnamese."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor
from transformers.utils.hub import cached_file

from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint, replacing_folder
from ringkas.config.viesum import FineTuned
from ringkas.models.folder import PretrainedConfig, PretrainedShape, write_config
from ringkas.models.wrapped import PretrainedNetwork
from ringkas.text.vietnamese import plain_line, segmented_line, syllables

_INNER = "transformers"
_VIETNAMESE_CODES = ("vi_VN", "vie_Latn")  # mBART's and NLLB's
_PARTED_NUMBER = re.compile(r"(?<=\d) ?[.,/:-] (?=\d)")  # WordPiece forgets where spaces were
_NO_CODE: dict[str, Any] = {"trust_remote_code": False}
_LOADING: dict[str, Any] = _NO_CODE | {"dtype": torch.float32}

transformers.logging.disable_progress_bar()
transformers.logging.set_verbosity_error()  # it would list every new cross-attention weight


@dataclass(frozen=True)
class PretrainedModel:
    config: PretrainedConfig
    network: PretrainedNetwork
    tokenizer: Any

    @classmethod
    def start(cls, origin: str, system: FineTuned, sources: list[str], seed: int) -> Self:
        """`origin` is a name on the hub or a folder. An encoder alone is given a decoder."""
        torch.manual_seed(seed)
        tokenizer = _vietnamese_tokenizer(origin)
        shape = transformers.AutoConfig.from_pretrained(origin, **_NO_CODE)
        if not shape.is_encoder_decoder:
            inner = _with_decoder(origin, system.decoder == "random")
        elif system.decoder == "random":
            raise RingkasError(f"{origin} has a decoder of its own, so it takes no random one")
        else:
            inner = transformers.AutoModelForSeq2SeqLM.from_pretrained(origin, **_LOADING)
        inner.generation_config = _marks(tokenizer, shape)
        if system.gradient_checkpointing:
            inner.activation_checkpointing_enable()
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
        return cls(config, PretrainedNetwork(inner, limits), tokenizer)

    @classmethod
    def load(cls, folder: Path, config: PretrainedConfig, device: torch.device) -> Self:
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder / _INNER, **_NO_CODE)
            inner = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                folder / _INNER, use_safetensors=True, **_LOADING
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise RingkasError(f"the model in {folder} is damaged: {error}") from None
        return cls(config, PretrainedNetwork(inner, config.architecture).to(device), tokenizer)

    def save(self, folder: Path) -> None:
        with replacing_folder(folder) as scratch:
            try:
                self.network.inner.save_pretrained(scratch / _INNER)
            except SafetensorError as error:
                raise RingkasError(f"cannot write {folder}: {error}") from None
            self.tokenizer.save_pretrained(scratch / _INNER)
            write_config(scratch, self.config)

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
        marks, frame = self.network.inner.generation_config, self._frame
        opening = [marks.decoder_start_token_id, *filter(_is_set, [marks.forced_bos_token_id])]
        room = self.config.architecture.max_target_tokens - len(opening) - 1
        tokens = self._tokens(text, room + len(frame))
        before = frame.index(marks.eos_token_id)
        return [*opening, *tokens[before : before + len(tokens) - len(frame)], marks.eos_token_id]

    @cached_property
    def _frame(self) -> list[int]:
        return self.tokenizer.encode("")

    def text(self, tokens: Tensor) -> str:
        decoded = self.tokenizer.decode(tokens, skip_special_tokens=True)
        if self.config.segmented:
            decoded = decoded.replace("@@ ", "").removesuffix("@@").replace("_", " ")
        elif isinstance(self.tokenizer, transformers.BertTokenizer):
            decoded = _PARTED_NUMBER.sub(lambda match: match[0].strip(), decoded)
        return syllables(decoded).strip()


def fetch(origin: str, system: FineTuned) -> str:
    """Download and try a model, and name its revision. Raises OSError if it cannot be had."""
    try:
        PretrainedModel.start(origin, system, [], 0)
    except ValueError as error:
        cause = str(error).partition("\n")[0]
        raise RingkasError(f"{origin} cannot be made a summarizer: {cause}") from None
    if Path(origin).is_dir():
        return fingerprint(Path(origin))
    return Path(str(cached_file(origin, "config.json"))).parent.name


def _vietnamese_tokenizer(origin: str) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(origin, **_NO_CODE)
    pieces, options = tokenizer.get_vocab(), dict(_NO_CODE)
    if getattr(tokenizer, "do_lower_case", False):
        # BERT's default where a model has no tokenizer settings. It would strip every accent.
        cased = any(piece.istitle() and piece.isalpha() for piece in pieces)
        options |= {"do_lower_case": not cased, "strip_accents": False}
    for code in filter(pieces.__contains__, _VIETNAMESE_CODES):
        options |= {"src_lang": code, "tgt_lang": code}
    return transformers.AutoTokenizer.from_pretrained(origin, **options)


def _is_set(token: int | None) -> bool:
    return token is not None


def _with_decoder(origin: str, random: bool) -> Any:
    """The decoder is causal, has new cross-attention, and ties its output to its embeddings."""
    shape = transformers.AutoConfig.from_pretrained(
        origin, is_decoder=True, add_cross_attention=True, tie_word_embeddings=True, **_NO_CODE
    )
    causal = transformers.AutoModelForCausalLM
    decoder = (
        causal.from_config(shape, **_LOADING)
        if random
        else causal.from_pretrained(origin, config=shape, **_LOADING)
    )
    encoder = transformers.AutoModel.from_pretrained(origin, **_LOADING)
    return transformers.EncoderDecoderModel(encoder=encoder, decoder=decoder)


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
