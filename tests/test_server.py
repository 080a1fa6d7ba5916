"""The server as a process on loopback, with the packaged selectors and a tiny translator."""

import asyncio
import json
import os
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import mlflow
import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from ringkas import Summarizer
from ringkas.serving.app import MAX_REQUESTS
from ringkas.serving.batching import Lane
from ringkas.serving.protocol import MAX_BODY_BYTES
from ringkas.summarization.extractive import PACKAGED
from ringkas.tracking.models import pyfunc_arguments
from tests import browser, servers
from tests.articles import ARTICLES
from tests.helpers import free_port, wait_until

ID, EN = (" ".join(ARTICLES[language]) for language in ("id", "en"))
TOKEN = "a-secret-of-some-length"


class Server:
    def __init__(self, process, port):
        self.process, self.port, self.address = process, port, f"http://127.0.0.1:{port}"

    def post(self, documents, params=None, **options):
        body = {"inputs": {"document": documents}, "params": params}
        return requests.post(f"{self.address}/invocations", json=body, **options)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(requests.get(f"{self.address}/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    def announce(self, length):
        """Send the headers of a request, and none of its body."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        headers = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {length}"
        connection.sendall(f"POST /invocations HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        return connection


@contextmanager
def serving(folder, *options, **environment):
    command = ("ringkas", "serve", "--port", str(port := free_port()), *options)
    with servers.background(folder, *command, env=os.environ | environment) as process:
        wait_until(lambda: servers.answers(f"http://127.0.0.1:{port}/health"))
        yield Server(process, port)


@pytest.fixture(scope="module")
def server(tmp_path_factory, tiny_ringkas):
    with serving(tmp_path_factory.mktemp("served"), "--translator", tiny_ringkas) as server:
        yield server


def test_concurrent_requests_get_pythons_answers(server, tiny_ringkas):
    texts = [" ".join(each[n:]) for each in ARTICLES.values() for n in range(5)]
    with ThreadPoolExecutor(len(texts)) as pool:
        answers = list(pool.map(lambda text: server.post([text]), texts))
    wanted = Summarizer.load(translator=tiny_ringkas).summarize(texts)
    assert [answer.json()["predictions"][0] for answer in answers] == wanted
    assert answers[0].headers["Ringkas-Model"] == "packaged"


@pytest.mark.parametrize("bad", ["x" * 1_000_001, 3, True], ids=range(3))
def test_a_bad_document_fails_alone_and_is_not_repeated(server, bad):
    good, refused = server.post([ID, bad], {"json": True}).json()["predictions"]
    assert good["summary"] and not refused["summary"] and len(refused["error"]) < 200
    answer = server.post([ID, bad])
    assert answer.status_code == 400 and "document 2" in answer.text and len(answer.text) < 300


def test_half_an_emoji_changes_no_summary(server):
    halves = [text.replace("Tegal", "Tegal \ud83d") for text in (ID, EN)]
    assert server.post(halves).json() == server.post([ID, EN]).json()


@pytest.mark.parametrize(
    ("params", "status", "text"),
    [
        ({"language": "en"}, 400, "not English"),
        ({"sentence": 1}, 400, "sentences"),
        ({"sentences": "1"}, 400, "integer"),
        ({"from": "fr"}, 400, "not 'fr'"),
        ({"language": "id", "sentences": 9}, 200, ARTICLES["id"][4]),
    ],
)
def test_no_parameter_is_ignored(server, params, status, text):
    answer = server.post([ID], params)
    assert answer.status_code == status and text in answer.text


def test_one_long_document_among_many_takes_little_memory(server):
    before = psutil.Process(server.process.pid).memory_info().rss
    documents = [ID * (900_000 // len(ID)), *ARTICLES["id"][:1] * 2500]
    assert len(server.post(documents, {"from": "id"}).json()["predictions"]) == 2501
    assert psutil.Process(server.process.pid).memory_info().rss < before + 400_000_000


def test_a_large_body_is_refused_unread_and_a_full_queue_sheds_load(server):
    with server.announce(MAX_BODY_BYTES + 1) as connection:
        assert b" 413 " in connection.recv(100)
    with ExitStack() as stack:
        for _ in range(MAX_REQUESTS):
            stack.enter_context(server.announce(10))
        wait_until(lambda: server.metric("ringkas_requests_in_flight") == MAX_REQUESTS)
        assert server.post([ID]).status_code == 503
        assert requests.get(f"{server.address}/ping").ok
    wait_until(lambda: server.post([ID]).ok)
    assert server.metric("ringkas_refusals_total", reason="overloaded") >= 1


def test_a_large_english_batch_holds_up_no_other_request(server):
    with ThreadPoolExecutor(1) as pool:
        documents = [f"In {n} towns, {EN}" for n in range(150)]
        large = pool.submit(server.post, documents)
        wait_until(lambda: server.metric("ringkas_requests_in_flight"))
        assert server.post([ID]).ok and server.post([EN]).ok and not large.done()
        assert large.result().ok


def test_waiting_jobs_share_a_batch_and_no_fault():
    batches, release = [], threading.Event()

    def work(texts):
        release.wait()
        batches.append(texts)
        return [1 // len(text) for text in texts]

    async def submit():
        lane = Lane()
        jobs = [asyncio.create_task(lane.submit("first", work, ["a"]))]
        jobs += [asyncio.create_task(lane.submit("key", work, [text])) for text in ("b", "", "cc")]
        await asyncio.sleep(0)
        release.set()
        return await asyncio.gather(*jobs, return_exceptions=True)

    *before, failed, after = asyncio.run(submit())
    assert (before, after) == ([[1], [1]], [0]) and isinstance(failed, ZeroDivisionError)
    assert ["b", "", "cc"] in batches


def test_the_metrics_show_drift(server):
    def unseen_share(text):
        names = ("ringkas_unseen_words_total", "ringkas_words_total")
        before = [server.metric(name, language="id") for name in names]
        server.post([text], {"from": "id", "check_language": False})
        unseen, words = (
            server.metric(n, language="id") - b for n, b in zip(names, before, strict=True)
        )
        return unseen / words

    assert unseen_share(ID) < 0.1 < 0.5 < unseen_share(" ".join(ARTICLES["vi"]))
    assert server.metric("ringkas_model_info", model="packaged") == 1
    assert server.metric("ringkas_request_seconds_count") == server.metric("ringkas_requests_total")


def test_other_hosts_need_a_token(server, tmp_path):
    command = ["ringkas", "serve", "--host", "0.0.0.0"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and "RINGKAS_TOKEN" in result.stderr
    assert server.post([ID], headers={"Host": "example.org"}).status_code == 403
    assert servers.listening(servers.family(server.process)) == {"127.0.0.1"}


def test_the_page_asks_for_the_token_and_marks_the_source(tmp_path):
    article = ID.replace("pasar ikan", "pasar\n  ikan") + " Harga 5 < 6 & <b>naik."
    with serving(tmp_path, RINGKAS_TOKEN=TOKEN) as server, browser.opened(server.address) as page:
        assert requests.get(f"{server.address}/metrics").status_code == 401
        assert server.post([ID], headers={"Authorization": "Bearer wrong"}).status_code == 401
        page.fill("#article", article)
        page.select_option("#sentences", "2")
        page.click("button")
        page.fill("#token", TOKEN)
        page.click("button")
        page.locator("#result").wait_for()
        marked = [" ".join(text.split()) for text in page.locator("mark").all_text_contents()]
        assert len(marked) == 2 and " ".join(marked) == page.inner_text("#summary")
        assert page.text_content("#source") == article
        page.set_viewport_size(browser.PHONE)
        assert browser.fits_its_width(page)


def test_sigterm_leaves_no_copy_of_the_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/mlflow.db")
    with pyfunc_arguments(PACKAGED / "id", None) as arguments, mlflow.start_run():
        uri = mlflow.pyfunc.log_model(name="model", **arguments).model_uri
    (scratch := tmp_path / "scratch").mkdir()
    with serving(tmp_path, "--model", uri, TMPDIR=str(scratch)) as server:
        assert json.loads(server.post([ID]).text)["predictions"][0]
        assert list(scratch.rglob("config.json"))
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert list(scratch.rglob("config.json")) == []
