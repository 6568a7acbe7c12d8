"""What the coach says in a game besides a hint: the page of every choice, and news."""

from tutor.app.activity import Activity
from tutor.app.play.hint_scene import figure
from tutor.app.play.session import GameSession
from tutor.app.scene import Cost
from tutor.coach.advice import Advice
from tutor.coach.news import news
from tutor.engine import message
from tutor.engine.cards import code
from tutor.text import say
from tutor.text.markdown import literal

MOST_REMARKS = 4


def show_every_choice(activity: Activity, advice: Advice) -> None:
    costs = tuple(
        Cost(each.text, tuple(map(code, each.action.cards)), figure(advice, each), each.why)
        for each in advice.choices
    )
    activity.show_page("Every choice", literal(f"{advice.outlook} {advice.basis}".strip()), costs)


class Newsreader:
    """Finds each turn's news. Nothing is told twice in a deal, and little is told unasked."""

    def __init__(self) -> None:
        self._told: dict[tuple[int, str, str], bool] = {}

    def read(self, session: GameSession) -> tuple[str, bool]:
        """The news, if any, and whether it may be told unasked."""
        before = session.earlier_view() if session.turn == "person" else None
        if not before or session.covered or not (found := news(before, session.view)):
            return "", False
        key = (len(session.deals), found.code, found.argument("shape").name)
        if key in self._told:
            return "", False
        so_far = sum(unasked for each, unasked in self._told.items() if each[0] == key[0])
        # The last place is kept for a death, which changes a hand's play the most.
        self._told[key] = unasked = so_far < MOST_REMARKS - (".dead" not in found.code)
        return say(message("game.coach.remark", text=literal(say(found)))), unasked
