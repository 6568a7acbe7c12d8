"""Input counts only for what the person could see when they gave it.

Every key and click passes through here before any screen has it. Three things are dropped:

- the second half of a double click or of a doubled key, and the repeats of a key held down;
- a click given before what is now on the screen could be seen;
- Enter, given before a change that nobody asked for could be seen, such as the computer's move.

Typing and the keys that move about are never dropped, and neither is a different key that follows
at once. What is meant to be pressed again and again says so: see `Repeating`.
"""

from math import inf
from typing import ClassVar

from textual import events
from textual.geometry import Offset
from textual.message import Message

DOUBLE_CLICK, DOUBLE_KEY = 0.45, 0.3
"""Seconds within which the same gesture again is a part of the first."""
HELD_KEY = 0.12
"""Seconds between the repeats of a key that is held down, at most."""
GLANCE = 0.12
"""Seconds that something must be on the screen to have been seen. Nobody reacts faster."""

MOVING_KEYS = frozenset(
    ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "shift+tab")
)


class Repeating:
    """For a widget or a screen on which quick repeats are meant, as on a button that adds ten."""

    REPEATING_KEYS: ClassVar[tuple[str, ...]] = ()

    def takes_repeats(self, click: events.MouseEvent) -> bool:
        return True


class Clock:
    """The time as Textual keeps it. A test puts another in its place."""

    def now(self) -> float:
        return Message().time

    def given(self, event: events.InputEvent) -> float:
        """When the terminal sent it, which on a busy screen is well before it is dealt with."""
        return event.time


class Gestures:
    """Decides which keys and clicks count."""

    def __init__(self) -> None:
        self.clock = Clock()
        self._changed = self._surprised = -inf
        self._last: str | Offset | None = None
        """The last key, or the place of the last click."""
        self._target: object = None
        self._counted = self._tried = -inf
        """When the last gesture counted, and when it last came, whether it counted or not."""

    def changed(self, *, unasked: bool = False) -> None:
        """The screen has something new on it."""
        self._changed = self.clock.now()
        if unasked:
            self._surprised = self._changed

    def key_counts(self, event: events.Key, target: object, *, repeats: bool) -> bool:
        """`target` has the keys, and `repeats` says that it types this one or takes its repeats."""
        given = self.clock.given(event)
        # A doubled key that has opened a line to type on is not typing.
        meant = repeats and (event.key != self._last or target is self._target)
        if meant or event.key in MOVING_KEYS:
            too_soon = False
        elif event.key == self._last:
            seen = max(self._counted + DOUBLE_KEY, self._tried + HELD_KEY, self._changed + GLANCE)
            too_soon = given < seen
        else:
            too_soon = event.key == "enter" and given < self._surprised + GLANCE
        return self._note(event.key, target, given, counts=not too_soon)

    def press_counts(self, event: events.MouseDown, target: object, *, repeats: bool) -> bool:
        """`target` is what lies under the mouse, and `repeats` says that it takes repeats."""
        given, place, last = self.clock.given(event), event.screen_offset, self._last
        if repeats and target is self._target:
            return self._note(place, target, given, counts=True)
        # A hand may slip by a cell between the two clicks.
        again = isinstance(last, Offset) and last.get_distance_to(place) <= 1
        doubled = again and given < self._counted + DOUBLE_CLICK
        seen = given >= self._changed + GLANCE
        return self._note(place, target, given, counts=seen and not doubled)

    def release_counts(self) -> bool:
        """Whether the press counted, and what was pressed has not been taken away since."""
        return self._counted == self._tried and self._surprised < self._counted

    def _note(self, gesture: str | Offset, target: object, given: float, *, counts: bool) -> bool:
        self._last, self._tried = gesture, given
        if counts:
            self._target, self._counted = target, given
        return counts
