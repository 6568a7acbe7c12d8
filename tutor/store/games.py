"""Saved games: each is the text of its record and a few details. Also the coach's appraisals."""

import json
from typing import Any, NamedTuple

from tutor.store import revisions
from tutor.store.profiles import Profile, tidy
from tutor.store.revisions import Version
from tutor.store.schema import LATEST_FIRST, stored_json

MOST_APPRAISALS = 2_000
"""About 40 deals of Bezique, or 2 MB. An older deal is weighed again if it is reviewed."""


class Listed(NamedTuple):
    """What a list of games shows. It is read without reading the record."""

    id: str
    summary: str
    finished: bool
    updated: float


class Saved(NamedTuple):
    version: Version
    record: str
    details: dict[str, Any]


def save(
    profile: Profile,
    version: Version | None,
    *,
    game: str,
    record: str,
    details: dict[str, Any],
    finished: bool,
) -> Version:
    """Save over `version`, or as a new game if another copy of the app has changed that one."""
    columns = {"game": game, "record": record, "details": json.dumps(details)}
    return revisions.save(profile, "games", version, finished=int(finished), **columns)


def load(profile: Profile, game_id: str) -> Saved | None:
    for row in profile.rows("games", "AND id = ?", game_id):
        return Saved(Version(row["id"], row["revision"]), row["record"], _details(row["details"]))
    return None


def recent(profile: Profile, limit: int = -1) -> list[Listed]:
    """The unfinished games and then the finished ones, each newest first."""
    rows = profile.store.read(
        "SELECT id, game, details, finished, updated FROM games WHERE profile = ? "
        f"ORDER BY finished, {LATEST_FIRST} LIMIT ?",
        (profile.id, limit),
    )
    return [
        Listed(
            row["id"],
            tidy(str(_details(row["details"]).get("summary") or row["game"])),
            bool(row["finished"]),
            row["updated"],
        )
        for row in rows
    ]


def opponents_beaten(profile: Profile, limit: int) -> list[str]:
    """The computer player of each game that was won, among the latest that are finished."""
    rows = profile.store.read(
        f"SELECT details FROM games WHERE profile = ? AND finished ORDER BY {LATEST_FIRST} LIMIT ?",
        (profile.id, limit),
    )
    beaten = (_details(row["details"]).get("beaten") for row in rows)
    return [name for name in beaten if name and isinstance(name, str)]


def delete(profile: Profile, game_id: str) -> None:
    profile.remove("games", "AND id = ?", game_id)


def appraisal(profile: Profile, position: str) -> str:
    """The text stored for a position, or an empty one."""
    rows = profile.rows("appraisals", "AND id = ?", position)
    return str(rows[0]["appraisal"]) if rows else ""


def save_appraisal(profile: Profile, position: str, text: str) -> None:
    oldest = "SELECT rowid FROM appraisals WHERE profile = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    with profile.transaction():
        profile.put("appraisals", id=position, appraisal=text)
        profile.remove("appraisals", f"AND rowid IN ({oldest})", profile.id, MOST_APPRAISALS)


def _details(text: str) -> dict[str, Any]:
    """The stored details, or none: an imported game may hold anything."""
    details = stored_json(text)
    return details if isinstance(details, dict) else {}
