"""Published figures: Abka, Azizah and Jatmiko. Nothing in this file was measured here."""

TITLE = (
    "Transformer-based Cross-Lingual Summarization using Multilingual Word Embeddings for "
    "English - Bahasa Indonesia"
)

_ROUGE = {  # Tables IV and VI
    "SumINA": (0.6456, 0.5580, 0.6355),
    "SumENG": (0.6434, 0.5123, 0.6088),
    "PipeTS": (0.1266, 0.0142, 0.1038),
    "PipeST": (0.1661, 0.0278, 0.1313),
    "VCLS": (0.2959, 0.1041, 0.2396),
    "MCLS": (0.4087, 0.2112, 0.3652),
    "VCLS_T": (0.2981, 0.1093, 0.2448),
    "MCLS_T": (0.3809, 0.1893, 0.3385),
    "MWE_VCLS": (0.3617, 0.1519, 0.3038),
    "MWE_MCLS": (0.4247, 0.2226, 0.3809),
    "MWE_VCLS_T": (0.3347, 0.1311, 0.2767),
    "MWE_MCLS_T": (0.3886, 0.1919, 0.3438),
}
_BLEU = {  # Tables I and V
    "RoundTrip_document": (0.8056, 0.7046, 0.6251, 0.5527),
    "RoundTrip_summary": (0.7991, 0.7076, 0.6327, 0.5626),
    "Tran": (0.3683, 0.2078, 0.1191, 0.0628),
}
SCORES = {
    system: dict(zip(metrics, values, strict=True))
    for metrics, table in (
        (("rouge1", "rouge2", "rougeL"), _ROUGE),
        (("bleu1", "bleu2", "bleu3", "bleu4"), _BLEU),
    )
    for system, values in table.items()
}

STATISTICS = {  # Table II: train, validation, test
    "articles": (14262, 750, 3762),
    "sentences_document": (20.08, 19.89, 19.92),
    "sentences_summary": (4.69, 4.65, 4.69),
    "words_document_eng": (377.50, 377.86, 374.41),
    "words_document_ina": (326.58, 327.38, 323.84),
    "words_summary_eng": (75.35, 75.18, 75.40),
    "words_summary_ina": (64.39, 64.22, 64.37),
    "sentence_words_document_eng": (16.80, 16.96, 16.79),
    "sentence_words_document_ina": (14.72, 14.99, 14.71),
    "sentence_words_summary_eng": (14.54, 14.63, 14.55),
    "sentence_words_summary_ina": (12.45, 12.57, 12.44),
}

SETTINGS = {  # Table III and the text around it, under this project's names
    "shuffle_pool": 15000,
    "batch_size": 64,
    "encoder_layers": 4,
    "decoder_layers": 4,
    "width": 300,
    "feedforward": 512,
    "heads": 5,
    "dropout": 0.1,
    "max_source_tokens": 202,
    "max_target_tokens": 122,
    "optimizer": "adam",
}
SEED = 777
VOCABULARIES = {"en": 26331, "id": 27373}
