"""Opening a teacher's file or folder."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.screen import Screen

from tutor.authoring.teacher_files import Shelf, read_shelf
from tutor.formats.files import file_name
from tutor.formats.markdown import literal
from tutor.ui.lessons.player import LessonScreen
from tutor.ui.menu import MenuScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice
from tutor.ui.widgets.prose import Prose

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_path(app: "TutorApp", path: Path) -> Screen[Any] | None:
    """The one thing that a file holds, or else a list to choose from."""
    shelf = read_shelf(path)
    if path.is_dir() or shelf.problems:
        return ShelfScreen(path, shelf)
    return _open(app, shelf, 0)


def _open(app: "TutorApp", shelf: Shelf, index: int) -> Screen[Any] | None:
    """`index` counts through the lessons, then the puzzles, then the records."""
    if index < len(shelf.lessons):
        return LessonScreen(shelf.lessons[index])
    index -= len(shelf.lessons)
    if index < len(shelf.puzzles):
        from tutor.ui.puzzles.routes import puzzle_screen

        return puzzle_screen(app, shelf.puzzles, index)
    app.go(f"record:{shelf.records[index - len(shelf.puzzles)]}")
    return None


class ShelfScreen(MenuScreen):
    INTRODUCTION = "Choose a lesson, a puzzle or a record."
    HELP = (
        "The lessons, puzzles and records that were found. A file that cannot be read is listed "
        "below them, with its line and the cause. `bezique-tutor check PATH` proves them all."
    )
    DEFAULT_CSS = stylesheet("shelf_screen")

    def __init__(self, path: Path, shelf: Shelf) -> None:
        super().__init__()
        self._path, self._shelf = path, shelf
        self.title = file_name(path.resolve().name)

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        if problems := self._shelf.problems:
            told = (str(problem).removeprefix(f"{self._path}{os.sep}") for problem in problems)
            faults = "\n".join(f"- {literal(each)}" for each in told)
            yield Prose(f"**Left out, because of a fault:**\n{faults}", id="faults", classes="-bad")

    def menu(self) -> list[Choice]:
        shelf = self._shelf
        lines = [("Lesson", lesson.title) for lesson in shelf.lessons]
        lines += [("Puzzle", puzzle.title) for puzzle in shelf.puzzles]
        lines += [("Record", file_name(record.name)) for record in shelf.records]
        return [Choice(index, kind, detail=name) for index, (kind, name) in enumerate(lines)]

    def chosen(self, index: int) -> None:
        if screen := _open(self.tutor, self._shelf, index):
            self.app.push_screen(screen)
