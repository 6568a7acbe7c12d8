"""Learn the coach's evaluation of Bezique by self-play, from a seed.

    python scripts/train.py

needs the `train` dependency group (Numba), runs on one core and rewrites the shipped weights.
"""

import argparse
import dataclasses
import random
import time
from collections import deque
from itertools import permutations
from pathlib import Path

import tutor.players.learned  # noqa: F401  (pins BLAS to one thread before NumPy is loaded)

# isort: split
import numpy as np
from training import selfplay
from training.fitting import Learner
from training.holding import holding_odds

from tutor.engine.cards import DIAMONDS, HEARTS, SPADES, SUITS
from tutor.games import load_game
from tutor.players.learned import features
from tutor.players.learned.bits import TRUMPS
from tutor.players.learned.network import UNIT, WEIGHTS_FILE, Network, Weights
from tutor.players.learned.table import DealBatch
from tutor.players.learned.variant import PARTS, EncodedRules, variant_of
from tutor.players.suitability import TRAINED_ON

DEALS = 204_800
DEALS_AT_ONCE = 256
ROUNDS_KEPT = 16
"""Each step of fitting draws on this many recent rounds of self-play."""
STEPS_A_ROUND = 64
PAIRS_A_STEP = 512
RATE, FINAL_RATE = 1e-3, 5e-5
DECAY_ROUNDS = 1200
"""The rate falls in a straight line over this many rounds, or over a longer run."""
SNAPSHOT_ROUNDS, SNAPSHOTS_AVERAGED = 50, 4
HOLDING_ROUNDS = 8
HIDDEN = (192, 64)
ENDING_HIDDEN = (192, 64)
ENDING_STEPS_A_ROUND = 12
PARTS_WEIGHT = 0.5
"""How much the error of each part counts, beside the error of their total."""
GAP_WEIGHT = 4
"""How much the error of the gap between two choices counts, beside the error of their mean."""
SWITCHES = ("bezique_cards", "last_trick_at", "end_play", "seven_exchange", "seven_played")
LAYER_NAMES = ("first_bias", "second", "second_bias", "out", "out_bias")


def pick_variant(rng: random.Random) -> EncodedRules:
    """Mostly the family's rules, often the books', sometimes a mixture of the two."""
    family, books = (load_game(game).rules for game in TRAINED_ON)
    mixed = {key: getattr(rng.choice((family, books)), key) for key in SWITCHES}
    rules = rng.choices((family, books, dataclasses.replace(family, **mixed)), (14, 5, 1))[0]
    return variant_of(rules, rng.choice(SUITS))


def shuffle_plain_suits(hands: np.ndarray, rng: random.Random) -> np.ndarray:
    """Renaming the plain suits changes nothing in the last tricks, so it makes new examples."""
    order = rng.choice(list(permutations((8, 16, 24))))
    moved = [(hands >> old & TRUMPS) << new for old, new in zip((8, 16, 24), order, strict=True)]
    return hands & TRUMPS | moved[0] | moved[1] | moved[2]


