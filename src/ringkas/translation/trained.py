"""A translator that the pipeline trained on parallel text."""

from functools import cached_property

from ringkas.common.code import code_fingerprints
from ringkas.common.errors import RingkasError
from ringkas.common.files import fingerprint
from ringkas.config.base import Language, other_language
from ringkas.inference.generation import Generator
from ringkas.text.numbers import hide_numbers, restore_numbers
from ringkas.translation.base import ALTERNATIVES, Translator


class TrainedTranslator(Translator):
    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.synthetic = generator.config.synthetic
        self.checks = generator.config.cased  # the paper's models read and write cleaned text

    def identity(self) -> str:
        generator, code = self._generator, code_fingerprints(__name__)
        return fingerprint(
            generator.folder, generator.beam, generator.int8, generator.literal, code
        )

    def _fits(self, sentence: str, to: Language) -> bool:
        return self._generator.fits(sentence)

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        targets = [target for _, target in self._generator.config.directions]
        if to not in targets:
            raise RingkasError(f"{self._generator.folder} translates only into '{targets[0]}'")
        return [best for (best,) in _hypotheses(self._generator, sentences, to, 1)]

    def _alternatives(self, sentences: list[str], to: Language) -> list[list[str]]:
        return _hypotheses(self._wide, sentences, to, ALTERNATIVES)

    @cached_property
    def _wide(self) -> Generator:
        return self._generator.with_beam(ALTERNATIVES)


def _hypotheses(
    generator: Generator, sentences: list[str], to: Language, count: int
) -> list[list[str]]:
    if not generator.config.architecture.pointer:  # it could not copy the stand-ins
        outputs = iter(generator.generate(sentences, to, count))
        return [[next(outputs) for _ in range(count)] for _ in sentences]
    masked = [hide_numbers(sentence, other_language(to)) for sentence in sentences]
    outputs = iter(generator.generate([text for text, _ in masked], to, count))
    return [[restore_numbers(next(outputs), *each) for _ in range(count)] for each in masked]
