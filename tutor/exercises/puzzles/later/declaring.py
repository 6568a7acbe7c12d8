"""The idea behind a verdict on a declaration or an exchange, under the later rules."""

from tutor.engine import State, Verdict
from tutor.engine.cards import TEN, Cards, face_of, rank_of, suit_of
from tutor.engine.declarations import bars, obstacle, seven_obstacle, used_card
from tutor.engine.reforming import may_reform
from tutor.engine.shapes import Shape, bezique_faces, shape_of
from tutor.exercises.puzzles.idea_themes import PuzzleIdea
from tutor.exercises.puzzles.later.telling import replacing, told

Slots = dict[str, object]


def exchange_idea(state: State, verdict: Verdict) -> PuzzleIdea | None:
    if state.rules.seven_exchange == "first-turn" and not state.stock_gone:
        late = seven_obstacle(state) == "not-first"
        case = "first-turn-yes" if verdict.legal else "first-turn-no" if late else ""
    elif state.rules.fresh_card and verdict.legal:
        case = "dix-now" if verdict.rule == "seven_exchange" else "dix-second"
    else:
        early = state.rules.fresh_card and seven_obstacle(state) == "not-won"
        case = "dix-wait" if early else ""
    return told(state, case, turn_up=state.turn_up) if case else None


def declaration_idea(state: State, faces: Cards, verdict: Verdict) -> PuzzleIdea | None:
    shape = shape_of(state.rules, state.trump, faces)
    slots: Slots = {"cards": faces, "suit": suit_of(faces[0]), "rank": rank_of(faces[0])}
    if shape is None:
        case = _no_shape(state, faces, verdict, slots)
    elif state.rules.from_tricks:
        case = "from-hand"
    elif obstacle(state, shape) or shape.category == "seven":
        case = ""
    elif verdict.legal:
        case = _allowed(state, shape, verdict.cards, slots)
    else:
        case = _refused(state, shape, verdict, slots)
    if not case:
        return None
    found = told(state, case, shape=shape, **slots)
    if shape and case == "unbroken":
        return found._replace(case=f"{case} {shape.category}")
    if case == "partners-change" and not _two_couples(state, faces):
        return found._replace(case=f"{case} unmarked")
    return found


def _two_couples(state: State, faces: Cards) -> bool:
    """Whether both couples are on the table, so that its marks tell the whole story."""
    seat = state.seats[state.to_move]
    married = {card for meld in seat.melds if _is_marriage(meld.shape) for card in meld.cards}
    held = [face_of(card) for card in seat.hand if card in married]
    return all(held.count(face) >= 2 for face in faces)


def _no_shape(state: State, faces: Cards, verdict: Verdict, slots: Slots) -> str:
    rules, ranks = state.rules, set(map(rank_of, faces))
    if verdict.rule == "four_suits":
        slots["missing"] = next(suit for suit in range(4) if suit not in map(suit_of, faces))
        return "suit-missing"
    if state.trump is None or len(ranks) > 1 or max(map(faces.count, faces)) < len(faces) - 1:
        return ""
    if ranks == {TEN}:
        return "tens-plain" if len(faces) == 4 and any(rules.trump_fours) else ""
    return "five-plain" if len(faces) == 5 and any(rules.trump_fives) else ""


def _refused(state: State, shape: Shape, verdict: Verdict, slots: Slots) -> str:
    rules, melds = state.rules, state.seats[state.to_move].melds
    if verdict.rule == "fresh_card":
        return "no-fresh-card"
    if verdict.rule == "reform":
        return _unbroken(state, shape, verdict.cards)
    past = [m.shape for m in melds if bars(m.shape, shape) and verdict.cards[0] in m.cards]
    if not past:
        return ""
    earlier = max(past, key=lambda each: each.level)
    slots |= {"card": verdict.cards[0], "earlier": earlier}
    if state.passed:
        return "passed-spent"
    if verdict.rule == "marriage_sequence":
        return "no-growing"
    if earlier.level > shape.level and (rules.reform == "any" or earlier.level > 2):
        as_in_bezique = shape.category == "bezique" and earlier.level == 2
        return "" if as_in_bezique else f"down-{shape.category}"
    if earlier.level == shape.level and rules.scores_again and not may_reform(rules, shape):
        return "only-the-double" if len(verdict.cards) == 1 else ""
    return ""


