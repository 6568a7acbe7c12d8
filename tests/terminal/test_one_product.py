"""What holds on every screen: one keymap, a cursor and marks without colour, and a way out."""

import ast
import pkgutil
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from textual.binding import Binding
from textual.dom import DOMNode

import tutor.frontends.terminal
from tests.terminal.driver import WidgetScreen, drive
from tutor.app.scene import CardRow, Option
from tutor.app.table import shown
from tutor.engine.notation import read_cards
from tutor.frontends.terminal.screen import KeyBar
from tutor.frontends.terminal.terminal import to_ascii
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.lessons.outline import courses
from tutor.store import lessons

ROOT = Path(tutor.frontends.terminal.__file__).parents[3]
MEANINGS = {
    "escape": {"back"},
    "question_mark": {"help", "back"},  # It also closes the help.
    "slash": {"app.go('search')"},
    "ctrl+p": {"app.command_palette"},
    "h": {"hint", "reveal", "choices"},
    "u": {"undo", "previous", "retry", "reset", "rethink"},
    "n": {"next", "worst", "skip", "resume", "count", "rematch", "later", "again", "answer(False)"},
    "q": {"app.quit"},
}
"""The keys that mean one thing everywhere, and the actions that are that thing."""
LISTS = [
    *("home", "lessons", "puzzles", "puzzles:choose", "play", "games", "explorer", "compare"),
    *("compare:two", "explorer:tour/5"),
    *("explorer:timeline", "explorer:cards", "explorer:what-if", "search:queen"),
    *("scores", "scores:new", "house-rules", "profiles", "settings"),
]


def our_classes():
    modules = pkgutil.walk_packages(tutor.frontends.terminal.__path__, "tutor.frontends.terminal.")
    return {
        each
        for module in (import_module(found.name) for found in modules)
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, DOMNode)
        if each.__module__ == module.__name__
    }


def holding(*widgets):
    class Holder(WidgetScreen):
        def compose_body(self):
            yield from widgets

    return Holder


def test_no_two_widgets_share_a_name():
    """Styles go by class name, so a namesake would recolour another screen once it was opened."""
    names = Counter(each.__name__ for each in our_classes())
    assert len(names) > 50 and [name for name, count in names.items() if count > 1] == []


def test_the_common_keys_mean_the_same_everywhere():
    used = {
        (binding.key, re.sub(r"^choose\('(.*)'\)$", r"\1", binding.action))
        for each in our_classes()
        for binding in Binding.make_bindings(vars(each).get("BINDINGS", ()))
        if binding.key in MEANINGS
    }
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "tutor/app").rglob("*.py"))
    options = re.findall(r'Option\("([\w-]+)", "[^"]*", "([hunq])"', sources)
    assert len(options) > 10
    used |= {(key, option) for option, key in options}
    assert {key for key, _ in used} == set(MEANINGS)
    assert [(key, action) for key, action in used if action not in MEANINGS[key]] == []


def test_every_character_that_we_show_has_a_stand_in():
    shown = set()
    for folder in ("tutor", "lessons", "puzzles"):
        for pattern in ("*.md", "*.toml"):
            for path in (ROOT / folder).rglob(pattern):
                shown |= set(path.read_text("utf-8"))
    for folder in (
        "frontends/terminal",
        "app",
        "tasks",
        "lessons",
        "puzzles",
        "reference",
        "coach",
    ):
        for path in (ROOT / "tutor" / folder).rglob("*.py"):
            texts = (
                getattr(node, "value", None) for node in ast.walk(ast.parse(path.read_bytes()))
            )
            if path.name != "terminal.py":
                shown.update(*(text for text in texts if isinstance(text, str)))
    assert {"♠", "é", "▸"} <= shown
    assert [each for each in shown if not each.isascii() and "?" in to_ascii(each)] == []


async def test_every_list_shows_its_cursor_without_colour_and_has_one_row_of_keys():
    async with drive() as user:
        for route in LISTS:
            user.app.go(route)
            await user.see("▸")
            await user.until(lambda: user.screen.query_one(KeyBar).size.height == 1, route)
            assert "? Help" in user.lines[-1], route
            await user.press("escape")
            assert len(user.app.screen_stack) == 1, route


async def test_the_arrows_alone_go_down_a_form_and_back_up():
    async with drive("play") as user:
        first = user.screen.focused
        others = len(user.screen.focus_chain) - 1
        await user.press(*["down"] * others)
        assert user.screen.focused is user.screen.focus_chain[-1]
        await user.press(*["up"] * others)
        assert user.screen.focused is first


@pytest.mark.parametrize("route", ["search", "referee"])
async def test_help_opens_while_typing_and_nothing_blinks_without_animation(route):
    async with drive(route) as user:
        await user.until(lambda: not user.screen.focused.cursor_blink)
        await user.press("question_mark")
        await user.see("Help: ")


async def test_a_notice_says_when_there_is_more_to_read():
    async with drive() as user:
        await user.press("question_mark")
        await user.see("scrolls on")
        await user.press("pagedown", "pagedown")
        assert user.sees("A letter below") and not user.sees("scrolls on")


async def test_a_number_key_is_set_off_from_a_figure():
    figures = Choices([Option(20, "20"), Option(40, "40")], numbered=True)
    async with drive(screen=holding(figures)) as user:
        assert user.sees("1) 20 2) 40")


async def test_selected_cards_can_be_told_in_ascii():
    strip = CardStrip()
    strip.show(CardRow(shown(read_cards("7S 8S 9S"), None)), pick="many")
    async with drive(screen=holding(strip), ascii=True) as user:
        strip.show_selection((0,))
        await user.press("end")
        assert user.lines[1].split() == ["#+###", "+---+", "#===#"]
        strip.show_selection((0, 2))
        await user.settle()
        assert user.lines[1].split()[2] == "#+==#"


async def test_the_largest_cards_have_as_many_pips_as_their_rank():
    strip = CardStrip()
    strip.show(CardRow(shown(read_cards("7S 8H 9C 10D"), None)))
    async with drive(screen=holding(strip), size=(120, 40)) as user:
        corners = 2
        assert [user.text.count(suit) - corners for suit in "♠♥♣♦"] == [7, 8, 9, 10]


async def test_the_end_of_a_lesson_turns_up_a_card_for_each_lesson_done():
    first, second, *_ = course = courses()[0].lessons
    async with drive(f"lesson:{first.id}") as user:
        lessons.finish(user.app.learner.profile, second.id)
        assert not user.sees("lessons done")
        await user.press(*"n" * len(first.step_ids))
        await user.see(f"1 of {len(course)} lessons done")
        assert user.lines[3].replace("░", "").replace("│", "").split() == ["2"]


async def test_running_out_of_puzzles_is_no_dead_end():
    async with drive("puzzles:due") as user:
        await user.see("Nothing more is due")
        await user.click("A puzzle at my level")
        await user.see("Trumps")
