"""The cap on what a paid translator may cost, and the count of what it has cost so far."""

from pathlib import Path
from typing import Self

from ringkas.common.errors import RingkasError
from ringkas.common.files import read_json, write_json
from ringkas.common.workspace import Workspace, translation_cache
from ringkas.config.translation import Spending


class Budget:
    """For one process: a command, or a loaded `Summarizer`."""

    cache: Path | None = None  # of translations, so that none is paid for twice

    def __init__(self, spending: Spending) -> None:
        self._spending, self._characters = spending, 0

    @classmethod
    def up_to(cls, dollars: float | None) -> Self:
        return cls(Spending(cap_usd=dollars))

    def cost(self, characters: int) -> float:
        return characters * self._spending.usd_per_million_characters / 1e6

    def spend(self, characters: int) -> None:
        """Count them before they are sent, so that no crash loses any. A refund is negative."""
        self._characters = self._total_within_cap(self._characters, characters)

    def check(self, characters: int) -> None:
        """Refuse a job that would end above the cap."""
        self._total_within_cap(self._spent(), characters)

    def _spent(self) -> int:
        return self._characters

    def _total_within_cap(self, spent: int, characters: int) -> int:
        cap, cost = self._spending.cap_usd, self.cost(spent + characters)
        if characters > 0 and (cap is None or cost > cap):
            allowed = "no spending cap is set" if cap is None else f"the cap is ${cap:,.2f}"
            raise RingkasError(
                f"going on would bring this run's cost to ${cost:,.2f}, and {allowed}. Set "
                "spending.cap_usd in the profile, or --spending-cap for a command. What is already "
                "translated is kept."
            )
        return spent + characters


class RunBudget(Budget):
    """Shared by all the stages, seeds and retries of a run, until its report is written."""

    def __init__(
        self, spending: Spending, workspace: Workspace, after_report: bool = False
    ) -> None:
        """The gate comes `after_report`, and belongs to the run that it judges."""
        super().__init__(spending)
        self.cache, self._ledger, self._after_report = (
            translation_cache(),
            workspace.ledger,
            after_report,
        )

    def spend(self, characters: int) -> None:
        from filelock import FileLock  # only the pipeline's extra has it

        with FileLock(self._ledger.with_suffix(".lock")):
            total = self._total_within_cap(self._spent(), characters)
            write_json(self._ledger, {"characters": total, "reported": self._after_report})

    def _spent(self) -> int:
        if not self._ledger.exists():
            return 0
        ledger = read_json(self._ledger)
        return 0 if ledger["reported"] and not self._after_report else int(ledger["characters"])


def end_run(workspace: Workspace) -> None:
    """The next stage that pays starts a new run. A run that paid nothing leaves the gate it all."""
    if workspace.ledger.exists():
        ledger = read_json(workspace.ledger)
        spent = 0 if ledger["reported"] else ledger["characters"]
        write_json(workspace.ledger, {"characters": spent, "reported": True})
