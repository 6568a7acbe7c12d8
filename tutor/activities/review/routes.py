"""Ways into the review: `review` lists the saved games, and `record:<path>` reads a file.

`review:trend` charts the learner's play.
"""

from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.play import saves
from tutor.activities.play.saved import SavedGames
from tutor.activities.review.overview import ReviewOverview
from tutor.engine import InputError, message
from tutor.words import say


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    if (scheme, argument) == ("review", "trend"):
        from tutor.activities.review.trend import Trend

        return Trend(learner)
    if scheme == "review":
        return SavedGames(learner)
    deals = [deal for deal in saves.read_deals(argument) if deal.actions]
    if not deals:
        raise InputError(say(message("review.no_actions", file=argument)))
    return ReviewOverview(learner, deals, range(len(deals[0].states[0].seats)))
