"""The puzzle player: the table, a question, and what came of the answer."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll

from tutor.activities.puzzles import solving, wording
from tutor.activities.puzzles.attempt import Attempt, Reply
from tutor.activities.puzzles.menu import sitting as named_sitting
from tutor.activities.puzzles.practice import Sitting
from tutor.activities.table import table_scene
from tutor.engine import InputError
from tutor.engine.tricks import playable
from tutor.exercises.puzzles.answers import is_searched
from tutor.exercises.puzzles.bank import level_of
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.proofs import analyse
from tutor.exercises.puzzles.themes import themes
from tutor.formats.markdown import literal
from tutor.ui.old_table_screen import DECLARE_KEY, EXCHANGE_KEY, PASS_KEY, OldTableScreen
from tutor.ui.styles import stylesheet
from tutor.ui.thinking import Thinker, stop_if_stale
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.table import CardTable

_SIGNS = {"good": "✓ ", "bad": "✗ ", "note": ""}
_LETTERS = {"declare": DECLARE_KEY, "exchange": EXCHANGE_KEY, "all": PASS_KEY}
_PATIENCE = 0.3
"""Seconds of searching after which the screen says that it is."""


class PuzzleScreen(OldTableScreen):
    HELP = """\
Answer on the cards or with a button. The title bar names the game whose rules are in force.

- **h** gives a hint: first where to look, then something closer, then the answer.
- A wrong card is played out on the table. **Next trick** steps through it, and **u** takes it back.
- **n** goes to the next puzzle. One that you skip untouched does not count.
- **d** declares the cards selected, and **p** says that there is nothing more to declare.
- **↓** moves from the cards to the buttons, and **↑** moves back.

Equally good answers all count. A **swing** is the change in your lead, so an ace that goes to
your opponent and not to you counts twice. A **layout** is one way the unseen cards could lie.

