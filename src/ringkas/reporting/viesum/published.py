"""Published figures: Nguyen, Phan, Anibal, Peltekian and Tran. Nothing here was measured."""

TITLE = "VieSum: How Robust Are Transformer-based Models on Vietnamese Summarization?"
METRICS = ("rouge1", "rouge2", "rougeL")

SCORES = {  # Table 2
    "vietnews": {
        "RND2RND": (0.5756, 0.2425, 0.3553),
        "PhoBERT2RND": (0.576, 0.2418, 0.355),
        "ViBERT2ViBERT": (0.5975, 0.2729, 0.3679),
        "PhoBERT2PhoBERT": (0.6037, 0.2912, 0.3944),
        "mBERT": (0.5967, 0.2736, 0.3673),
        "mBART": (0.5981, 0.2828, 0.3871),
        "mT5": (0.5805, 0.2676, 0.3738),
    },
    "wikilingua": {
        "RND2RND": (0.4625, 0.1657, 0.2982),
        "PhoBERT2RND": (0.4672, 0.17, 0.3013),
        "ViBERT2ViBERT": (0.5308, 0.2018, 0.3179),
        "PhoBERT2PhoBERT": (0.504, 0.1988, 0.3249),
        "mBERT": (0.5282, 0.2057, 0.3155),
        "mBART": (0.5521, 0.2569, 0.3733),
        "mT5": (0.5527, 0.2763, 0.383),
    },
}

STATISTICS = {  # Table 1
    "vietnews": {"articles": "105,418 / 22,642 / 22,643", "body": "519", "abstract": "38"},
    "wikilingua": {"articles": "13,707 / 1,957 / 3,916", "body": "521", "abstract": "44"},
}
