"""The learner's store. Whatever happens to its file, reading and writing carry on.

This is the one place where a fault becomes a notice. When the file cannot be written, the store
goes on with a copy in memory, remembers each transaction, and tries the file again at every later
write and on closing. Callers never see the failure.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeAlias

from tutor.locations import data_folder
from tutor.progress import database

FILE_NAME = "progress.sqlite3"
PATIENCE = 5.0
"""Seconds to wait for another copy of the app to finish its write."""

Values: TypeAlias = Sequence[Any] | Mapping[str, Any]
Statement: TypeAlias = tuple[str, Values]


class Store:
    """One SQLite file, shared safely between threads and between copies of the app."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._on_disk = self._may_catch_up = False
        self._identity: int | None = None
        self._running: list[Statement] | None = None
        self._unsaved: list[list[Statement]] = []
        self._notices: list[str] = []
        self._listener: Callable[[str], object] = self._notices.append
        self._db = database.blank() if path is None else self._reach(path)

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        return cls((folder or data_folder()).absolute() / FILE_NAME)

    @classmethod
    def in_memory(cls) -> Self:
        return cls(None)

    @property
    def saving(self) -> bool:
        """False while a fault keeps changes from reaching the file."""
        return self._on_disk or self.path is None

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
            if self.path and self._on_disk and not database.is_sound(self._db):
                self._db.close()
                self._db = self._recover(self.path, database.DamagedError(), may_repair=True)
            copy = database.blank(0)
            self._db.backup(copy)
            return copy

    @contextmanager
    def transaction(self) -> Iterator["Transaction"]:
        """Changes that are saved together or not at all. An inner one joins the outer."""
        with self._lock:
            if self._running is not None:
                yield Transaction(self._change)
                return
            self._catch_up()
            self._run("BEGIN IMMEDIATE")
            self._running = []
            try:
                yield Transaction(self._change)
                self._run("COMMIT")
                if not self._on_disk and self._may_catch_up:
                    self._unsaved.append(self._running)
            except BaseException:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                raise
            finally:
                self._running = None

    def close(self) -> None:
        with self._lock:
            if self._unsaved:
                self._catch_up()
            self._db.close()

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
                    _replay(self._db, self._running)
                rows = self._db.execute(sql, values).fetchall()
                if sql == "BEGIN IMMEDIATE":
                    database.check_format(self._db)
                return rows
            except database.FAULTS as error:
                if self.path is None or not self._on_disk:
                    raise
                if database.is_fault(error):
                    fault = error
                elif database.is_sound(self._db):
                    raise
                else:
                    fault = database.DamagedError()
            self._db.close()
            self._db = self._recover(self.path, fault, may_repair)
            may_repair = False

    def _reach(self, path: Path) -> sqlite3.Connection:
        self._identity = database.identity(path)
        try:
            return self._connect(path)
        except database.FAULTS as error:
            return self._recover(path, error, may_repair=True)

    def _connect(self, path: Path) -> sqlite3.Connection:
        db = database.connect(path, PATIENCE)
        self._identity = database.identity(path)
        self._on_disk = True
        return db

    def _recover(self, path: Path, fault: Exception, may_repair: bool) -> sqlite3.Connection:
        """A connection to go on with: to a new file if that helps, or else to a copy in memory."""
        if may_repair:
            try:
                if database.identity(path) not in (self._identity, None):
                    return self._connect(path)  # another copy has already replaced the file
                if database.is_damage(fault):
                    return self._start_afresh(path)
            except database.FAULTS as error:
                fault = fault if path.exists() else error
        self._on_disk = False
        copy = database.memory_copy(path)
        # Changes made without sight of what is saved could overwrite it, so they never catch up.
        self._may_catch_up = copy is not None
        unless = "unless that is put right before you quit, " if self._may_catch_up else ""
        self._listener(
            f"Progress is not being saved to {path}: {database.cause(fault)}. What was saved "
            f"before is safe. You can carry on, but {unless}what you do now will be forgotten."
        )
        return copy or database.blank()

    def _start_afresh(self, path: Path) -> sqlite3.Connection:
        aside = database.set_aside(path)
        notice = f"The progress file was damaged. It is kept, unchanged, as {aside}."
        try:
            db = self._connect(path)
            rescued = database.salvage(aside, db)
            notice += " A new one holds what could still be read." if rescued else ""
            return db
        finally:
            self._listener(notice)

    def _catch_up(self) -> None:
        """Before a write: follow the file if it was replaced, or go back to it after a fault."""
        if self.path is None:
            return
        if self._on_disk:
            if database.identity(self.path) != self._identity:
                self._db.close()
                self._db = self._reach(self.path)
        elif self._unsaved and self._save_backlog(self.path):
            self._db.close()
            self._unsaved.clear()
            self._db = self._reach(self.path)
            if self._on_disk:
                self._listener("Progress is being saved again, and nothing was lost.")

    def _save_backlog(self, path: Path) -> bool:
        try:
            db = database.connect(path, patience=0)
            try:
                db.execute("BEGIN IMMEDIATE")
                for statements in self._unsaved:
                    _replay(db, statements)
                db.execute("COMMIT")
            finally:
                db.close()
        except database.FAULTS:
            return False
        return True


def _replay(db: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    for sql, values in statements:
        # If another copy has saved the same row meanwhile, what is on disk stands.
        with suppress(sqlite3.IntegrityError):
            db.execute(sql, values).fetchall()


class Transaction:
    """The statements of one transaction."""

    def __init__(self, run: Callable[[str, Values], list[sqlite3.Row]]) -> None:
        self._run = run

    def execute(self, sql: str, values: Values = ()) -> list[sqlite3.Row]:
        return self._run(sql, values)

    def execute_many(self, sql: str, rows: Iterable[Values]) -> None:
        for values in rows:
            self._run(sql, values)
