"""Playing a reviewed deal again, from its start or from any move, to compare the results."""

from dataclasses import replace
from functools import partial

from tutor.app.activity import JUDGING
from tutor.app.learner import Learner
from tutor.app.play.game import GameActivity, GameScene
from tutor.app.play.prompts import TurnPrompt, doubt, name_of_move
from tutor.app.play.score_sheet import deal_points, sides
from tutor.app.play.session import DealLog, GameSession, one_person
from tutor.app.scene import Option
from tutor.coach.advice import Advice
from tutor.coach.review import trick_number
from tutor.engine import Action, Message, message
from tutor.text import say
from tutor.text.markdown import literal, table

AGAIN = Option("again", "Play it again", "g")
FULL_COUNT = Option("sheet", "The count", "s")


class ReplayedDeal(GameActivity):
    """The same hands and stock, after `index` of the deal's actions. It is not saved or graded.

    `own_seat` is the one that the learner had the first time, if any.
    """

    def __init__(
        self,
        learner: Learner,
        deal: DealLog,
        seat: int,
        index: int,
        opponent: str,
        own_seat: int | None,
        seed: int = 0,
    ) -> None:
        self._before, self._seat, self._index, self._own_seat = deal, seat, index, own_seat
        self._players = one_person(deal.states[0], seat, opponent)
        trick = trick_number(deal.states[index])
        code = "review.replay.title.later" if index else "review.replay.title.start"
        title = say(message(code, trick=trick))
        super().__init__(learner, self._new_session(seed), title=title)

    def _new_session(self, seed: int) -> GameSession:
        so_far = DealLog(self._before.states[0], self._before.actions[: self._index])
        session = GameSession([so_far], self._players, seed, one_deal=True)
        session.undo_from = self._index
        return session

    def draw(self) -> GameScene:
        scene = super().draw()
        if scene.stage != "count" or not self._before.states[-1].over:
            return scene
        done, *rest = scene.options
        return replace(scene, text=self._compared(), options=(done, AGAIN, *rest, FULL_COUNT))

    def choose(self, option: str) -> None:
        if option == AGAIN.id:
            self.session = self._new_session(self.session.seed)
            self._after_change()
        else:
            super().choose(option)

    def _compared(self) -> str:
        seating, seat = self.session.state.seating, self._seat
        mine, theirs = result_of(self._before, seat)
        mine_now, theirs_now = result_of(self.session.deal, seat)
        then, now, name = mine - theirs, mine_now - theirs_now, seating.titles()[seat]
        change = "same" if now == then else "better" if now > then else "worse"
        is_own = seat == self._own_seat
        first = "You then" if is_own else f"{literal(name)} then"
        rows = (
            ("These cards", str(mine), str(mine_now)),
            ("Against them", str(theirs), str(theirs_now)),
            ("**Lead**", f"**{then:+}**", f"**{now:+}**"),
        )
        code = f"review.replay.{'own' if is_own else 'other'}.{change}"
        verdict = message(code, points=abs(now - then), name=literal(name))
        drawn = not self._before.states[self._index].stock_gone
        caution = message("review.replay.caution") if drawn else None
        said = say(verdict, self._first_difference(), caution)
        return f"{table(['The same deal', first, 'You now'], rows, 'lrr')}\n\n{said}"

    def _first_difference(self) -> Message | None:
        """Where the player of these cards first chose otherwise, if nobody else did sooner."""
        pairs = zip(self._before.actions, self.session.deal.actions, strict=False)
        at = next((at for at, (one, other) in enumerate(pairs) if one != other), None)
        if at is None or (state := self._before.states[at]).to_move != self._seat:
            return None
        then, now = (name_of_move(state, d.actions[at]) for d in (self._before, self.session.deal))
        return message("review.replay.parted", trick=trick_number(state), then=then, now=now)


class Retry(ReplayedDeal):
    """A mistake tried again. The first move is marked at once, and then the deal goes on."""

    @property
    def _at_the_mistake(self) -> bool:
        return len(self.session.deal.actions) == self._index

    def _next_prompt(self) -> TurnPrompt:
        prompt = super()._next_prompt()
        ask = f"{say(message('review.retry.ask'))} {prompt.text}"
        return prompt._replace(text=ask) if self._at_the_mistake else prompt

    def _check_then_make(self, action: Action) -> None:
        if self._at_the_mistake:
            self.judge.advise(self, JUDGING, self.session.state, partial(self._marked, action))
        else:
            super()._check_then_make(action)

    def _marked(self, action: Action, advice: Advice) -> None:
        choice = advice.choice(action)
        if not choice.good:
            self._show(doubt(action, choice.why))
            return
        why = advice.hint.text if choice is advice.best else choice.why
        self._praise = message("review.retry.right", why=why)
        self._make(action)


def result_of(deal: DealLog, seat: int) -> tuple[int, int]:
    """The points of the seat's side in this deal, and the most that another side made."""
    scored = list(zip(sides(deal.states[0].seating), deal_points(deal), strict=True))
    return (
        next(points for side, points in scored if seat in side),
        max(points for side, points in scored if seat not in side),
    )
