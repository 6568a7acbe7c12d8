"""Try it: one place with four tabs. Each is an activity, and hands its games to the next."""

from collections.abc import Sequence

from tutor.app.explorer.base import ExplorerActivity
from tutor.app.scene import Field, Option
from tutor.games import Game
from tutor.reference.compare_pages import write_games
from tutor.reference.differences import mismatch
from tutor.reference.pages import TOOLS

TITLE, WAY = "Try it", "way"
_WAYS = tuple(
    Option(way, TOOLS[f"explorer:{way}"][0]) for way in ("cards", "trick", "tables", "what-if")
)


class Trial(ExplorerActivity):
    """Subclasses put `tabs` among their fields, and pass it on to this `fill`."""

    way: str
    games: Sequence[Game]

    @property
    def tabs(self) -> Field:
        return Field(WAY, "Way to try", self.way, _WAYS)

    def fill(self, field: str, value: str) -> None:
        if value == self.way:
            return
        games = self.games
        if value == "tables" and (len(games) != 2 or mismatch(*games)):
            games = ()
        joint = "//games=" if value == "what-if" else "/"
        self.leave()
        self.go(f"explorer:{value}{joint}{write_games(games)}" if games else f"explorer:{value}")
