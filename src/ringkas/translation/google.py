"""Google Cloud Translation (v2), which the paper used. It costs money, so it needs a cap."""

import json
from collections.abc import Iterator

import requests
from google.api_core import exceptions, retry
from google.auth.exceptions import GoogleAuthError
from google.cloud import translate_v2

from ringkas.common.errors import RingkasError, say
from ringkas.common.grouping import batched
from ringkas.config.base import Language, other_language
from ringkas.translation.base import Translator
from ringkas.translation.budget import Budget
from ringkas.translation.cache import TranslationCache

# The service's limits are 128 strings and 100 KB a request.
_MAX_STRINGS, _MAX_BYTES, _MAX_CHARACTERS = 128, 90_000, 5_000


def _worth_retrying(error: Exception) -> bool:
    if isinstance(error, exceptions.Forbidden):
        # The quota for a minute answers 403 too. The one for a day is not worth waiting for.
        return "rate limit" in str(error).lower()
    transient = (exceptions.TooManyRequests, exceptions.ServerError, requests.ConnectionError)
    return isinstance(error, (*transient, requests.Timeout))


RETRY = retry.Retry(_worth_retrying, initial=1, maximum=64, timeout=600)


def connect() -> translate_v2.Client:
    try:
        return translate_v2.Client()
    except GoogleAuthError as error:
        raise RingkasError(f"Google Cloud Translation needs credentials: {error}") from None


class GoogleTranslator(Translator):
    paid = True

    def __init__(self, budget: Budget, client: translate_v2.Client | None = None) -> None:
        self._budget, self._client = budget, client
        self.cache = TranslationCache(budget.cache, self.identity()) if budget.cache else None

    def identity(self) -> str:
        return "google-v2"

    def approve(self, characters: int) -> None:
        cost = self._budget.cost(characters)
        say(f"Google Cloud Translation: about {characters:,} characters to send, ${cost:,.2f}.")
        self._budget.check(characters)

    def _fits(self, sentence: str, to: Language) -> bool:
        return len(sentence) <= _MAX_CHARACTERS

    def _batches(self, sentences: list[str]) -> Iterator[list[str]]:
        return batched(sentences, _MAX_STRINGS, _MAX_BYTES, lambda text: len(json.dumps(text)) + 2)

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        characters = sum(map(len, sentences))
        self._budget.check(characters)
        self._client = self._client or connect()
        self._budget.spend(characters)
        try:
            results = RETRY(self._client.translate)(
                sentences, target_language=to, source_language=other_language(to), format_="text"
            )
        except (exceptions.GoogleAPIError, GoogleAuthError) as error:
            self._budget.spend(-characters)  # a refused request is not billed
            raise RingkasError(
                f"Google Cloud Translation failed: {error}. What is already translated is kept."
            ) from None
        return [result["translatedText"] for result in results]
