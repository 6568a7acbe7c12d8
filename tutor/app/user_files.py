"""Choosing and writing the user's own files, such as exports and game records."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from tutor.app.activity import Activity
from tutor.app.scene import Option
from tutor.engine import message
from tutor.engine.errors import InputError, fold
from tutor.locations import data_folder
from tutor.strings import composed
from tutor.text import say
from tutor.text.markdown import literal

BROWSER_VARIABLE = "BEZIQUE_TUTOR_IN_BROWSER"
SITE_VARIABLE = "BEZIQUE_TUTOR_SITE"
"""The address of the page, for links. The page sets it to its own."""
_FILES_OFFERED = 7
_ANOTHER = Option("another", "Another file…")


def in_browser() -> bool:
    """Whether this copy is running in the web page, whose files are only in memory."""
    return bool(os.environ.get(BROWSER_VARIABLE))


def folder() -> Path:
    """Where exports go. It may not exist yet."""
    return data_folder().absolute() / "files"


def listed(suffix: str) -> list[Path]:
    """The files of one kind in the folder, the newest first."""
    try:
        found = [path for path in folder().glob(f"*{suffix}") if path.is_file()]
        return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)
    except OSError:
        return []


def resolve(typed: str) -> Path:
    """The file that a typed path means."""
    typed = typed.strip().strip("\"'")
    try:
        path = Path(typed).expanduser()
        in_folder = not path.exists() and (folder() / path).exists()
        return folder() / path if in_folder else path.absolute()
    except (OSError, ValueError, RuntimeError):
        raise InputError("this is not a usable file name", file=typed[:100]) from None


def choose(
    activity: Activity, suffix: str, title: str, question: str, then: Callable[[str], object]
) -> None:
    """Ask for a file: one of the latest in the folder, or any other by its path."""
    found = {f"file:{path.name}": path for path in listed(suffix)[:_FILES_OFFERED]}

    def typed(path: str) -> None:
        if path:
            then(path)

    def picked(option: str) -> None:
        if option in found:
            then(str(found[option]))
        else:
            activity.ask_for_file(title, f"{question} {say(message('profile.type_path'))}", typed)

    if found:
        files = (Option(key, path.name) for key, path in found.items())
        activity.offer(title, question, (*files, _ANOTHER), picked)
    else:
        picked(_ANOTHER.id)


def save(activity: Activity, name: str, text: str, then: Callable[[Path], object]) -> None:
    """Write a new file in the folder. If that fails, ask the user for another place."""

    def write_at(typed: str) -> None:
        if typed:
            path = resolve(typed)
            path = path / _safe_name(name) if os.path.isdir(path) else path  # noqa: PTH112 (no raise)
            create(path, text)
            then(path)

    try:
        written = write_new(name, text)
    except InputError as error:
        question = say(message("profile.save_elsewhere", fault=literal(str(error))))
        activity.prompt("Save", question, f"~{os.sep}{_safe_name(name)}", write_at)
    else:
        then(written)


def _safe_name(name: str) -> str:
    stem, _, suffix = re.sub(r"[^\w.]+", "-", composed(fold(name))).rpartition(".")
    return f"{stem.strip('-.')[:60] or 'file'}.{suffix}"


def write_new(name: str, text: str) -> Path:
    """Write a file in the folder, with a number after its name if that is taken."""
    stem, _, suffix = _safe_name(name).rpartition(".")
    for number in count(1):
        path = folder() / (f"{stem}.{suffix}" if number == 1 else f"{stem}-{number}.{suffix}")
        if not os.path.lexists(path):
            break
    create(path, text)
    return path


def create(path: Path, text: str) -> None:
    """Write a file that does not exist yet. If that fails, none is left half written."""
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        file = path.open("x", encoding="utf-8")
        try:
            with file:
                file.write(text)
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise InputError("this file exists already: choose another name", file=str(path)) from None
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(path)) from None
