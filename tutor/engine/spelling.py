"""The spellings of ranks and suits, in English and French, and why a word is none of them.

All text here has been through `plain`.
"""

import re
from collections.abc import Iterable

from tutor.engine.cards import (
    ACE,
    JACK,
    KING,
    QUEEN,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SIGNS,
    TEN,
)
from tutor.engine.errors import InputError, fold, quoted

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
RANKS = {**_ANY_RANKS, **_FRENCH_LETTERS, "as": ACE}
SUITS = _FRENCH_SUITS | {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], SUIT_LETTERS[suit].lower(), SUIT_SIGNS[suit], "♤♡♧♢"[suit])
}


def _one_of(spellings: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(spellings, key=lambda each: (-len(each), each)))})"


_RANK, _SUIT, _ALL_RANKS = _one_of(_ANY_RANKS), _one_of(SUITS), _one_of(RANKS)
_SIGN = f"[{SUIT_SIGNS}♤♡♧♢]"
_CLEAR_SUIT = _one_of(each for each in SUITS if each.upper() not in SUIT_LETTERS)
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
FILLER = re.compile(rf"{_GAP}++")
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


def plain(written: str) -> str:
    return fold(written).replace("❤", "♥").replace("œ", "oe")


def card_at(text: str, at: int) -> re.Match[str] | None:
    return re.compile(_CARD).match(text, at)


def ungrouped(text: str) -> str | None:
    """`♥ K, Q` or `king and queen of hearts`, with a suit for each card. None if it is neither."""
    for grouping in _GROUPINGS if len(text) <= _LONGEST_GROUPED else ():
        cards, at = [], 0
        while group := re.compile(grouping).match(text, at):
            ranks = re.findall(_ALL_RANKS, FILLER.sub(" ", group["ranks"]))
            cards += [
                RANK_LETTERS[RANKS[each]] + SUIT_SIGNS[SUITS[group["suit"]]] for each in ranks
            ]
            at = group.end()
        if cards and not FILLER.sub("", text[at:]):
            return " ".join(cards).lower()
    return None


def check_one_meaning(cards: list[re.Match[str]]) -> None:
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


def why_no_card(text: str) -> str:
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
