"""The same cards, and the same trick, in every game."""

import random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal

from tutor.engine.cards import (
    FACE_COUNT,
    HEARTS,
    SUIT_SIGNS,
    SUITS,
    Cards,
    Face,
    codes,
    in_order,
    sign,
)
from tutor.engine.errors import InputError
from tutor.engine.notation import read_cards
from tutor.history.card_pages import hand_table, trick_table
from tutor.history.same_cards import (
    deal_hand,
    largest_hand,
    smallest_hand,
)
from tutor.ui.dialogs import Prompt
from tutor.ui.explorer.pack import PackGrid
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.strip import CardStrip

_PICKING = (
    "Pick cards from the pack with the arrows and **Space**, or with a click; again to put one "
    "back. **d** deals, **c** clears, **e** lets you type the cards and **t** changes trumps."
)


class CardsScreen(TutorScreen[None]):
    """A pack, the cards picked from it, and what each game says. Subclasses write the rest."""

    AUTO_FOCUS = "PackGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "trump", show=False),
        Binding("d", "deal", show=False),
        Binding("c", "clear", show=False),
        Binding("e", "enter_cards", "Type cards"),
    ]
    DEFAULT_CSS = stylesheet("cards_screen")
    COPIES: ClassVar[int] = 1
    TYPING: ClassVar[str] = ""

    def __init__(self, cards: str, most: int) -> None:
        super().__init__()
        self.cards, self.trump, self._most = read_cards(cards), HEARTS, most
        self.rng = random.Random()

    def report(self) -> str:
        raise NotImplementedError

    def action_deal(self) -> None:
        raise NotImplementedError

    def show_cards(self, strip: CardStrip) -> None:
        raise NotImplementedError

    def controls(self) -> list[Choice]:
        return [
            Choice("trump", f"Trumps: {SUIT_SIGNS[self.trump]}", "t"),
            Choice("deal", "Deal some cards", "d"),
            Choice("clear", "Clear", "c"),
        ]

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            yield PackGrid()
            yield Choices(self.controls(), vertical=True)
        yield CardStrip(spaces=smallest_hand(), digits=False)
        yield Center(Prose(), id="report")

    def on_mount(self) -> None:
        self.hold(self.cards)

    def hold(self, cards: Cards) -> None:
        self.cards = cards
        self.query_one(PackGrid).show(cards, self.trump)
        choices = self.query_one(Choices)
        choices.set_choices(self.controls(), choices.index)
        self.show_cards(self.query_one(CardStrip))
        self.query_one(Prose).update(self.report())

    def on_pack_grid_picked(self, event: PackGrid.Picked) -> None:
        held = self.cards.count(event.face)
        if held < self.COPIES and len(self.cards) < self._most:
            self.hold((*self.cards, event.face))
        elif held:
            self.hold(tuple(card for card in self.cards if card != event.face))
        else:
            self.tutor.tell(f"There is room for only {self._most} cards. Put one back first.")

    async def on_choices_chosen(self, event: Choices.Chosen) -> None:
        await self.run_action(event.value)

    def action_trump(self) -> None:
        self.trump = (self.trump + 1) % len(SUITS)
        self.hold(self.cards)

    def action_clear(self) -> None:
        self.hold(())

    def action_enter_cards(self) -> None:
        def typed(text: str | None) -> None:
            if text is not None:
                self.hold(read_cards(text))

        self.app.push_screen(Prompt(self.TYPING, codes(self.cards), self._problem), typed)

    def _problem(self, text: str) -> str | None:
        try:
            cards = read_cards(text)
        except InputError as error:
            return f"{error}."
        if len(cards) > self._most:
            return f"That is {len(cards)} cards, and there is room for {self._most}."
        too_many = (card for card in cards if cards.count(card) > self.COPIES)
        return next((f"{sign(card)} is there too often." for card in too_many), None)


class HandScreen(CardsScreen):
    TITLE = "The same cards through the ages"
    HELP = (
        f"{_PICKING} A second pick takes the card's twin, which only games with two packs have."
        "\n\nEach game lists what it would let you declare with these cards. **In all** is the "
        "most that they could score, declared one after another in the best order, and with a "
        "smaller hand as they passed through it. Each "
        "line has [the weakest grade](article:grades) of the rules in it."
    )
    COPIES = 2
    TYPING = "Type the cards, such as `QS JD KH QH`."

    def __init__(self) -> None:
        super().__init__("QS KH QH JH 7H JD", largest_hand())

    def action_deal(self) -> None:
        self.hold(deal_hand(self.rng, self.trump))

    def show_cards(self, strip: CardStrip) -> None:
        strip.show(in_order(self.cards), trump=self.trump)

    def report(self) -> str:
        if not self.cards:
            return "\nPick some cards from the pack, or press **d** to deal."
        return hand_table(self.cards, self.trump)


class TrickScreen(CardsScreen):
    TITLE = "The same trick through the ages"
    HELP = (
        f"{_PICKING}\n\nThe first card is led against you, and the rest are your hand: as many as "
        "the smallest hand in the family. **r**, or a click on one of them, changes your reply. "
        "**s** takes the stock away, which in most of the games changes what you may play."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "stock", show=False),
        Binding("r", "reply", "Another reply"),
    ]
    TYPING = "Type the card led and then your hand, such as `KS AS QS 7H`."

    def __init__(self) -> None:
        super().__init__("KS QS AS 7H", 1 + smallest_hand())
        self.stock, self._reply = False, self.cards[1]

    @property
    def reply(self) -> Face:
        return self._reply if self._reply in self.cards[1:] else self.cards[1]

    def controls(self) -> list[Choice]:
        stock = Choice("stock", f"Stock: {'still there' if self.stock else 'gone'}", "s")
        return [*super().controls(), stock]

    def action_deal(self) -> None:
        self.hold(tuple(self.rng.sample(range(FACE_COUNT), 1 + smallest_hand())))

    def action_stock(self) -> None:
        self.stock = not self.stock
        self.hold(self.cards)

    def action_reply(self) -> None:
        if hand := self.cards[1:]:
            self._reply = hand[(hand.index(self.reply) + 1) % len(hand)]
            self.hold(self.cards)

    def on_card_strip_picked(self, event: CardStrip.Picked) -> None:
        self._reply = event.cards[0]
        self.hold(self.cards)

    def show_cards(self, strip: CardStrip) -> None:
        marked = [self.reply] if self.cards[1:] else []
        labels = ["your reply" if card in marked else "in hand" for card in self.cards[1:]]
        strip.show(self.cards, pick="one", labels=["led", *labels], marked=marked, trump=self.trump)

    def report(self) -> str:
        if len(self.cards) < 2:
            return "\nPick " + ("your hand." if self.cards else "the card led, and then your hand.")
        lead, *hand = self.cards
        return trick_table(lead, tuple(hand), self.reply, self.trump, stock=self.stock)
