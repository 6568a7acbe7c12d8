"""Which rules these ideas are for, and how one is put into words."""

from collections.abc import Iterable

from tutor.coach.explain.wording import rival
from tutor.engine import Meld, Message, Rules, State, message
from tutor.engine.cards import Card, face_of
from tutor.exercises.puzzles.idea_themes import PuzzleIdea, themes_of


def has_later_rules(rules: Rules) -> bool:
    """Whether what Bezique's own ideas say of declaring could be untrue here."""
    return (
        rules.scores_again
        or rules.from_tricks
        or rules.fresh_card
        or rules.partner_declares
        or rules.seven_exchange == "first-turn"
        or not rules.turn_up
    )


def told(state: State, case: str, **slots: object) -> PuzzleIdea:
    sentence = message(f"later.{case}", **{"rival": rival(state), "trump": state.trump, **slots})
    return PuzzleIdea(case, themes_of(case), (sentence,))


def scored(melds: Iterable[Meld]) -> tuple[Message, ...]:
    return tuple(message("later.one_score", shape=meld.shape) for meld in melds)


def replacing(old: Iterable[Card], new: Iterable[Card]) -> tuple[Message, ...]:
    """Names for the cards that fill a gap, which may be twins of those that left it."""
    gone = set(map(face_of, old))
    faces = dict.fromkeys(map(face_of, new))
    return tuple(message(f"later.{'another' if f in gone else 'card'}", card=f) for f in faces)
