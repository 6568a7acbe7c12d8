"""Where a learner stands in the courses, without reading a single position."""

from collections import defaultdict
from typing import NamedTuple

from tutor.exercises.lessons.outline import Outline, courses, lessons_after, outlines
from tutor.progress import lessons
from tutor.progress.lessons import Progress, StepKey
from tutor.progress.profiles import Profile


class SkillTally(NamedTuple):
    name: str
    right: int
    """First time, and with no hint."""
    tried: int


class Summary(NamedTuple):
    lesson: str
    """The id of the lesson to take next. Empty before the first, and when every one is finished."""
    title: str
    started: bool
    skills: tuple[SkillTally, ...]
    """Those in which a question has been tried."""


def summary(profile: Profile) -> Summary:
    progress = lessons.load(profile)
    if not progress.bookmarks:  # A first launch need not wait for the courses to be scanned.
        return Summary("", "", False, ())
    steps: dict[str, list[StepKey]] = defaultdict(list)
    for lesson in outlines().values():
        for step in lesson.steps:
            if step.skill:
                steps[step.skill].append((lesson.id, step.id))
    skills = (SkillTally(name, *progress.first_tries(keys)) for name, keys in steps.items())
    following = next_lesson(progress)
    return Summary(
        lesson=following.id if following else "",
        title=following.title if following else "",
        started=not progress.bookmarks.keys().isdisjoint(outlines()),
        skills=tuple(skill for skill in skills if skill.tried),
    )


def lessons_done(progress: Progress) -> int:
    """How many of the bundled lessons are finished."""
    return sum(progress.of(each.id, each.step_ids).finished for each in outlines().values())


def next_lesson(progress: Progress) -> Outline | None:
    """The lesson last opened if it is unfinished, or else the first unfinished one after it."""
    known = outlines()
    last = next((known[name] for name in progress.recent if name in known), courses()[0].lessons[0])
    rest = (each for course in courses() if not course.optional for each in course.lessons)
    order = (last, *lessons_after(last.id), *rest)
    return next((each for each in order if not progress.of(each.id, each.step_ids).finished), None)
