"""The score keeper's scoreboard of totals, and its pad with a button for each score and player."""

import re
from math import ceil
from string import ascii_lowercase
from typing import ClassVar

from textual.geometry import Region

from tutor.app.scene import Field, Fill, Option
from tutor.app.scores.awards import Award
from tutor.app.scores.board import PIPS, SheetScene, SideScore
from tutor.engine.cards import SUIT_SIGNS
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted, clip
from tutor.frontends.terminal.widgets.card_art import LARGE, draw_back, draw_pips

_PAIR_WIDTH, _PAIR_HEIGHT = 14, 8

_RESERVED = "hnu"
"""Hint, next and undo, as everywhere."""
_LETTERS = {
    "seven": "e",
    "turn_up_honour": "i",
    "card_points": "w",
    "runs": "s",
    "sequence": "s",
    "other": "o",
    "trump_ace": "x",
    "last_tricks": "e",
    "quadruple_bezique": "x",
    "quintuple_bezique": "v",
    "trump_fours": "f",
    "trump_fives": "g",
    "all_eight": "g",
}
_KEYBOARD_COLUMNS = ("1qaz", "2wsx", "3edc", "4rfv", "5tgb")


class Scoreboard(Painted):
    def __init__(self, sheet: SheetScene, compact: bool) -> None:
        """If `compact`, figures are drawn with no blank rows."""
        super().__init__()
        self._sheet, self._compact = sheet, compact

    def show(self, sheet: SheetScene) -> None:
        self._sheet = sheet
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        width = canvas.width // len(self._sheet.sides)
        for place, side in enumerate(self._sheet.sides):
            if side.counters:
                _with_counters(canvas, place * width, width, side)
            else:
                _in_figures(canvas, place * width, width, side, self._sheet, self._compact)


def _heading(side: SideScore) -> str:
    return f"★ {side.name}" if side.won else side.name


def _with_counters(canvas: Canvas, x: int, width: int, side: SideScore) -> None:
    canvas.put_centred(x, 0, width, f"{_heading(side)}  {side.score}", BOLD)
    left = x + width // 2 - _PAIR_WIDTH - 1
    for suit, cards, shown, beyond in side.counters:
        inset = (_PAIR_WIDTH - LARGE.width - cards[1].x) // 2
        drop = (_PAIR_HEIGHT - LARGE.height - cards[1].y) // 2
        for card in cards:
            at = left + inset + card.x, 1 + drop + card.y
            if card.face_up:
                draw_pips(canvas, *at, suit, PIPS[card.pips])
            else:
                draw_back(canvas, *at, LARGE)
        figures = f"{shown} {beyond:+}" if beyond else shown
        caption = f"{SUIT_SIGNS[suit]} {figures}"
        canvas.put_centred(left, _PAIR_HEIGHT + 1, _PAIR_WIDTH, caption, None)
        left += _PAIR_WIDTH + 2


