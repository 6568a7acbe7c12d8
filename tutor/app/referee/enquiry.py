"""An enquiry: the question and the cards given to the referee, and the form that takes them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any, Literal, Self, TypeAlias, cast

from tutor.app.scene import Field, Option
from tutor.engine import InputError, Message, Rules, message
from tutor.engine.cards import HEARTS, SUIT_NAMES, Face, Trump
from tutor.engine.deal import full_stock
from tutor.engine.errors import quoted
from tutor.engine.notation import Mention, Mentions, read_mentions
from tutor.engine.shapes import shape_of
from tutor.text import say
from tutor.text.english import counted

EnquiryKind: TypeAlias = Literal["declare", "trick", "play", "position"]
"""`position` asks nothing: it is a position being set up."""
TurnPoint: TypeAlias = Literal["won", "lead", "reply"]

LABELS = {
    "hand": "Hand",
    "open_cards": "Open",
    "declared": "Declared",
    "theirs": "Theirs",
    "trick": "Trick",
    "turn_up": "Turn-up",
}
"""The fields in which cards are typed."""
_HALF_A_CARD = re.compile(r"\S+|[a-z]+ |\S+ o|\S+ of ?[a-z]*", re.IGNORECASE)
_LONGEST_LINE = 200
ADD, DROP = "add:", "drop:"
"""A value that starts with one of these edits a line of cards: see `Enquiry.edited`."""
_LAST_CARD = re.compile(r"(;|([^\s,;]+ of )?[^\s,;]+)[\s,]*$", re.IGNORECASE)
_QUESTIONS = (
    Option("declare", "What can I declare?"),
    Option("trick", "Who wins this trick?"),
    Option("play", "May I play this?"),
)
_MOMENTS = (
    Option("won", "just won a trick, not drawn"),
    Option("lead", "drawn, and about to lead"),
    Option("reply", "replying to a lead"),
)
_SUITS = tuple(Option(name, name) for name in SUIT_NAMES)
_NO_TRUMPS, _PLENTY = Option("none", "none yet"), Option("plenty", "plenty left")
_EXAMPLES = {
    "hand": "such as KH QH 10s, jack of clubs",
    "open_cards": "your open cards, before this trick",
    "trick": "in the order played",
    "declared": "earlier, if any: KH QH; QS JD",
    "theirs": "your opponent's face-up cards",
    "turn_up": "if it matters",
}


@dataclass(frozen=True)
class Enquiry:
    kind: EnquiryKind = "declare"
    trump: Trump = HEARTS
    stock: int | None = None
    """Face-down cards: 0 once the stock is gone, or None if there are plenty."""
    moment: TurnPoint = "won"
    hand: str = ""
    declared: str = ""
    trick: str = ""
    turn_up: str = ""
    open_cards: str = ""
    theirs: str = ""
    from_tricks: bool = False
    """Whether the rules make combinations of the cards won. Set by `under`."""

    @property
    def fields(self) -> tuple[str, ...]:
        """The card fields that bear on this kind of question."""
        if self.kind == "trick":
            return ("trick",)
        turn_up = () if self.stock == 0 else ("turn_up",)
        if self.kind == "position":
            own = "open_cards" if self.from_tricks else "declared"
            return ("hand", own, "theirs", "trick", *turn_up)
        if self.from_tricks:
            return ("open_cards" if self.kind == "declare" else "hand", "trick", *turn_up)
        return ("hand", *(("trick",) if self.kind == "play" else ()), "declared", *turn_up)

    def text(self, field: str) -> str:
        return getattr(self, field) if field in self.fields else ""

    def cards(self, field: str) -> Mentions:
        return _read(field, self.text(field))[0]

    def groups(self, field: str) -> list[Mentions]:
        """A line's cards, split at each `;`. There are none if it cannot be read."""
        with suppress(InputError):
            return [_read(field, part)[0] for part in self.text(field).split(";")]
        return []

    def size_of(self, field: str) -> int:
        return sum(map(len, self.groups(field)))

    def edited(self, field: str, edit: str) -> str:
        """A line after `add:Q♠`, `add:;`, `drop:2` for its third card, or `drop:` for its last.

        Taps send these and not the whole line, which may be out of date by the second tap.
        """
        text, place = self.text(field).rstrip(), edit.removeprefix(DROP)
        if edit.startswith(ADD):
            text = f"{'' if field == 'turn_up' else text} {edit.removeprefix(ADD)}"
        elif place:
            places = map(str, count())
            kept = ([m for m in group if next(places) != place] for group in self.groups(field))
            text = "; ".join(filter(None, map(written, kept)))
        else:
            text = _LAST_CARD.sub("", text)
        return f"{text.replace(' ;', ';').rstrip()} ".lstrip("; ")

    def unread(self) -> list[Message]:
        """A sentence for each field that ends in something that is not yet a card."""
        ends = {field: _read(field, self.text(field))[1] for field in self.fields}
        return [
            message("referee.unread", field=LABELS[field], typed=quoted(end))
            for field, end in ends.items()
            if end
        ]

    def declarations(self, rules: Rules) -> list[Mentions]:
        """The earlier declarations. A card that is not in the hand has since been played."""
        held = [mention.face for mention in self.cards("hand")]
        return [
            tuple(_played_unless_held(group, held))
            for part in self.text("declared").split(";")
            for group in _split(rules, self.trump, _read("declared", part)[0])
        ]

    def their_cards(self, rules: Rules) -> tuple[list[Mentions], Mentions]:
        """The opponent's declarations, and any cards of theirs that make no combination."""
        parts = self.text("theirs").split(";")
        groups = [g for part in parts for g in _split(rules, self.trump, _read("theirs", part)[0])]
        declared = [g for g in groups if shape_of(rules, self.trump, tuple(m.face for m in g))]
        return declared, sum((group for group in groups if group not in declared), ())

    def asks_when(self, rules: Rules) -> bool:
        no_lead = self.kind == "declare" or (self.kind == "position" and not self.trick.strip())
        return no_lead and rules.declare_when == "after-win"

    def has_drawn(self, rules: Rules) -> bool:
        """Whether the hand is full, which shows that the player has drawn whatever was said."""
        before_drawing = self.asks_when(rules) and self.moment == "won" and self.stock != 0
        return before_drawing and self.size_of("hand") == rules.hand

    def as_held(self, rules: Rules) -> Self:
        """The enquiry with its moment corrected to fit the size of the hand."""
        return replace(self, moment="lead") if self.has_drawn(rules) else self

    def under(self, rules: Rules) -> Self:
        """The enquiry without the values that do not apply to this question or these rules."""
        return replace(
            self,
            stock=None if self.kind == "trick" else self.stock,
            moment=self.moment if self.asks_when(rules) else "won",
            turn_up=self.turn_up if rules.turn_up else "",
            from_tricks=rules.from_tricks,
        )


