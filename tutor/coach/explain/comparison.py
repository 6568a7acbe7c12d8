"""What the explainer is given, the facts that it weighs, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tutor.coach.situation import Situation, situation_of
from tutor.engine import Action, Message, State, View, message
from tutor.players.appraisal import Appraisal
from tutor.players.steady import card_score
from tutor.players.tally import THEIR, Parts, added

REASON_SHARE = 0.6
"""An idea must account for this much of the gap, or it is not the real reason."""
SHARED_PARTS = ("tricks", "last_trick", "trick_marriage", "most_tricks")
"""What one side gains in these, the other loses, so each is one topic for both sides."""
DECISIVE = 100
"""The size of a fact that outweighs all others."""


@dataclass(frozen=True)
class Comparison:
    """A better action beside worse ones, and the evidence: `layouts` or `appraisal`."""

    seen: View
    better: Action
    worse: Mapping[Action, float]
    """The points that each gives up. The first is the one most in need of an answer."""
    layouts: tuple[State, ...] = ()
    """The ways that the unseen cards can lie, if each was searched to the end."""
    appraisal: Appraisal | None = None
    """The coach's values, part by part, if they were the judge."""
    level: Mapping[Action, float] = field(default_factory=dict)
    """The other actions that are too close to be called worse, with what each gives up."""

    def gap(self, action: Action, rival: Action) -> Parts:
        """By part, the points that the evidence puts `action` ahead of `rival`."""
        if not self.appraisal:
            return {}
        return added(self.appraisal.parts[action], added(self.appraisal.parts[rival], weight=-1))

    @cached_property
    def at(self) -> Situation:
        return situation_of(self.seen)

    @cached_property
    def state(self) -> State:
        return self.layouts[0] if self.layouts else self.at.state

    @property
    def tempting(self) -> list[Action]:
        """The worse cards, the one that `steady` likes best first."""
        cards = [action for action in self.worse if action.kind == "play"]
        return sorted(cards, key=lambda action: -card_score(self.state, action.cards[0]))


class Explanation(NamedTuple):
    topic: str
    """What the points come from: the key of a rule, `tricks`, `defence`, `ending` or `game`.
    Or `tie` or `forced`, where nothing is at stake."""
    reasons: tuple[Message, ...]
    idea: str = ""
    """The id of a named idea of `templates/idea.toml`, if the action turns on one."""
    instead_of: Action | None = None
    """The worse action that the idea was found against."""
    otherwise: Message | None = None
    """What comes of the worse action, with its cost, for a fuller account."""


class Pattern(NamedTuple):
    """A named idea found in a line of play, with the slots for its sentence."""

    idea: str
    slots: Mapping[str, object] = {}


def sided(code: str, in_favour: bool, /, **slots: object) -> Message:
    """Many reasons have two templates: one for the better action, and one against the worse."""
    return message(code + (".for" if in_favour else ".against"), **slots)


class Clause(NamedTuple):
    """Part of a sentence: something that a trick brings, or that a card is good for."""

    topic: str
    """What the points come from: a rule's key, `tricks`, `defence`, `ending` or `game`."""
    size: float
    """Roughly the points at stake, judged from the cards alone."""
    words: Message


class Contrast(NamedTuple):
    """A whole fact. `topic` and `size` are as in `Clause`."""

    code: str
    """In `templates/contrast.toml`, where it has a `.for` sentence and an `.against` one."""
    topic: str
    size: float
    slots: Mapping[str, object] = {}


def by_topic(gap: Parts) -> Parts:
    """The opponents' combinations are summed as the topic `defence`, and also kept one by one."""
    theirs = {part: points for part, points in gap.items() if topic_of(part) == "defence"}
    return added(*({topic_of(part): points} for part, points in gap.items())) | theirs


def topic_of(part: str) -> str:
    rule = part.removeprefix(THEIR)
    return rule if rule == part or rule in SHARED_PARTS else "defence"


def weight(fact: Clause | Contrast, gap: Parts) -> float:
    """The size of a fact, corrected within limits by the measured gap in its topic."""
    return fact.size + max(min(gap.get(fact.topic, 0), 2 * fact.size), -fact.size / 2)
