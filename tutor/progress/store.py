"""The learner's store. Whatever happens to its file, reading and writing carry on.

Callers never see a fault of the file: `connection.py` finds a way round it, and tells the user.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from tutor.locations import data_folder
from tutor.progress import database
from tutor.progress.backups import Backups
from tutor.progress.connection import FileConnection
from tutor.progress.mirror import Statement, Values, replay

FILE_NAME = "progress.sqlite3"


class Store:
    """One SQLite file, shared safely between threads and between copies of the app."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._running: list[Statement] | None = None
        self._notices: list[str] = []
        self._listener: Callable[[str], object] = self._notices.append
        self._memory = database.blank(0 if path else None)
        self._file = FileConnection(path, self.notify) if path else None

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        return cls((folder or data_folder()).absolute() / FILE_NAME)

    @classmethod
    def in_memory(cls) -> Self:
        return cls(None)

    @property
    def _db(self) -> sqlite3.Connection:
        return self._file.db if self._file else self._memory

    @property
    def trouble(self) -> str:
        """What the user was told, while a fault keeps changes from reaching the file."""
        return self._file.trouble if self._file else ""

    @property
    def saving(self) -> bool:
        return not self.trouble

    @property
    def blind(self) -> bool:
        """Whether there is a file that could not be read, so that the store only seems empty."""
        return bool(self._file and self._file.blind)

    @property
    def openings(self) -> int:
        """How often a file has been opened. After each, rows may be gone that nobody deleted."""
        return self._file.openings if self._file else 0

    @property
    def backups(self) -> Backups | None:
        return self._file.backups if self._file else None

    def notify(self, notice: str) -> None:
        self._listener(notice)

    def on_notice(self, listener: Callable[[str], object]) -> None:
        """Send the listener each sentence that the user must see, starting with those waiting."""
        self._listener = listener
        while self._notices:
            listener(self._notices.pop(0))

    def read(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        with self._lock:
            return self._run(sql, values)

    def snapshot(self) -> sqlite3.Connection:
        """A private copy in memory, taken after checking every page of the file for damage."""
        with self._lock:
            if self._file and self.saving and not database.is_sound(self._db):
                self._file.recover(database.DamagedError(), may_repair=True)
            try:
                return database.copy_of(self._db)
            except database.FAULTS as error:
                if not self._file or not self.saving:
                    raise
                self._file.recover(error, may_repair=False)
                return database.copy_of(self._db)

    @contextmanager
    def transaction(self) -> Iterator["Transaction"]:
        """Changes that are saved together or not at all. An inner one joins the outer."""
        with self._lock:
            if self._running is not None:
                yield Transaction(self._change, inner=True)
                return
            if self._file:
                self._file.catch_up()
            self._run("BEGIN IMMEDIATE")
            statements: list[Statement] = []
            self._running = statements
            try:
                yield Transaction(self._change, inner=False)
                ((version,),) = self._run("PRAGMA data_version")
                self._run("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                raise
            finally:
                self._running = None
            if self._file:
                self._file.committed(statements, version)

    def close(self) -> None:
        with self._lock:
            if self._file:
                self._file.close()
            self._memory.close()

    def _change(self, sql: str, values: Values) -> list[sqlite3.Row]:
        assert self._running is not None, "the transaction is over"
        rows = self._run(sql, values)
        self._running.append((sql, values))
        return rows

    def _run(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        """Run a statement. After a fault, resume the open transaction elsewhere and try again."""
        fault: Exception | None = None
        may_repair = True
        while True:
            try:
                if fault and self._running is not None:
                    self._db.execute("BEGIN IMMEDIATE")
                    replay(self._db, self._running)
                rows = self._db.execute(sql, values).fetchall()
                if sql == "BEGIN IMMEDIATE":
                    database.check_format(self._db)
                return rows
            except database.FAULTS as error:
                if not self._file or not self.saving:
                    raise
                if database.is_fault(error):
                    fault = error
                elif database.is_sound(self._db):
                    raise
                else:
                    fault = database.DamagedError()
            self._file.recover(fault, may_repair)
            may_repair = False


class Transaction:
    """The statements of one transaction."""

    def __init__(self, run: Callable[[str, Values], list[sqlite3.Row]], inner: bool) -> None:
        self._run, self.inner = run, inner

    def execute(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        return self._run(sql, values)

    def execute_many(self, sql: str, rows: Iterable[Values]) -> None:
        for values in rows:
            self._run(sql, values)
