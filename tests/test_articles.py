"""Markup and datelines go, and no word of the story goes with them."""

import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.articles import article_sentences, written_sentences
from ringkas.text.language import language_fault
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


HARD = Path(__file__).with_name("hard_articles.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, HARD)), ids=lambda case: case["kind"])
def test_a_hard_article(case):
    assert language_fault(case["input"], case["language"]) is None
    found = article_sentences(case["input"])
    assert found == case.get("sentences", found)
    text = " ".join(found).lower()
    assert all(any(form in text for form in forms) for forms in case.get("has", ()))
    assert not any(unwanted in text for unwanted in case.get("lacks", ()))


# A bar parts the sentences.
STORIES = """\
Situs detik.com memakai Node.js versi 3.5 dan ASP.NET.|Kompas.Com belum pindah.|KPK diam saja.
Kunjungi https://contoh.id/Laporan.Akhir?a=B.C atau Budi.Santoso@contoh.id hari ini.|Itu gratis.
Kabar itu dimuat contoh.com.|Warga kaget (27/3).|Tarif naik pada 2019.|Ia ribut.|30 orang menolak.
"Kami menolak," ujarnya.|"Harga terlalu mahal."|Ia lalu pergi!|Mengapa?|Tak ada yang tahu.
“Kami menolak.”|Warga bubar.|“Besok kami kembali,” katanya.
Rapat dipimpin Ir. H. Fulan, S.H., M.Si. di Jl. M.H. Thamrin No. 5.|Hasilnya nihil.
Drs.H.Fulan,M.Pd. dan Letjen. (Purn.) Fulan hadir.|Rapat dimulai.
He lives on Main St.|The house is near St. Paul.|Sens. Doe and Roe paid approx. $5.
Ada dua manfaat: 1) lebih murah, dan 2) lebih cepat.|Warga setuju.
Ketuanya Fulanah, S.Pd.|Sekolah itu milik Fulan, S.E. M.M.|Gedung baru dibangun.
Kombes Pol. Fulan dan dr. Fulanah, Sp.A. datang ke Kab. Bogor.|Mereka membeli kol.|Hujan turun.
Saham PT. Contoh Tbk. (CNTH) naik.|Pemiliknya PT Maju Tbk.|Namun laba turun.
Pelaku berinisial A.S.|Motor itu dibawa oleh R.|Korban butuh vitamin C.|Dokter setuju.
Ia membawa beras, gula, dll. ke posko.|Ada juga mi, telur, dsb.|Posko tutup.
"Ke mana uangnya?" Fulan bertanya kepada lurah.|"Saya ... Saya tidak tahu," jawabnya.
Ông Lê V. A. ở TP.HCM gặp PGS.TS. Trần Văn B. tại Q.1.|Sau đó ông về H. Củ Chi.
Công an đã mời anh N.V.T.|Sau đó anh Th. (SN 1990) đồng ý.|Ở nhà, chị H. vẫn chờ.
Người bị hại là chị H.|Chiếc xe đã bị thu giữ ở TP. Huế.|Đường đã thông.
"Tiền đi đâu?" - ông Nam hỏi.|"Ai biết?" Bà Lan nói.|Giá tăng 3,5%.|Người dân lo lắng.
John F. Kennedy Jr. joined Acme Inc. on Jan. 5.|He left Acme Corp.|The firm closed.
The U.S. Navy left at 9 a.m. Monday.|Most cars are sold in the U.K.|Exports have doubled.
The ship sailed at 5 p.m.|Doe was aboard.|A storm came.|I saw it.
"Stop!" Mr. Doe shouted.|"Why?"|Nobody asked again.|Yahoo! Japan reported it.
"We waited... Monday came and went," she said.|It was over...|Prices fell.
Sumber air itu kering.|Iklan rokok dilarang.|Baca buku itu.|Oleh karena itu, warga pindah.
Ảnh hưởng của bão rất lớn.|Theo ông Nam, nước đã rút.|Quảng cáo thuốc lá bị cấm.
Reporter: Apa yang terjadi di sana?|Sumber: polisi menduga pelaku sudah kabur.
By Monday, the water had gone.|The advertisement was banned.|Related costs rose.
""".splitlines()


@pytest.mark.parametrize("gap", [" ", "", "\n", "\r\n\r\n"], ids=repr)
@pytest.mark.parametrize("story", STORIES, ids=lambda story: story[:20])
def test_sentences_are_found_whatever_parts_them(story, gap):
    assert article_sentences(story.replace("|", gap)) == story.split("|")


NEWS = {
    "id": [
        "Bantuan beras dikirim oleh Kementerian Sosial ke Kabupaten Bandung Barat pada Senin pagi.",
        "Warga menerimanya dari Gubernur Jawa Barat di Jl. Merdeka pada pukul 10.",
        "Penyaluran itu berlanjut sampai 30 Juni.",
    ],
    "vi": [
        "Cầu mới ở tỉnh Quảng Nam được Bộ Giao thông Vận tải cho thông xe sáng nay.",
        "Người dân huyện Duy Xuyên đã chờ công trình này từ năm 2015.",
        "Cầu dài hai km.",
    ],
    "en": [
        "The new bridge over the River Avon was opened by Mayor Jane Doe on Monday.",
        "It took the Highways Agency and Acme Steel more than 12 years to build.",
        "Tolls start in May.",
    ],
}


@pytest.mark.parametrize("language", NEWS)
@pytest.mark.parametrize("width", range(30, 90, 3))
def test_wrapping_changes_nothing(language, width):
    assert article_sentences(textwrap.fill(" ".join(NEWS[language]), width)) == NEWS[language]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"], ids=repr)
@pytest.mark.parametrize(
    ("language", "added"),
    [
        ("id", "Baca juga: Harga Cabai Naik Lagi di Pasar Induk"),
        ("id", "BACA JUGA : Mengapa Tiket Mahal?"),
        ("id", "[Baca Juga: Menteri: Stok Aman]"),
        ("id", "Simak juga - Tiga Cara Mendaftar Bantuan"),
        ("id", "ADVERTISEMENT\n\nSCROLL TO CONTINUE WITH CONTENT"),
        ("id", "[Gambas:Video CNN]"),
        ("id", "(ANTARA FOTO/Fulan Contoh)"),
        ("id", "Foto: Dok. Humas"),
        ("id", "Editor: Fulan Contoh"),
        ("id", "IKLAN"),
        ("vi", "Xem thêm: Giá vàng hôm nay tăng mạnh"),
        ("vi", "(Ảnh: Minh Họa)"),
        ("vi", "Ảnh minh họa."),
        ("vi", "Nguồn: TTXVN"),
        ("vi", "Quảng cáo"),
        ("en", "READ MORE: Why are fares so high?"),
        ("en", "Related: Council approves new budget"),
        ("en", "Advertisement"),
        ("en", "- Advertisement -"),
        ("en", "Story continues below advertisement"),
        ("en", "Photo: Jane Roe/Example Images"),
        ("en", "(Reporting by Jane Roe; Editing by John Poe)"),
    ],
)
def test_what_a_site_adds_goes_and_the_story_stays(language, added, gap):
    first, *rest = NEWS[language]
    assert article_sentences(gap.join([first, added, *rest])) == NEWS[language]
    assert article_sentences(gap.join([first, *rest, added])) == NEWS[language]


@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=repr)
@pytest.mark.parametrize(
    ("language", "above", "below"),
    [
        (
            "id",
            "Beras Tiba di Bandung Barat\nOleh Fulan Contoh\nSenin, 3 Juni 2024",
            "(fln/abc)\nBaca: Mahal? Ini Sebabnya",
        ),
        ("id", "Suasana gudang beras (Foto: Humas)", "Baca juga:\n- Cabai mahal\n- Gula langka"),
        ("id", "Ilustrasi beras. (Shutterstock)", "Sumber: Contoh"),
        ("vi", "Cầu nhìn từ trên cao - Ảnh: T.L.", "Theo Báo Mẫu"),
        ("id", "BANTUAN TIBA", "Pewarta: Fulan\nEditor: Fulanah\nCOPYRIGHT © CONTOH 2024"),
        ("vi", "Thông xe cầu mới ở Quảng Nam", "Minh Anh (tổng hợp)\n>> Giá vàng tăng mạnh"),
        ("en", "Mayor opens bridge over the Avon\nBy Jane Roe and John Poe", "© 2024 Example"),
    ],
)
def test_headlines_and_bylines_go(language, above, below, gap):
    lines = [*above.split("\n"), *NEWS[language], *below.split("\n")]
    assert article_sentences(gap.join(lines)) == NEWS[language]


