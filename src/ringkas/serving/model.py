"""The model that is served, and following an alias as it moves."""

import re
import threading
import time
import weakref
from contextlib import ExitStack

from ringkas.common.errors import RingkasError, needing_extra, say
from ringkas.common.files import check_length
from ringkas.models.folder import is_translator, read_config
from ringkas.serving.protocol import Options
from ringkas.summarization.summarizer import Summarizer, Summary
from ringkas.text.vocabulary import Vocabulary
from ringkas.tracking.locating import model_folder

PACKAGED = "packaged"
_POLL_SECONDS = 2


class Model:
    """A summarizer or a translator. A fetched copy goes with its last request, or at exit."""

    def __init__(self, name: str, translator: str | None = None) -> None:
        self.name, files = name, ExitStack()
        weakref.finalize(self, files.close)
        folder = None if name == PACKAGED else files.enter_context(model_folder(name))
        self._translator = self._summarizer = None
        if folder and is_translator(read_config(folder)):
            from ringkas.translation.loading import load_translator  # with it, PyTorch

            self._translator = load_translator(folder)
        else:
            self._summarizer = Summarizer.load(folder, translator=translator)
            self._summarizer.preload()

    def lane(self, document: object, options: Options) -> str:
        """Its language, so that what needs no translation waits for none. Raises its fault."""
        if not isinstance(document, str):
            raise RingkasError(f"a document must be text, not {type(document).__name__}")
        check_length(document, "too long")
        if not self._summarizer:
            return ""
        return self._summarizer.language_of(document, options.language or None) or ""

    def vocabulary(self, language: str) -> Vocabulary | None:
        return self._summarizer.vocabulary(language) if self._summarizer else None

    def answer(self, options: Options, texts: list[str]) -> list[Summary]:
        if self._summarizer:
            language, to = options.language or None, options.to or None
            lengths = (options.sentences or None, options.max_words or None)
            return self._summarizer.explain(texts, language, *lengths, options.check_language, to)
        assert self._translator
        if options.model_fields_set - {"to"} or options.to not in ("", "en", "id"):
            raise RingkasError("a translator's only parameter is `to`: en or id")
        found = self._translator.translate_texts(texts, "en" if options.to == "en" else "id")
        return list(map(Summary, found))


class Following:
    """`until_then` is served while no version has the alias that `name` has."""

    def __init__(self, name: str, until_then: str | None, translator: str | None) -> None:
        self._name, self._until_then, self._translator = name, until_then, translator
        self._alias = re.fullmatch(r"models:/([^/@]+)@([^/@]+)", name)
        self.current = Model(self._locate(), translator)
        if self._alias:
            threading.Thread(target=self._follow, daemon=True).start()

    def _locate(self) -> str:
        if not self._alias:
            return self._name
        with needing_extra("pipeline"):
            from ringkas.tracking.registry import aliased
        if found := aliased(*self._alias.groups()) or self._until_then:
            return found
        raise RingkasError(f"no version has the alias {self._name} yet")

    def _follow(self) -> None:
        complaint = ""
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                if (wanted := self._locate()) != self.current.name:
                    self.current = Model(wanted, self._translator)
                    say(f"Now serving {wanted}.")
                complaint = ""
            except Exception as error:  # whatever is wrong, the loaded model still works
                if complaint != (complaint := str(error)):
                    say(f"warning: still serving {self.current.name}: {error}")
