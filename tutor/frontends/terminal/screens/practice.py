"""The puzzle player and the counting drill."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll

from tutor.app.counting import CountingScene
from tutor.app.navigator import Visit
from tutor.app.puzzles.player import PuzzleScene
from tutor.app.scene import CardRow, Option
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.table_screen import TableScreen
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.frontends.terminal.widgets.table import CardTable

_PICKING = " **Space** selects, and **Enter** checks."


class PuzzleScreen(TableScreen[PuzzleScene]):
    HELP = """\
Answer on the cards or with a button. The title bar names the game whose rules are in force.

- **h** gives a hint: first where to look, then something closer, then the answer.
- A wrong card in an ending is played out. **Next trick** steps through it, and **u** takes it back.
- **i** gives the figures behind an answer. **c** lists the unseen cards.
- **n** goes to the next puzzle. One that you skip untouched does not count.
- **d** declares the cards selected, and **p** says that there is nothing more to declare.
- **↓** moves from the cards to the buttons, and **↑** moves back.

While the stock lasts, the answer is the coach's: it has played each card to the end of the deal
hundreds of times. In **twins**, solve both, and then ask **What changed?**

Equally good answers all count. A **swing** is the change in your lead, so an ace that goes to
your opponent and not to you counts twice. A **layout** is one way the unseen cards could lie.

On the table ★ marks a trump, ▼ a card that is pointed at, and a letter what a card has scored in.
"""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "choose('skip')", "Skip")]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.table, self.buttons = CardTable(), Choices(numbered=True)
        self.picker = self.table
        self._drawn = PuzzleScene("")

    def compose_body(self) -> ComposeResult:
        yield self.table
        with Vertical(id="room"), Vertical(id="page"):
            with VerticalScroll(id="words", can_focus=False):
                yield Prose(id="prompt")
                yield Prose(id="feedback")
                yield Prose(id="basis")
            yield self.buttons

    def choices(self, scene: PuzzleScene) -> list[Option]:
        return [*super().choices(scene), *(tool for tool in scene.tools if tool.id == "step")]

    def draw(self, scene: PuzzleScene) -> None:
        before, self._drawn = self._drawn, scene
        self.sub_title = scene.about
        self.table.display = scene.table is not None
        if scene.number != before.number:
            self.table.clear()  # so that the cursor starts again from the left
        self.table.detail = scene.detail
        if scene.table:
            self.table.show(scene.table, scene.picking)
        question = scene.detail.text if scene.detail else scene.text
        texts = {"prompt": question, "feedback": scene.feedback, "basis": scene.basis}
        for name, text in texts.items():
            prose = self.query_one(f"#{name}", Prose)
            if text != prose.markdown:
                self.query_one("#words").scroll_home(animate=False)
            prose.show(text, scene.tone if name == "feedback" else None)
        self.buttons.set_class(bool(scene.feedback), "-crowded")
        self.buttons.numbered = scene.numbered
        self.show_options(scene, fresh=scene.number != before.number)

    def footer_depends_on(self) -> object:
        return super().footer_depends_on(), self.scene.hinted

    def footer_options(self) -> list[Option]:
        """Once the hints have run out, their key gives the answer."""
        labels = {"hint": "Answer"} if self.scene.hinted else {}
        return [o._replace(label=labels.get(o.id, o.label)) for o in super().footer_options()]


class CountingScreen(AllowsRepeats, TableScreen[CountingScene]):
    HELP = """\
A real deal plays itself, a trick for each **Space**, **Enter** or **→**. Keep count, and when play
stops, press the number. To pick cards, select each with **Space** or a click, then press **Enter**.

Get every question of a deal right and you go up a level. Get most wrong and you go down one, as you
can with **e**. Your level is kept. The lesson is [Counting the last eight](lesson:counting-cards).
"""
    AUTO_FOCUS = ""
    REPEATING_KEYS = ("enter", "space")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter,right", "next", "Next", key_display="Space")
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.table, self.strip, self.buttons = CardTable(), CardStrip(), Choices()
        self.picker = self.strip

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield self.strip
        words = (Prose(id=name) for name in ("news", "prompt"))
        yield VerticalScroll(*words, self.buttons, can_focus=False)

    def choices(self, scene: CountingScene) -> list[Option]:
        """A number is its own key."""
        return [c._replace(label="") if c.key == c.label else c for c in super().choices(scene)]

    def draw(self, scene: CountingScene) -> None:
        self.title = f"{scene.title} · {scene.progress}"
        self.table.display, self.strip.display = bool(scene.table), bool(scene.rows)
        if scene.table:
            self.table.show(scene.table)
        self.strip.show(scene.rows[-1] if scene.rows else CardRow(()), scene.picking)
        prompt = (scene.prompt or scene.reminder) + (_PICKING if scene.pickable else "")
        self.query_one("#news", Prose).show(scene.text)
        self.query_one("#prompt", Prose).show(prompt, scene.tone)
        self.show_options(scene, fresh=True)
        if not scene.pickable:
            self.set_focus(None)  # Enter, pressed once too often, must not answer a question.
        self.query_one(VerticalScroll).scroll_end(animate=False)

    def _press_number(self, place: int) -> None:
        if self.picker.active:
            super()._press_number(place)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return self.scene.stage != "asking"
        return super().check_action(action, parameters)

    def action_next(self) -> None:
        self.action_choose(self.scene.options[0].id)
