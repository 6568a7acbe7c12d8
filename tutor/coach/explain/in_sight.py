"""The named ideas of a reply that rest on facts in plain sight: what is held, what is face up
across the table, and who wins the trick."""

from dataclasses import replace

from tutor.analysis.sameness import identity
from tutor.analysis.unseen import one_short
from tutor.coach.explain import middle_game
from tutor.coach.explain.comparison import Comparison, Explanation, Pattern
from tutor.coach.explain.lines import is_big, is_sure
from tutor.coach.explain.wording import card_names, idea_message
from tutor.engine import Message, State, play
from tutor.engine.cards import Card, face_of, suit_of
from tutor.engine.declarations import declarations_open, held_melds, waiting
from tutor.engine.shapes import Shape

MOST_TRIED = 3


def named_idea(comparison: Comparison) -> Explanation | None:
    state, better = comparison.state, comparison.better
    if better.kind != "play" or len(state.seats) != 2 or not state.trick:
        return None
    card = better.cards[0]
    wrong = [action.cards[0] for action in comparison.tempting]
    others = [other for other in wrong if is_sure(state, other) or not is_big(other)]
    for topic, wins, other_wins, detect in DETECTORS:
        for other in others[:MOST_TRIED]:
            fits = (is_sure(state, card), is_sure(state, other)) == (wins, other_wins)
            if fits and (found := detect(comparison, card, other)):
                slots = {"card": card, "other": other, "theirs": state.trick[0], **found.slots}
                reasons: tuple[Message, ...] = (idea_message(state, found.idea, **slots),)
                winners = {face_of(each) for each in wrong if is_sure(state, each)}
                if other_wins and not wins and len(winners) > 1:
                    # The idea's own words would make `other` the only way to win the trick.
                    pair = replace(comparison, worse={play(other): comparison.worse[play(other)]})
                    reasons = middle_game.explain(pair, better).reasons
                return Explanation(topic, reasons, found.idea, play(other))
    return None


def _ready(state: State, without: Card) -> Shape | None:
    """The best combination left complete in the hand once a card is played."""
    if state.rules.declare_when != "after-win":
        return None
    seats = list(state.seats)
    seats[state.to_move] = seats[state.to_move].playing(without)
    held = [m.shape for m in held_melds(state._replace(seats=tuple(seats))) if len(m.cards) > 1]
    return max(held, key=lambda shape: shape.points, default=None)


def _about(idea: str, shape: Shape, **slots: object) -> Pattern:
    return Pattern(idea, {"shape": shape, "points": shape.points, **slots})


def _stops(comparison: Comparison, card: Card, other: Card) -> Pattern | None:
    state = comparison.state
    threats = [meld.shape for meld in waiting(state, 1 - state.to_move)]
    if not threats or state.rules.declare_when != "after-win":
        return None
    return _about("early-stop", max(threats, key=lambda shape: shape.points))


def _keeps(comparison: Comparison, card: Card, other: Card) -> Pattern | None:
    kept, left = _ready(comparison.state, card), _ready(comparison.state, other)
    if not kept or face_of(other) not in kept.faces or (left and left.points >= kept.points):
        return None
    return _about("early-keep", kept)


def _wins(comparison: Comparison, card: Card, other: Card) -> Pattern | None:
    state = comparison.state
    if shape := _ready(state, card):
        return _about("early-win-to-declare", shape)
    comes_home = suit_of(card) != state.trump and is_big(card) and not is_big(state.trick[0])
    return Pattern("early-ten-home") if comes_home else None


def _holds_on(comparison: Comparison, card: Card, other: Card) -> Pattern | None:
    """The other card is part of a combination that lacks one card, which may yet be drawn."""
    state = comparison.state
    if not declarations_open(state) or not (near := one_short(comparison.seen, other)):
        return None
    shape = max((shape for shape, _ in near), key=lambda each: each.points)
    ways = [(each, face) for each, face in near if identity(each) == identity(shape)]
    held = any(identity(meld.shape) == identity(shape) for meld in held_melds(state))
    if held or any(face_of(card) in each.faces for each, _ in ways):
        return None
    idea = "early-duck" if is_sure(state, other) else "early-throw"
    return _about(idea, shape, needs=card_names({face for _, face in ways}))


DETECTORS = (
    ("defence", True, False, _stops),
    ("tricks", True, True, _keeps),
    ("tricks", False, True, _holds_on),
    ("tricks", True, False, _wins),
    ("tricks", False, False, _holds_on),
)
"""In the order tried: the topic, whether the right card wins the trick, and the wrong one."""
