"""Which named idea a verdict on a declaration or an exchange illustrates. Empty for none."""

from tutor.engine import State, Verdict
from tutor.engine.cards import ACE, JACK, KING, QUEEN, TEN, Cards, Suit, face_of, rank_of, suit_of
from tutor.engine.declarations import bars, obstacle
from tutor.engine.shapes import Shape, bezique_faces


def exchange_case(state: State, verdict: Verdict) -> str:
    if verdict.legal:
        return "exchange-now" if state.phase == "declare" else "exchange-on-turn"
    if state.rules.seven_exchange == "never":
        return "exchange-never"
    if state.stock_gone:
        return "exchange-late"
    return (
        "exchange-for-seven" if verdict.code == "verdict.exchange.same_card" else "exchange-moment"
    )


def no_combination(state: State, faces: Cards, verdict: Verdict) -> str:
    ranks = sorted(map(rank_of, faces))
    if state.rules.declare_when == "never":
        return "nothing-declared"
    if len(faces) == 1:
        lone = {(state.rules.low, "seven"): "seven-plain", (ACE, "trump_ace"): "ace-plain"}
        plain = suit_of(faces[0]) != state.trump
        return lone.get((ranks[0], verdict.rule), "") if plain else ""
    if verdict.rule == "bezique_cards":
        melds = state.seats[state.to_move].melds
        if any(m.shape.category == "bezique" and set(faces) & set(m.shape.faces) for m in melds):
            return ""  # a used card as well as a wrong one would be two traps at once
        shared = set(faces) & set(bezique_faces(state.rules, state.trump))
        return "double-wrong" if len(faces) > 2 else "bezique-half" if shared else "bezique-wrong"
    if verdict.rule == "marriage" and len(set(map(suit_of, faces))) > 1:
        return "marriage-mixed"
    if len(faces) == 4 and len(set(ranks)) == 1 and verdict.rule != "four_suits":
        return "tens-no" if ranks[0] == TEN else "four-low"
    if verdict.rule == "runs":
        by_power = sorted(state.rules.power[rank] for rank in ranks)
        in_trick_order = by_power[-1] - by_power[0] == len(ranks) - 1
        return "run-ten-high" if TEN in ranks and in_trick_order else "run-gap"
    if verdict.rule == "plain_sequence" and set(ranks) == {ACE, TEN, KING, QUEEN, JACK}:
        return "sequence-plain"
    if verdict.rule == "sequence":
        return "sequence-short" if state.rules.sequence else "run-none"
    return ""


def wrong_moment(state: State, shape: Shape) -> str:
    why = obstacle(state, shape)
    if why is None:
        return ""
    if shape.category == "seven":
        return "exchange-late" if why == "too-late" else "exchange-moment"
    if why == "too-late":
        return "moment-late"
    return "moment-replying" if state.trick else "moment-leading"


def with_a_past(state: State, shape: Shape, verdict: Verdict, slots: dict[str, object]) -> str:
    """The case that earlier declarations make, if any. Adds the card and its past to `slots`."""
    melds = state.seats[state.to_move].melds
    past = [
        (card, meld.shape) for meld in melds[::-1] for card in meld.cards if card in verdict.cards
    ]
    if not past:
        again = any(meld.shape.mask == shape.mask for meld in melds)
        fresh_again = {"suit": "marriage-second", "bezique": "bezique-second"}
        return fresh_again.get(shape.category, "") if again and shape.level == 1 else ""
    card, earlier = max(past, key=lambda p: (bars(p[1], shape), p[1].category == shape.category))
    slots |= {"card": card, "earlier": earlier}
    if not verdict.legal:
        return _barred(shape, earlier, verdict)
    if earlier.category != shape.category:
        return "ace-then-more" if earlier.category == "ace" else "shared"
    if shape.category == "suit":
        return "sequence-after-marriage"
    used = {card for card, each in past if each.category == shape.category}
    return "double-joined" if len(used) == len(shape.faces) else "double-after-single"


def _barred(shape: Shape, earlier: Shape, verdict: Verdict) -> str:
    if verdict.rule == "join_beziques":
        return "double-not-joined"
    if shape.category in ("seven", "ace"):
        return f"{shape.category}-used"
    if len(verdict.cards) > 1:
        return "counted-once"
    if shape.category == "four":
        return "fifth"
    if shape.category == "bezique":
        return "single-after-double" if earlier.level > shape.level else "bezique-used"
    if shape.level == 1:
        return "remarriage" if earlier.level == 1 else "marriage-after-sequence"
    return "run-used" if shape.rule == "runs" else "sequence-used"


def fresh(state: State, shape: Shape) -> str:
    """The case of an allowed declaration whose cards have no past."""
    if shape.category in ("seven", "ace"):
        return f"{shape.category}-shown"
    if shape.rule == "runs":
        return "run-ten-low" if TEN in map(rank_of, shape.faces) else "run"
    if shape.category == "bezique":
        return "bezique" if shape.level == 1 else "double"
    if shape.category == "four":
        twins = len(set(map(face_of, shape.faces))) < len(shape.faces)
        return "tens" if rank_of(shape.faces[0]) == TEN else "four-twins" if twins else "four"
    if shape.level > 1:
        return "sequence"
    if state.stock_gone:
        return "moment-late-allowed"
    if state.phase == "declare" and state.last_of_stock:
        return "moment-last-chance"
    if state.trick:
        return "moment-own-turn"
    return marriage_case(state, suit_of(shape.faces[0]))


def marriage_case(state: State, suit: Suit) -> str:
    return "marriage-royal" if suit == state.trump else "marriage"
