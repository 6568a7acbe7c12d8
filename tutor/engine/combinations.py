"""The table of everything that any game lets a player declare.

A game has a row if its rule of that name gives points. `shapes` turns the rows into cards.
"""

from typing import Literal, NamedTuple, TypeAlias

from tutor.engine.cards import ACE, EIGHT, JACK, KING, NINE, QUEEN, RANK_NAMES, SEVEN, TEN, Rank

Category: TypeAlias = Literal["suit", "bezique", "four", "seven", "ace"]
Suits: TypeAlias = Literal["plain", "trumps", "mixed", "bezique"]
"""All of one plain suit; all trumps; of any suits; or the game's own queen and jack."""

LOW = -1
"""Stands for the lowest rank in the pack, which is mostly the seven."""
SEQUENCE_RANKS = (ACE, TEN, KING, QUEEN, JACK)
RUN_ORDER = (ACE, KING, QUEEN, JACK, TEN, NINE, EIGHT, SEVEN)
RUN_NAMES = {3: "tierce", 4: "quatrième", 5: "quinte"}


class Combination(NamedTuple):
    rule: str
    name: str
    category: Category
    level: int
    """A card that has scored in a category can score there again only at a higher level."""
    suits: Suits
    ranks: tuple[Rank, ...]


def _runs(suits: Suits, start: str) -> list[Combination]:
    return [
        Combination("runs", f"{start}{name} to the {RANK_NAMES[ranks[0]]}", "suit", 2, suits, ranks)
        for length, name in RUN_NAMES.items()
        for ranks in (RUN_ORDER[top : top + length] for top in range(len(RUN_ORDER) - length + 1))
    ]


COMBINATIONS = (
    Combination("marriage", "marriage", "suit", 1, "plain", (KING, QUEEN)),
    Combination("royal_marriage", "royal marriage", "suit", 1, "trumps", (KING, QUEEN)),
    *_runs("plain", ""),
    *_runs("trumps", "trump "),
    Combination("plain_sequence", "plain sequence", "suit", 2, "plain", SEQUENCE_RANKS),
    Combination("sequence", "sequence", "suit", 2, "trumps", SEQUENCE_RANKS),
    Combination("bezique", "bezique", "bezique", 1, "bezique", (QUEEN, JACK)),
    Combination("double_bezique", "double bezique", "bezique", 2, "bezique", (QUEEN, JACK) * 2),
    Combination("four_aces", "four aces", "four", 1, "mixed", (ACE,) * 4),
    Combination("four_tens", "four tens", "four", 1, "mixed", (TEN,) * 4),
    Combination("four_kings", "four kings", "four", 1, "mixed", (KING,) * 4),
    Combination("four_queens", "four queens", "four", 1, "mixed", (QUEEN,) * 4),
    Combination("four_jacks", "four jacks", "four", 1, "mixed", (JACK,) * 4),
    Combination("trump_ace", "ace of trumps", "ace", 1, "trumps", (ACE,)),
    Combination("seven", "{low} of trumps", "seven", 1, "trumps", (LOW,)),
)

FOUR_RULES = {each.ranks[0]: each.rule for each in COMBINATIONS if each.category == "four"}
