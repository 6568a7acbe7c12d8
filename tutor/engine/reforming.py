"""Scoring a combination again: by replacing a card played from it, or by changing partners.

Nothing is stored but the declarations in order. A card of one that is no longer held has been
played, and each played card lets its combination be formed again once.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from tutor.engine.cards import Card, Cards, face_of
from tutor.engine.rules import Rules
from tutor.engine.shapes import Shape
from tutor.engine.state import Meld

_Group: TypeAlias = frozenset[Card]


def may_reform(rules: Rules, shape: Shape) -> bool:
    """Whether the rules let a combination of this kind be formed again."""
    if rules.reform == "double-bezique":
        return shape.rule == "double_bezique"
    return rules.reform == "any" and len(shape.faces) > 1


def forms_again(
    rules: Rules, melds: tuple[Meld, ...], shape: Shape, cards: Cards, hand: Cards
) -> bool:
    """Whether `cards` may score as `shape` although some of them have done so before."""
    earlier, group, swapping = _like(melds, shape), frozenset(cards), _may_swap(rules, shape)
    if swapping and _changes_partners(earlier, group):
        return True
    if not may_reform(rules, shape):
        return False
    gap = _gap(earlier, group, hand, _replaced(earlier, hand, swapping))
    return len(set(map(face_of, gap))) > (rules.reform == "double-bezique")


def remains(rules: Rules, melds: tuple[Meld, ...], shape: Shape, hand: Cards) -> set[Card]:
    """The held cards of broken combinations like `shape`, which wait for a replacement."""
    if not may_reform(rules, shape) or not (earlier := _like(melds, shape)):
        return set()
    replaced = _replaced(earlier, hand, _may_swap(rules, shape))
    return {
        card for group in earlier if group.difference(hand, replaced) for card in group
    }.intersection(hand)


def _may_swap(rules: Rules, shape: Shape) -> bool:
    return rules.change_partners and shape.category == "suit" and shape.level == 1


def _like(melds: tuple[Meld, ...], shape: Shape) -> tuple[_Group, ...]:
    kind = shape.category, shape.level
    return tuple([frozenset(cards) for each, cards in melds if (each.category, each.level) == kind])


def _changes_partners(earlier: Sequence[_Group], couple: _Group) -> bool:
    """Whether both have been married, but never to each other."""
    return couple not in earlier and all(any(card in each for each in earlier) for card in couple)


def _gap(earlier: Sequence[_Group], group: _Group, hand: Cards, replaced: _Group) -> _Group:
    """The played cards whose places `group` fills. It must keep all that is left of theirs."""
    gaps = (each - group for each in reversed(earlier) if each & group)
    unfilled = (gap for gap in gaps if gap - replaced and gap.isdisjoint(hand))
    return min(unfilled, key=len, default=frozenset())


@lru_cache(maxsize=256)
def _replaced(earlier: tuple[_Group, ...], hand: Cards, swapping: bool) -> _Group:
    """The played cards whose places have been filled already."""
    replaced: _Group = frozenset()
    for index, group in enumerate(earlier):
        if not (swapping and _changes_partners(earlier[:index], group)):
            replaced |= _gap(earlier[:index], group, hand, replaced)
    return replaced
