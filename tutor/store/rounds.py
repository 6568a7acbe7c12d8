"""The rounds of Today that a learner has begun, and the days on which they have practised."""

import time
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tutor.store.profiles import Profile

ITEMS = ("review", "check", "mix", "lesson", "drill", "play")
REASONS = ("next", "costly", "shaky", "refresh")


class Round(NamedTuple):
    """One sitting of five to ten minutes."""

    started: float
    skill: str
    reason: str
    """Why that skill was chosen."""
    items: tuple[str, ...]
    """What there is to do, in order. A run of the same item is one part of the round."""
    done: int = 0

    @property
    def day(self) -> date:
        return date.fromtimestamp(self.started)

    @property
    def finished(self) -> bool:
        return self.done >= len(self.items)


def latest(profile: Profile, most: int) -> list[Round]:
    """The oldest first. Any that a wrong clock or an import has spoilt are left out."""
    tail = "AND started BETWEEN 0 AND ? ORDER BY started DESC LIMIT ?"
    found = (
        Round(r["started"], r["skill"], r["reason"], tuple(r["items"].split()), max(r["done"], 0))
        for r in reversed(profile.rows("rounds", tail, time.time(), most))
    )
    return [each for each in found if each.reason in REASONS and set(each.items) <= set(ITEMS)]


def save(profile: Profile, saved: Round) -> None:
    profile.put("rounds", **saved._asdict() | {"items": " ".join(saved.items)})


def midnight(day: date) -> float:
    """When a day begins, by the learner's own clock."""
    return datetime.combine(day, datetime.min.time()).timestamp()


def days_practised(profile: Profile, since: float = 0) -> set[date]:
    """The days with a step of a lesson, a puzzle, a deal or an item of a round."""
    now, days = time.time(), set()
    for table, column, condition in (
        ("steps", "updated", ""),
        ("deal_marks", "played", ""),
        ("rounds", "started", "AND done > 0"),  # A round is saved as soon as it is opened.
    ):
        rows = profile.rows(table, f"AND {column} BETWEEN ? AND ? {condition}", since, now)
        days |= {date.fromtimestamp(row[column]) for row in rows}
    # Attempts may be very many, so only one is read for each day.
    tail = "AND time BETWEEN ? AND ? ORDER BY time LIMIT 1"
    while rows := profile.rows("attempts", tail, since, now):
        days.add(day := date.fromtimestamp(rows[0]["time"]))
        since = midnight(day + timedelta(1))
    return days
