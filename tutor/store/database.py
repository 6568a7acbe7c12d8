"""SQLite plumbing: opening, copying and checking a database, and naming what is wrong with it."""

import os
import sqlite3
from contextlib import closing
from functools import cache, partial
from pathlib import Path, PurePath
from urllib.parse import quote

from tutor.store import schema

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened for writing",
    sqlite3.SQLITE_IOERR: "the disk refused the write, and may be full",
}


class DamagedError(Exception):
    """The database is corrupt, or is not one of ours."""


class NewerFormatError(Exception):
    """The database was written by a later version of the program."""


FAULTS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError, DamagedError, NewerFormatError)
"""Everything that a bad file or disk can raise."""


def _code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    """Whether the file's contents are to blame, and not the disk, a lock or its version."""
    return (
        isinstance(error, DamagedError | UnicodeDecodeError)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error) == "unsupported file format"
    )


def cause(error: Exception) -> str:
    if isinstance(error, NewerFormatError):
        return "the file is from a newer version of Bezique Tutor, and is left alone"
    if isinstance(error, OSError):
        return f"its folder cannot be used: {error.strerror}"
    return _CAUSES.get(_code(error), str(error) or "the file is damaged")


def uri(path: PurePath) -> str:
    """A file's URI. Unlike `Path.as_uri`, it keeps a server's name in the path, as SQLite needs."""
    absolute = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(absolute), safe='/:')}"


def connect(target: str, timeout: float = 0) -> sqlite3.Connection:
    """Open a URI or `:memory:`, in autocommit mode.

    SQLite's default rollback journal is kept on purpose: the store stays one file that can be
    copied, and it can be read from a folder that cannot be written.
    """
    db = sqlite3.connect(target, timeout, isolation_level=None, check_same_thread=False, uri=True)
    db.row_factory = sqlite3.Row
    # SQLite's integrity check does not look at text, so a corrupt byte there must not raise.
    db.text_factory = partial(str, encoding="utf-8", errors="replace")
    db.execute("PRAGMA foreign_keys = ON")
    return db


def blank(version: int | None = None) -> sqlite3.Connection:
    """An empty store in memory, of the current format by default."""
    db = connect(":memory:")
    db.deserialize(_blank_image(schema.current_format() if version is None else version))
    return db


@cache
def _blank_image(version: int) -> bytes:
    """In a browser, making the tables is a good part of starting. A snapshot keeps this."""
    with closing(connect(":memory:")) as db:
        schema.migrate(db, version)
        return db.serialize()


def is_blank(db: sqlite3.Connection) -> bool:
    return not schema.format_of(db) and not schema.tables(db)


def is_sound(db: sqlite3.Connection) -> bool:
    """Check every page and index. This takes time in proportion to the size."""
    try:
        return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except FAULTS:
        return False


def copy_of(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy in memory."""
    copy = connect(":memory:")
    db.backup(copy)
    return copy


def from_file(path: Path, timeout: float, *, quick: bool = False) -> sqlite3.Connection:
    """A checked copy of a file, in memory. `quick` checks only the schema. Raises `FAULTS`."""
    with closing(connect(uri(path), timeout)) as file:
        # Take the read lock first: `backup` itself would wait for it without a timeout.
        file.execute("BEGIN")
        schema.tables(file)
        return _checked(copy_of(file), quick)


def from_image(image: bytes) -> sqlite3.Connection:
    """A checked database in memory, from the bytes of its file. Raises `FAULTS`."""
    if not image:
        raise DamagedError
    db = connect(":memory:")
    db.deserialize(image)
    return _checked(db, quick=False)


def _checked(db: sqlite3.Connection, quick: bool) -> sqlite3.Connection:
    """`db` in the current format, if it is a store of ours. Otherwise it is closed."""
    definitions = "SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"
    try:
        version = schema.format_of(db)
        (application,) = db.execute("PRAGMA application_id").fetchone()
        if version < 1 or application != schema.APPLICATION_ID:
            raise DamagedError
        if version > schema.current_format():
            raise NewerFormatError
        with closing(blank(version)) as model:
            same_schema = dict(db.execute(definitions)) == dict(model.execute(definitions))
        if not same_schema or not (quick or is_sound(db)):
            raise DamagedError
        schema.migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    for table in schema.tables(source):
        rows = source.execute(f"SELECT * FROM {table} ORDER BY rowid")
        marks = ", ".join("?" * len(rows.description))
        target.executemany(f"INSERT INTO {table} VALUES ({marks})", map(tuple, rows))


def data_version(db: sqlite3.Connection) -> int:
    """A number that changes when another connection has written."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])
