"""Reading text files and listing folders, with a clear error for whatever goes wrong."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tutor.engine.errors import InputError
from tutor.locations import content_root
from tutor.strings import composed, printable, uncoloured

MOST_BYTES = 2_000_000
_PIECE = 65_536
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("iso8859-1", "cp850", "mac-roman"),
)
"""What common editors save. With every encoding allowed, a short file is often misread."""
_TELLTALE = re.compile(rb"[\0\x80-\x9f\xa1-\xff]")  # Neither ASCII nor a no-break space.
_LONG_ASCII = re.compile(rb"([\1-\x7f]{30})[\1-\x7f]+([\1-\x7f]{30})")
_ODD_SPACES = re.compile("[\u00a0\u2007\u2009\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b]")
_LINE_END = re.compile("\r\r\n|\r\n?")
MOST_FILES = 2_000
_BUNDLED = tuple(
    f"{folder}{os.sep}"
    for folder in (
        Path(__file__).parents[1],
        content_root() / "lessons",
        content_root() / "puzzles",
    )
)


def file_name(path: str | Path) -> str:
    """What to call a path in messages."""
    return "standard input" if str(path) == "-" else printable(str(path))


def read_text(path: str | Path, limit: int = MOST_BYTES) -> str:
    """The text of a file in any usual encoding, or of standard input for `-`."""
    name = file_name(path)
    try:
        if str(path) == "-":
            data = _read_limited(sys.stdin.buffer, limit) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = _read_limited(file, limit)
    except FileNotFoundError:
        raise InputError("there is no such file", file=name) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 (it never raises). Windows calls this no permission.
            raise InputError("this is a folder, and a file is needed", file=name) from None
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"it cannot be read: {reason}", file=name) from None
    if len(data) > limit:
        raise InputError(f"it is larger than the limit of {limit / 1e6:g} MB", file=name)
    # The app's own files are UTF-8, so it starts without the detector.
    is_bundled = str(Path(path)).startswith(_BUNDLED)
    return decode(data, "utf-8" if is_bundled else detect_encoding(data), name)


def _read_limited(stream: BinaryIO, limit: int) -> bytes:
    """Reads a stream in pieces, stopping once past the limit, to avoid allocating all of it."""
    pieces, size = [], 0
    while size <= limit and (piece := stream.read(_PIECE)):
        pieces.append(piece)
        size += len(piece)
    return b"".join(pieces)


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    import chardet  # Slow to import, and the web page downloads it only after it has started.

    # Long stretches of English say nothing about the encoding, and would outweigh a few accents.
    sample = _LONG_ASCII.sub(rb"\1 \2", data) if _TELLTALE.search(data) else b""
    found = chardet.detect(sample, include_encodings=_ENCODINGS, empty_input_encoding="cp1252")
    return found["encoding"]


def decode(data: bytes, encoding: str | None, file: str = "") -> str:
    """Bytes as text, with plain line ends, plain spaces and accents joined to their letters."""
    if data.startswith(rb"{\rtf"):
        cause = (
            "this is rich text (RTF). Save it as plain text: in TextEdit, choose Format, then "
            "Make Plain Text"
        )
        raise InputError(cause, file=file)
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError as error:
        cause = "a letter here cannot be read. Type it again, and save the file as UTF-8"
        raise InputError(cause, file=file, line=len(data[: error.start + 1].splitlines())) from None
    if text is None or "\0" in text:
        raise InputError("this is not a text file. Save it as plain text, in UTF-8", file=file)
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text).removesuffix("\x1a"))
    return composed(_ODD_SPACES.sub(" ", uncoloured(text)))


def as_named(file: Path) -> Path:
    """`lesson.md` for `lesson.md.txt`. Notepad and TextEdit add a hidden extension."""
    added = file.suffix.lower() in (".txt", ".rtf") and Path(file.stem).suffix
    return file.with_suffix("") if added else file


def files_in(folder: Path, suffixes: Iterable[str]) -> list[Path]:
    """The files of these kinds in a folder and below it, in order, without hidden ones."""
    found, wanted, folders = [], tuple(suffixes), [folder]
    for current in folders:
        try:
            entries = [entry for entry in current.iterdir() if not entry.name.startswith(".")]
        except OSError as error:
            if current == folder:
                cause = f"it cannot be read: {error.strerror}"
                raise InputError(cause, file=file_name(folder)) from None
            continue
        for entry in entries:
            with suppress(OSError):  # One entry that cannot be looked at hides no other.
                if entry.is_dir() and not entry.is_symlink():
                    folders.append(entry)
                elif as_named(entry).suffix.lower() in wanted and entry.is_file():
                    found.append(entry)
        if len(found) + len(folders) > MOST_FILES:
            cause = f"it holds more than the limit of {MOST_FILES} files. Name a smaller folder"
            raise InputError(cause, file=file_name(folder))
    return sorted(found)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Turns a failure to write there into an `InputError`."""
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        raise InputError("this is a file, and a folder is needed", file=str(folder)) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"it cannot be written: {reason}", file=str(folder)) from None
