"""Puzzle attempts, and the ratings that follow from them.

Totals are kept up to date as attempts come in, so that no screen has to add up the whole history.
"""

import json
import math
import time
from functools import lru_cache
from typing import NamedTuple

from tutor.store.profiles import Profile
from tutor.store.schema import stored_json

OVERALL = "all"
FIRST_RATING, FIRST_DEVIATION, LEAST_DEVIATION = 800.0, 200.0, 70.0
_SCALE = math.log(10) / 400
_HINT_CREDIT = 0.5


class Result(NamedTuple):
    puzzle: str
    game: str
    kind: str
    themes: tuple[str, ...]
    rating: int
    """The puzzle's. With 0 the attempt is kept but moves no rating."""
    solved: bool
    hints: int = 0


class PastAttempt(NamedTuple):
    puzzle: str
    time: float
    themes: tuple[str, ...]
    unaided: bool
    """Whether it was solved with no hint."""


class Standing(NamedTuple):
    rating: float = FIRST_RATING
    deviation: float = FIRST_DEVIATION
    tried: int = 0
    solved: int = 0

    def after(self, result: Result) -> "Standing":
        """One Glicko update, against a puzzle whose rating is taken as certain."""
        counted = self._replace(tried=self.tried + 1, solved=self.solved + result.solved)
        if not result.rating:
            return counted
        credit = _HINT_CREDIT if result.hints else 1
        score = credit if result.solved else 0
        expected = 1 / (1 + 10 ** ((result.rating - self.rating) / 400))
        variance = 1 / (self.deviation**-2 + _SCALE**2 * expected * (1 - expected))
        rating = self.rating + _SCALE * variance * (score - expected)
        return counted._replace(rating=rating, deviation=max(LEAST_DEVIATION, variance**0.5))


def standings(profile: Profile) -> dict[str, Standing]:
    """By theme, and under `OVERALL`. Values are clamped, since an import may hold anything."""
    return {OVERALL: Standing()} | {
        row["scope"]: Standing(
            min(max(row["rating"], 0), 4000),
            min(max(row["deviation"], LEAST_DEVIATION), FIRST_DEVIATION),
            max(row["tried"], 0),
            min(max(row["solved"], 0), max(row["tried"], 0)),
        )
        for row in profile.rows("ratings")
    }


def record(profile: Profile, result: Result, now: float | None = None) -> tuple[float, float]:
    """Keep an attempt. Returns the rating before and after; only a first attempt moves it."""
    now = time.time() if now is None else now
    with profile.transaction():
        if profile.rows("attempts", "AND puzzle = ? LIMIT 1", result.puzzle):
            result = result._replace(rating=0)
        columns = result._asdict() | {"themes": json.dumps(result.themes)}
        profile.put("attempts", **columns, time=now)
        before = standings(profile)
        for scope in (OVERALL, *result.themes):
            after = before.get(scope, Standing()).after(result)
            profile.put("ratings", scope=scope, **after._asdict(), updated=now)
    return before[OVERALL].rating, before[OVERALL].after(result).rating


def tried(profile: Profile) -> dict[str, bool]:
    """Each puzzle that has been attempted, and whether it has ever been solved."""
    query = "SELECT puzzle, max(solved) FROM attempts WHERE profile = ? GROUP BY puzzle"
    return {puzzle: bool(solved) for puzzle, solved in profile.store.read(query, (profile.id,))}


def latest(profile: Profile, game: str, most: int) -> list[PastAttempt]:
    """The attempts at one game among the last `most`, the oldest first."""
    rows = profile.rows("attempts", "ORDER BY time DESC LIMIT ?", most)
    return [
        PastAttempt(r["puzzle"], r["time"], _themes(r["themes"]), r["solved"] and not r["hints"])
        for r in reversed(rows)
        if r["game"] == game
    ]


@lru_cache(maxsize=256)
def _themes(text: str) -> tuple[str, ...]:
    """An imported row may hold anything."""
    found = stored_json(text)
    return tuple(map(str, found)) if isinstance(found, list) else ()


def untried_own(profile: Profile) -> str:
    """The id of the newest of the learner's own puzzles that they have not tried, if any."""
    tail = (
        "AND NOT EXISTS (SELECT 1 FROM attempts WHERE attempts.profile = own_puzzles.profile "
        "AND attempts.puzzle = own_puzzles.id) ORDER BY created DESC LIMIT 1"
    )
    return next((str(row["id"]) for row in profile.rows("own_puzzles", tail)), "")


def keep_puzzle(profile: Profile, name: str, origin: str, text: str) -> None:
    """Keep a puzzle of the learner's own, as TOML. One that is already kept stays as it is."""
    profile.put("own_puzzles", "IGNORE", id=name, origin=origin, puzzle=text, created=time.time())


def kept_puzzles(profile: Profile) -> dict[str, str]:
    """The learner's own puzzles by id, the newest first."""
    rows = profile.rows("own_puzzles", "ORDER BY created DESC")
    return {row["id"]: row["puzzle"] for row in rows}
