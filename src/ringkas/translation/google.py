"""Google Cloud Translation (v2), which the paper used. It costs money, so it needs a cap."""

import json
from collections.abc import Iterator

import requests
from google.api_core import exceptions, retry
from google.auth.exceptions import GoogleAuthError
from google.cloud import translate_v2

from ringkas.common.errors import RingkasError, say
from ringkas.common.grouping import batched
from ringkas.config.base import Language
from ringkas.config.study import Spending, other_language
from ringkas.translation.base import Translator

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

    def __init__(self, spending: Spending, client: translate_v2.Client | None = None) -> None:
        self._spending, self._client, self._characters_sent = spending, client, 0

    def identity(self) -> str:
        return "google-v2"

    def approve(self, characters: int) -> None:
        cost = self._cost(characters)
        say(f"Google Cloud Translation: about {characters:,} characters to send, ${cost:,.2f}.")
        self._check_cap(characters)

    def _cost(self, characters: int) -> float:
        return characters * self._spending.usd_per_million_characters / 1e6

    def _check_cap(self, characters: int) -> None:
        cap, cost = self._spending.cap_usd, self._cost(self._characters_sent + characters)
        if characters and (cap is None or cost > cap):
            allowed = "no spending cap is set" if cap is None else f"the cap is ${cap:,.2f}"
            raise RingkasError(
                f"going on would bring this run's cost to ${cost:,.2f}, and {allowed}. Set "
                "spending.cap_usd in params.yaml, or --spending-cap for `ringkas translate`. "
                "What is already translated is kept."
            )

    def _fits(self, sentence: str, to: Language) -> bool:
        return len(sentence) <= _MAX_CHARACTERS

    def _batches(self, sentences: list[str]) -> Iterator[list[str]]:
        return batched(sentences, _MAX_STRINGS, _MAX_BYTES, lambda text: len(json.dumps(text)) + 2)

    def _translate_batch(self, sentences: list[str], to: Language) -> list[str]:
        characters = sum(map(len, sentences))
        self._check_cap(characters)
        self._client = self._client or connect()
        try:
            results = RETRY(self._client.translate)(
                sentences, target_language=to, source_language=other_language(to), format_="text"
            )
        except (exceptions.GoogleAPIError, GoogleAuthError) as error:
            raise RingkasError(
                f"Google Cloud Translation failed: {error}. What is already translated is kept."
            ) from None
        self._characters_sent += characters
        return [result["translatedText"] for result in results]
