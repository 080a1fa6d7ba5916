"""The routes, with their limits and the token."""

import asyncio
import hmac
import json
import time
from collections import defaultdict
from dataclasses import asdict
from functools import partial
from pathlib import Path
from urllib.parse import quote

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ringkas.common.errors import RingkasError
from ringkas.common.pages import script_policy
from ringkas.serving.batching import Lane
from ringkas.serving.metrics import Metrics
from ringkas.serving.model import Following, Model
from ringkas.serving.protocol import MAX_BODY_BYTES, Options, read_request
from ringkas.summarization.summarizer import Summary

MAX_REQUESTS, MAX_WAITING_BYTES = 256, 100_000_000
LOOPBACK = ("127.0.0.1", "localhost", "::1")
_BODY_SECONDS = 60
_DRIFT_CHARACTERS = 1000  # of each document
_SMALL_BODY = 20_000  # is read in less time than a thread takes to start on it
_STATUS = {"bad_request": 400, "token": 401, "host": 403, "slow_body": 408, "too_large": 413}
_STATUS |= {"media_type": 415, "overloaded": 503}


class Refusal(Exception):
    def __init__(self, reason: str, message: str) -> None:
        self.reason, self.message = reason, message


class Service:
    def __init__(self, models: Following, token: str | None) -> None:
        self._models, self._token, self._metrics = models, token, Metrics()
        self._lanes: dict[str, Lane] = defaultdict(Lane)
        self._requests = self._bytes = 0
        self._metrics.in_flight.set_function(lambda: self._requests)
        self._page = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
        self.app = Starlette(
            routes=[
                Route("/", self.page),
                *(Route(path, self.ping) for path in ("/ping", "/health")),
                Route("/metrics", self.metrics),
                Route("/invocations", self.invocations, methods=["POST"]),
            ]
        )

    async def page(self, _: Request) -> Response:
        script = self._page.partition("<script>")[2].partition("</script>")[0]
        policy = f"{script_policy(script)}; connect-src 'self'; frame-ancestors 'none'"
        return HTMLResponse(self._page, headers={"Content-Security-Policy": policy})

    async def ping(self, _: Request) -> Response:
        return _named(Response("\n", media_type="application/json"), self._models.current)

    async def metrics(self, request: Request) -> Response:
        try:
            self._authorize(request)
        except Refusal as refusal:
            return self._refuse(refusal)
        self._metrics.model.info({"model": self._models.current.name})
        return Response(generate_latest(self._metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def invocations(self, request: Request) -> Response:
        model, started, status = self._models.current, time.perf_counter(), 500
        try:
            try:
                self._authorize(request)
                response = await self._within_limits(request, model)
            except Refusal as refusal:
                response = self._refuse(refusal)
            except RingkasError as error:
                response = self._refuse(Refusal("bad_request", str(error)))
            except ClientDisconnect:
                response = Response(status_code=499)  # as nginx counts it
            status = response.status_code
            return _named(response, model)
        finally:
            self._metrics.requests.labels(status).inc()
            self._metrics.seconds.observe(time.perf_counter() - started)

    def _authorize(self, request: Request) -> None:
        if self._token:
            given = request.headers.get("authorization", "").encode("latin-1")
            if not hmac.compare_digest(given, f"Bearer {self._token}".encode()):
                raise Refusal("token", "send the header `Authorization: Bearer <token>`")
        elif request.url.hostname not in LOOPBACK:  # a web page can point its own name at loopback
            raise Refusal("host", "without RINGKAS_TOKEN, the Host header must name loopback")

    def _refuse(self, refusal: Refusal) -> Response:
        self._metrics.refusals.labels(refusal.reason).inc()
        headers = {"overloaded": {"Retry-After": "1"}, "token": {"WWW-Authenticate": "Bearer"}}
        body = json.dumps({"error_code": refusal.reason.upper(), "message": refusal.message})
        return Response(
            body, _STATUS[refusal.reason], headers.get(refusal.reason), "application/json"
        )

    async def _within_limits(self, request: Request, model: Model) -> Response:
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type not in ("application/json", "text/csv"):
            raise Refusal("media_type", "send Content-Type: application/json, or text/csv")
        # A body that does not state its length may be as long as any.
        size = int(request.headers.get("content-length", MAX_BODY_BYTES))
        _check_size(size)
        if self._requests >= MAX_REQUESTS or self._bytes + size > MAX_WAITING_BYTES:
            raise Refusal("overloaded", "the queue is full; try again shortly")
        self._requests, self._bytes = self._requests + 1, self._bytes + size
        try:
            answering = asyncio.ensure_future(self._answer(await _body(request), media_type, model))
            leaving = asyncio.ensure_future(request.receive())  # only a disconnect can follow
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            leaving.cancel()
            if answering.cancel():
                raise ClientDisconnect
            return answering.result()
        finally:
            self._requests, self._bytes = self._requests - 1, self._bytes - size

    async def _answer(self, body: bytes, media_type: str, model: Model) -> Response:
        reading = partial(_sorted, body, media_type, model)
        options, found, lanes = (
            reading() if len(body) < _SMALL_BODY else await asyncio.to_thread(reading)
        )
        self._check(found, options)

        async def answer_in(lane: str, texts: dict[int, str]) -> None:
            work = partial(self._work, model, options, lane)
            answers = await self._lanes[lane].submit((model, options), work, list(texts.values()))
            found.update(zip(texts, answers, strict=True))

        await asyncio.gather(*(answer_in(lane, texts) for lane, texts in lanes.items()))
        self._check(found, options)
        summaries = [found[index] for index in range(len(found))]
        self._metrics.refusals.labels("document").inc(sum(bool(s.error) for s in summaries))
        predictions = [asdict(s) if options.explained else s.summary for s in summaries]
        return Response(json.dumps({"predictions": predictions}), media_type="application/json")

    def _check(self, found: dict[int, Summary], options: Options) -> None:
        """Without `json`, an answer has no place for a document's fault."""
        for index, summary in sorted(found.items()):
            if summary.error and not options.explained:
                raise RingkasError(f"document {index + 1}: {summary.error}")

    def _work(self, model: Model, options: Options, lane: str, texts: list[str]) -> list[Summary]:
        summaries = model.answer(options, texts)
        answered = [
            text for text, summary in zip(texts, summaries, strict=True) if not summary.error
        ]
        self._metrics.documents.labels(lane).inc(len(answered))
        if vocabulary := model.vocabulary(lane):
            unseen, total = vocabulary.count_unseen(text[:_DRIFT_CHARACTERS] for text in answered)
            self._metrics.unseen_words.labels(lane).inc(unseen)
            self._metrics.words.labels(lane).inc(total)
        return summaries


def _sorted(
    body: bytes, media_type: str, model: Model
) -> tuple[Options, dict[int, Summary], dict[str, dict[int, str]]]:
    """The options, the documents that are refused at once, and the others by their lanes."""
    documents, options = read_request(body, media_type)
    refused, lanes = {}, defaultdict[str, dict[int, str]](dict)
    for index, document in enumerate("" if each is None else each for each in documents):
        try:
            lane = model.lane(document, options)
            lanes[lane][index] = str(document)
        except RingkasError as error:
            refused[index] = Summary("", error=str(error))
    return options, refused, lanes


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise Refusal("too_large", f"a body may have {MAX_BODY_BYTES:,} bytes")


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))
    except TimeoutError:
        raise Refusal("slow_body", f"the body must arrive in {_BODY_SECONDS} seconds") from None
    return bytes(body)


def _named(response: Response, model: Model) -> Response:
    response.headers["Ringkas-Model"] = quote(model.name, ":/")
    return response
