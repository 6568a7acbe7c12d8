"""Choosing among cards by keys or mouse: the part that the table and the strip share."""

from collections.abc import Collection
from typing import ClassVar

from textual.binding import Binding, BindingType

from tutor.activities.scene import Picking
from tutor.engine.cards import Card, Cards, face_of
from tutor.ui.themes import FOUR_COLOURS
from tutor.ui.widgets.canvas import Painted

_SEVERAL = ("many", "either", "order")
DIGITS = "1234567890"
CARD_KEYS = DIGITS + "!@#$%"
"""One for each card of the largest hand. On many keyboards the last are Shift with 1 to 5."""


class CardPicker(Painted, can_focus=True):
    """A cursor and a selection over a row of cards. Click targets are places in that row."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("home", "reach(0)", show=False),
        Binding("end", "reach_last", show=False),
        Binding("space", "toggle_card", "Select"),
        Binding("enter", "act", "Choose"),
        *(Binding(key, f"reach({place})", show=False) for place, key in enumerate(CARD_KEYS)),
    ]

    cards: Cards = ()
    """The cards that can be reached, left to right."""
    pick: Picking = "none"
    cursor: int = 0
    chosen: tuple[int, ...] = ()
    """The places of the selected cards, in the order selected."""

    @property
    def selection(self) -> Cards:
        return tuple(self.cards[place] for place in self._selected_places())

    @property
    def cursor_card(self) -> Card | None:
        return self.cards[self.cursor] if self.cards else None

    @property
    def active(self) -> bool:
        return self.pick != "none" and bool(self.cards)

    @property
    def four_colours(self) -> bool:
        return FOUR_COLOURS in self.app.current_theme.variables

    def clear_selection(self) -> None:
        self.chosen = ()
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

    def place_of(self, face: Card) -> int:
        """The first place that holds this face, preferring one not yet selected."""
        places = [i for i, card in enumerate(self.cards) if face_of(card) == face_of(face)]
        return min(places, key=lambda place: place in self.chosen)

    def offer(self, cards: Cards, pick: Picking) -> None:
        """Take a new row. The cursor stays on its card, and so does an unchanged selection."""
        if (cards, pick) != (self.cards, self.pick):
            self.chosen = ()
        if cards != self.cards:
            held = self.cursor_card
            nearest = max(0, min(self.cursor, len(cards) - 1))
            self.cursor = cards.index(held) if held in cards else nearest
        changed = (bool(cards), pick) != (bool(self.cards), self.pick)
        self.cards, self.pick = cards, pick
        self.repaint()
        if changed and self.is_attached:
            self.refresh_bindings()

    def picked(self, places: tuple[int, ...], selected: bool) -> None:
        raise NotImplementedError

    def _selected_places(self) -> tuple[int, ...]:
        return self.chosen if self.pick == "order" else tuple(sorted(self.chosen))

    def allow_focus(self) -> bool:
        return self.active

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "toggle_card":
            return self.active and self.pick in _SEVERAL
        if action in ("step", "reach", "reach_last", "act"):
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

    def action_toggle_card(self) -> None:
        if self.cursor in self.chosen:
            self.chosen = tuple(place for place in self.chosen if place != self.cursor)
        else:
            self.chosen += (self.cursor,)
        self.repaint()

    def action_act(self) -> None:
        if self.chosen:
            self.picked(self._selected_places(), selected=True)
        elif self.pick == "order":
            self.action_toggle_card()
        else:
            self.picked((self.cursor,), selected=False)

    def clicked(self, target: int) -> None:
        if not self.active:
            return
        self.action_reach(target)
        if self.pick in ("many", "order") or self.chosen:
            self.action_toggle_card()
        else:
            self.picked((target,), selected=False)

    def key_label(self, place: int) -> str:
        """The key that reaches a place, bracketed under the cursor."""
        keys = CARD_KEYS if len(self.cards) <= len(CARD_KEYS) else DIGITS
        key = keys[place] if place < len(keys) else " "
        return f"[{key}]" if self.has_cursor(place) else key

    def has_cursor(self, place: int) -> bool:
        return self.active and self.has_focus and place == self.cursor
