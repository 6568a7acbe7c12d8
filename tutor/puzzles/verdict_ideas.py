"""Why a ruling on a declaration or an exchange holds: the idea behind each verdict of the engine.

`_IDEAS` is keyed by the verdict's code. An idea is named by a *case*, whose sentences are in
`text/templates/idea.toml` and whose themes are in `ideas.toml`.
"""

from collections.abc import Callable

from tutor.engine import Rules, State, ask
from tutor.engine.cards import NINE, SEVEN, SUITS, TEN, Cards, face_of, is_red, rank_of, suit_of
from tutor.engine.declarations import bars, is_marriage, used_card
from tutor.engine.shapes import SEQUENCE_RANKS, Shape, bezique_faces, shape_of
from tutor.puzzles.idea_themes import PuzzleIdea, idea, replacements
from tutor.puzzles.rulings import named_faces


class _Ruling:
    def __init__(self, state: State, action: str) -> None:
        seat = state.seats[state.to_move]
        self.state, self.rules, self.verdict = state, state.rules, ask(state, action)
        self.hand, self.melds = seat.hand, seat.melds
        self.faces = named_faces(action)
        """Those asked about. There are none in a question about the exchange."""
        self.slots: dict[str, object] = {"turn_up": state.turn_up, "cards": self.faces}
        """Values for the idea's sentence. The function that picks the case may add some."""

    @property
    def shape(self) -> Shape:
        """Only for a verdict on cards that do make a combination."""
        shape = shape_of(self.rules, self.state.trump, self.faces or self.verdict.cards)
        assert shape
        return shape


def verdict_idea(state: State, action: str) -> PuzzleIdea | None:
    """None if we have no sentence for this verdict that is true under these rules."""
    ruling = _Ruling(state, action)
    if faces := ruling.faces:
        shape = shape_of(state.rules, state.trump, faces)
        pair = bezique_faces(state.rules, state.trump)
        ruling.slots.update(suit=suit_of(faces[0]), rank=rank_of(faces[0]), pair=pair, shape=shape)
    entry = _IDEAS.get(ruling.verdict.code, "")
    case = entry if isinstance(entry, str) else entry(ruling)
    assumptions = [holds for holds, cases in _ASSUMPTIONS.items() if case in cases]
    if not case or not all(holds(state.rules) for holds in assumptions):
        return None
    # A four made with cards from other classes looks like a fifth king, and is allowed.
    more = ["fifth-king"] if case == "shared" and ruling.shape.category == "four" else []
    found = idea(state, case, *more, **ruling.slots)
    return found._replace(case=f"{case} {ruling.shape.category}") if case == "unbroken" else found


# Declarations that are allowed


def _allowed(ruling: _Ruling) -> str:
    if ruling.shape.category == "seven":
        if ruling.faces:
            return "seven-shown"
        return "dix-second" if _has_dix(ruling.rules) else ""
    if ruling.state.passed:
        return "passed"
    if used_card(ruling.melds, ruling.shape, ruling.verdict.cards):
        return _formed_again(ruling)
    return _special_rule(ruling) or _with_earlier_cards(ruling) or _first_time(ruling)


def _formed_again(ruling: _Ruling) -> str:
    shape, cards = ruling.shape, ruling.verdict.cards
    earlier = [
        meld.cards
        for meld in ruling.melds
        if (meld.shape.category, meld.shape.level) == (shape.category, shape.level)
        and set(meld.cards) & set(cards)
    ]
    if is_marriage(shape) and set(cards) <= set().union(*earlier):
        return "partners-change"
    played = [card for card in earlier[-1] if card not in cards]
    new = [card for card in cards if card not in earlier[-1]]
    if not played or set(played) & set(ruling.hand) or len(played) != len(set(map(face_of, new))):
        return ""
    ruling.slots.update(played=tuple(played), new=replacements(played, new))
    if ruling.rules.reform == "double-bezique":
        return "again-double"
    by_category = {"suit": "again-suit", "four": "again-four", "bezique": "again-bezique"}
    return "again-marriage" if is_marriage(shape) else by_category[shape.category]


