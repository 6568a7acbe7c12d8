"""Several games side by side, a rule to a row, in words that need no legend."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tutor.formats.markdown import table
from tutor.games import Game, Grade, all_games, lineage, topics
from tutor.history.differences import Cell, Thread, follow
from tutor.history.page import Page, blocks, brief_name
from tutor.history.sources import cite

_WEAK: tuple[Grade, ...] = ("unverified", "reconstructed")
_ABOUT = (
    "Each game is set against the one before it. The grade after a rule is that rule's own. A "
    "change may be [less sure than the rule](article:grades), and then has a grade too."
)


def threads_of(games: Sequence[Game]) -> dict[str, Thread]:
    """Every rule that any of the games has."""
    threads = {key: follow(key, games) for key in topics()}
    return {key: thread for key, thread in threads.items() if thread.used}


def usual_grade(game: Game) -> Grade:
    """The grade that most of a game's rules have."""
    grades = Counter(entry.evidence.grade for entry in game.entries.values() if entry.present)
    return grades.most_common(1)[0][0]


def cell_words(cell: Cell) -> str:
    """The rule in a few words. Only a game's own parent makes it new or gone."""
    value = cell.entry.or_else("") or "none"
    if not cell.step or not cell.descends or cell.change in ("same", "changed"):
        return value
    doubt = cell.step.evidence.grade in _WEAK and cell.entry.evidence.grade not in _WEAK
    if cell.change == "added":
        return f"{value}, perhaps new" if doubt else f"new: {value}"
    return cell.entry.or_else("") or ("perhaps gone" if doubt else "gone")


def route_for(games: Sequence[Game]) -> str:
    return "compare" if games == lineage() else "compare:" + "/".join(game.id for game in games)


def grid_page(games: Sequence[Game]) -> Page:
    parts, threads = [_ABOUT], threads_of(games)
    for group, keys in groupby(threads, lambda key: topics()[key].group):
        rows = (_row(key, threads[key]) for key in keys)
        parts += [f"## {group}", table(["Rule", *map(brief_name, games)], rows)]
    if games != lineage():
        return Page(route_for(games), ", ".join(map(brief_name, games)), blocks(*parts))
    parts += ["## Two at a time", "\n".join(map(_pairs_with, all_games()))]
    if unused := [topic for topic in topics().values() if topic.key not in threads]:
        links = ", ".join(f"[{topic.title}](compare:{topic.key})" for topic in unused)
        parts += ["## Rules that none of the five has", f"{links}."]
    return Page("compare", "The lineage side by side", blocks(*parts))


def _row(key: str, thread: Thread) -> list[str]:
    cells = []
    for cell in thread.cells:
        forms = (f"{form.game.short_name}: {_cell(form)}" for form in thread.forms_of(cell.game))
        cells.append(" ".join([_cell(cell), *forms]))
    return [f"[{topics()[key].title}](compare:{key})", *cells]


def _cell(cell: Cell) -> str:
    words = cell_words(cell)
    if cell.step and cell.change != "same":
        told = f"**{words}** {cite(cell.entry.evidence)}"
        less_sure = cell.descends and cell.step.evidence.grade != cell.entry.evidence.grade
        return f"{told} the change: {cite(cell.step.evidence)}" if less_sure else told
    return f"{words} {cite(cell.entry.evidence)}" if cell.entry.present else words


def _pairs_with(game: Game) -> str:
    others = (other for other in all_games() if other.id != game.id)
    links = " · ".join(f"[{brief_name(each)}](compare:{game.id}/{each.id})" for each in others)
    return f"- **{game.name}** and: {links}"
