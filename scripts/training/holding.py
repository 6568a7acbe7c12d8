"""How likely an unseen card is to be in the opponent's hand, counted in self-play."""

import numpy as np

from tutor.engine.cards import FACE_COUNT
from tutor.players.learned.bits import unpack
from tutor.players.learned.network import Network, best_of
from tutor.players.learned.table import STOCK_GONE, DealBatch
from tutor.players.learned.variant import EncodedRules

DEALS_AT_ONCE = 256


def holding_odds(
    network: Network, variant: EncodedRules, rounds: int, rng: np.random.Generator
) -> np.ndarray:
    """Log odds by tricks left in the stock, step of the trick and face."""
    tricks = DealBatch.dealt(variant, 1, rng).left // 2 + 1
    held, in_stock = np.ones((2, tricks, STOCK_GONE, FACE_COUNT))
    for _ in range(rounds):
        table = DealBatch.dealt(variant, DEALS_AT_ONCE, rng)
        while table.step != STOCK_GONE:
            _, unseen = table.sight()
            hidden = table.hands[table.rows, 1 - table.mover] & unseen
            for tally, cards in ((held, hidden), (in_stock, unseen ^ hidden)):
                tally[table.left // 2, table.step] += unpack(cards).reshape(-1, FACE_COUNT).sum(0)
            options = table.options()
            table.advance(options.take(best_of(options.deal, network.value(table, options).lead)))
    return np.log(held / in_stock)
