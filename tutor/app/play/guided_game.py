"""The guide in a lesson's deal, who helps less and less.

It points at a card for the first tricks, then only says what kind of card to look for, and then
leaves the learner to it. It asks what can be declared before telling, and it comes back to teach
the last tricks. A hint always gives the next stage of help.
"""

from typing import Literal

from tutor.analysis.offers import Offer, shape_in
from tutor.app.play import prompts
from tutor.app.play.game import GameActivity
from tutor.app.play.prompts import TurnPrompt
from tutor.engine import PASS, Action, Message, judge, message
from tutor.engine.cards import Cards
from tutor.lessons.guide import Tip, ending_tip, objection, tip_for
from tutor.text import say
from tutor.text.markdown import literal

POINTED_TRICKS, DESCRIBED_TRICKS = 3, 11
"""For so many tricks a card is pointed at, and up to so many it is described."""


class GuidedGame(GameActivity):
    """Once the stock is gone there is no `tip`, and a hint is worked out as in any game."""

    gives_news = False
    tip: Tip | None = None
    _helped = False
    """Whether this turn has had a clue or a query already."""

    @property
    def _tricks(self) -> int:
        """How many have been played and drawn for."""
        return self.session.deal.states[0].draws_left - self.session.state.draws_left

    @property
    def _help(self) -> Literal["point", "describe", "none"]:
        if self._tricks < POINTED_TRICKS:
            return "point"
        described = self._tricks < DESCRIBED_TRICKS or self.session.state.last_of_stock
        return "describe" if described else "none"

    @property
    def _sought(self) -> Offer | None:
        """The combination that the learner is being asked to find."""
        return self.tip.offer if self.tip and self._turn.stage == "asking" else None

    @property
    def dims_cards(self) -> bool:
        """Which cards may be played is for the learner to work out, until one has been refused."""
        return self._prompt.stage != "play"

    def _next_prompt(self) -> TurnPrompt:
        state, self.tip, self._helped = self.session.state, None, False
        if self.session.turn != "person":
            return super()._next_prompt()
        if state.stock_gone:
            return self._saying(say(ending_tip(state)))
        self.tip = tip = tip_for(state)
        if tip.offer and len(tip.offer.cards) > 1:
            how = message("guide.how") if self._help != "none" else None
            text, nothing = say(message("guide.ask"), how), prompts.own_turn(state).options[-1:]
            options = nothing if state.phase == "declare" else ()
            return TurnPrompt("asking", text, options=options, picking="many")
        if tip.offer or self._help == "point":
            return self._pointing(tip)
        if self._help == "describe":
            return self._saying(say(message(f"guide.describe.{tip.reason}")))
        return self._saying(say(message("guide.alone")) if self._tricks == DESCRIBED_TRICKS else "")

    def _saying(self, words: str) -> TurnPrompt:
        state = self.session.state
        turn = "guide.turn.follow" if state.trick else "guide.turn.lead"
        if state.phase == "declare":
            turn = "guide.turn.declare"
        return prompts.own_turn(state)._replace(text=say(message(turn, tip=words)).strip())

    def _pointing(self, tip: Tip) -> TurnPrompt:
        """The answer itself: its cards are marked, and the cursor is on them."""
        state = self.session.state
        cards = tip.offer.cards if tip.offer else tip.action.cards
        slots = {"card": next(iter(cards), None), "offer": tip.offer and tip.offer.label}
        words = say(message(f"guide.point.{tip.reason}", **slots))
        text = self._saying(words).text
        prompt = prompts.own_turn(state, first=tip.action)
        return prompt._replace(text=text, marked=cards, cursor=next(iter(cards), None))

    def pick(self, cards: Cards, selected: bool) -> None:
        """A combination must be found whole. Once it is pointed at, one card stands for it."""
        offer = self.tip and self.tip.offer
        if self._sought:
            self._answer_with(Action("declare", cards))
        elif offer and len(cards) == 1 and cards[0] in offer.cards:
            self._try(offer.action)
        else:
            super().pick(cards, selected)

    def _answer_with(self, declaration: Action) -> None:
        verdict = judge(self.session.state, declaration)
        if verdict.action:
            self._make(verdict.action)
        elif len(declaration.cards) == 1:
            self._help_to_find(message("guide.miss.one_card"))
        else:
            self._help_to_find(message("guide.miss.refused", reason=literal(say(verdict))))

    def _try(self, wanted: Action) -> None:
        if self._sought and wanted == PASS:
            self._help_to_find(message("guide.miss.passed"))
        else:
            super()._try(wanted)

    def _help_to_find(self, miss: Message | None = None) -> None:
        """First the name of the combination, and then its cards."""
        assert self.tip
        if self._helped:
            self._turn = prompt = self._pointing(self.tip)
            text = f"{say(miss)} {prompt.text}"
        else:
            shape = shape_in(self.session.state, self.tip.action)
            prompt, text = self._turn, say(miss, message("guide.clue", shape=shape))
        self._helped = True
        self._show(prompt._replace(text=text.strip(), tone="bad" if miss else "note"))

    def _ask_the_coach(self, every_choice: bool) -> None:
        if self._sought:
            self._help_to_find()
        elif self.tip:
            self._show(self._pointing(self.tip)._replace(stage="hint", tone="note"))
        else:
            super()._ask_the_coach(every_choice)

    def _check_then_make(self, action: Action) -> None:
        """The coach gives no warnings here. The guide queries a plain mistake, once in a turn."""
        tip, doubt = self.tip, None
        if tip and action.kind == "play" and not self._helped:
            skipped = tip.offer and message("guide.skipped", offer=tip.offer.label)
            told = self._help != "none"
            doubt = skipped or objection(self.session.state, tip, action.cards[0], told)
        if doubt:
            self._helped = True
            self._show(prompts.doubt(action, say(doubt)))
        else:
            self._make(action)
