"""A damaged file: putting it aside, and saving what it still holds."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from tutor.progress.database import FAULTS, blank, layout, uri

_HEADER = 100
_PAGE_COUNTS = slice(28, 40)
"""In SQLite's header. With these at zero it goes by the size of the file."""


def set_aside(path: Path) -> Path:
    """Rename a damaged file, with its journal, to a name that is not in use."""
    stem = f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    aside, number = path.with_stem(stem), 1
    while aside.exists():
        number += 1
        aside = path.with_stem(f"{stem}-{number}")
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    path.rename(aside)
    return aside


def salvage(damaged: Path, db: sqlite3.Connection) -> int:
    """Copy every row that can still be read into a sound store, and say how many there were."""
    before = db.total_changes
    address = uri(damaged) + "?immutable=1"
    with suppress(*FAULTS), closing(sqlite3.connect(address, uri=True)) as source:
        _copy_rows(source, db)
    if db.total_changes == before:
        with suppress(*FAULTS), closing(blank()) as source:
            header = bytearray(source.serialize()[:_HEADER])
            header[_PAGE_COUNTS] = bytes(len(header[_PAGE_COUNTS]))
            source.deserialize(bytes(header) + damaged.read_bytes()[_HEADER:])
            _copy_rows(source, db)
    return db.total_changes - before


def _copy_rows(source: sqlite3.Connection, db: sqlite3.Connection) -> None:
    source.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut short
    db.execute("BEGIN IMMEDIATE")
    with db:
        for table, columns in layout(db).items():
            names, marks = ", ".join(columns), ", ".join("?" * len(columns))
            typed = " AND ".join(
                f"typeof({name}) = '{kind.split()[-1].lower()}'" for name, kind in columns.items()
            )
            with suppress(*FAULTS):
                for row in source.execute(f"SELECT {names} FROM {table} WHERE {typed}"):
                    with suppress(sqlite3.IntegrityError):
                        db.execute(f"INSERT INTO {table} VALUES ({marks})", tuple(row))
