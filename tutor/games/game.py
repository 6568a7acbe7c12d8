"""A game: the engine's rules, together with where each comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from tutor.engine.rules import Rules
from tutor.games.topics import topics
from tutor.games.wording import has_rule, sentence, short, title, value_of

Grade: TypeAlias = Literal["attested", "reported", "unverified", "reconstructed"]

GRADES: tuple[Grade, ...] = ("attested", "reported", "unverified", "reconstructed")
"""Strongest first."""


class Evidence(NamedTuple):
    """Why we give a rule as we do."""

    source: str
    """An id in `sources.toml`."""
    grade: Grade
    by: str = ""
    """Whose reconstruction it is, if it is one: "us", or a name."""
    note: str = ""

    @property
    def label(self) -> str:
        """The grade as a reader should see it: `reconstructed by Lalanne`."""
        return f"{self.grade} by {self.by}" if self.by else self.grade


class Detail(NamedTuple):
    """A part of a rule that rests on other evidence than the rest."""

    text: str
    evidence: Evidence


class Switch(NamedTuple):
    """A house rule on offer: another value for one rule."""

    key: str
    value: Any
    evidence: Evidence


class Entry(NamedTuple):
    """One rule of one game, ready to show."""

    key: str
    title: str
    group: str
    value: Any
    present: bool
    """False if the game does not have this rule; `text` then says so."""
    short: str
    text: str
    evidence: Evidence
    details: tuple[Detail, ...]
    switched: bool

    def or_else(self, absent: str) -> str:
        """`short`, or `absent` if the game lacks the rule and the topic has no word for that."""
        return self.short if self.present or topics()[self.key].short_off else absent


@dataclass(frozen=True)
class Game:
    """A rule set as its data file gives it, perhaps with some rules switched."""

    rules: Rules
    short_name: str
    summary: str
    caution: str
    """What a reader must be told about how sure the rules are. Empty if nothing."""
    step: int
    """Its place in the main line of descent (the trunk), from 1. It is 0 for any other game."""
    branch: int
    """Its place in the list of games that grow from the trunk, from 1, or else 0."""
    before: str
    """For a step of the lineage that the trunk leaves out: the game that it led to."""
    parent: str
    variant_of: str
    evidence: Mapping[str, Evidence]
    details: Mapping[str, tuple[Detail, ...]]
    switches: tuple[Switch, ...]
    switched: tuple[str, ...] = ()
    """The keys of the rules that differ from the data file."""

    def __hash__(self) -> int:
        """So that a game can be a cache's key. Its mappings cannot be hashed."""
        return hash(self.id)

    @property
    def id(self) -> str:
        return self.rules.id

    @property
    def name(self) -> str:
        """A switched game has a name of its own. `load_game(game.id)` has the usual one."""
        return self.rules.name

    def called(self, name: str) -> Self:
        """The same game under another name, which then appears in verdicts."""
        return replace(self, rules=replace(self.rules, name=name))

    @property
    def options(self) -> dict[str, Any]:
        """The switched rules, as an `[options]` table."""
        return {key: topics()[key].write(value_of(self.rules, key)) for key in self.switched}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Every topic by key, in the order of the rules page."""
        return {
            key: Entry(
                key=key,
                title=title(self.rules, key),
                group=topic.group,
                value=value_of(self.rules, key),
                present=has_rule(self.rules, key),
                short=short(self.rules, key),
                text=sentence(self.rules, key),
                evidence=self.evidence[key],
                details=() if key in self.switched else self.details.get(key, ()),
                switched=key in self.switched,
            )
            for key, topic in topics().items()
        }
