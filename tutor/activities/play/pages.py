"""The pages that can be looked at during a game, as Markdown."""

from collections.abc import Iterable

from tutor.activities.play import count as game_count
from tutor.activities.play.session import GameSession
from tutor.engine import State, message
from tutor.engine.cards import sign
from tutor.engine.claims import goal
from tutor.engine.settlement import settle_seats
from tutor.engine.tricks import why_won
from tutor.formats.markdown import literal, table
from tutor.games import game_of
from tutor.history.game_routes import name_in_route
from tutor.words import say

_MOST_LINES, _WORKING_LINES = 14, 7
"""What the least screen holds of a count, and what a settlement's working takes of that."""


def _by_side(session: GameSession, corner: str, lines: Iterable[game_count.CountLine]) -> str:
    heads = game_count.side_names(session.state.seating, session.names)
    rows = (
        [
            f"**{literal(cell)}**" if line.total else literal(cell)
            for cell in (line.label, *line.cells)
        ]
        for line in lines
    )
    return table([corner, *map(literal, heads)], rows, "l" + "r" * len(heads))


def count(session: GameSession) -> str:
    """A long count is given in brief. The score sheet has it in full."""
    state, lines = session.state, game_count.count(session.deal)
    if len(lines) > _MOST_LINES - _WORKING_LINES * bool(state.rules.rubicon_line):
        lines = game_count.count(session.deal, brief=True)
    scores = _by_side(session, "The count", lines)
    if not state.rules.rubicon_line:
        return scores
    working = settle_seats(state.rules, state.seats, session.names).working
    return f"{scores}\n\n{literal(say(*working))}"


def target(session: GameSession) -> int:
    """As it now stands."""
    state = session.state
    return goal(state.rules, state.seating, state.seats)


def outcome(session: GameSession) -> str:
    if session.one_deal and not session.state.winners:
        return ""
    return f"**{literal(say(game_count.outcome(session.state, session.names, session.you)))}**"


def sheet(session: GameSession) -> str:
    """The score by deals, and each score of the present deal."""
    rules = session.state.rules
    corner = f"Game to {target(session)}" if rules.target else "Score"
    parts = [_by_side(session, corner, game_count.sheet(session.deals))]
    if any(game_count.deal_points(session.deal)):
        parts.append(_by_side(session, "This deal", game_count.count(session.deal)))
    for name, score in zip(session.names, session.state.scores, strict=True):
        if rules.rubicon_line and (short := rules.rubicon_line - score) > 0:
            slots = {"name": literal(name), "short": short, "line": rules.rubicon_line}
            parts.append(say(message("game.short_of_rubicon", **slots)))
    if rules.count == "at-end" and any(rules.card_points) and not session.state.over:
        parts.append(say(message("game.counted_later")))
    return "\n\n".join(parts)


def running_sheet(session: GameSession) -> str:
    """The sheet for a narrow panel: a side to a row, and then the latest scores."""
    seating, rules, names = session.state.seating, session.state.rules, session.names
    sides = zip(game_count.sides(seating), game_count.deal_points(session.deal), strict=True)
    rows = [
        (literal(name), str(points), f"**{session.state.scores[side[0]]}**")
        for name, (side, points) in zip(game_count.side_names(seating, names), sides, strict=True)
    ]
    corner = f"To {target(session)}" if rules.target and not session.one_deal else "Score"
    scores = [
        (literal(names[event.seat]), literal(say(event.what)), str(event.points))
        for event in session.deal.events()
        if event.kind == "score" and event.rule != "card_points"
    ]
    latest = table(["", "", ""], reversed(scores), "llr") if scores else ""
    return f"{table([corner, 'Deal', 'Total'], rows, 'lrr')}\n\n{latest}"


def last_trick(session: GameSession) -> str:
    trick = session.last_trick
    if trick is None:
        return say(message("game.no_trick"))
    seats = [(trick.leader + turn) % len(trick.cards) for turn in range(len(trick.cards))]
    rows = [
        (literal(session.names[seat]), sign(card), "✓ won" if seat == trick.winner else "")
        for seat, card in zip(seats, trick.cards, strict=True)
    ]
    # Trumps may have been made since.
    then = next(each for each in reversed(session.deal.states) if _ends_a_trick(each))
    why = say(why_won(then.rules, then.trump, trick.cards))
    return f"{table(['', '', ''], rows, 'lll')}\n\n{literal(why)}"


def _ends_a_trick(state: State) -> bool:
    return any(event.kind == "trick" for event in state.events)


def rules_in_force(session: GameSession) -> str:
    game = game_of(session.state.rules)
    lines = [
        f"- **{literal(entry.title)}{' (house rule)' if entry.switched else ''}.** "
        + literal(entry.text)
        for entry in game.entries.values()
        if entry.present or entry.switched
    ]
    return "\n".join([f"[The sources of these rules](rules:{name_in_route(game)})\n", *lines])
