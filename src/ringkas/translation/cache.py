"""Translations by sentence, in SQLite, so that an interrupted run loses and repays nothing."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from ringkas.common.errors import RingkasError

FORMAT_VERSION = 1


class TranslationCache:
    def __init__(self, path: Path, translator: str) -> None:
        self._path, self._translator = path, translator
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction() as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise RingkasError(f"{path} has cache format {version}; upgrade Ringkas")
            database.execute(
                "CREATE TABLE IF NOT EXISTS translations (translator TEXT, language TEXT, "
                "sentence TEXT, translation TEXT NOT NULL, "
                "PRIMARY KEY (translator, language, sentence))"
            )
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def find(self, language: str, sentences: Iterable[str]) -> dict[str, str]:
        query = (
            "SELECT sentence, translation FROM translations "
            "WHERE translator = ? AND language = ? AND sentence = ?"
        )
        with self._transaction() as database:
            database.execute("BEGIN")  # one read lock for all the look-ups
            keys = ((self._translator, language, sentence) for sentence in sentences)
            return dict(row for key in keys for row in database.execute(query, key))

    def store(self, language: str, translations: Mapping[str, str]) -> None:
        with self._transaction() as database:
            database.executemany(
                "INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?)",
                [(self._translator, language, *pair) for pair in translations.items()],
            )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=120)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise RingkasError(f"the translation cache {self._path}: {error}") from None
