"""Hugging Face translation models: through CTranslate2 on a CPU, `transformers` on a GPU."""

from pathlib import Path
from typing import Any

import ctranslate2
import torch

from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.config.base import Language
from ringkas.inference.repetition import PHRASE, loops
from ringkas.models.device import pick_device
from ringkas.models.folder import check_files
from ringkas.translation.base import ALTERNATIVES, Translator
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
        self._tokenizers = {path.name[3:]: load_tokenizer(path) for path in folder.glob("to_*")}
        self._models: dict[Language, Any] = {}

    def identity(self) -> str:
        return fingerprint(self._folder, self._beam, self._engine, PHRASE)

    def _fits(self, sentence: str, to: Language) -> bool:
        if to not in self._tokenizers:
            raise RingkasError(f"{self._folder} does not translate into '{to}'")
        return len(self._tokenizers[to].tokenize(sentence)) < _MAX_SOURCE_TOKENS

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        sentences = [sentence.translate(_ASCII_MARKS) for sentence in sentences]
        tokenizer, outputs = self._tokenizers[to], self._search(sentences, to, 0, 1)
        # Both engines can only forbid every repeat, so that is kept for the outputs that loop.
        looping = [
            index
            for index, (sentence, output) in enumerate(zip(sentences, outputs, strict=True))
            if loops([t for t in output if t != tokenizer.pad_token_id], tokenizer.encode(sentence))
        ]
        again = self._search([sentences[index] for index in looping], to, PHRASE, 1)
        for index, output in zip(looping, again, strict=True):
            outputs[index] = output
        return list(tokenizer.batch_decode(outputs, skip_special_tokens=True))

    def _alternatives(self, sentences: list[str], to: Language) -> list[list[str]]:
        sentences = [sentence.translate(_ASCII_MARKS) for sentence in sentences]
        outputs = self._search(sentences, to, PHRASE, ALTERNATIVES)
        texts = iter(self._tokenizers[to].batch_decode(outputs, skip_special_tokens=True))
        return [[next(texts) for _ in range(ALTERNATIVES)] for _ in sentences]

    def _search(
        self, sentences: list[str], to: Language, unique: int, count: int
    ) -> list[list[int]]:
        """The `count` best for each sentence in turn, in which no `unique` tokens recur."""
        search = self._with_ctranslate2 if self._engine == "ctranslate2" else self._with_torch
        return search(sentences, to, unique, count)

    def _with_ctranslate2(
        self, sentences: list[str], to: Language, unique: int, count: int
    ) -> list[list[int]]:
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
            beam_size=max(self._beam, count),
            num_hypotheses=count,
            no_repeat_ngram_size=unique,
            max_input_length=0,
            max_decoding_length=_MAX_TARGET_TOKENS,
        )
        return [tokenizer.convert_tokens_to_ids(h) for result in results for h in result.hypotheses]

    def _with_torch(
        self, sentences: list[str], to: Language, unique: int, count: int
    ) -> list[list[int]]:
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
                    num_beams=max(self._beam, count),
                    num_return_sequences=count,
                    no_repeat_ngram_size=unique,
                    max_length=_MAX_TARGET_TOKENS,
                )
                .tolist()
            )
        return outputs
