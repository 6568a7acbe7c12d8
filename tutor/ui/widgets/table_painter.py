"""Where everything goes on the card table."""

import textwrap
from dataclasses import replace

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from tutor.activities.table import SeatScene, ShownCard, TableScene, TrickScene
from tutor.engine.cards import SUIT_NAMES, SUIT_SIGNS, signs
from tutor.ui.themes import TALL
from tutor.ui.widgets.canvas import Canvas, clip
from tutor.ui.widgets.card_art import (
    HUGE,
    LARGE,
    SMALL,
    TRUMP_MARK,
    Look,
    draw_back,
    draw_card,
    draw_space,
)
from tutor.ui.widgets.picker import CardPicker
from tutor.words.english import counted

_COMPASS = {"Northeast": "NE", "Northwest": "NW"}
_LABEL_WIDTH = 11
_KEY_WIDTH = 20
_VERY_TALL = 46
"""The rows from which the largest cards still leave room for the text beneath."""
_BOLD = Style(bold=True)


def _fit(name: str, room: int) -> str:
    return name if cell_len(name) <= room else clip(_COMPASS.get(name, name), room)


def _look(card: ShownCard) -> Look:
    return Look(trump=card.trump, pointed=card.marked, dimmed=card.dimmed, scored=card.letters)


def _standing(seat: SeatScene) -> tuple[str, str]:
    """The points, and under them the chips or else the tricks."""
    if seat.chips is not None:
        return counted(seat.score, "pt"), f"{seat.chips:+} chips" if seat.chips else "0 chips"
    return counted(seat.score, "pt"), counted(seat.tricks, "trick") if seat.tricks else ""


