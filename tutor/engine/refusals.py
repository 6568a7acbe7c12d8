"""The wording of verdicts on cards, moments and replies. Nothing here decides anything."""

from tutor.engine.cards import (
    RANK_NAMES,
    SEVEN,
    SUIT_NAMES,
    Card,
    Cards,
    face_of,
    in_order,
    make_face,
    rank_of,
    sign,
    signs,
    suit_of,
)
from tutor.engine.declarations import Obstacle, bars, used_card
from tutor.engine.shapes import Shape, shapes
from tutor.engine.state import State, Verdict
from tutor.engine.tricks import Demand, duty_rule, winner
from tutor.words.english import listed


def a_shape(shape: Shape) -> str:
    """A combination's name with its article, if it takes one."""
    if shape.family in ("four", "bezique"):
        return shape.name
    return f"the {shape.name}" if len(shape.faces) == 1 else f"a {shape.name}"


def not_held(card: Card, held: int = 0) -> Verdict:
    how_many = ("no", "only one", "only two")[held]
    return Verdict(False, "hand", f"You hold {how_many} {sign(card)}.", cards=(card,))


def not_drawn(state: State) -> Verdict:
    then = "then lead" if state.turn_up is None else "then draw, and only then lead"
    return Verdict(False, "draw", f"You have just won a trick: declare or pass first, {then}.")


def wrong_reply(state: State, card: Card, allowed: Cards, demand: Demand) -> Verdict:
    led = SUIT_NAMES[suit_of(state.trick[0])]
    when = "The stock is gone, so" if state.turn_up is None else "Under these rules"
    options = listed(dict.fromkeys(map(sign, in_order(allowed))), "or")
    if demand == "trump" or suit_of(allowed[0]) != suit_of(state.trick[0]):
        duty = f"with no {led} you must play a trump"
        duty += ", and one that wins if you can" * (demand == "win")
    elif suit_of(card) != suit_of(state.trick[0]):
        duty = f"you must follow suit: {led} were led and you hold {led}"
    else:
        best = state.trick[winner(state.rules, state.trump, state.trick)]
        duty = f"you must win the trick if you can, and you can beat {sign(best)}"
    reason = f"{when} {duty}. Play {options}, not {sign(card)}."
    return Verdict(False, duty_rule(state), reason, cards=(card, *allowed))


def right_reply(state: State, card: Card, demand: Demand) -> str:
    led = SUIT_NAMES[suit_of(state.trick[0])]
    if getattr(state.rules, duty_rule(state)) == "free":
        when = "In this game" if state.turn_up is None else "While there is a stock"
        return f"{when} you may reply with any card."
    if suit_of(card) == suit_of(state.trick[0]):
        return f"{sign(card)} follows suit."
    if demand == "any":
        return f"You have no {led} and need not trump, or cannot, so any card will do."
    return f"You have no {led}, so you trump with {sign(card)}."


def wrong_moment(state: State, obstacle: Obstacle, shape: Shape, cards: Cards) -> Verdict:
    if shape.family == "seven":
        return wrong_moment_for_seven(state, obstacle)
    start = f"{signs(shape.faces)} would be {a_shape(shape)}, but"
    if obstacle == "too-late":
        reason = f"{start} nothing can be declared once the stock is gone."
        return Verdict(False, "declare_late", reason, cards=cards)
    reason = f"{start} you may declare only just after winning a trick, before you draw."
    if obstacle == "never":
        reason = f"{start} nothing is declared in this game."
    return Verdict(False, "declare_when", reason, cards=cards)


def wrong_moment_for_seven(state: State, obstacle: Obstacle) -> Verdict:
    seven = make_face(SEVEN, state.trump)
    verbs = "exchanged or shown" if state.rules.seven else "exchanged"
    start = f"{sign(seven)}, the seven of trumps, can be {verbs} only"
    reason = {
        "never": f"In {state.rules.name} the seven of trumps is an ordinary card: it cannot be "
        "exchanged for the turn-up.",
        "too-late": f"{start} while there is a stock, and it is too late now.",
        "not-won": f"{start} just after winning a trick, before you draw.",
        "not-on-lead": f"{start} when you are on lead, and you are replying to a lead.",
    }[obstacle]
    return Verdict(False, "seven_exchange", reason, cards=(seven,))


def no_exchange(state: State) -> Verdict:
    seven = make_face(SEVEN, state.trump)
    if seven not in map(face_of, state.seats[state.to_move].hand):
        reason = f"Only {sign(seven)}, the seven of trumps, takes the turn-up, and you have none."
    else:
        reason = f"The turn-up is already {sign(seven)}, so there is nothing to exchange yours for."
    return Verdict(False, "seven_exchange", reason, cards=(seven,))


def used_before(state: State, shape: Shape, cards: Cards) -> Verdict:
    melds = state.seats[state.to_move].melds
    blame = used_card(melds, shape, cards)
    if blame is None:
        reason = (
            f"{signs(cards)} have all scored already, as two single beziques. Under these rules "
            "double bezique needs at least one card that has not been in a bezique."
        )
        return Verdict(False, "join_beziques", reason, cards=cards)
    card, meld = blame
    earlier = meld.shape
    if shape.family == "seven":
        reason = f"This {sign(card)} has been shown already, and each seven scores only once."
        return Verdict(False, "seven", reason, cards=(card,))
    if set(cards) == set(meld.cards):
        reason = f"You have already scored {signs(cards)} as {a_shape(earlier)}: it counts once."
        return Verdict(False, "reuse", reason, cards=cards)
    if shape.family == "ace":
        why = "the ace of trumps scores alone only before it has been in a combination"
    elif earlier.level > shape.level:
        why = f"a card cannot go down from the larger combination to {a_shape(shape)}"
    elif shape.family == "suit":
        why = "cannot marry again" if shape.level == 1 else "cannot be in a second sequence"
    elif shape.family == "four":
        why = f"a second four needs four fresh {RANK_NAMES[rank_of(card)]}s"
    else:
        why = f"cannot make {shape.name} again with another partner"
    reason = f"This {sign(card)} has already scored in {a_shape(earlier)}, and {why}."
    past = [meld.shape for meld in melds if card in meld.cards]
    still_open = dict.fromkeys(
        a_shape(other)
        for other in shapes(state.rules, state.trump).values()
        if face_of(card) in other.faces
        and other.rule != "runs"
        and not any(bars(each, other) for each in past)
    )
    if still_open:
        reason += f" It can still join {listed(still_open, 'or')}."
    return Verdict(False, "trump_ace" if shape.family == "ace" else "reuse", reason, cards=(card,))
