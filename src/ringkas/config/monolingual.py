"""A profile of the user's own articles, with summaries in the same language."""

from ringkas.config.learning import SelectorSettings
from ringkas.config.profile import System, Task
from ringkas.config.users_corpus import UsersProfile


class MonolingualProfile(UsersProfile):
    selector: SelectorSettings

    @property
    def synthetic(self) -> bool:
        return False

    @property
    def _rows(self) -> list[str]:
        return ["Ringkas", "Unrelated", "Blind", "Lead", "Oracle"]

    def _system(self, row: str) -> System:
        language = self.corpus.language
        task = Task("corpus/articles", "document", "summary", language, language, "as written")
        return System("shipped" if row == "Ringkas" else "baseline", task)
