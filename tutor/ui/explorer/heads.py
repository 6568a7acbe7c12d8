"""The names of two games over two columns. A click on one asks for another game."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from tutor.games import Game, all_games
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

    def show(self, games: tuple[Game, Game]) -> None:
        self.games = games
        self.repaint()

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
    """A screen about two games, either of which can be changed. Subclasses write `change`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "change(0)", show=False),
        Binding("2", "change(1)", show=False),
    ]

    def __init__(self, games: tuple[Game, Game]) -> None:
        super().__init__()
        self.heads = Heads()
        self.heads.games = games

    def change(self, side: int, game: Game) -> None:
        raise NotImplementedError

    def games_for(self, side: int) -> list[Game]:
        return all_games()

    def current_game(self) -> str:
        return self.heads.games[1].id

    def on_heads_clicked(self, event: Heads.Clicked) -> None:
        self.action_change(event.side)

    def action_change(self, side: int) -> None:
        question = f"Which game goes on the {('left', 'right')[side]}?"
        pick_game(self, question, partial(self.change, side), self.games_for(side))
