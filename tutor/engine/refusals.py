"""The reasons for verdicts on cards, moments and replies. Nothing here decides anything."""

from tutor.engine.cards import Card, Cards, face_of, in_order, rank_of, suit_of
from tutor.engine.declarations import (
    Obstacle,
    bars,
    joins_singles,
    lacks_fresh_card,
    other_levels,
    seven_of_trumps,
    used_card,
)
from tutor.engine.message import Message, message
from tutor.engine.no_combination import no_combination
from tutor.engine.reforming import may_reform
from tutor.engine.shapes import Shape, shape_of, shapes
from tutor.engine.state import State, Verdict
from tutor.engine.tricks import Demand, duty_rule, winner


def refusal(rule: str, *reasons: Message, cards: Cards = ()) -> Verdict:
    return Verdict(False, rule, reasons, cards=cards)


def not_held(card: Card, held: int = 0) -> Verdict:
    code = "verdict.too_few_held" if held else "verdict.not_held"
    return refusal("hand", message(code, card=card, held=held), cards=(card,))


def not_drawn(state: State) -> Verdict:
    code = "verdict.pass.before_leading" if state.stock_gone else "verdict.pass.before_drawing"
    return refusal("draw", message("verdict.pass.for_partner" if state.passed else code))


def not_from_hand(state: State, faces: Cards) -> Verdict:
    shape = shape_of(state.rules, state.trump, faces)
    if shape is None:
        return no_combination(state.rules, state.trump, faces)
    return wrong_moment(state, "automatic", shape, faces)


def right_declaration(state: State, shape: Shape, cards: Cards) -> tuple[Message, ...]:
    reasons = [message("verdict.declared", cards=cards, shape=shape)]
    if used_card(state.seats[state.to_move].melds, shape, cards):
        reasons.append(message("verdict.formed_again"))
    if shape.makes_trumps:
        reasons.append(message("verdict.makes_trumps", suit=suit_of(cards[0])))
    return tuple(reasons)


def wrong_reply(state: State, card: Card, allowed: Cards, demand: Demand) -> Verdict:
    led, rule = suit_of(state.trick[0]), duty_rule(state)
    if suit_of(allowed[0]) != led:
        duty = "overtrump" if demand == "win" else "trump"
    else:
        duty = "win" if suit_of(card) == led else "follow"
    best = state.trick[winner(state.rules, state.trump, state.trick)]
    return refusal(
        rule,
        message(f"verdict.must.{duty}.{rule}", led=led, best=best),
        message("verdict.reply.instead", allowed=in_order(allowed), card=card),
        cards=(card, *allowed),
    )


def right_reply(state: State, card: Card, demand: Demand) -> Message:
    led, rule = suit_of(state.trick[0]), duty_rule(state)
    if getattr(state.rules, rule) == "free":
        return message(f"verdict.reply.free.{rule}")
    if suit_of(card) == led:
        return message("verdict.reply.follows", card=card)
    if demand == "any":
        return message("verdict.reply.void", led=led)
    return message("verdict.reply.trumps", led=led, card=card)


def wrong_moment(state: State, obstacle: Obstacle, shape: Shape, cards: Cards) -> Verdict:
    if shape.category == "seven":
        return wrong_moment_for_seven(state, obstacle)
    rule = "declare_late" if obstacle == "too-late" else "declare_when"
    why = _why(state, obstacle)
    return refusal(rule, message(f"verdict.moment.{why}", shape=shape), cards=cards)


def _why(state: State, obstacle: Obstacle) -> str:
    """The mover may have won the trick after all, and just have spent its one score."""
    seven_counts = state.rules.seven_exchange == "after-win"
    spent = any(
        seven_counts or (event.kind == "declare" and len(event.cards) > 1)
        for event in state.events
        if event.kind in ("declare", "exchange") and event.seat == state.to_move
    )
    return "spent" if obstacle == "not-won" and spent else obstacle


def wrong_moment_for_seven(state: State, obstacle: Obstacle) -> Verdict:
    rules, seven = state.rules, seven_of_trumps(state)
    if seven is None or not rules.turn_up:
        return refusal("seven_exchange", message("verdict.exchange.no_turn_up"))
    use = "show" if rules.seven and obstacle != "never" else "exchange"
    why = _why(state, obstacle)
    reason = message(f"verdict.{use}.{why}", card=seven, low=rules.low, game=rules.name)
    return refusal("seven_exchange", reason, cards=(seven,))


def no_exchange(state: State) -> Verdict:
    seven = seven_of_trumps(state)
    assert seven is not None, "there is a turn-up, and so there are trumps"
    held = seven in map(face_of, state.seats[state.to_move].hand)
    code = "verdict.exchange.same_card" if held else "verdict.exchange.not_held"
    return refusal("seven_exchange", message(code, card=seven, low=state.rules.low), cards=(seven,))


def used_before(state: State, shape: Shape, cards: Cards) -> Verdict:
    rules, melds = state.rules, state.seats[state.to_move].melds
    blame = used_card(melds, shape, cards)
    if blame and may_reform(rules, shape):
        blame = used_card(other_levels(melds, shape), shape, cards)
        if not blame and not joins_singles(rules, melds, shape, cards):
            reason = message(f"verdict.used.unbroken.{rules.reform}", cards=cards, shape=shape)
            return refusal("reform", reason, cards=cards)
    if blame is None:
        if lacks_fresh_card(rules, melds, cards):
            reason = message("verdict.used.no_fresh_card", cards=cards, shape=shape)
            return refusal("fresh_card", reason, cards=cards)
        code = "verdict.used.joined_singles" if shape.level == 2 else "verdict.used.joined_lower"
        return refusal("join_beziques", message(code, cards=cards, shape=shape), cards=cards)
    card, meld = blame
    if shape.category == "seven":
        reason = message("verdict.used.seven", card=card, low=state.rules.low)
        return refusal("seven", reason, cards=(card,))
    if set(cards) == set(meld.cards):
        reason = message("verdict.used.same_cards", cards=cards, earlier=meld.shape)
        return refusal("reuse", reason, cards=cards)
    case = _bar(meld.shape, shape)
    code = f"verdict.used.{case}"
    reasons = [message(code, card=card, rank=rank_of(card), earlier=meld.shape, shape=shape)]
    if still_open := _still_open(state, card):
        reasons.append(message("verdict.used.still_open", shapes=still_open))
    rule = {"trump_ace": "trump_ace", "growing": "marriage_sequence"}.get(case, "reuse")
    return refusal(rule, *reasons, cards=(card,))


def _bar(earlier: Shape, later: Shape) -> str:
    """Which case of the rule of reuse keeps a card of `earlier` out of `later`."""
    if later.category == "ace":
        return "trump_ace"
    if earlier.level > later.level:
        return "going_down"
    if earlier.level < later.level:
        return "growing"
    if later.category == "suit":
        return "marriage" if later.level == 1 else "sequence"
    return later.category


def _still_open(state: State, card: Card) -> tuple[Shape, ...]:
    past = [meld.shape for meld in state.seats[state.to_move].melds if card in meld.cards]
    return tuple(
        other
        for other in shapes(state.rules, state.trump).values()
        if face_of(card) in other.faces
        and other.rule != "runs"
        and not any(bars(each, other) for each in past)
    )
