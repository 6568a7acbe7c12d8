"""The route `house-rules`."""

from tutor.activities.activity import Activity
from tutor.activities.house_rules.listing import NamedSets
from tutor.activities.learner import Learner


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    return NamedSets(learner.profile)
