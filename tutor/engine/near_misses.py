"""Why some cards make no combination: what the player probably meant, and what is wrong."""

from collections import Counter
from typing import TypeAlias

from tutor.engine.cards import (
    ACE,
    JACK,
    KING,
    QUEEN,
    RANK_LETTERS,
    RANK_NAMES,
    SEVEN,
    SUIT_NAMES,
    Cards,
    Suit,
    face_mask,
    face_of,
    in_order,
    make_face,
    rank_of,
    sign,
    signs,
    suit_of,
)
from tutor.engine.refusals import a_shape
from tutor.engine.rules import Rules
from tutor.engine.shapes import FOUR_RULES, RUN_ORDER, SEQUENCE_RANKS, bezique_faces, shapes
from tutor.engine.state import Verdict
from tutor.words.english import listed

_Miss: TypeAlias = tuple[str, str] | None
"""The rule that refuses, and the reason."""


def near_miss(rules: Rules, trump: Suit, cards: Cards) -> Verdict:
    """The refusal for cards that are not one of the game's shapes."""
    faces = in_order(map(face_of, cards))
    if not faces:
        return Verdict(False, "declare_when", "Choose the cards that you want to declare.")
    for diagnose in _DIAGNOSES:
        if miss := diagnose(rules, trump, faces):
            return Verdict(False, *miss, cards=cards)
    reason = f"{signs(faces)}: not a combination in {rules.name}."
    return Verdict(False, "declare_when", reason, cards=cards)


def _nothing_declared(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    if rules.declare_when != "never":
        return None
    return "declare_when", f"Nothing is declared in {rules.name}, so {signs(faces)} cannot score."


def _too_many_copies(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    face, count = Counter(faces).most_common(1)[0]
    if count <= rules.packs:
        return None
    return "packs", f"{rules.name} has only {('one', 'two')[rules.packs - 1]} {sign(face)}."


def _lone_card(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    if len(faces) > 1:
        return None
    card, rank = faces[0], rank_of(faces[0])
    if (rank == SEVEN and rules.seven) or (rank == ACE and rules.trump_ace):
        if rank == SEVEN and rules.seven_exchange == "never":
            return "seven_exchange", f"In {rules.name} no seven is shown, so {sign(card)} is not."
        reason = (
            f"Only the {RANK_NAMES[rank]} of trumps scores by itself. That is "
            f"{sign(make_face(rank, trump))}, not {sign(card)}."
        )
        return "seven" if rank == SEVEN else "trump_ace", reason
    if card == make_face(SEVEN, trump):
        return "seven", f"In {rules.name} showing {sign(card)}, the trump seven, scores nothing."
    return "declare_when", f"{sign(card)} scores nothing by itself."


def _one_rank(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    rank = rank_of(faces[0])
    if len(faces) < 3 or any(rank_of(face) != rank for face in faces):
        return None
    name, rule = f"{RANK_NAMES[rank]}s", FOUR_RULES.get(rank)
    if rule is None or not getattr(rules, rule):
        reason = f"{signs(faces)}: four {name} are not a combination in {rules.name}."
        return rule or "declare_when", reason
    if len(faces) != 4:
        return rule, f"{signs(faces)}: you need exactly four {name}, not {len(faces)}."
    twice = Counter(faces).most_common(1)[0][0]
    reason = f"Here four {name} must be one of each suit, and you show two {sign(twice)}."
    return "four_suits", reason


def _queen_and_jack(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    ranks = sorted(map(rank_of, faces))
    if ranks not in ([JACK, QUEEN], [JACK, JACK, QUEEN, QUEEN]):
        return None
    if not rules.bezique:
        return "bezique", f"{signs(faces)}: {rules.name} has no score for a queen with a jack."
    queen, jack = bezique_faces(rules, trump)
    pair = f"{sign(queen)} with {sign(jack)}"
    if set(faces) == {queen, jack}:
        return "double_bezique", f"{rules.name} has no double bezique: declare {pair} singly."
    if rules.bezique_cards == "by-trump":
        start = f"With {SUIT_NAMES[trump]} as trumps, bezique is {pair}"
    else:
        start = f"Under these rules bezique is always {pair}"
    double = ", and double bezique is two of each" * (len(faces) == 4)
    return "bezique_cards", f"{start}{double}. {signs(faces)} will not do."


def _king_and_queen(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    if sorted(map(rank_of, faces)) != [QUEEN, KING]:
        return None
    if suit_of(faces[0]) == suit_of(faces[1]):
        rule = "royal_marriage" if suit_of(faces[0]) == trump else "marriage"
        return rule, f"{signs(faces)}: this marriage scores nothing in {rules.name}."
    both = listed(map(sign, faces))
    return "marriage", f"A marriage is a king and a queen of the same suit, and {both} differ."


def _one_suit(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    suit = suit_of(faces[0])
    if len(set(faces)) < 3 or any(suit_of(face) != suit for face in faces):
        return None
    if rules.runs:
        order = " ".join(RANK_LETTERS[rank] for rank in RUN_ORDER)
        reason = (
            f"A sequence is three to five neighbours in the order {order}, with the ten below "
            f"the jack. {signs(faces)} is not one."
        )
        return "runs", reason
    if not rules.sequence and not rules.plain_sequence:
        return "sequence", f"{signs(faces)}: {rules.name} has no sequences."
    if not set(map(rank_of, faces)) <= set(SEQUENCE_RANKS):
        ranks = " ".join(RANK_LETTERS[rank] for rank in SEQUENCE_RANKS)
        where = "one suit" if rules.plain_sequence else "trumps"
        return "sequence", f"{signs(faces)} is no sequence. Only {ranks} of {where} is one."
    if suit != trump and not rules.plain_sequence:
        reason = (
            f"A sequence scores only in trumps. {signs(faces)} are {SUIT_NAMES[suit]}, and "
            f"{SUIT_NAMES[trump]} are trumps."
        )
        return "plain_sequence", reason
    needed = [make_face(rank, suit) for rank in SEQUENCE_RANKS]
    missing = [sign(face) for face in needed if face not in faces]
    fault = f"You have left out {listed(missing)}." if missing else "Add nothing to them."
    return "sequence", f"The sequence is exactly {signs(needed)}. {fault}"


def _nearest(rules: Rules, trump: Suit, faces: Cards) -> _Miss:
    """The combination with most cards in common, if it is only a card or two away."""
    mask = face_mask(faces)
    known = [shape for shape in shapes(rules, trump).values() if len(shape.faces) > 1]
    if inside := [shape for shape in known if shape.mask & mask == shape.mask]:
        shape = max(inside, key=lambda each: each.points)
        reason = (
            f"{signs(faces)} is not one combination. Declare one at a time, with only its own "
            f"cards: {signs(shape.faces)} is {a_shape(shape)}."
        )
        return "declare_when", reason
    close = [shape for shape in known if (shape.mask & mask).bit_count() >= max(2, len(faces) - 1)]
    if not close:
        return None
    shape = min(close, key=lambda each: (each.mask ^ mask).bit_count())
    if shape.family == "four":
        wanted = f"{shape.name.capitalize()} takes {shape.name} and no other card."
    else:
        wanted = f"For {a_shape(shape)} you need exactly {signs(shape.faces)}."
    return shape.rule, f"{signs(faces)} is not a combination. {wanted}"


# The first that recognises the cards explains them.
_DIAGNOSES = (
    _nothing_declared,
    _too_many_copies,
    _lone_card,
    _one_rank,
    _queen_and_jack,
    _king_and_queen,
    _one_suit,
    _nearest,
)
