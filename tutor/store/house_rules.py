"""Named sets of house rules, as stored."""

import json
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any, NamedTuple

from tutor.locations import data_folder
from tutor.store import database
from tutor.store.profiles import Profile
from tutor.store.schema import stored_json
from tutor.store.store import FILE_NAME

PREFIX = "house/"
"""A named set's key is this and its name."""
OWN = "my.rules"
"""The setting that holds the key of the profile's own rules, if any were chosen."""


class StoredSet(NamedTuple):
    name: str
    game: str
    options: Any


def load(profile: Profile) -> list[StoredSet]:
    rows = profile.rows("house_rules", "ORDER BY name COLLATE NOCASE")
    return [StoredSet(row["name"], row["game"], stored_json(row["options"])) for row in rows]


def names_in_use() -> list[str]:
    """The current profile's names for its sets, read without repairing or upgrading the file."""
    query = (
        "SELECT name FROM house_rules "
        "WHERE profile = (SELECT id FROM profiles ORDER BY used DESC LIMIT 1)"
    )
    address = database.uri(data_folder().absolute() / FILE_NAME) + "?mode=ro"
    with suppress(*database.FAULTS), closing(database.connect(address, timeout=1)) as db:
        return [str(name) for (name,) in db.execute(query)]
    return []


def save(profile: Profile, name: str, game: str, options: Mapping[str, object]) -> None:
    profile.put("house_rules", name=name, game=game, options=json.dumps(options))


def delete(profile: Profile, name: str) -> None:
    profile.remove("house_rules", "AND name = ?", name)
