"""A model's answers, kept as each comes, so that a stopped run goes on."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from kb.errors import HomeError

CACHE_FORMAT = 1
_APPLICATION = 0x79616D74  # "yamt", which tells the file from another program's
_WAIT_SECONDS = 30


class AnswerCache:
    """It holds a digest of each question, and never the question."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._opened() as database:
            stamp = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")]
            if stamp == [0, 0] and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.executescript(
                    f"BEGIN IMMEDIATE; PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {CACHE_FORMAT};"
                    "CREATE TABLE IF NOT EXISTS answers (question BLOB PRIMARY KEY, answer TEXT NOT NULL); COMMIT"
                )
            elif stamp != [_APPLICATION, CACHE_FORMAT]:
                raise HomeError(f"{path} is no cache of answers in format {CACHE_FORMAT}. Name another with --cache.")

    def get(self, questions: list[object]) -> list[Any]:
        """None for those that have no answer yet."""
        with self._opened() as database:
            query = "SELECT answer FROM answers WHERE question = ?"
            rows = [database.execute(query, [_digest(question)]).fetchone() for question in questions]
        return [row and json.loads(row[0]) for row in rows]

    def put(self, question: object, answer: object) -> None:
        with self._opened() as database, database:
            database.execute("REPLACE INTO answers VALUES (?, ?)", [_digest(question), json.dumps(answer)])

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as database:
                yield database
        except sqlite3.Error as error:
            raise HomeError(
                f"Cannot use {self._path} as the cache of answers ({error}). Delete it, or name another with --cache."
            ) from None


def _digest(question: object) -> bytes:
    return hashlib.sha256(json.dumps(question).encode()).digest()
