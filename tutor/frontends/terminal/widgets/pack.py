"""A whole pack to pick from, with a row for each suit."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region

from tutor.engine.cards import RANKS, SUIT_NAMES, SUITS, Cards, Rank, Trump, make_face, sign
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted
from tutor.frontends.terminal.widgets.card_art import SELECTED_MARK, TRUMP_MARK

_ALL_RANKS = tuple(sorted(RANKS, reverse=True))


class PackGrid(Painted, can_focus=True):
    """Arrows reach a card, and Space, Enter or a click picks it. `Clicked` carries its face."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", show=False),
        Binding("right", "step(1, 0)", show=False),
        Binding("up", "step(0, -1)", show=False),
        Binding("down", "step(0, 1)", show=False),
        Binding("space,enter", "pick", "Pick", key_display="Space"),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"pack--{n}" for n in ("held", "here", *SUIT_NAMES)}

    _held: Cards = ()
    _trump: Trump = None
    _ranks = _ALL_RANKS
    _place = 0

    def show(self, held: Cards, trump: Trump, ranks: tuple[Rank, ...] = _ALL_RANKS) -> None:
        self._held, self._trump, self._ranks = held, trump, ranks
        self.repaint()

    @property
    def _faces(self) -> Cards:
        return tuple(make_face(rank, suit) for suit in SUITS for rank in self._ranks)

    def action_step(self, across: int, down: int) -> None:
        self._place = (self._place + across + down * len(self._ranks)) % len(self._faces)
        self.repaint()

    def action_pick(self) -> None:
        self.clicked(self._place)

    def clicked(self, target: int) -> None:
        self._place = target
        self.repaint()
        super().clicked(self._faces[target])

    def paint(self, canvas: Canvas) -> None:
        # Without the focus it needs no room for a cursor or for marks.
        step = 6 if self.can_focus else 4
        for place, face in enumerate(self._faces):
            suit, column = divmod(place, len(self._ranks))
            x, count = 2 + column * step, self._held.count(face)
            here = self.has_focus and place == self._place
            style = self.part(f"pack--{SUIT_NAMES[suit]}")
            if count:
                style = self.part("pack--held") + style.from_color(style.color)
            text = sign(face).rjust(3)
            if self.can_focus:
                mark = {0: " ", 1: SELECTED_MARK}.get(count, f"×{count}")
                text = f"{'▸' if here else ' '}{text}{mark}"
            canvas.put(x, suit, text, self.part("pack--here") if here else style)
            canvas.targets.append((Region(x, suit, step, 1), place))
        if self._trump is not None:
            canvas.put(0, self._trump, TRUMP_MARK)


class Keypad(AllowsRepeats, PackGrid, can_focus=False):
    """A narrow pack for the mouse, beside lines that keep the keyboard."""
