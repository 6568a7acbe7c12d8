"""What the explorer's screens share: keys that lead to a game, dialogs, and the strip on top."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region

from tutor.app.explorer.base import CHOOSE_GAMES, DONE, SIDES, STAGE, TICKED, Stage
from tutor.app.explorer.trials import WAY
from tutor.app.navigator import Visit
from tutor.app.scene import Choose, Dialog, Field, Fill, Option, Scene
from tutor.frontends.terminal.activity_screen import ActivityScreen, S
from tutor.frontends.terminal.dialogs import Box, Notice, OneOf
from tutor.frontends.terminal.screen import IF_ROOM, BaseScreen
from tutor.frontends.terminal.themes import add_stylesheet
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted, clip
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose

MUTED = "$foreground 65%"
GAME_KEYS = "**l**, **p** and **g** go to a game's lessons, its puzzles or a game of it."
GAME_BINDINGS: list[BindingType] = [
    Binding("l", "visit('lessons')", "Lessons", group=IF_ROOM),
    Binding("p", "visit('puzzles')", "Puzzles", group=IF_ROOM),
    Binding("g", "visit('play')", "Play", group=IF_ROOM),
]


TABS_HELP = "**w**, or a click on a tab, tries the same games in another way."
NEXT_TAB = Binding("w", "next_tab", "Way", group=IF_ROOM)


def with_notes(scene: Scene, *texts: str) -> str:
    return "\n\n".join(filter(None, [*texts, *(panel.text for panel in scene.panels)]))


class Strip(Painted):
    """A row of names to click: the lineage, or the tabs of Try it. A click fills in `field`."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"strip--current"}
    DEFAULT_CSS = """
    Strip { background: $baize; color: $baize-text; }
    Strip > .strip--current { color: $baize-gold; text-style: bold; }
    """

    def __init__(self, field: str = STAGE) -> None:
        super().__init__()
        self._field = field
        self._names: Sequence[Stage] = ()

    def show(self, names: Sequence[Stage]) -> None:
        self._names = names
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        x, joint = 1, " ─ " if self._field == STAGE else "   "
        for index, (_, name, current) in enumerate(self._names):
            start = canvas.put(x, 0, joint if index else "")
            style = self.part("strip--current") if current else None
            x = canvas.put(start, 0, f"{'●' if current else '○'} {name}", style)
            canvas.targets.append((Region(start, 0, x - start, 1), index))

    def clicked(self, target: int) -> None:
        assert isinstance(self.screen, ActivityScreen)
        self.screen.send(Fill(self._field, self._names[target].id))


class Tabs(Strip):
    def __init__(self, scene: Scene) -> None:
        super().__init__(WAY)
        (tabs,) = (field for field in scene.fields if field.id == WAY)
        self._names = [Stage(each.id, each.label, each.id == tabs.value) for each in tabs.options]

    def turn(self) -> None:
        self.clicked(([each.current for each in self._names].index(True) + 1) % len(self._names))


class ExplorerScreen(ActivityScreen[S]):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        add_stylesheet(self.app, "explorer")

    def current_game(self) -> str:
        """The id of the game under the cursor, if any."""
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "visit":
            return bool(self.current_game())
        return super().check_action(action, parameters)

    def action_visit(self, area: str) -> None:
        self.follow(f"{area}:{self.current_game()}")

    def action_next_tab(self) -> None:
        self.query_one(Tabs).turn()

    def follow(self, route: str) -> None:
        if self.app.screen is self:  # A doubled key must not open it twice.
            self.tutor.go(route)

    def spelt(self, text: str) -> str:
        """The ASCII filter would turn ± into a bare +, which misstates a margin."""
        return text.replace("±", "+/-") if self.tutor.ascii else text

    def dialog_for(self, dialog: Dialog) -> BaseScreen:
        if dialog.title == CHOOSE_GAMES.label:
            return TickBox(dialog)
        if dialog.kind == "page":
            return NoteBox(dialog.text, title=dialog.title)
        return super().dialog_for(dialog)


class NoteBox(Notice):
    """A short text whose links can be reached by the keyboard."""

    AUTO_FOCUS = "Prose"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("slash", "app.go('search')", show=False)]

    def on_prose_followed(self, event: Prose.Followed) -> None:
        # The box closes first, so that one Esc always leads back to the screen beneath.
        if event.route.startswith("http"):
            return
        event.stop()
        if self.app.screen is self:
            app = self.tutor
            self.action_back()
            app.call_later(app.go, event.route)


class TickBox(Box):
    """The dialog for choosing games. It stays open while they are ticked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick", show=False),
        Binding("d", "done", show=False),
    ]

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog.text, title=dialog.title)
        self._dialog = dialog
        self._choices = Choices(self._lines(), vertical=True)

    def _lines(self) -> list[Option]:
        games = [
            Option(each.id, f"[{'✓' if each.detail == TICKED else ' '}] {each.label}")
            for each in self._dialog.options
            if each != DONE
        ]
        return [*games, Option(DONE.id, DONE.label, DONE.key)]

    def action_tick(self) -> None:
        self._choices.action_choose()

    def action_done(self) -> None:
        if DONE in self._dialog.options:
            self.dismiss(DONE.id)

    def action_choose(self, option: str) -> None:
        if option == DONE.id:
            self.action_done()
        elif self.app.screen is self:
            self.tutor.navigator.send(Choose(option))
            self._dialog = self.tutor.navigator.top.scene.dialog or self._dialog
            self._choices.set_choices(self._lines())
            self.query_one(Prose).update(self._dialog.text)


class GameNames(Painted):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"names--key"}

    _names: tuple[str, ...] = ()

    def show(self, fields: list[Field]) -> None:
        self._names = tuple(o.label for f in fields for o in f.options if o.id == f.value)
        self.display = bool(fields)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        half = canvas.width // 2
        for side, name in enumerate(self._names):
            x = canvas.put(side * half + 1, 0, f"{side + 1} ", self.part("names--key"))
            x = canvas.put(x, 0, clip(name, half - 6))
            canvas.put(x + 1, 0, "▾", self.part("names--key"))
            canvas.targets.append((Region(side * half, 0, half, 1), side))


class GamePairScreen(ExplorerScreen[S]):
    """A key, or a click on a name, changes either game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "change(0)", show=False),
        Binding("2", "change(1)", show=False),
        *GAME_BINDINGS,
    ]

    @property
    def pair(self) -> list[Field]:
        return [field for field in self.scene.fields if field.id in SIDES]

    def current_game(self) -> str:
        return self.pair[1].value

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        self.action_change(event.target)

    def action_change(self, side: int) -> None:
        if self.pair:
            question = f"Which game goes on the {('left', 'right')[side]}?"
            box = OneOf(question, self.pair[side].options)
            box.ask(lambda game: self.send(Fill(SIDES[side], game)))
