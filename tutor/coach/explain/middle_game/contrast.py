"""One fact that tells a good action from its rival, and how much it has to do with the gap."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tutor.engine import Message, message
from tutor.players.tally import THEIR, Parts, added

SHARED_PARTS = ("tricks", "last_trick", "trick_marriage", "most_tricks")
"""What one side gains in these, the other loses, so each makes one topic for both."""


class Clause(NamedTuple):
    """Something that a trick brings, or that a card is good for, to stand in a sentence."""

    topic: str
    size: float
    """Roughly the points that hang on it, by the cards alone."""
    words: Message


class Contrast(NamedTuple):
    kind: str
    """Its table in `templates/contrast.toml`."""
    topic: str
    size: float
    slots: Mapping[str, object] = {}

    def told(self, side: str, **names: object) -> Message:
        """`side` is `for` the good action, or `against` the rival."""
        return message(f"contrast.{self.kind}.{side}", **names, **self.slots)


def by_topic(gap: Parts) -> Parts:
    """The opponents' combinations make one topic, `defence`, and are also kept one by one."""
    theirs = {part: points for part, points in gap.items() if _topic(part) == "defence"}
    return added(*({_topic(part): points} for part, points in gap.items())) | theirs


def _topic(part: str) -> str:
    rule = part.removeprefix(THEIR)
    return rule if rule == part or rule in SHARED_PARTS else "defence"


def weight(fact: Clause | Contrast, gap: Parts) -> float:
    """What the cards say of a fact, corrected by what the coach gains in its topic."""
    return fact.size + max(min(gap.get(fact.topic, 0), 2 * fact.size), -fact.size / 2)


def weightiest(clauses: Iterable[Clause], gap: Parts) -> list[Clause]:
    return sorted(clauses, key=lambda clause: -weight(clause, gap))
