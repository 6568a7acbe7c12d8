"""Who plays what: from the choices for a new game to its first deal."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from tutor.activities.play.session import DealLog, GameSession, Players
from tutor.engine import Rules, new_deal, seating_for


class TableSize(NamedTuple):
    """How many play, and whether in pairs."""

    players: int = 2
    paired: bool = False

    @property
    def id(self) -> str:
        return f"{self.players}-paired" if self.paired else str(self.players)

    @property
    def label(self) -> str:
        return f"{self.players}, in two pairs" if self.paired else str(self.players)


def tables_for(rules: Rules) -> list[TableSize]:
    tables = [TableSize(players) for players in rules.players]
    if rules.pairs and 4 in rules.players:
        tables.append(TableSize(4, paired=True))
    return sorted(tables)


def usual_table(rules: Rules) -> TableSize:
    """As few as can play, and in pairs if that is four."""
    return TableSize(rules.seats, rules.pairs and rules.seats == 4)


def company_for(table: TableSize) -> dict[str, str]:
    """The ways that people can take seats, by key, each in words."""
    ways = {"alone": "Just me", "rivals": "Two of us, on one screen"}
    if table.paired:
        ways["partners"] = "Two of us, as partners"
    return ways


@dataclass(frozen=True)
class Setup:
    rules: Rules
    table: TableSize
    company: str
    strength: str

    @property
    def players(self) -> Players:
        seating = seating_for(self.rules, *self.table)
        people = [0]
        if self.company == "rivals":
            people.append(seating.opponents(0)[0])
        elif self.company == "partners":
            people = list(seating.allies(0))
        return tuple(
            None if seat in people else self.strength for seat in range(self.table.players)
        )

    def begin(self, seed: int | None = None) -> GameSession:
        seed = random.getrandbits(48) if seed is None else seed
        first = new_deal(self.rules, random.Random(seed), seating_for(self.rules, *self.table))
        return GameSession([DealLog(first)], self.players, seed)


def rematch(session: GameSession) -> GameSession:
    """A new game with the same rules and the same players."""
    seed, state = random.getrandbits(48), session.state
    first = new_deal(state.rules, random.Random(seed), state.seating)
    return GameSession([DealLog(first)], session.players, seed)
