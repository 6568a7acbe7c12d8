"""The count at the end of a deal, and whether it adds up."""

from math import gcd

from tutor.activities.scores.sheet import Sheet
from tutor.engine import Rules
from tutor.engine.deal import pack_for
from tutor.engine.scoring import points_name
from tutor.engine.tricks import card_points
from tutor.games import topics
from tutor.games.wording import has_rule
from tutor.words import say

_ONCE_IN_EVERY_DEAL = ("last_trick", "last_draw")


def unit(rules: Rules) -> int:
    """Any pile of won cards is worth a multiple of this."""
    return gcd(*rules.card_points)


def in_the_pack(sheet: Sheet) -> int:
    return card_points(sheet.rules, pack_for(sheet.rules, len(sheet.names)))


def marked_already(sheet: Sheet) -> tuple[int, ...]:
    """By side: the card points marked trick by trick in this deal, where the rules count so."""
    marked = [0] * len(sheet.sides)
    for seat, offer in sheet.marks_this_deal():
        if offer.rule == "card_points":
            marked[sheet.seating.sides[seat]] += offer.points
    return tuple(marked)


def fault(sheet: Sheet, points: tuple[int, ...]) -> str:
    """Why these card points, by side, cannot be right. Empty if they can."""
    step, wanted, counted = unit(sheet.rules), in_the_pack(sheet), sum(points)
    what = say(points_name(sheet.rules))
    if odd := [each for each in points if each % step]:
        return f"{what.capitalize()} come in {step}s, so {odd[0]} cannot be right."
    if counted == wanted:
        return ""
    gap = f"{wanted - counted} missing" if counted < wanted else f"{counted - wanted} too many"
    return f"That makes {counted}, and the pack holds {wanted} in {what}: {gap}."


def reminders(sheet: Sheet) -> list[str]:
    """The scores that every deal has once, but that this one has not."""
    marked = [offer.rule for _, offer in sheet.marks_this_deal()]
    found = []
    for key in (*_ONCE_IN_EVERY_DEAL, "most_tricks"):
        title, times = f'"{topics()[key].title}"', marked.count(key)
        if times > 1:
            found.append(f"{title} is marked {times} times in this deal, and counts only once.")
        elif not times and has_rule(sheet.rules, key):
            unless = "" if key in _ONCE_IN_EVERY_DEAL else ", which is right only if they are level"
            found.append(f"Nobody has marked {title} in this deal{unless}.")
    return found
