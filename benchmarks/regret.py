"""The points that a hint gives away, by play-outs on the engine that share no code with the hint's.

    python benchmarks/regret.py play GAME POSITIONS LAYOUTS [--seed N] [--draws N] > GAME.jsonl
    python benchmarks/regret.py score GAME.jsonl

`play` takes turns with a stock and only cards to choose from, out of `coach-quick`'s games against
itself. Every card is played out in the same layouts by `steady`, and the ending is solved. `steady`
is too poor at the last draws, so with one pack and two draws left a sixth as many layouts are
solved outright, with the cards open.
`score` picks the best card on half of the layouts and compares it with the hint on the other half.
That is unbiased for the card picked, and so a lower bound for the truly best card. Picking and
scoring on the same layouts gives an upper bound.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np

from tutor.coach.advice import advise
from tutor.engine import legal_actions, new_deal, view
from tutor.games import load_game
from tutor.players import solver
from tutor.players.match import play_out, with_own_draws
from tutor.players.roster import make_player
from tutor.players.sampling import likely_layout
from tutor.players.steady import card_score, take_what_is_offered
from tutor.players.tally import standing

OPEN_DRAWS, FEWER = 2, 6


def position(game, seed, draws):
    rules, rng = load_game(game).rules, random.Random(f"regret {seed}")
    start, turns = new_deal(rules, rng), []
    for state in (
        start,
        *(state for _, state in play_out(start, [make_player("coach-quick")] * 2)),
    ):
        actions = legal_actions(state)
        if (
            0 < state.draws_left <= draws
            and len(actions) > 1
            and all(a.kind == "play" for a in actions)
        ):
            turns.append(state)
    return rng.choice(turns) if turns else position(game, f"{seed} again", draws)


def lead_after(state, action):
    seat, state = state.to_move, with_own_draws(state, action)
    while not state.over:
        # An ending is slow to solve while a declaration is still to be made.
        if state.stock_gone and solver.Search().is_plain_two_hand(state):
            return standing(state, seat) + solver.value(state, seat)
        actions = legal_actions(state)
        # `steady`, without the cost of making a view: it reads only the mover's own cards.
        action = take_what_is_offered(state, actions) or max(
            actions, key=lambda each: card_score(state, each.cards[0])
        )
        state = with_own_draws(state, action)
    return standing(state, seat)


def play(args):
    for seed in range(args.seed, args.seed + args.positions):
        state, rng, known = position(args.game, seed, args.draws), random.Random(seed), {}
        seen, actions = view(state), legal_actions(state)
        solved, leads = state.rules.packs == 1 and state.draws_left <= OPEN_DRAWS, []
        for _ in range(args.layouts // FEWER if solved else args.layouts):
            layout, search = solver.for_points(likely_layout(seen, rng)), solver.Search()
            if layout.stock not in known:
                known[layout.stock] = [
                    search.value_after(layout, each, seen.seat)
                    if solved
                    else lead_after(layout, each)
                    for each in actions
                ]
            leads.append(known[layout.stock])
        row = {"game": args.game, "seed": seed, "draws": args.draws, "leads": leads}
        print(json.dumps(row, separators=(",", ":")), flush=True)


def regrets(leads, card):
    """The lower and the upper bound. `leads` is by layout and card."""
    halves = leads[0::2].mean(axis=0), leads[1::2].mean(axis=0)
    apart = [score[pick.argmax()] - score[card] for pick, score in (halves, halves[::-1])]
    return np.mean(apart), leads.mean(axis=0).max() - leads[:, card].mean()


def with_error(figures):
    error = f" ± {np.std(figures, ddof=1) / len(figures) ** 0.5:.2f}" if len(figures) > 1 else ""
    return f"{np.mean(figures):.2f}{error}"


def score(args):
    found = {"estimate": [], "hint": []}
    for row in map(json.loads, args.file.read_text().splitlines()):
        state, leads = (
            position(row["game"], row["seed"], row["draws"]),
            np.array(row["leads"], float),
        )
        actions = legal_actions(state)
        for name, rows in found.items():
            advice = advise(view(state), quick=name == "estimate")
            card = actions.index(advice.best.action)
            gaps = np.delete(leads[:, [card]] - leads, card, axis=1)
            claimed = np.delete([advice.best.value - advice.choice(a).value for a in actions], card)
            errors = (claimed - gaps.mean(axis=0)) ** 2 - gaps.var(axis=0) / len(gaps)
            called = gaps.mean(axis=0)[claimed > advice.noise]
            rows.append((*regrets(leads, card), errors.mean(), (called > 0).sum(), len(called)))
    for name, rows in found.items():
        low, high, errors, borne_out, called = np.array(rows).T
        print(
            f"{name}: {len(rows)} positions, regret {with_error(low)}, at most {with_error(high)}; "
            f"error of a cost {max(errors.mean(), 0) ** 0.5:.1f}; "
            f"{borne_out.sum():.0f} of {called.sum():.0f} cards called worse are worse"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)
    playing, scoring = commands.add_parser("play"), commands.add_parser("score")
    playing.add_argument("game")
    playing.add_argument("positions", type=int)
    playing.add_argument("layouts", type=int)
    playing.add_argument("--seed", type=int, default=0)
    playing.add_argument("--draws", type=int, default=999, help="the most that may be left")
    playing.set_defaults(run=play)
    scoring.add_argument("file", type=Path)
    scoring.set_defaults(run=score)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
