"""Profiles, to which everything else in the store belongs, and the names that people type."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Literal, TypeAlias

from tutor.engine import message
from tutor.engine.errors import InputError, fold, quoted, suggest
from tutor.store.backups import Occasion
from tutor.store.store import Store, Transaction
from tutor.strings import composed, printable
from tutor.text import say

FIRST_ID = "first"
"""Fixed, so that two copies launched together for the first time share one profile."""
FIRST_NAME = "Learner"

LEARNING_TABLES = (
    *("lessons", "steps", "games", "attempts", "ratings", "schedule", "own_puzzles"),
    *("deal_marks", "drills", "set_deals", "appraisals", "rounds"),
)
"""What a reset clears. Settings, house rules and score sheets are kept."""
UNFINISHED_PREFIX = "unfinished/"
"""Settings under this prefix hold a lesson's unfinished deal or test. A reset clears them too."""

INSERT = "INSERT INTO profiles (id, name, used) VALUES (?, ?, ?)"
_DELETE = "DELETE FROM profiles WHERE id = ?"
LONGEST = 24

_Clash: TypeAlias = Literal["REPLACE", "IGNORE"]


@dataclass
class Profile:
    store: Store
    id: str
    name: str
    seen: int | None = field(default=None, compare=False)
    """The store's `restores` when the profile was last known to be in it. None if it never was."""
    _warned: bool = field(default=False, compare=False)

    @property
    def deleted(self) -> bool:
        return not self._in_store() and self.seen == self.store.restores

    def _in_store(self) -> bool:
        return bool(self.store.read("SELECT 1 FROM profiles WHERE id = ?", (self.id,)))

    def _mark_seen(self) -> None:
        self.seen = self.store.restores

    def rows(self, table: str, tail: str = "", *values: object) -> list[sqlite3.Row]:
        """This profile's rows of a table. `tail` continues the query, as in `AND id = ?`."""
        query = f"SELECT * FROM {table} WHERE profile = ? {tail}"
        return self.store.read(query, (self.id, *values))

    def put(self, table: str, clash: _Clash = "REPLACE", /, **columns: object) -> None:
        """Insert a row, in place of any that has the same key. With `IGNORE`, that one stays."""
        names, marks = ", ".join(columns), ", ?" * len(columns)
        with self.transaction() as db:
            query = f"INSERT OR {clash} INTO {table} (profile, {names}) VALUES (?{marks})"
            db.execute(query, (self.id, *columns.values()))

    def remove(self, table: str, tail: str = "", *values: object) -> None:
        """Delete what `rows` would return."""
        with self.transaction() as db:
            db.execute(f"DELETE FROM {table} WHERE profile = ? {tail}", (self.id, *values))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """A transaction in which the profile's row exists.

        If another window has deleted the profile, the row is there only until the transaction ends.
        """
        with self.store.transaction() as db:
            missing = not self._in_store()
            deleted = missing and self.deleted
            if missing:
                db.execute(INSERT, (self.id, self.name, time.time()))
            db.on_commit.append(self._mark_seen)
            yield db
            if deleted:
                db.execute(_DELETE, (self.id,))
        if deleted and not self._warned:
            self._warned = True
            self.store.notify(message("store.deleted_elsewhere", name=self.name))


def new_id() -> str:
    return os.urandom(6).hex()


def saved(store: Store) -> list[Profile]:
    """The profiles in the store, the last used first."""
    rows = store.read("SELECT id, name FROM profiles ORDER BY used DESC")
    return [Profile(store, row["id"], tidy(str(row["name"])), store.restores) for row in rows]


def everyone(store: Store) -> list[Profile]:
    """As `saved`, but never empty. The first profile is stored only at its first change."""
    return saved(store) or [Profile(store, FIRST_ID, FIRST_NAME)]


def current(store: Store, preferred_id: str = "") -> Profile:
    """The preferred profile if it exists, or else the one last chosen."""
    known = everyone(store)
    return next((profile for profile in known if profile.id == preferred_id), known[0])


def find(store: Store, name: str) -> Profile:
    """Raises `InputError` if nobody has this name."""
    known = everyone(store)
    return known[index_of(name, [profile.name for profile in known])]


def index_of(name: str, names: list[str]) -> int:
    """The index of a typed name among these. Raises `InputError` if it is not there."""
    for normalise in (str.casefold, fold):  # Accents are ignored only if no name matches with them.
        wanted, known = normalise(tidy(name)), [normalise(each) for each in names]
        if wanted in known:
            return known.index(wanted)
    raise InputError(f"there is no profile called {quoted(name)}. {suggest(name, names)}")


def choose(profile: Profile) -> None:
    """Make this the profile that the next launch opens."""
    with profile.transaction() as db:
        db.execute(
            "UPDATE profiles SET used = max(?, (SELECT max(used) + 1 FROM profiles)) WHERE id = ?",
            (time.time(), profile.id),
        )


def create(store: Store, name: str) -> Profile:
    """Add a profile, without choosing it. Raises `BadNameError`."""
    with current(store).transaction() as db:
        profile = Profile(store, new_id(), free_name(store, name))
        db.execute(INSERT, (profile.id, profile.name, 0))
    return replace(profile, seen=store.restores)


def rename(profile: Profile, name: str) -> Profile:
    """Raises `BadNameError`."""
    with profile.transaction() as db:
        name = free_name(profile.store, name, profile)
        db.execute("UPDATE profiles SET name = ? WHERE id = ?", (name, profile.id))
    return replace(profile, name=name)


def reset(profile: Profile) -> None:
    """Forget the profile's lessons, puzzles and games. Raises `InputError` if no backup is made."""
    _back_up(profile.store, "reset")
    with profile.transaction():
        for table in LEARNING_TABLES:
            profile.remove(table)
        profile.remove("settings", "AND key LIKE ?", f"{UNFINISHED_PREFIX}%")


def delete(profile: Profile) -> None:
    """Raises `InputError` if no backup can be made first."""
    _back_up(profile.store, "deletion")
    with profile.store.transaction() as db:
        db.execute(_DELETE, (profile.id,))


def _back_up(store: Store, before: Occasion) -> None:
    try:
        store.back_up(before)
    except OSError as error:
        assert store.backups
        told = message("store.no_backup", folder=str(store.backups.folder), cause=error.strerror)
        raise InputError(say(told)) from None


def free_name(store: Store, typed: str, old: Profile | None = None) -> str:
    """The tidied name, if no profile other than `old` has it. Raises `BadNameError`."""
    name = checked_name(typed)
    for other in everyone(store):
        if other.name.casefold() == name.casefold() and not (old and other.id == old.id):
            raise BadNameError(f"There is already a profile called {other.name}.")
    return name


class BadNameError(InputError):
    """The message says why the name cannot be used."""


def tidy(text: str) -> str:
    """One line, single-spaced, with no control characters."""
    words = (printable(word) for word in text.split())
    return composed(" ".join(word for word in words if word))


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not name:
        raise BadNameError("Type a name first.")
    if len(name) > LONGEST:
        raise BadNameError(f"A name can have at most {LONGEST} characters.")
    return name


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    folded = {each.casefold() for each in taken}
    suffixes = chain([""], (f" ({number})" for number in count(2)))
    names = (name[: LONGEST - len(suffix)] + suffix for suffix in suffixes)
    return next(each for each in names if each.casefold() not in folded)
