"""Earlier copies of the store, as files in one folder.

There is a daily backup for each of the last few days of use, and one from just before each reset,
deletion or upgrade. The two kinds are counted apart, so that neither pushes out the other.
"""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

DAYS_KEPT = 5
OTHERS_KEPT = 20
_NAME = re.compile(r"progress-([0-9]{1,9})(?:-before-([a-z]+))?\.sqlite3")

Occasion: TypeAlias = Literal["", "reset", "deletion", "upgrade", "clearing"]
"""What a backup was taken just before. Empty for a daily one."""


class Backup(NamedTuple):
    number: int
    """Backups are ordered by this, since a clock may be wrong."""
    path: Path
    made: float
    before: str


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def listed(self) -> list[Backup]:
        """The newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _NAME.fullmatch(path.name):
                    with suppress(OSError):
                        made = path.stat().st_mtime
                        found.append(Backup(int(name[1]), path, made, name[2] or ""))
        return sorted(found, reverse=True)

    def add(self, image: bytes, before: Occasion = "") -> None:
        """Write a new backup, and delete those that it makes surplus. Raises `OSError`."""
        number = max((each.number for each in self.listed()), default=0) + 1
        suffix = f"-before-{before}" if before else ""
        self.write(f"progress-{number}{suffix}.sqlite3", image)
        for backup in self._surplus():
            with suppress(OSError):
                backup.path.unlink()

    def write(self, name: str, image: bytes) -> None:
        """Write a file whole or not at all. Raises `OSError`."""
        self.folder.mkdir(parents=True, exist_ok=True)
        part = self.folder / f"{os.getpid()}.part"
        try:
            with part.open("wb") as file:
                file.write(image)
                file.flush()
                os.fsync(file.fileno())
            part.replace(self.folder / name)
        finally:
            part.unlink(missing_ok=True)

    def _surplus(self) -> list[Backup]:
        backups = self.listed()
        latest_by_day: dict[tuple[int, ...], Backup] = {}
        for backup in backups:
            if not backup.before:
                latest_by_day.setdefault(time.localtime(backup.made)[:3], backup)
        daily = list(latest_by_day.values())[:DAYS_KEPT]
        others = [backup for backup in backups if backup.before][:OTHERS_KEPT]
        return [backup for backup in backups if backup not in daily + others]
