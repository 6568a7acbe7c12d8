"""The screens that are some text and a list or a menu to choose from."""

from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from tutor.app.scene import CardRow, Option, Scene
from tutor.frontends.terminal.activity_screen import ActivityScreen, S
from tutor.frontends.terminal.screen import Column
from tutor.frontends.terminal.screens.home import Banner
from tutor.frontends.terminal.widgets.canvas import clip
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.menu import Menu
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.frontends.terminal.widgets.prose import Prose

_WIDEST_LABEL = 34


class ListingScreen(ActivityScreen[S]):
    """The options scroll, with their details beside them. Any panels go in the help."""

    AUTO_FOCUS = "OptionList"

    _listed: tuple[Option, ...] = ()

    def compose_body(self) -> ComposeResult:
        yield Column(CardStrip(), Prose(id="text"), Menu(compact=True), Choices(self.scene.tools))

    def draw(self, scene: S) -> None:
        self.query_one("#text", Prose).update(f"{scene.text}\n\n{scene.prompt}".strip())
        self.query_one(Choices).set_choices(scene.tools)
        for strip in self.query(CardStrip):
            strip.display = bool(scene.rows)
            strip.show(scene.rows[0] if scene.rows else CardRow(()))
        if scene.options != self._listed:
            self._list(scene.options)

    def _list(self, options: tuple[Option, ...]) -> None:
        self._listed, menu = options, self.query_one(Menu)
        place = min(menu.highlighted or 0, len(options) - 1)
        width = min(_WIDEST_LABEL, max((cell_len(each.label) for each in options), default=0))
        menu.set_options(
            Content.assemble(
                (f" {set_cell_size(clip(each.label, width), width)}  ", "bold"), each.detail
            )
            for each in options
        )
        menu.highlighted = place if options else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose_at(event.option_index)


class ShelfScreen(ListingScreen):
    HELP = (
        "The lessons, puzzles and records that were found. A file that cannot be read is "
        "listed below them, with its line and the cause. `bezique-tutor check PATH` proves "
        "them all."
    )

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        if self.scene.prompt:
            yield Prose(self.scene.prompt, id="faults", classes="-bad")

    def draw(self, scene: Scene) -> None:
        super().draw(replace(scene, prompt=""))


class MenuScreen(ActivityScreen):
    """Some text over a short column of numbered buttons."""

    AUTO_FOCUS = "Choices"

    def compose_body(self) -> ComposeResult:
        menu = Choices(self.scene.options, vertical=True, numbered=True)
        yield Column(Prose(id="text"), menu, Prose(id="prompt"))

    def draw(self, scene: Scene) -> None:
        text, menu = self.query_one("#text", Prose), self.query_one(Choices)
        menu.set_choices(scene.options, None if scene.text == text.markdown else 0)
        text.update(scene.text)
        self.query_one("#prompt", Prose).update(scene.prompt)


class PlacesScreen(MenuScreen):
    HELP = "Choose with **↑ ↓** and **Enter**, a number or a click."

    def compose_body(self) -> ComposeResult:
        yield Banner()
        yield from super().compose_body()
