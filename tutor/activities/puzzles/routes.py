"""`puzzles`, `puzzles:<page, way, theme or game>` and `puzzle:<id>`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.routes import Destination
from tutor.exercises.puzzles.themes import KINDS, themes
from tutor.games import all_games

if TYPE_CHECKING:
    from tutor.exercises.puzzles.model import Puzzle


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    from tutor.activities.puzzles.menu import sitting, starting_with
    from tutor.activities.puzzles.pages import ChoosePuzzles, PracticeMenu, Strengths
    from tutor.activities.puzzles.player import PuzzleActivity

    if scheme == "puzzle":
        return PuzzleActivity(learner, starting_with(learner.profile, argument))
    match argument:
        case "":
            return PracticeMenu(learner)
        case "choose":
            return ChoosePuzzles(learner)
        case "strengths":
            return Strengths(learner)
    return PuzzleActivity(learner, sitting(learner.profile, argument))


def open_puzzles(learner: Learner, puzzles: Iterable["Puzzle"], title: str) -> Activity:
    """These very puzzles, in order. They leave the learner's rating alone."""
    from tutor.activities.puzzles.player import PuzzleActivity
    from tutor.activities.puzzles.practice import Sitting

    return PuzzleActivity(learner, Sitting(None, puzzles, title))


def destinations() -> Iterator[Destination]:
    yield Destination("Puzzles", "puzzles", "Can you declare? What should you play?")
    yield Destination("Next puzzle", "puzzles:next", "At about your level")
    yield Destination("The graded path of puzzles", "puzzles:path", "From easy to hard")
    yield Destination("Puzzle of the day", "puzzles:daily")
    yield Destination("Twins: two puzzles, one difference", "puzzles:twins", "Spot what matters")
    yield Destination("Review missed puzzle themes", "puzzles:due")
    yield Destination("Puzzles from your games", "puzzles:mine")
    yield Destination("Strengths and weak spots", "puzzles:strengths")
    for theme in themes().values():
        if theme.id != "twins":
            yield Destination(f"Puzzles: {theme.title}", f"puzzles:{theme.id}", KINDS[theme.kind])
    for game in all_games():
        yield Destination(f"Puzzles: {game.name}", f"puzzles:{game.id}")
