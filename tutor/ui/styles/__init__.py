"""The stylesheets, one for each widget or screen that has its own.

A class takes its sheet as `DEFAULT_CSS`, so only those of the screens in use are ever parsed.
"""

from pathlib import Path


def stylesheet(name: str) -> str:
    return Path(__file__).with_name(f"{name}.tcss").read_text(encoding="utf-8")