def _special_rule(ruling: _Ruling) -> str:
    """The case, if the declaration turns on a rule that only some games have."""
    rules, shape, trump = ruling.rules, ruling.shape, ruling.state.trump
    if rules.fresh_card:
        return _with_a_fresh_card(ruling)
    if shape.category == "bezique" and shape.level > 2:
        ruling.slots["pairs"] = shape.level
        return "many-pairs"
    if shape.category == "four" and any(rules.trump_fours) and len(set(shape.faces)) == 1:
        plain = "alike-early" if trump is None else "alike-plain"
        return {"trump_fours": "trump-four", "trump_fives": "trump-five"}.get(shape.rule, plain)
    if shape.makes_trumps:
        return "marriage-makes" if is_marriage(shape) else "sequence-makes"
    if trump is None:
        return "before-trumps"
    if not rules.turn_up:
        by_rule = {"marriage": "trumps-taken", "plain_sequence": "sequence-plain-suit"}
        return by_rule.get(shape.rule, "")
    if rules.marriage_sequence == "neither" and shape.rule in ("sequence", "plain_sequence"):
        return "five-cards"
    in_trumps = trump in map(suit_of, shape.faces)
    return "couple-fixed" if shape.rule == "bezique" and rules.packs == 1 and in_trumps else ""


def _with_a_fresh_card(ruling: _Ruling) -> str:
    on_table = {card for meld in ruling.melds for card in meld.cards}
    fresh = ruling.slots["fresh"] = tuple(c for c in ruling.verdict.cards if c not in on_table)
    shape = ruling.shape
    if len(fresh) == 1:
        return "one-fresh-card"
    if shape.category == "four" and shape.level == 1 and ruling.rules.four_suits:
        return "each-suit"
    return "small-prize" if shape.level == 2 else ""


def _with_earlier_cards(ruling: _Ruling) -> str:
    """The case, if these cards or their twins have been declared before."""
    shape, cards = ruling.shape, ruling.verdict.cards
    past = [(c, meld.shape) for meld in reversed(ruling.melds) for c in meld.cards if c in cards]
    if not past:
        in_sight = (meld for meld in ruling.melds if set(meld.cards) & set(ruling.hand))
        if shape.level > 1 or all(meld.shape.mask != shape.mask for meld in in_sight):
            return ""
        return {"suit": "marriage-second", "bezique": "bezique-second"}.get(shape.category, "")
    same_category = [each for each in past if each[1].category == shape.category]
    card, earlier = (same_category or past)[0]
    ruling.slots.update(card=card, earlier=earlier)
    if not same_category:
        return "ace-then-more" if earlier.category == "ace" else "shared"
    if shape.category == "suit":
        return "sequence-after-marriage" if earlier.level < shape.level else ""
    if shape.rule != "double_bezique":
        return ""
    all_scored = {card for card, _ in same_category} == set(cards)
    return "double-joined" if all_scored else "double-after-single"


def _first_time(ruling: _Ruling) -> str:
    shape = ruling.shape
    has_ten = TEN in map(rank_of, shape.faces)
    if shape.rule == "runs":
        return "run-ten-low" if has_ten else "run"
    if shape.category == "four" and shape.level == 1:
        if has_ten:
            return "tens"
        return "four" if len(set(shape.faces)) == len(shape.faces) else "four-twins"
    if is_marriage(shape):
        return _moment_of_marriage(ruling.state) or marriage_case(ruling.state, shape.faces)
    by_rule = {"trump_ace": "ace-shown", "bezique": "bezique", "double_bezique": "double"}
    return "sequence" if shape.category == "suit" else by_rule.get(shape.rule, "")


def _moment_of_marriage(state: State) -> str:
    if state.stock_gone:
        return "moment-late-allowed"
    if state.phase == "declare" and state.last_of_stock:
        return "moment-last-chance"
    return "moment-own-turn" if state.trick else ""


def marriage_case(state: State, faces: Cards) -> str:
    return "marriage-royal" if suit_of(faces[0]) == state.trump else "marriage"


# Cards that make no combination


def _not_the_trump(ruling: _Ruling) -> str:
    return "seven-plain" if ruling.verdict.rule == "seven" else "ace-plain"


