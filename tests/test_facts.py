"""Translation changes no fact that can be checked, whatever the back end does."""

import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.amounts import find_amounts
from ringkas.text.verbatim import verbatim_spans
from ringkas.translation.base import Translator
from ringkas.translation.cache import TranslationCache
from ringkas.translation.loading import load_translator
from ringkas.translation.masking import Masked, Translation

# The forms of which the lowercased translation has one each, and those that it must lack.
HARD = [
    (
        "Residents can send questions to help.desk@example.org before Friday.",
        ["help.desk@example.org"],
        [],
    ),
    ("The team 🇮🇩 will play again tomorrow ❤️.", ["🇮🇩", "❤"], ["⁇", "�"]),
    (
        "The budget rose to 3 trillion rupiah, from 900 billion.",
        ["3 triliun", "900 miliar"],
        ["dolar", "$"],
    ),
    (
        "The company lost $4.2bn last year and borrowed $300m.",
        ["4,2 miliar", "300 juta"],
        ["meter"],
    ),
    (
        "Voters can check their names at https://example.org/find-your-name?city=12345 until May.",
        ["https://example.org/find-your-name?city=12345"],
        [],
    ),
    ("The fans were very happy 😂😂😂 after the game.", ["😂😂😂"], ["�"]),
    ("The new airport cost 500 billion dong.", ["500 miliar dong"], ["dolar", "$"]),
    ("The fish weighed 45 pounds.", ["45 pound"], ["kilo", "kg", "sterling"]),
    ("The fire burned 500 acres of forest.", ["500 acre"], ["hektar"]),
]
MISTAKES = {
    "trillion": "triliun",
    "billion dong": "miliar dolar AS",
    "billion": "miliar dolar AS",
    "pounds": "kilogram",
    "acres": "hektar",
    "300m": "300 meter",
    r"[@/]": " ",
    r"[^\x00-\x7f]": "⁇",
    r"(?<=\d)\.(?=\d)": ",",
}


class Scripted(Translator):
    """A back end whose translations, best first, are what `respond` makes of a sentence."""

    def __init__(self, respond, paid=False):
        self.respond, self.paid, self.read = respond, paid, []

    def identity(self):
        return "scripted"

    def _fits(self, sentence, to):
        return len(sentence) < 200

    def _translate_batch(self, sentences, to):
        return [best for best, *_ in self._alternatives(sentences, to)]

    def _alternatives(self, sentences, to):
        self.read += sentences
        return list(map(self.respond, sentences))


def careless(sentence):
    for pattern, mistake in MISTAKES.items():
        sentence = re.sub(pattern, mistake, sentence)
    return [sentence]


@pytest.mark.parametrize("paid", [False, True])
@pytest.mark.parametrize(("sentence", "has", "lacks"), HARD)
def test_a_careless_back_end_changes_no_address_emoji_or_amount(sentence, has, lacks, paid):
    (text,) = Scripted(careless, paid).translate_texts([sentence], "id")
    assert [form for form in has if form not in text] == []
    assert [form for form in lacks if form in text] == []


@pytest.mark.parametrize(("sentence", "has", "lacks"), HARD)
def test_a_tiny_model_keeps_each_fact_or_names_a_fault(tiny_ringkas, sentence, has, lacks):
    (found,) = load_translator(tiny_ringkas / "translator").translate_checked([sentence], "id")
    assert all(span.text in found.text for span in verbatim_spans(sentence, "en"))
    assert found.faults or (
        all(f in found.text for f in has) and not any(f in found.text for f in lacks)
    )


@pytest.mark.parametrize(
    ("sentence", "spans"),
    [
        (
            "Write to a.b+c@mail.example.com, or @city_hall.",
            ["a.b+c@mail.example.com", "@city_hall"],
        ),
        (
            "See (https://a.org/b_(c)?d=1), www.a.co.id/x.",
            ["https://a.org/b_(c)?d=1", "www.a.co.id/x"],
        ),
        (
            "Kompas.com put #Flood2024 at #1 in report.pdf.",
            ["Kompas.com", "#Flood2024", "report.pdf"],
        ),
        ("Both iOS 17.2 and version 2.5 follow v1.2.3.", ["iOS 17.2", "2.5", "v1.2.3"]),
        ("Call +62 21 555 1234 about 1½ cups.", ["+62 21 555 1234", "1½"]),
        ("A family 👨‍👩‍👧 1️⃣ read 欢迎 at 5°C.", ["👨‍👩‍👧", "1️⃣", "欢迎"]),
        ("On Friday 3.5 inches fell. The 6.5 quake cost USD 2.5 or 1.250.000.", []),
    ],
)
def test_what_must_pass_through_whole(sentence, spans):
    assert [span.text for span in verbatim_spans(sentence, "en")] == spans


@pytest.mark.parametrize(
    ("english", "indonesian"),
    [
        ("$4.2bn", "$4,2 miliar"),
        ("USD 1,250.5", "USD 1.250,5"),
        ("3m tonnes", "3 juta ton"),
        ("300m", "300 m"),
        ("-5°C", "-5°C"),
        ("30 billion won", "30 miliar won"),
        ("five square miles", "lima mil persegi"),
        ("twenty-one per cent", "21 persen"),
        ("2 percentage points", "2 poin persentase"),
    ],
)
def test_an_amount_is_read_and_written_whole(english, indonesian):
    (amount,), (written,) = find_amounts(english, "en"), find_amounts(indonesian, "id")
    assert (amount.text, amount.translated("id")) == (english, indonesian)
    assert amount.agrees_with(written)


