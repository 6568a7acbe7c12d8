"""Put the old books' maxims to the coach.

    python benchmarks/maxims.py [DEALS]

The coach plays seeded deals against itself. Wherever a maxim has something to say, it divides
some of the legal moves into those that obey it and those that do not, and the coach values the
best of each. One such position is taken from each deal. Hands that self-play seldom brings are
planted, by swapping cards that the player could not see.
"""

import random
import statistics
import sys

from maxim_list import MAXIMS, Moment

from tutor.engine import apply, new_deal, view
from tutor.games import load_game
from tutor.players.appraisal import PLAYING, appraise
from tutor.players.roster import make_player

MOST_CASES = 200
LEAST_CASES = 15
CLEAR = 2
"""A mean counts only when it is this many standard errors from nothing."""


def moments(seed):
    """Each decision of one deal of self-play."""
    state = new_deal(load_game("bezique").rules, random.Random(seed))
    player, last_trick = make_player("coach-quick"), ()
    while not state.over:
        yield Moment(state, last_trick)
        state = apply(state, player(view(state)))
        last_trick = next((e.cards for e in state.events if e.kind == "trick"), last_trick)


def gain(moment, obeying, defying):
    appraisal = appraise(view(moment.state), PLAYING)
    return max(map(appraisal.value, obeying)) - max(map(appraisal.value, defying))


def measure(deals):
    """For each maxim, what obeying it gained in each position found."""
    gains = {maxim: [] for maxim in MAXIMS}
    for seed in range(deals):
        deal = list(moments(seed))
        random.Random(seed).shuffle(deal)
        for maxim, found in gains.items():
            for moment in deal if len(found) < MOST_CASES else ():
                if case := maxim.case(moment):
                    found.append(gain(*case))
                    break
    return gains


def verdict(gains):
    """Whether the coach agrees. It does so only if the gain is clear, and is the usual result."""
    if len(gains) < LEAST_CASES:
        return "too few cases"
    mean, error = statistics.mean(gains), statistics.stdev(gains) / len(gains) ** 0.5
    better, worse = sum(each > 0 for each in gains), sum(each < 0 for each in gains)
    if mean > CLEAR * error and better >= 2 * worse:
        return "agrees"
    if mean < -CLEAR * error and worse >= 2 * better:
        return "disagrees"
    return "depends"


def main():
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 800
    print("| Maxim | Book | Cases | Gain | Better | Worse | The coach |")
    print("|---|---|--:|--:|--:|--:|---|")
    for maxim, gains in measure(deals).items():
        count = max(len(gains), 1)
        error = statistics.stdev(gains) / count**0.5 if count > 1 else 0
        cells = (
            *(maxim.words, maxim.book, len(gains), f"{sum(gains) / count:+.1f} ± {error:.1f}"),
            f"{sum(each > 0 for each in gains) / count:.0%}",
            f"{sum(each < 0 for each in gains) / count:.0%}",
            verdict(gains),
        )
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
