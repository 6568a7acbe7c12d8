"""The store as this copy of the app last saw it, for when the file is locked, spoilt or gone."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from tutor.progress import database

Values: TypeAlias = Sequence[Any] | Mapping[str, Any]
Statement: TypeAlias = tuple[str, Values]


def replay(db: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    for sql, values in statements:
        # If another copy has saved the same row meanwhile, what is on disk stands.
        with suppress(sqlite3.IntegrityError):
            db.execute(sql, values).fetchall()


class Mirror:
    """A copy in memory. The file is copied afresh only after another program has changed it."""

    def __init__(self) -> None:
        self._db: sqlite3.Connection | None = None
        self._version: int | None = None

    def take(self, file: sqlite3.Connection) -> None:
        """Copy the file. If it cannot be read just now, the earlier copy stays."""
        with suppress(*database.FAULTS):
            version, copy = database.data_version(file), database.copy_of(file)
            self.close()
            self._db, self._version = copy, version

    def follow(self, file: sqlite3.Connection, saved: list[Statement], version: int) -> None:
        """Keep up with a transaction that the file has taken, at this `data_version`."""
        if self._db:
            try:
                replay(self._db, saved)
            except database.FAULTS:
                self.close()
        if version != self._version:
            self.take(file)

    def sound(self) -> sqlite3.Connection | None:
        """The copy, to be read only, unless it shares some damage with the file."""
        return self._db if self._db and database.is_sound(self._db) else None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = self._version = None