class Trainer:
    def __init__(self, seed: int) -> None:
        self.rng, self.chooser = np.random.default_rng(seed), random.Random(seed)
        self.variant = variant_of(load_game("bezique").rules, HEARTS)
        table = DealBatch.dealt(self.variant, 1, self.rng)
        self.context = features.context(table, features.look(table)).shape[1]
        choices = features.choices(table, table.options(), features.look(table)).shape[1]
        ending = features.ending(self.variant, *table.hands.T).shape[1]
        self.main = Learner((self.context + choices, *HIDDEN, 2 * len(PARTS)), self.rng)
        self.ending = Learner((ending, *ENDING_HIDDEN, 1), self.rng)
        signs = np.repeat([1, -1], len(PARTS))
        self.metric = (np.outer(signs, signs) + PARTS_WEIGHT * np.eye(len(signs))).astype("f4")
        self.recent: deque[selfplay.Lesson] = deque(maxlen=ROUNDS_KEPT)
        self.endings: list[tuple[EncodedRules, np.ndarray, np.ndarray]] = []

    def weights(self) -> Weights:
        first, *rest = self.main.average
        ending_names = (f"ending_{name}" for name in ("inputs", *LAYER_NAMES))
        return {
            "context": first[: self.context],
            "choices": first[self.context :],
            **dict(zip(LAYER_NAMES, rest, strict=True)),
            **dict(zip(ending_names, self.ending.average, strict=True)),
            "part_points": np.maximum(self.variant.part_points, 1),
        }

    def play_round(self) -> None:
        table = DealBatch.dealt(pick_variant(self.chooser), DEALS_AT_ONCE, self.rng)
        lesson = selfplay.play(Network(self.weights()), table, self.rng)
        self.recent.append(lesson)
        hands = np.stack([table.hands[table.rows, table.mover ^ side] for side in (0, 1)])
        self.endings.append((table.variant, hands, lesson.ending_leads))

    def fit_main(self, rate: float) -> float:
        share = PAIRS_A_STEP // len(self.recent)
        picks = [(each, self.rng.integers(len(each.inputs), size=share)) for each in self.recent]
        inputs = np.concatenate([lesson.inputs[rows] for lesson, rows in picks])
        targets = np.concatenate([lesson.targets[rows] for lesson, rows in picks])
        rows = 2 * len(inputs)
        return self.main.step(inputs.reshape(rows, -1), targets.reshape(rows, -1), self.weigh, rate)

    def weigh(self, error: np.ndarray) -> np.ndarray:
        first, second = error[0::2], error[1::2]
        mean, gap = (first + second) / 2, GAP_WEIGHT * (first - second)
        return np.stack([mean + gap, mean - gap], axis=1).reshape(error.shape) @ self.metric

    def fit_ending(self, rate: float) -> float:
        rounds = self.chooser.choices(self.endings, k=3)
        inputs = [
            features.ending(variant, *shuffle_plain_suits(hands, self.chooser))
            for variant, hands, _ in rounds
        ]
        targets = np.concatenate([leads for _, _, leads in rounds])[:, None] / UNIT
        return self.ending.step(np.concatenate(inputs), targets, lambda error: error, 3 * rate)


def finish(snapshots: list[Weights], seed: int, path: Path) -> None:
    """Average the snapshots, which evens out the last of the noise, and save the result."""
    weights = {name: np.mean([each[name] for each in snapshots], 0, "f4") for name in snapshots[0]}
    family, books = (load_game(game).rules for game in TRAINED_ON)
    cases = variant_of(family, HEARTS), variant_of(books, SPADES), variant_of(books, DIAMONDS)
    network, rng = Network(weights), np.random.default_rng(seed)
    holding = np.stack([holding_odds(network, case, HOLDING_ROUNDS, rng) for case in cases])
    np.savez_compressed(path, **halved({**weights, "holding": holding}))


def halved(weights: Weights) -> Weights:
    return {name: array.astype("f2") for name, array in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    trainer, rounds = Trainer(args.seed), max(1, args.deals // DEALS_AT_ONCE)
    snapshots = []
    for done in range(1, rounds + 1):
        rate = FINAL_RATE + (RATE - FINAL_RATE) * (1 - done / max(rounds, DECAY_ROUNDS))
        trainer.play_round()
        error = np.mean([trainer.fit_main(rate) for _ in range(STEPS_A_ROUND)])
        ending = np.mean([trainer.fit_ending(rate) for _ in range(ENDING_STEPS_A_ROUND)])
        if done % SNAPSHOT_ROUNDS == 0 or done == rounds:
            snapshots.append(halved(trainer.weights()))
            print(
                f"{done * DEALS_AT_ONCE:>9,} deals, {time.process_time():5.0f} s: loss "
                f"{UNIT * error**0.5:.1f}, of the last tricks {UNIT * ending**0.5:.1f}",
                flush=True,
            )
    finish(snapshots[-SNAPSHOTS_AVERAGED:], args.seed, args.out)


if __name__ == "__main__":
    main()