def _bar(score: int, mark: int, width: int) -> str:
    length = min(30, width - 4)
    filled = max(0, min(length, score * length // mark))
    return "█" * filled + "░" * (length - filled)


def _in_figures(
    canvas: Canvas, x: int, width: int, side: SideScore, sheet: SheetScene, compact: bool
) -> None:
    if sheet.target:
        lines = [f"{side.score} of {sheet.target}", _bar(side.score, sheet.target, width)]
    elif line := sheet.rubicon:
        where = f"{line - side.score} short of" if side.score < line else "over"
        lines = [f"{side.score}: {where} the rubicon", _bar(side.score, line, width)]
        lines.append(f"Games won: {side.games_won}, worth {side.winnings}")
    else:
        lines = [f"Games won: {side.games_won}"]
    if side.chips:
        lines.append("Chips: " + " and ".join(f"{held:+}" if held else "0" for held in side.chips))
    if not compact:
        lines = ["", "", *lines, ""]
    for row, text in enumerate(lines, 1):
        canvas.put_centred(x, row, width, text, None)
    canvas.put_centred(x + 1, 0 if compact else 1, width - 2, _heading(side), BOLD)


def keys_for(players: tuple[Field, ...], awards: tuple[Award, ...]) -> dict[str, Fill]:
    """Two players share a letter for each score, the second with Shift. More take a column of the
    keyboard each or, if that is too short, type their number before the letter."""
    if len(players) != 2 and len(awards) <= len(_KEYBOARD_COLUMNS[0]):
        return {
            key: Fill(player.id, option.id)
            for player, column in zip(players, _KEYBOARD_COLUMNS, strict=False)
            for key, option in zip(column, player.options, strict=False)
        }
    keys = {}
    for letter, score in _letters_for(players[0].options if players else (), awards).items():
        for number, player in enumerate(players, start=1):
            shared = letter if number == 1 else letter.upper()
            keys[shared if len(players) == 2 else f"{number}{letter}"] = Fill(player.id, score)
    return keys


def _letters_for(options: tuple[Option, ...], awards: tuple[Award, ...]) -> dict[str, str]:
    """The id of each score, by its letter. Those with a letter of their own have first pick."""
    found: dict[str, str] = {}
    scores = zip(options, awards, strict=True)
    for option, award in sorted(scores, key=lambda each: each[1].rule not in _LETTERS):
        words = re.findall("[a-z]+", option.id.removeprefix("four_").removeprefix("chips"))
        preferred = (*_LETTERS.get(award.rule, ""), *(word[0] for word in words), *"".join(words))
        free = [letter for letter in ascii_lowercase if letter not in (*found, *_RESERVED)]
        if letter := next((each for each in (*preferred, *free) if each in free), None):
            found[letter] = option.id
    return found


class ScorePad(Painted):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pad--button", "pad--key", "pad--points"}

    def __init__(self, players: tuple[Field, ...], awards: tuple[Award, ...]) -> None:
        super().__init__()
        self._players = players
        self._scores = players[0].options if players else ()
        self._labels = [f"{award.label}…" if award.asks else award.label for award in awards]
        self.keys = keys_for(players, awards)
        self._prefix = ""
        """A player's number, which waits for a letter."""

    @property
    def rows(self) -> int:
        return ceil(len(self._scores) / self._columns)

    @property
    def _columns(self) -> int:
        return 2 if len(self._players) == 2 and len(self._scores) > 4 else 1

    def takes(self, character: str) -> bool:
        return self._prefix + character in self.keys or self._is_prefix(character)

    def _is_prefix(self, character: str) -> bool:
        return any(len(key) > 1 and key[0] == character for key in self.keys)

    def press(self, character: str) -> Fill | None:
        """The score that this key completes. Any key but a number ends the wait for a letter."""
        mark = self.keys.get(self._prefix + character)
        before, self._prefix = self._prefix, character if self._is_prefix(character) else ""
        if before != self._prefix:
            self.repaint()
        return mark

    def paint(self, canvas: Canvas) -> None:
        if not (players := len(self._players)):
            return
        rows, width = self.rows, canvas.width // self._columns
        label_width = max(map(len, self._labels))
        button = min(16, (width - label_width - 5) // players)
        margin = (width - label_width - 5 - button * players) // 2 + 1
        key_of = {mark: key for key, mark in self.keys.items()}
        for index, score in enumerate(self._scores):
            half, y = divmod(index, rows)
            x = half * width + margin
            canvas.put(x, y, self._labels[index])
            x = canvas.put(x + label_width, y, score.detail.rjust(4), self.part("pad--points")) + 1
            for seat, player in enumerate(self._players):
                key = key_of.get(Fill(player.id, score.id), " ")
                self._button(canvas, x, y, button - 1, key, player.label)
                canvas.targets.append((Region(x, y, button - 1, 1), index * players + seat))
                x += button

    def _button(self, canvas: Canvas, x: int, y: int, width: int, key: str, name: str) -> None:
        """Once a number has been typed, only that player's buttons show a key."""
        shown = key if key.startswith(self._prefix) else " " * len(key)
        canvas.put(x, y, " " * width, self.part("pad--button"))
        after = canvas.put(x, y, shown, self.part("pad--key")) + 1
        canvas.put(after, y, clip(name, x + width - after), self.part("pad--button"))

    def mark_at(self, target: int) -> Fill:
        """The score that a clicked button stands for."""
        index, seat = divmod(target, len(self._players))
        return Fill(self._players[seat].id, self._scores[index].id)
