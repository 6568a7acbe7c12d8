"""Exports profiles as one JSON object, and imports them.

An import is checked first, by loading it into a scratch database. It adds, and never overwrites.
"""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any

from tutor.engine.errors import InputError, Place, quoted, suggest
from tutor.fields import Fields, as_number, fold_key
from tutor.store import database, profiles, schema
from tutor.store.profiles import LONGEST, BadNameError, Profile, checked_name, tidy, unused
from tutor.store.store import Store
from tutor.strings import printable

APPLICATION = "bezique-tutor"
MOST_PROFILES = 500
JSON_COLUMN = "JSON TEXT"
_LATEST_TIME = 3e10
"""About the year 2900. No stored fraction, rating or time comes near it."""
_IDS = ("lesson", "step", "puzzle", "game", "kind", "scope", "theme", "origin", "key")
"""The columns that hold one of the app's own ids, which are all in lower case."""

_fold_key = lru_cache(maxsize=256)(fold_key)


def export(store: Store, only: Profile | None = None) -> dict[str, Any]:
    """Every profile, or only one, with all its rows as they stood at one moment.

    Raises `InputError` if the store cannot be read, since an empty export would pass for a backup.
    """
    with closing(store.snapshot()) as db:
        if store.unreadable:
            raise InputError("no progress could be read, so nothing was exported")
        return as_export(db, only.id if only else None)


def as_export(db: sqlite3.Connection, only_id: str | None = None) -> dict[str, Any]:
    tables = owned_columns(db)
    people = [
        {"name": name} | {table: _rows(db, table, tables[table], owner) for table in tables}
        for owner, name in _people(db)
        if only_id in (None, owner)
    ]
    return {"application": APPLICATION, "format": schema.current_format(), "profiles": people}


def _people(db: sqlite3.Connection) -> list[sqlite3.Row]:
    return db.execute("SELECT id, name FROM profiles ORDER BY used DESC, rowid").fetchall()


def names_in(db: sqlite3.Connection) -> list[str]:
    """The profiles of a store in memory, the last used first."""
    return [tidy(str(name)) for _, name in _people(db)]


def _rows(
    db: sqlite3.Connection, table: str, columns: Mapping[str, sqlite3.Row], owner: str
) -> list[dict[str, Any]]:
    rows = db.execute(f"SELECT * FROM {table} WHERE profile = ? ORDER BY rowid", (owner,))
    nested = [name for name, column in columns.items() if column["type"] == JSON_COLUMN]
    return [
        {name: schema.stored_json(row[name]) if name in nested else row[name] for name in columns}
        for row in rows
    ]


def add_from(store: Store, source: sqlite3.Connection, only: str | None = None) -> list[Profile]:
    """Add the profiles of a store in memory, or only the one named. The first is then in use.

    If a name is taken, a number is added, unless the profile with that name is still unused.
    """
    people, tables = _people(source), owned_columns(source)
    if only is not None:
        people = [people[profiles.index_of(only, names_in(source))]]
    added: list[Profile] = []
    with store.transaction() as db:
        if store.unreadable:
            raise InputError("the progress file cannot be read, so this could not be saved")
        for owner, name in people:
            profile = _target_for(store, name, list(tables), added)
            with profile.transaction():
                for table, columns in tables.items():
                    names, marks = ", ".join(columns), ", ?" * len(columns)
                    query = f"SELECT ?, {names} FROM {table} WHERE profile = ? ORDER BY rowid"
                    db.execute_many(
                        f"INSERT OR REPLACE INTO {table} (profile, {names}) VALUES (?{marks})",
                        map(tuple, source.execute(query, (profile.id, owner))),
                    )
            added.append(profile)
        for profile in reversed(added):
            profiles.choose(profile)
    return added


def _target_for(store: Store, name: str, tables: list[str], filled: list[Profile]) -> Profile:
    known = {profile.name.casefold(): profile for profile in profiles.everyone(store)}
    namesake = known.get(name.casefold())
    if namesake and namesake not in filled and _is_unused(namesake, tables):
        return namesake
    return Profile(store, profiles.new_id(), unused(name, known))


def _is_unused(profile: Profile, tables: list[str]) -> bool:
    return not any(profile.rows(table, "LIMIT 1") for table in tables if table != "settings")


