"""`puzzles`, `puzzles:<way, theme or game>` and `puzzle:<id>`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from textual.screen import Screen

    from tutor.exercises.puzzles.model import Puzzle
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> "Screen[Any] | None":
    from tutor.activities.puzzles.menu import sitting, starting_with
    from tutor.ui.puzzles.menu import ChooseScreen, PracticeScreen, StrengthsScreen
    from tutor.ui.puzzles.player import PuzzleScreen

    if scheme == "puzzle":
        return PuzzleScreen(starting_with(app.profile, argument))
    pages: dict[str, type[Screen[None]]] = {
        "": PracticeScreen,
        "choose": ChooseScreen,
        "strengths": StrengthsScreen,
    }
    return pages[argument]() if argument in pages else PuzzleScreen(sitting(app.profile, argument))


def puzzle_screen(app: "TutorApp", puzzles: Sequence["Puzzle"], start: int = 0) -> "Screen[Any]":
    """Play a teacher's puzzles in order. They leave the learner's rating alone."""
    from tutor.activities.puzzles.practice import Sitting
    from tutor.ui.puzzles.player import PuzzleScreen

    return PuzzleScreen(Sitting(None, puzzles[start:], "Puzzles from a file"))


def entries() -> Iterator[Entry]:
    from tutor.exercises.puzzles.themes import KINDS, themes
    from tutor.games import all_games

    yield Entry("Puzzles", "puzzles", "Can you declare? What should you play?")
    yield Entry("Next puzzle", "puzzles:next", "At about your level")
    yield Entry("The graded path of puzzles", "puzzles:path", "From easy to hard")
    yield Entry("Puzzle of the day", "puzzles:daily")
    yield Entry("Review missed puzzle themes", "puzzles:due")
    yield Entry("Puzzles from your games", "puzzles:mine")
    yield Entry("Strengths and weak spots", "puzzles:strengths")
    for theme in themes().values():
        yield Entry(f"Puzzles: {theme.title}", f"puzzles:{theme.id}", KINDS[theme.kind])
    for game in all_games():
        yield Entry(f"Puzzles: {game.name}", f"puzzles:{game.id}")