def _unbroken(state: State, shape: Shape, cards: Cards) -> str:
    """It is a trap only if the combination that scored is whole, and there is a card to spare."""
    hand, rules = state.seats[state.to_move].hand, state.rules
    _, earlier = used_card(state.seats[state.to_move].melds, shape, cards) or (None, None)
    alike = {card for card in hand if face_of(card) in shape.faces}
    if earlier is None or not set(earlier.cards) <= set(hand) or alike <= set(earlier.cards):
        return ""
    if rules.change_partners and _is_marriage(shape):
        return "unbroken-marriage"
    return "unbroken" if rules.reform == "any" else "unbroken-double"


def _allowed(state: State, shape: Shape, cards: Cards, slots: Slots) -> str:
    rules, melds = state.rules, state.seats[state.to_move].melds
    if state.passed:
        return "passed"
    if used_card(melds, shape, cards):
        return _again(state, shape, cards, slots)
    if rules.fresh_card:
        return _with_a_fresh_card(state, shape, cards, slots)
    if shape.category == "bezique" and shape.level > 2:
        slots["pairs"] = shape.level
        return "many-pairs"
    if shape.category == "four" and any(rules.trump_fours):
        if shape.level > 1:
            return "trump-five" if len(cards) > 4 else "trump-four"
        if len(set(map(face_of, cards))) == 1:
            return "alike-early" if state.trump is None else "alike-plain"
    if not rules.turn_up:
        return _by_trumps(state, shape)
    if rules.marriage_sequence == "neither":
        return _one_pack(state, shape)
    return ""


def _again(state: State, shape: Shape, cards: Cards, slots: Slots) -> str:
    seat = state.seats[state.to_move]
    broken = [
        meld.cards
        for meld in seat.melds
        if (meld.shape.category, meld.shape.level) == (shape.category, shape.level)
        and set(meld.cards) & set(cards)
    ]
    if _is_marriage(shape) and all(any(card in each for each in broken) for card in cards):
        return "partners-change"
    last = broken[-1]
    played, new = [c for c in last if c not in cards], [c for c in cards if c not in last]
    if set(played) & set(seat.hand) or not 0 < len(played) == len(set(map(face_of, new))):
        return ""
    slots |= {"played": tuple(played), "new": replacing(played, new)}
    if state.rules.reform != "any":
        return "again-double"
    return "again-marriage" if _is_marriage(shape) else f"again-{shape.category}"


def _is_marriage(shape: Shape) -> bool:
    return shape.category == "suit" and shape.level == 1


def _with_a_fresh_card(state: State, shape: Shape, cards: Cards, slots: Slots) -> str:
    down = {card for meld in state.seats[state.to_move].melds for card in meld.cards}
    fresh = slots["fresh"] = tuple(card for card in cards if card not in down)
    if len(fresh) == 1:
        return "one-fresh-card"
    if shape.category == "four" and shape.level == 1 and state.rules.four_suits:
        return "each-suit"
    return "small-prize" if shape.level == 2 else ""


def _by_trumps(state: State, shape: Shape) -> str:
    if shape.makes_trumps:
        return "marriage-makes" if shape.level == 1 else "sequence-makes"
    if state.trump is None:
        return "before-trumps"
    return {"marriage": "trumps-taken", "plain_sequence": "sequence-plain-suit"}.get(shape.rule, "")


def _one_pack(state: State, shape: Shape) -> str:
    if shape.category == "bezique":
        in_trumps = state.trump in set(map(suit_of, bezique_faces(state.rules, state.trump)))
        return "couple-fixed" if in_trumps else ""
    return "five-cards" if shape.category == "suit" and shape.level > 1 else ""
