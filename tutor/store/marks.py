"""The coach's marks for the deals that the learner has played: points lost, by idea."""

import json
import time
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tutor.store.profiles import Profile
from tutor.store.schema import stored_json

RECENT = 10
"""How many deals show how a learner plays now."""
FEWEST_DECISIONS, MOST_HELPED = 10, 3
_MOST_READ = 60
_MOST_LOST = 1e6


class DealMarks(NamedTuple):
    id: str
    reached: int = 0
    """How many of the deal's actions have been played. A hint before there is not counted."""
    decisions: int = 0
    helped: int = 0
    """Decisions made after asking the coach, which are not among `decisions`."""
    lost: dict[str, float] = {}  # noqa: RUF012 (never changed)
    """By idea."""
    played: float = 0

    @property
    def rate(self) -> float:
        return rate_of([self])


def rate_of(deals: Iterable[DealMarks]) -> float:
    """The points lost for each decision."""
    deals = list(deals)
    return sum(by_idea(deals).values()) / max(sum(each.decisions for each in deals), 1)


def by_idea(deals: Iterable[DealMarks]) -> dict[str, float]:
    """The points lost, the most first."""
    total: Counter[str] = Counter()
    for deal in deals:
        total.update(deal.lost)
    return dict(total.most_common())


def load(profile: Profile, deal: str) -> DealMarks:
    return next(iter(_read(profile, "AND id = ?", deal)), DealMarks(deal))


def latest(profile: Profile, most: int, fewest_decisions: int) -> list[DealMarks]:
    """The oldest first. Decisions made after a hint count towards `fewest_decisions`."""
    rest = "AND decisions + helped >= ? ORDER BY rowid DESC LIMIT ?"
    return _read(profile, rest, fewest_decisions, most)[::-1]


def unaided(profile: Profile) -> list[DealMarks]:
    """The latest deals with few hints. Hints cover the hard decisions, so others look too good."""
    deals = latest(profile, _MOST_READ, FEWEST_DECISIONS)
    return [deal for deal in deals if deal.helped <= MOST_HELPED]


def save(profile: Profile, marks: DealMarks) -> None:
    counts = marks.reached, marks.decisions, marks.helped
    with profile.transaction() as db:
        db.execute(
            "INSERT INTO deal_marks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (profile, id) DO "
            "UPDATE SET reached = excluded.reached, decisions = excluded.decisions, "
            "helped = excluded.helped, lost = excluded.lost",
            (profile.id, marks.id, *counts, json.dumps(marks.lost), time.time()),
        )


def _read(profile: Profile, rest: str, *values: str | int) -> list[DealMarks]:
    return [
        DealMarks(r["id"], r["reached"], r["decisions"], r["helped"], _lost(r["lost"]), r["played"])
        for r in profile.rows("deal_marks", rest, *values)
    ]


def _lost(text: str) -> dict[str, float]:
    """An imported row may hold anything."""
    found = stored_json(text)
    pairs = found.items() if isinstance(found, dict) else ()
    return {idea: n for idea, n in pairs if isinstance(n, int | float) and 0 < n < _MOST_LOST}
