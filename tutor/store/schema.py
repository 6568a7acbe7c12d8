"""The store's tables, and the steps from each format to the next.

A released step is never edited, even in its spacing, since files are checked against it: a new
format appends one.

Every table but `profiles` starts with a `profile` column, which is all that export, import and
deletion need to know about it. Times are seconds since 1970, and a `JSON TEXT` column holds one
JSON value.
"""

import json
import sqlite3
from typing import Any

APPLICATION_ID = 0x425A5154
"""Marks an SQLite file as ours: "BZQT"."""

LATEST_FIRST = "updated > strftime('%s', 'now', '+1 day') + 0, updated DESC"
"""An `ORDER BY`. Rows dated in the future, by a wrong clock, go last and not first."""

_OWNER = "profile TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE"

_FORMAT_1 = (
    """CREATE TABLE profiles (
        id TEXT NOT NULL PRIMARY KEY,
        name TEXT NOT NULL,
        used REAL NOT NULL
    )""",
    f"""CREATE TABLE settings (
        {_OWNER},
        key TEXT NOT NULL,
        value JSON TEXT NOT NULL,
        PRIMARY KEY (profile, key)
    )""",
    f"""CREATE TABLE lessons (
        {_OWNER},
        lesson TEXT NOT NULL,
        step TEXT NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0 CHECK (finished IN (0, 1)),
        updated REAL NOT NULL,
        PRIMARY KEY (profile, lesson)
    )""",
    f"""CREATE TABLE steps (
        {_OWNER},
        lesson TEXT NOT NULL,
        step TEXT NOT NULL,
        credit REAL NOT NULL CHECK (credit BETWEEN 0 AND 1),
        updated REAL NOT NULL,
        PRIMARY KEY (profile, lesson, step)
    )""",
    f"""CREATE TABLE games (
        {_OWNER},
        id TEXT NOT NULL,
        game TEXT NOT NULL,
        record TEXT NOT NULL,
        details JSON TEXT NOT NULL DEFAULT '{{}}',
        finished INTEGER NOT NULL DEFAULT 0 CHECK (finished IN (0, 1)),
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (profile, id),
        UNIQUE (profile, revision)
    )""",
    f"""CREATE TABLE attempts (
        {_OWNER},
        puzzle TEXT NOT NULL,
        game TEXT NOT NULL,
        kind TEXT NOT NULL,
        themes JSON TEXT NOT NULL DEFAULT '[]',
        solved INTEGER NOT NULL CHECK (solved IN (0, 1)),
        hints INTEGER NOT NULL DEFAULT 0,
        rating REAL NOT NULL DEFAULT 0,
        time REAL NOT NULL
    )""",
    "CREATE INDEX attempts_by_puzzle ON attempts (profile, puzzle, solved)",
    "CREATE INDEX attempts_by_time ON attempts (profile, time)",
    f"""CREATE TABLE ratings (
        {_OWNER},
        scope TEXT NOT NULL,
        rating REAL NOT NULL,
        deviation REAL NOT NULL DEFAULT 0,
        tried INTEGER NOT NULL DEFAULT 0,
        solved INTEGER NOT NULL DEFAULT 0,
        updated REAL NOT NULL,
        PRIMARY KEY (profile, scope)
    )""",
    f"""CREATE TABLE schedule (
        {_OWNER},
        theme TEXT NOT NULL,
        card JSON TEXT NOT NULL,
        due REAL NOT NULL,
        PRIMARY KEY (profile, theme)
    )""",
    f"""CREATE TABLE own_puzzles (
        {_OWNER},
        id TEXT NOT NULL,
        origin TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        created REAL NOT NULL,
        PRIMARY KEY (profile, id)
    )""",
    f"""CREATE TABLE sheets (
        {_OWNER},
        id TEXT NOT NULL,
        sheet JSON TEXT NOT NULL,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (profile, id),
        UNIQUE (profile, revision)
    )""",
    f"""CREATE TABLE house_rules (
        {_OWNER},
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        options JSON TEXT NOT NULL,
        PRIMARY KEY (profile, name)
    )""",
)

_FORMAT_2 = (
    f"""CREATE TABLE deal_marks (
        {_OWNER},
        id TEXT NOT NULL,
        reached INTEGER NOT NULL,
        decisions INTEGER NOT NULL,
        helped INTEGER NOT NULL DEFAULT 0,
        lost JSON TEXT NOT NULL DEFAULT '{{}}',
        played REAL NOT NULL,
        PRIMARY KEY (profile, id)
    )""",
    f"""CREATE TABLE drills (
        {_OWNER},
        id TEXT NOT NULL,
        level INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (profile, id)
    )""",
    f"""CREATE TABLE set_deals (
        {_OWNER},
        id TEXT NOT NULL,
        tries INTEGER NOT NULL,
        solved_at INTEGER NOT NULL DEFAULT 0,
        helped INTEGER NOT NULL DEFAULT 0 CHECK (helped IN (0, 1)),
        updated REAL NOT NULL,
        PRIMARY KEY (profile, id)
    )""",
)

_FORMAT_3 = (
    f"""CREATE TABLE appraisals (
        {_OWNER},
        id TEXT NOT NULL,
        appraisal TEXT NOT NULL,
        PRIMARY KEY (profile, id)
    )""",
    f"""CREATE TABLE rounds (
        {_OWNER},
        started REAL NOT NULL,
        skill TEXT NOT NULL,
        reason TEXT NOT NULL,
        items TEXT NOT NULL,
        done INTEGER NOT NULL,
        PRIMARY KEY (profile, started)
    )""",
)

MIGRATIONS: list[tuple[str, ...]] = [_FORMAT_1, _FORMAT_2, _FORMAT_3]
"""The statements at index n turn format n into format n + 1. Format 0 is an empty file."""


def current_format() -> int:
    return len(MIGRATIONS)


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def format_of_image(image: bytes) -> int:
    return int.from_bytes(image[60:64])  # where SQLite's file header keeps `user_version`


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    """Bring a database up to a format, by default the current one. Lock a file first."""
    start = format_of(db)
    for number, statements in enumerate(MIGRATIONS[start:to], start + 1):
        for statement in statements:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {number}")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def tables(db: sqlite3.Connection) -> list[str]:
    """The tables in the order they were made, so `profiles` comes first."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    return [name for (name,) in db.execute(query + " ORDER BY rowid")]


def stored_json(text: str) -> Any:
    """The value in a JSON column. If it is corrupt, the raw text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
