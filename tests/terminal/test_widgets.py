"""Prose, buttons, dialogs, the footer, and jobs in a thread."""

import threading

from textual.binding import Binding

from tests.terminal.driver import WidgetScreen, drive
from tutor.app.activity import Job
from tutor.app.scene import Option, Work
from tutor.frontends.terminal.activity_screen import JobRunner
from tutor.frontends.terminal.dialogs import Confirm, OneOf, Prompt
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose, StyledText
from tutor.text.markdown import literal


class Stage(WidgetScreen):
    def __init__(self, *widgets):
        super().__init__()
        self.widgets, self.heard = widgets, []

    def compose_body(self):
        yield from self.widgets

    def on_choices_chosen(self, event):
        self.heard.append(event.value)

    def on_prose_followed(self, event):
        event.stop()
        self.heard.append(event.route)


def lines(markdown, width):
    return [line.plain.rstrip() for line in StyledText(markdown).lines(width)]


def test_markdown_wraps_with_hanging_indents():
    text = "# Title\none\ntwo\n\n1. a long first item\n   - inner\n\n> said so"
    assert lines(text, 14) == [
        *["Title", "one two", ""],
        *["1. a long", "   first item", "   • inner", ""],
        "│ said so",
    ]


def test_a_table_too_wide_wraps_its_widest_column():
    text = "| What | Pts |\n|---|--:|\n| royal marriage | 40 |"
    assert lines(text, 14) == ["What       Pts", "─────────  ───", "royal       40", "marriage"]


def test_escaped_text_comes_out_as_it_went_in():
    for text in ["[QS] [/x] *a* _b_ `c`", "1. # <b>&amp; \\ [x](term:y)", "- | a | ~~b~~ ---"]:
        assert lines(literal(text), 80) == [text]
        assert StyledText(literal(text)).links == []


async def test_links_by_mouse_and_by_keyboard():
    text = "A [trick](term:trick) or a [trump](<term:l'atout é>). [QS] [/x]"
    async with drive(screen=lambda: Stage(Choices([Option("go", "Go")]), Prose(text))) as user:
        assert user.sees("[QS] [/x]")
        await user.click("trump")
        await user.press("enter", "tab", "enter", "right", "enter")
        assert user.screen.heard == ["term:l'atout é", "go", "term:trick", "term:l'atout é"]


async def test_long_prose_scrolls_from_anywhere():
    def stage():
        prose = Prose("\n\n".join(f"line {number}." for number in range(20)))
        prose.styles.height = "1fr"
        return Stage(Choices([Option(0, "Go")]), prose)

    async with drive(screen=stage) as user:
        assert not user.sees("line 19.")
        await user.press("pagedown")
        await user.see("line 19.")


async def test_choices_by_arrows_number_and_click():
    choices = [Option(word, word) for word in ("one", "[two]", "three")]
    async with drive(screen=lambda: Stage(Choices(choices, numbered=True))) as user:
        await user.press("left", "enter", "1", "7")
        await user.click("[two]")
        assert user.screen.heard == ["three", "one", "[two]"]


async def test_dialogs_answer_once_and_close_only_themselves():
    answers, yes_and_no = [], [Option(True, "Yes"), Option(False, "No")]
    async with drive("settings") as user:
        settings = user.screen
        for dialog, keys in [
            (Confirm("Sure?", yes_and_no), ["y"]),
            (Confirm("Sure?", yes_and_no), ["enter"]),
            (OneOf("Which?", [Option("a", "A"), Option("b", "B")]), ["2"]),
            (Prompt("Name?"), ["escape"]),
        ]:
            await user.app.push_screen(dialog, answers.append)
            await user.press(*keys)
            dialog.dismiss()
        assert answers == [True, False, "b", None]
        assert user.screen is settings


async def test_a_prompt_says_what_is_wrong_and_asks_again():
    answers = []
    async with drive() as user:
        prompt = Prompt("Name?", problem="Type [a] name.")
        await user.app.push_screen(prompt, answers.append)
        await user.see("Type [a] name.")
        await user.type("Al")
        await user.click("OK")
        assert answers == ["Al"]


async def test_the_footer_takes_a_second_row_rather_than_hide_a_key():
    class Busy(Stage):
        BINDINGS = tuple(Binding(key, f"hear('{key}')", f"Action {key}") for key in "abcdefghij")

        def action_hear(self, key):
            self.heard.append(key)

    async with drive(screen=Busy) as user:
        await user.click("Action j")
        assert user.screen.heard == ["j"]
        await user.click("Back")
        assert user.sees("Home")


async def test_a_stale_answer_is_dropped():
    release, finished = threading.Event(), threading.Event()

    def slow(_):
        release.wait()
        finished.set()
        return "stale"

    async with drive(screen=Stage) as user:
        heard = user.screen.heard
        jobs = JobRunner(user.screen, lambda _: None, lambda _, outcome: heard.append(outcome))
        jobs.run(Job(Work("slow"), slow, print))
        await user.settle()
        jobs.run(Job(Work("quick"), lambda _: "fresh", print))
        release.set()
        await user.until(lambda: heard and finished.is_set())
        await user.settle()
        assert heard == ["fresh"]


async def test_prose_has_a_scrollbar_exactly_when_it_overflows():
    def stage():
        prose = Prose()
        prose.styles.max_height = 5
        return Stage(prose)

    async with drive(screen=stage) as user:
        prose = user.screen.query_one(Prose)
        for rows in (9, 3, 5, 6, 30, 1):
            prose.update("- item\n" * rows)
            wanted = (min(rows, 5), rows > 5)
            await user.until(
                lambda w=wanted: (prose.size.height, prose.show_vertical_scrollbar) == w
            )


async def test_a_line_that_only_just_overflows_is_given_its_second_row():
    async with drive(screen=lambda: Stage(Prose("x" * 76 + " end"))) as user:
        assert user.lines[2].strip() == "end"
