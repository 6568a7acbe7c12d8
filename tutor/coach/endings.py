"""Why one choice beats another when every card is known: what changes hands with best play."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tutor.coach.phrases import and_cards, is_trump, name_rule, rival, sentence, takes_trick
from tutor.coach.reasons import Reason
from tutor.engine import Action, Event, State, apply
from tutor.engine.cards import Card, face_of, rank_of, sign, suit_of
from tutor.players.solver import best_line, for_points
from tutor.players.tally import THEIR, Parts, added, at_once, parts_of

MOST_CARDS_NAMED = 3


class Line(NamedTuple):
    """An action followed by best play to the end."""

    first_trick: tuple[Card, ...]
    holds: bool
    """Whether the mover's side takes the current trick."""
    captured: Counter[Card]
    """The faces worth points that the mover's side takes."""
    parts: Parts


class Endings:
    def __init__(self, state: State) -> None:
        self.state = state
        self.lines: dict[Action, Line] = {}

    def in_favour(self, action: Action, worse: Sequence[Action]) -> Reason:
        if action.kind != "play":
            return Reason("ending", f"It scores {sum(at_once(self.state, action).values()):.0f}.")
        if not worse:
            return Reason("tie", "Every choice comes to the same with best play.")
        theme, prize = self._prize(action, worse[0])
        return Reason(theme, sentence(f"{self._idea(action)}, and {prize} to you"))

    def against(self, action: Action, best: Action) -> Reason:
        theme, prize = self._prize(best, action)
        if theme != "tricks" and best.kind == "declare":
            return Reason(
                theme, sentence(f"it throws away a score for {name_rule(self.state, theme)}")
            )
        return Reason(theme, sentence(f"{self._idea(action)}, and {prize} to {rival(self.state)}"))

    def _idea(self, action: Action) -> str:
        """What the action does in the current trick."""
        state = self.state
        if action.kind != "play":
            return "it uses up those cards" if action.cards else "it declares nothing"
        line = self._line(action)
        if state.trick:
            if not takes_trick(state, action):
                return "it lets this trick go"
            return "it wins this trick" if line.holds else "it is beaten later in the trick"
        trumps = [card for card in line.first_trick[1:] if suit_of(card) == state.trump]
        if line.holds and trumps and is_trump(state, action):
            return f"it draws {sign(trumps[0])}, an enemy trump"
        if line.holds:
            return "it holds the trick"
        if trumps and not is_trump(state, action):
            return f"it is trumped with {sign(trumps[0])}"
        if len(state.seats) > 2:
            return "it gives up the lead"
        return f"it gives up the lead to {sign(line.first_trick[1])}"

    def _prize(self, better: Action, worse: Action) -> tuple[str, str]:
        """The theme that separates two lines, and what changes hands: `A♠ then goes`."""
        good, bad = self._line(better), self._line(worse)
        sizes: Parts = {"tricks": 0}
        for part, points in added(good.parts, added(bad.parts, weight=-1)).items():
            theme = part.removeprefix(THEIR)
            sizes[theme] = sizes.get(theme, 0) + points
        theme = max(sizes, key=lambda each: sizes[each])
        points_of = self.state.rules.card_points
        gained = sorted(
            (good.captured - bad.captured).elements(), key=lambda c: -points_of[rank_of(c)]
        )
        if theme != "tricks" or not gained:
            return theme, f"with best play the points for {name_rule(self.state, theme)} go"
        lost = tuple((bad.captured - good.captured).elements())
        cards = and_cards(tuple(gained[:MOST_CARDS_NAMED]))
        if lost:
            cards = f"{cards} rather than {and_cards(lost[:MOST_CARDS_NAMED])}"
        return theme, f"with best play {cards} {'goes' if len(gained) == 1 else 'go'}"

    def _line(self, action: Action) -> Line:
        if action not in self.lines:
            start = self.state
            events: list[Event] = []
            state = for_points(start)
            for step in (action, *best_line(apply(state, action))):
                state = apply(state, step)
                events += state.events
            ours = start.seating.allies(start.to_move)
            tricks = [event for event in events if event.kind == "trick"]
            taken = [card for trick in tricks if trick.seat in ours for card in trick.cards]
            captured = Counter(face_of(c) for c in taken if start.rules.card_points[rank_of(c)])
            parts = parts_of(start, events, start.to_move)
            self.lines[action] = Line(tricks[0].cards, tricks[0].seat in ours, captured, parts)
        return self.lines[action]
