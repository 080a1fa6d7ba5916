"""The profile that makes the selectors which the package carries."""

from pydantic import PositiveInt

from ringkas.config.learning import SelectorSettings
from ringkas.config.profile import Profile, System


class PackagedProfile(Profile):
    selector: SelectorSettings
    vietnews_articles: tuple[PositiveInt, PositiveInt, PositiveInt]  # train, validation, test

    @property
    def synthetic(self) -> bool:
        return False

    @property
    def _rows(self) -> list[str]:
        return []  # it has no report: each model's card has its scores

    def _system(self, row: str) -> System:
        raise KeyError(row)
