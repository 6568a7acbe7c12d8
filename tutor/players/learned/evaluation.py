"""Values a position with the networks: the actor's scores, corrected by looking ahead.

To look ahead, the unseen cards are dealt many ways, the actor plays both hands for a few tricks,
and the critic values the result.
"""

from collections.abc import Sequence
from statistics import median  # NumPy's own would load `numpy.ma`, which is slow in a browser.
from typing import NamedTuple

import numpy as np

from tutor.engine import Action, View
from tutor.players.forecast import TRICK, Chances, Forecast
from tutor.players.learned.bits import BIT, CARDS, Bools, Floats, count, unpack
from tutor.players.learned.deal_batch import DealBatch, Options
from tutor.players.learned.encoded_rules import (
    DECLARE,
    NO_KIND,
    PARTS,
    STOCK_GONE,
    TRICKS,
    encode_rules,
)
from tutor.players.learned.encoding import ScoredChoices, score_choices
from tutor.players.learned.network import Weights, best_options, critic_forecast, shipped
from tutor.players.sampling import rng_for
from tutor.players.tally import THEIR
from tutor.work import Steps, run_steps

QUICK_LAYOUTS, LAYOUTS = 24, 80
"""Layouts with no effort, only to split a value into parts; and for each unit of effort."""
STEPS = 3
"""Batches for each unit of effort. Input may have to wait for one move of a batch."""
TRICKS_AHEAD = (1, 2, 4)
"""With no effort, one unit, and more."""
STRETCH = 2
"""A look-ahead goes so many tricks further, if that takes it to the end of the stock."""
TRUST, TRUST_AT_THE_END = 0.88, 1
"""The weight that the look-ahead would get, against the actor's score, with unlimited layouts."""
HALF_TRUST = 16
"""The number of layouts that earns half of that weight."""
ROUNDS, LATE_ROUNDS = ((32, 9), (64, 4)), ((64, 11), (192, 5))
"""For a move in a game: so many more layouts, for the cards within so many points of the best."""
LATE = 15
"""With so few cards face down, a move repays more layouts and a longer look."""
SIDES = np.array([1, -1], np.float32)[:, None, None]
KEYS = [side + part for side in ("", THEIR) for part in PARTS]


class Outcomes(NamedTuple):
    """The last two axes are the choice and the layout."""

    points: Floats
    """By side, the mover's first, and part."""
    chances: Floats
    takes_trick: Bools

    @property
    def leads(self) -> Floats:
        return lead_of(self.points)


def lead_of(points: Floats) -> Floats:
    """The first side's points less the second's."""
    return np.asarray((points[0] - points[1]).sum(axis=0))


