"""The routes `scores` (the list of sheets), `scores:new`, `scores:<rules>` and
`scores:sheet/<id>`."""

from tutor.activities import house_rules
from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.scores.keeper import SHEET, ScoreKeeper
from tutor.activities.scores.past import PastSheets
from tutor.activities.scores.saves import past_games
from tutor.activities.scores.setup import RULES_SETTING, NewSheet
from tutor.engine import InputError
from tutor.progress import settings


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    if not argument:
        return PastSheets(learner)
    if argument.startswith(SHEET):
        for game in past_games(learner.profile):
            if argument == SHEET + game.version.id:
                return ScoreKeeper(learner, game.open(), game.version)
        raise InputError("That score sheet is no longer among the saved ones.")
    as_last_time = argument == "new"
    wanted = settings.get(learner.profile, RULES_SETTING, "") if as_last_time else argument
    return NewSheet(learner, house_rules.find(learner.profile, wanted, or_default=as_last_time))
