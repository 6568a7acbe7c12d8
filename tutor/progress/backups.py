"""A few earlier copies of the store, in a folder beside it, and the note that one is needed."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tutor.progress import database

KEPT = 5
_NAME = re.compile(r"progress-([0-9]{1,9})\.sqlite3")


class Backup(NamedTuple):
    number: int
    """Backups are ordered by this, since a clock may be wrong."""
    path: Path
    made: float


class Backups:
    def __init__(self, store_file: Path) -> None:
        self.folder = store_file.with_name("backups")
        self._note = self.folder / "loss.txt"

    def listed(self) -> list[Backup]:
        """The newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _NAME.fullmatch(path.name):
                    with suppress(OSError):
                        found.append(Backup(int(name[1]), path, path.stat().st_mtime))
        return sorted(found, reverse=True)

    def keep(self, db: sqlite3.Connection) -> None:
        """Back up a sound store. It replaces the day's earlier backup, unless it holds less.

        Nothing is kept while a loss is unsettled: what is left must not push out what was lost.
        """
        if self.loss() or not (rows := database.row_count(db)):
            return
        earlier = self.listed()
        number = earlier[0].number if earlier else 0
        if not earlier or not _may_replace(earlier[0], rows):
            number += 1
        part = self.folder / f"{os.getpid()}.part"
        with suppress(*database.FAULTS):
            try:
                database.write_copy(db, part)
                part.replace(self.folder / f"progress-{number}.sqlite3")
            finally:
                part.unlink(missing_ok=True)
            for old in self.listed()[KEPT:]:
                old.path.unlink()

    def loss(self) -> str:
        """What became of the store, until the learner has taken a backup or declined one."""
        try:
            return self._note.read_text("utf-8", errors="replace")[:200]
        except OSError:
            return ""

    def note_loss(self, what: str) -> None:
        with suppress(OSError):
            self._note.write_text(what, "utf-8")

    def settle_loss(self) -> None:
        with suppress(OSError):
            self._note.unlink()


def _may_replace(backup: Backup, rows: int) -> bool:
    if time.localtime(backup.made)[:3] != time.localtime()[:3]:
        return False
    try:
        with closing(database.read_only(backup.path)) as db:
            return database.row_count(db) <= rows
    except database.FAULTS:
        return True
