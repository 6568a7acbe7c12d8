"""The learned evaluation applied to one position of the engine."""

import random
from collections.abc import Sequence

import numpy as np

from tutor.engine import Action, State, View
from tutor.engine.cards import SEVEN, rank_of
from tutor.engine.declarations import seven_has_scored, seven_to_exchange
from tutor.engine.shapes import shape_of
from tutor.players.chance import rng_for
from tutor.players.learned.bits import BIT, TRUMP_SEVENS, Floats, Masks
from tutor.players.learned.lookahead import play_on, redeal
from tutor.players.learned.network import Network, best_of, lead_of, shipped
from tutor.players.learned.options import Options
from tutor.players.learned.table import DECLARE, FOLLOW, LEAD, DealBatch
from tutor.players.learned.variant import (
    IN_BEZIQUE,
    IN_DOUBLE,
    KINDS,
    PARTS,
    SCORED_SEVEN,
    SEVEN_KIND,
    USES,
    EncodedRules,
    variant_of,
)
from tutor.players.tally import THEIR, Parts
from tutor.work import Watch

PASTS = 16
"""How many pasts to imagine for a written position that does not say which cards have gone."""
PLAY_OUT_FROM = 5
"""With this many face-down cards or fewer, the look-ahead plays to the end of the stock."""
LAYOUTS = 48
CANDIDATES = 3
REACH = 2.5
"""A choice is looked into if it is within this many usual errors of the best."""
TRUST = np.array(
    [[share if part in dict(KINDS) else 1 for part in PARTS] for share in (0.75, 0.35)], np.float32
)
"""By side and part: how much of a predicted gap between two cards turns out to be real.

The network overstates what a card does for later combinations, the opponent's most of all.
`benchmarks/calibration.py` measures this against play-outs.
"""


def usual_error(left: int) -> float:
    """The standard error of the evaluation's gap between two close choices, in points."""
    return 4 + 10 / (1 + left / 6)


def evaluate(seen: View, actions: Sequence[Action], effort: int, watch: Watch) -> list[Parts]:
    """What each action is expected to bring. `effort` is the amount of look-ahead: 0 for none."""
    network, rng = shipped(), rng_for(seen)
    buried = len(seen.unseen) > seen.stock + sum(seat.hidden for seat in seen.seats)
    states = [seen.layout(rng) for _ in range(PASTS)] if buried else [seen.layout()]
    table = table_of(states)
    options = _options(table, states[0], actions)
    valued = [network.value(table.take(np.full(len(actions), row)), options) for row in table.rows]
    parts = np.mean([each.parts for each in valued], axis=0)
    best = best_of(options.deal, lead_of(parts))
    parts = parts[best]
    if effort:
        parts = _look_ahead(network, table, options.take(best), parts, effort, rng, watch)
    if table.step != DECLARE and table.left > PLAY_OUT_FROM:
        top = parts[lead_of(parts).argmax()]
        parts = top + TRUST * (parts - top)
    return [_named(each) for each in parts]


def table_of(states: Sequence[State]) -> DealBatch:
    """A row for each state. They differ only in cards that the mover has not seen."""
    first, rows = states[0], len(states)
    variant = variant_of(first.rules, first.trump)
    mask = variant.mask
    hands = np.array([[mask(seat.hand) for seat in state.seats] for state in states], np.uint64)
    stock = BIT[[[variant.rename(card) for card in state.stock] for state in states]]
    assert first.turn_up is not None
    led, turn_up, known = (
        np.full(rows, mask(cards), np.uint64)
        for cards in (first.trick, (first.turn_up,), sum((seat.known for seat in first.seats), ()))
    )
    return DealBatch(
        variant=variant,
        step=DECLARE if first.phase == "declare" else FOLLOW if first.trick else LEAD,
        mover=np.full(rows, first.to_move),
        hands=hands,
        spent=np.tile(_spent(variant, first), (rows, 1)),
        known=known,
        gone=~(hands.sum(axis=1) | stock.sum(axis=1) | led | turn_up),
        led=led,
        turn_up=turn_up,
        stock=stock,
        declared=np.zeros(rows, np.bool_),
        scored=np.zeros((rows, 2, len(PARTS)), np.float32),
    )


