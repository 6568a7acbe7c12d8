"""The score pad: a button for each score and player, each with a key of its own."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar

from textual.geometry import Region
from textual.message import Message

from tutor.activities.scores.offers import Offer
from tutor.activities.scores.sheet import Mark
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
}
_KEYBOARD_COLUMNS = ("1qaz", "2wsx", "3edc", "4rfv", "5tgb")


def keys_for(offers: list[Offer], players: int) -> dict[str, Mark]:
    """Two players share a letter for each score, the second with Shift. More take a column each."""
    if players > 2:
        return {
            key: Mark(seat, offer)
            for seat in range(players)
            for key, offer in zip(_KEYBOARD_COLUMNS[seat], offers, strict=False)
        }
    keys: dict[str, Mark] = {}
    # Those with a letter of their own have first pick.
    for offer in sorted(offers, key=lambda each: each.rule not in _LETTERS):
        label = offer.label.lower().removeprefix("four ")
        wishes = _LETTERS.get(offer.rule, "") + "".join(word[0] for word in label.split()) + label
        free = [letter for letter in ascii_lowercase if letter not in (*keys, *_RESERVED)]
        if letter := next((each for each in (*wishes, *free) if each in free), None):
            keys |= {letter: Mark(0, offer), letter.upper(): Mark(1, offer)}
    return keys


class Pad(Painted):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pad--button", "pad--key", "pad--points"}
    DEFAULT_CSS = stylesheet("pad")

    @dataclass
    class Pressed(Message):
        mark: Mark

    def __init__(self, offers: list[Offer], names: tuple[str, ...]) -> None:
        super().__init__()
        self._offers, self._names = offers, names
        self.keys = keys_for(offers, len(names))

    def paint(self, canvas: Canvas) -> None:
        players = len(self._names)
        halves = 2 if players == 2 and len(self._offers) > 4 else 1
        rows, width = -(-len(self._offers) // halves), canvas.width // halves
        label_width = max(len(offer.label) for offer in self._offers)
        button = min(16, (width - label_width - 5) // players)
        margin = (width - label_width - 5 - button * players) // 2 + 1
        key_of = {mark: key for key, mark in self.keys.items()}
        for index, offer in enumerate(self._offers):
            half, y = divmod(index, rows)
            x = half * width + margin
            canvas.put(x, y, offer.label)
            points = f"{offer.points:+}" if offer.kind == "chips" else str(offer.points or "")
            x = canvas.put(x + label_width, y, points.rjust(4), self.part("pad--points")) + 1
            for seat, name in enumerate(self._names):
                canvas.put(x, y, " " * (button - 1), self.part("pad--button"))
                canvas.put(x, y, key_of.get(Mark(seat, offer), " "), self.part("pad--key"))
                canvas.put(x + 2, y, clip(name, button - 3), self.part("pad--button"))
                canvas.targets.append((Region(x, y, button - 1, 1), index * players + seat))
                x += button

    def clicked(self, target: int) -> None:
        index, seat = divmod(target, len(self._names))
        self.post_message(self.Pressed(Mark(seat, self._offers[index])))
