import json
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from google.auth.credentials import AnonymousCredentials
from google.cloud import translate_v2

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import Workspace
from ringkas.config.translation import HubModels, RoundTrip, Spending
from ringkas.models.folder import GoogleConfig, write_config
from ringkas.stages.evaluate_ringkas import load_ringkas
from ringkas.translation import google
from ringkas.translation.budget import Budget, RunBudget, end_run
from ringkas.translation.cache import TranslationCache
from ringkas.translation.hub import HubTranslator
from ringkas.translation.hub_models import fetch_models, load_model, load_tokenizer
from ringkas.translation.loading import load_translator
from ringkas.translation.round_trip import round_trip
from tests.helpers import PAIRS, loopback, synthetic_corpus

ENGLISH, INDONESIAN = map(list, zip(*PAIRS, strict=True))


def test_the_trained_translator_goes_both_ways_with_case(tiny_models):
    translator = load_translator(tiny_models / "translator")
    assert translator.translate(ENGLISH, "id") == INDONESIAN
    assert translator.translate(["", *INDONESIAN], "en") == ["", *ENGLISH]


def test_a_paragraph_loses_no_sentence(tiny_models):
    translator = load_translator(tiny_models / "translator")
    assert translator.translate_texts([" ".join(ENGLISH * 20)], "id") == [" ".join(INDONESIAN * 20)]


@pytest.mark.parametrize("engine", ["ctranslate2", "transformers"])
def test_a_hub_model_through_either_engine(marian_folder, tmp_path, engine):
    fetch_models(HubModels(to_en=str(marian_folder), to_id=str(marian_folder)), tmp_path / "hub")
    assert isinstance(load_translator(tmp_path / "hub"), HubTranslator)
    translator = HubTranslator(tmp_path / "hub", 2, engine)
    assert translator.translate(ENGLISH, "id") == INDONESIAN
    assert translator.translate(INDONESIAN, "en") == ENGLISH


@pytest.mark.parametrize("engine", ["ctranslate2", "transformers"])
def test_a_hub_model_that_loops_is_stopped(marian_folder, tmp_path, engine):
    model, tokenizer = load_model(marian_folder), load_tokenizer(marian_folder)
    favourite = tokenizer.encode("di")[0]
    model.final_logits_bias[0, favourite] = 100
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "loops")
    fetch_models(HubModels(to_en=str(marian_folder), to_id=str(tmp_path / "loops")), tmp_path / "h")
    (translation,) = HubTranslator(tmp_path / "h", 1, engine).translate(ENGLISH[:1], "id")
    word = tokenizer.decode([favourite])
    assert f"{word} " * 3 in translation
    assert f"{word} " * 5 not in translation


def test_a_hub_model_gets_ascii_quotes(marian_folder, tmp_path, monkeypatch):
    fetch_models(HubModels(to_en=str(marian_folder), to_id=str(marian_folder)), tmp_path / "hub")
    translator, read = load_translator(tmp_path / "hub"), []
    monkeypatch.setattr(
        translator, "_with_ctranslate2", lambda texts, *_: [read.append(t) or [] for t in texts]
    )
    translator.unchecked().translate(["“It’s ‘late’”"], "id")
    assert read == ["\"It's 'late'\""]


def test_a_missing_hub_model_names_the_setting(tmp_path):
    with pytest.raises(RingkasError, match=r"translator\.hub\.to_en"):
        fetch_models(HubModels(to_en=str(tmp_path), to_id=str(tmp_path)), tmp_path / "hub")
    assert not (tmp_path / "hub").exists()


class StandIn:
    """Google's v2 endpoint with its limits. It 'translates' by swapping case."""

    def __init__(self):
        self.billed, self.faults = [], []

    def respond(self, _path, body):
        request = json.loads(body)
        status, message = (self.faults or [(200, "")]).pop(0)
        if len(request["q"]) > 128 or len(body) > 100_000 or request["format"] != "text":
            status, message = 400, "Request too large"
        if status != 200:
            return status, json.dumps({"error": {"code": status, "message": message}}).encode()
        self.billed += request["q"]
        translations = [{"translatedText": text.swapcase()} for text in request["q"]]
        return 200, json.dumps({"data": {"translations": translations}}).encode()


@pytest.fixture
def service(monkeypatch, tmp_path):
    monkeypatch.setattr(google, "RETRY", google.RETRY.with_delay(0.01, 0.01))
    stand_in = StandIn()

    @contextmanager
    def connect(cap, budget=None):
        with loopback(stand_in.respond) as address:
            client = translate_v2.Client(
                credentials=AnonymousCredentials(), client_options={"api_endpoint": address}
            )
            translator = google.GoogleTranslator(budget or Budget.up_to(cap), client)
            translator.cache = TranslationCache(tmp_path / "cache.sqlite", translator.identity())
            yield translator

    stand_in.connect = connect
    return stand_in


