"""The scores that a game has, as buttons for the score keeper. The figures come from the rules."""

from typing import Literal, NamedTuple, TypeAlias

from tutor.engine.cards import RANK_NAMES, RANKS, SPADES, suit_of
from tutor.engine.rules import Rules
from tutor.engine.shapes import shapes
from tutor.games import topics
from tutor.games.wording import has_rule
from tutor.words.english import listed

Kind: TypeAlias = Literal["score", "chips", "game", "runs", "other"]


class Offer(NamedTuple):
    rule: str
    label: str
    points: int
    """For chips: what each opponent pays, or is paid if this is negative."""
    kind: Kind = "score"
    """`game` wins outright. `runs` and `other` first ask which sequence, or how much."""


def offers(rules: Rules) -> list[Offer]:
    """Everything that can be marked during a deal, in the order of the rules page."""
    names = {shape.rule: shape.name for shape in shapes(rules, SPADES).values()}
    found = _cards_won(rules) + _chips(rules)
    for key, topic in topics().items():
        if topic.type == "points" and key != "target" and has_rule(rules, key):
            label = names.get(key, topic.title).capitalize()
            found.append(Offer(key, label, getattr(rules, key)))
    # However the trump seven is come by, it needs only one button if the score is the same.
    twins = ("turn_up_seven", "seven_played")
    found = [each for each in found if each.rule not in twins or each.points != rules.seven]
    if rules.runs:
        found.append(Offer("runs", "Sequence…", 0, "runs"))
    if rules.vole:
        found.append(Offer("vole", topics()["vole"].title, 0, "game"))
    if rules.target:
        found.append(Offer("other", "Other…", 0, "other"))
    return found


def runs(rules: Rules, in_trumps: bool) -> list[Offer]:
    """The sequences of three to five cards."""
    found = {
        shape.name: Offer("runs", shape.name.capitalize(), shape.points)
        for shape in shapes(rules, SPADES).values()
        if shape.rule == "runs" and (suit_of(shape.faces[0]) == SPADES) == in_trumps
    }
    return list(found.values())


def _cards_won(rules: Rules) -> list[Offer]:
    if rules.count != "as-won":
        return []
    found = []
    for points in sorted(set(rules.card_points) - {0}, reverse=True):
        ranks = [RANK_NAMES[rank] for rank in reversed(RANKS) if rules.card_points[rank] == points]
        found.append(Offer("card_points", f"{listed(ranks, 'or')} won".capitalize(), points))
    return found


def _chips(rules: Rules) -> list[Offer]:
    return [
        Offer("chips", f"{RANK_NAMES[rank]} {fate}".capitalize(), sign * rules.chips[rank], "chips")
        for rank in reversed(RANKS)
        for fate, sign in (("wins its trick", 1), ("is captured", -1))
        if rules.chips[rank]
    ]