@pytest.mark.parametrize(
    ("english", "indonesian", "faults"),
    [
        ("Twenty-five people died in 2010.", "25 orang tewas pada tahun 2010.", []),
        ("Both teams won at 10:30.", "Kedua tim menang pukul 10.30.", []),
        ("It rose 5 to 10%.", "Itu naik 5 persen hingga 10 persen.", []),
        ("It cost 1,500,000 euros.", "Harganya 1,5 juta euro.", []),
        ("The Health Ministry of Iraq is unable.", "Kementerian Kesehatan Irak tidak mampu.", []),
        ("It is subversive.", "Itu subversif.", []),
        ("Three of 45 people died.", "Tiga orang tewas.", ["loses the number 45"]),
        (
            "Three people died.",
            "Dua orang tewas.",
            ["loses the number Three", "adds the number Dua"],
        ),
        ("It fell to -5 degrees.", "Itu turun ke 5 derajat.", ["turns -5 degrees into 5 derajat"]),
        ("It took 3 days.", "Itu butuh 3 minggu.", ["turns 3 days into 3 minggu"]),
        ("He met Obama.", "Dia bertemu.", ["loses the name Obama"]),
        ("He spoke here.", "Dia berbicara di Jakarta.", ["adds the name Jakarta"]),
        (
            "He left on Monday.",
            "Dia pergi Selasa.",
            ["loses the name Monday", "adds the name Selasa"],
        ),
        ("He wasn't hurt.", "Dia terluka.", ["loses a negation"]),
        ("He was hurt.", "Dia tidak terluka.", ["adds a negation"]),
        ("The wingspan is wide.", "Sayapspan itu lebar.", ["has the non-word sayapspan"]),
        ("He left.", "", ["is empty"]),
    ],
)
def test_faults_are_found_and_sound_translations_pass(english, indonesian, faults):
    assert list(Masked(english, "id").faults(indonesian)) == faults


def test_faults_are_found_in_english_too():
    assert Masked("Harganya Rp5 M.", "en").faults("It cost Rp5 billion.") == ()
    assert Masked("Dia tidak pergi.", "en").faults("He left.") == ("loses a negation",)


@pytest.mark.parametrize(
    ("english", "output", "mended"),
    [
        ("He has 1,250 cows.", "Dia punya 1,250 sapi.", "Dia punya 1.250 sapi."),
        ("It lost $3bn last year.", "Rugi 32 tahun lalu.", "Rugi $3 miliar tahun lalu."),
        ("It lost Rp5 billion.", "Rugi Rp5 miliar dolar AS.", "Rugi Rp5 miliar."),
        ("It cost 5 billion dong.", "Harganya 5 milyar dong.", "Harganya 5 miliar dong."),
        ("It lost $3bn.", "Rugi 32 persen.", "Rugi $3 miliar."),
        ("Write to a@b.org today.", "Tulislah hari ini.", "Tulislah a@b.org hari ini."),
    ],
)
def test_an_output_is_mended(english, output, mended):
    assert Masked(english, "id").restore(output).text == mended


def test_a_faulty_sentence_is_translated_again_and_says_so():
    outputs = {
        "He left.": ["Dia pergi."],
        "He did not go.": ["Dia pergi.", "Dia tidak pergi.", "Dia tak pergi."],
        "He met Obama.": ["Dia bertemu."],
        "He met Johnson.": ["Dia bertemu Johnson."],
        "He has 45 cows.": ["Dia punya sapi."],
    }
    sentences = [sentence for sentence in outputs if "Johnson" not in sentence]
    assert Scripted(outputs.get).translate_checked(sentences, "id") == [
        Translation("Dia pergi."),
        Translation("Dia tidak pergi.", retranslated=True),
        Translation("Dia bertemu Obama.", retranslated=True),
        Translation("Dia punya sapi.", retranslated=True, faults=("loses the number 45",)),
    ]


def test_a_paid_back_end_reads_a_sentence_once_and_not_at_all_if_it_is_stored(tmp_path):
    translator = Scripted(lambda _: ["Dia pergi."], paid=True)
    translator.cache = TranslationCache(tmp_path / "cache.sqlite", translator.identity())
    translator.cache.store("id", {"It weighs 45 pounds.": "Beratnya 45 kilogram."})
    sentences = ["It weighs 45 pounds.", "He did not pay $5 at a.org."]
    announced = translator.untranslated_characters(sentences, "id")
    for _ in range(2):
        stored, new = translator.translate_checked(sentences, "id")
    assert [len(sentence) for sentence in translator.read] == [announced]
    assert stored == Translation("Beratnya 45 pound.")
    assert "loses a negation" in new.faults
    assert not new.retranslated


PARTS = ["a@b.org", "https://a.org/1", "@x", "😂", "iOS 17.2", "$5m", "32", "Johnson", "not", "cat"]


@given(st.lists(st.sampled_from(PARTS), max_size=30).map(" ".join), st.text("ab 32.", max_size=20))
def test_verbatim_parts_survive_any_output(sentence, output):
    (text,) = Scripted(lambda _: [output]).translate([sentence], "id")
    assert all(span.text in text for span in verbatim_spans(sentence, "en"))


@pytest.mark.parametrize(
    "pattern", ["a", "a.", "1,", "1.", "5 kg ", "Ab 1.2 ", "😂 a ", "a@", "Qx "]
)
def test_four_times_the_sentence_is_about_four_times_the_work(pattern):
    def seconds(length):
        start = time.process_time()
        Scripted(careless).translate([f"A {pattern * (length // len(pattern))}b c."], "id")
        return time.process_time() - start

    assert seconds(8000) < 8 * seconds(2000) + 0.2
