"""The idea of a position at the last trick of the stock, where some cards are still hidden.

Only what happens before the draw is talked about, since that is what a person can work out.
"""

from collections import Counter
from typing import NamedTuple

from tutor.engine import Action, Event, State, apply, legal_actions, play
from tutor.engine.cards import Card, face_of, rank_of, sign, signs, suit_of
from tutor.engine.declarations import held_melds
from tutor.engine.shapes import Shape, shape_of
from tutor.engine.tricks import beats, playable
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.ending_ideas import REASON_SHARE, tempting
from tutor.exercises.puzzles.lines import is_big
from tutor.exercises.puzzles.proofs import Analysis
from tutor.exercises.puzzles.wording import Idea, idea, points, share
from tutor.players.solver import cheapest
from tutor.players.steady import take_what_is_offered
from tutor.players.tally import standing
from tutor.words.rendering import a_shape

MIN_PRIZE = 10
"""Winning the trick is an idea by itself only if it brings this many card points."""


class Outcome(NamedTuple):
    """How the trick and the declaration after it go in one layout."""

    won: bool
    gain: float
    declared: Shape | None
    """What the winner declares."""
    marriage: Event | None
    """A marriage made by the trick itself."""


def outcome(layout: State, action: Action) -> Outcome:
    """If the learner leads, the opponent wins the trick wherever that is possible."""
    state = apply(layout, action)
    if state.trick:
        cards, _ = playable(state)
        winning = [card for card in cards if beats(state.rules, state.trump, card, state.trick[0])]
        ends = [_settled(apply(state, play(card)), layout) for card in winning or cards]
        return min(ends, key=lambda end: end.gain)
    return _settled(state, layout)


def _settled(state: State, start: State) -> Outcome:
    seat, declared = start.to_move, None
    won = state.to_move == seat
    marriage = next((event for event in state.events if event.rule == "trick_marriage"), None)
    while state.phase == "declare" and not state.stock_gone:
        action = take_what_is_offered(state, legal_actions(state))
        assert action
        if len(action.cards) > 1:
            declared = shape_of(state.rules, state.trump, action.cards)
        state = apply(state, action)
    return Outcome(won, standing(state, seat) - standing(start, seat), declared, marriage)


def _mean_gain(outcomes: list[Outcome]) -> float:
    return sum(each.gain for each in outcomes) / len(outcomes)


def _worth(outcomes: list[Outcome]) -> int:
    """What the learner is sure to declare."""
    return min(o.declared.points if o.won and o.declared else 0 for o in outcomes)


def stock_idea(analysis: Analysis) -> Idea | None:
    state = analysis.layouts[0]
    best = cheapest(state, analysis.accepted)
    if best.kind != "play" or state.turn_up is None:
        return None
    cards = tempting(state, analysis.wrong)
    results = {a: [outcome(layout, a) for layout in analysis.layouts] for a in (best, *cards)}
    # Nobody is tempted to throw an ace or a ten away.
    cards = [a for a in cards if not (state.trick and is_big(a.cards[0])) or _wins(results[a])]
    good = results[best]
    words: dict[str, object] = {"card": sign(best.cards[0]), "turn_up": sign(state.turn_up)}
    if state.trick:
        words["theirs"] = sign(state.trick[0])
    for find in (_keeping, _stopping, _marrying, _winning, _ducking):
        for other in cards:
            in_sight = _mean_gain(good) - _mean_gain(results[other])
            if find is not _ducking and in_sight < REASON_SHARE * analysis.costs[other]:
                continue
            if case := find(state, good, results[other], other.cards[0], words):
                average = f"{points(analysis.costs[other])} worse on average"
                then = f"{sign(other.cards[0])} comes out {average}."
                words["other"] = sign(other.cards[0])
                return idea(state, case, "last-of-stock", **words).then(then)
    return None


_Words = dict[str, object]


def _wins(outcomes: list[Outcome]) -> bool:
    return all(each.won for each in outcomes)


def _keeping(
    state: State, good: list[Outcome], bad: list[Outcome], other: Card, words: _Words
) -> str:
    if not (_wins(good) and _wins(bad) and _worth(good) > _worth(bad) and good[0].declared):
        return ""
    if face_of(other) not in good[0].declared.faces:
        return ""
    words |= {"shape": a_shape(good[0].declared), "points": good[0].declared.points}
    return "win-and-keep"