class TablePainter:
    """Paints one scene, top to bottom: the other players, the stock and trick, the viewer."""

    def __init__(self, canvas: Canvas, scene: TableScene, picker: CardPicker) -> None:
        self.canvas, self.scene, self.picker = canvas, scene, picker
        self.names = [seat.name for seat in scene.seats]
        self.strong = picker.part("table--strong")
        self.faint = picker.part("table--faint")
        self.line = picker.part("table--line")
        self.players = len(scene.seats)

        def width_with(card_width: int) -> int:
            return _LABEL_WIDTH + 8 * (card_width + 1) + 2

        self.large = picker.app.size.height >= TALL and canvas.width >= width_with(LARGE.width)
        self.size = LARGE if self.large else SMALL
        if (
            picker.app.size.height >= _VERY_TALL
            and canvas.width >= width_with(HUGE.width) + _KEY_WIDTH
        ):
            self.size = HUGE
        self.inset = (self.size.height - SMALL.height) // 2
        self.step = self.size.width + 1
        wanted = min(canvas.width, width_with(self.size.width) + _KEY_WIDTH + 4)
        self.left = (canvas.width - wanted) // 2 + 1
        self.right = self.left + wanted - 1
        self.cards_left = self.left + _LABEL_WIDTH

    def paint(self) -> None:
        margin = int(self.large)
        others = [(self.scene.viewer + i) % self.players for i in range(1, self.players)]
        if self.players == 2:
            self._band(others[0], margin)
        else:
            self._crowd(others, margin)
        self._middle(self.canvas.height + 1)
        self._band(self.scene.viewer, self.canvas.height + (1 if self.players == 2 else margin))

    def _band(self, seat: int, y: int) -> None:
        """One player across the whole table: name and score, cards, and a key to their marks."""
        top = y + self.inset
        self._name(seat, self.left, top, _LABEL_WIDTH - 1)
        for row, text in enumerate(_standing(self.scene.seats[seat]), start=1):
            self.canvas.put(self.left, top + row, text, self.faint if row > 1 else None)
        end = self._hand(seat, self.cards_left, y, self.right - self.cards_left)
        self.canvas.extend(y + self.size.height + (seat == self.scene.viewer))
        self._key(seat, end + 1, y)

    def _crowd(self, seats: list[int], y: int) -> None:
        """Several players side by side, in playing order."""
        room = (self.right - self.left) // len(seats)
        for column, seat in enumerate(seats):
            x = self.left + column * room
            points, extra = _standing(self.scene.seats[seat])
            if self.scene.seats[seat].chips is not None:
                points = extra
            end = self._name(seat, x, y, room - len(points) - 3)
            self.canvas.put(end + 1, y, points)
            self._hand(seat, x, y + 1, room - 3)
        self.canvas.extend(y + 1 + self.size.height)

    def _name(self, seat: int, x: int, y: int, room: int) -> int:
        held = self.scene.seats[seat]
        name = held.name
        if held.partner:
            name = f"{name} (ally)" if cell_len(name) + 8 <= room else f"{name}+"
        if held.to_move:
            return self.canvas.put(x, y, "▸" + _fit(name, room - 1), self.strong)
        return self.canvas.put(x, y, _fit(name, room), _BOLD)

    def _hand(self, seat: int, x: int, y: int, room: int) -> int:
        """Face-up cards, a gap, then the hand. Returns the column after the last card."""
        held, own = self.scene.seats[seat], seat == self.scene.viewer
        total = len(held.cards) + held.hidden
        gap = 2 if 0 < held.face_up < total and (own or self.players == 2) else 0
        step = self.step
        if total > 1:
            step = max(3, min(step, (room - gap - self.size.width) // (total - 1)))
        end = x
        for place in range(total):
            at = x + place * step + (gap if place >= held.face_up else 0)
            if place >= len(held.cards):
                draw_back(self.canvas, at, y, self.size)
            elif own:
                self._own_card(place, at, y)
            else:
                self._card(held.cards[place], at, y)
            end = at + self.size.width
        return end

    def _own_card(self, place: int, x: int, y: int) -> None:
        picker, card = self.picker, self.scene.hand[place]
        look = replace(
            _look(card), cursor=picker.has_cursor(place), selected=place in picker.chosen
        )
        lift = int(self.large and look.selected)
        self._card(card, x, y - lift, look)
        if picker.active:
            label = picker.key_label(place)
            if look.dimmed:
                label = "[·]" if look.cursor else "·"
            style = self.strong if look.cursor else self.faint
            self.canvas.put_centred(x, y + self.size.height, self.size.width, label, style)
        region = Region(x, y - lift, self.size.width, self.size.height + 1 + lift)
        self.canvas.targets.append((region, place))

    def _card(self, card: ShownCard, x: int, y: int, look: Look | None = None) -> None:
        look = look or _look(card)
        draw_card(self.canvas, x, y, self.size, card.id, look, self.picker.four_colours)

    def _key(self, seat: int, x: int, y: int) -> None:
        """What the letters on a player's cards stand for, with the points scored."""
        lines, room = self.scene.seats[seat].key, self.canvas.width - x
        for row, (letter, name, points) in enumerate(lines[-self.size.height :]):
            text = f"{name} {points}" if points and len(f"{name} {points}") + 2 <= room else name
            if len(text) + 2 <= room or room >= 12:
                self.canvas.put(x, y + row, letter, self.strong)
                self.canvas.put(x + 2, y + row, clip(text, room - 2), self.faint)

    def _middle(self, y: int) -> None:
        view, top = self.scene, y + self.inset
        self.canvas.put(self.left, top, f"Trumps {TRUMP_MARK}", self.faint)
        suit = (
            "none yet"
            if view.trump is None
            else f"{SUIT_SIGNS[view.trump]} {SUIT_NAMES[view.trump]}"
        )
        self.canvas.put(self.left, top + 1, suit, _BOLD)
        stock = "No stock" if view.stock_gone else f"Stock {view.stock}"
        self.canvas.put(self.left, top + 2, stock, self.faint)
        x = self.cards_left
        if view.stock:
            draw_back(self.canvas, x, y, self.size)
        else:
            draw_space(self.canvas, x, y, self.size, self.line)
        if view.turn_up is not None:
            self._card(view.turn_up, x + self.step, y)
        x = self._trick(x + 2 * self.step, y)
        if view.earlier:
            self._aside(view.earlier, x, y)
        else:
            self._note(view.note, x, y, _BOLD)

    def _trick(self, x: int, y: int) -> int:
        """The trick in the order played, each card named. Returns the column after it."""
        (cards, leader, winner), size = self.scene.trick, self.size
        beside = self.players == 2
        step, name_room = (self.step, 8) if beside else (size.width + 2, size.width + 1)
        x += name_room + 1 if beside else 2
        for turn in range(self.players):
            seat, at = (leader + turn) % self.players, x + turn * step
            won = seat == winner
            if turn < len(cards):
                self._card(cards[turn], at, y, replace(_look(cards[turn]), winner=won))
            else:
                draw_space(self.canvas, at, y, size, self.line)
            name = _fit(self.names[seat], name_room)
            style = self.strong if won else None if turn < len(cards) else self.faint
            if not beside:
                name = "✓" + _fit(self.names[seat], name_room - 1) if won else name
                self.canvas.put_centred(at, y + size.height, name_room, name, style)
            elif turn < len(cards):
                lines = [name, "✓ won" if won else "" if turn else "led"]
                for row, text in enumerate(lines, start=y + size.height // 2):
                    edge = at + size.width + 1 if turn else at - 1 - cell_len(text)
                    self.canvas.put(edge, row, text, style if won or text == name else self.faint)
        return x + self.players * step + (name_room + 1 if beside else 1)

    def _aside(self, trick: TrickScene, x: int, y: int) -> None:
        """The trick before this one, kept in sight beside it."""
        winner = self.names[trick.winner or 0]
        end = x + len("trick ") + self.players * (SMALL.width + 1)
        if end + len("✓ won") > self.canvas.width:
            self._note(
                f"Last trick, to {winner}: {signs(card.id for card in trick.cards)}",
                x,
                y,
                self.faint,
            )
            return
        y += self.inset
        self.canvas.put(x + 1, y + 1, "Last", self.faint)
        x = self.canvas.put(x, y + 2, "trick ", self.faint)
        for turn, card in enumerate(trick.cards):
            won = (trick.leader + turn) % self.players == trick.winner
            look = Look(winner=won, dimmed=not won)
            draw_card(self.canvas, x, y, SMALL, card.id, look, self.picker.four_colours)
            x += SMALL.width + 1
        self.canvas.put(x, y + 1, _fit(winner, self.canvas.width - x), self.faint)
        self.canvas.put(x, y + 2, "✓ won", self.faint)

    def _note(self, text: str, x: int, y: int, style: Style) -> None:
        room = self.canvas.width - x - 1
        if room < 8:
            return
        lines = textwrap.wrap(text, room, max_lines=3, placeholder="…")
        for row, line in enumerate(lines, start=y + (self.size.height - len(lines)) // 2):
            self.canvas.put(x, row, line, style)
