"""A set deal at the table: played without comment, then judged, and its plan explained."""

from dataclasses import replace
from functools import partial

from tutor.app.learner import Learner
from tutor.app.play.game import GameActivity, GameScene
from tutor.app.play.prompts import TurnPrompt, name_of_move
from tutor.app.play.rule_tips import RuleTips
from tutor.app.play.session import DealLog, GameSession, Turn
from tutor.app.review.steps import ReviewSteps, Walk
from tutor.app.scene import Option
from tutor.app.set_deals.listing import unsolved
from tutor.app.table import table_scene
from tutor.coach.advice import MISTAKE, advise
from tutor.coach.review import Decision, Review, review_deal, trick_number
from tutor.engine import PASS, Action, Message, State, View, apply, legal_actions, message, view
from tutor.engine.errors import InputError, fold, quoted
from tutor.engine.tricks import card_points
from tutor.formats.records import Deal
from tutor.games import topics
from tutor.puzzles.set_deals import (
    LEARNER,
    OPPONENT,
    KeyMove,
    SetDeal,
    SetDealEntry,
    carried_out,
    declared,
    gained,
    plan_of,
    played_out,
    set_deals,
    tricks_between,
)
from tutor.store import drills
from tutor.text import say
from tutor.text.markdown import literal
from tutor.work import OnProgress, share_of

DEFENDER = "coach-quick"
_RETRY, _PLAN = Option("retry", "Try again", "u"), Option("plan", "Show the plan", "p")
_WATCH, _NEXT = Option("watch", "Watch it", "w"), Option("next", "Next deal", "n")
_VERDICT = Option("verdict", "See the verdict")
KEPT_TOOLS = ("hint", "crib", "unseen", "last", "rules")
MOST_STEPS = 3


class FewTricks(GameSession):
    """So many tricks from a position, in which no move is taken back."""

    undo_from = float("inf")

    def __init__(self, start: State, tricks: int, opponent: str) -> None:
        self.start, self.tricks = start, tricks
        super().__init__([DealLog(start)], (None, opponent), one_deal=True)

    @property
    def turn(self) -> Turn:
        return "game-over" if played_out(self.start, self.state, self.tricks) else super().turn


class SetDealSession(FewTricks):
    """The defender keeps to the written line for as long as that makes sense."""

    def __init__(self, deal: SetDeal) -> None:
        self._line = DealLog(*deal.line)
        super().__init__(deal.start, deal.tricks, DEFENDER)

    @property
    def view(self) -> View:
        """Once the stock is gone, both hands are shown: a real player could deduce them."""
        seats = range(len(self.state.seats))
        return view(self.state, LEARNER, reveal=seats if self.state.stock_gone else ())

    def computer_action(self, state: State) -> Action:
        steps = zip(self._line.states, self._line.actions, strict=False)
        written = (action for then, action in steps if _fits(state, then, action))
        return next(written, None) or super().computer_action(state)


def _fits(now: State, then: State, action: Action) -> bool:
    """Whether the written `action` still suits the defender's position.

    A learner who plays another card as good as the written one then meets the same problem.
    """

    def place(state: State) -> tuple[object, ...]:
        hand = sorted(state.seats[state.to_move].hand)
        stake = len(state.trick), card_points(state.rules, state.trick)
        return state.to_move, state.phase, state.draws_left, hand, stake

    if now.stock_gone or place(now) != place(then) or action not in legal_actions(now):
        return False
    return apply(now, action).to_move == apply(then, action).to_move


class SetDealScene(GameScene):
    kind = "set_deals.table"


class QuietGame(GameActivity):
    """There is no news, warning or note on a rule until the tricks are over."""

    scene_class = SetDealScene
    gives_news = False
    session: FewTricks

    def __init__(self, learner: Learner, session: FewTricks, title: str) -> None:
        super().__init__(learner, session, title=title, rule_tips=RuleTips(learner, known=topics()))

    def draw(self) -> GameScene:
        scene = super().draw()
        length = say(message("set_deal.length", tricks=self.session.tricks))
        tools = tuple(tool for tool in scene.tools if tool.id in KEPT_TOOLS)
        return replace(scene, subtitle=length, tools=tools)

    def _with_tricks_to_go(self, scene: GameScene) -> GameScene:
        left = self.session.tricks - tricks_between(self.session.start, self.session.state)
        to_go = message("set_deal.left.last" if left == 1 else "set_deal.left.more", tricks=left)
        prompt = f"{scene.prompt} {say(to_go)}"
        return replace(scene, prompt=prompt) if scene.stage == "play" else scene

    def _check_then_make(self, action: Action) -> None:
        self._make(action)


