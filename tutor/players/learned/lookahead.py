"""Looking ahead: deal the unseen cards many ways and let the network play both hands on."""

import numpy as np

from tutor.players.learned.bits import BIT, Floats, count, unpack
from tutor.players.learned.network import Network, best_of, score_ending
from tutor.players.learned.options import Options
from tutor.players.learned.table import STOCK_GONE, DealBatch


def redeal(network: Network, table: DealBatch, times: int, rng: np.random.Generator) -> DealBatch:
    """Each deal `times` over, with the cards that the mover has not seen dealt afresh.

    An opponent keeps kings and throws eights, so the hidden hand is no fair sample of the unseen
    cards. Each card gets there with the odds seen in self-play.
    """
    table = table.take(np.tile(table.rows, times))
    theirs, unseen = table.sight()
    other = table.rows, 1 - table.mover
    hidden = count(table.hands[other] & unseen)
    odds = network.weights["holding"][table.variant.case, table.left // 2, table.step]
    candidates = unpack(unseen).view(np.bool_)
    keenness = np.where(candidates, np.tile(odds, 2) + rng.logistic(size=candidates.shape), -np.inf)
    dealt = (-keenness).argsort(axis=1).argsort(axis=1) < hidden[:, None]
    table.hands[other] = theirs | (BIT * dealt).sum(axis=1)
    order = np.where(candidates & ~dealt, rng.random(candidates.shape), 1).argsort(axis=1)
    table.stock = BIT[order[:, : table.left]]
    return table


def play_on(network: Network, table: DealBatch, first: Options, draws: int) -> Floats:
    """By deal, side and part: what the mover can expect after `first`.

    Both sides play on until the mover, after `draws` more draws, is to play a card; there the
    mover's best choice is valued. Only the mover's view will do, since it knows the mover's hand.
    The table is used up.
    """
    seat, stop, playing = table.mover, table.left - 2 * draws, table.rows
    outcomes = np.empty_like(table.scored)
    table.advance(first)
    while table.step != STOCK_GONE:
        options = table.options()
        valued = network.value(table, options)
        picks = best_of(options.deal, valued.lead)
        if table.left <= stop:
            arrived = table.mover == seat
            outcomes[playing[arrived]] = (table.scored_by(seat) + valued.parts[picks])[arrived]
            (rest,) = np.nonzero(~arrived)
            if not len(rest):
                return outcomes
            table, seat, playing, picks = table.take(rest), seat[rest], playing[rest], picks[rest]
        table.advance(options.take(picks))
    score_ending(table, network.ending_lead(table))
    return table.scored_by(seat)
