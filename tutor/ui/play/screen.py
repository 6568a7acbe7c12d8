"""Playing a game: whose turn it is, and what each key or click leads to."""

import time
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from tutor.activities.play import coaching as game_coaching
from tutor.activities.play.setup import rematch
from tutor.analysis.offers import Offer, judge_pick, offers, playable_cards, skipped
from tutor.engine import PASS, Action, Verdict, judge
from tutor.formats.markdown import literal
from tutor.ui.dialogs import Notice, make_sure
from tutor.ui.old_table_screen import DECLARE_KEY, EXCHANGE_KEY, PASS_KEY, YES_KEY
from tutor.ui.play import pages
from tutor.ui.play.tools import GameTools
from tutor.ui.thinking import cancelled, stop_if_stale
from tutor.ui.widgets.choices import Choice
from tutor.ui.widgets.table import CardTable
from tutor.words import say

if TYPE_CHECKING:
    from tutor.coach.advice import Advice

PAUSE, TRICK_PAUSE = 0.5, 1.1
"""Seconds that a computer player takes at least, so that the eye can follow; longer on a trick."""
HEAD_START = 0.04
"""Seconds for the last move to be drawn, before thinking competes for the processor."""
LONG_WAIT = 0.8
"""Seconds after which the player may go ahead without the coach's opinion."""


