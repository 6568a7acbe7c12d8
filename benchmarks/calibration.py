"""How much of the network's predicted gap between two cards is found in play-outs, part by part.

    python benchmarks/calibration.py

In deals of self-play, the best card and a near rival are each played out to the end with the same
cards to come. The gap found is regressed on the gaps predicted. The coach's `TRUST` rests on this.
"""

from tutor.games import load_game
from tutor.players.learned.judge import PLAY_OUT_FROM
from tutor.players.learned.lookahead import play_on
from tutor.players.learned.network import best_of, lead_of, shipped
from tutor.players.learned.table import DECLARE, DealBatch
from tutor.players.learned.variant import KINDS, PARTS, variant_of

# isort: split
import numpy as np

DEALS = 400
REACH = 8
"""About how many points behind the best the rival may be."""


def main():
    network, rng = shipped(), np.random.default_rng(1)
    table = DealBatch.dealt(variant_of(load_game("bezique").rules, 1), DEALS, rng)
    predicted, found = [], []
    while table.left > PLAY_OUT_FROM:
        options = table.options()
        valued = network.value(table, options)
        best = best_of(options.deal, valued.lead)
        if table.step != DECLARE:
            appeal = valued.lead + REACH * rng.gumbel(size=len(options.deal))
            appeal[best] = -np.inf
            rival = best_of(options.deal, appeal)
            trial = table.take(table.rows)
            trial.stock = rng.permuted(trial.stock, axis=1)
            first, second = (
                play_on(network, trial.take(trial.rows), options.take(picks), table.left)
                for picks in (best, rival)
            )
            predicted.append(valued.parts[best] - valued.parts[rival])
            found.append(lead_of(first - second))
        table.advance(options.take(best))
    report(np.concatenate(predicted), np.concatenate(found))


def report(predicted, found):
    declared = np.isin(PARTS, [rule for rule, _ in KINDS])
    groups = {
        "tricks": lead_of(predicted * ~declared),
        "own combinations": predicted[:, 0] @ declared,
        "the opponent's combinations": -predicted[:, 1] @ declared,
    }
    gaps = np.column_stack(list(groups.values()))
    slopes = np.linalg.lstsq(gaps, found)[0]
    errors = np.sqrt(np.diag(np.linalg.inv(gaps.T @ gaps))) * found.std()
    for name, slope, error in zip(groups, slopes, errors, strict=True):
        print(f"{name}: {slope:.2f} ± {error:.2f} of the predicted gap, over {len(found)} pairs")


if __name__ == "__main__":
    main()
