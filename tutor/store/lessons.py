"""How far a learner has come in the lessons.

Only ids are stored, never positions or totals. Every figure is worked out against the lessons as
they are today, so it stays right when they are edited, reordered or removed.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from tutor.store import settings
from tutor.store.profiles import UNFINISHED_PREFIX, Profile
from tutor.store.schema import LATEST_FIRST

StepKey: TypeAlias = tuple[str, str]
"""A lesson's id and the id of one of its steps."""

_MET, _HELPED, _TESTS = _NOT_STEPS = "#met", "#helped ", "#tests"
"""The `steps` table also holds the rules explained in games, the help taken on each step, and the
tests begun. Those rows start their `lesson` column with these, which no lesson's id can."""


class LessonProgress(NamedTuple):
    done: int
    total: int
    resume: int
    """The index of the step to open."""
    started: bool
    finished: bool


@dataclass(frozen=True)
class Progress:
    bookmarks: Mapping[str, str]
    """By lesson, the latest first: the step reached, or "" once the end was."""
    finished: frozenset[str]
    credits: Mapping[StepKey, float]
    helped: Mapping[StepKey, float]
    """The most that a step can still earn, after a miss or a hint in a lesson not yet finished."""
    met: frozenset[str]
    """The rules that a game has explained."""
    tests: frozenset[str]
    """The lessons begun that are tests. To answer all of a test is not yet to have passed it."""
    times: Mapping[StepKey, float]
    """When each step was last done."""
    opened: Mapping[str, float]
    """When each lesson's bookmark last moved."""

    @property
    def recent(self) -> list[str]:
        """The lessons that have been opened, the latest first. Some may no longer exist."""
        return list(self.bookmarks)

    def of(self, lesson: str, steps: Sequence[str]) -> LessonProgress:
        """Progress in a lesson that now has these steps. Adding steps does not unfinish it.

        It resumes at the bookmark, unless a step before that has not been done or it is gone.
        """
        to_do = [i for i, step in enumerate(steps) if (lesson, step) not in self.credits]
        bookmark = self.bookmarks.get(lesson)
        marked = [i for i, step in enumerate(steps) if step == bookmark]
        all_done = bool(steps) and not to_do and lesson not in self.tests
        return LessonProgress(
            done=len(steps) - len(to_do),
            total=len(steps),
            resume=min(to_do + marked, default=0),
            started=bookmark is not None,
            finished=lesson in self.finished or all_done,
        )

    def first_tries(self, steps: Iterable[StepKey]) -> tuple[int, int]:
        """How many of these steps were right first time, and how many have been tried."""
        tried = [step for step in steps if step in self.credits or step in self.helped]
        right = [step for step in tried if step not in self.helped and self.credits[step] >= 1]
        return len(right), len(tried)


def load(profile: Profile) -> Progress:
    lessons = profile.rows("lessons", f"ORDER BY {LATEST_FIRST}")
    steps = profile.rows("steps")
    kept = {(row["lesson"], row["step"]): row["credit"] for row in steps}
    return Progress(
        bookmarks={row["lesson"]: row["step"] for row in lessons},
        finished=frozenset(row["lesson"] for row in lessons if row["finished"]),
        credits={key: n for key, n in kept.items() if not key[0].startswith(_NOT_STEPS)},
        helped={
            (lesson.removeprefix(_HELPED), step): most
            for (lesson, step), most in kept.items()
            if lesson.startswith(_HELPED)
        },
        met=frozenset(rule for lesson, rule in kept if lesson == _MET),
        tests=frozenset(test for lesson, test in kept if lesson == _TESTS),
        times={(row["lesson"], row["step"]): row["updated"] for row in steps},
        opened={row["lesson"]: row["updated"] for row in lessons},
    )


def reach(profile: Profile, lesson: str, step: str) -> None:
    """Put the bookmark at a step."""
    _put_bookmark(profile, lesson, step, finished=False)


def begin_test(profile: Profile, lesson: str) -> None:
    """From now on only `finish` makes this lesson finished."""
    _put_step(profile, _TESTS, lesson, 1.0)


def finish(profile: Profile, lesson: str) -> None:
    _put_bookmark(profile, lesson, "", finished=True)


def complete(profile: Profile, lesson: str, step: str, credit: float = 1.0) -> None:
    """Record a step as done, with credit from 0 to 1. The latest try is the one that counts."""
    now = time.time()
    with profile.transaction():
        _put_step(profile, lesson, step, credit)
        profile.put("lessons", "IGNORE", lesson=lesson, step=step, updated=now)


def note_help(profile: Profile, lesson: str, step: str, most: float) -> None:
    """Record that a step can now earn only `most`, however often it is left and opened."""
    _put_step(profile, _HELPED + lesson, step, most)


def forget_help(profile: Profile, lesson: str) -> None:
    profile.remove("steps", "AND lesson = ?", _HELPED + lesson)


def meet(profile: Profile, rules: Iterable[str]) -> None:
    with profile.transaction():
        for rule in rules:
            _put_step(profile, _MET, rule, 1.0)


def load_unfinished(profile: Profile, lesson: str, step: str = "") -> dict[str, Any]:
    """The saved state of a test, or of one step's deal. After an import it may hold anything."""
    return settings.get(profile, _unfinished_key(lesson, step), {})


def save_unfinished(profile: Profile, lesson: str, step: str, state: Mapping[str, object]) -> None:
    settings.put(profile, _unfinished_key(lesson, step), state)


def forget_unfinished(profile: Profile, lesson: str, step: str = "") -> None:
    profile.remove("settings", "AND key = ?", _unfinished_key(lesson, step))


def _unfinished_key(lesson: str, step: str) -> str:
    return f"{UNFINISHED_PREFIX}{lesson}#{step}".casefold()  # An import folds the case of keys.


def _put_step(profile: Profile, lesson: str, step: str, credit: float) -> None:
    profile.put("steps", lesson=lesson, step=step, credit=credit, updated=time.time())


def _put_bookmark(profile: Profile, lesson: str, step: str, finished: bool) -> None:
    with profile.transaction() as db:
        db.execute(
            "INSERT INTO lessons (profile, lesson, step, finished, updated) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (profile, lesson) DO UPDATE SET step = excluded.step, "
            "finished = max(finished, excluded.finished), updated = excluded.updated",
            (profile.id, lesson, step, finished, time.time()),
        )