class PlayScreen(GameTools):
    HELP = pages.HELP
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("s", "tool('sheet')", "Score"),
        Binding("c", "tool('unseen')", "Cards"),
        Binding("m", "more", "More"),
        Binding("l", "tool('last')", show=False),
        Binding("r", "tool('review')", show=False),
        Binding("x", "tool('export')", show=False),
        Binding("n", "next", show=False),
    ]

    _advice: "Advice | None" = None
    """The hint for the present position, once it has been asked for."""
    _doubted: Action | None = None
    """A move that waits for the player's second thoughts."""
    _unchecked: Action | None = None
    """A move that waits for the coach to look at it."""

    def on_mount(self) -> None:
        self._keep()
        self._carry_on()

    def _carry_on(self) -> None:
        """Show the game as it now stands, and ask whoever is to move."""
        self.stop_thinking()
        self._advice = self._doubted = self._unchecked = None
        session, board = self.session, self.board
        self.show_heading()
        board.show_table(session, picking=self._asking)
        self.show_side()
        if self._asking:
            self._ask()
        elif session.turn == "computer":
            self._let_computer_move()
        elif session.turn == "person":
            name = literal(session.names[session.viewer])
            text = f"**Pass the keyboard to {name}.** The cards stay hidden until {name} is ready."
            self._offer(text, "-note", [Choice("uncover", "Show my cards")])
        else:
            self._offer("**The deal is over.**", "", [Choice("count", "See the count")])
        self.refresh_bindings()

    @property
    def _asking(self) -> bool:
        return self.session.turn == "person" and not self.session.covered

    def _offer(self, text: str, tone: str, buttons: list[Choice]) -> None:
        self.board.say(text, tone, buttons)
        self.set_focus(self.buttons)

    def _ask(self) -> None:
        state, table = self.session.state, self.board.table
        on_offer = offers(state)
        buttons = _offer_buttons(on_offer)
        if state.phase == "declare":
            buttons.append(Choice(PASS, "Declare nothing", PASS_KEY))
            text = "**You may declare.** Select the cards and press Enter, or ↓ for the buttons."
            table.move_to(on_offer[0].cards[0])
        else:
            text = "**Your turn.** Play a card" if state.trick else "**Your lead.** Play any card"
            text += ", or first:" if on_offer else "."
            table.keep_among(playable_cards(state) or ())
        self.board.say(text, "", buttons)
        self.set_focus(table)

    def _let_computer_move(self) -> None:
        session = self.session
        name = literal(session.names[session.state.to_move])
        self.board.say(f"*{name} is thinking…*", "", [])
        self.set_focus(None)
        pause = TRICK_PAUSE if session.last_trick and not session.state.trick else PAUSE
        ready = time.monotonic() + (0 if self.app.animation_level == "none" else pause)
        state = session.state

        def work() -> Action:
            time.sleep(HEAD_START)
            action = session.computer_action(state)
            while time.monotonic() < ready and not cancelled():
                time.sleep(0.03)
            return action

        self.think(work, self._make)

    def _make(self, action: Action) -> None:
        self.session.act(action)
        self._keep()
        self._carry_on()

    def _keep(self) -> None:
        if self.keeper and self.keeper.save(self.session):
            self.tutor.tell(
                "This game has been changed in another window. Both are kept: "
                "this one goes on as a separate saved game."
            )

    def on_card_table_picked(self, event: CardTable.Picked) -> None:
        # A pick can be overtaken by another that was queued before it.
        if self._asking and not self._doubted:
            self._try(judge_pick(self.session.state, event.cards, event.selected))

    def _try(self, verdict: Verdict) -> None:
        """Refuse a move with its reason, or query it, or make it."""
        state, action = self.session.state, verdict.action
        if action and action == self._unchecked:
            return  # asking again must not set the coach back to the start
        if self._unchecked:
            self._carry_on()
        self.stop_thinking()
        if action is None:
            self.board.table.clear_selection()
            self.board.show_table(self.session, picking=True, marked=verdict.cards)
            self.board.say(f"✗ {literal(say(verdict))}", "-bad")
        elif offer := skipped(state, action):
            self._doubt(action, f"You would let this go: {offer.label}.")
        elif self.tutor.preferences.warnings:
            self._look_for_blunder(action)
        else:
            self._make(action)

    def _look_for_blunder(self, action: Action) -> None:
        state, self._unchecked = self.session.state, action

        def own_up(buttons: list[Choice] | None) -> None:
            if self._unchecked == action and self.session.state is state:
                self.board.say("*The coach is looking…*", "", buttons)

        self.set_timer(HEAD_START, partial(own_up, None))
        self.set_timer(LONG_WAIT, partial(own_up, [Choice("insist", "Do not wait", YES_KEY)]))
        self.think(
            partial(game_coaching.warning, state, action, stop_if_stale),
            lambda reason: self._doubt(action, reason) if reason else self._make(action),
        )

    def _doubt(self, action: Action, reason: str) -> None:
        self._doubted, self._unchecked = action, None
        self.board.show_table(self.session, picking=False, marked=action.cards)
        anyway = f"{action.kind.title()} anyway"
        buttons = [Choice("rethink", "Take it back", "u"), Choice("insist", anyway, YES_KEY)]
        self._offer(f"**Are you sure?** {literal(reason)}", "-bad", buttons)
        self.refresh_bindings()

    def action_next(self) -> None:
        if self.session.state.over:
            self.press(self.buttons.choices[0].value)

    def press(self, value: Action | str) -> None:
        match value:
            case Action():
                self._try(judge(self.session.state, value))
            case "insist" if action := self._doubted or self._unchecked:
                self._make(action)
            case "rethink":
                self._carry_on()
            case "uncover":
                self.session.uncover()
                self._carry_on()
            case "count":
                self._show_count()
            case "deal" | "rematch":
                self._deal_again(value == "rematch")
            case "leave":
                self.dismiss()
            case _:
                self.use_tool(value)

    def _show_count(self) -> None:
        session = self.session
        if session.one_deal:
            onward = Choice("leave", "Done")
        elif session.turn == "game-over" and session.state.rules.target:
            onward = Choice("rematch", "New game")
        else:
            onward = Choice("deal", "Next deal")
        self.board.show_count(session)
        review, export = Choice("review", "Review this deal", "r"), Choice("export", "Export", "x")
        self._offer(pages.outcome(session), "-note", [onward, review, export])

    def _deal_again(self, new_game: bool) -> None:
        if new_game:
            self.session = rematch(self.session)
            self.keeper = self.keeper and self.keeper.for_another_game()
        else:
            self.session.deal_again()
        self._keep()
        self._carry_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hint":
            return self._asking or None
        if action == "undo":
            return self.session.can_undo or bool(self._doubted) or None
        return True

    def action_back(self) -> None:
        if self._doubted or self._unchecked:
            self._carry_on()
        elif self.keeper or self.session.state.over or not self.session.can_undo:
            self.dismiss()
        else:
            question = "Leave this deal? It is not saved."
            make_sure(self.app, question, "Leave", "Play on", self.dismiss)

    def action_undo(self) -> None:
        if not (self._doubted or self._unchecked):
            self.session.undo()
            self._keep()
        self._carry_on()

    def action_hint(self) -> None:
        if self._advice and not (self._doubted or self._unchecked):
            self._show_hint(self._advice)
            self.app.push_screen(Notice("Every choice", pages.all_choices(self._advice)))
            return
        self._carry_on()
        self.board.say("*The coach is thinking…*", "-note")
        self.think(partial(game_coaching.hint, self.session.state, stop_if_stale), self._show_hint)

    def _show_hint(self, advice: "Advice") -> None:
        self._advice, cards = advice, advice.best.action.cards
        self.board.show_table(self.session, picking=True, marked=cards)
        if cards:
            self.board.table.move_to(cards[0])
        self.board.say(pages.hint(advice), "-note")


def _offer_buttons(on_offer: list[Offer]) -> list[Choice]:
    """A button for each offer. The first of each kind has a key."""
    keys = {"declare": DECLARE_KEY, "exchange": EXCHANGE_KEY}
    return [Choice(each.action, each.label, keys.pop(each.action.kind, "")) for each in on_offer]
