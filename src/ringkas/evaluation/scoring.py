"""Scoring predictions on a test split, in the way that its task asks for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ringkas.common.files import Row, fingerprint
from ringkas.common.workspace import read_split
from ringkas.config.base import Evaluation
from ringkas.config.profile import Profile, System
from ringkas.evaluation import bleu, rouge
from ringkas.evaluation.blind import BLIND_SAMPLES, blind_text
from ringkas.evaluation.bootstrap import Scores, bootstrap, bootstrap_means
from ringkas.evaluation.reading import Reading, measure_reading
from ringkas.evaluation.results import Result, Runs
from ringkas.text.cleaning import clean, joined
from ringkas.text.numbers import numbers_in_source
from ringkas.text.vietnamese import syllables

ASCII, UNSEEN = "_ascii", "_unseen"  # endings of a metric's name


@dataclass
class Scorer:
    """The first paper cleans both sides. VieSum needs both tokenizers."""

    system: System
    artifacts: Path
    settings: Evaluation

    @classmethod
    def of(cls, profile: Profile, row: str) -> "Scorer":
        return cls(profile.system(row), profile.workspace.artifacts, profile.evaluation)

    def __post_init__(self) -> None:
        self.task, self.folder = self.system.task, self.artifacts / self.system.task.corpus
        self._cleans = self.task.scoring == "cleaned"
        self._tokenizers = ["", ASCII] if self.task.scoring == "both tokenizers" else [""]

    @cached_property
    def test(self) -> list[Row]:
        return read_split(self.folder, "test", self.system.test_articles)

    @property
    def sources(self) -> list[str]:
        return [joined(row[self.task.source]) for row in self.test]

    def references(self, rows: list[Row]) -> list[str]:
        texts = self.as_written(self.task.target, rows)
        return list(map(clean, texts)) if self._cleans else texts

    def _prepared(self, runs: Runs) -> Runs:
        return [list(map(clean, run)) for run in runs] if self._cleans else runs

    def rouge2(self, predictions: list[str], rows: list[Row]) -> list[float]:
        """For each of any rows: what the gate and every choice on validation data go by."""
        return rouge.rouge2(self._prepared([predictions])[0], self.references(rows))

    @cached_property
    def blind(self) -> dict[str, str]:
        """The best fixed text under each tokenizer, by the ending of its metrics' names."""
        train, validation = (
            self.references(read_split(self.folder, split, limit))
            for split, limit in BLIND_SAMPLES.items()
        )
        return {end: blind_text(train, validation, end == ASCII) for end in self._tokenizers}

    def reading(self, runs: Runs) -> dict[str, Reading]:
        runs, references = self._prepared(runs), self.references(self.test)
        return {
            f"rouge2{end}": measure_reading(runs, references, text, self.settings, end == ASCII)
            for end, text in self.blind.items()
        }

    def result(self, runs: Runs) -> Result:
        data = {"test": fingerprint(self.folder / "test.jsonl")}
        result = Result(kind=self.system.kind, beam=self.system.beam, data=data)
        prepared, references = self._prepared(runs), self.references(self.test)
        if self.task.target.startswith("sentence"):
            counts = np.stack([bleu.cumulative_counts(run, references) for run in prepared])
            result.scores = bootstrap(counts, bleu.cumulative_bleu, self.settings)
            result.tokenizer = bleu.TOKENIZER
            return result
        for end in self._tokenizers:
            by_seed = [rouge.rouge(run, references, end == ASCII) for run in prepared]
            result.values |= {m + end: [seed[m] for seed in by_seed] for m in rouge.METRICS}
        subsets = {"": list(range(len(self.test)))}
        if "seen" in self.test[0]:  # a published split that repeats training articles
            subsets[UNSEEN] = [n for n, row in enumerate(self.test) if not row["seen"]]
        for end, subset in subsets.items():
            values = {m + end: np.array(each)[:, subset] for m, each in result.values.items()}
            result.scores |= bootstrap_means(values, self.settings) if subset else {}
            result.articles[end] = len(subset)
        result.scores |= self._numbers(runs)
        result.tokenizer = rouge.TOKENIZER
        result.tokenizer += f"; rouge-score's default for *{ASCII}" * (ASCII in self._tokenizers)
        return result

    @property
    def ids(self) -> list[str]:
        return [str(row.get("id", number)) for number, row in enumerate(self.test, 1)]

    def outputs(self, runs: Runs) -> Iterator[Row]:
        references, by_seed = self.as_written(self.task.target), zip(*runs, strict=True)
        for name, reference, texts in zip(self.ids, references, by_seed, strict=True):
            yield {"id": name, "reference": reference, "summary": texts[0], "by_seed": texts}

    def as_written(self, column: str, rows: list[Row] | None = None) -> list[str]:
        """For people and their systems: Vietnews joins the syllables of a word by `_`."""
        texts = [joined(row[column]) for row in (self.test if rows is None else rows)]
        return list(map(syllables, texts)) if self.task.writes == "vi" else texts

    def _numbers(self, runs: Runs) -> Scores:
        counts = np.array([list(map(numbers_in_source, run, self.sources)) for run in runs])
        # With no numbers at all, none was made up.
        return bootstrap(counts, lambda n: {"numbers": n[0] / n[1] if n[1] else 1.0}, self.settings)
