"""A code as a link to a copy of the page, and a code given where a file is expected."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from tutor.engine.errors import InputError, quoted

SCHEME = "sent"
"""Of the route that opens a code."""

_CODE = re.compile(r"BZ[1-9]\W*\w\W*\w")
_KEY = re.compile(r"""^\s*["']?\w[\w.-]*["']?\s*=\s*["'\[{\d]""", re.MULTILINE)


def checked_site(typed: str) -> str:
    """The address of a copy of the page, without any fragment. Raises `InputError`."""
    site = typed.strip().partition("#")[0]
    site = site if "://" in site else f"https://{site}"
    try:
        parts = urlsplit(site)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or re.search(r"[\s\0-\x1f]", site):
        raise InputError(f"{quoted(typed)} is not a web address, like https://example.org/bezique/")
    return site if parts.path or parts.query else f"{site}/"


def link_to(site: str, code: str) -> str:
    """The code is in the fragment, which a browser never sends to the server."""
    return f"{site}#/{SCHEME}:{code}"


def is_code(argument: str | Path) -> bool:
    """Whether a command's FILE is meant as a code or a link. A file of that name comes first."""
    text = str(argument)
    if os.path.lexists(text) or text.lower().endswith((".toml", ".md", ".txt")):
        return False
    return bool(_CODE.search(text)) or "://" in text


def holds_code(text: str) -> bool:
    """Whether a file's text is a message with a code in it, and not TOML."""
    return bool(_CODE.search(text)) and not _KEY.search(text)
