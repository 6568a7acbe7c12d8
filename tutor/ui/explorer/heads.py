"""The names of two games over two columns. A click on one asks for another game."""

from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from tutor.games import Game, all_games, lineage
from tutor.ui.explorer.base import AboutGameScreen
from tutor.ui.explorer.choosing import pick_game
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted, clip


class Heads(Painted):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"heads--key"}
    DEFAULT_CSS = stylesheet("heads")

    @dataclass
    class Clicked(Message):
        side: int

    games: tuple[Game, ...] = ()

    def clicked(self, target: int) -> None:
        self.post_message(self.Clicked(target))

    def paint(self, canvas: Canvas) -> None:
        half = canvas.width // 2
        for side, game in enumerate(self.games):
            x = canvas.put(side * half + 1, 0, f"{side + 1} ", self.part("heads--key"))
            x = canvas.put(x, 0, clip(game.name, half - 6))
            canvas.put(x + 1, 0, "▾", self.part("heads--key"))
            canvas.targets.append((Region(side * half, 0, half, 1), side))


class TwoGameScreen(AboutGameScreen):
    """A screen about two games, either of which can be changed. Subclasses write `show_games`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "change(0)", show=False),
        Binding("2", "change(1)", show=False),
    ]

    def __init__(self, first: Game, second: Game) -> None:
        super().__init__()
        self.heads = Heads()
        self.games = self.heads.games = (first, second)

    def show_games(self) -> None:
        raise NotImplementedError

    def games_to_go_with(self, other: Game) -> list[Game]:
        return all_games()

    def current_game(self) -> str:
        return self.games[1].id

    def set_games(self, first: Game, second: Game) -> None:
        self.games = self.heads.games = (first, second)
        self.heads.repaint()
        self.show_games()

    def on_heads_clicked(self, event: Heads.Clicked) -> None:
        self.action_change(event.side)

    def action_change(self, side: int) -> None:
        first, second = self.games
        pick_game(
            self,
            f"Which game goes on the {('left', 'right')[side]}?",
            lambda game: self.set_games(*((first, game) if side else (game, second))),
            self.games_to_go_with(self.games[1 - side]),
        )

    def action_along(self, step: int) -> None:
        """Go to the next or the previous step of the lineage."""
        games = lineage(whole=True)
        here = games.index(self.games[1]) + 1 if self.games[1] in games else len(games) + (step < 0)
        arrival = min(max(here + step, 2), len(games))
        self.set_games(games[arrival - 2], games[arrival - 1])
