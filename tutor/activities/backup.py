"""Progress to and from a JSON file."""

import json
import time
from pathlib import Path
from typing import Any

from tutor.activities import user_files
from tutor.engine.errors import InputError
from tutor.formats.files import file_name, parse_json, read_text
from tutor.progress import transfer
from tutor.progress.profiles import Profile
from tutor.progress.store import Store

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


def export_to_folder(store: Store) -> Path:
    """Write a new export in the data folder. Raises `InputError` if it cannot."""
    name = f"progress-{time.strftime('%Y-%m-%d')}.json"
    return user_files.write_new(name, as_text(transfer.export(store)))


def import_file(store: Store, path: str | Path) -> list[Profile]:
    """Add the profiles in an export. Raises `InputError`, and then nothing has changed."""
    exported = parse_json(read_text(path, MOST_BYTES), file_name(path))
    try:
        return transfer.add(store, exported)
    except InputError as error:
        raise InputError(error.cause, error.place, file_name(path)) from None
