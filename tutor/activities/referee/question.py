"""What the referee has been told, and the engine state that it stands for.

People tell a referee only the cards that matter, so a hand here may be short. A whole position
is needed only to pass the question on to the coach or to make a puzzle of it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from tutor.engine import InputError, Rules, State
from tutor.engine.cards import (
    EIGHT,
    HEARTS,
    SEVEN,
    SUIT_LETTERS,
    SUIT_NAMES,
    Card,
    Face,
    Suit,
    code,
    rank_of,
    sign,
    suit_of,
)
from tutor.engine.deal import full_stock, seating_for
from tutor.engine.errors import quoted
from tutor.engine.notation import Mention, read_mentions
from tutor.engine.shapes import shape_of
from tutor.engine.state import Seat
from tutor.formats.placing import Holding, Pack
from tutor.formats.positions import Position, read_position
from tutor.games import game_of

Kind: TypeAlias = Literal["declare", "trick", "play"]
Moment: TypeAlias = Literal["won", "lead", "reply"]
Mentions: TypeAlias = tuple[Mention, ...]

LABELS = {"hand": "Hand", "declared": "Declared", "trick": "Trick", "turn_up": "Turn-up"}
"""The fields in which cards are typed."""
_LONGEST_SHAPE = 5
_HALF_A_CARD = re.compile(r"\S+|[a-z]+ |\S+ o|\S+ of ?[a-z]*", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    kind: Kind = "declare"
    trump: Suit = HEARTS
    stock: int | None = None
    """Face-down cards: 0 once the stock is gone, or None if there are plenty."""
    moment: Moment = "won"
    hand: str = ""
    declared: str = ""
    trick: str = ""
    turn_up: str = ""

    @property
    def fields(self) -> tuple[str, ...]:
        """The card fields that bear on this kind of question."""
        if self.kind == "trick":
            return ("trick",)
        turn_up = () if self.stock == 0 else ("turn_up",)
        return ("hand", *(("trick",) if self.kind == "play" else ()), "declared", *turn_up)

    def text(self, field: str) -> str:
        return getattr(self, field) if field in self.fields else ""

    def cards(self, field: str) -> Mentions:
        return _read(field, self.text(field))[0]

    def unread(self) -> list[str]:
        """A sentence for each field that ends in something that is not yet a card."""
        ends = {field: _read(field, self.text(field))[1] for field in self.fields}
        return [
            f"{LABELS[field]}: {quoted(end)} is not a card yet."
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

    def state(self, rules: Rules) -> State:
        """The asker is seat 0 and is to move. Raises `InputError`, placed at a field."""
        pack = Pack(rules)
        taken = {}
        for field in ("hand", "trick", "turn_up"):
            try:
                taken[field] = pack.take_all(self.cards(field))
            except InputError as error:
                raise InputError(error.cause, (field,)) from None
        holding = Holding(pack, self.trump, taken["hand"])
        try:
            for mentions in self.declarations(rules):
                holding.declare(mentions, taken["turn_up"] * self._seven_turned_up())
        except InputError as error:
            raise InputError(error.cause, ("declared",)) from None
        self._check_sizes(rules)
        turn_up = None if self.stock == 0 else self._turn_up(pack, taken["turn_up"])
        spare, trick = sorted(pack.left), taken["trick"]
        if self.kind == "declare" and self.moment == "reply":
            trick = (spare.pop(),)
        players = min(
            count for count in rules.players if count > len(trick) - (self.kind == "trick")
        )
        stock = full_stock(rules, players) if self.stock is None else self.stock
        return State(
            rules=rules,
            seating=seating_for(rules, players),
            seats=(Seat(taken["hand"], tuple(holding.melds)), *[Seat()] * (players - 1)),
            trump=self.trump,
            turn_up=turn_up,
            stock=tuple(spare[:stock]),
            to_move=0,
            phase="declare" if self._before_drawing(rules) else "play",
            trick=trick,
        )

    def position(self, rules: Rules) -> Position:
        """The question as a whole position. Raises `InputError` saying what it still lacks."""
        state = self.state(rules)
        held, size = len(state.seats[0].hand), self._hand_size(rules)
        if not held or (not state.stock_gone and held < size):
            raise InputError(f"give the whole hand first: {size} cards at this moment, not {held}")
        if state.turn_up is not None and not self.cards("turn_up"):
            raise InputError("give the turn-up first")
        if self.kind == "declare" and state.trick:
            raise InputError('give the card led first, under "May I play this?"')
        table: dict[str, Any] = {
            "game": rules.id,
            "options": game_of(rules).options,
            "seats": list(state.seating.names),
            "trump": SUIT_LETTERS[self.trump],
            "phase": state.phase,
            **{field: _written(self.cards(field)) for field in ("turn_up", "trick")},
            **({"stock": self.stock} if self.stock else {}),
            "south": {
                "hand": _written(self.cards("hand")),
                "declared": [_written(mentions) for mentions in self.declarations(rules)],
            },
        }
        for name, tricks in _fair_shares(read_position(table).state).items():
            table.setdefault(name, {})["tricks"] = tricks
        return read_position(table)

    def _before_drawing(self, rules: Rules) -> bool:
        waits = rules.declare_when == "after-win" and (self.stock != 0 or rules.declare_late)
        return waits and self.kind == "declare" and self.moment == "won"

    def _hand_size(self, rules: Rules) -> int:
        return rules.hand - self._before_drawing(rules)

    def _seven_turned_up(self) -> bool:
        return any(rank_of(mention.face) == SEVEN for mention in self.cards("turn_up"))

    def _check_sizes(self, rules: Rules) -> None:
        if len(self.cards("hand")) > rules.hand:
            raise InputError(f"a hand has at most {rules.hand} cards in this game", ("hand",))
        if len(self.cards("hand")) > self._hand_size(rules):
            cause = (
                f"between winning a trick and drawing you hold only {self._hand_size(rules)} "
                'cards. If you have drawn already, change "When"'
            )
            raise InputError(cause, ("hand",))
        most = max(rules.players) - (self.kind == "play")
        if len(self.cards("trick")) > most:
            cards = "one card" if most == 1 else f"{most} cards"
            what = "be played before yours" if self.kind == "play" else "be in a trick"
            raise InputError(f"only {cards} can {what} in this game", ("trick",))

    def _turn_up(self, pack: Pack, named: tuple[Card, ...]) -> Card:
        """The one named, or else a low trump to stand in for it."""
        if len(named) > 1:
            raise InputError("only one card is turned up", ("turn_up",))
        if named and suit_of(named[0]) != self.trump:
            cause = f"{sign(named[0])} cannot be turned up when {SUIT_NAMES[self.trump]} are trumps"
            raise InputError(cause, ("turn_up",))
        if named:
            return named[0]
        stand_in = min(
            pack.left, key=lambda c: (suit_of(c) != self.trump, abs(rank_of(c) - EIGHT), -c)
        )
        pack.left.remove(stand_in)
        return stand_in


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


def _split(rules: Rules, trump: Suit, mentions: Mentions) -> list[Mentions]:
    """Cards as combinations one after another, the longest first. Failing that, as they are."""
    groups, rest = [], mentions
    while rest:
        sizes = range(min(_LONGEST_SHAPE, len(rest)), 0, -1)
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


def _fair_shares(state: State) -> dict[str, int]:
    """By seat's name: the past tricks, shared as evenly as the asker's declarations allow."""
    players = len(state.seats)
    tricks = [0] * players
    for _ in range(len(state.buried + state.gone) // players):
        if not tricks[state.leader]:
            winner = state.leader
        elif tricks[0] <= len(state.seats[0].melds):
            winner = 0
        else:
            winner = tricks.index(min(tricks))
        tricks[winner] += 1
    return dict(zip(state.seating.names, tricks, strict=True))


def _written(mentions: Mentions) -> str:
    names = ((code(face) + "'" * other, gone) for face, other, gone in mentions)
    return " ".join(f"({name})" if gone else name for name, gone in names)


def without_last_card(text: str) -> str:
    """A field's text with its last card, in however many words, rubbed out."""
    return re.sub(r"(?i)(;|([^\s,;]+ of )?[^\s,;]+)[\s,]*$", "", text).rstrip()
