"""The coach's hints against long play-outs: regret, the error of a cost, and false ties.

    python benchmarks/judgement.py PLAYOUTS.jsonl [--quick]

`playouts.py` writes such a file. Regret picks the best card on one half of the layouts and values
it on the other, so that their noise does not inflate it. A cost is a card's gap from the coach's
choice, and its error is over the cards within 30 of the best.
"""

import argparse
import json
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from tutor.engine import ask, view
from tutor.formats.records import read_record
from tutor.players.appraisal import QUICK, TEACHING, appraise, noise

NEAR, BAD, LEVEL, LATE = 30, 5, 2, 7


class Card(NamedTuple):
    cost: float
    """As the coach has it."""
    gap: float
    """The same in the play-outs."""
    loss: float
    """Against the best card in the play-outs."""
    variance: float
    """Of `gap`, from the difference between the halves."""


def compare(halves, merits):
    """The regret of the coach's choice, and the other cards. Both arguments are by card."""
    chosen = max(merits, key=merits.get)
    regret = fmean(
        max(halves.values(), key=lambda pair: pair[half])[1 - half] - halves[chosen][1 - half]
        for half in (0, 1)
    )
    top, cards = max(map(fmean, halves.values())), []
    for card, pair in halves.items():
        first, second = (a - b for a, b in zip(halves[chosen], pair, strict=True))
        cost, gap = merits[chosen] - merits[card], (first + second) / 2
        cards.append(Card(cost, gap, top - fmean(pair), (first - second) ** 2 / 4))
    return regret, cards


def report(results, margin):
    """`results` are the number of cards face down, and what `compare` gave."""
    regrets = [regret for _, regret, _ in results]
    late = [regret for left, regret, _ in results if left <= LATE]
    cards = [card for *_, each in results for card in each]
    near = [card for card in cards if card.loss <= NEAR and (card.cost or card.gap)]
    square = fmean((card.cost - card.gap) ** 2 for card in near)
    own = fmean(card.variance for card in near)
    print(
        f"regret {fmean(regrets):.2f} ± {stdev(regrets) / len(regrets) ** 0.5:.2f} in "
        f"{len(regrets)} positions; {fmean(late):.2f} with {LATE} or fewer cards face down"
    )
    print(
        f"error of a cost {square**0.5:.2f} over {len(near)} cards; "
        f"{max(square - own, 0) ** 0.5:.2f} without the play-outs' own {own**0.5:.2f}"
    )
    for each in (margin - 1, margin, margin + 1, 2 * margin, 3 * margin):
        bad = [card.cost <= each for card in cards if card.loss > BAD]
        level = [card.cost > each for card in cards if card.loss <= LEVEL]
        worse = [card.gap > 0 for card in cards if card.cost > each]
        print(
            f"margin {each:g}{' (shipped)' if each == margin else ''}: {fmean(bad):.1%} of "
            f"{len(bad)} cards that lose over {BAD} are called close; {fmean(level):.1%} of those "
            f"within {LEVEL} are called worse; {fmean(worse):.1%} of those called worse are worse"
        )


def read(path):
    """Each position, with the halves by action."""
    for line in map(json.loads, path.read_text("utf-8").splitlines()):
        state = read_record(line["record"]).deals[-1].end
        cards = {
            ask(state, f"play {card}").action: found["halves"]
            for card, found in line["cards"].items()
        }
        yield state, cards


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("--quick", action="store_true")
    args, results = parser.parse_args(), []
    for state, halves in read(args.path):
        appraisal = appraise(view(state), QUICK if args.quick else TEACHING)
        merits = {action: appraisal.merit(action) for action in halves}
        results.append((len(state.stock), *compare(halves, merits)))
    report(results, noise(appraisal.method, state.rules))


if __name__ == "__main__":
    main()
