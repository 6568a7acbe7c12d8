"""The way into the drill: `counting`."""

from tutor.activities.activity import Activity
from tutor.activities.counting.drill import CountingDrill
from tutor.activities.learner import Learner


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    return CountingDrill(learner)