def _stopping(
    state: State, good: list[Outcome], bad: list[Outcome], other: Card, words: _Words
) -> str:
    threats = Counter(o.declared for o in bad if not o.won and o.declared)
    if not (_wins(good) and threats):
        return ""
    names = Counter(shape.name for shape in threats.elements())
    shape = max(threats, key=lambda each: names[each.name] * each.points)
    if names[shape.name] * 2 < len(bad) or shape.points <= max(_worth(good), state.rules.marriage):
        return ""
    often = f"in {share(names[shape.name], len(bad))}"
    words |= {"shape": a_shape(shape), "points": shape.points, "often": often}
    return "stop" if state.trick else "stop-on-lead"


def _marrying(
    state: State, good: list[Outcome], bad: list[Outcome], other: Card, words: _Words
) -> str:
    if _wins(good) and state.trick and good[0].marriage:
        words |= {"couple": signs(good[0].marriage.cards), "points": good[0].marriage.points}
        return "catch-marriage"
    if state.trick and not bad[0].won and bad[0].marriage:
        words["couple"] = signs(bad[0].marriage.cards)
        return "avoid-marriage"
    return ""


def _winning(
    state: State, good: list[Outcome], bad: list[Outcome], other: Card, words: _Words
) -> str:
    if not _wins(good) or _wins(bad):
        return ""
    if shape := good[0].declared:
        words |= {"shape": a_shape(shape), "points": shape.points}
        return "win-to-declare" if state.trick else "lead-to-declare"
    assert state.turn_up is not None
    modest = not any(map(is_big, (state.turn_up, *state.trick)))
    if state.trick and modest and good[0].gain - state.rules.last_trick >= MIN_PRIZE:
        words["points"] = round(good[0].gain)
        return "win-the-last"
    return ""


def _ducking(
    state: State, good: list[Outcome], bad: list[Outcome], other: Card, words: _Words
) -> str:
    if not state.trick or good[0].won or not bad[0].won:
        return ""
    assert state.turn_up is not None
    seats = list(state.seats)
    seat = seats[state.to_move]
    seats[state.to_move] = seat._replace(hand=(*seat.hand, state.turn_up))
    made = [m for m in held_melds(state._replace(seats=tuple(seats))) if state.turn_up in m.cards]
    kept = [m for m in made if str(words["card"]) not in map(sign, m.cards)]
    if kept and state.rules.declare_late:
        shape = max(kept, key=lambda meld: meld.shape.points).shape
        words |= {"shape": a_shape(shape), "points": shape.points}
        return "duck-to-complete"
    return "duck-for-turn-up" if is_big(state.turn_up) else ""


def is_fair(analysis: Analysis) -> bool:
    """Whether every wrong card is worse for a reason in plain sight.

    It must do worse before the draw, or win where the answer loses or the reverse, or be a dearer
    card. What is left is wrong only for the shape of an ending that nobody could foresee.
    """
    state = analysis.layouts[0]
    best = cheapest(state, analysis.accepted)

    def summary(action: Action) -> tuple[bool, float]:
        results = [outcome(layout, action) for layout in analysis.layouts]
        return _wins(results), _mean_gain(results)

    def dearer(card: Card, than: Card) -> bool:
        if suit_of(card) == suit_of(than):
            return state.rules.power[rank_of(card)] > state.rules.power[rank_of(than)]
        return suit_of(than) != state.trump and (suit_of(card) == state.trump or is_big(card))

    wins, gain = summary(best)
    for other in analysis.wrong:
        also_wins, its_gain = summary(other)
        if also_wins == wins and its_gain >= gain and not dearer(other.cards[0], best.cards[0]):
            return False
    return True


def secret_idea(analysis: Analysis) -> Idea | None:
    """Whether a declaration can wait, on lead at the last trick of the stock."""
    state = analysis.layouts[0]
    offer = rulings.offers(state)[0]
    shape = rulings.shape_in(state, offer)
    words = {"couple": signs(offer.cards), "points": shape.points}
    if waiting := [action for action in analysis.accepted if action.kind == "play"]:
        return idea(state, "secret-kept", card=sign(waiting[0].cards[0]), **words)
    spare = [card for card in state.seats[state.to_move].hand if card not in offer.cards]
    if len(spare) != 1 or not is_big(spare[0]):
        return None
    lost = sum(not outcome(layout, play(spare[0])).won for layout in analysis.layouts)
    if not lost:
        return None
    words |= {
        "often": share(lost, len(analysis.layouts)),
        "cost": points(analysis.costs[play(spare[0])]),
    }
    return idea(state, "secret-shown", card=sign(spare[0]), **words)
