"""A proved position, as the miner keeps it until the bank is written."""

from typing import Any, NamedTuple

from scripts.mining.middle_game.proofs import Trial
from tutor.engine import Action, View, ask, write_action
from tutor.formats.positions import position_table, read_position

STAGES = (11, 23, 35, 47)
"""The largest stock in each quarter of the deal."""


def table_of(seen: View) -> dict[str, Any]:
    table = position_table(seen.layout(), {seen.seat}, stock=False)
    table.pop("dealer", None)
    return table


def stage_of(seen: View) -> int:
    return sum(seen.stock > most for most in STAGES)


class Find(NamedTuple):
    seen: View
    right: list[Action]
    tempting: Action
    wrong: dict[Action, Trial]

    def as_json(self) -> dict[str, Any]:
        def name(action: Action) -> str:
            return write_action(self.seen.layout(), action)

        return {
            "position": table_of(self.seen),
            "right": [name(action) for action in self.right],
            "tempting": name(self.tempting),
            "wrong": {name(action): trial for action, trial in self.wrong.items()},
        }

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> "Find":
        position = read_position(kept["position"])

        def action(written: str) -> Action:
            return ask(position.state, written).action

        return cls(
            position.seen(),
            [action(each) for each in kept["right"]],
            action(kept["tempting"]),
            {action(each): Trial(*trial) for each, trial in kept["wrong"].items()},
        )