def _wrong_pair(ruling: _Ruling) -> str:
    faces = set(ruling.faces)
    if any(m.shape.category == "bezique" and faces & set(m.shape.faces) for m in ruling.melds):
        return ""  # A used card as well as a wrong one would be two traps at once.
    if len(ruling.faces) > 2:
        return "double-wrong"
    half_right = faces & set(bezique_faces(ruling.rules, ruling.state.trump))
    return "bezique-half" if half_right else "bezique-wrong"


def _suits_differ(ruling: _Ruling) -> str:
    return "marriage-mixed" if len(set(map(is_red, ruling.faces))) == 1 else ""


def _no_such_four(ruling: _Ruling) -> str:
    if len(ruling.faces) != 4:
        return ""
    return "tens-no" if rank_of(ruling.faces[0]) == TEN else "four-low"


def _only_in_trumps(ruling: _Ruling) -> str:
    if ruling.state.trump is None:
        return ""
    if rank_of(ruling.faces[0]) == TEN:
        return "tens-plain" if len(ruling.faces) == 4 else ""
    return "five-plain" if len(ruling.faces) == 5 else ""


def _suit_missing(ruling: _Ruling) -> str:
    ruling.slots["missing"] = min(set(SUITS) - set(map(suit_of, ruling.faces)))
    return "suit-missing"


def _not_a_run(ruling: _Ruling) -> str:
    ranks = list(map(rank_of, ruling.faces))
    powers = [ruling.rules.power[rank] for rank in ranks]
    neighbours_in_a_trick = max(powers) - min(powers) == len(ranks) - 1
    return "run-ten-high" if TEN in ranks and neighbours_in_a_trick else "run-gap"


def _not_in_trumps(ruling: _Ruling) -> str:
    return "sequence-plain" if set(map(rank_of, ruling.faces)) == set(SEQUENCE_RANKS) else ""


def _wrong_trumps(ruling: _Ruling) -> str:
    five_trumps = len(ruling.faces) == 5 and suit_of(ruling.faces[0]) == ruling.state.trump
    return "sequence-short" if five_trumps else ""


# The moment, and the exchange


def _no_trick_won(ruling: _Ruling) -> str:
    return "moment-replying" if ruling.state.trick else "moment-leading"


def _has_dix(rules: Rules) -> bool:
    """Pinochle's name for a nine that does the seven's work, in place of a declaration."""
    return rules.low == NINE and rules.seven_exchange == "after-win"


def _exchange_allowed(ruling: _Ruling) -> str:
    if ruling.rules.seven_exchange == "first-turn":
        return "first-turn-yes"
    if _has_dix(ruling.rules):
        return "dix-now"
    return "exchange-now" if ruling.state.phase == "declare" else "exchange-on-turn"


def _seven_needs_a_trick(ruling: _Ruling) -> str:
    return "dix-wait" if _has_dix(ruling.rules) else "exchange-moment"


def _seven_too_late(ruling: _Ruling) -> str:
    return "exchange-late" if ruling.state.stock_gone else ""


# Cards that are used up


def _used(ruling: _Ruling) -> str:
    """One card is barred by an earlier declaration."""
    shape, card = ruling.shape, ruling.verdict.cards[0]
    past = [m.shape for m in reversed(ruling.melds) if card in m.cards and bars(m.shape, shape)]
    earlier = max(past, key=lambda each: each.level)
    ruling.slots.update(card=card, earlier=earlier)
    if ruling.state.passed:
        return "passed-spent"
    if earlier.level < shape.level:
        return "no-growing"
    if earlier.level > shape.level:
        return _going_down(ruling.rules, earlier)
    if ruling.rules.reform == "double-bezique":
        return "only-the-double"
    if shape.category == "suit" and shape.level > 1:
        return "run-used" if shape.rule == "runs" else "sequence-used"
    return {"suit": "remarriage", "four": "fifth", "bezique": "bezique-used"}[shape.category]


def _going_down(rules: Rules, earlier: Shape) -> str:
    if earlier.category == "suit":
        return "down-suit" if rules.reform == "any" else "marriage-after-sequence"
    if earlier.category == "four":
        return "down-four"
    return "single-after-double" if earlier.level == 2 else "down-bezique"


def _same_cards(ruling: _Ruling) -> str:
    if ruling.state.passed:
        return _used(ruling)
    return "ace-used" if ruling.shape.category == "ace" else "counted-once"


