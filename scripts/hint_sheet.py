"""Print hints from self-play, each with only what the player can see, for a reader to judge.

    python scripts/hint_sheet.py 50 --seed 7 --game bezique

Each hint is a decision with a choice, and they follow one another through whole deals.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice, repeat
from statistics import median

from tutor.coach.advice import advise
from tutor.coach.commentary import Commentary
from tutor.coach.hint import FIGURE
from tutor.engine import Rules, View, legal_actions, new_deal, view
from tutor.engine.cards import Cards, in_order, sign, signs, trump_name
from tutor.games import load_game
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.text import say


def decisions(rules: Rules, seed: int) -> Iterator[tuple[View, View, Commentary]]:
    """Each with the view at the decision before, and its deal's commentary."""
    players = [make_player("coach-quick", seed)] * min(rules.players)
    for deal in count():
        rng = random.Random(f"hint sheet {seed} {deal}")
        start = new_deal(rules, rng)
        states = [start, *(state for _, state in play_out(start, players))]
        views = [view(s) for s in states if s.to_move == 0 and len(legal_actions(s)) > 1]
        yield from zip([views[0], *views], views, repeat(Commentary()))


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
    args = parser.parse_args()
    found = decisions(load_game(args.game).rules, args.seed)
    texts = []
    for number, (before, seen, commentary) in enumerate(islice(found, args.hints), 1):
        texts.append(commentary.hint(advise(seen)).text)
        told = say(commentary.news(before, seen)[0])
        lines = (*position(seen), told and f"NEWS: {told}", f"HINT: {texts[-1]}")
        print(f"#{number}", *filter(None, lines), "", sep="\n")
    for name, counts in (
        ("Words", [len(text.split()) for text in texts]),
        ("Figures", [len(FIGURE.findall(text)) for text in texts]),
    ):
        print(f"{name}: median {median(counts or [0]):g}, most {max(counts, default=0)}")


if __name__ == "__main__":
    main()
