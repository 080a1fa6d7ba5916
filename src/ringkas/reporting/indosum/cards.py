"""What the cards of the English-to-Indonesian models say."""

from ringkas.models.folder import ExtractiveConfig, ModelConfig, TransformerConfig, is_translator
from ringkas.reporting.blocks import Block
from ringkas.reporting.cards import COPIES, card, config_of
from ringkas.reporting.indosum.study import IndoSumStudy
from ringkas.reporting.tables import score_table


def card_blocks(study: IndoSumStudy, name: str) -> list[Block]:
    config = config_of(study, name)
    return card(
        config,
        purpose=_purpose(config),
        training="What it learnt from, directly or through the translator of its English side.",
        method=f"Measured on the test data of the {study.title}, with 95% intervals. The profile's "
        "report has the method.",
        scores=[score_table(study, rows, published=False) for rows in _rows(study, name)],
        limits=_limits(study, name, config),
    )


def _rows(study: IndoSumStudy, name: str) -> list[list[str]]:
    if name == "translator":
        return [["Translator_to_en", "Translator_to_id"]]
    if name == "Ringkas":
        return [[name, "Lead_en", "Ringkas_id", "Lead_id", "Blind"], ["Ringkas_to_id"]]
    return [[name, "Lead", "Blind"] if name in study.rivals else [name]]


def _purpose(config: ModelConfig) -> str:
    if isinstance(config, ExtractiveConfig):
        return (
            "Summarizes English or Indonesian articles in Indonesian. It chooses whole sentences, "
            "and translates them if they are English. Use it with `ringkas summarize`."
        )
    if is_translator(config):
        return "Translates sentence by sentence. Use it with `ringkas translate`."
    return (
        "A summarizer for the comparison of the paper's systems. Use it with `ringkas summarize`."
    )


def _limits(study: IndoSumStudy, name: str, config: ModelConfig) -> list[str]:
    limits = []
    if study.synthetic or "synthetic" in config.sources:
        limits.append("It learnt from synthetic text, and knows no real language.")
    if isinstance(config, ExtractiveConfig):
        limits += [
            COPIES,
            "Machine translation can change or drop meaning. Before you publish a summary, compare "
            "it with the source sentences that `--json` gives.",
        ]
    elif is_translator(config):
        limits.append("It sees no context beyond a sentence, and can change or drop meaning.")
    else:
        limits.append("It reads only part of a long document, and can state what that does not.")
    if isinstance(config, TransformerConfig) and not config.cased:
        limits.append("It writes lowercase text with no punctuation but `.,!?`.")
    if study.audit.measures["sampled_articles"] and name in study.rivals:
        limits.append(
            "The English test articles are machine translations of Indonesian ones. They are "
            "easier to translate back than English that people wrote."
        )
    return limits
