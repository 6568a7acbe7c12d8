"""The frame of a screen: its base class, the title bar and the footer of keys."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.cells import cell_len
from textual import events, on
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from tutor.app.scene import Option
from tutor.frontends.terminal.debounce import MOVING_KEYS, AllowsRepeats
from tutor.frontends.terminal.textual_private import ClosableScreen
from tutor.frontends.terminal.themes import add_stylesheet
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted, clip
from tutor.frontends.terminal.widgets.prose import Prose

if TYPE_CHECKING:
    from tutor.frontends.terminal.app import TutorApp

MIN_WIDTH, MIN_HEIGHT = 80, 24

_COMMON_ACTIONS = ("back", "help", "app.command_palette")
"""The actions that every screen has. They keep to the right of the footer, in this order."""
IF_ROOM = Binding.Group("if there is room")
"""For keys that give up their place in the footer rather than take a second row."""
_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "space": "Space", "ctrl+p": "^P", "tab": "Tab"}


class BaseScreen(ClosableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        if self.app.screen_stack:  # This is not Home, which needs neither sheet.
            add_stylesheet(self.app, "widgets")
            add_stylesheet(self.app, "screens")
        # Textual would add these after mounting, and then style and draw every widget again.
        breakpoints = self.app.HORIZONTAL_BREAKPOINTS, self.app.VERTICAL_BREAKPOINTS
        for size, steps in zip(self.app.size, breakpoints, strict=True):
            self.add_class([name for least, name in steps or () if size >= least][-1], update=False)

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # A change of theme has already restyled every screen.

    @property
    def tutor(self) -> "TutorApp":
        return cast("TutorApp", self.app)

    def dismiss(self, result: str | None = None) -> AwaitComplete:
        # A doubled key or click can ask twice, and the second would close the screen beneath.
        if self.app.screen is not self:
            return AwaitComplete()
        return super().dismiss(result)

    def action_back(self) -> None:
        self.dismiss()

    def action_page(self, direction: int) -> None:
        """Scroll the first thing that has more to show, wherever the focus is."""
        for widget in self.query(Widget):
            if widget.region and widget.allow_vertical_scroll and widget.max_scroll_y:
                rows = max(1, widget.size.height - 1)
                widget.scroll_relative(y=direction * rows, animate=False)
                return

    def focus_next(self, selector: str | type[Widget] = "*") -> Widget | None:
        return _highlight_first_link(super().focus_next(selector))

    def focus_previous(self, selector: str | type[Widget] = "*") -> Widget | None:
        return _highlight_first_link(super().focus_previous(selector))


def _highlight_first_link(widget: Widget | None) -> Widget | None:
    if isinstance(widget, Prose):
        widget.action_step_link(1)
    return widget


class Column(Vertical):
    """The middle of a screen, as wide as is easy to read. Menus and forms stand in one."""


class TitleBar(Painted):
    """The screen's title on the left and its subtitle on the right."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"title--sign", "title--name"}

    def on_mount(self) -> None:
        for name in ("title", "sub_title"):
            self.watch(self.screen, name, self.repaint, init=False)

    def paint(self, canvas: Canvas) -> None:
        aside = clip(self.screen.sub_title or "", canvas.width // 2)
        title = clip(self.screen.title or self.app.title, canvas.width - cell_len(aside) - 6)
        canvas.put(1, 0, "◆", self.part("title--sign"))
        canvas.put(3, 0, title, self.part("title--name"))
        canvas.put(canvas.width - cell_len(aside) - 1, 0, aside)


class KeyBar(AllowsRepeats, Painted):
    """The keys that work now, each of them a button. It takes a second row if it must."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"keys--key", "keys--off"}

    def __init__(self, other_keys: Callable[[], list[Option]] = list) -> None:
        """`other_keys` gives the options whose keys work although the screen does not bind them."""
        super().__init__()
        self._other_keys = other_keys
        self._shown: tuple[tuple[Binding, bool], ...] = ()

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._read_bindings, immediate=True)
        self._read_bindings(self.screen)

    def _read_bindings(self, screen: Screen[Any]) -> None:
        by_action: dict[str, tuple[Binding, bool]] = {}
        for active in screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, (active.binding, active.enabled))
        for option in self._other_keys():
            by_action[option.id] = (Binding(option.key, option.id, option.label), True)
        common = [by_action.pop(action) for action in _COMMON_ACTIONS if action in by_action]
        own = sorted(by_action.values(), key=lambda each: each[0].group == IF_ROOM)
        shown = (*own, *common)
        if shown != self._shown:
            self._shown = shown
            self.repaint()

    def _key_name(self, binding: Binding) -> str:
        return (
            binding.key_display or _KEY_NAMES.get(binding.key) or self.app.get_key_display(binding)
        )

    def paint(self, canvas: Canvas) -> None:
        canvas.extend(1)
        shown = dict(enumerate(binding for binding, _ in self._shown))

        def width_of(binding: Binding) -> int:
            return cell_len(f"{self._key_name(binding)} {binding.description}")

        def spare(gap: int) -> int:
            return canvas.width - 2 - sum(map(width_of, shown.values())) - gap * (len(shown) - 1)

        if spare(2) < 0:
            shown = {i: each for i, each in shown.items() if each.action != "app.command_palette"}
        if spare(1) < 0:
            shown = {i: each for i, each in shown.items() if each.group != IF_ROOM}
        gap = 2 if spare(2) >= 0 or spare(1) < 0 else 1
        x, y, slack = 1, 0, max(0, spare(gap))
        for index, binding in shown.items():
            width = width_of(binding)
            if binding.action in _COMMON_ACTIONS:
                x, slack = x + slack, 0
            if x + width > canvas.width:
                x, y = 1, y + 1
            off = None if self._shown[index][1] else self.part("keys--off")
            after = canvas.put(x, y, self._key_name(binding), off or self.part("keys--key"))
            canvas.put(after + 1, y, binding.description, off)
            canvas.targets.append((Region(x, y, width, 1), index))
            x += width + gap

    def takes_repeats(self, click: events.MouseEvent) -> bool:
        place = click.screen_offset - self.content_region.offset
        target = self._drawing(self.size.width).target_at(*place)
        return target is not None and self._shown[target][0].key in MOVING_KEYS

    def clicked(self, target: int) -> None:
        binding, enabled = self._shown[target]
        if enabled:
            self.app.simulate_key(binding.key)
