"""A translator that the pipeline trained on parallel text."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.config import Language
from ringkas.inference.generation import Generator
from ringkas.translation.base import Translator

_CODE = [Path(__file__).parents[1] / package for package in ("inference", "models")]


class TrainedTranslator(Translator):
    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.synthetic = generator.config.synthetic

    def identity(self) -> str:
        generator = self._generator
        return fingerprint(generator.folder, generator.beam, generator.int8, _CODE)

    def _fits(self, sentence: str, to: Language) -> bool:
        return self._generator.fits(sentence)

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        targets = [target for _, target in self._generator.config.directions]
        if to not in targets:
            raise RingkasError(f"{self._generator.folder} translates only into '{targets[0]}'")
        return self._generator.generate(sentences, to)
