"""Coping with real terminals: old mouse reports, signals, control characters and ASCII."""

import asyncio
import codecs
import locale
import os
import re
import signal
import sys
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_OLD_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_PARTIAL_OLD_MOUSE = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
_OFFSET, _BUTTON_BITS, _MOVING_OR_WHEEL = 32, 0b11, 0b1100000

_SECONDS_TO_END = 5

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_NOT_ASCII = re.compile("[^ -~]")
_BETWEEN_PHRASES = re.compile(r"(?<=\S )·(?= \S)")

_FALLBACKS = {
    "S": "♠♤",
    "H": "♥♡",
    "C": "♣♧",
    "D": "♦♢",
    "K": "♚",
    "Q": "♛",
    "J": "♞",
    "-": "─╌┄–—−‐‑▔╴╶╸╺",
    "=": "═≡",
    "|": "│▏▕▎▍▌▐▊▋▉",
    "#": "║╔╗╚╝━┃┏┓┗┛█■▇▆▅▓▰",
    ":": "┆╎░▒",
    ".": "·…▱⋯",
    "_": "▁▂▃▄",
    "*": "★☆•●◆◉",
    "o": "○◇◦°□",
    "+": "✓✔±",
    "x": "✗✘×",
    ">": "→▸▶►›»⇒≥",
    "<": "←◂◀◄‹«≤",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "'": "‘’′",
    '"': "“”„″▀",
    "~": "≈◐",
    "/": "÷≠🔎",
    "e": "œæ",
    "s": "ß",
}
_ASCII = {sign: plain for plain, signs in _FALLBACKS.items() for sign in signs}


class TerminalDecoder(codecs.IncrementalDecoder):
    """UTF-8 that never fails, with old-style mouse reports rewritten in the modern SGR format.

    An old report is three raw bytes, which from column 96 on are not UTF-8.
    """

    def __init__(self) -> None:
        super().__init__("replace")
        self._text = codecs.getincrementaldecoder("utf-8")("replace")
        self._pending = b""

    def decode(self, input: Any, final: bool = False) -> str:
        data = _OLD_MOUSE.sub(_new_mouse, self._pending + input)
        half = _PARTIAL_OLD_MOUSE.search(data)
        end = half.start() if half else len(data)
        self._pending = data[end:]
        return self._text.decode(data[:end], final)


def _new_mouse(report: re.Match[bytes]) -> bytes:
    button, column, row = (byte - _OFFSET for byte in report[1])
    if button < 0 or column < 1 or row < 1:  # beyond what a byte can say
        return b""
    if button & _BUTTON_BITS == _BUTTON_BITS and not button & _MOVING_OR_WHEEL:
        # A release does not say which button it was.
        return b"\x1b[<%d;%d;%dm" % (button & ~_BUTTON_BITS, column, row)
    return b"\x1b[<%d;%d;%dM" % (button, column, row)


def needs_ascii(encoding: str | None) -> bool:
    """Whether a terminal with this encoding lacks the suit signs or the edges of the cards."""
    try:
        "♠╭★".encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return True
    return False


def shows_only_ascii() -> bool:
    encodings = [sys.__stdout__.encoding if sys.__stdout__ else None]  # where the app is drawn
    if os.name == "posix":  # Python writes UTF-8 even where LC_ALL=C says the terminal lacks it
        encodings.append(locale.getencoding())
    return any(map(needs_ascii, encodings))


def end_on_signals(end: Callable[[int], object]) -> None:
    """When asked to stop, call `end` with the exit status, so that the terminal is put back."""
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()

    def on_signal(number: int, _: object) -> None:
        # Textual waits for ever to write to a terminal that has gone. The alarm ends the process.
        signal.alarm(_SECONDS_TO_END)
        loop.call_soon_threadsafe(end, 128 + number)

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, on_signal)


@lru_cache(maxsize=1024)
def _fallback(character: str) -> str:
    """ASCII for one character, exactly as wide, so that nothing on the screen moves."""
    if character in _ASCII:
        plain = _ASCII[character]
    elif "\u2500" <= character <= "\u257f":  # the corners and joints of boxes
        plain = "+"
    elif "\u2580" <= character <= "\u259f":  # blocks
        plain = "#"
    elif "\u2800" <= character <= "\u28ff":  # the Braille dots of graphs
        plain = " " if character == "\u2800" else "*"
    else:
        plain = _NOT_ASCII.sub("", unicodedata.normalize("NFKD", character)) or "?"
    width = cell_len(character)
    return plain[:width].ljust(width)


def to_ascii(text: str) -> str:
    return _NOT_ASCII.sub(lambda found: _fallback(found[0]), text)


class SafeFilter(LineFilter):
    """Drops control characters, so that no name or file can send the terminal a command."""

    def clean(self, text: str) -> str:
        return _CONTROLS.sub(lambda found: " " * cell_len(found[0]), text)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self.clean(text), style, control) for text, style, control in segments]


class AsciiFilter(SafeFilter):
    """Also replaces everything outside ASCII: suits become letters, and boxes `+-|`."""

    def clean(self, text: str) -> str:
        return to_ascii(_BETWEEN_PHRASES.sub("-", super().clean(text)))
