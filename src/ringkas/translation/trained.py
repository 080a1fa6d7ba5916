"""A translator that the pipeline trained on parallel text."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.config.base import Language
from ringkas.config.study import other_language
from ringkas.inference.generation import Generator
from ringkas.text.numbers import hide_numbers, restore_numbers
from ringkas.translation.base import Translator

_PARTS = "inference models text/casing.py text/numbers.py text/subwords.py translation/trained.py"
_CODE = [Path(__file__).parents[1] / part for part in _PARTS.split()]


class TrainedTranslator(Translator):
    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.synthetic = generator.config.synthetic

    def identity(self) -> str:
        generator = self._generator
        return fingerprint(
            generator.folder, generator.beam, generator.int8, generator.literal, _CODE
        )

    def _fits(self, sentence: str, to: Language) -> bool:
        return self._generator.fits(sentence)

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        config = self._generator.config
        targets = [target for _, target in config.directions]
        if to not in targets:
            raise RingkasError(f"{self._generator.folder} translates only into '{targets[0]}'")
        if not config.architecture.pointer:  # it could not copy the stand-ins
            return self._generator.generate(sentences, to)
        texts, hidden = zip(*(hide_numbers(s, other_language(to)) for s in sentences), strict=True)
        return list(map(restore_numbers, self._generator.generate(texts, to), texts, hidden))
