"""What the first paper's study and the user's own English-to-Indonesian corpus share."""

from typing import Literal, Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from ringkas.config.base import Language, Section
from ringkas.config.learning import SelectorSettings
from ringkas.config.profile import Profile, System, Task
from ringkas.config.translation import Adaptation, RoundTrip, Spending, TranslatorSettings

BASELINES = ("Unrelated", "Blind", "Lead", "Oracle")
SHIPPED = ("Ringkas", "Ringkas_id", "Lead_en", "Lead_id")
TRANSLATOR = "translator"  # the round trip's, which a pipeline may name as a step
CROSS_LINGUAL = Task("corpus/articles", "document_eng", "summary_ina", "en", "id")
INDONESIAN = CROSS_LINGUAL._replace(source="document_ina", reads="id")
HUMAN_PAIRS = Task("prepared/parallel", "sentence_eng", "sentence_ina", "en", "id")

Column = Literal[
    "document_eng", "document_ina", "summary_eng", "summary_ina", "sentence_eng", "sentence_ina"
]


def language_of(column: str) -> Language:
    return "en" if column.endswith("_eng") else "id"


class SyntheticSizes(Section):
    articles: tuple[PositiveInt, PositiveInt, PositiveInt]
    pairs: tuple[PositiveInt, PositiveInt, PositiveInt]


class Data(Section):
    articles: Literal["synthetic", "indosum_dev", "indosum", "custom"]
    synthetic: SyntheticSizes | None = None
    parallel: list[str]
    sentence_split: tuple[PositiveInt, PositiveInt, PositiveInt] = (15373, 3845, 4806)
    seed: NonNegativeInt = 777

    @model_validator(mode="after")
    def _sizes_go_with_synthetic_articles(self) -> Self:
        if (self.articles == "synthetic") != (self.synthetic is not None):
            raise ValueError("'synthetic' gives the sizes if, and only if, articles is synthetic")
        return self


class Shipped(Section):
    beam: PositiveInt
    selector: SelectorSettings
    adaptation: Adaptation | None


class CrossLingualProfile(Profile):
    data: Data
    translator: TranslatorSettings
    spending: Spending
    round_trip: RoundTrip
    ringkas: Shipped

    @property
    def synthetic(self) -> bool:
        return self.data.articles == "synthetic"

    @property
    def _rows(self) -> list[str]:
        return [*SHIPPED, *BASELINES, TRANSLATOR]

    def _system(self, row: str) -> System:
        if row == "Ringkas":
            return System("shipped", CROSS_LINGUAL, self.ringkas.beam, spending=self.spending)
        if row == "Lead_en":
            return System(
                "baseline", CROSS_LINGUAL, model_of="Ringkas", as_lead=True, spending=self.spending
            )
        if row in SHIPPED:
            return System("monolingual", INDONESIAN, model_of="Ringkas", as_lead=row == "Lead_id")
        if row == TRANSLATOR:
            return System("translator", HUMAN_PAIRS, self.round_trip.beam)
        return System("baseline", INDONESIAN if row == "Oracle" else CROSS_LINGUAL)

    @model_validator(mode="after")
    def _sources_are_known(self) -> Self:
        if (self.data.articles == "custom") != (self.graph == "custom"):
            raise ValueError("data.articles is 'custom' if, and only if, graph is")
        if self.translator.backend == "folder" and self.translator.folder not in self.folders:
            raise ValueError("translator.folder must be a key of `folders`, which has its path")
        return self