def owned_columns(db: sqlite3.Connection) -> dict[str, dict[str, sqlite3.Row]]:
    """By table that belongs to a profile: the declaration of each column except `profile`."""
    query = "SELECT * FROM pragma_table_info(?) WHERE name != 'profile'"
    return {
        table: {column["name"]: column for column in db.execute(query, (table,))}
        for table in schema.tables(db)
        if table != "profiles"
    }


def validated(exported: object) -> sqlite3.Connection:
    """The export, checked, in a store of its own format in memory, then migrated like a file."""
    if not isinstance(exported, dict) or "application" not in (top := Fields(exported)):
        raise InputError("this is not a progress export from Bezique Tutor")
    top.word("application", [APPLICATION])
    version = top.number("format", low=1)
    if version > schema.current_format():
        raise InputError("this export is from a newer version of Bezique Tutor: upgrade first")
    top.only(("application", "format", "profiles"))
    top.raw("profiles")
    people = top.tables("profiles")
    if len(people) > MOST_PROFILES:
        raise top.error("profiles", f"an export may hold at most {MOST_PROFILES} profiles")
    db = database.blank(version)
    try:
        for owner, person in enumerate(people):
            _insert_profile(db, str(owner), person)
        schema.migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def _insert_profile(db: sqlite3.Connection, owner: str, person: Fields) -> None:
    tables = owned_columns(db)
    person.only(("name", *tables))
    try:
        name = checked_name(person.text("name"))
    except BadNameError:
        raise person.error("name", f"a name has from 1 to {LONGEST} characters") from None
    db.execute(profiles.INSERT, (owner, name, 0))
    for table, columns in tables.items():
        for index, row in enumerate(person.items(table)):
            place = (*person.place, table, index)
            values = {"profile": owner} | _checked_row(row, columns, place)
            names, marks = ", ".join(values), ", ".join("?" * len(values))
            try:
                db.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", [*values.values()])
            except sqlite3.IntegrityError as error:
                raise InputError(_broken_constraint(error), place) from None


def _broken_constraint(error: sqlite3.IntegrityError) -> str:
    kind, _, detail = str(error).partition(" constraint failed: ")
    if kind == "NOT NULL":
        return f'the key "{detail.rpartition(".")[2]}" is missing'
    if kind == "UNIQUE":
        return f'an earlier entry has the same "{detail.rpartition(".")[2]}"'
    return f"a value is out of range (the rule is: {detail})"


def _checked_row(row: object, columns: Mapping[str, sqlite3.Row], place: Place) -> dict[str, Any]:
    if not isinstance(row, dict):
        raise InputError(f"expected an object in curly brackets, found {quoted(row)}", place)
    values = {}
    for written, value in row.items():
        key = _fold_key(written)
        if key in values:
            raise InputError("this key is given twice", (*place, key))
        if key not in columns:
            raise InputError(f"unknown key {quoted(written)}. {suggest(key, columns)}", place)
        try:
            values[key] = _checked_value(value, columns[key])
        except InputError as error:
            raise error.within(*place, key) from None
    return values


def _checked_value(value: Any, column: sqlite3.Row) -> object:
    kind = column["type"]
    if kind == JSON_COLUMN:
        shape = {"'[]'": list, "'{}'": dict}.get(column["dflt_value"], object)
        if isinstance(value, shape):
            return _json_text(value)
        wanted = "a list" if shape is list else "an object in curly brackets"
    elif kind == "TEXT":
        if isinstance(value, str) and column["name"] == "name" and not tidy(value):
            raise InputError("a name cannot be empty")
        if isinstance(value, str):
            return _as_stored(column["name"], printable(value))
        wanted = "text in quotes"
    elif kind == "INTEGER":
        number = int(value) if isinstance(value, bool) else as_number(value)
        if number is not None and 0 <= number < 2**53:
            return number
        wanted = "a whole number, not negative and not huge"
    else:
        with suppress(TypeError, ValueError, OverflowError):
            if not isinstance(value, bool) and abs(float(value)) < _LATEST_TIME:
                return float(value)
        wanted = "a number that is not huge"
    raise InputError(f"expected {wanted}, found {quoted(value)}")


def _json_text(value: object) -> str:
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:
        raise InputError("NaN and Infinity are not numbers that can be stored") from None


def _as_stored(column: str, text: str) -> str:
    """Fold an id to lower case, but not the folder's name before a teacher's lesson."""
    if column not in _IDS or "\n" in text:  # The learner's own puzzles are whole files.
        return text
    folder, slash, name = text.rpartition("/") if column == "lesson" else ("", "", text)
    return folder + slash + name.strip().casefold()
