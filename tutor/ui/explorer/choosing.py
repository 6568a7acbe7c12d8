"""Choosing one game, or several, to compare."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.activities.comparing.choosing import FEWEST, ticked
from tutor.games import Game, all_games
from tutor.ui.dialogs import Box, OneOf
from tutor.ui.screen import TutorScreen
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose


def pick_game(
    screen: TutorScreen[None],
    question: str,
    picked: Callable[[Game], object],
    among: Sequence[Game] | None = None,
) -> None:
    def closed(game: Game | None) -> None:
        if game:
            picked(game)

    choices = [Choice(game, game.name) for game in among or all_games()]
    screen.app.push_screen(OneOf(question, choices), closed)


def pick_games(
    screen: TutorScreen[None],
    games: Sequence[Game],
    most: int,
    picked: Callable[[list[Game]], object],
) -> None:
    def closed(chosen: list[Game] | None) -> None:
        if chosen:
            picked(chosen)

    screen.app.push_screen(SomeGames(games, most), closed)


class SomeGames(Box[list[Game] | None]):
    """From two games to `most`, in the family's order. Closing the box changes nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick", show=False),
        Binding("d", "done", show=False),
    ]

    def __init__(self, games: Sequence[Game], most: int) -> None:
        self._ticked, self._most = ticked(games), most
        super().__init__(self._status(), title="Choose the games")
        self._choices = Choices(self._lines(), vertical=True)

    def _status(self) -> str:
        count = len(self._ticked)
        if count > self._most:
            return f"**{count} is too many:** there is room for {self._most}."
        return f"{count} chosen. " + (
            "**Enter** ticks a game." if count >= FEWEST else "Tick two or more."
        )

    def _lines(self) -> list[Choice]:
        ticks = (("✓" if game in self._ticked else " ", game) for game in all_games())
        games = [Choice(game.id, f"[{tick}] {game.name}") for tick, game in ticks]
        return [*games, Choice(None, "Done", "d")]

    def compose_controls(self) -> ComposeResult:
        yield self._choices

    def action_tick(self) -> None:
        self._choices.action_choose()

    def action_done(self) -> None:
        if FEWEST <= len(self._ticked) <= self._most:
            self.dismiss(self._ticked)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.stop()
        if event.value is None:
            self.action_done()
            return
        self._ticked = ticked(self._ticked, event.value)
        self._choices.set_choices(self._lines(), event.index)
        self.query_one(Prose).update(self._status())
