"""A translator that the pipeline trained on parallel text."""

from ringkas.common.code import code_fingerprints
from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.config.base import Language, other_language
from ringkas.inference.generation import Generator
from ringkas.text.numbers import hide_numbers, restore_numbers
from ringkas.translation.base import Translator


class TrainedTranslator(Translator):
    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.synthetic = generator.config.synthetic

    def identity(self) -> str:
        generator, code = self._generator, code_fingerprints(__name__)
        return fingerprint(
            generator.folder, generator.beam, generator.int8, generator.literal, code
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
