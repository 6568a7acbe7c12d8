"""Named profiles. Everything else in the store belongs to one."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tutor.engine.errors import InputError, fold, quoted, suggest
from tutor.progress.names import BadNameError, checked_name, tidy
from tutor.progress.store import Store, Transaction

FIRST_ID = "first"
"""Fixed, so that two copies launched together for the first time share one profile."""
FIRST_NAME = "Learner"

LEARNING_TABLES = (
    *("lessons", "steps", "games", "attempts", "ratings", "schedule", "own_puzzles"),
    *("deal_marks", "drills", "set_deals"),
)
"""What a reset clears. Settings, house rules and score sheets are kept."""


@dataclass
class Profile:
    store: Store
    id: str
    name: str
    seen: int | None = field(default=None, compare=False)
    """The store's `openings` when this was last known to be in it."""
    _warned: bool = field(default=False, compare=False)

    @property
    def deleted(self) -> bool:
        query = "SELECT 1 FROM profiles WHERE id = ?"
        return not self.store.read(query, (self.id,)) and self.seen == self.store.openings

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """A transaction in which the profile exists. One that was deleted is gone again after."""
        with self.store.transaction() as db:
            deleted = self.deleted
            db.execute(
                "INSERT OR IGNORE INTO profiles (id, name, used) VALUES (?, ?, ?)",
                (self.id, self.name, time.time()),
            )
            yield db
            if deleted:
                delete(self)
        if not db.inner:
            self.seen = self.store.openings
        if deleted and not self._warned:
            self._warned = True
            self.store.notify(
                f"The profile {self.name} was deleted in another window, so nothing that you do "
                "here is saved. Choose another in Profiles."
            )


def new_id() -> str:
    return os.urandom(6).hex()


def saved(store: Store) -> list[Profile]:
    """The profiles in the store, the last used first."""
    rows = store.read("SELECT id, name FROM profiles ORDER BY used DESC")
    return [Profile(store, row["id"], tidy(str(row["name"])), store.openings) for row in rows]


def everyone(store: Store) -> list[Profile]:
    """As `saved`, but never empty. The first profile is only written when it has something."""
    return saved(store) or [Profile(store, FIRST_ID, FIRST_NAME)]


def current(store: Store) -> Profile:
    return everyone(store)[0]


def find(store: Store, name: str) -> Profile:
    """Raises `InputError` if nobody has this name."""
    known = everyone(store)
    return known[index_of(name, [profile.name for profile in known])]


def index_of(name: str, names: list[str]) -> int:
    """Where a typed name stands among these. Raises `InputError` if it does not."""
    for same in (str.casefold, fold):
        if same(tidy(name)) in (known := list(map(same, names))):
            return known.index(same(tidy(name)))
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
        db.execute(
            "INSERT INTO profiles (id, name, used) VALUES (?, ?, 0)", (profile.id, profile.name)
        )
    return replace(profile, seen=store.openings)


def rename(profile: Profile, name: str) -> Profile:
    """Raises `BadNameError`."""
    with profile.transaction() as db:
        name = free_name(profile.store, name, profile)
        db.execute("UPDATE profiles SET name = ? WHERE id = ?", (name, profile.id))
    return replace(profile, name=name)


def reset(profile: Profile) -> None:
    """Forget the profile's lessons, puzzles and games."""
    with profile.transaction() as db:
        for table in LEARNING_TABLES:
            db.execute(f"DELETE FROM {table} WHERE profile = ?", (profile.id,))


def delete(profile: Profile) -> None:
    with profile.store.transaction() as db:
        db.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))


def free_name(store: Store, typed: str, old: Profile | None = None) -> str:
    """The name tidied, if a new profile or the `old` one may have it. Raises `BadNameError`."""
    name = checked_name(typed)
    for other in everyone(store):
        if other.name.casefold() == name.casefold() and not (old and other.id == old.id):
            raise BadNameError(f"There is already a profile called {other.name}.")
    return name
