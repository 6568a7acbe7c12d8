"""Which rules the network is known to suit. Any rule that is not named here must be as trained."""

from dataclasses import fields
from functools import lru_cache

from tutor.engine import Rules
from tutor.engine.cards import TEN
from tutor.games import load_game

TRAINED_ON = ("bezique", "bezique-standard")
"""Training mixes the rules of these two, so each rule may be as in either."""

SCALED = (
    *("marriage", "royal_marriage", "sequence", "bezique", "double_bezique"),
    *("four_aces", "four_kings", "four_queens", "four_jacks"),
    *("seven", "seven_played", "last_trick"),
)
"""Scores whose part of the prediction is scaled to fit."""
MODELLED = ("four_tens", "plain_sequence", "four_suits", "seven_exchange")
"""House rules that `learned` has code of its own for."""
BESIDE_THE_PLAY = ("id", "name", "packets", "turn_up_seven", "turn_up_honour", "target")
"""Settled before the first card, or allowed for by `game_value`."""
MAY_DIFFER = frozenset((*SCALED, *MODELLED, *BESIDE_THE_PLAY))


@lru_cache(maxsize=64)
def network_suits(rules: Rules) -> bool:
    trained = [load_game(game).rules for game in TRAINED_ON]
    differing = {
        field.name
        for field in fields(rules)
        if not any(_same(rules, each, field.name) for each in trained)
    }
    return differing <= MAY_DIFFER


def _same(rules: Rules, trained: Rules, key: str) -> bool:
    if key == "card_points":  # Their part is scaled too, if only brisques count, and all alike.
        return not any(rules.card_points[:TEN]) and len(set(rules.card_points[TEN:])) == 1
    return hasattr(trained, key) and bool(getattr(rules, key) == getattr(trained, key))