@pytest.mark.parametrize("cap", [None, 0.0001])
def test_google_counts_characters_and_sends_none_without_a_cap_that_covers_them(
    service, capsys, cap
):
    articles, parallel, _ = synthetic_corpus()
    everything = RoundTrip(beam=1, sample=None, min_bleu=None)
    with service.connect(cap) as translator, pytest.raises(RingkasError, match="cap_usd"):
        round_trip(articles, parallel["test"], translator, everything)
    assert service.billed == []
    announced = capsys.readouterr().err

    with service.connect(1) as translator:
        round_trip(articles, parallel["test"], translator, everything)
    assert f"{sum(map(len, service.billed)):,} characters" in announced
    with service.connect(None) as translator:
        round_trip(articles, parallel["test"], translator, everything)
    assert len(service.billed) == len(set(service.billed))


def test_google_waits_out_throttling_and_never_pays_twice(service):
    sentences = [f"Sentence {number} & <b>" for number in range(300)]
    service.faults = [(403, "User Rate Limit Exceeded"), (503, ""), (200, ""), (403, "Daily Limit")]
    with service.connect(1) as translator, pytest.raises(RingkasError, match="Daily Limit"):
        translator.translate(sentences, "id")
    assert len(service.billed) == 128
    with service.connect(1) as translator:
        assert translator.translate(sentences, "id") == [text.swapcase() for text in sentences]
    assert sorted(service.billed) == sorted(sentences)


def test_one_cap_holds_for_a_runs_stages_retries_and_gate(service, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    spending, workspace = Spending(cap_usd=25, usd_per_million_characters=10**6), Workspace("p")

    def stage(letter, **options):
        with service.connect(None, RunBudget(spending, workspace, **options)) as translator:
            translator.translate([letter * 10], "id")

    stage("a")
    service.faults = [(403, "Daily Limit")]
    with pytest.raises(RingkasError, match="Daily Limit"):
        stage("b")
    stage("b")
    for _retry in range(2):
        with pytest.raises(RingkasError, match=r"to \$30\.00, and the cap is \$25\.00"):
            stage("c")
    end_run(workspace)
    with pytest.raises(RingkasError, match=r"to \$30\.00"):
        stage("c", after_report=True)
    stage("c")  # of the next run
    assert service.billed == ["a" * 10, "b" * 10, "c" * 10]


def test_a_summarizer_in_a_run_pays_the_configured_price(tiny_ringkas, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write_config(shutil.copytree(tiny_ringkas, tmp_path / "m") / "translator", GoogleConfig())
    budget = RunBudget(Spending(cap_usd=1, usd_per_million_characters=10**6), Workspace("p"))
    with pytest.raises(RingkasError, match=r"to \$23\.00"):
        load_ringkas(tmp_path / "m", budget).summarize(ENGLISH[:1])


def test_a_long_sentence_is_split_and_requests_stay_within_the_limits(service):
    sentence = " ".join(f"é{number}," for number in range(20_000))
    with service.connect(10) as translator:
        assert translator.translate([sentence], "id") == [sentence.swapcase()]


def test_the_round_trip_keeps_sentences_aligned_and_returns_a_sample(service):
    articles, parallel, _ = synthetic_corpus()
    with service.connect(1) as translator:
        round_trip(
            articles, parallel["test"], translator, RoundTrip(beam=1, sample=5, min_bleu=None)
        )
    rows = [article for split in articles.values() for article in split]
    assert all(a["document_eng"] == [s.swapcase() for s in a["document_ina"]] for a in rows)
    assert [a["summary_back"] == a["summary_ina"] for a in rows if "summary_back" in a] == [
        True
    ] * 5
    assert all(article["lead"] == article["document_ina"][:3] for article in articles["test"])


def test_the_cache_tells_translators_and_directions_apart(tmp_path):
    path = tmp_path / "cache.sqlite"
    TranslationCache(path, "a").store("id", {"it's": "itu"})
    assert TranslationCache(path, "a").find("id", ["it's", "other"]) == {"it's": "itu"}
    assert TranslationCache(path, "a").find("en", ["it's"]) == {}
    assert TranslationCache(path, "b").find("id", ["it's"]) == {}
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(RingkasError, match="upgrade"):
        TranslationCache(path, "a")
