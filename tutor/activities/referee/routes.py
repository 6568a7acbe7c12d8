"""The routes `referee` and `referee:<rules>`."""

from tutor.activities import house_rules
from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.referee.referee import RULES_SETTING, Referee
from tutor.progress import settings


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    wanted = argument or settings.get(learner.profile, RULES_SETTING, "")
    return Referee(learner, house_rules.find(learner.profile, wanted, or_default=not argument))
