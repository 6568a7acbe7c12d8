"""`set-deals` lists them, and `set-deal:<id>` opens one."""

from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.set_deals.listing import SetDeals
from tutor.engine import InputError, message
from tutor.engine.errors import fold, quoted
from tutor.exercises.set_deals.model import set_deals
from tutor.words import say


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    if not argument:
        return SetDeals(learner)
    if (entry := set_deals().get(fold(argument))) is None:
        raise InputError(say(message("set_deal.unknown", name=quoted(argument))))
    from tutor.activities.set_deals.table import SetDealGame  # The coach comes with it.

    return SetDealGame(learner, entry)
