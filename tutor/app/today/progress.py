"""Progress: one trend in plain words, the days practised, and the path."""

import time
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.scene import Option, Scene
from tutor.app.today.plan import LEAST_COST, today
from tutor.app.today.record import Level, Record
from tutor.engine import message
from tutor.lessons.skills import Skill, skills
from tutor.store import marks, rounds
from tutor.store.marks import DealMarks
from tutor.store.profiles import Profile
from tutor.text import say

WEEK = 7
FEWEST_COMPARED = 3
CLEAR_CHANGE = 0.25
"""As a share of the higher rate."""
_DAY = timedelta(1).total_seconds()
_DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class PracticeDay(NamedTuple):
    name: str
    practised: bool


class Trend(NamedTuple):
    title: str
    text: str
    values: tuple[float, ...]
    """The oldest first. Higher is better, and the scale means nothing."""
    week: tuple[PracticeDay, ...]
    """The last seven days, ending with today."""


def trend_of(profile: Profile, record: Record) -> Trend:
    """How their games are going, once they have played enough. Until then, how far they are."""
    days = [today() - timedelta(back) for back in reversed(range(WEEK))]
    practised = rounds.days_practised(profile, rounds.midnight(days[0]))
    week = tuple(PracticeDay(_DAY_NAMES[day.weekday()], day in practised) for day in days)
    if len(record.deals) >= 2 * FEWEST_COMPARED:
        return _in_games(record.deals, week)
    now = time.time()
    counts = [len(record.solid_at(now - back * _DAY)) for back in (WEEK, 5, 3, 1)]
    counts.append(solid := len(record.solid))
    code = "growing" if solid > counts[0] else "steady" if solid else "none"
    if solid and not counts[0]:
        code = "first"
    text = message(f"today.trend.{code}", solid=solid, all=len(skills()), more=solid - counts[0])
    return Trend(say(message(f"today.heading.{code}")), say(text), tuple(counts), week)


def _in_games(deals: list[DealMarks], week: tuple[PracticeDay, ...]) -> Trend:
    """The latest deals are set against as many before them."""
    span = min(marks.RECENT, len(deals) // 2)
    now, before = marks.rate_of(deals[-span:]), marks.rate_of(deals[-2 * span : -span])
    code = "better" if now < before else "worse"
    if abs(now - before) <= CLEAR_CHANGE * max(now, before):
        code = "same"
    ends = range(len(deals) - span, len(deals) + 1)
    values = tuple(-round(marks.rate_of(deals[end - span : end]), 2) for end in ends)
    text = say(message(f"today.trend.{code}", now=now, before=before))
    return Trend(say(message(f"today.heading.{code}")), text, values, week)


@dataclass(frozen=True, kw_only=True)
class ProgressScene(Scene):
    kind = "progress"

    trend: Trend
    levels: tuple[Level, ...]
    """One for each option. The options are the skills, and their groups the stages."""


class Progress(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def draw(self) -> Scene:
        profile = self.learner.profile
        record = Record(profile)
        trend = trend_of(profile, record)
        days = len(rounds.days_practised(profile))
        return ProgressScene(
            "Progress",
            say(message("today.days", days=days)) if days else "",
            text=f"**{trend.title}.** {trend.text}",
            options=tuple(_option(record, skill) for skill in skills().values()),
            trend=trend,
            levels=tuple(map(record.level, skills())),
        )


def _option(record: Record, skill: Skill) -> Option:
    """It leads to the skill's lesson, or once that has been had, to its puzzles."""
    practise = record.needs_no_lesson(skill.id) and skill.themes and skill.drilled
    route = f"puzzles:{skill.themes[0]}" if practise else f"lesson:{skill.id}"
    cost = record.cost(skill.id)
    code = "costly" if cost >= LEAST_COST else record.level(skill.id)
    detail = say(message(f"today.level.{code}", points=cost))
    return Option(route, skill.title, detail=detail, group=skill.stage)
