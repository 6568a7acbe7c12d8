"""The task of playing several tricks toward a goal, against a deterministic opponent."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tutor.analysis.offers import action_for
from tutor.engine import (
    EXCHANGE,
    PASS,
    Action,
    InputError,
    Message,
    State,
    apply,
    legal_actions,
    message,
    view,
    write_action,
)
from tutor.engine.cards import Cards, face_of
from tutor.lessons.table_tasks import TableTask, rules_used, suit_hint
from tutor.players import solver
from tutor.players.steady import play_steadily
from tutor.players.tally import gains
from tutor.players.two_hand_search import TooBig
from tutor.tasks import responses, story
from tutor.tasks.task import Display, Judgement, Response
from tutor.text import say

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
    graded = True
    slow = True
    measure: Measure
    need: int
    tricks_left: int
    """How many more tricks may be played. The last may still be followed by a declaration."""
    replies: Cards = ()
    """The cards that the others play when they can, by preference."""
    gained: int = 0
    _cache: dict[tuple[State, int, int], int] = field(default_factory=dict, compare=False)

    def display(self) -> Display:
        display, state = super().display(), self.state
        if state.over:
            return display
        if state.phase == "declare":
            return display._replace(pick="many", options=responses.declaring_options(state))
        actions = legal_actions(state)
        declares = any(action.kind == "declare" for action in actions)
        options = (responses.swap_option(state),) if EXCHANGE in actions else ()
        return display._replace(pick="either" if declares else "one", options=options)

    def answers(self) -> list[Response]:
        return list(dict.fromkeys(map(responses.response_for, legal_actions(self.state))))

    def meaning(self, cards: Cards, selected: bool) -> Response:
        action = action_for(self.state, cards, selected)
        shown_alone = self.state.phase == "play" and action.kind == "declare" and len(cards) == 1
        return write_action(self.state, action) if shown_alone else cards

    def judge(self, response: Response) -> Judgement:
        declaring = self.state.phase == "declare"
        if declaring and (query := responses.ambiguity(self, self.state, response)):
            return query
        verdict = responses.verdict_on(self.state, response, declaring=declaring)
        if not verdict.action:
            return self.wrong(response, say(verdict), [verdict.rule])
        needed = self.need - self.gained
        turn = self._turn(self.state, verdict.action, self.tricks_left, needed)
        most = self.gained + self._most_after(turn, needed)
        if most < self.need:
            reason = self._wrong_copy(verdict.action, needed) or self._why_not(turn, most)
            # The author's remarks are about the position as it was set.
            first, meant = not self.state.events, responses.response_for(verdict.action)
            return self.wrong(meant, reason) if first else Judgement("wrong", reason, self)
        task = self
        for state in turn.states:
            task = replace(task, state=state, backdrop=task.backdrop_after(state))
        task = replace(task, gained=self.gained + turn.gained, tricks_left=turn.tricks_left)
        used = rules_used(event for state in turn.states for event in state.events) | {verdict.rule}
        if task.gained >= self.need:
            return Judgement("right", task._summing_up(turn), task, used)
        told = [story.latest(state, self.seat) for state in turn.states]
        tally = message("lesson.goal.toward", gained=task.gained, need=self._counted(self.need))
        now = "lesson.goal.now.declare" if task.state.phase == "declare" else "lesson.goal.now.play"
        told.append(say(tally if task.gained else None, message(now)))
        return Judgement("onward", " ".join(filter(None, told)), task, used)

    def _wrong_copy(self, action: Action, needed: int) -> str:
        """Said if the goal could be reached with another copy of the card played."""
        for other in legal_actions(self.state) if action.kind == "play" else ():
            if other.kind == "play" and face_of(other.cards[0]) == face_of(action.cards[0]):
                turn = self._turn(self.state, other, self.tricks_left, needed)
                if self._most_after(turn, needed) >= needed:
                    return say(message("lesson.goal.wrong_copy", card=action.cards[0]))
        return ""

    def _why_not(self, turn: _Turn, most: int) -> str:
        """Tells what a wrong move would lead to, up to the next lead."""
        events, trick_over = [], False
        for event in (event for state in turn.states for event in state.events):
            trick_over = trick_over or event.kind == "trick"
            telling = event.kind == "score" or (event.kind == "play" and not trick_over)
            if event.kind == "trick" or (telling and event.seat != self.seat):
                events.append(event)
        end = message("lesson.goal.short", most=most, need=self._counted(self.need))
        told = story.tell(self.state, events, self.seat, explain=True)
        return f"{told} {say(end if most else message('lesson.goal.out_of_reach'))}".strip()

    def _summing_up(self, turn: _Turn) -> str:
        """The goal's own tally, and why the score on the table may differ from it."""
        made = self._counted(self.gained)
        if self.measure == "declarations":
            return say(message("lesson.goal.declared", made=made))
        events = [event for state in turn.states for event in state.events]
        if any(event.kind == "count" and event.points for event in events):
            return say(message("lesson.goal.made", made=made), message("lesson.goal.counted"))
        return say(message("lesson.goal.made", made=made))

    def _counted(self, number: int) -> Message:
        code = "lesson.amount.tricks" if self.measure == "tricks" else "lesson.amount.points"
        return message(code, amount=number)

    def most(self) -> int:
        """As much of the goal as can be reached from here."""
        return self.gained + self._most(self.state, self.tricks_left, self.need - self.gained)

    def _most(self, state: State, tricks_left: int, needed: int) -> int:
        """The most that can be gained from `state`. The search stops once it reaches `needed`."""
        key = state._replace(events=()), tricks_left, needed
        if key not in self._cache:
            if len(self._cache) > MOST_POSITIONS:
                raise InputError(_TOO_BIG)
            most = 0
            for action in legal_actions(state):
                if action.kind == "play" and not tricks_left:
                    continue
                if state.phase == "play" and len(action.cards) == 1 and action.kind == "declare":
                    continue  # here one card picked is one card played
                turn = self._turn(state, action, tricks_left, needed)
                most = max(most, self._most_after(turn, needed))
                if most >= needed:
                    break
            self._cache[key] = most
        return self._cache[key]

    def _most_after(self, turn: _Turn, needed: int) -> int:
        state = turn.states[-1]
        if turn.gained >= needed or state.to_move != self.seat:
            return turn.gained
        return turn.gained + self._most(state, turn.tricks_left, needed - turn.gained)

    def _turn(self, state: State, action: Action | None, tricks_left: int, needed: int) -> _Turn:
        states, gained = [], 0
        while action:
            state = apply(state, action)
            states.append(state)
            gained += self._gain(state)
            tricks_left -= any(event.kind == "trick" for event in state.events)
            if gained >= needed or state.over:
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
        except TooBig:
            raise InputError(_TOO_BIG) from None

    def usual_hint(self) -> str:
        cards = self.solution()
        if isinstance(cards, tuple) and (len(cards) > 1 or self.state.phase == "declare"):
            return say(message("lesson.hint.declare"))
        return suit_hint(cards)
