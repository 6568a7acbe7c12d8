"""The task of playing several tricks toward a goal, against an opponent who never varies."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple

from tutor.engine import (
    EXCHANGE,
    PASS,
    Action,
    InputError,
    State,
    apply,
    judge,
    legal_actions,
    play,
    view,
)
from tutor.engine.cards import Cards, face_of, signs
from tutor.engine.tricks import why_won
from tutor.exercises.lessons.moves import (
    NOTHING,
    SELECT_ALL,
    SWAP,
    TableTask,
    answer_for,
    declaring_options,
    lone_card,
    rules_used,
    tell,
)
from tutor.exercises.lessons.task import Answer, Outcome, Scene
from tutor.players import solver
from tutor.players.steady import play_steadily
from tutor.players.tally import gains
from tutor.words import say
from tutor.words.english import counted
from tutor.words.narration import describe

Measure = Literal["tricks", "points", "declarations"]
MEASURES: tuple[Measure, ...] = ("tricks", "points", "declarations")
MOST_POSITIONS = 1_000
MOST_NODES = 20_000
_TOO_BIG = "there are too many ways to play it. Allow fewer tricks with the key within"


class _Turn(NamedTuple):
    """An action of the learner's and all that follows it before they choose again."""

    states: tuple[State, ...]
    gained: int
    tricks_left: int


