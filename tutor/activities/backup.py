"""Progress to and from a JSON file."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from tutor.activities import user_files
from tutor.engine import InputError, message
from tutor.formats.files import file_name, parse_json, read_text
from tutor.progress import transfer
from tutor.progress.profiles import Profile
from tutor.progress.staging import staged
from tutor.progress.store import Store
from tutor.words import say

MOST_BYTES = 80_000_000
"""Room for 200,000 puzzle attempts, even if an editor has saved them as UTF-16."""


def as_text(exported: dict[str, Any]) -> str:
    """JSON with a line for each row. It is all ASCII, so no editor's encoding can spoil it."""

    def written(value: Any, depth: int) -> str:
        if not value or not isinstance(value, dict | list) or depth == 4:
            return json.dumps(value)
        if isinstance(value, dict):
            ends, items = "{}", [f'"{key}": {written(v, depth + 1)}' for key, v in value.items()]
        else:
            ends, items = "[]", [written(item, depth + 1) for item in value]
        indent = "\n" + " " * depth
        return f"{ends[0]}{indent} " + f",{indent} ".join(items) + f"{indent}{ends[1]}"

    return written(exported, 0) + "\n"


def export_to_folder(store: Store, only: Profile | None = None) -> tuple[Path, list[str]]:
    """Write a new export in the data folder, and say who is in it. Raises `InputError`."""
    exported = transfer.export(store, only)
    if not (names := names_of(exported)):
        raise InputError(say(message("profile.nothing_to_export")))
    stem = f"progress-{only.name}" if only else "progress"
    name = f"{stem}-{time.strftime('%Y-%m-%d')}.json"
    return user_files.write_new(name, as_text(exported)), names


def names_of(exported: dict[str, Any]) -> list[str]:
    return [profile["name"] for profile in exported["profiles"]]


def read_export(path: str | Path) -> sqlite3.Connection:
    """An export, checked, as a store in memory. Raises `InputError`."""
    exported = parse_json(read_text(path, MOST_BYTES), file_name(path))
    try:
        return staged(exported)
    except InputError as error:
        raise InputError(error.cause, error.place, file_name(path)) from None


def import_file(store: Store, path: str | Path, only: str | None = None) -> list[Profile]:
    """Add the profiles in an export, or only one. Raises `InputError`, and then changes nothing."""
    with closing(read_export(path)) as source:
        return transfer.add_from(store, source, only)
