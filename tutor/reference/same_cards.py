"""What the engine makes of the same hand, or the same trick, under each game's rules."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tutor.analysis.offers import shape_in
from tutor.analysis.order import best_plan, declarable
from tutor.engine import Event, Rules, Seat, Seating, State, Verdict, apply, judge, play
from tutor.engine.cards import FACE_COUNT, Card, Cards, Suit, face_of, in_order, suit_of
from tutor.engine.deal import pack_for
from tutor.engine.declarations import seven_to_exchange
from tutor.engine.queries import hand_bonuses
from tutor.engine.shapes import Shape
from tutor.engine.tricks import card_points, duty_rule, playable, winner
from tutor.games import Evidence, Game, all_games
from tutor.reference.sources import weakest
from tutor.text import say

_MOST_DEALS = 50


class HandScore(NamedTuple):
    rule: str
    name: str
    cards: Cards
    points: int


class HandReport(NamedTuple):
    """What some cards are worth in one game."""

    game: Game
    scores: list[HandScore]
    """All that is scored in the best order. A combination made twice is here twice."""
    forgone: list[HandScore]
    """What could be declared instead, for a lower total."""
    evidence: Evidence

    @property
    def total(self) -> int:
        return sum(score.points for score in self.scores)


class TrickReport(NamedTuple):
    """What one game makes of a card led, a hand, and a reply from it."""

    game: Game
    legal: Cards
    verdict: Verdict
    reply_wins: bool
    points: int
    """The card points in the trick."""
    extras: tuple[Event, ...]
    """Chips and other scores. The leader is seat 0."""
    evidence: Evidence


def usual_games() -> list[Game]:
    """The games compared by default: the lineage and its close relatives."""
    return [game for game in all_games() if game.step or game.variant_of or not game.parent]


def deal_hand(rng: random.Random, trump: Suit, games: Sequence[Game]) -> Cards:
    """The largest hand from the largest pack, with something to declare if that can be found."""
    pack = max((game.rules.pack for game in games), key=len)
    size = max(game.rules.hand for game in games)
    for _ in range(_MOST_DEALS):
        faces = in_order(map(face_of, rng.sample(pack, size)))
        if any(report.total for report in judge_hand(faces, trump, games)):
            break
    return faces


def judge_hand(faces: Cards, trump: Suit, games: Sequence[Game]) -> list[HandReport]:
    return [_hand_report(game, faces, trump) for game in games]


def missing_from_pack(rules: Rules, faces: Cards) -> Cards:
    """The faces, or further copies of them, that this game's pack does not have."""
    return tuple(face_of(card) for card in _as_copies(faces) if card not in rules.pack)


def _as_copies(faces: Cards) -> Cards:
    """The engine tells the copies of a card apart, so a repeated face becomes its next copy."""
    return tuple(face + FACE_COUNT * faces[:place].count(face) for place, face in enumerate(faces))


def _in_pack(rules: Rules, faces: Cards) -> Cards:
    return tuple(card for card in _as_copies(faces) if card in rules.pack)


def _state(rules: Rules, trump: Suit, hands: tuple[Cards, Cards], trick: Cards = ()) -> State:
    """A state with these cards, a stock of all the rest, and the highest spare trump turned up."""
    used = {*hands[0], *hands[1], *trick}
    rest = [card for card in pack_for(rules) if card not in used]
    turn_up = None
    if rules.turn_up:
        turn_up = max(rest, key=lambda card: (suit_of(card) == trump, face_of(card)))
        rest.remove(turn_up)
    seats = tuple(map(Seat, hands))
    return State(rules, Seating(), seats, trump, turn_up, tuple(rest), len(trick), trick=trick)


def _hand_report(game: Game, faces: Cards, trump: Suit) -> HandReport:
    state = _state(game.rules, trump, (_in_pack(game.rules, faces), ()))
    scores = [_hand_score(shape_in(state, step.action), step.used) for step in best_plan(state)]
    made = {score.name for score in scores}
    held = (_hand_score(meld.shape, meld.cards) for meld in declarable(state))
    forgone = [score for score in held if score.name not in made]
    bonuses = list(_hand_bonuses(state))
    seven = seven_to_exchange(state)
    if game.entries["seven_exchange"].present and not game.rules.seven and seven is not None:
        scores.append(HandScore("seven_exchange", "exchange the seven", (seven,), 0))
    scores = sorted(scores + bonuses, key=lambda score: -score.points)
    keys = [score.rule for score in scores] or ["declare_when"]
    return HandReport(game, scores, forgone, _evidence(game, keys))


def _hand_score(shape: Shape, cards: Cards) -> HandScore:
    return HandScore(shape.rule, shape.name, in_order(map(face_of, cards)), shape.points)


def _hand_bonuses(state: State) -> Iterable[HandScore]:
    """The bonuses for a whole hand, if there are cards enough to make one."""
    if len(state.seats[0].hand) >= state.rules.hand:
        yield from (HandScore(e.rule, say(e.what), (), e.points) for e in hand_bonuses(state, 0))


def trick_state(rules: Rules, lead: Card, hand: Cards, trump: Suit, *, stock: bool) -> State:
    """Seat 0 has led, and seat 1 holds those cards of `hand` that the game's pack has."""
    state = _state(rules, trump, ((), _in_pack(rules, hand)), (lead,))
    # The leader keeps a card, so that this is never the last trick of the deal.
    leader = Seat(state.stock[:1])
    state = state._replace(seats=(leader, state.seats[1]), stock=state.stock[1:])
    return state if stock else state._replace(turn_up=None, stock=())


def trick_report(game: Game, state: State, reply: Card) -> TrickReport:
    """`state` is from `trick_state`. The cards must all be different, and in the game's pack."""
    rules, lead = game.rules, state.trick[0]
    verdict, trick = judge(state, play(reply)), (lead, reply)
    extras: tuple[Event, ...] = ()
    keys: list[str] = [duty_rule(state)]
    if verdict.legal:
        led = apply(_before_the_lead(state), play(lead))
        events = (*led.events, *apply(state, play(reply)).events)
        extras = tuple(event for event in events if is_extra(event) and event.cards)
        keys += ["ten_low", "card_points", *(event.rule for event in extras)]
    return TrickReport(
        game=game,
        legal=playable(state)[0],
        verdict=verdict,
        reply_wins=bool(winner(rules, state.trump, trick)),
        points=card_points(rules, trick),
        extras=extras,
        evidence=_evidence(game, keys),
    )


def is_extra(event: Event) -> bool:
    """Whether it scores or pays anything besides the card points."""
    return event.kind in ("score", "chips") and event.rule != "card_points"


def _before_the_lead(state: State) -> State:
    leader = Seat(state.seats[0].hand + state.trick)
    return state._replace(seats=(leader, state.seats[1]), trick=(), to_move=0)


def _evidence(game: Game, keys: list[str]) -> Evidence:
    return weakest(*(game.entries[key].evidence for key in keys))
