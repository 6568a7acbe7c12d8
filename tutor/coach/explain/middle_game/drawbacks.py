"""What a poor action gives up, in the part of its value where it loses most."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from tutor.analysis.unseen import beaters, towards
from tutor.coach.explain.comparison import Explanation
from tutor.coach.explain.middle_game.facts import (
    for_the_trick,
    in_general,
    is_trump,
    opponent,
    partner_is_winning,
    plays_last,
    takes_trick,
    topics_of,
    worth,
)
from tutor.engine import Action, Message, State, View, message
from tutor.engine.cards import face_mask
from tutor.engine.declarations import bars
from tutor.engine.shapes import Shape, shape_of, shapes
from tutor.engine.tricks import card_points
from tutor.players.tally import Parts


class PoorMove(NamedTuple):
    seen: View
    state: State
    action: Action
    best: Action
    gap: Parts
    """What `best` gains over it, part by part."""

    @property
    def declared(self) -> Shape | None:
        if self.action.kind != "declare":
            return None
        return shape_of(self.state.rules, self.state.trump, self.action.cards)

    @property
    def wins(self) -> bool:
        return takes_trick(self.state, self.action)

    @property
    def ducks(self) -> bool:
        return takes_trick(self.state, self.best) and not self.wins

    @property
    def spends_a_trump(self) -> bool:
        return is_trump(self.state, self.action) and not is_trump(self.state, self.best)

    @property
    def dearer(self) -> bool:
        state, best = self.state, self.best
        own = worth(state, self.action.cards[0])
        return best.kind == "play" and own > worth(state, best.cards[0])


Detector: TypeAlias = Callable[[PoorMove, str], Message | None]


def explain(move: PoorMove) -> Explanation:
    topics = topics_of(move.gap)
    for topic in topics:
        for detect in _detectors(move, topic):
            if why := detect(move, topic):
                return Explanation(topic, (why,))
    return Explanation(topics[0], (in_general(move.state, topics[0], "worse"),))


def _detectors(move: PoorMove, topic: str) -> tuple[Detector, ...]:
    """In the order tried."""
    scoring = (_leaves_the_turn_up, _declares_the_wrong_one, _leaves_a_score, _spoils_a_later_score)
    if move.action.kind != "play":
        return scoring
    if topic != "tricks":
        return *scoring, _breaks_a_combination, _loses_a_prize, _spends_a_needed_trump
    if partner_is_winning(move.state) and not move.wins:
        return scoring
    return *scoring, _lets_points_go, _throws_points, _wastes_a_trump, _risks_points, _wins_dearly


def _leaves_the_turn_up(move: PoorMove, topic: str) -> Message | None:
    if move.best.kind != "exchange":
        return None
    return message("reason.leaves_turn_up", card=move.state.turn_up, low=move.state.rules.low)


def _best_shape(move: PoorMove) -> Shape | None:
    if move.best.kind != "declare":
        return None
    return shape_of(move.state.rules, move.state.trump, move.best.cards)


def _declares_the_wrong_one(move: PoorMove, topic: str) -> Message | None:
    chosen, shape = move.declared, _best_shape(move)
    if not (chosen and shape):
        return None
    if chosen.rule == shape.rule:
        return message("reason.wrong_copy")
    if bars(chosen, shape) and set(move.action.cards) & set(move.best.cards):
        return message("reason.shuts_out", shape=shape)
    return None


def _leaves_a_score(move: PoorMove, topic: str) -> Message | None:
    action, shape = move.action, _best_shape(move)
    if not shape or (topic != shape.rule and action.kind != "pass"):
        return None
    breaks = action.kind == "play" and action.cards[0] in move.best.cards
    return message("reason.breaks_unscored" if breaks else "reason.unscored", shape=shape)


def _spoils_a_later_score(move: PoorMove, topic: str) -> Message | None:
    chosen, cards = move.declared, face_mask(move.action.cards)
    if chosen and topic != chosen.rule:
        for shape in shapes(move.state.rules, move.state.trump).values():
            if shape.rule == topic and shape.mask & cards and bars(chosen, shape):
                return message("reason.never_then", shape=shape)
    return None


def _breaks_a_combination(move: PoorMove, topic: str) -> Message | None:
    card, best = move.action.cards[0], move.best
    if not (meld := towards(move.seen, card, topic)):
        return None
    held, size = len(meld.cards), len(meld.shape.faces)
    if best.kind == "play" and best.cards[0] in meld.cards and held < 3:
        return None
    share = "whole" if held == size else "some" if held > 1 else "half" if size == 2 else "start"
    return message(f"reason.breaks.{share}", card=card, held=held, shape=meld.shape)


def _loses_a_prize(move: PoorMove, topic: str) -> Message | None:
    seen, state, action, best, gap = move
    if move.ducks:
        return for_the_trick(state, best, topic, gap, "ducks")
    leads = best.kind == "play" and not state.trick
    if leads and beaters(seen, action.cards[0]) > beaters(seen, best.cards[0]):
        return for_the_trick(state, best, topic, gap, "riskier")
    return None


def _spends_a_needed_trump(move: PoorMove, topic: str) -> Message | None:
    state = move.state
    tricks_matter = state.rules.declare_when == "after-win" and not state.last_of_stock
    if not (move.spends_a_trump and tricks_matter) or move.best.kind != "play" or topic == "ending":
        return None
    need = "defence" if topic == "defence" else "declare"
    return message(f"reason.needed_trump.{need}", opponent=opponent(state))


def _lets_points_go(move: PoorMove, topic: str) -> Message | None:
    state = move.state
    if not move.ducks:
        return None
    if pot := card_points(state.rules, state.trick + move.action.cards):
        return message("reason.lets_go", opponent=opponent(state), points=pot)
    return message("reason.misses_home")


def _exposed(move: PoorMove, how: str) -> Message:
    card, state = move.action.cards[0], move.state
    slots = {"card": card, "points": worth(state, card), "opponent": opponent(state)}
    return message(f"reason.exposed.{how}", **slots)


def _throws_points(move: PoorMove, topic: str) -> Message | None:
    return _exposed(move, "thrown") if move.dearer and move.state.trick and not move.wins else None


def _wastes_a_trump(move: PoorMove, topic: str) -> Message | None:
    return message("reason.wastes_trump") if move.spends_a_trump else None


def _risks_points(move: PoorMove, topic: str) -> Message | None:
    if move.dearer and not move.state.trick and beaters(move.seen, move.action.cards[0]):
        return _exposed(move, "led")
    if move.dearer and move.wins and not plays_last(move.state):
        return _exposed(move, "early")
    return None


def _wins_dearly(move: PoorMove, topic: str) -> Message | None:
    both_win = move.wins and takes_trick(move.state, move.best)
    return message("reason.wins_dearly") if both_win else None
