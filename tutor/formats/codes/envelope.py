"""A packed table as letters and digits, and finding one again in whatever has been pasted.

A code is `BZ`, a version digit, two digits of length, the body and five digits of checksum. All but
the version are in base 62, so that no mail or chat program takes any part for markup.
"""

import re
import string
import zlib
from itertools import islice
from typing import Any
from urllib.parse import unquote

from tutor.engine.errors import InputError
from tutor.formats.codes.packing import TooLargeError, pack, unpack

VERSION = 1
LONGEST_TEXT = 20_000
"""Of a pasted message, with the code somewhere in it."""

_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_PREFIX = "BZ"
_LENGTH_DIGITS, _CHECK_DIGITS = 2, 5
_HEAD = len(_PREFIX) + 1 + _LENGTH_DIGITS
_START = re.compile(rf"{_PREFIX}[1-9](?=\w{{{_LENGTH_DIGITS}}})")
_PADDING = re.compile(r"&\w{2,6};|&#\w{2,6};|<w?br ?/?>|[^0-9A-Za-z]")
"""Line breaks, quoting marks, invisible characters, and the same written in HTML."""
_MOST_STARTS = 20


class CutShortError(InputError):
    """The end of the code is missing. It may be on another line."""


def seal(table: dict[str, Any], packs: int) -> str:
    body = _in_digits(pack(table, packs))
    if len(body) >= len(_DIGITS) ** _LENGTH_DIGITS:
        raise TooLargeError
    start = f"{_PREFIX}{VERSION}{_in_digits(len(body), _LENGTH_DIGITS)}{body}"
    return start + _checksum(start)


def unseal(text: str) -> Any:
    """What is in the code in `text`. Raises `InputError` if there is no sound one."""
    body = find(text)[_HEAD:-_CHECK_DIGITS]
    try:
        return unpack(_as_number(body))
    except TooLargeError:
        raise InputError("This code holds more than any that the tutor makes.") from None


def has_code(text: str) -> bool:
    """Whether there seems to be a code in it, even a damaged one."""
    return bool(_START.search(_squeezed(text[:LONGEST_TEXT])))


def find(text: str) -> str:
    """The first sound code in a link or a message. If there is none, raises the first fault."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is too long for a code: the limit is {LONGEST_TEXT:,} characters.")
    squeezed, faults = _squeezed(text), []
    for start in islice(_START.finditer(squeezed), _MOST_STARTS):
        try:
            return _checked(squeezed[start.start() :])
        except InputError as fault:
            faults.append(fault)
    raise faults[0] if faults else InputError(f"There is no code in that. One begins {_PREFIX}1.")


def _squeezed(text: str) -> str:
    """Twice unquoted, since a mail filter may put the whole link inside one of its own."""
    return _PADDING.sub("", unquote(unquote(text)))


def _checked(text: str) -> str:
    """The code with which `text` begins."""
    if int(text[len(_PREFIX)]) > VERSION:
        raise InputError("This code was made by a newer tutor. Update yours, and open it again.")
    length = _HEAD + _as_number(text[_HEAD - _LENGTH_DIGITS : _HEAD]) + _CHECK_DIGITS
    if len(text) < length:
        raise CutShortError(f"This code is cut short: it has {len(text)} of {length} characters.")
    code = text[:length]
    if code[-_CHECK_DIGITS:] != _checksum(code[:-_CHECK_DIGITS]):
        raise InputError("This code is damaged. Copy all of it again, or have it sent again.")
    return code


def _checksum(text: str) -> str:
    return _in_digits(zlib.crc32(text.encode()), _CHECK_DIGITS)[-_CHECK_DIGITS:]


def _in_digits(number: int, fewest: int = 1) -> str:
    digits: list[str] = []
    while number or len(digits) < fewest:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))


def _as_number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number