def _spent(variant: EncodedRules, state: State) -> Masks:
    spent = np.zeros((1, len(USES)), np.uint64)
    for seat in state.seats:
        for shape, cards in seat.melds:
            spent |= np.uint64(variant.mask(cards)) * variant.uses_up[variant.kind_of(shape)]
        singles = spent[0, IN_BEZIQUE] & np.uint64(variant.mask(seat.hand))
        if not state.rules.join_beziques and singles.bit_count() > 2:
            spent[0, IN_DOUBLE] |= singles
    if state.rules.seven_exchange == "never":
        spent[0, SCORED_SEVEN] = TRUMP_SEVENS
    if state.turn_up is not None and rank_of(state.turn_up) == SEVEN:
        spent[0, SCORED_SEVEN] |= np.uint64(variant.mask((state.turn_up,)))
    return spent


def _options(table: DealBatch, state: State, actions: Sequence[Action]) -> Options:
    """The actions as options, each on a row of its own."""
    variant, rules = table.variant, state.rules
    table = table.take(np.zeros(len(actions), np.intp))
    masks = np.array([variant.mask(action.cards) for action in actions], np.uint64)
    if table.step != DECLARE:
        return table.plays(table.rows, masks)
    options = table.unchanged(table.rows)
    for row, action in enumerate(actions):
        at = np.array([row])
        if action.kind == "exchange":
            seven = seven_to_exchange(state)
            assert seven is not None
            card = BIT[[variant.rename(seven)]]
            if not seven_has_scored(state.seats[state.to_move], seven):
                options.declare(variant, at, np.array([SEVEN_KIND]), card)
            options.exchange(at, card)
        elif shape := shape_of(rules, state.trump, action.cards):
            options.declare(variant, at, np.array([variant.kind_of(shape)]), masks[at])
    if table.left > 1:
        options.take_sevens(variant, table.rows)  # a free seven can still be had after the draw
    return options


def _look_ahead(
    network: Network,
    table: DealBatch,
    options: Options,
    parts: Floats,
    effort: int,
    rng: random.Random,
    watch: Watch,
) -> Floats:
    """Correct the leading choices by play-outs, trusting those as far as their spread allows."""
    leads, error = lead_of(parts), usual_error(table.left)
    order = np.argsort(-leads, kind="stable")[: CANDIDATES * effort]
    close = order[leads[order] >= leads.max() - REACH * error * effort]
    if len(close) < 2:
        return parts
    generator = np.random.default_rng(rng.getrandbits(64))
    draws = table.left if table.left <= PLAY_OUT_FROM else 1
    batches = []
    for batch in range(effort):
        watch(batch / effort)
        layouts = redeal(network, table, -(-LAYOUTS // len(table.mover)), generator)
        each = len(layouts.mover)
        trial = layouts.take(np.tile(layouts.rows, len(close)))
        outcomes = play_on(network, trial, options.take(close.repeat(each)), draws)
        batches.append(outcomes.reshape(len(close), each, *parts.shape[1:]))
    surprises = np.concatenate(batches, axis=1) - parts[close, None]
    common = surprises.mean(axis=0)
    own = surprises - common
    variance = 2 * lead_of(own).var(axis=1, ddof=1).sum() / (len(close) - 1) / own.shape[1]
    corrected = parts + common.mean(axis=0)
    corrected[close] += own.mean(axis=1) * error**2 / (error**2 + variance)
    return np.asarray(corrected)


def _named(parts: Floats) -> Parts:
    own, theirs = parts.tolist()
    return {
        **dict(zip(PARTS, own, strict=True)),
        **{THEIR + part: -points for part, points in zip(PARTS, theirs, strict=True)},
    }
