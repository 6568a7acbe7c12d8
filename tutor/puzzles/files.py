"""Puzzle files, and the index of the bundled ones (the *bank*).

Each `[[puzzle]]` is read by itself, so that a broken one stops no other.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor.engine import InputError
from tutor.engine.errors import quoted
from tutor.fields import Fields
from tutor.formats.files import file_name, read_text
from tutor.formats.parsing import Document, Problem, load_toml, parse_toml, reported_in, unfenced
from tutor.locations import content_root
from tutor.puzzles.answers import check_question
from tutor.puzzles.model import Puzzle, kind_of, read_puzzle
from tutor.puzzles.themes import Kind

MOST_PUZZLES = 10_000
"""In one file."""

HEADER = re.compile(r"^[ \t]*\[\[[ \t]*puzzles?[ \t]*\]\]", re.IGNORECASE | re.MULTILINE)
_CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_QUESTION = re.compile(r"""^[ \t]*["']?question["']?[ \t]*[=:]""", re.IGNORECASE | re.MULTILINE)
PATH_FILE, RETIRED_FILE = "path.toml", "retired.txt"
LEVELS = {"easy": range(950), "medium": range(950, 1300), "hard": range(1300, 3001)}
UNRATED = 1000
"""Where a puzzle that states no rating is filed."""

_HEAD = re.compile(
    r'\[\[puzzle\]\]\nid = "([\w.-]+)"\ngame = "([\w-]+)"\nquestion = "(\w+)"\n'
    r"themes = \[(.*)\]\nrating = (\d{1,4})\n"
)
"""How `generate` begins an entry. Any other entry has to be parsed to be indexed."""


class PuzzleText(NamedTuple):
    """The text of one puzzle, and where it starts."""

    text: str
    file: str = ""
    line: int = 1


def entries_in(text: str, file: str = "") -> list[PuzzleText]:
    """Splits a file into its `[[puzzle]]` entries, without parsing them.

    A file with no header is one puzzle. So is anything but comments above the first header.
    """
    starts = [match.start() for match in HEADER.finditer(text)]
    if not starts or _CONTENT.search(text, 0, starts[0]):
        starts.insert(0, 0)
    entries, line = [], 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        entries.append(PuzzleText(text[start:end], file, line))
        line += text.count("\n", start, end)
    return entries


def holds_puzzles(text: str) -> bool:
    """Whether this looks like a puzzle file, even if it is not valid TOML."""
    return bool(HEADER.search(text) or _QUESTION.search(text))


def read_entry(entry: PuzzleText) -> tuple[Puzzle, Document]:
    """A puzzle, and the document that can trace a later fault to its line. Raises `InputError`."""
    # With the header blanked, and its name taken off the seats' headers, the keys are top level.
    text = HEADER.sub("", entry.text)
    text = re.sub(r"(?im)^([ \t]*\[[ \t]*)puzzles?[ \t]*\.", r"\1", text)
    document = parse_toml(text, entry.file, entry.line)
    with document.located():
        puzzle = read_puzzle(document.table)
        check_question(puzzle)
    return puzzle, document


def read_puzzles(
    files: Iterable[Path], problems: list[Problem]
) -> Iterator[tuple[Puzzle, Document]]:
    """Each puzzle in these files. Whatever cannot be read is added to `problems`."""
    first_use: dict[str, str] = {}
    for entry in _read_entries(files, problems):
        try:
            puzzle, document = read_entry(entry)
            if puzzle.id in first_use:
                cause = f"the id {quoted(puzzle.id)} is already used in {first_use[puzzle.id]}"
                raise document.locate(InputError(cause, ("id",)))
        except InputError as error:
            problems.append(Problem.of(error)._replace(line=error.line or entry.line))
        else:
            first_use[puzzle.id] = entry.file
            yield puzzle, document


def _read_entries(files: Iterable[Path], problems: list[Problem]) -> Iterator[PuzzleText]:
    for file in files:
        with reported_in(problems):
            entries = entries_in(unfenced(read_text(file)), file_name(file))
            if len(entries) > MOST_PUZZLES:
                cause = f"it holds more than the limit of {MOST_PUZZLES} puzzles. Split it"
                raise InputError(cause, file=file_name(file))
            yield from entries


# The bank


class Listing(NamedTuple):
    """What is needed to choose a puzzle without reading it."""

    id: str
    game: str
    kind: Kind
    themes: tuple[str, ...]
    rating: int
    entry: PuzzleText

    def load(self) -> Puzzle:
        return read_entry(self.entry)[0]


class Stage(NamedTuple):
    title: str
    puzzles: tuple[str, ...]


def bank_folder() -> Path:
    return content_root() / "puzzles"


def bank_files() -> list[Path]:
    return [path for path in sorted(bank_folder().rglob("*.toml")) if path.name != PATH_FILE]


def level_of(rating: int) -> str:
    return next((name for name, span in LEVELS.items() if rating in span), "hard")


@cache
def listings() -> dict[str, Listing]:
    """The bank by id. Whatever cannot be read is left out: `check` is what reports it."""
    found: dict[str, Listing] = {}
    for entry in _read_entries(bank_files(), problems=[]):
        if listing := list_entry(entry):
            found.setdefault(listing.id, listing)
    return found


@cache
def retired() -> dict[str, tuple[str, str]]:
    """The game and theme of each released puzzle that has left the bank, by id."""
    rows = (line.split() for line in read_text(bank_folder() / RETIRED_FILE).splitlines())
    return {name: (name.rpartition("-")[0], row[0]) for row in rows for name in row[1:]}


def list_entry(entry: PuzzleText) -> Listing | None:
    if head := _HEAD.match(entry.text):
        name, game, question, themes, rating = head.groups()
        named = tuple(re.findall(r"[\w-]+", themes))
        return Listing(name, game, kind_of(question), named, int(rating), entry)
    try:
        puzzle, _ = read_entry(entry)
    except InputError:
        return None
    game = puzzle.state.rules.id
    return Listing(puzzle.id, game, puzzle.kind, puzzle.themes, puzzle.rating or UNRATED, entry)


@cache
def graded_path() -> tuple[Stage, ...]:
    """The puzzles to work through in order. Raises `InputError` if their file is faulty."""
    document = load_toml(bank_folder() / PATH_FILE)
    with document.located():
        tables = Fields(document.table).tables("stage")
        for table in tables:
            table.only(("title", "puzzles"))
        return tuple(Stage(table.text("title"), tuple(table.texts("puzzles"))) for table in tables)
