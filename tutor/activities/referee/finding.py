"""An answer under one set of rules."""

from typing import NamedTuple

from tutor.engine import Message, Verdict
from tutor.engine.cards import Cards


class RefereeFinding(NamedTuple):
    headline: Message
    steps: tuple[Message, ...] = ()
    """What to declare, in order."""
    notes: tuple[Message | Verdict, ...] = ()
    refusals: tuple[Verdict, ...] = ()
    cards: Cards = ()
    """The cards to lay out."""
    marked: Cards = ()
    """Those of them that the headline is about."""
    gist: object = None
    """Equal for two findings that come to the same."""
    turns_on: tuple[str, ...] = ()
    """The keys of the rules that bear on it, besides those of the refusals."""
    fault: str = ""
    """The field that cannot be right, if that is the answer."""
