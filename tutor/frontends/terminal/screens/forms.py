"""The screens that are forms: some text, fields to fill in, and buttons."""

from dataclasses import replace
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.app.scene import Scene
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.screen import Column
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.fields import FieldRows
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.text.markdown import literal


def _texts() -> tuple[Prose, Prose, Prose]:
    return Prose(id="text"), Prose(id="prompt"), Prose(id="hint", classes="-note")


class FormScreen(ActivityScreen):
    """Enter takes the first option. Any panels go in the help.

    A field's `hint` stands in its line while that is empty. For a field with options it is
    Markdown, shown below while the field has the focus.
    """

    LABEL_WIDTH: ClassVar[int] = 20
    AUTO_FOCUS = "Selector, Input, Choices"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Go on")]

    def compose_body(self) -> ComposeResult:
        fields = FieldRows(self.scene.fields, self.send, label_width=self.LABEL_WIDTH)
        text, prompt, hint = _texts()
        for row in self.scene.rows:
            strip = CardStrip()
            strip.show(row)
            yield strip
        yield Column(text, fields, Choices(), prompt, hint)

    def draw(self, scene: Scene) -> None:
        self.query_one(FieldRows).show(scene.fields)
        offered = [*scene.options, *scene.tools]
        if scene.options:
            offered[0] = offered[0]._replace(key="Enter")
        self.query_one(Choices).set_choices(offered)
        problems = [f"✗ {literal(field.problem)}" for field in scene.fields if field.problem]
        self.query_one("#text", Prose).show(scene.text)
        self.query_one("#prompt", Prose).show("\n\n".join([*problems, scene.prompt]).strip())
        self._show_hint()

    @on(events.DescendantFocus)
    def _show_hint(self) -> None:
        hints = {field.id: field.hint for field in self.scene.fields if field.options}
        hint = hints.get(self.focused.name or "", "") if self.focused else ""
        self.query_one("#hint", Prose).show(hint)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "submit":
            return bool(self.scene.options)
        return super().check_action(action, parameters)

    def action_submit(self) -> None:
        self.choose_at(0)


class ChooseScreen(FormScreen):
    HELP = (
        "**↑** and **↓** move between the lines, and **←** and **→** change one. Only choices that "
        "have puzzles are offered. When you have met them all, new ones are dealt for you."
    )


class NewSheetScreen(FormScreen):
    HELP = "Name the players in playing order, cut for the deal, and press Enter."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Start")]

    def compose_body(self) -> ComposeResult:
        fields = FieldRows(self.scene.fields, self.send)
        for first_of_a_group in ("player-1", "dealer"):
            fields.rows[first_of_a_group].add_class("-apart")
        yield Column(fields, Choices(), *_texts())


class NewGameScreen(FormScreen):
    HELP = (
        "Up and down choose a line, left and right change it, and **Enter** deals. "
        "**Space** on the first line lists all the games. To play with your own rules, make a set "
        "under **House rules**: it then appears among the games. "
        "Every game is saved as you play, and is listed under **Saved games**."
    )
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Deal")]

    def compose_body(self) -> ComposeResult:
        yield Column(FieldRows(self.scene.fields, self.send), Choices(), *_texts())

    def draw(self, scene: Scene) -> None:
        super().draw(replace(scene, tools=(), text=f"{scene.prompt}\n\n{scene.text}", prompt=""))


class EditorScreen(FormScreen):
    HELP = (
        "Choose the game to start from, then turn the switches. The box below says what the "
        "switch in hand means, and where that rule comes from. Enter names and saves the set."
    )
    LABEL_WIDTH = 26
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Name and save")]

    def draw(self, scene: Scene) -> None:
        # The box of hints says what the prompt would, and the footer has the one option.
        super().draw(replace(scene, prompt="", options=()))
        self.query_one(FieldRows).rows["game"].add_class("-heading")
