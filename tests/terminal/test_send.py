"""The terminal's part in sending: the clipboard, the QR code, and a paste of several lines."""

import textwrap

import pytest
import segno
from textual import events

from tests.terminal.driver import drive

CODE = "BZ10MNDkFHBrOxDZsX2rfs6dFKFTIOHX"


async def test_the_code_is_copied_and_drawn_square_for_square():
    async with drive(f"send:{CODE}") as user:
        await user.see("QR code")
        await user.press("c")
        assert user.app.clipboard == CODE
        user.app.clear_notifications()
        await user.press("r")
        lines = [line[5:] for line in user.lines if set(line) & set("▀▄█")]
        left = min(len(line) - len(line.lstrip()) for line in lines)
        wanted = [list(row) for row in segno.make_qr(CODE).matrix]
        drawn = [
            [int(char in dark) for char in line[left : left + len(wanted)]]
            for line in lines
            for dark in ("▀█", "▄█")
        ]
        assert [row for row in drawn if any(row)] == wanted


async def test_a_qr_code_that_would_be_cut_off_is_not_shown():
    async with drive(f"send:{CODE}", ascii=True) as user:
        await user.see("QR code")
        await user.press("r")
        await user.see("needs a window")


@pytest.mark.parametrize("width", [9, 99])
async def test_a_wrapped_message_is_pasted(width):
    async with drive("receive") as user:
        await user.see("Paste the link")
        user.app.post_message(events.Paste("\n> ".join(["Hello", *textwrap.wrap(CODE, width)])))
        await user.settle()
        await user.press("enter")
        await user.see("Hearts are trumps")
