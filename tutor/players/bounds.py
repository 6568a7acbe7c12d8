"""What arithmetic settles between declarations, whatever an evaluation may say.

A player who declares one thing can go on just as if they had declared another. They then lack the
other's points, and any lesser combination that the cards can no longer make; and nothing else.
"""

from collections.abc import Mapping

from tutor.engine import PASS, Action, State
from tutor.engine.cards import face_of
from tutor.engine.declarations import bars, used_card
from tutor.engine.shapes import Shape, shape_of, shapes_within
from tutor.players.odds import Outlook
from tutor.players.tally import THEIR, added, at_once


def bounded(state: State, outlooks: dict[Action, Outlook]) -> dict[Action, Outlook]:
    """The outlooks of actions that end the turn, with none further ahead than it can be."""
    if PASS not in outlooks or len(outlooks) == 1:
        return outlooks
    points = {action: sum(at_once(state, action).values()) for action in outlooks}
    values = {action: each.value for action, each in outlooks.items()}
    limits = {
        (action, other): most_ahead(state, action, other, points)
        for action in outlooks
        for other in outlooks
        if other != action and other.kind == "declare"
    }
    # Points on the sheet cannot be misjudged, so passing is never put above the highest score.
    scores = [action for action in outlooks if action != PASS]
    limits[PASS, max(scores, key=lambda action: (points[action], values[action]))] = 0
    for _ in outlooks:
        for (action, other), limit in limits.items():
            values[action] = min(values[action], values[other] + limit)
    return {action: _lowered(state, action, outlooks[action], values[action]) for action in values}


def most_ahead(
    state: State, action: Action, other: Action, points: Mapping[Action, float]
) -> float:
    """How much better than the declaration `other` an action can be, secrecy apart."""
    shape = shape_of(state.rules, state.trump, other.cards)
    assert shape
    if action.kind == "exchange":
        return float("inf")  # it brings a card as well
    rival = shape_of(state.rules, state.trump, action.cards)
    shut_out = rival and rival.level < shape.level and set(action.cards) < set(other.cards)
    return _forfeit(state, shape, other) + (0 if shut_out else points[action])


def _forfeit(state: State, shape: Shape, declaration: Action) -> int:
    """The most that the lesser combinations within a declaration could still have scored."""
    melds, total = state.seats[state.to_move].melds, 0
    for lesser in shapes_within(state.rules, state.trump, declaration.cards):
        if lesser.level < shape.level and bars(shape, lesser):
            unused = [card for card in declaration.cards if not used_card(melds, lesser, (card,))]
            times = max(list(map(face_of, unused)).count(face) for face in lesser.faces)
            # Where the greater needs a fresh card, only one of the lesser can come before it.
            total += lesser.points * (times if state.rules.join_beziques else min(times, 1))
    return total


def _lowered(state: State, action: Action, outlook: Outlook, value: float) -> Outlook:
    """The excess comes off the player's hopes, each in proportion."""
    excess, now = outlook.value - value, at_once(state, action)
    hopes = {
        part: points - now.get(part, 0)
        for part, points in outlook.parts.items()
        if not part.startswith(THEIR) and points > now.get(part, 0)
    }
    if excess <= 0:
        return outlook
    hopes = hopes or {"tricks": 1}
    cut = added(hopes, weight=-excess / sum(hopes.values()))
    return outlook._replace(parts=added(outlook.parts, cut))
