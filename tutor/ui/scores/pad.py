"""The score pad: a button for each score and player, each with a key of its own."""

import re
from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar

from textual.geometry import Region
from textual.message import Message

from tutor.activities.scene import Field, Fill
from tutor.activities.scores.awards import Award
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted, clip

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
}
_KEYBOARD_COLUMNS = ("1qaz", "2wsx", "3edc", "4rfv", "5tgb")


def keys_for(players: tuple[Field, ...], awards: tuple[Award, ...]) -> dict[str, Fill]:
    """Two players share a letter for each score, the second with Shift. More take a column each."""
    if len(players) != 2:
        return {
            key: Fill(player.id, option.id)
            for player, column in zip(players, _KEYBOARD_COLUMNS, strict=False)
            for key, option in zip(column, player.options, strict=False)
        }
    keys: dict[str, Fill] = {}
    first, second = players
    scores = zip(first.options, awards, strict=True)
    # Those with a letter of their own have first pick.
    for option, award in sorted(scores, key=lambda each: each[1].rule not in _LETTERS):
        words = re.findall("[a-z]+", option.id.removeprefix("four_").removeprefix("chips"))
        wishes = (*_LETTERS.get(award.rule, ""), *(word[0] for word in words), *"".join(words))
        free = [letter for letter in ascii_lowercase if letter not in (*keys, *_RESERVED)]
        if letter := next((each for each in (*wishes, *free) if each in free), None):
            keys |= {letter: Fill(first.id, option.id), letter.upper(): Fill(second.id, option.id)}
    return keys


class Pad(Painted):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pad--button", "pad--key", "pad--points"}
    DEFAULT_CSS = stylesheet("pad")

    @dataclass
    class Pressed(Message):
        mark: Fill

    def __init__(self, players: tuple[Field, ...], awards: tuple[Award, ...]) -> None:
        super().__init__()
        self._players = players
        self._scores = players[0].options if players else ()
        self._labels = [
            f"{award.label}…" if award.kind in ("runs", "other") else award.label
            for award in awards
        ]
        self.keys = keys_for(players, awards)

    def paint(self, canvas: Canvas) -> None:
        if not (players := len(self._players)):
            return
        halves = 2 if players == 2 and len(self._scores) > 4 else 1
        rows, width = -(-len(self._scores) // halves), canvas.width // halves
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
                canvas.put(x, y, " " * (button - 1), self.part("pad--button"))
                canvas.put(x, y, key_of.get(Fill(player.id, score.id), " "), self.part("pad--key"))
                canvas.put(x + 2, y, clip(player.label, button - 3), self.part("pad--button"))
                canvas.targets.append((Region(x, y, button - 1, 1), index * players + seat))
                x += button

    def clicked(self, target: int) -> None:
        index, seat = divmod(target, len(self._players))
        self.post_message(self.Pressed(Fill(self._players[seat].id, self._scores[index].id)))
