"""The activity of playing a game: moves, hints, warnings, undo and saving."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.analysis.offers import action_for, playable_cards, skipped
from tutor.app.activity import JUDGING, Activity
from tutor.app.learner import Learner
from tutor.app.play import hint_scene, ladder, prompts, saves, score_sheet, tools
from tutor.app.play.hint_scene import HintDetail
from tutor.app.play.judge import judge_for
from tutor.app.play.prompts import GameStage, TurnPrompt, news, starts_with_the_deal
from tutor.app.play.rule_tips import RuleTips
from tutor.app.play.saves import Autosave
from tutor.app.play.session import GameSession
from tutor.app.scene import Markdown, Option, Panel, Scene
from tutor.app.table import table_scene
from tutor.coach.advice import Advice
from tutor.coach.commentary import Commentary
from tutor.coach.review import is_forced
from tutor.engine import Action, Message, judge, message
from tutor.engine.cards import Cards
from tutor.games import game_of
from tutor.players.roster import LEVELS
from tutor.reference.page import name_in_route
from tutor.store import marks
from tutor.text import say
from tutor.text.markdown import literal

PAUSE, TRICK_PAUSE = 0.5, 1.1
"""Seconds that a computer player takes at least, so its move can be seen; longer after a trick."""
BEGINNER_DEALS = 20
"""After so many marked deals, the coach speaks only when asked or to warn."""


@dataclass(frozen=True, kw_only=True)
class GameScene(Scene):
    kind = "play.game"

    stage: GameStage
    news: Markdown = ""
    """The part of `text` that tells the last moves, for a front end that can show them."""
    detail: HintDetail | None
    """Only at the stage `costs`, when the hint has been asked for again."""


class GameActivity(Activity):
    """A game, or one deal. Without `autosave`, nothing is saved or graded."""

    options_in_address = ("compare", "review", "side-by-side")
    scene_class = GameScene
    gives_news = True
    _unseen: Panel | None = None
    """The panel of unseen cards for this position, once it has been wanted."""

    def __init__(
        self,
        learner: Learner,
        session: GameSession,
        autosave: Autosave | None = None,
        title: str = "",
        rule_tips: RuleTips | None = None,
        on_change: Callable[[GameSession], object] | None = None,
    ) -> None:
        """`on_change` saves a deal that is not among the saved games, such as a lesson's."""
        self.learner, self.session, self.autosave = learner, session, autosave
        self._on_change = on_change
        self.rule_tips = rule_tips or RuleTips(learner)
        self.judge = judge_for(learner)
        self._commentary = Commentary()
        self._beginner = len(marks.latest(learner.profile, BEGINNER_DEALS, 1)) < BEGINNER_DEALS
        self._praise: Message | None = None
        """For the learner's last move. It is said when their turn comes again."""
        self.title = title or session.state.rules.name
        self._after_change()

    @property
    def route(self) -> str:
        return f"game:{self.autosave.version.id}" if self.autosave and self.autosave.version else ""

    @property
    def dims_cards(self) -> bool:
        """Whether the cards that may not be played are dimmed."""
        return True

    def draw(self) -> GameScene:
        session, prompt = self.session, self._prompt
        picking = prompt.picking != "none"
        table = table_scene(
            session.view,
            playable=playable_cards(session.state) if self.dims_cards and picking else None,
            marked=prompt.marked,
            last_trick=session.last_trick,
            names=session.names,
            covered=session.covered,
        )
        advice = self._advice if prompt.stage == "costs" else None
        return self.scene_class(
            self.title,
            _heading(session),
            table,
            picking=prompt.picking,
            cursor=prompt.cursor,
            text=self._text(),
            prompt=prompt.text,
            tone=prompt.tone,
            options=prompt.options,
            tools=self._tools(),
            panels=self._panels(),
            narrated=starts_with_the_deal(session),
            stage=prompt.stage,
            news=self._news,
            detail=hint_scene.detail(advice) if advice else None,
        )

    def _text(self) -> str:
        if self._prompt.stage == "count":
            return score_sheet.count_page(self.session)
        said = self._with_a_hint if self._advice else self._unasked
        remark = said and say(message("game.coach.remark", text=literal(said)))
        notes = filter(None, (*(note.text for note in self.notes), remark))
        return "\n\n".join(filter(None, (self._news, "\\\n".join(notes))))

    def _tools(self) -> tuple[Option, ...]:
        found = []
        if self._turn.picking != "none":
            again = {"hint": "Costs", "costs": "Less"} if self._advice else {}
            found.append(Option("hint", again.get(self._prompt.stage, "Hint"), "h"))
        if self._advice and not self._prompt.held_back:
            found.append(Option("choices", "Every choice"))
            if lesson := self._advice.hint.lesson:
                found.append(Option(f"lesson:{lesson}", "Lesson", detail="The lesson on this hint"))
        if self.session.can_undo or self._prompt.held_back:
            found.append(Option("undo", "Undo", "u"))
        found += (Option(n.route, n.title, detail=n.title) for n in self.notes if n.route)
        switch = "Stop explaining" if self.learner.preferences.explain else "Explain"
        return (
            *dict.fromkeys(found),
            Option("crib", "Crib", detail="The crib: this game on one page"),
            *tools.tools_for(self.learner, self.session),
            Option("explanations", "Explanations", detail=f"{switch} new rules"),
        )

    def _panels(self) -> tuple[Panel, ...]:
        session, scores = self.session, Panel("scores", "Latest scores", self._scores)
        if not (self.learner.preferences.unseen and tools.may_see_unseen(session)):
            return (scores,)
        self._unseen = self._unseen or tools.unseen_panel(session.view, session.names)
        return self._unseen, scores

    def _after_change(self, undone: bool = False) -> None:
        """Save the game, and prompt the player or start the computer's move."""
        session = self.session
        self._save()
        if self._on_change:
            self._on_change(session)
        self._news, self._scores = news(session, undone), score_sheet.sheet_panel(session)
        self._unseen = None
        self._advice: Advice | None = None
        self.notes = self.rule_tips.notes(session)
        self._unasked, self._with_a_hint = self._remarks()
        self._turn = self._next_prompt()
        self._show(self._turn)
        if session.turn == "computer":
            state = session.state
            pause = TRICK_PAUSE if session.last_trick and not state.trick else PAUSE
            self.start("move", lambda _: session.computer_action(state), self._make, pause)

    def _remarks(self) -> tuple[str, str]:
        """What the coach says at this turn unasked, and what it adds to a hint."""
        session = self.session
        if session.turn != "person" or session.covered:
            return "", ""
        praise, self._praise = self._praise, None
        before = session.earlier_view() if self.gives_news else None
        found, room = self._commentary.news(before, session.view) if before else (None, False)
        return say(praise, found if room and self._talkative else None), say(found)

    @property
    def _talkative(self) -> bool:
        return self.gives_news and self._beginner and self.learner.preferences.remarks

    def _save(self) -> None:
        if self.autosave and self.autosave.save(self.session):
            self.tell(say(message("game.forked")))
        self.judge.follow(self.session, saved=bool(self.autosave))

    def _next_prompt(self) -> TurnPrompt:
        return prompts.prompt_for(self.session)

    def _show(self, prompt: TurnPrompt) -> None:
        self._prompt, self.job = prompt, None

    def _make(self, action: Action) -> None:
        session = self.session
        # Praise names another card of the hand, which a second person must not read.
        praising = session.turn == "person" and not session.hot_seat and self._talkative
        if praising and (advice := self.judge.known(session.state)):
            self._praise = self._praise or self._commentary.praise(advice, action)
        session.act(action)
        self._after_change()

    def pick(self, cards: Cards, selected: bool) -> None:
        self._try(action_for(self.session.state, cards, selected))

    def choose(self, option: str) -> None:
        held_back = self._prompt.held_back
        match option:
            case "insist" if held_back:
                self._make(held_back)
            case "rethink" | "undo" if held_back:
                self._show(self._turn)
            case "undo":
                self.session.undo()
                self._after_change(undone=True)
            case "hint" | "choices":
                self._note_help()
                self._ask_the_coach(option == "choices")
            case "uncover":
                self.session.uncover()
                self._after_change()
            case "count":
                self._show(prompts.count_prompt(self.session, self._promotion()))
            case "deal" | "rematch" | "move-up":
                self._deal_again(option)
            case "leave":
                self.leave()
            case _ if any(each.id == option for each in self._turn.options):
                self._try(prompts.action_of(self.session.state, option))
            case _:
                self._use_tool(option)

    def _use_tool(self, tool: str) -> None:
        if tool == "crib":
            from tutor.app.crib import CribActivity

            self.open(CribActivity(self.learner, name_in_route(game_of(self.session.state.rules))))
        elif tool == "send":
            self.go(tools.send_route(self.session))
        elif tool == "side-by-side":
            from tutor.app.sending.side_by_side import after_playing

            self.open(after_playing(self.learner, self.session))
        elif tool == "explanations":
            wanted = not self.learner.preferences.explain
            self.learner.prefer(explain=wanted)
            self.tell(say(message("guide.explaining.on" if wanted else "guide.explaining.off")))
        elif tool.startswith("lesson:") or any(note.route == tool for note in self.notes):
            self.go(tool)
        else:
            if tool == "compare":
                self._note_help()
            tools.use_tool(self, self.learner, self.session, tool)

    def _note_help(self) -> None:
        if self.autosave:
            self.judge.helped(self.session)

    def back(self) -> None:
        saved = self.autosave or self._on_change
        if self._prompt.held_back:
            self._show(self._turn)
        elif saved or self.session.state.over or not self.session.can_undo:
            self.leave()
        else:
            self.confirm(say(message("game.unsaved")), "Leave", "Play on", self.leave)

    def _try(self, wanted: Action) -> None:
        """Refuse a move with its reason, ask for confirmation, or make it."""
        state = self.session.state
        verdict = judge(state, wanted)
        if (action := verdict.action) is None:
            reason = f"✗ {literal(say(verdict))}"
            self._show(
                self._turn._replace(
                    stage="refused", text=reason, tone="bad", marked=verdict.cards, cursor=None
                )
            )
            return
        if action == self._prompt.held_back:
            return  # The coach is already checking this move.
        if offer := skipped(state, action):
            self._warn_of(action, say(message("game.coach.skipped", offer=offer.label)))
        elif self._advice and self._prompt.stage == "costs":
            if (choice := self._advice.choice(action)).good:
                self._make(action)
            else:  # The learner is only asking about this card, so it is not held against them.
                self._show(prompts.doubt(action, choice.why))
        else:
            self._check_then_make(action)

    def _check_then_make(self, action: Action) -> None:
        state = self.session.state
        if self.learner.preferences.warnings and not is_forced(state):
            self._show(prompts.checking(self._turn, action))
            self.judge.advise(self, JUDGING, state, lambda advice: self._checked(action, advice))
        else:
            self._make(action)

    def _checked(self, action: Action, advice: Advice) -> None:
        if objection := advice.warning(action):
            self._warn_of(action, objection)
        else:
            self._make(action)

    def _warn_of(self, action: Action, objection: str) -> None:
        self.session.deal.withdraw(action, warned=True)
        self._save()
        self._show(prompts.doubt(action, objection))

    def _ask_the_coach(self, every_choice: bool) -> None:
        if advice := self._advice:
            self._give_hint(advice, again=every_choice or self._prompt.stage == "hint")
            if every_choice:
                hint_scene.show_every_choice(self, advice)
        elif self._prompt.stage != "hinting":
            text = say(message("game.coach.thinking"))
            self._show(self._turn._replace(stage="hinting", text=text, tone="note"))
            self.judge.advise(self, "hint", self.session.state, self._give_hint)

    def _give_hint(self, advice: Advice, again: bool = False) -> None:
        self._advice, cards = advice, advice.best.action.cards
        first = self._commentary.hint(advice)
        text = hint_scene.in_sentences(advice) if again else hint_scene.first_hint(first)
        stage: GameStage = "costs" if again else "hint"
        hint = self._turn._replace(stage=stage, text=text, tone="note", marked=advice.hint.cards)
        self._show(hint._replace(cursor=cards[0] if cards else None))

    def _promotion(self) -> ladder.Standing | None:
        """The learner's standing, if winning this game has earned the next level."""
        if not (self.autosave and ladder.beaten_in(self.session)):
            return None
        standing = ladder.standing(self.learner.profile)
        return standing if standing.is_new else None

    def _deal_again(self, option: str) -> None:
        if option == "deal":
            self.session.deal_again()
        else:
            promotion = self._promotion() if option == "move-up" else None
            if promotion:
                ladder.remember(self.learner.profile, promotion.level)
            self.session = self.session.rematch(promotion.level if promotion else "")
            self.autosave = self.autosave and Autosave(self.autosave.profile)
        self._commentary = Commentary()
        self._after_change()


def _heading(session: GameSession) -> str:
    parts = [] if session.one_deal else [f"Deal {len(session.deals)}"]
    if session.state.rules.target and not session.one_deal:
        parts.append(f"game to {score_sheet.target(session)}")
    if line := session.state.rules.rubicon_line:
        parts = [f"Rubicon at {line}"]
    for name in dict.fromkeys(filter(None, session.players)):
        parts.append(ladder.title_of(name) if name in LEVELS else f"computer: {name}")
    return " · ".join(parts)


def open_saved_game(learner: Learner, game_id: str) -> GameActivity:
    session, autosave = saves.resume(learner.profile, game_id)
    judge_for(learner).reopen(session)
    return GameActivity(learner, session, autosave)
