"""Deals of self-play, turned into what the network should have predicted.

The luck of the draw is ten times the size of most differences between moves. So at each decision
one other choice is also played for a trick, with the same cards to come, and the network learns
from the two as a pair: their luck is nearly the same, and cancels in the gap between them.
"""

from typing import NamedTuple

import numpy as np

from training.endings import exact_leads
from tutor.players.learned.lookahead import play_on
from tutor.players.learned.network import UNIT, Network, Valued, best_of, score_ending
from tutor.players.learned.options import Options
from tutor.players.learned.table import DECLARE, LEAD, STOCK_GONE, DealBatch

TRACE = 0.5
"""The lambda of TD(lambda), for each trick."""
REACHES = (8, 8, 8, 80)
"""How many points behind the best the other choice tends to be: bad moves need a cost too."""


class Pairs(NamedTuple):
    """One step of the deals that had a choice. Totals are for the whole deal, the mover's first."""

    trick: int
    deal: np.ndarray
    mover: np.ndarray
    inputs: np.ndarray
    certain: np.ndarray
    """The totals with what each of the two choices scores at once."""
    other_outcome: np.ndarray
    """The totals expected one trick after the other choice."""


class Lesson(NamedTuple):
    inputs: np.ndarray
    targets: np.ndarray
    ending_leads: np.ndarray


def play(network: Network, table: DealBatch, rng: np.random.Generator) -> Lesson:
    all_pairs = []
    expected = []  # by trick, deal and seat: the totals that the seat expected as it played
    while table.step != STOCK_GONE:
        if table.step == LEAD:
            expected.append(np.zeros((len(table.mover), 2, *table.scored.shape[1:]), np.float32))
        options = table.options()
        valued = network.value(table, options)
        best = best_of(options.deal, valued.lead)
        if table.step != DECLARE:
            totals = table.scored_by(table.mover) + valued.parts[best]
            expected[-1][table.rows, table.mover] = totals
        if len(options.deal) > len(best):
            all_pairs.append(_pairs(network, table, options, valued, len(expected) - 1, rng))
        table.advance(options.take(best))
    leads = exact_leads(table)
    expected.append(_finished(table, network.ending_lead(table)))
    return Lesson(*_targets(all_pairs, expected, _finished(table, leads)), leads)


def _pairs(
    network: Network,
    table: DealBatch,
    options: Options,
    valued: Valued,
    trick: int,
    rng: np.random.Generator,
) -> Pairs:
    best = best_of(options.deal, valued.lead)
    reach = rng.choice(REACHES, len(best))[options.deal]
    appeal = valued.lead + reach * rng.gumbel(size=len(reach))
    appeal[best] = -np.inf
    other = best_of(options.deal, appeal)
    (deal,) = np.nonzero(other != best)
    picks = np.column_stack([best, other])[deal]
    context = valued.context[deal, None].repeat(2, axis=1)
    return Pairs(
        trick=trick,
        deal=deal,
        mover=table.mover[deal],
        inputs=np.concatenate([context, valued.choices[picks]], axis=2),
        certain=table.scored_by(table.mover)[deal, None] + options.gain[picks],
        other_outcome=play_on(network, table.take(deal), options.take(other[deal]), draws=1),
    )


def _finished(table: DealBatch, leads: np.ndarray) -> np.ndarray:
    """By deal and seat: the final totals, if the last tricks give the leader `leads`."""
    table = table.take(table.rows)
    score_ending(table, leads)
    return np.stack([table.scored, table.scored[:, ::-1]], axis=1)


def _targets(
    all_pairs: list[Pairs], expected: list[np.ndarray], final: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The best choice gets its lambda-return; the other, that less what it lost in one trick."""
    returns = [final]
    for then in reversed(expected[1:-1]):
        returns.insert(0, then + TRACE * (returns[0] - then))
    targets = []
    for pairs in all_pairs:
        outcome = returns[pairs.trick][pairs.deal, pairs.mover]
        gap = expected[pairs.trick + 1][pairs.deal, pairs.mover] - pairs.other_outcome
        targets.append(np.stack([outcome, outcome - gap], axis=1) - pairs.certain)
    return np.concatenate([pairs.inputs for pairs in all_pairs]), np.concatenate(targets) / UNIT
