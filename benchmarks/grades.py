"""The points that each computer player loses for a decision, marked as a learner's would be.

python benchmarks/grades.py DEALS [PLAYER...]
"""

import argparse
import random
from statistics import fmean

from tutor.app.play.judge import losses_by_idea
from tutor.coach.advice import advise
from tutor.coach.review import Decision
from tutor.engine import legal_actions, new_deal, view
from tutor.games import DEFAULT_GAME, load_game
from tutor.players.match import MatchResult, play_out
from tutor.players.roster import make_player


def rate(name, number):
    state = new_deal(load_game(DEFAULT_GAME).rules, random.Random(f"grades {number}"))
    losses = []
    for action, after in play_out(state, [make_player(name), make_player("steady")]):
        if state.to_move == 0 and len(legal_actions(state)) > 1:
            made = Decision(0, state, action, advise(view(state)))
            losses.append(sum(losses_by_idea([made]).values()))
        state = after
    return fmean(losses)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("deals", type=int)
    parser.add_argument("players", nargs="*", default=["coach-quick", "steady", "gentle"])
    args = parser.parse_args()
    for name in args.players:
        rates = MatchResult([rate(name, number) for number in range(args.deals)])
        error = "" if rates.standard_error is None else f" ± {rates.standard_error:.2f}"
        print(f"{name}: {rates.mean:.2f}{error}", flush=True)


if __name__ == "__main__":
    main()
