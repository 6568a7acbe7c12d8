"""The messages that state named ideas, and the names that stand in them."""

import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache

from tutor.engine import Message, State, message
from tutor.engine.cards import Card, codes, face_of, in_order, trump_name
from tutor.words.rendering import templates


def idea_message(state: State, idea: str, /, **slots: object) -> Message:
    """One of the idea's wordings, always the same for one hand."""
    hand = codes(in_order(state.seats[state.to_move].hand))
    number = 1 + zlib.crc32(hand.encode()) % wordings()[idea]
    table = {"rival": rival(state), "trumps": trump_name(state.trump), "game": state.rules.name}
    return message(f"idea.{idea}.{number}", **table, **slots)


@cache
def wordings() -> Counter[str]:
    """Each idea, with the number of ways to say it."""
    return Counter(code.split(".")[1] for code in templates("idea"))


def rival(state: State) -> str:
    """The name of the player after the mover."""
    return state.seating.titles()[(state.to_move + 1) % len(state.seats)]


def card_names(cards: Iterable[Card], *, yours: bool = False) -> tuple[Message, ...]:
    """A name for each face, in hand order: `A♠`, `both 10♥`. The first may say `your`."""
    counts = Counter(map(face_of, in_order(cards)))
    names = []
    for place, (face, count) in enumerate(counts.items()):
        whose = "yours" if yours and not place else "any"
        many = {1: "one", 2: "two"}.get(count, "more")
        names.append(message(f"coach.cards.{whose}.{many}", card=face, count=count))
    return tuple(names)


def share(some: int, layouts: int) -> Message:
    """`3 of the 9 layouts`."""
    how_many = "some" if some < layouts else {1: "only", 2: "both"}.get(layouts, "all")
    return message(f"coach.layouts.{how_many}", some=some, layouts=layouts)
