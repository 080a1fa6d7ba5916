"""Reading a request's body. A message names the fault, and never repeats the input."""

import csv
import io
import json
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, NonNegativeInt, ValidationError

from ringkas.common.errors import RingkasError
from ringkas.config.base import describe, unknown

MAX_BODY_BYTES, MAX_DOCUMENTS = 10_000_000, 10_000
_FORMS = ("inputs", "instances", "dataframe_records", "dataframe_split")
_FIELD = "document"
_SHOWN = 40  # characters of an unknown name


class Options(BaseModel, frozen=True, strict=True, extra="forbid"):
    """As in the logged model's signature, an empty text or a zero lets the model choose."""

    language: str = Field("", max_length=8, validation_alias=AliasChoices("from", "language"))
    to: str = Field("", max_length=8)
    sentences: NonNegativeInt = 0
    max_words: NonNegativeInt = 0
    check_language: bool = True
    explained: bool = Field(False, validation_alias="json")


_PARAMS = ["from", "language", "to", "sentences", "max_words", "check_language", "json"]


def _check_keys(kind: str, values: object, known: list[str]) -> None:
    if not isinstance(values, dict):
        raise RingkasError(f"expected a JSON object with any of {', '.join(known)}")
    for key in values:
        if key not in known:
            raise RingkasError(unknown(kind, key[:_SHOWN], known))


def _column(form: str, data: Any) -> Any:
    if form == "dataframe_split":
        place = data.get("columns", [_FIELD]).index(_FIELD)
        return [row[place] if isinstance(row, list) else row for row in data["data"]]
    if isinstance(data, list):
        return [row[_FIELD] if isinstance(row, dict) else row for row in data]
    return data[_FIELD] if isinstance(data, dict) else data


def _from_json(text: str) -> tuple[Any, Any]:
    request = json.loads(text)
    _check_keys("key", request, [*_FORMS, "params"])
    if len(forms := [form for form in _FORMS if form in request]) != 1:
        raise RingkasError(f"a request needs exactly one of {', '.join(_FORMS)}")
    return _column(forms[0], request[forms[0]]), request.get("params") or {}


def read_request(body: bytes, media_type: str) -> tuple[list[object], Options]:
    """The documents are as they came: a fault in one need not fail the others."""
    params: Any
    try:
        text = body.decode("utf-8-sig")
        if media_type == "text/csv":
            csv.field_size_limit(MAX_BODY_BYTES)
            found, params = [row[_FIELD] for row in csv.DictReader(io.StringIO(text))], {}
        else:
            found, params = _from_json(text)
    except json.JSONDecodeError as error:
        raise RingkasError(f"the body is not JSON: {error.msg}, at character {error.pos}") from None
    except UnicodeDecodeError:
        raise RingkasError("the body is not UTF-8") from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError, csv.Error):
        raise RingkasError('expected {"inputs": {"document": ["…"]}}, or a table like it') from None
    documents = found if isinstance(found, list) else [found]
    if len(documents) > MAX_DOCUMENTS:
        raise RingkasError(f"a request may have {MAX_DOCUMENTS:,} documents")
    _check_keys("parameter", params, _PARAMS)
    try:
        return documents, Options.model_validate(params)
    except ValidationError as error:
        raise RingkasError(f"params: {describe(error)}") from None
