"""Where a learner stands, gathered cheaply enough for the first screen."""

from typing import NamedTuple

from tutor.activities.lessons.summary import Summary, summary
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
