"""Write positions of Bezique with every card's worth in long play-outs, for `judgement.py`.

    python benchmarks/playouts.py POSITIONS LAYOUTS [--seed N] [--game GAME] > playouts.jsonl

Positions come from `coach-quick` playing itself, evenly over the sizes of the stock. A line gives
a record, and each card's gap from the actor's choice in two halves of the layouts. Needs Numba.
"""

import argparse
import json
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.training.playouts import PlayOuts
from tutor.engine import legal_actions, new_deal, view, write_action
from tutor.formats.positions import position_table
from tutor.games import load_game
from tutor.players.match import play_out
from tutor.players.roster import make_player


def position(rules, rng, pairs):
    """A turn with that many pairs of cards face down, and only cards to choose from."""
    while True:
        start, leading = new_deal(rules, rng), rng.random() < 0.5
        turns = play_out(start, [make_player("coach-quick")] * 2)
        state = start
        while not state.stock_gone and len(state.stock) // 2 >= pairs:
            only_cards = all(action.kind == "play" for action in legal_actions(state))
            if len(state.stock) // 2 == pairs and only_cards and leading == (not state.trick):
                return state
            _, state = next(turns)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("positions", type=int)
    parser.add_argument("layouts", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", default="bezique")
    args = parser.parse_args()
    rules, rng, play_outs = load_game(args.game).rules, random.Random(args.seed), PlayOuts()
    sizes = len(new_deal(rules, rng).stock) // 2 + 1
    for number in range(args.positions):
        state = position(rules, rng, number % sizes)
        actions = legal_actions(state)
        leads = play_outs.leads(view(state), actions, args.layouts, number)
        gaps = leads - leads[actions.index(make_player("coach-quick")(view(state)))]
        cards = {
            write_action(state, action).removeprefix("play "): {
                "halves": [round(each[half::2].mean(), 1) for half in (0, 1)],
                "error": round(each.std() / args.layouts**0.5, 1),
            }
            for action, each in zip(actions, gaps, strict=True)
        }
        record = {**position_table(state), "actions": []}
        print(json.dumps({"face_down": len(state.stock), "record": record, "cards": cards}))


if __name__ == "__main__":
    main()
