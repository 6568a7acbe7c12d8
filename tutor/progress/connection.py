"""The way to the store's file, and round it. This is the one place where a fault becomes a notice.

When the file cannot be written, work goes on with a copy in memory. Each transaction is
remembered, and the file is tried again at every later write and on closing. When the file is
spoilt or gone, it is put back from the mirror; failing that, a backup is offered.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from tutor.progress import database, rescue
from tutor.progress.backups import Backups
from tutor.progress.mirror import Mirror, Statement, replay

PATIENCE = 5.0
"""Seconds to wait for another program's lock. On opening, with nothing to show yet, thrice that."""
BACKUP_EVERY = 900.0
"""Seconds between backups while changes are being made."""


class FileConnection:
    """`db` is the file, or a copy in memory while there is `trouble`."""

    def __init__(self, path: Path, notify: Callable[[str], object]) -> None:
        self.path, self._notify, self.backups = path, notify, Backups(path)
        self.trouble = ""
        """Why changes are not reaching the file, as the user was told."""
        self.blind = False
        """Whether what is saved could not be read. Changes could overwrite it, so none is kept."""
        self.openings = 0
        self._identity: int | None = None
        self._mirror = Mirror()
        self._unsaved: list[list[Statement]] = []
        self._backup_wanted, self._next_backup = False, 0.0
        self.db = self._reach()

    def committed(self, statements: list[Statement], version: int) -> None:
        """Take note of a transaction that `db` has taken."""
        if not self.trouble:
            self._mirror.follow(self.db, statements, version)
            self._backup_wanted = True
            if time.monotonic() >= self._next_backup:
                self._back_up()
        elif not self.blind:
            self._unsaved.append(statements)
            self.catch_up()

    def catch_up(self) -> None:
        """Follow the file if it was replaced, or go back to it after a fault."""
        if not self.trouble:
            if database.identity(self.path) != self._identity:
                self.db.close()
                self.db = self._reach()
        elif self._unsaved and self._save_backlog():
            self.db.close()
            self._unsaved.clear()
            self.db, self._backup_wanted = self._reach(), True
            if not self.trouble:
                self._notify("Progress is being saved again, and nothing was lost.")

    def recover(self, fault: Exception, may_repair: bool) -> None:
        self.db.close()
        self.db = self._recovered(fault, may_repair)

    def close(self) -> None:
        if self._unsaved:
            self.catch_up()
        if self._backup_wanted:
            self._back_up()
        self.db.close()
        self._mirror.close()

    def _back_up(self) -> None:
        self._backup_wanted, self._next_backup = False, time.monotonic() + BACKUP_EVERY
        if seen := self._mirror.sound():
            self.backups.keep(seen)

    def _reach(self) -> sqlite3.Connection:
        self._identity = database.identity(self.path)
        try:
            absence = database.absence(self.path)
            return self._renew(absence) if absence else self._connect()
        except database.FAULTS as error:
            return self._recovered(error, may_repair=True)

    def _connect(self, seed: sqlite3.Connection | None = None) -> sqlite3.Connection:
        db = database.connect(self.path, PATIENCE if self.openings else 3 * PATIENCE, seed)
        db.execute(f"PRAGMA busy_timeout = {round(PATIENCE * 1000)}")
        self._identity, self.trouble = database.identity(self.path), ""
        self.openings += 1
        self._mirror.take(db)
        return db

    def _recovered(self, fault: Exception, may_repair: bool) -> sqlite3.Connection:
        """A connection to go on with: to a new file if that helps, or else to a copy in memory."""
        if may_repair:
            try:
                if absence := database.absence(self.path):
                    if self.openings:
                        return self._renew(absence)
                elif database.identity(self.path) != self._identity:
                    return self._connect()  # another copy has already replaced the file
                elif database.is_damage(fault):
                    return self._renew("damaged", rescue.set_aside(self.path))
            except database.FAULTS as error:
                fault = fault if self.path.exists() else error
        copy = self._stand_in()
        self.blind = copy is None
        outlook = (
            "It cannot be read either, so the app starts empty, and what you do now will be "
            "forgotten. The file is left as it was: start again once that is put right."
            if self.blind
            else "What was saved before is safe. You can carry on, but unless that is put right "
            "before you quit, what you do now will be forgotten."
        )
        cause = database.cause(fault)
        self.trouble = f"Progress is not being saved to {self.path}: {cause}. {outlook}"
        self._notify(self.trouble)
        return copy or database.blank()

    def _stand_in(self) -> sqlite3.Connection | None:
        absent = database.absence(self.path)
        if not absent and (copy := database.memory_copy(self.path)):
            return copy
        if seen := self._mirror.sound():
            return database.copy_of(seen)
        return database.blank() if absent else None

    def _renew(self, what: str, aside: Path | None = None) -> sqlite3.Connection:
        """Make a new file in place of one that is missing, empty or damaged, and say so."""
        seen = self._mirror.sound()
        seen = seen if seen and database.row_count(seen) else None
        told = [f"The progress file was {what}."]
        if aside:
            told.append(f"It is kept, unchanged, as {aside}.")
        if not seen and self.backups.listed():
            self.backups.note_loss(told[0])
            told.append("To bring back a backup, open Profiles.")
        elif not seen and what == "missing":
            return self._connect()  # the first launch
        try:
            db = self._connect(seen)
            if seen:
                told.append("It has been put back as this window last saw it.")
            elif aside and rescue.salvage(aside, db):
                self._mirror.take(db)
                told.append("A new one holds what could still be read.")
            return db
        finally:
            self._notify(" ".join(told))

    def _save_backlog(self) -> bool:
        seed = self._mirror.sound() if database.absence(self.path) else None
        try:
            with closing(database.connect(self.path, 0, seed)) as db:
                db.execute("BEGIN IMMEDIATE")
                for statements in self._unsaved:
                    replay(db, statements)
                db.execute("COMMIT")
        except database.FAULTS:
            return False
        return True
