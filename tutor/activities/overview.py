"""Where a learner stands, gathered cheaply enough for the first screen."""

from typing import NamedTuple

from tutor.activities.learner import Learner
from tutor.activities.lessons.summary import Summary, summary
from tutor.exercises.lessons.outline import courses
from tutor.progress import games, schedule
from tutor.progress.profiles import Profile


class Overview(NamedTuple):
    course: Summary
    game: games.Listed | None
    """The latest unfinished game."""
    due: int
    """How many puzzle themes are due for practice."""


def overview(profile: Profile) -> Overview:
    unfinished = (game for game in games.recent(profile, limit=1) if not game.finished)
    return Overview(summary(profile), next(unfinished, None), schedule.due_count(profile))


def ways_to_learn(learner: Learner) -> list[tuple[str, str]]:
    """The route and the label of the next lesson, if any is left, and of each course."""
    now, ways = summary(learner.profile), []
    if now.lesson:
        label = f"Continue: {now.title}" if now.started else f"Start here: {now.title}"
        ways.append((f"lesson:{now.lesson}", label))
    return ways + [(f"lessons:{course.id}", f"Course: {course.title}") for course in courses()]
