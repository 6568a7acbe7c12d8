"""Picking from a row of cards by keyboard or mouse, and a bare row with no table around it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar, Literal

from rich.cells import cell_len
from rich.style import Style
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from tutor.app.scene import CardRow, Picking
from tutor.engine.cards import Card, Cards
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted
from tutor.frontends.terminal.widgets.card_art import (
    HUGE,
    LARGE,
    SMALL,
    CardSize,
    Look,
    draw_card,
    draw_space,
)

DIGITS = "1234567890"
CARD_KEYS = DIGITS + "!@#$%"
"""One for each card of the largest hand. On many keyboards the last are Shift with 1 to 5."""

_LONGEST_LABEL = 12


class CardPicker(Painted, can_focus=True):
    """Click targets are places in the row. The selection is only drawn here: see `TableScreen`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("home", "reach(0)", show=False),
        Binding("end", "reach_last", show=False),
        Binding("space", "select", "Select"),
        Binding("enter", "choose", "Choose"),
        *(Binding(key, f"reach({place})", show=False) for place, key in enumerate(CARD_KEYS)),
    ]

    @dataclass
    class Picked(Message):
        card: Card
        place: int
        by: Literal["click", "enter", "space"]

    cards: Cards = ()
    """The cards that can be reached, left to right."""
    pick: Picking = "none"
    cursor: int = 0
    selected: tuple[int, ...] = ()
    """The places of the selected cards."""

    @property
    def active(self) -> bool:
        return self.pick != "none" and bool(self.cards)

    def show_selection(self, places: tuple[int, ...]) -> None:
        if places != self.selected:
            self.selected = places
            self.repaint()

    def move_to(self, card: Card) -> None:
        """Put the cursor on a card, if it is there."""
        if card in self.cards:
            self.action_reach(self.cards.index(card))

    def keep_among(self, allowed: Collection[Card]) -> None:
        """If the cursor is on none of these cards, put it on the first of them."""
        places = [place for place, card in enumerate(self.cards) if card in allowed]
        if places and self.cursor not in places:
            self.action_reach(places[0])

    def offer(self, cards: Cards, pick: Picking) -> None:
        """Take a new row. The cursor stays on its card."""
        if (cards, pick) != (self.cards, self.pick):
            self.selected = ()
        if cards != self.cards:
            held = self.cards[self.cursor] if self.cards else None
            nearest = max(0, min(self.cursor, len(cards) - 1))
            self.cursor = cards.index(held) if held in cards else nearest
        changed = (bool(cards), pick) != (bool(self.cards), self.pick)
        self.cards, self.pick = cards, pick
        self.repaint()
        if changed and self.is_attached:
            self.refresh_bindings()

    def allow_focus(self) -> bool:
        return self.active

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "select":
            return self.active and self.pick != "one"
        if action in ("step", "reach", "reach_last", "choose"):
            return self.active
        return True

    def action_step(self, step: int) -> None:
        self.action_reach((self.cursor + step) % len(self.cards))

    def action_reach(self, place: int) -> None:
        if place < len(self.cards):
            self.cursor = place
            self.repaint()

    def action_reach_last(self) -> None:
        self.action_reach(len(self.cards) - 1)

    def action_select(self) -> None:
        self.post_message(self.Picked(self.cards[self.cursor], self.cursor, "space"))

    def action_choose(self) -> None:
        self.post_message(self.Picked(self.cards[self.cursor], self.cursor, "enter"))

    def clicked(self, target: int) -> None:
        if self.active:
            self.action_reach(target)
            self.post_message(self.Picked(self.cards[target], target, "click"))

    def key_label(self, place: int) -> str:
        """The key that reaches a place, bracketed under the cursor."""
        keys = CARD_KEYS if len(self.cards) <= len(CARD_KEYS) else DIGITS
        key = keys[place] if place < len(keys) else " "
        return f"[{key}]" if self.has_cursor(place) else key

    def has_cursor(self, place: int) -> bool:
        return self.active and self.has_focus and place == self.cursor


class CardStrip(CardPicker):
    """Cards side by side on the green cloth, wrapping onto further rows if there are many."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"strip--space"}

    _row = CardRow(())

    def __init__(self, *, spaces: int = 0, digits: bool = True, id: str | None = None) -> None:
        """While there are no cards, `spaces` outlines show where they will go.

        Without `digits`, the row that shows each card's number key is saved.
        """
        super().__init__(id=id)
        self._spaces, self._digits = spaces, digits

    def show(self, row: CardRow, pick: Picking = "none") -> None:
        self._row = row
        self.offer(tuple(card.id for card in row.cards), pick)

    def paint(self, canvas: Canvas) -> None:
        count = len(self.cards) or self._spaces
        if not count:
            return
        size = self._card_size(count, canvas.width)
        widest = min(_LONGEST_LABEL, max(map(cell_len, self._row.labels), default=0))
        step = max(size.width, widest) + 1
        per_row = max(1, min(count, canvas.width // step))
        if count > per_row >= 8:
            per_row -= per_row % 8  # so that a whole pack wraps between suits
        left = (canvas.width - per_row * step + 1) // 2
        captions = len(self._captions(0))
        margin = int(size != SMALL)
        for place in range(count):
            row, column = divmod(place, per_row)
            x, y = left + column * step, margin + row * (size.height + captions)
            if self.cards:
                self._paint_card(canvas, place, x, y, step - 1, size)
            else:
                draw_space(canvas, x, y, size, self.part("strip--space"))
        canvas.extend(canvas.height + (margin if not captions else 0))

    def _card_size(self, count: int, width: int) -> CardSize:
        """The largest cards that the screen is tall enough for, and that go in one row."""
        fitting = (size for size in (HUGE, LARGE) if count * (size.width + 1) <= width)
        return next(fitting, SMALL) if self.tall else SMALL

    def _captions(self, place: int) -> list[str]:
        """What goes under a card: its label, and the digit that reaches it."""
        label = self._row.labels[place] if place < len(self._row.labels) else ""
        captions = [label] if self._row.labels else []
        if self.active and self._digits:
            captions.append(self.key_label(place))
        return captions

    def _paint_card(
        self, canvas: Canvas, place: int, x: int, y: int, room: int, size: CardSize
    ) -> None:
        card, selected = self._row.cards[place], place in self.selected
        order = f"#{self.selected.index(place) + 1}" if selected and self.pick == "order" else ""
        look = Look(card.trump, self.has_cursor(place), selected, card.marked, scored=order)
        draw_card(canvas, x + (room - size.width) // 2, y, size, card.id, look)
        captions = self._captions(place)
        for row, caption in enumerate(captions, start=y + size.height):
            canvas.put_centred(x, row, room, caption, Style(bold=look.cursor))
        canvas.targets.append((Region(x, y, room, size.height + len(captions)), place))