class SetDealGame(QuietGame):
    def __init__(self, learner: Learner, entry: SetDealEntry) -> None:
        self.entry, self.deal = entry, entry.load()
        self._plan = ""
        self._mistake: Decision | None = None
        """The one that is on the table, after a failed try."""
        self._outcome: tuple[Review, str] | None = None
        """The last try reviewed, with the plan if it was solved."""
        title = say(message("set_deal.title", level=entry.level, number=entry.number))
        super().__init__(learner, SetDealSession(self.deal), title)

    @property
    def route(self) -> str:
        return f"set-deal:{self.deal.id}"

    def draw(self) -> GameScene:
        scene = super().draw()
        if scene.stage == "count":
            return replace(scene, text=self._plan, tools=(), panels=())
        if mistake := self._mistake:
            seen = view(mistake.state, reveal=(OPPONENT,) if mistake.state.stock_gone else ())
            table = table_scene(seen, marked=mistake.action.cards)
            text = say(message("set_deal.failed.head"))
            return replace(scene, table=table, text=text, tools=())
        if not self.session.deal.actions:
            task = say(message("set_deal.task", tricks=self.deal.tricks))
            return replace(scene, text=f"{task} {scene.text}".strip())
        scene = replace(scene, text=f"{scene.text} {self._last_hand()}".strip())
        if scene.stage != "over":
            scene = replace(scene, tools=(*scene.tools, _RETRY._replace(label="Start again")))
        return self._with_tricks_to_go(scene)

    def _last_hand(self) -> str:
        """The opponent's, when the stock has just gone."""
        seen = self.session.view
        if not seen.stock_gone or len(seen.hand) < seen.rules.hand:
            return ""
        name, cards = self.session.names[OPPONENT], seen.seats[OPPONENT].cards
        return say(message("set_deal.last_hand", opponent=name, cards=cards))

    def _after_change(self, undone: bool = False) -> None:
        self._mistake = None
        super()._after_change(undone)
        if self.deal.is_over(self.session.state):
            self._turn = TurnPrompt("over", say(message("set_deal.judging")))
            self._show(self._turn)
            actions = tuple(self.session.deal.actions)
            self.start("judge", partial(self._judge, actions), self._judged)

    def _judge(self, actions: tuple[Action, ...], on_progress: OnProgress) -> tuple[Review, str]:
        review = review_deal(self.deal.start, actions, LEARNER, share_of(on_progress, 0, 2))
        failed = failures(review) and not carried_out(self.deal, Deal(self.deal.start, actions))
        return review, "" if failed else self._explained(share_of(on_progress, 1, 2))

    def _explained(self, on_progress: OnProgress) -> str:
        return self._plan or plan_text(self.deal, on_progress)

    def _judged(self, outcome: tuple[Review, str]) -> None:
        self._outcome = outcome
        drills.note(self.learner.profile, self.deal.id, tried=True, solved=bool(outcome[1]))
        self._show(TurnPrompt("over", say(message("set_deal.played")), options=(_VERDICT,)))

    def _give_verdict(self, review: Review, plan: str) -> None:
        if plan:
            same = tuple(self.session.deal.actions) == self.deal.line.actions
            praise = message("set_deal.solved.same" if same else "set_deal.solved.otherwise")
            for slip in failures(review)[:1]:
                move, when = name_of_move(slip.state, slip.action), _when(self.deal, slip.state)
                praise = message("set_deal.solved.slip", move=move, when=when)
            self._show_plan(plan, say(praise))
        else:
            self._mistake = failures(review)[0]
            why = failure_text(self.deal, review)
            self._show(TurnPrompt("over", why, "bad", (_RETRY, _PLAN, *self._onward())))

    def _show_plan(self, plan: str, praise: str = "") -> None:
        self._plan = plan
        options = (*self._onward(), _WATCH, _RETRY) if praise else (_RETRY, _WATCH, *self._onward())
        self._show(TurnPrompt("count", praise, "good", options))

    def _onward(self) -> tuple[Option, ...]:
        more = unsolved(self.learner.profile, self.entry)
        return (_NEXT if more else Option("leave", "Done"),)

    def choose(self, option: str) -> None:
        match option:
            case _VERDICT.id if self._outcome:
                self._give_verdict(*self._outcome)
            case _RETRY.id:
                self._give_up()
                self.session = SetDealSession(self.deal)
                self._after_change()
            case _PLAN.id:
                drills.note(self.learner.profile, self.deal.id, helped=True)
                self.start("plan", self._explained, self._show_plan)
            case _WATCH.id:
                self.start("line", partial(review_deal, *self.deal.line, LEARNER), self._watch)
            case _NEXT.id:
                for entry in unsolved(self.learner.profile, self.entry)[:1]:
                    self.open(SetDealGame(self.learner, entry))
                self.leave()
            case _:
                super().choose(option)

    def back(self) -> None:
        if not self._prompt.held_back:
            self._give_up()
        super().back()

    def _give_up(self) -> None:
        """An attempt that is abandoned still counts as one."""
        if self.session.deal.actions and not self.deal.is_over(self.session.state):
            drills.note(self.learner.profile, self.deal.id, tried=True)

    def _watch(self, review: Review) -> None:
        self.open(ReviewSteps(Walk(DealLog(*self.deal.line), review), title=self.title))

    def _ask_the_coach(self, every_choice: bool) -> None:
        """A hint says what kind of plan to look for, and never names a card."""
        drills.note(self.learner.profile, self.deal.id, helped=True)
        text = say(message(f"set_deal.hint.{self.deal.plan}"))
        self._show(self._turn._replace(stage="hint", text=text, tone="note"))


