"""How far a learner has come in the lessons.

Only ids are stored, never positions or totals. Every figure is worked out against the lessons as
they are today, so it stays right when they are edited, reordered or removed.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tutor.progress.profiles import Profile
from tutor.progress.schema import LATEST_FIRST

StepKey: TypeAlias = tuple[str, str]
"""A lesson's id and the id of one of its steps."""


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

    @property
    def recent(self) -> list[str]:
        """The lessons that have been opened, the latest first. Some may no longer exist."""
        return list(self.bookmarks)

    @property
    def last(self) -> str | None:
        return next(iter(self.bookmarks), None)

    def of(self, lesson: str, steps: Sequence[str]) -> LessonProgress:
        """Progress in a lesson that now has these steps. One finished stays so if steps are added.

        It resumes at the bookmark, unless a step before that has not been done or it is gone.
        """
        to_do = [i for i, step in enumerate(steps) if (lesson, step) not in self.credits]
        bookmark = self.bookmarks.get(lesson)
        marked = [i for i, step in enumerate(steps) if step == bookmark]
        return LessonProgress(
            done=len(steps) - len(to_do),
            total=len(steps),
            resume=min(to_do + marked, default=0),
            started=bookmark is not None,
            finished=lesson in self.finished or (bool(steps) and not to_do),
        )

    def mastery(self, skills: Mapping[str, Iterable[StepKey]]) -> dict[str, float]:
        """For each skill, the mean credit of the steps that exercise it; one not done counts 0."""
        mastery = {}
        for skill, steps in skills.items():
            credits = [self.credits.get(step, 0.0) for step in steps]
            mastery[skill] = sum(credits) / len(credits) if credits else 0.0
        return mastery


def load(profile: Profile) -> Progress:
    read, owner = profile.store.read, (profile.id,)
    lessons = read(f"SELECT * FROM lessons WHERE profile = ? ORDER BY {LATEST_FIRST}", owner)
    steps = read("SELECT * FROM steps WHERE profile = ?", owner)
    return Progress(
        bookmarks={row["lesson"]: row["step"] for row in lessons},
        finished=frozenset(row["lesson"] for row in lessons if row["finished"]),
        credits={(row["lesson"], row["step"]): row["credit"] for row in steps},
    )


def reach(profile: Profile, lesson: str, step: str) -> None:
    """Put the bookmark at a step."""
    _mark(profile, lesson, step, finished=False)


def finish(profile: Profile, lesson: str) -> None:
    _mark(profile, lesson, "", finished=True)


def complete(profile: Profile, lesson: str, step: str, credit: float = 1.0) -> None:
    """Record a step as done, with credit from 0 to 1. The latest try is the one that counts."""
    now = time.time()
    with profile.transaction() as db:
        db.execute(
            "INSERT OR REPLACE INTO steps (profile, lesson, step, credit, updated) "
            "VALUES (?, ?, ?, ?, ?)",
            (profile.id, lesson, step, credit, now),
        )
        db.execute(
            "INSERT OR IGNORE INTO lessons (profile, lesson, step, updated) VALUES (?, ?, ?, ?)",
            (profile.id, lesson, step, now),
        )


def _mark(profile: Profile, lesson: str, step: str, finished: bool) -> None:
    with profile.transaction() as db:
        db.execute(
            "INSERT INTO lessons (profile, lesson, step, finished, updated) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (profile, lesson) DO UPDATE SET step = excluded.step, "
            "finished = max(finished, excluded.finished), updated = excluded.updated",
            (profile.id, lesson, step, finished, time.time()),
        )
