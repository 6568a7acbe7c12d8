"""The combinations that a middle-game puzzle is about: as cards, and in words."""

from functools import lru_cache

from tutor.analysis.hopes import Hope
from tutor.app.play.hint_scene import Prospect, prospect_of
from tutor.coach.phrases import odds
from tutor.engine import Message, View, message
from tutor.engine.cards import face_of, in_order
from tutor.puzzles.middle_game import hopes_shown
from tutor.puzzles.model import Puzzle
from tutor.text import say


@lru_cache(maxsize=4)
def facts_of(puzzle: Puzzle) -> tuple[Prospect, ...]:
    seen, hopes = puzzle.seen, hopes_shown(puzzle) if puzzle.playouts else []
    return tuple(
        prospect_of(seen, hope, threat := hope.held[0] not in seen.hand, _rest(seen, hope, threat))
        for hope in hopes
    )


def _rest(seen: View, hope: Hope, threat: bool) -> Message:
    """Where the missing cards are."""
    if threat and hope.chance:
        return message("middle.rest.threat", odds=odds(hope.chance))
    if threat:
        return message("middle.rest.held", cards=hope.missing)
    unseen = in_order(filter(hope.wants, seen.unseen))
    kind = "none" if not unseen else "count" if hope.any_suit else "some"
    rest = message(f"middle.rest.{kind}", cards=tuple(map(face_of, unseen)), count=len(unseen))
    if seen.turn_up is not None and hope.wants(seen.turn_up):
        return message("middle.rest.turn_up", rest=rest)
    return rest


def in_words(fact: Prospect) -> str:
    kind = "threat" if fact.threat else "own" if fact.missing else "ready"
    slots = {"name": fact.name, "points": fact.points, "gaps": " ".join(fact.missing)}
    held = tuple(card.id for card in fact.held)
    return say(message(f"middle.fact.{kind}", held=held, rest=fact.odds, **slots))
