"""The explorer's tools that need no charts."""

from tutor.activities.activity import Activity
from tutor.activities.comparing.same_cards import SameCards
from tutor.activities.comparing.two_tables import TwoTables
from tutor.history.compare_pages import read_games
from tutor.history.picked import PickedHand, PickedTrick


def tool_at(route: str) -> Activity | None:
    place, _, games = route.partition("/")
    if place == "explorer:tables":
        return TwoTables(games)
    kind = {"explorer:cards": PickedHand, "explorer:trick": PickedTrick}.get(place)
    return SameCards(kind(read_games(games) if games else ())) if kind else None