def test_a_link_that_lost_its_line_breaks_goes():
    found = article_sentences("Tarif naik.Baca juga: Tiket Pesawat Masih MahalWarga menolak.")
    assert found == ["Tarif naik.", "Warga menolak."]


def test_where_a_headlines_end_is_unclear_no_word_goes():
    found = article_sentences("Tarif naik. Baca juga: Tiket Masih Mahal Budi Karya membantah.")
    assert found == ["Tarif naik.", "Tiket Masih Mahal Budi Karya membantah."]


@pytest.mark.parametrize(
    "listed",
    [
        "Syaratnya:\n1. Punya KTP\n2. warga desa\nDaftar besok.",
        "Syaratnya:\n\na) Punya KTP\n\nb) warga desa\n\nDaftar besok.",
        "Syaratnya:\n• Punya KTP\n• warga desa\nDaftar besok.",
        "Syaratnya: 1. Punya KTP 2. warga desa\nDaftar besok.",
        "Syaratnya:\n\nPunya KTP\n\nwarga desa\n\nDaftar besok.",
        "<p>Syaratnya:</p><ol><li>Punya KTP</li><li><p>warga desa</p></li></ol>Daftar besok.",
    ],
)
def test_each_item_of_a_list_is_a_sentence(listed):
    assert article_sentences(listed) == ["Syaratnya:", "Punya KTP", "warga desa", "Daftar besok."]


