"""Hugging Face translation models: through CTranslate2 on a CPU, `transformers` on a GPU."""

from pathlib import Path
from typing import Any

import ctranslate2
import torch

from ringkas.common.files import fingerprint
from ringkas.config.base import Language
from ringkas.inference.repetition import PHRASE, loops
from ringkas.models.device import pick_device
from ringkas.models.folder import check_files
from ringkas.translation.base import Translator
from ringkas.translation.hub_models import load_model, load_tokenizer

_MAX_SOURCE_TOKENS = 128  # opus-mt learnt from sentences, and drops clauses from longer input
_MAX_TARGET_TOKENS = 384
_BATCH = 64
# opus-mt's training text had its punctuation normalized.
_ASCII_MARKS = str.maketrans("“”„‟«»‘’‚‛", '"' * 6 + "'" * 4)


class HubTranslator(Translator):
    def __init__(self, folder: Path, beam: int, engine: str | None = None) -> None:
        check_files(folder)
        self._folder, self._beam, self._device = folder, beam, pick_device()
        # CTranslate2's wheel needs another CUDA version than PyTorch brings.
        self._engine = engine or ("transformers" if self._device.type == "cuda" else "ctranslate2")
        self._tokenizers = {to: load_tokenizer(folder / f"to_{to}") for to in ("en", "id")}
        self._models: dict[Language, Any] = {}

    def identity(self) -> str:
        return fingerprint(self._folder, self._beam, self._engine, PHRASE)

    def _fits(self, sentence: str, to: Language) -> bool:
        return len(self._tokenizers[to].tokenize(sentence)) < _MAX_SOURCE_TOKENS

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        sentences = [sentence.translate(_ASCII_MARKS) for sentence in sentences]
        translate = self._with_ctranslate2 if self._engine == "ctranslate2" else self._with_torch
        tokenizer, outputs = self._tokenizers[to], translate(sentences, to, 0)
        # Both engines can only forbid every repeat, so that is kept for the outputs that loop.
        looping = [
            index
            for index, (sentence, output) in enumerate(zip(sentences, outputs, strict=True))
            if loops([t for t in output if t != tokenizer.pad_token_id], tokenizer.encode(sentence))
        ]
        again = translate([sentences[index] for index in looping], to, PHRASE)
        for index, output in zip(looping, again, strict=True):
            outputs[index] = output
        return list(tokenizer.batch_decode(outputs, skip_special_tokens=True))

    def _with_ctranslate2(self, sentences: list[str], to: Language, unique: int) -> list[list[int]]:
        tokenizer = self._tokenizers[to]
        if to not in self._models:
            self._models[to] = ctranslate2.Translator(
                str(self._folder / f"to_{to}" / "ctranslate2"),
                inter_threads=torch.get_num_threads(),
                intra_threads=1,
            )
        results = self._models[to].translate_batch(
            [tokenizer.convert_ids_to_tokens(tokenizer.encode(text)) for text in sentences],
            max_batch_size=_BATCH,
            beam_size=self._beam,
            no_repeat_ngram_size=unique,
            max_input_length=0,
            max_decoding_length=_MAX_TARGET_TOKENS,
        )
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]

    def _with_torch(self, sentences: list[str], to: Language, unique: int) -> list[list[int]]:
        if to not in self._models:
            self._models[to] = load_model(self._folder / f"to_{to}").to(self._device)
        outputs = []
        for start in range(0, len(sentences), _BATCH):
            batch = self._tokenizers[to](
                sentences[start : start + _BATCH], padding=True, return_tensors="pt"
            )
            outputs += (
                self._models[to]
                .generate(
                    **batch.to(self._device),
                    num_beams=self._beam,
                    no_repeat_ngram_size=unique,
                    max_length=_MAX_TARGET_TOKENS,
                )
                .tolist()
            )
        return outputs
