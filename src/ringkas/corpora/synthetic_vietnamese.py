"""Seeded, word-segmented Vietnamese news from templates, for the VieSum demo."""

import random

from ringkas.common.files import Row
from ringkas.common.workspace import SPLITS, Splits

_SIZES = (600, 40, 60)
_SLOTS = {
    "place": "Hà_Nội Đà_Nẵng Huế Cần_Thơ Hải_Phòng Nha_Trang Đà_Lạt Vinh".split(),
    "day": ["thứ hai", "thứ ba", "thứ tư", "thứ năm", "thứ sáu", "thứ bảy"],
    "number": [str(number) for number in range(12, 60, 6)],
    "goods": "gạo cà_phê xăng đường muối thịt".split(),
    "building": "trường_học bệnh_viện thư_viện nhà_ga".split(),
}
# The sentence that carries the news, and its summary.
_NEWS = [
    (
        "Mưa lớn đã làm ngập {number} ngôi nhà ở {place} vào {day} .",
        "Mưa lớn làm ngập {number} ngôi nhà ở {place} .",
    ),
    (
        "Tại {place} , giá {goods} đã tăng {number} phần_trăm từ {day} .",
        "Giá {goods} tại {place} tăng {number} phần_trăm .",
    ),
    (
        "Chính_quyền {place} cho_biết sẽ xây một {building} mới trong {number} tháng .",
        "{place} sẽ xây một {building} mới trong {number} tháng .",
    ),
    (
        "Đội bóng {place} đã giành chức vô_địch vào {day} sau {number} trận .",
        "Đội bóng {place} giành chức vô_địch sau {number} trận .",
    ),
]
_BACKGROUND = [
    "Nhiều người_dân đang theo_dõi thông_tin này .",
    "Phóng_viên đã có_mặt từ sáng sớm .",
    "Một cuộc họp sẽ diễn ra vào {day} .",
    "Đường_phố hôm đó khá đông_đúc .",
    "Các chuyên_gia chưa đưa ra ý_kiến .",
    "Báo_cáo đầy_đủ sẽ được công_bố sau .",
]


def _article(draw: random.Random, name: str) -> Row:
    slots = {slot: draw.choice(values) for slot, values in _SLOTS.items()}
    news, summary = draw.choice(_NEWS)
    sentences = draw.sample(_BACKGROUND, draw.randint(2, 4))
    sentences.insert(draw.randrange(3), news)
    document = "\n".join(sentences).format(**slots)
    return {"id": name, "document": document, "summary": summary.format(**slots)}


def generate() -> Splits:
    draw = random.Random(777)
    return {
        split: [_article(draw, f"{split}/{number}") for number in range(size)]
        for split, size in zip(SPLITS, _SIZES, strict=True)
    }
