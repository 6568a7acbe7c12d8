"""What one game has that another has not, rule by rule."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from tutor.games import Entry, Evidence, Game, all_games, lineage, load_game, topics
from tutor.history.sources import weakest

Change: TypeAlias = Literal["added", "changed", "dropped", "same"]

SIGNS: dict[Change, str] = {"added": "+", "changed": "~", "dropped": "−", "same": "="}
CUSTOM = "Tables differ here: this is a custom, not a step in history."


class Difference(NamedTuple):
    """One rule in two games. It may turn out to be the same in both."""

    before: Entry
    after: Entry
    variants: tuple["Variant", ...] = ()
    """Other forms of either game that have this rule another way."""

    @property
    def key(self) -> str:
        return self.after.key

    @property
    def change(self) -> Change:
        return change_between(self.before, self.after)

    @property
    def evidence(self) -> Evidence:
        """A difference is only as sure as its weaker side."""
        return weakest(self.before.evidence, self.after.evidence)

    @property
    def matters(self) -> bool:
        """Whether there is anything to tell: a change, or forms of one game that disagree."""
        return self.change != "same" or bool(self.variants)

    @property
    def custom(self) -> bool:
        """Whether another form of the game makes no change, so that it is no step in history."""
        return self.change != "same" and any(v.difference.change == "same" for v in self.variants)


class Variant(NamedTuple):
    """The same comparison, with another form of one game in its place."""

    game: Game
    side: Literal["before", "after"]
    difference: Difference

    @property
    def entry(self) -> Entry:
        return self.difference.after if self.side == "after" else self.difference.before


def change_between(before: Entry, after: Entry) -> Change:
    if before.present != after.present:
        return "added" if after.present else "dropped"
    # A rule that no game can switch may still work out differently, and is then worded so.
    worded = not topics()[after.key].settable and before.short != after.short
    return "changed" if after.present and (before.value != after.value or worded) else "same"


def other_forms(game: Game) -> list[Game]:
    """The other rule sets of the same game, such as the books' Bezique for the family's."""
    root = game.variant_of or game.id
    return [g for g in all_games() if g.id != game.id and root in (g.id, g.variant_of)]


def compare(first: Game, second: Game) -> list[Difference]:
    """Every rule that either game has, in the order of the rules page."""
    compared = (first.id, second.id)
    before_forms, after_forms = (
        [form for form in other_forms(game) if form.id not in compared] for game in (first, second)
    )
    found = []
    for key, after in second.entries.items():
        before = first.entries[key]
        variants = [
            Variant(form, "before", Difference(form.entries[key], after))
            for form in before_forms
            if change_between(before, form.entries[key]) != "same"
        ] + [
            Variant(form, "after", Difference(before, form.entries[key]))
            for form in after_forms
            if change_between(after, form.entries[key]) != "same"
        ]
        if before.present or after.present or variants:
            found.append(Difference(before, after, tuple(variants)))
    return found


class Cell(NamedTuple):
    """A rule in one of a row of games."""

    game: Game
    entry: Entry
    step: Difference | None
    """From the game before. The first game has none."""
    descends: bool
    """Whether the game before is its forebear, so that a difference is a step in history."""

    @property
    def change(self) -> Change:
        return self.step.change if self.step else "same"


class Thread(NamedTuple):
    """One rule through a row of games."""

    cells: tuple[Cell, ...]
    forms: tuple[Cell, ...]
    """Other forms of those games, where they have it another way."""

    @property
    def varies(self) -> bool:
        return bool(self.forms) or any(cell.change != "same" for cell in self.cells)

    @property
    def used(self) -> bool:
        return any(cell.entry.present for cell in (*self.cells, *self.forms))

    def forms_of(self, game: Game) -> list[Cell]:
        return [form for form in self.forms if form.game.variant_of == game.id]

    def is_custom(self, cell: Cell) -> bool:
        """Whether the forms of a cell's game disagree about its change."""
        return any(form.change != cell.change for form in self.forms_of(cell.game))


def follow(key: str, games: Sequence[Game] = ()) -> Thread:
    """By default, through the lineage."""
    games = games or lineage()
    shown = {game.id for game in games}
    cells: list[Cell] = []
    forms: list[Cell] = []
    for before, game in zip([None, *games], games, strict=False):
        entry = before.entries[key] if before else None
        descends = before is not None and _descends(game, before)
        cells.append(_cell(game, key, entry, descends))
        forms += [
            _cell(form, key, entry, descends)
            for form in other_forms(game)
            if form.variant_of == game.id and form.id not in shown
            if change_between(game.entries[key], form.entries[key]) != "same"
        ]
    return Thread(tuple(cells), tuple(forms))


def _descends(game: Game, older: Game) -> bool:
    if older.before in (game.id, game.variant_of) and older.before:
        return True
    parent = load_game(game.parent) if game.parent else None
    if parent is None:
        return False
    return older.id in (parent.id, parent.variant_of) or _descends(parent, older)


def _cell(game: Game, key: str, before: Entry | None, descends: bool) -> Cell:
    entry = game.entries[key]
    return Cell(game, entry, Difference(before, entry) if before else None, descends)


def nearest_pair(game: Game) -> tuple[Game, Game]:
    """The comparison that says most about a game: with the one it is a form or a child of."""
    if older := game.variant_of or game.parent:
        return load_game(older), game
    return game, next(other for other in all_games() if other.id != game.id)
