"""A game in progress: its deals, who sits where, and whose turn it is."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from tutor.analysis.events import LastTrick, finished_trick, worth_telling
from tutor.coach.review import TakenBack
from tutor.engine import (
    PASS,
    Action,
    Event,
    State,
    View,
    apply,
    legal_actions,
    new_deal,
    next_deal,
    view,
)
from tutor.players.roster import make_player

Turn: TypeAlias = Literal["person", "computer", "deal-over", "game-over"]
Players: TypeAlias = tuple[str | None, ...]
"""By seat: the name of a computer player, or None for a person."""


class DealLog:
    """One deal so far. `states[i]` is the state before `actions[i]`, and the last is now."""

    def __init__(self, start: State, actions: Sequence[Action] = ()) -> None:
        self.states = [start]
        self.actions: list[Action] = []
        self._withdrawn: dict[tuple[Action, ...], TakenBack] = {}
        for action in actions:
            self.add(action)

    def add(self, action: Action) -> None:
        self.states.append(apply(self.states[-1], action))
        self.actions.append(action)

    def withdraw(self, action: Action, warned: bool) -> None:
        """Note a move that was chosen in the present position, but may not stand."""
        self.remember(TakenBack(tuple(self.actions), self.states[-1], action, warned))

    def remember(self, move: TakenBack) -> None:
        self._withdrawn.setdefault((*move.before, move.action), move)

    @property
    def taken_back(self) -> tuple[TakenBack, ...]:
        """The moves that were withdrawn, and have not been made after all."""
        made = tuple(self.actions)
        return tuple(move for line, move in self._withdrawn.items() if made[: len(line)] != line)

    def go_back_to(self, index: int) -> None:
        del self.states[index + 1 :], self.actions[index:]

    def events(self) -> Iterator[Event]:
        for state in self.states:
            yield from state.events

    def last_trick(self, index: int | None = None) -> LastTrick | None:
        """The last trick finished by `states[index]`, or by now."""
        states = self.states if index is None else self.states[: index + 1]
        return next(filter(None, (finished_trick(each.events) for each in reversed(states))), None)


def one_person(state: State, seat: int, opponent: str) -> Players:
    """A person in `seat`, and the computer player `opponent` in every other."""
    return tuple(None if each == seat else opponent for each in range(len(state.seats)))


def nothing_to_declare(state: State) -> bool:
    return state.phase == "declare" and legal_actions(state) == [PASS]


def seen_by(seat: int, states: Iterable[State]) -> list[Event]:
    """The events of these states that `seat` should be told of, other than the final count."""
    events = (event for state in states for event in view(state, seat).events)
    return worth_telling(events, count="none")


class GameSession:
    """A whole game, or with `one_deal` a single deal from any position.

    `seed` decides the later deals and the computer's chance choices, so that neither taking a
    move back nor resuming the game can deal again.
    """

    undo_from: float = 0
    """The index of the deal's first action that may be taken back."""
    challenge = ""
    """If this is a friend's deal: the code that they sent, with their play of it."""

    def __init__(
        self, deals: Sequence[DealLog], players: Players, seed: int = 0, *, one_deal: bool = False
    ) -> None:
        self.deals, self.players, self.seed, self.one_deal = list(deals), players, seed, one_deal
        self.people = [seat for seat, player in enumerate(players) if player is None]
        self.viewer = self.people[0]
        """The seat whose cards are on the screen."""
        self._shown_to: int | None = None if self.hot_seat else self.viewer
        self._advance()

    @property
    def deal(self) -> DealLog:
        return self.deals[-1]

    @property
    def state(self) -> State:
        return self.deal.states[-1]

    @property
    def view(self) -> View:
        return view(self.state, self.viewer)

    @property
    def last_trick(self) -> LastTrick | None:
        return self.deal.last_trick()

    @property
    def hot_seat(self) -> bool:
        return len(self.people) > 1

    @property
    def you(self) -> int | None:
        """The seat that is spoken to as "you": none when two people share the screen."""
        return None if self.hot_seat else self.viewer

    @property
    def challenger(self) -> int | None:
        """The seat that a friend could take against the same opponent: none in a lesson's deal."""
        return None if self.one_deal and not self.challenge else self.you

    @property
    def names(self) -> tuple[str, ...]:
        return self.state.seating.titles(self.you)

    @property
    def turn(self) -> Turn:
        state = self.state
        if state.over:
            return "game-over" if state.winners or self.one_deal else "deal-over"
        return "person" if state.to_move in self.people else "computer"

    @property
    def covered(self) -> bool:
        """Whether the viewer's hand must stay hidden until the right person has the screen."""
        return self._shown_to not in self.state.seating.in_sight(self.state.rules, self.viewer)

    def uncover(self) -> None:
        self._shown_to = self.viewer

    def act(self, action: Action) -> None:
        """Take a legal action for the player to move. With nothing to declare, the draw follows."""
        self.deal.add(action)
        self._advance()

    def computer_action(self, state: State) -> Action:
        """What the computer player to move would do. It may be slow, and it changes nothing.

        It is given the `state`, since the game may move on while a thread works this out.
        """
        name = self.players[state.to_move]
        assert name is not None, "a person is to move"
        return make_player(name, self.seed)(view(state))

    @property
    def can_undo(self) -> bool:
        last = self._last_decision(self.people)
        return last is not None and last >= self.undo_from

    def undo(self) -> None:
        """Take back the last thing that a person chose in this deal, and all that followed."""
        if (index := self._last_decision(self.people)) is not None:
            if self.covered:  # Either person may have the screen now.
                self._shown_to = None
            action = self.deal.actions[index]
            self.deal.go_back_to(index)
            self.deal.withdraw(action, warned=False)
            self._advance()

    def deal_again(self) -> None:
        rng = random.Random(f"{self.seed}/{len(self.deals)}")
        self.deals.append(DealLog(next_deal(self.state, rng)))
        self._shown_to = self.you
        self._advance()

    def rematch(self, opponent: str = "") -> "GameSession":
        """A new game with the same rules and players, but for any new computer `opponent`."""
        players = tuple(name and (opponent or name) for name in self.players)
        seed = random.getrandbits(48)
        first = new_deal(self.state.rules, random.Random(seed), self.state.seating)
        return GameSession([DealLog(first)], players, seed)

    @property
    def just_dealt(self) -> bool:
        """Whether the viewer has yet to make a move in this deal."""
        return self._last_decision([self.viewer]) is None

    def recent_events(self) -> list[Event]:
        """What the viewer has seen happen, from their own last move on."""
        if self.covered:
            return []
        index = self._last_decision([self.viewer])
        states = self.deal.states[0 if index is None else index + 1 :]
        return seen_by(self.viewer, states)

    def earlier_view(self) -> View | None:
        """What the viewer saw at their last decision in this deal."""
        index = self._last_decision([self.viewer])
        return None if index is None else view(self.deal.states[index], self.viewer)

    def _advance(self) -> None:
        """Make the passes that leave no choice, and show the hand of the person to move."""
        while nothing_to_declare(self.state):
            self.deal.add(PASS)
        if self.turn == "person":
            self.viewer = self.state.to_move

    def _last_decision(self, seats: Sequence[int]) -> int | None:
        for index in reversed(range(len(self.deal.actions))):
            state = self.deal.states[index]
            if state.to_move in seats and not nothing_to_declare(state):
                return index
        return None
