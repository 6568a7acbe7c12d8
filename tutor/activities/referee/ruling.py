"""An answer under one set of rules, as plain sentences."""

from typing import NamedTuple

from tutor.engine import Verdict
from tutor.engine.cards import Cards


class Ruling(NamedTuple):
    headline: str = ""
    steps: tuple[str, ...] = ()
    """What to declare, in order."""
    notes: tuple[str, ...] = ()
    refusals: tuple[Verdict, ...] = ()
    cards: Cards = ()
    """The cards to lay out."""
    marked: Cards = ()
    """Those of them that the headline is about."""
    gist: object = None
    """Equal for two rulings that come to the same."""
    turns_on: tuple[str, ...] = ()
    """The keys of the rules that bear on it, besides those of the refusals."""
    fault: str = ""
    """The field that cannot be right, if that is the answer."""
