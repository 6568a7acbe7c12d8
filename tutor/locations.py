"""Where files live."""

import os
from functools import cache
from pathlib import Path

HOME_VARIABLE = "BEZIQUE_TUTOR_HOME"


@cache
def content_root() -> Path:
    """The folder that holds `lessons/` and `puzzles/`: inside a wheel, or else the checkout."""
    here = Path(__file__).resolve().parent
    packed = here / "_content"
    return packed if packed.is_dir() else here.parent


def data_folder() -> Path:
    """The user's data folder. It may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("bezique-tutor", appauthor=False)
