"""The shell: routes, settings, the palette, and what reaches the terminal."""

import asyncio
import subprocess
import sys

import pytest
from rich.cells import cell_len
from textual.widgets import Static

from tests.terminal.driver import WidgetScreen, drive
from tutor.app import routes
from tutor.frontends.terminal.app import TutorApp
from tutor.frontends.terminal.terminal import needs_ascii, to_ascii
from tutor.frontends.terminal.widgets.prose import Prose


def showing(widget):
    class Stage(WidgetScreen):
        def compose_body(self):
            yield widget()

    return Stage


def colours(user):
    strips = user.screen._compositor.render_strips()
    styles = [segment.style for strip in strips for segment in strip if segment.style]
    return {each.triplet for style in styles for each in (style.color, style.bgcolor) if each}


async def test_settings_take_effect_at_once_and_are_remembered():
    async with drive() as user:
        await user.click("Settings")
        assert user.sees("A♠") and (0x15, 0x52, 0xC0) not in colours(user)
        await user.press("right", "down", "right")
        assert (0x15, 0x52, 0xC0) in colours(user)  # a blue diamond
        await user.click("Suit signs")
        assert user.sees("AS") and user.text.isascii()
        await user.press("down", "left", "escape")
        assert user.sees("Lessons") and user.text.isascii()
    app = TutorApp()
    assert not app.current_theme.dark and app.ascii and app.animation_level == "none"
    app.learner.store.close()


async def test_no_color_leaves_only_greys(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with drive("settings") as user:
        assert all(red == green == blue for red, green, blue in colours(user))


def test_ascii_keeps_every_cell_in_its_place():
    assert to_ascii("╭─╮ 10♥ Q♠ → Trévoux ✓") == "+-+ 10H QS > Trevoux +"
    for code in [*range(0xA0, 0x2C00), *range(0x4E00, 0x4E10), 0x1F0CF, 0xFE0F]:
        plain = to_ascii(chr(code))
        assert plain.isascii() and len(plain) == cell_len(chr(code))


@pytest.mark.parametrize(
    ("encoding", "needed"), [("utf-8", False), ("cp1252", True), ("ascii", True), (None, True)]
)
def test_ascii_is_automatic_where_the_terminal_needs_it(encoding, needed):
    assert needs_ascii(encoding) is needed


async def test_no_escape_reaches_the_terminal():
    text = "a\x1b]0;title\x07b\x9b2J\u202ec"
    async with drive(screen=showing(lambda: Static(text, markup=False))) as user:
        assert "a]0;titleb2Jc" in user.text


async def test_a_small_window_gets_a_notice_until_it_grows():
    async with drive("settings", size=(60, 20)) as user:
        await user.see("too small: 60 by 20")
        await user.resize(80, 24)
        assert user.sees("Theme") and not user.sees("too small")


async def test_help_shows_the_screens_own_text_and_the_keys():
    async with drive("settings") as user:
        await user.click("Help")
        assert user.sees("for this profile only") and user.sees("Reach a card")
        await user.press("escape")
        assert user.sees("Theme")


async def test_a_route_to_nowhere_is_explained():
    async with drive("[b]nowhere") as user:
        await user.see("no place in the app called [b]nowhere")


async def test_a_link_cannot_open_a_file(monkeypatch):
    async with drive(screen=showing(lambda: Prose("[look](record:game.toml)"))) as user:
        monkeypatch.setattr(routes, "open_route", lambda *_: pytest.fail("the link was followed"))
        await user.click("look")
        await user.see("leads outside the app")


async def test_the_palette_offers_no_screenshot():
    async with drive() as user:
        commands = [command.title for command in user.app.get_system_commands(user.screen)]
        assert commands == ["Light theme", "Help", "Quit"]


async def test_the_palette_finds_a_place_by_what_it_does():
    async with drive() as user:
        await user.press("ctrl+p")
        await user.type("four colours")
        await user.see("light or dark, four colours")
        await user.press("enter")
        await user.see("Red and black")


async def test_a_crash_report_shows_no_local_variable(capfd):
    def fail():
        hidden_hand = "SECRET" + "CARDS"
        raise RuntimeError(f"broken, holding {len(hidden_hand)}")

    with pytest.raises(RuntimeError):
        async with drive() as user:
            user.app.call_later(fail)
            await user.see("what a crashed app never shows")
    report = "".join(capfd.readouterr())
    assert "broken, holding 11" in report and "SECRETCARDS" not in report


def test_the_home_screen_loads_nothing_heavy():
    script = """
import asyncio, sys
from tutor.frontends.terminal.app import TutorApp
async def main():
    async with TutorApp().run_test() as pilot:
        await pilot.pause()
asyncio.run(main())
print([name for name in ("numpy", "fsrs", "tutor.app.play.game") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


@pytest.mark.parametrize("route", ["help", "lesson:tricks"])
async def test_quitting_as_a_screen_opens_is_quiet(route):
    async with drive() as user:
        user.app.go(route)
        user.app.exit()
        await asyncio.sleep(0.1)
    assert user.app.return_code == 0


@pytest.mark.parametrize("route", ["term:trick", "lesson:tricks", "referee"])
@pytest.mark.parametrize("delay", [0, 1, 2])
async def test_a_screen_may_be_closed_as_it_opens(route, delay):
    async with drive() as user:
        user.app.go(route)
        for _ in range(delay):
            await asyncio.sleep(0)
        user.app.pop_screen()
        await user.see("Start here")


async def test_a_note_that_closes_like_a_dialog_leaves_the_screen_beneath_working():
    async with drive("referee") as user:
        user.app.go("term:trick")
        await user.until(lambda: user.screen.is_mounted)
        user.screen.dismiss()
        await user.settle()
        assert [visit.scene.kind for visit in user.app.navigator.visits][1:] == ["referee.screen"]
        await user.press("escape")
        assert len(user.app.screen_stack) == 1


async def test_tab_passes_over_the_referees_buttons_for_the_mouse():
    async with drive("referee") as user:
        stops = [type(widget).__name__ for widget in user.screen.focus_chain]
        assert user.screen.query("Edits") and "Edits" not in stops and "LineInput" in stops