def test_a_line_that_only_lacks_its_stop_stays():
    lines = [NEWS["id"][0], "Dua truk masih tertahan di jalan tol", "Sopir lelah.", "Stok aman"]
    assert article_sentences("\n".join(lines)) == lines


LINKS = "".join(f'<li><a href="/{n}">Mengapa kabar nomor {n} ramai?</a></li>' for n in range(9))
TEASER = "<p>Harga cabai naik lagi di pasar induk.</p>"
PAGES = [
    f"<html><head><title>Kabar.</title></head><body><header>Portal tepercaya.<nav>{LINKS}</nav>"
    f"</header><main><article><h1>Sudah tiba?</h1>{{}}<aside>{TEASER}</aside>{{}}{{}}</article>"
    f"</main><footer>Semua hak dilindungi.</footer></body></html>",
    f'<html><body class="has-sidebar"><div>Selamat datang.</div><div><h1>Tiba</h1><div class="'
    f'detail__date">Senin pagi.</div><div>{{}}<ul>{LINKS}</ul>{{}}{{}}</div></div><div>{TEASER}'
    f'</div><div id="comments">{TEASER * 20}</div></body></html>',
    f'<div class="content-sidebar has-comments">{{}}'
    f'<div class="wp-caption">Gudang beras.</div>{{}}{{}}</div>'
    f'<div class="relatedPosts">{TEASER * 9}</div><button>Bagikan.</button>',
    f'<body><nav>{LINKS}</nav><h1>Tiba</h1><h2 class="detail-sapo">{{}}</h2><div>{{}}'
    f'<p><b>Baca juga:</b> <a href="/a">Gula langka</a></p>{{}}</div></body>',
]


@pytest.mark.parametrize("language", NEWS)
@pytest.mark.parametrize("page", PAGES, ids=["semantic", "divs", "fragment", "sapo"])
def test_a_whole_page_gives_the_article(page, language):
    page = page.format(*(f"<p>{sentence}</p>" for sentence in NEWS[language]))
    assert article_sentences(page) == NEWS[language]
    assert language_fault(page, language) is None


@pytest.mark.parametrize("only", ["<h1>Harga Naik</h1>", "Harga Naik", "<nav>Harga Naik</nav>"])
def test_a_document_with_nothing_else_keeps_its_heading(only):
    assert article_sentences(only) == ["Harga Naik"]


PIECES = [*'aB1.?: \n"-•()', "Baca juga:", "Foto: ", "1. ", "2. ", ": 1. A 2. B", "Ia ", "Jl."]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_a_reference_summary_keeps_every_letter_and_an_article_gains_none(text):
    def letters(sentences):
        return [character for character in "".join(sentences) if character.isalnum()]

    assert letters(written_sentences(text)) == letters(text)
    source = iter(text)
    assert all(letter in source for letter in letters(article_sentences(text)))
