"""The cards that a player has not seen, and what could still be made of them, as Markdown."""

from collections.abc import Iterator, Sequence

from tutor.analysis.unseen import Prospect, prospects, unseen_counts
from tutor.engine import View, message
from tutor.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_SIGNS, SUITS, make_face
from tutor.formats.markdown import literal
from tutor.words import say
from tutor.words.english import counted

_NEAR = 2
"""A combination that lacks more cards than this is only named."""
_MOST_SPELLED_OUT, _MOST_NAMED = 6, 10
_GAP = "\xa0"


def unseen_panel(seen: View, names: Sequence[str]) -> str:
    """The counts in columns, to be taken in at a glance."""
    counts, ranks = unseen_counts(seen), _ranks(seen)
    rows = ["**Unseen** " + " ".join(RANK_LETTERS[rank].rjust(2, _GAP) for rank in ranks)]
    for suit in SUITS:
        cells = (str(counts[make_face(rank, suit)] or "·").rjust(2, _GAP) for rank in ranks)
        rows.append(SUIT_SIGNS[suit] + _GAP * 6 + " ".join(cells))
    return "\n\n".join(["\\\n".join(rows), *_chances(seen, names, "\\\n")])


def unseen_page(seen: View, names: Sequence[str]) -> str:
    """The counts in words, to be read out."""
    counts, lines = unseen_counts(seen), []
    for suit in SUITS:
        left = ((counts[make_face(rank, suit)], RANK_NAMES[rank]) for rank in _ranks(seen))
        cards = ", ".join(counted(number, rank) for number, rank in left if number)
        none = message("game.unseen.all_seen")
        lines.append(say(message("game.unseen.suit", suit=suit, cards=cards or none)))
    return "\n\n".join([*lines, *_chances(seen, names, "\n\n")])


def _ranks(seen: View) -> list[int]:
    return [rank for rank in seen.rules.ranking if rank in seen.rules.ranks]


def _chances(seen: View, names: Sequence[str], line_break: str) -> Iterator[str]:
    if seen.rules.declare_when == "never":
        return
    yield line_break.join(["**Your chances**", *_own(prospects(seen, seen.seat))])
    for seat in seen.seating.opponents(seen.seat):
        name = literal(names[seat])
        if found := prospects(seen, seat):
            yield say(message("game.unseen.possible", name=name, names=_named(found)))
        else:
            yield say(message("game.unseen.impossible", name=name))


def _own(found: list[Prospect]) -> list[str]:
    near = [each for each in found if each.held and len(each.missing) <= _NEAR][:_MOST_SPELLED_OUT]
    lines = list(map(_wanted, near))
    spelled_out = {each.name for each in near}
    if far := [each for each in found if each.name not in spelled_out]:
        code = "game.unseen.far.also" if near else "game.unseen.far.only"
        lines.append(say(message(code, names=_named(far))))
    return lines or [say(message("game.unseen.nothing"))]


def _wanted(prospect: Prospect) -> str:
    missing = prospect.missing
    code = "game.unseen.needs_any" if prospect.any_suit else "game.unseen.needs"
    slots = {"name": prospect.name, "points": prospect.points, "number": len(missing)}
    return say(message(code if missing else "game.unseen.held", cards=missing, **slots))


def _named(found: list[Prospect]) -> str:
    names = list(dict.fromkeys(each.name for each in found))
    first, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return say(message("game.unseen.and_more", names=first, number=more)) if more > 0 else first
