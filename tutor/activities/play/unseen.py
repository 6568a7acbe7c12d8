"""The cards that a player has not seen, and what could still be made of them, as Markdown."""

from collections.abc import Iterator, Sequence

from tutor.analysis.hopes import Hope, hopes
from tutor.analysis.unseen import unseen_counts
from tutor.engine import Message, View, message
from tutor.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_SIGNS, SUITS, make_face
from tutor.formats.markdown import literal
from tutor.words import say
from tutor.words.english import counted

_MOST_SHOWN, _MOST_READ = 3, 8
"""Hopes for each player, in the panel and on the page."""
_GAP = "\xa0"


def unseen_panel(seen: View, names: Sequence[str]) -> str:
    """The odds, and the counts in columns, to be taken in at a glance."""
    counts, ranks = unseen_counts(seen), _ranks(seen)
    rows = ["**Unseen** " + " ".join(RANK_LETTERS[rank].rjust(2, _GAP) for rank in ranks)]
    for suit in SUITS:
        cells = (str(counts[make_face(rank, suit)] or "·").rjust(2, _GAP) for rank in ranks)
        rows.append(SUIT_SIGNS[suit] + _GAP * 6 + " ".join(cells))
    odds = [line for lines in _chances(seen, names, "short", _MOST_SHOWN) for line in lines]
    return "\n\n".join("\\\n".join(lines) for lines in (odds, rows) if lines)


def unseen_page(seen: View, names: Sequence[str]) -> str:
    """The counts in words, to be read out."""
    counts, lines = unseen_counts(seen), []
    for suit in SUITS:
        left = ((counts[make_face(rank, suit)], RANK_NAMES[rank]) for rank in _ranks(seen))
        cards = ", ".join(counted(number, rank) for number, rank in left if number)
        none = message("game.unseen.all_seen")
        lines.append(say(message("game.unseen.suit", suit=suit, cards=cards or none)))
    odds = [line for each in _chances(seen, names, "long", _MOST_READ) for line in each]
    return "\n\n".join([*lines, *odds])


def _ranks(seen: View) -> list[int]:
    return [rank for rank in seen.rules.ranking if rank in seen.rules.ranks]


def _chances(seen: View, names: Sequence[str], form: str, most: int) -> Iterator[list[str]]:
    """For the viewer and each opponent: a heading, and a line for each of the best hopes."""
    if seen.rules.declare_when == "never":
        return
    for seat in (seen.seat, *seen.seating.opponents(seen.seat)):
        whose = "own" if seat == seen.seat else "other"
        found = hopes(seen, seat)
        begun = [hope for hope in found if hope.begun]
        lines = [say(_line(hope, form)) for hope in begun[:most]]
        none = message("prospect.none.begun" if found else "prospect.none.possible")
        head = message(f"prospect.head.{whose}", name=literal(names[seat]))
        yield [say(head), *(lines or [say(none)])]


def _line(hope: Hope, form: str) -> Message:
    missing = hope.missing
    how = "ready" if not missing else "number" if hope.any_suit or len(missing) > 2 else "cards"
    slots = {"shape": hope.shape, "cards": missing, "number": len(missing), "live": hope.live}
    return message(f"prospect.{form}.{how}", percent=round(100 * hope.chance), **slots)
