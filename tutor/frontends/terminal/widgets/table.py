"""The card table, drawn from one player's view. Every part of the app plays on it."""

import textwrap
from dataclasses import replace
from typing import ClassVar

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from tutor.app.play.hint_scene import HintDetail, Prospect
from tutor.app.scene import Picking
from tutor.app.table import KeyLine, SeatScene, ShownCard, TableScene, TrickScene
from tutor.engine.cards import SUIT_NAMES, SUIT_SIGNS, sign, signs
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, clip
from tutor.frontends.terminal.widgets.card_art import (
    HUGE,
    LARGE,
    SMALL,
    TRUMP_MARK,
    CardSize,
    Look,
    draw_back,
    draw_card,
    draw_name,
    draw_space,
)
from tutor.frontends.terminal.widgets.picker import CardPicker
from tutor.text.english import counted

_COMPASS = {"Northeast": "NE", "Northwest": "NW"}
_LABEL_WIDTH = 11
_KEY_WIDTH = 20
_USUAL_HAND = 8
_VERY_TALL = 46
"""The rows from which the largest cards still leave room for the text beneath."""
_COST = Style(bold=True, color="white", bgcolor="black")


class CardTable(CardPicker):
    """Hands, stock and trick, with the viewer's cards at the bottom to pick from."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"table--strong", "table--faint", "table--line"}

    scene: TableScene | None = None
    detail: HintDetail | None = None

    def show(self, scene: TableScene, pick: Picking = "none") -> None:
        self.scene = scene
        covered = scene.seats[scene.viewer].hidden
        self.offer(tuple(card.id for card in scene.hand), "none" if covered else pick)

    def clear(self) -> None:
        self.scene = None
        self.offer((), "none")

    def paint(self, canvas: Canvas) -> None:
        if self.scene:
            TablePainter(canvas, self.scene, self).paint(self.detail)


def _fit(name: str, room: int) -> str:
    return name if cell_len(name) <= room else clip(_COMPASS.get(name, name), room)


def _look(card: ShownCard) -> Look:
    return Look(trump=card.trump, pointed=card.marked, dimmed=card.dimmed, scored=card.letters)


def _score_lines(seat: SeatScene) -> tuple[str, str]:
    """The points, and under them the chips or else the tricks."""
    if seat.chips is not None:
        return counted(seat.score, "pt"), f"{seat.chips:+} chips" if seat.chips else "0 chips"
    return counted(seat.score, "pt"), counted(seat.tricks, "trick") if seat.tricks else ""


def _key_by_priority(key: tuple[KeyLine, ...]) -> list[KeyLine]:
    """From the end of the key, but with every letter explained once before any is again."""
    latest = key[::-1]
    letters = [line.letter for line in latest]
    return sorted(latest, key=lambda line: letters.index(line.letter) < latest.index(line))


class TablePainter:
    """Paints one scene, top to bottom: the other players, the stock and trick, the viewer."""

    def __init__(self, canvas: Canvas, scene: TableScene, picker: CardPicker) -> None:
        self.canvas, self.scene, self.picker = canvas, scene, picker
        self.names = [seat.name for seat in scene.seats]
        self.strong = picker.part("table--strong")
        self.faint = picker.part("table--faint")
        self.line = picker.part("table--line")
        self.players = len(scene.seats)

        cards = max(_USUAL_HAND, scene.hand_size)

        def width_with(size: CardSize, step: int = 1) -> int:
            return _LABEL_WIDTH + cards * (size.width + step) + 2

        # The cards of a long hand may share their edges, in order to be large.
        large_width = width_with(LARGE) if cards == _USUAL_HAND else width_with(LARGE, step=-1) + 1
        self.large = picker.tall and canvas.width >= large_width
        self.size = LARGE if self.large else SMALL
        if picker.app.size.height >= _VERY_TALL and canvas.width >= width_with(HUGE) + _KEY_WIDTH:
            self.size = HUGE
        self.inset = (self.size.height - SMALL.height) // 2
        self.step = self.size.width + 1
        wanted = min(canvas.width, width_with(self.size) + _KEY_WIDTH + 4)
        self.key_beside = cards == _USUAL_HAND or canvas.width >= width_with(self.size) + _KEY_WIDTH
        """If a long hand leaves no room there, its key takes a line of its own."""
        self.left = (canvas.width - wanted) // 2 + 1
        self.right = self.left + wanted - 1
        self.cards_left = self.left + _LABEL_WIDTH

    def paint(self, detail: HintDetail | None) -> None:
        self.costs = dict(detail.costs) if detail else {}
        self._table()
        for prospect in detail.prospects if detail else ():
            self._prospect(prospect, self.canvas.height)

    def _prospect(self, prospect: Prospect, y: int) -> None:
        """A combination in one row: the cards held, a gap for each that is missing, the odds."""
        self.canvas.put(self.left, y, "Threat" if prospect.threat else "Plan", self.strong)
        x, y = self._card_names(prospect.held, self.cards_left, y, self.right - self.cards_left)
        x = self.canvas.put(x, y, "".join(f"[{gap}] " for gap in prospect.missing), self.faint)
        self.canvas.put(x + 1, y, f"{prospect.name} {prospect.points} · {prospect.odds}")

    def _table(self) -> None:
        canvas, seats, own = self.canvas, self.scene.seats, self.scene.viewer
        margin = 1 if self.large else 0
        others = [(own + i) % self.players for i in range(1, self.players)]
        if self.players > 2:
            gap = self._opponents_row(others, margin)
            self._stock_and_trick(canvas.height + max(0, gap))
            self._player_row(own, canvas.height + margin)
            return
        spare = 0 if self.key_beside else margin
        self._player_row(others[0], margin)
        gap = 1 + spare - self._extra_row(seats[others[0]], canvas.height)
        self._stock_and_trick(canvas.height + max(0, gap))
        canvas.extend(canvas.height + spare)
        gap = margin if self._extra_row(seats[own], canvas.height) else 1
        self._player_row(own, canvas.height + gap)

    def _extra_row(self, seat: SeatScene, y: int) -> int:
        """The open cards, or a key that does not fit beside the hand. Returns its height."""
        if seat.open_cards is not None:
            return self._open_cards(seat.open_cards, y)
        if self.key_beside or not seat.key:
            return 0
        self._key_line(seat.key, self.left, y, self.right - self.left)
        return 1

    def _open_cards(self, cards: tuple[ShownCard, ...], y: int) -> int:
        canvas, room, step = self.canvas, self.right - self.cards_left, SMALL.width - 1
        text_y = y + 1 if self.large else y
        canvas.put(self.left, text_y, "Open cards", self.faint)
        if not cards:
            canvas.put(self.cards_left, text_y, "none yet", self.faint)
        if self.large and len(cards) * step < room:
            for place, card in enumerate(cards):
                at = self.cards_left + place * step
                draw_card(canvas, at, y, SMALL, card.id, _look(card))
        else:
            self._card_names(cards, self.cards_left, text_y, room)
        canvas.extend(y + (SMALL.height if self.large else 1))
        return canvas.height - y

    def _card_names(
        self, cards: tuple[ShownCard, ...], left: int, y: int, room: int
    ) -> tuple[int, int]:
        """Cards by name alone, each with its letters, in rows. Returns where the next would go."""
        x = left
        for card in cards:
            if x + len(sign(card.id) + card.letters) > left + room:
                x, y = left, y + 1
            x = draw_name(self.canvas, x, y, card.id, _look(card))
            x = self.canvas.put(x, y, card.letters, self.strong) + 1
        return x, y

    def _player_row(self, seat: int, y: int) -> None:
        """One player across the whole table: name and score, cards, and a key to their marks."""
        top = y + self.inset
        self._name(seat, self.left, top, _LABEL_WIDTH - 1)
        for row, text in enumerate(_score_lines(self.scene.seats[seat]), start=1):
            self.canvas.put(self.left, top + row, text, self.faint if row > 1 else None)
        end = self._hand(seat, self.cards_left, y, self.right - self.cards_left)
        self.canvas.extend(y + self.size.height + (seat == self.scene.viewer))
        if self.key_beside:
            self._key(seat, end + 1, y)

    def _opponents_row(self, seats: list[int], y: int) -> int:
        """Several players side by side, in playing order. Returns the gap to leave below."""
        room = (self.right - self.left) // len(seats)
        for column, seat in enumerate(seats):
            x = self.left + column * room
            points, extra = _score_lines(self.scene.seats[seat])
            if self.scene.seats[seat].chips is not None:
                points = extra
            end = self._name(seat, x, y, room - len(points) - 3)
            self.canvas.put(end + 1, y, points)
            self._hand(seat, x, y + 1, room - 3)
            self._key_line(self.scene.seats[seat].key, x, y + 1 + self.size.height, room - 2)
        self.canvas.extend(y + 1 + self.size.height)
        return y + 2 + self.size.height - self.canvas.height

    def _name(self, seat: int, x: int, y: int, room: int) -> int:
        held = self.scene.seats[seat]
        name = held.name
        if held.partner:
            forms = (f"{name} (partner)", f"{name} (ally)")
            name = next((form for form in forms if cell_len(form) < room), f"{name}+")
        if held.to_move:
            return self.canvas.put(x, y, "▸" + _fit(name, room - 1), self.strong)
        return self.canvas.put(x, y, _fit(name, room), BOLD)

    def _hand(self, seat: int, x: int, y: int, room: int) -> int:
        """Face-up cards, a gap, then the hand. Returns the column after the last card."""
        held, own = self.scene.seats[seat], seat == self.scene.viewer
        total = len(held.cards) + held.hidden
        gap = 2 if 0 < held.face_up < total and (own or self.players == 2) else 0
        lefts = self._card_offsets(held, room - gap)
        if not own and lefts and lefts[-1] + self.size.width > room + 2:
            after, row = self._card_names(held.cards, x, y, room)
            self.canvas.put(after, row, "░" * held.hidden, self.faint)
            return x + room
        places = [x + at + (gap if place >= held.face_up else 0) for place, at in enumerate(lefts)]
        for place, at in enumerate(places):
            if place >= len(held.cards):
                draw_back(self.canvas, at, y, self.size)
            elif own:
                self._own_card(place, at, y)
            else:
                self._card(held.cards[place], at, y)
        if own and held.cards and self.picker.has_cursor(cursor := self.picker.cursor):
            self._own_card(cursor, places[cursor], y)  # Its whole edge shows among close cards.
        return places[-1] + self.size.width if places else x

    def _card_offsets(self, held: SeatScene, room: int) -> list[int]:
        """Where each card begins. If room is short, the backs close up before the faces do."""
        total, faces, room = len(held.cards) + held.hidden, len(held.cards), room - self.size.width
        step = min(self.step, room // max(1, total - 1))
        if step >= SMALL.width - 1:
            return [place * step for place in range(total)]
        covered, backs = min(faces, total - 1), max(0, held.hidden - 1)
        step = SMALL.width - 1
        back = max(1, min(3, (room - covered * step) // max(1, backs)))
        return [min(at, faces) * step + max(0, at - faces) * back for at in range(total)]

    def _own_card(self, place: int, x: int, y: int) -> None:
        picker, card = self.picker, self.scene.hand[place]
        look = replace(
            _look(card), cursor=picker.has_cursor(place), selected=place in picker.selected
        )
        lift = int(self.large and look.selected)
        self._card(card, x, y - lift, look)
        if cost := self.costs.get(card.id):
            self.canvas.put(x + 1, y - lift + self.size.height - 1, cost, _COST)
        if picker.active:
            label = picker.key_label(place)
            if look.dimmed:
                label = "[·]" if look.cursor else "·"
            style = self.strong if look.cursor else self.faint
            self.canvas.put_centred(x, y + self.size.height, self.size.width, label, style)
        region = Region(x, y - lift, self.size.width, self.size.height + 1 + lift)
        self.canvas.targets.append((region, place))

    def _card(self, card: ShownCard, x: int, y: int, look: Look | None = None) -> None:
        draw_card(self.canvas, x, y, self.size, card.id, look or _look(card))

    def _key(self, seat: int, x: int, y: int) -> None:
        """What the letters on a player's cards stand for, with the points scored."""
        lines, room = self.scene.seats[seat].key, self.canvas.width - x
        fitting = _key_by_priority(lines)[: self.size.height]
        for row, (letter, name, points) in enumerate(sorted(fitting, key=lines.index)):
            text = f"{name} {points}" if points and len(f"{name} {points}") + 2 <= room else name
            if len(text) + 2 <= room or room >= 12:
                self.canvas.put(x, y + row, letter, self.strong)
                self.canvas.put(x + 2, y + row, clip(text, room - 2), self.faint)

    def _key_line(self, lines: tuple[KeyLine, ...], x: int, y: int, room: int) -> None:
        """As much of the key as goes in one row."""
        right = x + room
        for letter, name in dict.fromkeys(line[:2] for line in _key_by_priority(lines)):
            if x + 2 + len(name) <= right or x + room == right:
                self.canvas.put(x, y, letter, self.strong)
                x = self.canvas.put(x + 2, y, clip(name, right - x - 2), self.faint) + 2

    def _stock_and_trick(self, y: int) -> None:
        view, top = self.scene, y + self.inset
        self.canvas.put(self.left, top, f"Trumps {TRUMP_MARK}", self.faint)
        suit = "none yet"
        if view.trump is not None:
            suit = f"{SUIT_SIGNS[view.trump]} {SUIT_NAMES[view.trump]}"
        self.canvas.put(self.left, top + 1, suit, BOLD)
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
            self._previous_trick(view.earlier, x, y)
        else:
            self._note(view.note, x, y, BOLD)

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
            style = None if turn < len(cards) else self.faint
            if won:
                style = self.strong
            if not beside:
                name = "✓" + _fit(self.names[seat], name_room - 1) if won else name
                self.canvas.put_centred(at, y + size.height, name_room, name, style)
            elif turn < len(cards):
                led = "led" if turn == 0 else ""
                lines = [name, "✓ won" if won else led]
                for row, text in enumerate(lines, start=y + size.height // 2):
                    edge = at + size.width + 1 if turn else at - 1 - cell_len(text)
                    self.canvas.put(edge, row, text, style if won or text == name else self.faint)
        return x + self.players * step + (name_room + 1 if beside else 1)

    def _previous_trick(self, trick: TrickScene, x: int, y: int) -> None:
        """The trick before this one, kept in sight beside it."""
        winner = self.names[trick.winner or 0]
        end = x + len("trick ") + self.players * (SMALL.width + 1)
        if end + len("✓ won") > self.canvas.width:
            played = signs(card.id for card in trick.cards)
            self._note(f"Last trick, to {winner}: {played}", x, y, self.faint)
            return
        y += self.inset
        self.canvas.put(x + 1, y + 1, "Last", self.faint)
        x = self.canvas.put(x, y + 2, "trick ", self.faint)
        for turn, card in enumerate(trick.cards):
            won = (trick.leader + turn) % self.players == trick.winner
            look = Look(winner=won, dimmed=not won)
            draw_card(self.canvas, x, y, SMALL, card.id, look)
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
