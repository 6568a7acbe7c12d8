"""The idea of a position earlier in the deal, where the answer is the coach's choice.

The coach says which card is best. The reason given is a fact in plain sight: what is held, what is
face up across the table, and who wins the trick.
"""

from tutor.engine import Meld, State, View
from tutor.engine.cards import Card, face_of, sign, suit_of
from tutor.engine.declarations import declarations_open, held_melds, may_use, waiting
from tutor.engine.shapes import shapes
from tutor.engine.tricks import beats
from tutor.exercises.puzzles.ending_ideas import tempting
from tutor.exercises.puzzles.lines import is_big
from tutor.exercises.puzzles.proofs import Analysis
from tutor.exercises.puzzles.wording import Idea, idea, named
from tutor.words.rendering import a_shape

_Words = dict[str, object]


def coach_idea(seen: View, analysis: Analysis) -> Idea | None:
    state, best = seen.layout(), analysis.accepted[0]
    if best.kind != "play" or len(state.seats) != 2 or not state.trick:
        return None
    card = best.cards[0]
    words: _Words = {"card": sign(card), "theirs": sign(state.trick[0])}
    wrong = [action.cards[0] for action in tempting(state, analysis.wrong)]
    others = [other for other in wrong if _wins(state, other) or not is_big(other)]
    for find in (_stopping, _keeping, _ducking, _winning, _throwing):
        for other in others[:3]:
            if case := find(state, seen, card, other, words):
                return idea(state, case, other=sign(other), **words)
    return None


def _wins(state: State, card: Card) -> bool:
    return beats(state.rules, state.trump, card, state.trick[0])


def _ready(state: State, without: Card) -> Meld | None:
    """The best combination left complete in the hand once a card is played."""
    if state.rules.declare_when != "after-win":
        return None
    seats = list(state.seats)
    seat = seats[state.to_move]
    seats[state.to_move] = seat._replace(hand=tuple(c for c in seat.hand if c != without))
    melds = [meld for meld in held_melds(state._replace(seats=tuple(seats))) if len(meld.cards) > 1]
    return max(melds, key=lambda meld: meld.shape.points, default=None)


def _describe(meld: Meld, words: _Words) -> None:
    words |= {"shape": a_shape(meld.shape), "points": meld.shape.points}


def _keeping(state: State, seen: View, card: Card, other: Card, words: _Words) -> str:
    kept, left = _ready(state, card), _ready(state, other)
    if not (_wins(state, card) and _wins(state, other) and kept):
        return ""
    if left and left.shape.points >= kept.shape.points:
        return ""
    if face_of(other) not in kept.shape.faces:
        return ""
    _describe(kept, words)
    return "early-keep"


def _stopping(state: State, seen: View, card: Card, other: Card, words: _Words) -> str:
    threats = waiting(state, 1 - state.to_move)
    if not threats or not _wins(state, card) or _wins(state, other):
        return ""
    _describe(max(threats, key=lambda meld: meld.shape.points), words)
    return "early-stop" if state.rules.declare_when == "after-win" else ""


def _winning(state: State, seen: View, card: Card, other: Card, words: _Words) -> str:
    if not _wins(state, card) or _wins(state, other):
        return ""
    if meld := _ready(state, card):
        _describe(meld, words)
        return "early-win-to-declare"
    plain = suit_of(card) != state.trump
    return "early-ten-home" if plain and is_big(card) and not is_big(state.trick[0]) else ""


def _wanted_for(state: State, seen: View, card: Card, thrown: Card, words: _Words) -> bool:
    """Whether the card is part of a combination that lacks one card, which may yet be drawn."""
    if not declarations_open(state):
        return False
    seat, found = state.seats[state.to_move], []
    for shape in shapes(state.rules, state.trump).values():
        if face_of(card) not in shape.faces or len(shape.faces) < 2:
            continue
        usable = [c for c in seat.hand if may_use(state.rules, seat.melds, shape, (c,))]
        missing = list(shape.faces)
        for face in map(face_of, usable):
            if face in missing:
                missing.remove(face)
        spare = sum(face_of(c) == face_of(card) for c in usable) > shape.faces.count(face_of(card))
        live = len(missing) == 1 and missing[0] in map(face_of, seen.unseen)
        if card in usable and live and not spare:
            found.append((shape, missing[0]))
    if not found:
        return False
    shape = max((shape for shape, _ in found), key=lambda each: each.points)
    if any(meld.shape.name == shape.name for meld in held_melds(state)):
        return False
    if any(face_of(thrown) in each.faces for each, _ in found if each.name == shape.name):
        return False
    needs = {face for each, face in found if each.name == shape.name}
    words |= {"shape": a_shape(shape), "points": shape.points, "needs": named(needs, "or")}
    return True


def _ducking(state: State, seen: View, card: Card, other: Card, words: _Words) -> str:
    if _wins(state, card) or not _wins(state, other):
        return ""
    return "early-duck" if _wanted_for(state, seen, other, card, words) else ""


def _throwing(state: State, seen: View, card: Card, other: Card, words: _Words) -> str:
    if _wins(state, card) or _wins(state, other):
        return ""
    return "early-throw" if _wanted_for(state, seen, other, card, words) else ""
