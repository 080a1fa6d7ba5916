"""Pointing a SQLite store at its files again after the project was moved, renamed or copied.

MLflow records absolute addresses, and has no call that changes them.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote, urlparse

from ringkas.common.errors import RingkasError
from ringkas.common.workspace import project_root

ARTIFACTS = "mlartifacts"
_ADDRESSES = {
    "experiments": ["artifact_location"],
    "runs": ["artifact_uri"],
    "logged_models": ["artifact_location"],
    "model_versions": ["source", "storage_location"],
}


def follow_move(store: Path) -> None:
    if not store.is_file():
        return
    try:
        with closing(sqlite3.connect(store, timeout=120)) as database, database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not tables.issuperset(_ADDRESSES):
                return  # MLflow is still making it
            query = "SELECT artifact_location FROM experiments WHERE name LIKE 'ringkas-%'"
            for (old,) in database.execute(query).fetchall():
                if (new := _present_address(old, store)) != old:
                    _readdress(database, old, new)
    except sqlite3.Error as error:
        raise RingkasError(f"the MLflow store {store}: {error}") from None


def _present_address(old: str, store: Path) -> str:
    _, found, profile = unquote(old).rpartition(f"/{ARTIFACTS}/")
    if not (found and old.startswith("file:")):
        return old
    beside, here = (home / ARTIFACTS / profile for home in (store.parent, project_root()))
    if beside == here or beside.is_dir():
        return beside.as_uri()
    # A store that several projects share leaves each one's files in that project.
    return (
        here.as_uri() if here.is_dir() and not Path(unquote(urlparse(old).path)).exists() else old
    )


def _readdress(database: sqlite3.Connection, old: str, new: str) -> None:
    for table, columns in _ADDRESSES.items():
        for column in columns:
            database.execute(
                f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                f"WHERE substr({column} || '/', 1, length(:old) + 1) = :old || '/'",
                {"old": old, "new": new},
            )