@dataclass(frozen=True, kw_only=True)
class Goal(TableTask):
    graded: ClassVar[bool] = True
    measure: Measure
    need: int
    tricks_left: int
    """How many more tricks may be played. The last may still be followed by a declaration."""
    replies: Cards = ()
    """The cards that the others play when they can, by preference."""
    gained: int = 0
    _known: dict[tuple[State, int, int], int] = field(default_factory=dict, compare=False)

    def scene(self) -> Scene:
        scene, state = super().scene(), self.state
        if state.over:
            return scene
        if state.phase == "declare":
            return scene._replace(pick="many", options=declaring_options(state))
        actions = legal_actions(state)
        declares = any(action.kind == "declare" for action in actions)
        options = (SWAP,) if EXCHANGE in actions else ()
        return scene._replace(pick="either" if declares else "one", options=options)

    def answers(self) -> list[Answer]:
        return list(dict.fromkeys(map(answer_for, legal_actions(self.state))))

    def _action(self, answer: Answer) -> Action:
        if isinstance(answer, str):
            return PASS if answer == NOTHING else EXCHANGE
        declaring = len(answer) > 1 or self.state.phase == "declare"
        return Action("declare", answer) if declaring else play(answer[0])

    def judge(self, answer: Answer) -> Outcome:
        if self.state.phase == "declare" and lone_card(answer):
            return Outcome("unclear", SELECT_ALL, self)
        verdict = judge(self.state, self._action(answer))
        if not verdict.action:
            return self.wrong(answer, say(verdict), [verdict.rule])
        short = self.need - self.gained
        turn = self._turn(self.state, verdict.action, self.tricks_left, short)
        most = self.gained + self._most_after(turn, short)
        if most < self.need:
            reason = self._why_not(turn, most)
            # The author's remarks are about the position as it was set.
            first = not self.state.events
            return self.wrong(answer, reason) if first else Outcome("wrong", reason, self)
        task = self
        for state in turn.states:
            task = replace(task, state=state, backdrop=task.backdrop_after(state))
        task = replace(task, gained=self.gained + turn.gained, tricks_left=turn.tricks_left)
        used = rules_used(event for state in turn.states for event in state.events) | {verdict.rule}
        if task.gained >= self.need:
            return Outcome("right", task._summing_up(turn), task, used)
        story = " ".join(tell(state, self.seat) for state in turn.states)
        tally = f"Toward the goal: {task.gained} of {self._needed}." if task.gained else ""
        turn_now = "Now you may declare." if task.state.phase == "declare" else "Your turn."
        return Outcome("onward", " ".join(f"{story} {tally} {turn_now}".split()), task, used)

    def _why_not(self, turn: _Turn, most: int) -> str:
        """What would come of a move, up to the next lead."""
        names = self.state.seating.titles()
        told, trick_over = [], False
        for state in turn.states:
            for event in state.events:
                theirs = event.seat != self.seat
                if event.kind == "trick":
                    told.append(say(why_won(state.rules, state.trump, event.cards)))
                    trick_over = True
                elif theirs and (
                    event.kind == "score" or (event.kind == "play" and not trick_over)
                ):
                    told.append(describe(event, names, self.seat))
        if most:
            end = f"After that you could make only {most} of the {self._needed} in time"
        else:
            end = "After that the goal is out of reach"
        return " ".join([*told, f"{end}, so I have taken it back."])

    def _summing_up(self, turn: _Turn) -> str:
        """The goal's own tally, and why the score on the table may differ from it."""
        made = f"That makes {self._counted(self.gained)}"
        if self.measure == "declarations":
            return f"{made} in declarations."
        events = [event for state in turn.states for event in state.events]
        if any(event.kind == "count" and event.points for event in events):
            return f"{made}. The deal is over, so the cards won and any bonuses join the scores."
        return f"{made}."

    def _counted(self, number: int) -> str:
        return counted(number, "trick" if self.measure == "tricks" else "point")

    @property
    def _needed(self) -> str:
        return self._counted(self.need)

    def most(self) -> int:
        """As much of the goal as can be reached from here."""
        return self.gained + self._most(self.state, self.tricks_left, self.need - self.gained)

    def _most(self, state: State, tricks_left: int, short: int) -> int:
        key = state._replace(events=()), tricks_left, short
        if key not in self._known:
            if len(self._known) > MOST_POSITIONS:
                raise InputError(_TOO_BIG)
            most = 0
            for action in legal_actions(state):
                if action.kind == "play" and not tricks_left:
                    continue
                if state.phase == "play" and len(action.cards) == 1 and action.kind == "declare":
                    continue  # here one card picked is one card played
                turn = self._turn(state, action, tricks_left, short)
                most = max(most, self._most_after(turn, short))
                if most >= short:
                    break
            self._known[key] = most
        return self._known[key]

    def _most_after(self, turn: _Turn, short: int) -> int:
        state = turn.states[-1]
        if turn.gained >= short or state.to_move != self.seat:
            return turn.gained
        return turn.gained + self._most(state, turn.tricks_left, short - turn.gained)

    def _turn(self, state: State, action: Action | None, tricks_left: int, short: int) -> _Turn:
        states, gained = [], 0
        while action:
            state = apply(state, action)
            states.append(state)
            gained += self._gain(state)
            tricks_left -= any(event.kind == "trick" for event in state.events)
            if gained >= short or state.over:
                action = None
            elif state.to_move == self.seat:
                action = PASS if legal_actions(state) == [PASS] else None
            else:
                action = self._reply(state) if tricks_left or state.phase == "declare" else None
        return _Turn(tuple(states), gained, tricks_left)

    def _gain(self, state: State) -> int:
        allies = state.seating.allies(self.seat)
        ours = [event for event in state.events if event.seat in allies]
        if self.measure == "tricks":
            return sum(event.kind == "trick" for event in ours)
        if self.measure == "points":
            return sum(points for _, _, points in gains(state, ours))
        declared = {event.rule for event in ours if event.kind == "declare"}
        return sum(event.points for event in ours if event.rule in declared)

    def _reply(self, state: State) -> Action:
        if state.phase == "play":
            plays = {face_of(a.cards[0]): a for a in legal_actions(state) if a.kind == "play"}
            if wanted := [face for face in self.replies if face in plays]:
                return plays[wanted[0]]
        if not state.stock_gone:
            return play_steadily(view(state))
        try:
            return solver.cheapest(state, solver.solve(state, nodes=MOST_NODES).best)
        except solver.TooBig:
            raise InputError(_TOO_BIG) from None

    def usual_hint(self) -> str:
        answer = self.solution()
        if not isinstance(answer, tuple):
            return "The answer is one of the buttons."
        if self._action(answer).kind == "declare":
            return "There is something to declare now."
        return f"Look at your {signs(answer)[-1]} cards."
