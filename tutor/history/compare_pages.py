"""Comparisons as pages: two games in full, and one idea through the lineage."""

from collections.abc import Iterator

from tutor.engine.errors import InputError, quoted, suggest
from tutor.formats.markdown import literal, table
from tutor.games import Entry, Game, all_games, lineage, load_game, topics
from tutor.history.differences import CUSTOM, SIGNS, Cell, Difference, compare, follow
from tutor.history.page import Page, blocks, brief_name, caution
from tutor.history.sources import cite
from tutor.history.tables import Idea, ideas

LEGEND = "Signs: " + ", ".join(
    f"{sign} {change}" for change, sign in SIGNS.items() if change != "same"
)
WEAKER_GRADE = (
    "A difference has the [weaker grade](article:grades) of its two sides: a rule may be well "
    "known, and its arrival only our guess."
)


def read_pair(written: str) -> tuple[Game, Game]:
    """The games of `briscan/bezique`."""
    first, _, second = written.partition("/")
    return load_game(first), load_game(second)


def read_games(written: str) -> list[Game]:
    """The games of `bezique/rubicon/six-pack`, each once."""
    return list({game.id: game for game in map(load_game, written.split("/"))}.values())


def find_idea(name: str) -> Idea:
    """One of the named ideas, or else a single rule as an idea of its own."""
    if name in ideas():
        return ideas()[name]
    if name in topics():
        return Idea(name, topics()[name].title, "", (name,))
    raise InputError(f"there is no idea called {quoted(name)}. {suggest(name, ideas())}")


def ideas_index() -> Page:
    lines = [f"- [{idea.name}](compare:{idea.id}). {idea.text}" for idea in ideas().values()]
    text = blocks(
        "\n".join(lines), "To follow any single rule, choose it in [the full comparison](compare)."
    )
    return Page("compare:ideas", "Follow an idea", text, next=f"compare:{next(iter(ideas()))}")


def idea_page(idea: Idea) -> Page:
    games = lineage(whole=True)
    threads = [follow(key, games) for key in idea.keys]
    parts = [idea.text, f"{LEGEND} since the game before. {WEAKER_GRADE}"]
    for place, game in enumerate(games):
        lines = []
        for thread in threads:
            cell = thread.cells[place]
            forms = thread.forms_of(game)
            if cell.entry.present or cell.change != "same" or forms or len(threads) == 1:
                lines.append(f"- {cell_text(cell)}")
                lines += [f"  - {form.game.name}: {cell_text(form)}" for form in forms]
                if thread.is_custom(cell):
                    lines.append(f"  - {CUSTOM}")
        absent = f"- {cell_text(threads[0].cells[place])}"
        parts += [f"## {place + 1}. {game.name}", "\n".join(lines) or absent]
    parts += _elsewhere(idea)
    names = list(ideas())
    following = names[(names.index(idea.id) + 1) % len(names)] if idea.id in names else ""
    route = f"compare:{idea.id}"
    return Page(route, idea.name, blocks(*parts), next=following and f"compare:{following}")


def _elsewhere(idea: Idea) -> list[str]:
    """The games off the trunk that have these rules in a way that their parents do not."""
    lines = []
    for game in (each for each in all_games() if not (each.step or each.before or each.variant_of)):
        row = [load_game(game.parent), game] if game.parent else [game]
        cells = (follow(key, row).cells[-1] for key in idea.keys)
        told = [cell_text(cell) for cell in cells if cell.change != "same"]
        lines += [f"- **{game.name}.** {' '.join(told)}"] if told else []
    return (
        ["## On the branches", "Each is set against its parent.", "\n".join(lines)] if lines else []
    )


def cell_text(cell: Cell) -> str:
    """A rule in one game, with how it has changed since the game before."""
    text = f"{literal(cell.entry.text)} {cite(cell.entry.evidence)}"
    if not cell.step or cell.change == "same":
        return text
    text = f"**{SIGNS[cell.change]} {cell.change.capitalize()}:** {text}"
    if cell.step.evidence.grade != cell.entry.evidence.grade:
        text += f" As a change it is only {cite(cell.step.evidence)}."
    return text


def changes_table(first: Game, second: Game) -> str:
    """Each difference in a line, with any other form of either game that disagrees."""
    rows = []
    for row in compare(first, second):
        if row.matters:
            rows.append(_change_row(f"[{row.after.title}](compare:{row.key})", row))
            rows += [_change_row(f"*in {v.game.name}*", v.difference) for v in row.variants]
    return table(("Rule", brief_name(first), brief_name(second), "The change is"), rows)


def _change_row(title: str, row: Difference) -> tuple[str, ...]:
    return f"{SIGNS[row.change]} {title}", row.before.short, row.after.short, cite(row.evidence)


def pair_page(first: Game, second: Game) -> Page:
    parts = [f"{LEGEND}. {WEAKER_GRADE}", caution(first), caution(second)]
    for row in compare(first, second):
        if row.matters:
            parts += [f"### {SIGNS[row.change]} {row.after.title}", *_sides(row, first, second)]
    title = f"{first.name} and {second.name}"
    return Page(f"compare:{first.id}/{second.id}", title, blocks(*parts), second.id)


def difference_note(row: Difference, first: Game, second: Game) -> Page:
    """One row of a comparison, short enough for a pop-up."""
    text = blocks(*_sides(row, first, second), f"[This rule in each game](compare:{row.key})")
    return Page(f"compare:{row.key}", row.after.title, text)


def _sides(row: Difference, first: Game, second: Game) -> Iterator[str]:
    def side(game: Game, entry: Entry) -> str:
        return f"- **{game.name}.** {literal(entry.text)} {cite(entry.evidence)}"

    sides = [side(first, row.before), side(second, row.after)]
    yield "\n".join(sides + [side(each.game, each.entry) for each in row.variants])
    if row.change != "same":
        yield f"{row.change.capitalize()} {cite(row.evidence)}. {CUSTOM if row.custom else ''}"
