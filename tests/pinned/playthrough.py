"""A seeded deal written out in full, so that any change of rule shows as a diff.

    python -m tests.pinned.playthrough    writes the recordings again

It uses only `tutor.api`, so the same script runs against any release.
"""

import random
from pathlib import Path

from tutor import api

FOLDER = Path(__file__).with_name("playthroughs")
SEED = 7
TABLES = {
    **{game: {"game": game} for game in api.games()},
    "brusquembille-three": {"game": "brusquembille", "players": 3},
    "brusquembille-pairs": {"game": "brusquembille", "players": 4, "pairs": True},
    "bezique-four-pairs": {"game": "bezique-four", "pairs": True},
    "brusquembille-marriage-five": {"game": "brusquembille-marriage", "players": 5},
}


def playthrough(name):
    """Two deals: `steady` plays one, so that combinations are made, and chance the other."""
    lines = []
    for seed, player in ((SEED, "steady"), (SEED + 1, "random")):
        lines.append(f"== {name}, seed {seed}, played by {player}")
        table, rng = api.deal(**TABLES[name], seed=seed), random.Random(seed)
        while not table.finished:
            action = table.suggest(player) if player == "steady" else rng.choice(table.actions())
            lines += _turn(table, action, rng)
            before, table = table.scores, table.act(action)
            if table.scores != before or table.finished:
                scores = ", ".join(f"{seat} {score}" for seat, score in table.scores.items())
                lines.append(f"  scores: {scores}")
    return "\n".join(lines) + "\n"


def _turn(table, action, rng):
    legal, hand = table.actions(), table.hand
    groups = [rng.sample(hand, min(size, len(hand))) for size in (1, 2, 4)]
    courts = [card for card in hand if card[0] in "KQJ"]
    tries = ["pass", "exchange", *(f"play {card}" for card in hand)]
    tries += [f"declare {' '.join(cards)}" for cards in (*groups, courts[:2]) if cards]
    refused = {}
    for each in dict.fromkeys(tries):
        if not (ruling := table.ask(each)).legal:
            refused.setdefault(ruling.rule, []).append(each)
    ruling = table.ask(action)
    return [
        f"{table.to_move} holds {' '.join(hand)}",
        f"  may: {_listed(legal)}",
        f"  may not: {'; '.join(f'{_listed(each)} [{rule}]' for rule, each in refused.items())}",
        f"  does: {action} [{ruling.rule}] for {ruling.points}",
    ]


def _listed(actions):
    cards = [action.removeprefix("play ") for action in actions if action.startswith("play ")]
    others = [action for action in actions if not action.startswith("play ")]
    return ", ".join([*others, f"play {'/'.join(cards)}"] if cards else others)


if __name__ == "__main__":
    for name in TABLES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), encoding="utf-8")
