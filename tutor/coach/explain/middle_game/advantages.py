"""What a good action achieves, in the part of its value where it gains most."""

from typing import NamedTuple

from tutor.analysis.unseen import beaters, towards
from tutor.coach.explain.comparison import Explanation
from tutor.coach.explain.middle_game.facts import (
    for_the_trick,
    in_general,
    is_trump,
    partner_is_winning,
    plays_last,
    takes_trick,
    topics_of,
    worth,
)
from tutor.engine import Action, Meld, Message, State, View, message
from tutor.engine.cards import Card, in_order
from tutor.engine.declarations import bars, declarations_open, held_melds
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import card_points
from tutor.players.appraisal import is_free
from tutor.players.tally import Parts, at_once


class GoodMove(NamedTuple):
    seen: View
    state: State
    action: Action
    worse: list[Action]
    gap: Parts
    """What it gains over the `worse` actions, part by part."""

    @property
    def worse_cards(self) -> list[Card]:
        return [other.cards[0] for other in self.worse if other.kind == "play"]

    @property
    def winning(self) -> str | None:
        """The templates' word for a reply that beats the cards so far."""
        if not takes_trick(self.state, self.action):
            return None
        return "wins" if plays_last(self.state) else "may_win"


def explain(move: GoodMove) -> Explanation:
    if move.action.kind in ("declare", "exchange"):
        return _declares(move.state, move.action)
    if not move.worse:
        return Explanation("tie", (message("reason.close"),))
    topics = topics_of(move.gap)
    found = ((topic, why) for topic in topics if (why := _reason(move, topic)))
    topic, why = next(found, None) or (topics[0], in_general(move.state, topics[0], "better"))
    return Explanation(topic, (why, *_sacrifice(move, topic)))


def _reason(move: GoodMove, topic: str) -> Message | None:
    if move.action.kind != "play":
        return _keeps(move, topic)
    detectors = {
        "tricks": (_wins_points, _feeds_partner, _saves_better_cards),
        "ending": (_wins_for_the_ending,),
    }.get(topic, (_wins_a_prize, _scores_the_seven, _keeps))
    return next(filter(None, (detect(move, topic) for detect in detectors)), None)


def _declares(state: State, action: Action) -> Explanation:
    points = round(sum(at_once(state, action).values()))
    shape, free = shape_of(state.rules, state.trump, action.cards), is_free(state, action)
    if shape is None:
        code = f"reason.exchange.{'scoring' if points else 'plain'}.{'free' if free else 'last'}"
        return Explanation("seven_exchange", (message(code, points=points),))
    larger = [
        meld.shape
        for meld in held_melds(state)
        if meld.shape.points > shape.points and set(meld.cards) & set(action.cards)
        if bars(meld.shape, shape) and not bars(shape, meld.shape)
    ]
    if larger:
        later = max(larger, key=lambda each: each.points)
        why = message("reason.scores.first", points=points, later=later)
    else:
        how = "free" if free else "plain" if shape.category == "seven" else "now"
        why = message(f"reason.scores.{how}", points=points)
    return Explanation(shape.rule, (why,))


def _wins_points(move: GoodMove, topic: str) -> Message | None:
    state, card = move.state, move.action.cards[0]
    pot, own = card_points(state.rules, state.trick), worth(state, card)
    if not move.winning or not pot + own:
        return None
    if own >= pot:
        return message(f"reason.home.{move.winning}", card=card, points=own)
    return message(f"reason.rich.{move.winning}", points=pot + own)


def _feeds_partner(move: GoodMove, topic: str) -> Message | None:
    card = move.action.cards[0]
    if not move.winning and partner_is_winning(move.state) and (own := worth(move.state, card)):
        return message("reason.partner", card=card, points=own)
    return None


def _saves_better_cards(move: GoodMove, topic: str) -> Message | None:
    if move.winning:
        return None
    state, own = move.state, worth(move.state, move.action.cards[0])
    price = "cheap" if own else "free"
    if is_trump(state, move.worse[0]) and not is_trump(state, move.action):
        return message(f"reason.saves.trumps.{price}", points=own)
    if dear := [card for card in move.worse_cards if worth(state, card) > own]:
        return message(f"reason.saves.cards.{price}", points=own, cards=in_order(dear[:2]))
    return None


def _wins_for_the_ending(move: GoodMove, topic: str) -> Message | None:
    return message(f"reason.ending.{move.winning}") if move.winning else None


def _wins_a_prize(move: GoodMove, topic: str) -> Message | None:
    seen, state, action, worse, gap = move
    if move.winning and not all(takes_trick(state, other) for other in worse):
        return for_the_trick(state, action, topic, gap, move.winning)
    risk = beaters(seen, action.cards[0])
    if not state.trick and any(risk < beaters(seen, card) for card in move.worse_cards):
        return for_the_trick(state, action, topic, gap, "safer")
    return None


def _scores_the_seven(move: GoodMove, topic: str) -> Message | None:
    if topic == "seven" and (points := at_once(move.state, move.action).get("seven")):
        return message("reason.seven_played", points=round(points))
    return None


def _keeps(move: GoodMove, topic: str) -> Message | None:
    """The combination kept, and a second if it rests on other cards."""
    if not (first := _kept(move, topic)):
        return None
    others = (_kept(move, each) for each in topics_of(move.gap))
    second = next((m for m in others if m and not set(m.cards) & set(first.cards)), None)
    goals = [
        message("reason.goal", cards=in_order(meld.cards), shape=meld.shape)
        for meld in (first, second)
        if meld
    ]
    how = move.winning or ("trump" if is_trump(move.state, move.action) else "spare")
    count = "two" if second else "one"
    return message(f"reason.keeps.{how}.{count}", first=goals[0], second=goals[-1])


def _kept(move: GoodMove, topic: str) -> Meld | None:
    """The combination of `topic` that a worse card would have spoiled, and this does not."""
    for card in move.worse_cards:
        meld = towards(move.seen, card, topic)
        if not meld or set(move.action.cards) & set(meld.cards):
            continue
        if len(meld.cards) > 1 or len(meld.shape.faces) == 2:
            return meld
    return None


def _sacrifice(move: GoodMove, topic: str) -> tuple[Message, ...]:
    """Own up to it when the card comes out of a combination that lacks one card at most."""
    seen, cards = move.seen, move.action.cards
    rules = dict.fromkeys(shape.rule for shape in shapes(seen.rules, seen.trump).values())
    melds = [towards(seen, card, rule) for card in cards for rule in rules if rule != topic]
    near = [m.shape for m in melds if m and len(m.cards) >= max(2, len(m.shape.faces) - 1)]
    if not near or not declarations_open(move.state):
        return ()
    return (message("reason.sacrifice", shape=max(near, key=lambda shape: shape.points)),)