def redeal(weights: Weights, table: DealBatch, size: int, rng: np.random.Generator) -> DealBatch:
    """`size` deals from those of `table`, with the cards that the mover has not seen dealt afresh.

    An opponent keeps kings and throws eights, so the hidden hand is no fair sample of the unseen
    cards. Each card gets there with the odds seen in self-play.
    """
    table = table.take(rng.permutation(max(size, len(table.mover)))[:size] % len(table.mover))
    theirs, unseen = table.sight()
    hidden = count(table.other_hand & unseen)
    odds = weights.holding[table.variant.case, table.left // 2, table.step]
    candidates = unpack(unseen).view(np.bool_)
    luck = _stratified(size, rng)
    keenness = np.where(candidates, np.tile(odds, 2) + np.log(luck / (1 - luck)), -np.inf)
    dealt = (-keenness).argsort(axis=1).argsort(axis=1) < hidden[:, None]
    table.hands[1 - table.mover, table.rows] = theirs | (BIT * dealt).sum(axis=1)
    order = np.where(candidates & ~dealt, _stratified(size, rng), 1).argsort(axis=1)
    table.stock = BIT[order[:, : table.left].T]
    return table


def _stratified(size: int, rng: np.random.Generator) -> Floats:
    """Stratified random numbers from 0 to 1, by layout and card. They lower the variance."""
    ranks = rng.random((size, CARDS)).argsort(axis=0)
    return np.asarray((ranks + rng.uniform(1e-6, 1 - 1e-6, ranks.shape)) / size)


def after_each(layouts: DealBatch, choices: Options) -> DealBatch:
    """Every layout after the first choice, then after the second, and so on."""
    size, many = len(layouts.mover), len(choices.deal)
    table = layouts.take(np.tile(layouts.rows, many))
    table.advance(choices.take(np.arange(many).repeat(size)))
    return table


def play_on(weights: Weights, layouts: DealBatch, choices: Options, tricks: int) -> Outcomes:
    """What each choice leads to in each layout, by the critic's forecast after `tricks` draws."""
    return run_steps(_playing_on(weights, layouts, choices, tricks, 0))


def _playing_on(
    weights: Weights, layouts: DealBatch, choices: Options, tricks: int, done: float
) -> Steps[Outcomes]:
    """Yields `done` before each move, so that input waits for no more than one."""
    seat, stop = layouts.mover[0], layouts.left - 2 * tricks
    winner = layouts.mover.repeat(len(choices.deal)) if layouts.step == DECLARE else None
    table = after_each(layouts, choices)
    while table.step != STOCK_GONE and table.left > stop:
        yield done
        if winner is None and table.step == DECLARE:
            winner = table.mover
        table.advance(best_options(weights, table))
    points, chances = (
        np.where(table.mover == seat, each, each[::-1]) for each in critic_forecast(weights, table)
    )
    scored = table.scored[::-1] if seat else table.scored
    shape = (*scored.shape[:2], len(choices.deal), -1)
    return Outcomes(
        (points + scored).reshape(shape),
        np.maximum(chances, scored > 0).reshape(shape),
        np.reshape(winner == seat, shape[2:]),
    )


def evaluate(seen: View, actions: Sequence[Action], effort: int) -> Steps[list[Forecast]]:
    """What each action is expected to bring. With no `effort`, the gaps are the actor's alone."""
    weights, rng = shipped(), rng_for(seen)
    first = score_choices(weights, seen, actions, rng)
    generator, left = np.random.default_rng(rng.getrandbits(64)), first.table.left
    layouts = redeal(weights, first.table, LAYOUTS * effort or QUICK_LAYOUTS, generator)
    batches, count, depth = [], STEPS * effort or 1, _depth(left, effort)
    for done, rows in enumerate(np.array_split(layouts.rows, count)):
        yield done / count
        batch = _playing_on(weights, layouts.take(rows), first.choices, depth, done / count)
        batches.append((yield from batch))
    found = Outcomes(*(np.concatenate(each, axis=-1) for each in zip(*batches, strict=True)))
    looked = found.leads.mean(axis=1)
    settled = left == 1 and first.table.step == DECLARE  # no card is left to choose
    trust = 1 if settled else _trust(left, effort, LAYOUTS * effort)
    doubts = (_expected(first, found) - looked) * (1 - trust)
    points = _split_into_parts(found.points, doubts - median(doubts)) * SIDES
    return [
        Forecast(
            dict(zip(KEYS, points[:, :, row].ravel().tolist(), strict=True)),
            _chances(found, row, action),
        )
        for row, action in enumerate(actions)
    ]


def scores_as_trained(seen: View) -> bool:
    scores = encode_rules(seen.rules, seen.trump).part_points
    return bool(((scores == shipped().part_points) | (scores == 0)).all())


def best_card(seen: View, actions: Sequence[Action], effort: int) -> Action:
    """For a move in a game, which needs no parts: only the leading cards are looked into."""
    weights, rng = shipped(), rng_for(seen)
    table, choices, prior = score_choices(weights, seen, actions, rng)
    values, racing, sums, size = prior, np.arange(len(actions)), np.zeros(len(actions)), 0
    rounds = ROUNDS if effort else ()
    if effort and table.left <= LATE:
        rounds, effort = LATE_ROUNDS, effort + 1
    for more, reach in rounds:
        racing = racing[values >= values.max() - reach * _actor_error(table.left)]
        if len(racing) == 1:
            return actions[int(racing[0])]
        layouts = redeal(weights, table, more, np.random.default_rng(rng.getrandbits(64)))
        found = play_on(weights, layouts, choices.take(racing), _depth(table.left, effort))
        sums[racing] += found.leads.sum(axis=1)
        size += more
        trust = _trust(table.left, effort, size)
        values = prior[racing] + trust * (sums[racing] / size - prior[racing])
    return actions[int(racing[values.argmax()])]


def _depth(left: int, effort: int) -> int:
    tricks = TRICKS_AHEAD[min(effort, len(TRICKS_AHEAD) - 1)]
    return left if effort and left < 2 * (tricks + STRETCH) else tricks


def _actor_error(left: int) -> float:
    """The actor's error, as a multiple of what it is early in the deal."""
    return 1 + 4 / (left + 2)


def _trust(left: int, effort: int, layouts: int) -> float:
    to_the_end = 2 * _depth(left, effort) > left
    return (TRUST_AT_THE_END if to_the_end else TRUST) * layouts / (layouts + HALF_TRUST)


def _expected(first: ScoredChoices, found: Outcomes) -> Floats:
    """The actor's values, corrected for what it never trained on: house scores, and passing."""
    scores, trained = first.table.variant.part_points, shipped().part_points
    unforeseen = 1 - np.divide(trained, scores, out=np.ones_like(scores), where=scores > 0)
    future = found.points.mean(axis=-1) - first.choices.parts()
    values = first.values + lead_of(future * unforeseen[:, None])
    passing = first.choices.kind == NO_KIND
    if first.table.step == DECLARE and not passing.all():
        looked = found.leads.mean(axis=1)
        values[passing] = looked[passing] + (values - looked)[~passing].mean()
    return values


def _split_into_parts(points: Floats, more: Floats) -> Floats:
    """By side, part and choice: the mean points, with `more` added to each choice's lead.

    It goes to the parts in which that choice is least certain, so what is sure stays as it is.
    """
    doubt = (points - points.mean(axis=2, keepdims=True)).var(axis=-1) + 1e-6
    mean = points.mean(axis=-1)
    moved = mean + SIDES * more * doubt / doubt.sum(axis=(0, 1))
    moved = moved.clip(points.min(axis=-1), points.max(axis=-1))
    moved[0, TRICKS] += more - lead_of(moved - mean)
    return np.asarray(moved)


def _chances(found: Outcomes, row: int, action: Action) -> Chances:
    means = found.chances[:, :, row].mean(axis=-1).ravel().tolist()
    chances = {key: mean for key, mean in zip(KEYS, means, strict=True) if "tricks" not in key}
    if action.kind == "play":
        chances[TRICK] = float(found.takes_trick[row].mean())
    return chances
