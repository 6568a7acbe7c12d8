"""Reading cards, suits and actions as people type them, in English or French."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from tutor.engine.cards import (
    ACE,
    JACK,
    KING,
    MOST_PACKS,
    QUEEN,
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

_PRIMES = re.compile(f"['’‘′`]{{1,{MOST_PACKS - 1}}}")
Verb: TypeAlias = Literal["play", "declare", "exchange", "pass", "claim"]
_VERBS: dict[str, Verb] = {verb: verb for verb in get_args(Verb)}
_FRENCH_RANKS = ("sept", "huit", "neuf", "valet", "dame", "roi", "dix")
_FRENCH_LETTERS = {"r": KING, "d": QUEEN, "v": JACK}
_FRENCH_SUITS = {
    spelling: suit
    for suit, name in enumerate(("pique", "coeur", "trefle", "carreau"))
    for spelling in (name, name + ("x" if name == "carreau" else "s"))
}
_FRENCH = {*_FRENCH_RANKS, *_FRENCH_LETTERS, "as"}

_ANY_RANKS = {
    **{letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS)},
    **{name: rank for rank, name in enumerate(RANK_NAMES)},
    **{name: rank for rank, name in enumerate(_FRENCH_RANKS)},
    "t": TEN,
    "x": TEN,
    "knave": JACK,
}
_RANKS = {**_ANY_RANKS, **_FRENCH_LETTERS, "as": ACE}
_SUITS = _FRENCH_SUITS | {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], SUIT_LETTERS[suit].lower(), SUIT_SIGNS[suit], "♤♡♧♢"[suit])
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


Mentions: TypeAlias = tuple[Mention, ...]


class Request(NamedTuple):
    """An action as written, before its cards are matched with those in a hand."""

    kind: Verb
    cards: tuple[Mention, ...] = ()


def read_mentions(written: object) -> tuple[Mention, ...]:
    """The cards in a string, or in a list of strings."""
    if isinstance(written, list | tuple) and all(isinstance(item, str) for item in written):
        written = ",".join(written)
    if not isinstance(written, str):
        raise InputError(f'expected cards such as "AS 10H", found {quoted(written)}')
    text = _folded(written)
    try:
        return _one_by_one(text)
    except InputError:
        if spelt_out := _ungrouped(text):
            return _one_by_one(spelt_out)
        raise


def _one_by_one(text: str) -> tuple[Mention, ...]:
    at, gone = 0, False
    found: list[Mention] = []
    spellings: list[re.Match[str]] = []
    while at < len(text):
        if filler := _FILLER.match(text, at):
            at = filler.end()
        elif text[at] == (")" if gone else "("):
            at, gone = at + 1, not gone
        elif card := re.compile(_CARD).match(text, at):
            rank, suit = card["rank"] or card["rank2"], card["suit"] or card["suit2"]
            at = (_PRIMES.match(text, card.end()) or card).end()
            face = make_face(_RANKS[rank], _SUITS[suit])
            found.append(Mention(face, at - card.end(), gone))
            spellings.append(card)
        else:
            raise InputError(_why_no_card(text[at:]))
        if len(found) > MOST_CARDS:
            raise InputError(f"more than {MOST_CARDS} cards are listed")
    if gone:
        raise InputError("a round bracket is opened and never closed")
    _check_one_meaning(spellings)
    return tuple(found)


def read_cards(written: object) -> Cards:
    """The faces named in a string, or in a list of strings."""
    return tuple(mention.face for mention in read_mentions(written))


def read_card(written: object) -> Face:
    faces = read_cards(written)
    if len(faces) != 1:
        raise InputError(f"expected one card, found {len(faces)}")
    return faces[0]


def read_suit(written: str) -> Suit:
    suit = _SUITS.get(_folded(written))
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
    if kind in ("pass", "exchange", "claim") and cards:
        raise InputError(f'{quoted(written)}: write "{kind}" alone, with no card')
    return Request(kind, cards)


def _one_of(spellings: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(spellings, key=lambda each: (-len(each), each)))})"


_RANK, _SUIT, _ALL_RANKS = _one_of(_ANY_RANKS), _one_of(_SUITS), _one_of(_RANKS)
_SIGN = f"[{SUIT_SIGNS}♤♡♧♢]"
_CLEAR_SUIT = _one_of(each for each in _SUITS if each.upper() not in SUIT_LETTERS)
_END = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
_OF = "(?:of |de )"
# R, D and V count only beside a sign or a word. AS is the ace of spades unless a suit is its own.
_FRENCH_FIRST = (
    rf"[rdv](?= ?{_OF}?{_CLEAR_SUIT})"
    rf"|as(?= de | ?{_one_of(_FRENCH_SUITS)}|{_SIGN}(?![a-z0-9])| {_SIGN}(?:[,;]|$))"
)
# The long patterns are compiled when first used, which spares the app's start.
_CARD = (
    rf"(?:(?P<rank>{_FRENCH_FIRST}|{_RANK}) ?{_OF}?(?P<suit>{_SUIT})"
    rf"|(?P<suit2>{_SUIT}) ?(?P<rank2>{_RANK}|(?<={_SIGN})[rdv])){_END}"
)

_GAP = r"(?:[ ,;.+&]|\b(?:and|the|et|la|le)\b|\bl['’])"
_FILLER = re.compile(rf"{_GAP}++")
# Only English letters may run together, as in AKQ. AS and JD are whole cards, and no ranks.
_RANK_RUN = rf"(?:{_GAP}*+(?>(?:[akqjtx789]|10)++{_END}|(?!as){_ALL_RANKS}{_END}))+"
_GROUPINGS = (
    rf"{_GAP}*+(?P<suit>{_CLEAR_SUIT}):?(?P<ranks>{_RANK_RUN})",
    rf"(?P<ranks>{_RANK_RUN}) {_OF}(?P<suit>{_CLEAR_SUIT}){_END}",
)
_LONGEST_GROUPED = 400
_COMBINATION = (
    r"(?:a |un )?(?:(?:four|4|quatre) (?:aces|as|tens|dix|kings|rois|queens|dames|jacks|valets)"
    r"|(?:(?:royal|common|plain|double|trump) )?(?:marr?iage|be[sz]i[qg]ue|sequence))"
)


def _folded(written: str) -> str:
    return fold(written).replace("❤", "♥").replace("œ", "oe")


def _ungrouped(text: str) -> str | None:
    """`♥ K, Q` or `king and queen of hearts`, with a suit for each card. None if it is neither."""
    for grouping in _GROUPINGS if len(text) <= _LONGEST_GROUPED else ():
        cards, at = [], 0
        while group := re.compile(grouping).match(text, at):
            ranks = re.findall(_ALL_RANKS, _FILLER.sub(" ", group["ranks"]))
            cards += [
                RANK_LETTERS[_RANKS[each]] + SUIT_SIGNS[_SUITS[group["suit"]]] for each in ranks
            ]
            at = group.end()
        if cards and not _FILLER.sub("", text[at:]):
            return " ".join(cards).lower()
    return None


def _check_one_meaning(cards: list[re.Match[str]]) -> None:
    """Among French cards, `10C` and `DT` need not mean what they do in English."""
    if any(
        (card["rank"] or card["rank2"]) in _FRENCH
        or (card["suit"] or card["suit2"]) in _FRENCH_SUITS
        for card in cards
    ):
        for card in cards:
            if card["suit"] == "c" or card["suit2"] in ("c", "d"):
                raise InputError(_ambiguous(card[0]))


def _ambiguous(word: str) -> str:
    return (
        f"{quoted(word.upper())} is ambiguous: letters for suits differ in English and French, "
        "where C may be cœur or carreau and D is the dame. Write the suit as a sign or a word, as "
        "in R♥ or roi de cœur"
    )


def _why_no_card(text: str) -> str:
    """For text that should begin with a card."""
    word = re.split("[ ,;]", text[:60])[0]
    start = f"{quoted(word.upper())} is not a card"
    if named := re.match(_COMBINATION, text):
        return f'{quoted(named[0])} names a combination. Write its cards instead, as in "KH QH"'
    if re.fullmatch(rf"[rdv][shcdptk]|{_RANK}p", word):
        return _ambiguous(word)
    if re.fullmatch(rf"1{_SUIT}|{_SUIT}1", word):
        return f"{start}: 1 could be the ace or a slip for the ten. Write A or 10"
    if re.fullmatch(rf"[2-6]{_SUIT}?|{_SUIT}[2-6]|two|three|four|five|six", word):
        return f"{start} in these games: the pack has only 7, 8, 9, 10, J, Q, K and A"
    if "?" in word or "\ufffd" in word:
        return f"{start}. A suit sign seems to have been lost in saving: use S, H, C or D"
    return f"{start}. Write a rank and a suit, such as QS, 10♥ or queen of spades"
