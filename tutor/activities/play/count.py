"""The count at the end of a deal, with its working, and the score sheet of a game."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tutor.activities.play.session import DealLog
from tutor.engine import Event, Rules, Seating, State, message
from tutor.engine.cards import RANK_NAMES, Cards, rank_of
from tutor.engine.claims import goal
from tutor.engine.combinations import COMBINATIONS
from tutor.engine.message import Message
from tutor.engine.scoring import is_double_game, points_name
from tutor.words import say
from tutor.words.english import capital

_FEW_SIDES = 3
"""With more columns than this, the labels must be short."""
_CATEGORIES = {each.rule: each.category for each in COMBINATIONS if len(each.ranks) > 1}


class CountLine(NamedTuple):
    """One row of a count or a sheet, with a cell for each side."""

    label: str
    cells: tuple[str, ...]
    total: bool = False


def sides(seating: Seating) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(map(seating.allies, range(len(seating.names)))))


def side_names(seating: Seating, names: Sequence[str]) -> list[str]:
    return [" and ".join(names[seat] for seat in side) for side in sides(seating)]


def _scores(deal: DealLog, side: tuple[int, ...]) -> list[Event]:
    return [e for e in deal.events() if e.kind in ("score", "count") and e.seat in side]


def deal_points(deal: DealLog) -> list[int]:
    """What each side has scored in this deal so far."""
    everyone = sides(deal.states[0].seating)
    return [sum(event.points for event in _scores(deal, side)) for side in everyone]


def count(deal: DealLog, brief: bool = False) -> list[CountLine]:
    """Every score of a deal by side, then the cards won, then the totals.

    If `brief`, the combinations of one category share a line.
    """
    state = deal.states[-1]
    everyone = sides(state.seating)
    scores = [_scores(deal, side) for side in everyone]
    marked = [[e for e in events if e.points and e.rule != "card_points"] for events in scores]
    lines = []
    heading = partial(_heading, state.rules) if brief else lambda event: event.what
    for what in dict.fromkeys(heading(event) for events in marked for event in events):
        parts = ([e.points for e in events if heading(e) == what] for events in marked)
        cells = (str(sum(each)) if brief else _sum(each) for each in parts)
        lines.append(CountLine(capital(say(what)), tuple(cells)))
    won = [sum((e.cards for e in events if e.rule == "card_points"), ()) for events in scores]
    lines += _card_lines(state.rules, won)

    points = deal_points(deal)
    totals = [state.scores[side[0]] for side in everyone]
    lines.append(CountLine("This deal", tuple(map(str, points)), total=True))
    if totals != points:
        before = (str(total - made) for total, made in zip(totals, points, strict=True))
        lines += [
            CountLine("Before", tuple(before)),
            CountLine("Total", tuple(map(str, totals)), total=True),
        ]
    return lines + _chip_lines(state)


def _heading(rules: Rules, event: Event) -> Message | None:
    category = _CATEGORIES.get(event.rule)
    return message(f"game.count.{category}", name=rules.bezique_name) if category else event.what


def _sum(points: list[int]) -> str:
    if len(points) < 2:
        return str(sum(points))
    if len(set(points)) == 1:
        return f"{len(points)} × {points[0]} = {sum(points)}"
    return f"{' + '.join(map(str, points))} = {sum(points)}"


def _card_lines(rules: Rules, won: list[Cards]) -> list[CountLine]:
    """A line for each rank that counts: how many were won, times what each is worth."""
    tallies = [Counter(map(rank_of, cards)) for cards in won]
    lines = []
    for rank in rules.ranking:
        each = rules.card_points[rank]
        if any(tally[rank] for tally in tallies):
            numbers = (tally[rank] for tally in tallies)
            cells = tuple(f"{n} × {each} = {n * each}" if n else "0" for n in numbers)
            kind = f"{say(points_name(rules))}: " if len(won) <= _FEW_SIDES else ""
            lines.append(CountLine(f"{kind}{RANK_NAMES[rank]}s".capitalize(), cells))
    return lines


def _chip_lines(state: State) -> list[CountLine]:
    if not any(state.rules.chips):
        return []
    by_side = ([state.seats[seat].chips for seat in side] for side in sides(state.seating))
    cells = (", ".join(f"{n:+}" if n else "0" for n in chips) for chips in by_side)
    return [CountLine("Chips", tuple(cells))]


def sheet(deals: Sequence[DealLog]) -> list[CountLine]:
    """A line for each deal, and the totals."""
    state = deals[-1].states[-1]
    lines = [
        CountLine(
            f"Deal {number}" + ("" if deal.states[-1].over else " so far"),
            tuple(map(str, deal_points(deal))),
        )
        for number, deal in enumerate(deals, start=1)
    ]
    if state.rules.target:
        totals = tuple(str(state.scores[side[0]]) for side in sides(state.seating))
        lines.append(CountLine("Total", totals, total=True))
    return lines + _chip_lines(state)


def outcome(state: State, names: Sequence[str], you: int | None) -> Message:
    """Where the game stands after a deal."""
    if state.winners:
        prize = "double" if is_double_game(state) else "game"
        number = "several" if len(state.winners) > 1 or you in state.winners else "one"
        winners = tuple(names[seat] for seat in state.winners)
        return message(f"game.outcome.{prize}.{number}", names=winners)
    if state.rules.rubicon_line:
        return message("game.outcome.void")
    if (target := goal(state.rules, state.seating, state.seats)) > state.rules.target:
        return message("game.outcome.overtime", target=target)
    if max(state.scores) >= state.rules.target:
        return message("game.outcome.level")
    return message("game.outcome.goes_on", target=state.rules.target)