On the table ★ marks a trump, ▼ a card that is pointed at, and a letter what a card has scored in.
"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("h", "reveal", "Answer"),
        Binding("u", "retry", "Try again"),
        Binding("n", "skip", "Skip"),
        Binding("n", "next", "Next"),
    ]
    DEFAULT_CSS = stylesheet("puzzle_screen")

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.attempt: Attempt | None = None
        self.table, self._buttons = CardTable(), Choices(numbered=True)
        self._recorded, self._rating = False, ""
        self._ahead = Thinker(self, "ahead")

    @property
    def picker(self) -> CardTable:
        return self.table

    @property
    def buttons(self) -> Choices:
        return self._buttons

    def compose_body(self) -> ComposeResult:
        yield self.table
        with Vertical(id="room"), Vertical(id="page"):
            with VerticalScroll(id="words", can_focus=False):
                yield Prose(id="prompt")
                yield Prose(id="feedback")
                yield Prose(id="basis")
            yield self.buttons

    def on_mount(self) -> None:
        self.action_next()

    def action_next(self) -> None:
        self.stop_thinking()
        self._ahead.stop()
        if self.sitting.ready:
            try:
                self._begin(self.sitting.next())
            except InputError as error:
                self._broken(error)
        else:
            self._wait("Dealing until a new puzzle turns up…")
            self.think(lambda: self.sitting.next(stop_if_stale), self._begin, self._broken)

    def action_skip(self) -> None:
        self.action_next()

    def _broken(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._wait(f"This puzzle cannot be read: {error}")
        self._offer([Choice("next", "Next puzzle", "n")])

    def _wait(self, text: str) -> None:
        """Clear the screen down to one message."""
        self.attempt = None
        self.title, self.sub_title = self.sitting.title, ""
        self.table.display = False
        self._write(prompt=literal(text))
        self._offer([])

    def _begin(self, puzzle: Puzzle | None) -> None:
        if puzzle is None:
            self._wait(self.sitting.farewell)
            self.sitting = named_sitting(self.tutor.profile, "next")
            self._offer([Choice("leave", "Back"), Choice("next", "A puzzle at my level", "n")])
            return
        self._recorded, self._rating = False, ""
        self.title = self.sitting.title
        level = f" · {level_of(puzzle.rating)}" if puzzle.rating else ""
        self.sub_title = ("Two games" if puzzle.rival else puzzle.state.rules.name) + level
        self.table.display = True
        self.attempt = None
        self.table.clear()  # so that the cursor starts again from the left
        self._show(solving.start(puzzle))

        def prepare() -> None:
            if is_searched(puzzle):
                analyse(puzzle.seen)
            self.sitting.stock_up(stop_if_stale)

        self._ahead.start(prepare, lambda _: None)

    def _take(self, step: Callable[[Attempt], Attempt]) -> None:
        """Take a step, in a thread if it may need a search. Until it is done no other starts."""
        attempt = self.attempt
        if attempt is None or self.thinker.busy:
            return
        if is_searched(attempt.puzzle):
            self.think(lambda: step(attempt), self._show)
            self.set_timer(_PATIENCE, self._say_busy)
        else:
            self._show(step(attempt))

    def _say_busy(self) -> None:
        if self.attempt and self.thinker.busy:
            self._write(self.query_one("#prompt", Prose).markdown, basis="Working it out…")

    def _show(self, attempt: Attempt) -> None:
        before, self.attempt = self.attempt, attempt
        if attempt.settled and not self._recorded:
            self._recorded, self._rating = True, self.sitting.record(attempt)
        self._show_table(attempt)
        if before is None or before.actions != attempt.actions:
            self.table.clear_selection()
        if attempt.pick == "one":
            self.table.keep_among(playable(attempt.state)[0])
        self._show_words(attempt)
        same_stage = before is not None and before.stage == attempt.stage
        self._offer(self._choices(attempt), self.buttons.index if same_stage else 0)

    def _show_table(self, attempt: Attempt) -> None:
        frame = attempt.frames[attempt.frame] if attempt.frames else None
        trick = frame.trick if frame else attempt.last_trick
        self.table.show(
            table_scene(
                attempt.view,
                playable=playable(attempt.state)[0] if attempt.pick == "one" else None,
                marked=() if frame and frame.trick else attempt.marked,
                last_trick=trick,
                note="You won the trick" if attempt.view.phase == "declare" and not trick else "",
                name_waiting=is_searched(attempt.puzzle),
            ),
            attempt.pick,
        )

    def _show_words(self, attempt: Attempt) -> None:
        puzzle = attempt.puzzle
        frame = attempt.frames[attempt.frame] if attempt.frames else None
        prompt = f"**{literal(attempt.prompt)}**"
        if frame and frame.trick:
            prompt = literal(frame.caption)
        elif attempt.stage == "asking" and not attempt.actions:
            known = wording.background(puzzle)
            prompt += f"\\\n{literal(known)}" if known else ""
        feedback = literal(_SIGNS[attempt.tone] + attempt.feedback) if attempt.feedback else ""
        self._write(prompt, feedback, self._basis(puzzle) if attempt.stage == "done" else "")
        self.query_one("#feedback").set_classes(f"-{attempt.tone}")

    def _basis(self, puzzle: Puzzle) -> str:
        """How the answer is known, the theme with a link to its lesson, and the rating."""
        known = [themes()[name] for name in solving.themes_of(puzzle)[:1]]
        links = [f"Lesson: [{theme.title}](lesson:{theme.lesson})." for theme in known]
        return " ".join([literal(wording.basis(puzzle)), *links, self._rating]).strip()

    def _write(self, prompt: str, feedback: str = "", basis: str = "") -> None:
        for name, text in (("prompt", prompt), ("feedback", feedback), ("basis", basis)):
            prose = self.query_one(f"#{name}", Prose)
            prose.update(text)
            prose.display = bool(text)
        self.buttons.set_class(bool(feedback), "-crowded")
        self.query_one("#words").scroll_home(animate=False)

    def _choices(self, attempt: Attempt) -> list[Choice]:
        step = []
        if len(attempt.frames) > 1:
            last = attempt.frame + 1 == len(attempt.frames)
            label = "Next trick" if attempt.frames[attempt.frame].trick else "Watch the play"
            step = [Choice("step", "From the start" if last else label)]
        if attempt.stage == "done":
            return [Choice("next", "Next puzzle", "n"), *step]
        if attempt.stage == "refuted":
            return [*step, Choice("retry", "Try again", "u"), Choice("reveal", "Show the answer")]
        submit = [
            Choice("submit", "Declare", DECLARE_KEY)
            if attempt.options
            else Choice("submit", "Check")
        ]
        # While cards are being picked the digits are theirs, so the buttons take letters.
        letters = {} if attempt.pick == "none" else dict(_LETTERS)
        answers = [
            Choice(("answer", value), label, letters.pop(value.split()[0], ""))
            for value, label in attempt.options
        ]
        return submit * (attempt.pick == "many") + answers

    def _offer(self, choices: list[Choice], index: int = 0) -> None:
        picking = self.attempt is not None and self.attempt.pick != "none"
        self.buttons.numbered = not picking and bool(self.attempt and self.attempt.options)
        self.buttons.set_choices(choices, index)
        self.set_focus(self.table if picking else self.buttons if choices else None)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        attempt = self.attempt
        solving_now = attempt is not None and attempt.stage != "done"
        hints_left = attempt is not None and attempt.hint_stage < solving.HINTS
        return {
            "hint": solving_now and hints_left,
            "reveal": solving_now and not hints_left,
            "retry": attempt is not None and attempt.stage == "refuted",
            "skip": solving_now,
            "next": not solving_now and not (attempt is None and self.thinker.busy),
        }.get(action, True)

    def action_hint(self) -> None:
        self._take(solving.hint)

    def action_reveal(self) -> None:
        self._take(solving.reveal)

    def action_retry(self) -> None:
        if self.attempt and not self.thinker.busy:
            self._show(solving.retry(self.attempt))

    def _answer(self, reply: Reply) -> None:
        self._take(lambda attempt: solving.answer(attempt, reply))

    def on_card_table_picked(self, event: CardTable.Picked) -> None:
        if self.table.pick == "many" and not event.selected:
            self.table.action_toggle_card()  # Enter with nothing selected is no answer yet
        else:
            self._answer(event.cards)

    def press(self, value: Any) -> None:
        match value:
            case ("answer", option):
                self._answer(option)
            case "submit" if self.table.selection:
                self._answer(self.table.selection)
            case "submit":
                self.ask_for_a_selection()
            case "step" if self.attempt and not self.thinker.busy:
                self._show(self.attempt.stepped())
            case "retry":
                self.action_retry()
            case "reveal":
                self.action_reveal()
            case "next":
                self.action_next()
            case "leave":
                self.dismiss()
