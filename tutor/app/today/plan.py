"""Chooses a round: what is due, and then one idea to learn, drill and play."""

import time
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from tutor.app.today.record import Record
from tutor.lessons.outline import Outline, courses, outlines
from tutor.lessons.skills import Skill, skills
from tutor.store import attempts, schedule
from tutor.store.profiles import Profile
from tutor.store.rounds import Round, midnight

SECONDS = {"review": 40, "check": 20, "lesson": 25, "drill": 40, "mix": 40, "play": 120}
"""Roughly what each item of a round takes. For a lesson, that is each of its steps."""
USUAL, LONGEST = 6 * 60, 10 * 60
"""A round that is shorter than usual is made up with puzzles on earlier ideas."""
MOST_REVIEWS, MOST_CHECKS, DRILLS = 3, 5, 3
"""However much is due, a round takes no more. The rest waits, and is never counted up."""
TROUBLES = ("costly", "shaky")
"""The reasons for going back to an idea. The others are "next" and "refresh"."""
LEAST_COST = 30
"""The points that an idea must lose in games to be a trouble. A miss weighs as much."""
REST = 3
"""An idea does not return within so many rounds."""


class Part(NamedTuple):
    """A run of like items in a round."""

    item: str
    start: int
    end: int


def parts_of(round_: Round) -> Iterator[Part]:
    start = 0
    for item, run in groupby(round_.items):
        end = start + len(list(run))
        yield Part(item, start, end)
        start = end


def seconds_for(items: tuple[str, ...], skill: str) -> int:
    steps = len(outlines()[skill].steps)
    return sum(SECONDS[item] * (steps if item == "lesson" else 1) for item in items)


def today() -> date:
    return date.fromtimestamp(time.time())


def todays_round(record: Record) -> Round | None:
    """The latest that was begun today. One left unfinished on an earlier day is forgotten."""
    last = record.rounds[-1] if record.rounds else None
    return last if last and last.day == today() else None


def short_course_left(record: Record) -> list[Outline] | None:
    """The lessons left in the short course, or None if it is not what the learner is doing now.

    It gives way to a round once they turn to something else, or sleep on its test or its end.
    A failed test is not left to do: the day must end, and later rounds ask its questions again.
    """
    progress, course = record.progress, courses()[0].lessons
    if not progress.recent or progress.recent[0] not in (each.id for each in course):
        return None
    touched = progress.opened[progress.recent[0]]
    since = [each.time for each in record.attempts] + [each.started for each in record.rounds]
    if max(since + [each.played for each in record.deals], default=0) > touched:
        return None
    begun = next(at for at, each in enumerate(course) if each.id in progress.bookmarks)
    states = ((each, progress.of(each.id, each.step_ids)) for each in course[begun:])
    left = [each for each, state in states if not state.finished and state.done < state.total]
    return left if touched >= midnight(today()) or set(left) - {course[-1]} else None


def to_check(record: Record) -> list[Skill]:
    """The rules that a question or two would prove, those with the fewest answers first."""
    strong, rules = record.is_strong, (each for each in skills().values() if each.rules)
    found = [
        skill
        for skill in rules
        if skill.id not in record.solid | record.absent and not _is_shaky(record, skill)
        if strong or record.has_met(skill)
    ]
    return sorted(found, key=lambda skill: len(record.answers[skill.id]))


def _is_shaky(record: Record, skill: Skill) -> bool:
    """Whether it keeps being missed. If it has never been taught, once is enough.

    A rule with no puzzles is too slight to fill a second round, and stays among the questions.
    """
    if skill.id in record.taught and not skill.themes:
        return False
    allowed = 1 if skill.id in record.taught else 0
    return skill.id not in record.solid and record.misses(skill.id) > allowed


def _trouble(record: Record, skill: Skill) -> int:
    """In points. Misses count only after the first round, which is to bring something new."""
    cost = record.cost(skill.id)
    misses = record.misses(skill.id) if record.rounds and _is_shaky(record, skill) else 0
    return (cost if cost >= LEAST_COST else 0) + misses * LEAST_COST


def choose_idea(record: Record) -> tuple[Skill, str]:
    """The skill for the next round, and the reason. Troubles and the path take turns."""
    checked = to_check(record)
    ahead = [s for s in skills().values() if not record.needs_no_lesson(s.id) and s not in checked]
    resting = {each.skill for each in record.rounds[-REST:]} | record.absent
    # Judgement waits until every rule has been met.
    rules_left = any(skill.rules for skill in ahead)
    ready = [
        skill
        for skill in skills().values()
        if skill.id not in resting and (skill.id in record.taught or not rules_left)
    ]
    if not (ahead and record.rounds and record.rounds[-1].reason in TROUBLES):
        worst = max(ready, key=lambda skill: _trouble(record, skill), default=None)
        if worst and _trouble(record, worst):
            return worst, "costly" if record.cost(worst.id) >= LEAST_COST else "shaky"
    if ahead:
        return ahead[0], "next"
    drilled = (skill for skill in ready if skill.drilled and not skill.rules)
    return min(drilled, key=lambda skill: record.last_practised(skill.id)), "refresh"


def _wants_lesson(record: Record, skill: Skill, reason: str) -> bool:
    """A rule that another course told in brief gets its own lesson only if drill has failed."""
    if reason == "shaky" and skill.rules and record.last_practised(skill.id):
        return skill.id not in record.progress.bookmarks
    return not record.needs_no_lesson(skill.id)


def new_round(profile: Profile, record: Record) -> Round:
    skill, reason = choose_idea(record)
    lesson = ("lesson",) if _wants_lesson(record, skill, reason) else ()
    drills = ("drill",) * DRILLS if skill.drilled else ()
    idea, opening = (*lesson, *drills, "play"), list[str]()

    def add(item: str, wanted: int, limit: int) -> None:
        room = limit - seconds_for((*opening, *idea), skill.id)
        opening.extend([item] * min(wanted, room // SECONDS[item]))

    due = schedule.due_count(profile) + bool(attempts.untried_own(profile))
    add("review", min(due, MOST_REVIEWS), LONGEST)
    add("check", min(len(to_check(record)), MOST_CHECKS), LONGEST)
    if earlier_themes(record, skill):
        add("mix", DRILLS, USUAL)
    return Round(time.time(), skill.id, reason, (*opening, *idea))


def earlier_themes(record: Record, idea: Skill) -> list[str]:
    """The themes of the other skills that the learner has been through."""
    known = (each for each in skills().values() if record.needs_no_lesson(each.id))
    return [theme for each in known if each != idea and each.drilled for theme in each.themes]
