"""Print hints from self-play, each with only what the player can see, for a reader to judge.

    python scripts/hint_sheet.py 50 --seed 7 --game bezique

Each hint is a decision with a choice, made while there is a stock.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

from tutor.coach.advice import advise
from tutor.engine import Rules, View, legal_actions, new_deal, view
from tutor.engine.cards import Cards, in_order, sign, signs, trump_name
from tutor.games import load_game
from tutor.players.match import play_out
from tutor.players.roster import make_player


def decisions(rules: Rules, seed: int, per_deal: int) -> Iterator[View]:
    players = [make_player("coach-quick", seed)] * min(rules.players)
    for deal in count():
        rng = random.Random(f"hint sheet {seed} {deal}")
        start = new_deal(rules, rng)
        states = [start, *(state for _, state in play_out(start, players))]
        mine = [s for s in states if s.to_move == 0 and not s.stock_gone]
        mine = [state for state in mine if len(legal_actions(state)) > 1]
        for index in sorted(rng.sample(range(len(mine)), min(per_deal, len(mine)))):
            yield view(mine[index])


def listed(cards: Cards) -> str:
    return signs(in_order(cards)) or "none"


def position(seen: View) -> Iterator[str]:
    names = seen.seating.titles(seen.seat)
    turn_up = "none" if seen.turn_up is None else sign(seen.turn_up)
    scores = ", ".join(f"{name} {s.score}" for name, s in zip(names, seen.seats, strict=True))
    yield f"Trumps {trump_name(seen.trump)}; turn-up {turn_up}; {seen.stock} face down; {scores}"
    for name, seat in zip(names, seen.seats, strict=True):
        melds = "; ".join(f"{meld.shape.name} {signs(meld.cards)}" for meld in seat.melds)
        line = f"{name}: {listed(seat.cards)}" + (f" + {seat.hidden} hidden" if seat.hidden else "")
        yield line + (f" (face up: {listed(seat.face_up)}; declared: {melds})" if melds else "")
    yield f"Gone: {listed(sum((seat.won for seat in seen.seats), seen.gone))}"
    if seen.phase == "declare":
        yield "You have won the trick, and may declare."
    else:
        yield f"Led: {signs(seen.trick)}" if seen.trick else "Your lead."


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("hints", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", default="bezique")
    parser.add_argument("--per-deal", type=int, default=8, help="hints taken from each deal")
    args = parser.parse_args()
    found = decisions(load_game(args.game).rules, args.seed, max(args.per_deal, 1))
    for number, seen in enumerate(islice(found, args.hints), 1):
        print(f"#{number}", *position(seen), f"HINT: {advise(seen).hint}", "", sep="\n")


if __name__ == "__main__":
    main()
