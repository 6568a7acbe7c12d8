"""A page of the reference. The app, the search and the web export all show the same pages."""

from typing import NamedTuple

from tutor.formats.markdown import literal
from tutor.games import Game, load_game

_LONGEST_NAME = 14


class Page(NamedTuple):
    route: str
    title: str
    """Plain text."""
    text: str
    """Markdown, without the title."""
    game: str = ""
    """The game that it is about, if there is one."""
    next: str = ""
    """The route of the page to read after it."""


def blocks(*parts: str) -> str:
    """Markdown blocks in a row, leaving out the empty ones."""
    return "\n\n".join(part for part in parts if part)


def caution(game: Game) -> str:
    """The warning that goes above anything said about a game whose rules are unsure."""
    return f"> **{literal(game.caution)}**" if game.caution else ""


def brief_name(game: Game) -> str:
    """A name that fits the first column of a table."""
    if game.variant_of:
        return f"{load_game(game.variant_of).short_name}, {game.short_name.lower()}"
    return game.name if len(game.name) <= _LONGEST_NAME else game.short_name
