import subprocess
import sys
import unicodedata

import pytest

from ringkas.text.language import detect_language, language_fault
from tests.test_articles import NEWS

ARTICLES = {language: " ".join(sentences) for language, sentences in NEWS.items()}


@pytest.mark.parametrize("language", ARTICLES)
@pytest.mark.parametrize(
    "saved",
    [str, str.upper, str.title, lambda text: unicodedata.normalize("NFD", text) * 100],
    ids=["plain", "upper", "title", "long"],
)
def test_an_article_is_in_its_language_and_in_no_other(language, saved):
    text = saved(ARTICLES[language])
    assert detect_language(text) == language
    assert [code for code in ARTICLES if not language_fault(text, code)] == [language]


@pytest.mark.parametrize(
    "text",
    [
        "Harga naik.",
        "Persib Menang Telak",
        "Jokowi ke Bali",
        "BANJIR RENDAM BEKASI",
        "Manchester United Kalahkan Chelsea di Old Trafford",
        "Film Back To The Future tayang lagi.",
        "Giá xăng tăng.",
    ],
)
def test_short_text_does_not_pass_as_english(text):
    assert detect_language(text) in ("id", "vi")
    assert language_fault(text, "en").startswith("the text is not English, but looks")


@pytest.mark.parametrize("text", ["Prices rose 5%.", "Rain fell in Bogor.", "Floods Hit The City"])
def test_short_english_is_english(text):
    assert (detect_language(text), language_fault(text, "en")) == ("en", None)


@pytest.mark.parametrize(("story", "quoted"), [("id", "en"), ("vi", "en"), ("en", "id")])
def test_a_long_quotation_does_not_decide(story, quoted):
    assert detect_language(f'{ARTICLES[story]} "{ARTICLES[quoted] * 2}" {NEWS[story][2]}') == story


@pytest.mark.parametrize(
    "text",
    [
        "De rivier is vrijdag overstroomd en de weg was in het weekend nog dicht.",
        "Binaha ang palengke noong Biyernes at sarado pa rin ang pangunahing kalsada.",
        "洪水袭击",
    ],
)
def test_any_other_language_is_a_fault(text):
    assert detect_language(text) is None
    assert language_fault(text, "auto") == "the text is not English, Indonesian or Vietnamese"


@pytest.mark.parametrize("text", ["", " 12 … ", "https://example.org/the/news"])
def test_text_with_no_words_is_refused_by_no_model(text):
    assert not any(language_fault(text, language) for language in ("auto", *ARTICLES))


def test_a_plain_article_needs_no_identifier():
    article = "Warga yang rumahnya terendam itu sudah mengungsi ke sekolah sejak Senin."
    code = (
        "import sys; from ringkas.text.language import detect_language;"
        f"print(detect_language({article!r}), 'py3langid' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "id False\n"
