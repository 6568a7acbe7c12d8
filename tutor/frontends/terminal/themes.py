"""The dark and light themes, the stylesheets, and the sizes at which layouts change."""

from functools import cache
from pathlib import Path
from typing import Any

from textual.app import App
from textual.theme import Theme

from tutor.engine.cards import SUIT_NAMES

ROOMY, TALL = 100, 36
"""The columns and the rows from which a screen has space for more."""

FOUR_COLOURS = "four-colours"
"""A theme has this variable when each suit has a colour of its own."""

TWO_INKS = ("#1c1c22", "#c01c28", "#1c1c22", "#c01c28")
FOUR_INKS = ("#1c1c22", "#c01c28", "#10702f", "#1552c0")
"""By suit, on a card's own paper."""


def _suits(black: str, red: str, green: str, blue: str, four_colours: bool) -> dict[str, str]:
    colours = {"suit-spades": black, "suit-hearts": red, "suit-clubs": black, "suit-diamonds": red}
    if four_colours:
        colours |= {"suit-clubs": green, "suit-diamonds": blue, FOUR_COLOURS: "1"}
    inks = zip(SUIT_NAMES, FOUR_INKS if four_colours else TWO_INKS, strict=True)
    return colours | {f"ink-{suit}": ink for suit, ink in inks}


def _dark(four_colours: bool) -> Theme:
    return Theme(
        name="dark",
        primary="#62b894",
        secondary="#8fb4d9",
        accent="#e2b659",
        success="#6cc17a",
        warning="#e5a34c",
        error="#e8706a",
        foreground="#e9e5d8",
        background="#141a18",
        surface="#1b2320",
        panel="#28332f",
        variables={
            "baize": "#17493a",
            "baize-text": "#f0ecdc",
            "baize-faint": "#a9c7b6",
            "baize-line": "#3f7561",
            "baize-gold": "#ffd977",
            "on-primary": "#0e1512",
            "block-cursor-foreground": "#fffdf4",
            "block-cursor-background": "#2c5f4c",
            "block-cursor-blurred-background": "#28332f",
            "button-color-foreground": "#0e1512",
            "scrollbar": "#4b5f57",
            "scrollbar-background": "#1b2320",
            **_suits("#f4f1e8", "#ff8a80", "#7fd896", "#86b9ff", four_colours),
        },
    )


def _light(four_colours: bool) -> Theme:
    return Theme(
        name="light",
        dark=False,
        primary="#1f6f54",
        secondary="#2f5f8f",
        accent="#a86a08",
        success="#2b7d3c",
        warning="#b26a00",
        error="#b8322c",
        foreground="#26241f",
        background="#f7f3e8",
        surface="#efe9d9",
        panel="#e1d9c3",
        variables={
            "baize": "#286b53",
            "baize-text": "#fffdf4",
            "baize-faint": "#cfe6d8",
            "baize-line": "#62a088",
            "baize-gold": "#ffe493",
            "on-primary": "#fffdf4",
            "block-cursor-foreground": "#17171c",
            "block-cursor-background": "#aed4bd",
            "block-cursor-blurred-background": "#e1d9c3",
            "text-primary": "#17624a",
            "text-accent": "#845100",
            "scrollbar": "#b5aa8c",
            "scrollbar-background": "#efe9d9",
            **_suits("#17171c", "#b81622", "#10702f", "#1552c0", four_colours),
        },
    )


def make_theme(light: bool, four_colours: bool) -> Theme:
    theme = (_light if light else _dark)(four_colours)
    if four_colours:
        theme.name += "-four-colours"
    return theme


@cache
def stylesheet(name: str) -> str:
    """Home needs only `startup` and `overrides`. The others are parsed after the first frame."""
    return (Path(__file__).with_name("styles") / f"{name}.tcss").read_text(encoding="utf-8")


def add_stylesheet(app: App[Any], name: str) -> None:
    app.stylesheet.add_source(stylesheet(name), (f"{name}.tcss", ""), is_default_css=True)
