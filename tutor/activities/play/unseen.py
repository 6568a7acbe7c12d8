"""The cards that a player has not seen, and what could still be made of them, as Markdown."""

from collections.abc import Iterator, Sequence

from tutor.analysis.hopes import Hope, hopes
from tutor.analysis.unseen import unseen_counts
from tutor.engine import Message, View, message
from tutor.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_SIGNS, SUITS, make_face
from tutor.formats.markdown import literal
from tutor.words import say
from tutor.words.english import counted

_MOST_SHOWN = {"short": (3, 2), "long": (8, 8)}
"""By form: how many hopes of the viewer, and of each opponent. The short fits the least screen."""
_GAP = "\xa0"


def unseen_panel(seen: View, names: Sequence[str]) -> str:
    """The odds, and the counts in columns, to be taken in at a glance."""
    counts, ranks = unseen_counts(seen), _ranks(seen)
    rows = ["**Unseen** " + " ".join(RANK_LETTERS[rank].rjust(2, _GAP) for rank in ranks)]
    for suit in SUITS:
        cells = (str(counts[make_face(rank, suit)] or "·").rjust(2, _GAP) for rank in ranks)
        rows.append(SUIT_SIGNS[suit] + _GAP * 6 + " ".join(cells))
    return "\\\n".join([*_chances(seen, names, "short"), *rows])


def unseen_page(seen: View, names: Sequence[str]) -> str:
    """The counts in words, to be read out."""
    counts, lines = unseen_counts(seen), []
    for suit in SUITS:
        left = ((counts[make_face(rank, suit)], RANK_NAMES[rank]) for rank in _ranks(seen))
        cards = ", ".join(counted(number, rank) for number, rank in left if number)
        none = message("game.unseen.all_seen")
        lines.append(say(message("game.unseen.suit", suit=suit, cards=cards or none)))
    return "\n\n".join([*lines, *_chances(seen, names, "long")])


def _ranks(seen: View) -> list[int]:
    return [rank for rank in seen.rules.ranking if rank in seen.rules.ranks]


def _chances(seen: View, names: Sequence[str], form: str) -> Iterator[str]:
    """A line for each of the best hopes of the viewer, and then of each opponent."""
    if seen.rules.declare_when == "never":
        return
    seats = (seen.seat, *seen.seating.opponents(seen.seat))
    width = max(len(names[seat]) for seat in seats) if form == "short" else 0
    for seat in seats:
        name, gap = literal(names[seat]), _GAP * (width - len(names[seat]))
        begun = [hope for hope in hopes(seen, seat) if hope.begun]
        for hope in begun[: _MOST_SHOWN[form][seat != seen.seat]]:
            yield say(_line(hope, form, name=name, gap=gap))
        if not begun:
            yield say(message(f"prospect.{form}.none", name=name, gap=gap))


def _line(hope: Hope, form: str, **whose: str) -> Message:
    missing = hope.missing
    how = "ready" if not missing else "number" if hope.any_suit or len(missing) > 2 else "cards"
    slots = {"shape": hope.shape, "cards": missing, "number": len(missing), "live": hope.live}
    return message(f"prospect.{form}.{how}", percent=round(100 * hope.chance), **slots, **whose)
