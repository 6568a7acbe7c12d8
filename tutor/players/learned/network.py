"""The networks: one values the choices while there is a stock, one the hands when it has gone."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from tutor.players.learned import features
from tutor.players.learned.bits import Floats, Ints, unpack
from tutor.players.learned.options import Options
from tutor.players.learned.table import DealBatch
from tutor.players.learned.variant import PART_OF_KIND, PARTS, TRICKS

Weights: TypeAlias = dict[str, Floats]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
UNIT = 50
"""The points that an output of 1 stands for."""


class Valued(NamedTuple):
    """The network's inputs and its answer. Training needs both."""

    context: Floats
    choices: Floats
    parts: Floats
    """By choice, side and part: the points expected from here on, the choice's own included."""

    @property
    def lead(self) -> Floats:
        return lead_of(self.parts)


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def value(self, table: DealBatch, options: Options) -> Valued:
        weights, variant = self.weights, table.variant
        sight = features.look(table)
        context = features.context(table, sight)
        choices = features.choices(table, options, sight)
        first = choices @ weights["choices"]
        first += (context @ weights["context"] + weights["first_bias"])[options.deal]
        parts = _upper_layers(weights, "", first).reshape(-1, 2, len(PARTS))
        # Where a house rule changes what something scores, its prediction changes in proportion.
        parts *= UNIT * variant.part_points / weights["part_points"]
        house_points = variant.points[features.UNLEARNED]
        if house_points.any():
            hopes = features.unlearned_chances(table, options, sight) * house_points
            for part, hope in zip(PART_OF_KIND[features.UNLEARNED], hopes.T, strict=True):
                parts[:, 0, part] += hope
        parts += options.gain
        return Valued(context, choices, parts)

    def ending_lead(self, table: DealBatch) -> Floats:
        """Once the stock is gone: about how far the leader comes out ahead with best play."""
        leader, follower = (table.hands[table.rows, table.mover ^ side] for side in (0, 1))
        inputs = features.ending(table.variant, leader, follower)
        first = inputs @ self.weights["ending_inputs"] + self.weights["ending_first_bias"]
        return _upper_layers(self.weights, "ending_", first)[:, 0] * UNIT


def _upper_layers(weights: Weights, prefix: str, first: Floats) -> Floats:
    np.maximum(first, 0, out=first)
    second = first @ weights[prefix + "second"]
    second += weights[prefix + "second_bias"]
    np.maximum(second, 0, out=second)
    return second @ weights[prefix + "out"] + weights[prefix + "out_bias"]


@cache
def shipped() -> Network:
    with np.load(WEIGHTS_FILE) as stored:
        return Network({name: stored[name].astype(np.float32) for name in stored.files})


def lead_of(parts: Floats) -> Floats:
    """The first side's points less the second's."""
    signs = np.repeat(np.array([1, -1], np.float32), len(PARTS))
    return parts.reshape(*parts.shape[:-2], -1) @ signs


def best_of(deal: Ints, lead: Floats) -> Ints:
    """For each deal, the entry with the highest lead. Entries are in order of deal."""
    starts = np.flatnonzero(np.diff(deal, prepend=-1))
    (tops,) = np.nonzero(lead == np.maximum.reduceat(lead, starts)[deal])
    return tops[np.flatnonzero(np.diff(deal[tops], prepend=-1))]


def score_ending(table: DealBatch, lead: Floats) -> None:
    """Share out the points of the last tricks so that the leader is `lead` ahead.

    They are all put down to tricks, the last trick's included: only their sum is predicted.
    """
    rules = table.variant.rules
    total = unpack(table.hands[:, 0] | table.hands[:, 1]) @ table.variant.worth
    total += rules.last_trick * (rules.last_trick_at == "deal")
    table.scored[table.rows, table.mover, TRICKS] += (total + lead) / 2
    table.scored[table.rows, 1 - table.mover, TRICKS] += (total - lead) / 2
