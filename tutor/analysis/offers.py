"""What a player is offered besides playing a card, and what a choice of cards is taken to mean."""

from typing import NamedTuple

from tutor.engine import Action, State, Verdict, apply, judge, legal_actions, play
from tutor.engine.cards import Card, Cards, sign, signs, suit_of
from tutor.engine.declarations import history, seven_to_exchange
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import playable
from tutor.words.english import capital


class Offer(NamedTuple):
    """A declaration or an exchange that may be made now."""

    action: Action
    name: str
    cards: Cards
    """The held cards that it uses."""
    points: int

    @property
    def label(self) -> str:
        cards = f" {signs(self.cards)}" if self.action.kind == "declare" else ""
        points = f" +{self.points}" if self.points else ""
        return f"{capital(self.name)}{cards}{points}"


def offers(state: State) -> list[Offer]:
    """One offer for each combination, with face-up cards preferred.

    The exchange comes first, since it may improve the hand, and then the highest scores.
    """
    seat = state.seats[state.to_move]
    found: dict[tuple[str, int], Offer] = {}
    actions = [each for each in legal_actions(state) if each.kind in ("declare", "exchange")]
    actions.sort(key=lambda action: sum(not history(seat, card) for card in action.cards))
    for action in actions:
        points = judge(state, action).points
        if shape := shape_of(state.rules, state.trump, action.cards):
            suit = suit_of(action.cards[0]) if shape.category == "suit" else 0
            found.setdefault((shape.name, suit), Offer(action, shape.name, action.cards, points))
        elif (seven := seven_to_exchange(state)) is not None and state.turn_up is not None:
            name = f"exchange {sign(seven)} for {sign(state.turn_up)}"
            found[name, 0] = Offer(action, name, (seven,), points)
    return sorted(found.values(), key=lambda each: (each.action.kind != "exchange", -each.points))


def playable_cards(state: State) -> Cards | None:
    """The cards that may be played, or None if this is not a moment to play."""
    return playable(state)[0] if state.phase == "play" else None


def judge_pick(state: State, cards: Cards, selected: bool) -> Verdict:
    """The verdict on what picking these cards means.

    A selection is a declaration. One card is played, unless it is the moment to declare: then
    it stands for the first offer that uses it.
    """
    if selected and (len(cards) > 1 or state.phase == "declare" or _declares(state, cards[0])):
        return judge(state, Action("declare", cards))
    if state.phase == "declare":
        for offer in offers(state):
            if cards[0] in offer.cards:
                return judge(state, offer.action)
    return judge(state, play(cards[0]))


def _declares(state: State, card: Card) -> bool:
    return Action("declare", (card,)) in legal_actions(state)


def skipped(state: State, action: Action) -> Offer | None:
    """The best score on offer that `action` would pass over, or break up, if there is one."""
    if action.kind == "play":
        gained = judge(state, action).points
        lost = [o for o in offers(state) if action.cards[0] in o.cards and o.points > gained]
    elif action.kind == "pass":
        still_open = legal_actions(apply(state, action))
        lost = [offer for offer in offers(state) if offer.action not in still_open]
    else:
        return None
    return max(lost, key=lambda offer: offer.points, default=None)
