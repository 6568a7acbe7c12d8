"""Reading cards, suits and actions as people type them."""

import re
from typing import Literal, NamedTuple

from tutor.engine.cards import (
    JACK,
    MOST_PACKS,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SIGNS,
    TEN,
    Cards,
    Face,
    Suit,
    code,
    make_face,
)
from tutor.engine.errors import InputError, fold, quoted, suggest

MOST_CARDS = 300

_RANKS = {
    **{letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS)},
    **{name: rank for rank, name in enumerate(RANK_NAMES)},
    "t": TEN,
    "knave": JACK,
}
_SUITS = {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], SUIT_LETTERS[suit].lower(), SUIT_SIGNS[suit], "♤♡♧♢"[suit])
}
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_SUIT = "|".join(sorted(_SUITS, key=len, reverse=True))
_WORD_END = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
_CARD = re.compile(
    rf"(?:(?P<rank>{_RANK}) ?(?:of )?(?P<suit>{_SUIT})|(?P<suit2>{_SUIT}) ?(?P<rank2>{_RANK}))"
    rf"{_WORD_END}(?P<primes>['’‘′`]{{0,{MOST_PACKS - 1}}})"
)
_FILLER = re.compile(r"[ ,;.+&]+|(?:and|the)\b")
_VERBS: dict[str, Literal["play", "declare", "exchange", "pass"]] = {
    "play": "play",
    "declare": "declare",
    "exchange": "exchange",
    "pass": "pass",
}


class Mention(NamedTuple):
    """A card as written."""

    face: Face
    copy: int = 0
    """How many primes it has: `KS'` is the second copy, and `KS''` the third."""
    gone: bool = False
    """In round brackets: since played."""

    @property
    def written(self) -> str:
        """In notation, without the brackets."""
        return code(self.face) + "'" * self.copy


class Request(NamedTuple):
    """An action as written, before its cards are matched with those in a hand."""

    kind: Literal["play", "declare", "exchange", "pass"]
    cards: tuple[Mention, ...] = ()


def read_mentions(written: object) -> tuple[Mention, ...]:
    """The cards in a string, or in a list of strings."""
    if isinstance(written, list | tuple) and all(isinstance(item, str) for item in written):
        written = ",".join(written)
    if not isinstance(written, str):
        raise InputError(f'expected cards such as "AS 10H", found {quoted(written)}')
    text, at, gone = fold(written).replace("❤", "♥"), 0, False
    found: list[Mention] = []
    while at < len(text):
        if filler := _FILLER.match(text, at):
            at = filler.end()
        elif text[at] == ("(", ")")[gone]:
            at, gone = at + 1, not gone
        elif card := _CARD.match(text, at):
            rank, suit = card["rank"] or card["rank2"], card["suit"] or card["suit2"]
            found.append(Mention(make_face(_RANKS[rank], _SUITS[suit]), len(card["primes"]), gone))
            at = card.end()
        else:
            raise InputError(_not_a_card(re.split("[ ,;]", text[at : at + 60])[0]))
        if len(found) > MOST_CARDS:
            raise InputError(f"more than {MOST_CARDS} cards are listed")
    if gone:
        raise InputError("a round bracket is opened and never closed")
    return tuple(found)


def _not_a_card(word: str) -> str:
    start = f"{quoted(word.upper())} is not a card"
    if re.fullmatch(rf"[2-6](?:{_SUIT})?|(?:{_SUIT})[2-6]|two|three|four|five|six", word):
        return f"{start} in these games: the pack has only 7, 8, 9, 10, J, Q, K and A"
    if "?" in word or "\ufffd" in word:
        return f"{start}. A suit sign seems to have been lost in saving: use S, H, C or D"
    return f"{start}. Write a rank and a suit, such as QS, 10♥ or queen of spades"


def read_cards(written: object) -> Cards:
    """The faces named in a string, or in a list of strings."""
    return tuple(mention.face for mention in read_mentions(written))


def read_card(written: object) -> Face:
    faces = read_cards(written)
    if len(faces) != 1:
        raise InputError(f"expected one card, found {len(faces)}")
    return faces[0]


def read_suit(written: str) -> Suit:
    suit = _SUITS.get(fold(written).replace("❤", "♥"))
    if suit is None:
        raise InputError(f"{quoted(written)} is not a suit. {suggest(written, SUIT_NAMES)}")
    return suit


def read_request(written: str) -> Request:
    """An action such as `play QS`, `declare KH QH`, `exchange` or `pass`."""
    verb, _, rest = fold(written).partition(" ")
    kind = _VERBS.get(verb)
    if kind is None:
        raise InputError(f"{quoted(written)} is not an action. {suggest(verb, _VERBS)}")
    cards = read_mentions(rest)
    if kind == "play" and len(cards) != 1:
        raise InputError(f'{quoted(written)}: "play" takes one card, as in "play QS"')
    if kind == "declare" and not cards:
        raise InputError('"declare" needs its cards, as in "declare KH QH"')
    if kind in ("pass", "exchange") and cards:
        raise InputError(f'{quoted(written)}: write "{kind}" alone, with no card')
    return Request(kind, cards)
