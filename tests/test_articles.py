"""Markup and datelines go, and no word of the story goes with them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.articles import article_sentences
from ringkas.text.markup import strip_markup

PLAIN = [
    "Warga berpenghasilan <Rp2 juta, bukan >Rp5 juta, mendapat bantuan.",
    "Ia berkata <<Kami tidak akan mundur>> kemarin.",
    "Acara itu untuk ibu&para guru, R&D; dan AT&T.",
    "Nilai a <b dan c> d tetap.",
    "Kirim surat ke <redaksi@example.org> atau <https://example.org/?a=1&copy=2>.",
    "Kodenya &#" + "1" * 5000 + "; saja.",
    "Tanda <!-- tidak pernah ditutup.",
]


@pytest.mark.parametrize("text", PLAIN, ids=lambda text: text[:20])
def test_plain_text_stays_as_it_is_alone_and_inside_html(text):
    assert strip_markup(text) == text
    assert article_sentences(f"<div class='isi'><p>{text}</div>") == [text]


@given(st.lists(st.sampled_from(["<", ">", "&", "#", " ", "=", "Rp", "5", "para", "!--"])))
def test_text_with_no_tag_loses_nothing(pieces):
    assert strip_markup(text := "".join(pieces)) == text or "-->" in text


@pytest.mark.parametrize(
    "page",
    [
        "<style>p { color: red; }</style><p>Museum di Jakarta dibuka.<p>Tiket & parkir gratis.",
        "<!DOCTYPE html><html><head><title>Kabar</title><script>if (a<b) go('<p>Iklan.</p>')"
        "</script></head><body>Museum di Ja<b>karta</b> dibuka.<br>Tiket &amp; parkir gratis.",
        '<P>Museum di <a href=/a?b=c title="x > y">Jakarta</a> dibuka.</P><!-- <p>Draf.</p> -->'
        "<noscript>Aktifkan skrip.</noscript><o:p></o:p>Tiket &#38; parkir&nbsp;gratis.",
        'Museum di Jakarta dibuka. Tiket &#x26; parkir gratis.<script src="a.js">var terpotong',
    ],
)
def test_a_page_gives_what_a_reader_sees(page):
    assert article_sentences(page) == ["Museum di Jakarta dibuka.", "Tiket & parkir gratis."]


@pytest.mark.parametrize(
    "opening",
    [
        "Jakarta, CNN Indonesia -- ",
        "Contoh.com - ",
        "CONTOH.CO, Jakarta - ",
        "BANDUNG, Contoh.net – ",
        "Jakarta (ANTARA News) - ",
        "BOGOR (Warta Contoh) –",
        "NEW YORK — ",
        "LONDON (Reuters) - ",
    ],
)
def test_a_dateline_goes(opening):
    assert article_sentences(f"{opening}Harga beras naik.") == ["Harga beras naik."]


@pytest.mark.parametrize(
    "sentence",
    [
        "Tol Jakarta - Cikampek ditutup sejak pagi.",
        "Jakarta - Bandung kini ditempuh satu jam.",
        "Senin, Tol Jakarta - Cikampek ditutup.",
        "The Israel – Hamas ceasefire began on Sunday.",
        "NATO – Russia talks resume.",
        "PSMS - Persib berakhir imbang.",
        "Fulan Contoh (Fulan) - Fulanah unggul dalam survei.",
        "12 - Orang tewas.",
    ],
)
def test_a_dash_between_names_is_no_dateline(sentence):
    assert article_sentences(sentence) == [sentence]
