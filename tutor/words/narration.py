"""Events told as sentences."""

from collections.abc import Iterable, Sequence

from tutor.engine.cards import sign, signs
from tutor.engine.state import Event
from tutor.words.english import counted


def describe(event: Event, names: Sequence[str], you: int | None = None) -> str:
    """One event as a sentence. `names` are by seat; the seat `you` is spoken to."""

    def does(verb: str) -> str:
        return f"You {verb}" if event.seat == you else f"{names[event.seat]} {verb}s"

    cards = signs(event.cards)
    match event.kind:
        case "play":
            return f"{does('play')} {cards}."
        case "trick":
            return f"{does('win')} the trick."
        case "draw" if event.rule == "turn_up":
            return f"{does('take')} the turn-up, {cards}: the stock is gone."
        case "draw":
            return f"{does('draw')} {cards or 'a card'}."
        case "pass":
            return f"{does('declare')} nothing."
        case "declare":
            return f"{does('show')} {cards}."
        case "exchange":
            return f"{does('give')} {sign(event.cards[0])} for the turn-up, {sign(event.cards[1])}."
        case "chips":
            amount = counted(abs(event.points), "chip")
            return f"{does('collect' if event.points > 0 else 'pay')} {amount} for {cards}."
        case "count" if event.rule == "vole":
            return f"{does('take')} the game by {event.label}."
        case _:
            verb = "count" if event.kind == "count" else "score"
            return f"{does(verb)} {event.points} for {event.label}."


def narrate(events: Iterable[Event], names: Sequence[str], you: int | None = None) -> str:
    """Several events, as one paragraph."""
    return " ".join(describe(event, names, you) for event in events)
