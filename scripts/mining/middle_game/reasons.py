"""The wrong actions that would tempt a learner."""

from collections.abc import Iterator

from scripts.mining.middle_game.changes import with_seat
from tutor.coach import ideas
from tutor.coach.situation import situation_of
from tutor.engine import Action, View, legal_actions
from tutor.engine.cards import face_of
from tutor.players.solver import cheapest
from tutor.players.steady import play_steadily


def role_of(seen: View, right: list[Action]) -> str:
    """`lead`, `win`, `duck` or `declare`. Empty if the answers are not all of one sort."""
    if seen.phase == "declare":
        return "declare"
    if not seen.trick:
        return "lead"
    wins = {situation_of(seen).takes(action.cards[0]) for action in right}
    return "" if len(wins) > 1 else "win" if wins.pop() else "duck"


def naturals(seen: View) -> Iterator[Action]:
    """`steady`'s choice, and the card that looks cheapest to a learner who has not counted."""
    yield play_steadily(seen)
    at = ideas.without_counting(seen)
    cards = [each for each in legal_actions(seen.layout()) if each.kind == "play"]
    yield from sorted(cards, key=lambda each: at.expense(each.cards[0]))[:1]


def humblest(seen: View) -> Iterator[Action]:
    """The natural choices, and then the lowest plain card."""
    yield from naturals(seen)
    yield cheapest(state := seen.layout(), legal_actions(state))


def smaller_first(seen: View) -> Iterator[Action]:
    """The declarations that use some of the cards of `steady`'s, and could only come before it."""
    largest = set(play_steadily(seen).cards)
    return (each for each in legal_actions(seen.layout()) if set() < set(each.cards) < largest)


def killers(seen: View) -> Iterator[Action]:
    """The cards that seem to be of no use, and that kill a hope of the opponent's."""
    at, face_up = situation_of(seen), seen.seats[seen.seat].face_up
    for action in legal_actions(at.state):
        card = action.cards[0]
        hidden = card not in face_up and ideas.holds_back(seen, card)
        if hidden and at.promise(card) < ideas.REAL_STAKE:
            yield action


def first_wrong(choices: Iterator[Action], right: list[Action]) -> Action | None:
    faces = [sorted(map(face_of, action.cards)) for action in right]
    return next((each for each in choices if sorted(map(face_of, each.cards)) not in faces), None)


def shown(seen: View, action: Action) -> View:
    """The opponent already knows of the card, so that playing it tells nothing."""
    own = seen.seats[seen.seat]
    alike = (card for card in own.cards if face_of(card) == face_of(action.cards[0]))
    return with_seat(seen, seen.seat, known=tuple({*own.known, *alike}))
