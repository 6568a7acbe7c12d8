"""Bytes as text. An encoding that would have to be guessed is refused, with the line to look at."""

import codecs
import re

from tutor.engine.errors import InputError, composed, uncoloured

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b]")

_UTF_8_LETTER = re.compile(
    rb"[\xc2\xc3\xc5\xce\xcf\xd0\xd1][\x80-\xbf]|[\xe2\xef\xf0][\x80-\xbf]{2}"
)
"""The commonest letters and signs of UTF-8. No word in Windows-1252 has these bytes."""
_NOT_WESTERN = re.compile(
    "|".join(
        (
            "[À-ÿ]{3}",  # a word of Cyrillic or Greek
            "[ŽžŠšŸƒˆ‰‡˜ÐÒ\ufffd]| [ÑÊ] ",  # the accents, quotes and dashes of Mac Roman
            "[a-z][À-ÖØ-Þ‚]",
            "[a-z][™”•¡-¬®-³¹-¿][a-z]",
        )
    )
)
"""What text in other old encodings looks like when it is read as Windows-1252."""


def decode(data: bytes, file: str = "") -> str:
    """Bytes as text, with plain line ends, plain spaces and accents joined to their letters."""
    if data.startswith(rb"{\rtf"):
        cause = (
            "this is rich text (RTF). Save it as plain text: in TextEdit, choose Format, then "
            "Make Plain Text"
        )
        raise InputError(cause, file=file)
    try:
        if wide := _wide_encoding(data):
            text = data.decode(wide)
        else:
            text = "\0" if b"\0" in data else _narrow(data, file)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is not a text file. Save it as plain text, in UTF-8", file=file)
    text = uncoloured(_INVISIBLE.sub("", _plain_line_ends(text).removesuffix("\x1a")))
    return composed(_ODD_SPACES.sub(" ", text))


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head.count(0) * 3 > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return None


def _narrow(data: bytes, file: str) -> str:
    """UTF-8, or else Windows-1252 if that makes words."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        at = error.start
    text = data.decode("cp1252", "replace")  # one character for each byte
    if _UTF_8_LETTER.search(data):
        cause = "a letter here is not in UTF-8, as others are. Type it again, and save as UTF-8"
    elif odd := _NOT_WESTERN.search(text):
        at = odd.start()
        cause = "a letter here is in neither UTF-8 nor Windows-1252. Save the file as UTF-8"
    else:
        return text
    raise InputError(cause, file=file, line=_plain_line_ends(text[:at]).count("\n") + 1)
