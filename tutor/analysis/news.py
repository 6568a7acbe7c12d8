"""Which events are worth mentioning, and which go without saying."""

from collections.abc import Iterable
from typing import Literal

from tutor.engine import Event


def worth_telling(
    events: Iterable[Event],
    *,
    draws: Literal["all", "seen", "turn-up"] = "seen",
    count: Literal["all", "bonuses", "none"] = "all",
    moves: bool = True,
) -> list[Event]:
    """The events to mention. A pass never is. Give a view's events, so that secrets are kept.

    `draws`: every draw, those whose card is known, or only the taking of the turn-up.
    `count`: all of the final count; only its bonuses, where the cards won earlier are not known;
    or none, where it is shown apart.
    `moves`: whether to mention cards played and declared, which a picture may show already.
    """

    def told(event: Event) -> bool:
        if event.kind == "draw":
            return {"all": True, "seen": bool(event.cards)}.get(draws, event.rule == "turn_up")
        if event.kind == "count":
            return {"all": True, "none": False}.get(count, event.rule != "card_points")
        return moves if event.kind in ("play", "declare") else event.kind != "pass"

    return list(filter(told, events))
