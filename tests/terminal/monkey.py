"""Seeded random keys, clicks and resizes."""

import asyncio
import string
from contextlib import suppress

from textual.errors import NoWidget

from tests.terminal.driver import PATIENCE

ANY_KEYS = [
    *["enter"] * 20,
    *["right", "down", "space", "tab"] * 4,
    *("left", "up", "shift+tab", "pagedown", "pageup", "home", "end", "backspace", "delete"),
    *("escape", "escape", "question_mark", "slash", "ctrl+p", "left_square_bracket", "é", "♠"),
    *string.digits,
    *string.ascii_lowercase.replace("q", ""),  # From the home screen, q quits.
]
SIZES = [(80, 24), (80, 24), (120, 40), (100, 30), (81, 50), (200, 24), (30, 8), (2, 2)]


async def monkey(user, rng, steps, *, keys=ANY_KEYS, steer=None):
    """Returns the steps taken, which are fewer if it finds the way to quit.

    `steer(step)` is awaited before each, to bring it back to the part under test.
    """
    for step in range(steps):
        if steer:
            await steer(step)
        await asyncio.wait_for(_act(user, rng, keys), PATIENCE)
        if not user.app.is_running or user.app._exit:
            return step + 1
    return steps


async def _act(user, rng, keys):
    chance, (width, height) = rng.random(), user.app.size
    if chance < (0.02 if width >= 80 else 0.3):
        await user.resize(*rng.choice(SIZES))
    elif chance < 0.25:
        # The pilot raises this if a new screen is not yet laid out, where the app drops the click.
        with suppress(NoWidget):
            await user.pilot.click(offset=(rng.randrange(width), rng.randrange(height)))
        await user.settle()
    else:  # Sometimes several keys at once, as they arrive from a quick typist.
        for key in rng.choices(keys, k=rng.choice([1, 1, 1, 4])):
            user.app.simulate_key(key)
        await user.settle()
