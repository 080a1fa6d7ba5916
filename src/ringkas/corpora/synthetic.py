"""The demo's corpus: made-up news from templates, in both languages. None of it is real."""

import random
import re
from collections.abc import Iterator
from itertools import islice

from ringkas.common.files import Row
from ringkas.common.workspace import SPLITS, Splits
from ringkas.config.cross_lingual import SyntheticSizes

Pair = tuple[str, str]  # English, Indonesian


def _pairs(listing: str) -> list[Pair]:
    halves = (entry.partition("=") for entry in listing.split())
    return [(english, indonesian or english) for english, _, indonesian in halves]


_SLOTS = {
    "city": _pairs("Jakarta Bandung Medan Surabaya Makassar Padang Ambon Manado Kupang Jayapura"),
    "day": _pairs(
        "Monday=Senin Tuesday=Selasa Wednesday=Rabu Thursday=Kamis Friday=Jumat Saturday=Sabtu"
    ),
    "month": _pairs("January=Januari March=Maret May=Mei June=Juni August=Agustus October=Oktober"),
    "number": _pairs("12 15 20 25 30 40 60 75"),
    "role": _pairs("governor=gubernur minister=menteri regent=bupati director=direktur"),
    "group": _pairs("farmers=petani traders=pedagang teachers=guru drivers=sopir workers=buruh"),
    "place": _pairs("bridge=jembatan school=sekolah market=pasar harbour=pelabuhan clinic=klinik"),
    "food": _pairs("rice=beras sugar=gula coffee=kopi corn=jagung fish=ikan salt=garam"),
    "sport": _pairs("badminton=bulutangkis volleyball=voli chess=catur swimming=renang"),
    "hazard": _pairs("flood=banjir landslide=longsor storm=badai fire=kebakaran"),
    "illness": _pairs("measles=campak malaria cholera=kolera influenza"),
}

# For each topic: the opening sentence, the detail that its summary keeps, and one that it omits.
_TOPICS: list[list[Pair]] = [
    [
        ("A {hazard} hit the {place} in {city} on {day}.", "{hazard} melanda {place} di {city} pada {day}."),
        ("Rescuers moved {number} {group} to tents.", "Penyelamat memindahkan {number} {group} ke tenda."),
        ("The main road is still closed.", "Jalan utama masih ditutup."),
    ],
    [
        ("The price of {food} in {city} rose {number} percent.", "Harga {food} di {city} naik {number} persen."),
        ("The {role} promised new supplies before {month}.", "{role} menjanjikan pasokan baru sebelum {month}."),
        ("Buyers queued from the morning.", "Pembeli mengantre sejak pagi."),
    ],
    [
        ("The {city} team won the {sport} final on {day}.", "Tim {city} memenangi final {sport} pada {day}."),
        ("The champions received {number} million rupiah.", "Sang juara menerima {number} juta rupiah."),
        ("The coach praised the young players.", "Pelatih memuji para pemain muda."),
    ],
    [
        ("The {role} opened a new {place} in {city}.", "{role} meresmikan {place} baru di {city}."),
        ("Construction took {number} weeks.", "Pembangunan memakan waktu {number} minggu."),
        ("The funds came from the regional budget.", "Dananya berasal dari anggaran daerah."),
    ],
    [
        ("Doctors found {number} cases of {illness} in {city}.", "Dokter menemukan {number} kasus {illness} di {city}."),
        ("Free treatment starts in {month}.", "Pengobatan gratis dimulai bulan {month}."),
        ("Most patients have gone home.", "Kebanyakan pasien sudah pulang."),
    ],
    [
        ("Hundreds of {group} in {city} went on strike on {day}.", "Ratusan {group} di {city} mogok kerja pada {day}."),
        ("They demand a meeting with the {role}.", "Mereka menuntut pertemuan dengan {role}."),
        ("Police guarded the gate until the evening.", "Polisi menjaga gerbang hingga malam."),
    ],
]  # fmt: skip
_FILLERS: list[Pair] = [
    ("The {role} declined to comment.", "{role} menolak berkomentar."),
    ("Many {group} are waiting for more news.", "Banyak {group} menunggu kabar lanjutan."),
    ("A full report is due in {month}.", "Laporan lengkap terbit bulan {month}."),
    ("Officials will meet again on {day}.", "Pejabat akan bertemu lagi pada {day}."),
    ("Traffic near the {place} was busy.", "Lalu lintas dekat {place} ramai."),
    ("Something similar happened {number} years ago.", "Hal serupa terjadi {number} tahun lalu."),
]
_FIXED_WORDS = _pairs(
    "in=di percent=persen price=harga rose=naik new=baru team=tim million=juta weeks=minggu "
    "doctors=dokter cases=kasus police=polisi coach=pelatih road=jalan morning=pagi they=mereka "
    "report=laporan years=tahun free=gratis tents=tenda patients=pasien many=banyak"
)


def _fill(template: Pair, draw: random.Random) -> Pair:
    chosen = {slot: draw.choice(_SLOTS[slot]) for slot in re.findall(r"{(\w+)}", template[0])}
    english, indonesian = (
        text.format(**{slot: pair[side] for slot, pair in chosen.items()})
        for side, text in enumerate(template)
    )
    return english, indonesian[0].upper() + indonesian[1:]


def _articles(draw: random.Random) -> Iterator[Row]:
    while True:
        opening, detail, *rest = (_fill(t, draw)[1] for t in draw.choice(_TOPICS))
        rest += [_fill(template, draw)[1] for template in draw.sample(_FILLERS, draw.randint(2, 3))]
        draw.shuffle(rest)
        rest.insert(draw.randrange(3), detail)
        yield {
            "id": f"synthetic-{draw.getrandbits(48):012x}",
            "document_ina": [opening, *rest],
            "labels": [True] + [sentence == detail for sentence in rest],
            "summary_ina": [opening, detail],
        }


def _sentence_pairs(draw: random.Random) -> Iterator[Row]:
    """One or two clauses, so that there are enough distinct pairs to hold some out."""
    templates = [template for topic in _TOPICS for template in topic] + _FILLERS
    while True:
        clauses = [_fill(template, draw) for template in draw.sample(templates, draw.randint(1, 2))]
        english, indonesian = zip(*clauses, strict=True)
        yield {"sentence_eng": _joined(english, "and"), "sentence_ina": _joined(indonesian, "dan")}


def _joined(clauses: tuple[str, ...], conjunction: str) -> str:
    first, *others = clauses
    for clause in others:
        first = f"{first[:-1]}, {conjunction} {clause[0].lower()}{clause[1:]}"
    return first


def generate(sizes: SyntheticSizes, seed: int) -> tuple[Splits, Splits, list[list[str]]]:
    """Articles, parallel sentences and a dictionary."""
    draw = random.Random(seed)
    articles, pairs = _articles(draw), _sentence_pairs(draw)
    # Held-out pairs have two clauses, which leaves every single sentence free for training.
    compound = (pair for pair in pairs if ", dan " in pair["sentence_ina"])
    entries = _FIXED_WORDS + [pair for listing in _SLOTS.values() for pair in listing]
    return (
        {s: list(islice(articles, n)) for s, n in zip(SPLITS, sizes.articles, strict=True)},
        {
            split: list(islice(pairs if split == "train" else compound, count))
            for split, count in zip(SPLITS, sizes.pairs, strict=True)
        },
        [[english.lower(), indonesian.lower()] for english, indonesian in entries],
    )