def open_set_deal(learner: Learner, name: str) -> SetDealGame:
    if (entry := set_deals().get(fold(name))) is None:
        raise InputError(say(message("set_deal.unknown", name=quoted(name))))
    return SetDealGame(learner, entry)


def failures(review: Review) -> list[Decision]:
    """The mistakes, in order. They fail a try only if its plan was not carried out."""
    return [each for each in review.decisions if each.cost >= MISTAKE]


def _when(deal: SetDeal, state: State) -> Message:
    """Tricks are numbered from the start of the set deal."""
    first = 1 if deal.start.phase == "play" else 0
    trick = first + trick_number(state) - trick_number(deal.start)
    if state.phase == "play":
        return message("set_deal.when.play", trick=trick)
    return message("set_deal.when.declare" if trick else "set_deal.when.first", trick=trick)


def failure_text(deal: SetDeal, review: Review) -> str:
    """What the first mistake gave up. The better move is left to be found."""
    first, *more = failures(review)
    slots = {"when": _when(deal, first.state), "move": name_of_move(first.state, first.action)}
    code = "set_deal.failed.exact" if first.advice.exact else "set_deal.failed.rough"
    return say(
        message(code, cost=round(first.cost), why=literal(first.played.why), **slots),
        message("set_deal.failed.more", number=len(more)) if more else None,
    )


def plan_text(deal: SetDeal, on_progress: OnProgress) -> str:
    """The plan, its key moves with the coach's reasons, and what it comes to."""
    states, keys = list(deal.line.states()), _worth_telling(deal)
    steps, said = [], set()
    for number, key in enumerate(keys):
        state, action = states[key.at], deal.line.actions[key.at]
        advice = advise(view(state), on_progress=share_of(on_progress, number, len(keys)))
        why = say(*advice.between(action, key.tempting))
        code = "set_deal.step.exact" if advice.exact else "set_deal.step.rough"
        step = message(
            "set_deal.step.payoff" if key.tempting == PASS else code,
            when=_when(deal, state),
            move=literal(advice.choice(action).text),
            why="" if why in said else literal(why),
            tempting=name_of_move(state, key.tempting),
            cost=round(advice.choice(key.tempting).cost),
        )
        said.add(why)
        steps.append(f"- {say(step)}")
    return "\n\n".join([say(plan_of(deal)), "\n".join(steps), _outcome(deal)])


def _worth_telling(deal: SetDeal) -> list[KeyMove]:
    """The key moves to explain. Those that resist the same wrong move again are cut first."""
    first = {key.tempting: key for key in reversed(deal.keys)}
    by_news = sorted(deal.keys, key=lambda key: (key.tempting == PASS, key not in first.values()))
    return sorted(by_news[:MOST_STEPS])


def _outcome(deal: SetDeal) -> str:
    (mine, theirs), (mine_astray, theirs_astray) = gained(deal.line), gained(deal.astray)
    shapes = tuple(meld.shape for meld in declared(deal.line, LEARNER))
    opponent = deal.start.seating.titles()[OPPONENT]
    return say(
        message(
            "set_deal.outcome.declared" if shapes else "set_deal.outcome.tricks",
            shapes=shapes,
            mine=mine,
            theirs=theirs,
            opponent=opponent,
        ),
        message(
            "set_deal.outcome.astray",
            tempting=name_of_move(deal.start, deal.keys[0].tempting),
            mine=mine_astray,
            theirs=theirs_astray,
        ),
    )