@lru_cache(maxsize=32)
def _read(field: str, text: str) -> tuple[Mentions, str]:
    """The cards in a field, and the few words at its end that may be a card half typed."""
    try:
        return read_mentions(text), ""
    except InputError as error:
        for word in reversed(list(re.finditer(r"[^\s,;]+", text))[-3:]):
            end = text[word.start() :]
            with suppress(InputError):
                if _HALF_A_CARD.fullmatch(end):
                    return read_mentions(text[: word.start()]), end.strip()
        raise InputError(error.cause, (field,)) from None


def written(mentions: Iterable[Mention]) -> str:
    return " ".join(f"({each.written})" if each.gone else each.written for each in mentions)


def _split(rules: Rules, trump: Trump, mentions: Mentions) -> list[Mentions]:
    """Splits a run of cards into combinations, longest first. What is left is one group."""
    groups, rest = [], mentions
    while rest:
        sizes = range(min(rules.hand, len(rest)), 0, -1)
        faces = tuple(mention.face for mention in rest)
        size = next((n for n in sizes if shape_of(rules, trump, faces[:n])), len(rest))
        groups.append(rest[:size])
        rest = rest[size:]
    return groups


def _played_unless_held(mentions: Mentions, held: list[Face]) -> Iterator[Mention]:
    left = held.copy()
    for mention in mentions:
        if mention.face in left and not mention.gone:
            left.remove(mention.face)
            yield mention
        else:
            yield mention._replace(gone=True)


def form_fields(asked: Enquiry, rules: Rules, fault: str) -> Iterator[Field]:
    """The question, and then just the lines that bear on it. `fault` is a wrong field."""
    yield Field("question", "Question", asked.kind, _QUESTIONS)
    trump = _NO_TRUMPS.id if asked.trump is None else SUIT_NAMES[asked.trump]
    yield Field("trumps", "Trumps", trump, _SUITS if rules.turn_up else (*_SUITS, _NO_TRUMPS))
    if asked.kind != "trick":
        stock = _PLENTY.id if asked.stock is None else str(asked.stock)
        yield Field("stock", "Stock", stock, _stocks(rules))
    if asked.asks_when(rules):
        yield Field("when", "When", asked.moment, _MOMENTS[: 2 if asked.kind == "position" else 3])
    for name in asked.fields:
        if name != "turn_up" or rules.turn_up:
            problem = say(message("referee.at_fault")) if name == fault else ""
            yield Field(name, LABELS[name], asked.text(name), (), _EXAMPLES[name], problem)


def filled(given: Enquiry, field: str, value: str) -> Enquiry:
    """The enquiry once one of `form_fields` has been filled in."""
    match field:
        case "question":
            return replace(given, kind=cast("EnquiryKind", value))
        case "trumps":
            return replace(given, trump=None if value == _NO_TRUMPS.id else SUIT_NAMES.index(value))
        case "stock":
            return replace(given, stock=None if value == _PLENTY.id else int(value))
        case "when":
            return replace(given, moment=cast("TurnPoint", value))
    line: dict[str, Any] = {field: value[:_LONGEST_LINE]}
    return replace(given, **line)


def adapted_to(given: Enquiry, rules: Rules) -> Enquiry:
    """The enquiry with defaults in place of a trump or stock that these rules do not allow."""
    if given.trump is None and rules.turn_up:
        given = replace(given, trump=HEARTS)
    if str(given.stock) not in (option.id for option in _stocks(rules)):
        given = replace(given, stock=None)
    return given


@lru_cache(maxsize=4)
def _stocks(rules: Rules) -> tuple[Option, ...]:
    """For the fewest players: the choices of how much stock is left."""
    last = rules.seats - rules.turn_up
    counts = range(last + rules.seats, full_stock(rules) + 1, rules.seats)
    return (
        _PLENTY,
        Option("0", "gone"),
        Option(str(last), f"{counted(last, 'card')}: its last trick"),
        *(Option(str(left), f"{left} cards face down") for left in counts),
    )
