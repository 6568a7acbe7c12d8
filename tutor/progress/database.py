"""The store's file: opening it, copying it, and telling what is wrong with it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from tutor.progress import schema

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_WORDS = ("Could not decode", "unsupported file format")
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened for writing",
    sqlite3.SQLITE_IOERR: "the disk refused the write, and may be full",
}


class DamagedError(Exception):
    """The file is not a sound store."""


class NewerFormatError(Exception):
    """The file was written by a later version of the program."""


FAULTS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError, DamagedError, NewerFormatError)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    if isinstance(error, DamagedError | UnicodeDecodeError):
        return True
    return _code(error) in _DAMAGE_CODES or str(error).startswith(_DAMAGE_WORDS)


def is_fault(error: Exception) -> bool:
    """Whether the file or the disk is to blame, as opposed to the statement."""
    return (
        is_damage(error) or isinstance(error, OSError | NewerFormatError) or _code(error) in _CAUSES
    )


def cause(error: Exception) -> str:
    if isinstance(error, NewerFormatError):
        return "the file is from a newer version of Bezique Tutor, and is left alone"
    if isinstance(error, OSError):
        return f"its folder cannot be used: {error.strerror}"
    if is_damage(error):
        return "the file is damaged and cannot be moved aside"
    return _CAUSES.get(_code(error), str(error))


def uri(path: PurePath) -> str:
    """A file's address for SQLite, which wants a network path's server in the path, not as host."""
    absolute = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(absolute), safe='/:')}"


def _connect(target: str, patience: float = 0) -> sqlite3.Connection:
    db = sqlite3.connect(
        target, timeout=patience, isolation_level=None, check_same_thread=False, uri=True
    )
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    return db


def blank(version: int | None = None) -> sqlite3.Connection:
    """An empty store in memory, of the current format by default."""
    db = _connect(":memory:")
    schema.migrate(db, version)
    return db


def check_format(db: sqlite3.Connection) -> None:
    if schema.format_of(db) > schema.current_format():
        raise NewerFormatError


def layout(db: sqlite3.Connection) -> dict[str, dict[str, str]]:
    """By table, the type of each column."""
    query = "SELECT name, type FROM pragma_table_info(?)"
    return {table: dict(db.execute(query, (table,))) for table in schema.tables(db)}


def is_sound(db: sqlite3.Connection) -> bool:
    """Check every page, index and definition. This takes time in proportion to the file."""
    query = "SELECT name, sql FROM sqlite_master"
    try:
        with closing(blank()) as model:
            same = dict(db.execute(query)) == dict(model.execute(query))
        return same and db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    except FAULTS as error:
        return not is_damage(error)


def _vet(db: sqlite3.Connection) -> int:
    """Check that this is a store of ours, at a cost that does not grow with it; give its format."""
    db.execute("BEGIN")
    with db:
        version = schema.format_of(db)
        ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        if version < 0 or (version and not ours):
            raise DamagedError
        check_format(db)
        with closing(blank(version)) as model:
            if layout(db) != layout(model):
                raise DamagedError
    return version


def connect(
    path: Path, patience: float, seed: sqlite3.Connection | None = None
) -> sqlite3.Connection:
    """Open the file, or upgrade it, or create it with the rows of `seed`. Raises one of `FAULTS`.

    SQLite's default rollback journal is kept on purpose: the store stays one file that can be
    copied, and it can be read from a folder that cannot be written.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    db = _connect(uri(path), patience)
    try:
        if _vet(db) < schema.current_format():
            schema.migrate(db, seed=seed)
    except BaseException:
        db.close()
        raise
    return db


def read_only(path: Path) -> sqlite3.Connection:
    return _connect(uri(path) + "?mode=ro", 1)


def copy_of(db: sqlite3.Connection) -> sqlite3.Connection:
    """A copy in memory. Raises one of `FAULTS`."""
    # Holding a read lock keeps `backup` from waiting for ever on another program.
    db.execute("BEGIN")
    with db:
        schema.tables(db)
        copy = _connect(":memory:")
        db.backup(copy)
    return copy


def write_copy(db: sqlite3.Connection, path: Path) -> None:
    """Write a file that no other program is using. Raises one of `FAULTS`."""
    path.parent.mkdir(exist_ok=True)
    with closing(_connect(uri(path))) as file:
        db.backup(file)


def memory_copy(path: Path) -> sqlite3.Connection | None:
    """What the file holds, in memory and in the current format. None if it cannot be read."""
    with suppress(*FAULTS), closing(read_only(path)) as source:
        _vet(source)
        copy = copy_of(source)
        schema.migrate(copy)
        if is_sound(copy):
            return copy
        copy.close()
    return None


def from_image(image: bytes) -> sqlite3.Connection:
    """A store in memory and in the current format, from a file's bytes. Raises one of `FAULTS`."""
    db = _connect(":memory:")
    try:
        db.deserialize(image)
        _vet(db)
        schema.migrate(db)
        if not is_sound(db):
            raise DamagedError
    except BaseException:
        db.close()
        raise
    return db


def data_version(db: sqlite3.Connection) -> int:
    """A number that changes when another connection has written."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def row_count(db: sqlite3.Connection) -> int:
    return sum(db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in schema.tables(db))


def absence(path: Path) -> str:
    """The word "missing" or "empty", if SQLite would make a new store here without complaint."""
    try:
        if not path.exists():
            return "missing"
        return "empty" if path.is_file() and path.stat().st_size < 2 else ""
    except OSError:
        return ""


def identity(path: Path) -> int | None:
    """A number that changes when the file is removed or replaced."""
    try:
        return path.stat().st_ino
    except OSError:
        return None