def _unbroken(ruling: _Ruling) -> str:
    """It is a trap only if the combination that scored is whole, and there is a card to spare."""
    shape = ruling.shape
    blamed = used_card(ruling.melds, shape, ruling.verdict.cards)
    alike = {card for card in ruling.hand if face_of(card) in shape.faces}
    scored = set(blamed[1].cards) if blamed else set()
    if not scored or not scored <= set(ruling.hand) or alike <= scored:
        return ""
    if ruling.rules.change_partners and is_marriage(shape):
        return "unbroken-marriage"
    return "unbroken" if ruling.rules.reform == "any" else "unbroken-double"


_IDEAS: dict[str, str | Callable[[_Ruling], str]] = {
    "verdict.declared": _allowed,
    "verdict.miss.nothing_declared": "nothing-declared",
    "verdict.miss.not_the_trump": _not_the_trump,
    "verdict.miss.bezique.fixed": _wrong_pair,
    "verdict.miss.bezique.by-trump": _wrong_pair,
    "verdict.miss.double_bezique.fixed": _wrong_pair,
    "verdict.miss.double_bezique.by-trump": _wrong_pair,
    "verdict.miss.suits_differ": _suits_differ,
    "verdict.miss.no_such_four": _no_such_four,
    "verdict.miss.only_in_trumps": _only_in_trumps,
    "verdict.miss.four_suits": _suit_missing,
    "verdict.miss.not_a_run": _not_a_run,
    "verdict.miss.no_sequences": "run-none",
    "verdict.miss.sequence_not_trumps": _not_in_trumps,
    "verdict.miss.sequence_ranks.trumps": _wrong_trumps,
    "verdict.miss.sequence_ranks.any_suit": _wrong_trumps,
    "verdict.miss.sequence_short": _wrong_trumps,
    "verdict.moment.not-won": _no_trick_won,
    "verdict.moment.too-late": "moment-late",
    "verdict.moment.automatic": "from-hand",
    "verdict.exchange.allowed": _exchange_allowed,
    "verdict.exchange.never": "exchange-never",
    "verdict.exchange.same_card": "exchange-for-seven",
    "verdict.exchange.not-first": "first-turn-no",
    "verdict.show.not-first": "first-turn-no",
    "verdict.exchange.not-won": _seven_needs_a_trick,
    "verdict.show.not-won": _seven_needs_a_trick,
    "verdict.exchange.not-on-lead": "exchange-moment",
    "verdict.show.not-on-lead": "exchange-moment",
    "verdict.exchange.too-late": _seven_too_late,
    "verdict.show.too-late": _seven_too_late,
    "verdict.used.seven": "seven-used",
    "verdict.used.trump_ace": "ace-used",
    "verdict.used.same_cards": _same_cards,
    "verdict.used.marriage": _used,
    "verdict.used.sequence": _used,
    "verdict.used.four": _used,
    "verdict.used.bezique": _used,
    "verdict.used.going_down": _used,
    "verdict.used.growing": _used,
    "verdict.used.joined_singles": "double-not-joined",
    "verdict.used.no_fresh_card": "no-fresh-card",
    "verdict.used.unbroken.any": _unbroken,
    "verdict.used.unbroken.double-bezique": _unbroken,
}

_ASSUMPTIONS: dict[Callable[[Rules], bool], set[str]] = {
    lambda rules: rules.packs <= 2: {"double", "bezique-used", "four-twins", "marriage-second"},
    lambda rules: rules.turn_up: {"bezique", "bezique-wrong", "double-wrong"},
    lambda rules: not rules.change_partners: {"remarriage"},
    lambda rules: rules.bezique_name == "bezique": {
        *("bezique", "bezique-wrong", "bezique-half", "bezique-second", "bezique-used"),
        *("double", "double-after-single"),
    },
    lambda rules: rules.low == SEVEN: {
        *("seven-shown", "seven-used", "seven-plain", "first-turn-no", "exchange-for-seven"),
        *("exchange-now", "exchange-on-turn", "exchange-moment", "exchange-late", "exchange-never"),
    },
}
"""What the sentences of some cases take for granted about the rules."""
