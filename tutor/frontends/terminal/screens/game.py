"""The screen of a game, and of a set deal."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll

from tutor.app.navigator import Visit
from tutor.app.play.game import GameScene
from tutor.app.scene import Choose, Option, Resume
from tutor.frontends.terminal.dialogs import OneOf
from tutor.frontends.terminal.table_screen import TableScreen
from tutor.frontends.terminal.themes import ROOMY
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.frontends.terminal.widgets.table import CardTable

_SECOND_PANEL = 20
"""Columns that a screen needs, beyond being roomy, to show both panels."""
_HELP = """\
Reach a card with **← →** or the key beneath it and press **Enter**, or click it. When you may
declare, **Space**, **Enter** or a click selects a card, and **Enter** then declares. One card is
enough to stand for its combination. **↓** reaches the buttons. A whole game is saved after every
move.

| | |
|---|---|
| **d**, **e**, **p** | Declare the best on offer; exchange the seven; pass |
| **w** | Claim the game, where the rules have a claim |
| **h** | A hint. Again: each card's cost, the plan and the threat. Again: every choice, and why |
| **v** | Compare any two choices: what each leads to |
| **u** | Take back your last move |
| **s**, **l** | The score sheet; the last trick |
| **c** | Show or hide a panel: how many of each card you have not seen (· is none), and the \
odds of both players' combinations |
| **m** | More: the crib, the rules in force, reviews, sending, export, blunder warnings |

A card's letters say what it has scored in: **m** marriage, **s** sequence; **b** bezique, **B**
double, **T** triple, **U** quadruple, **V** quintuple; **4** a four, **F** four in trumps, **5**
five in trumps, **8** eight of a rank. In the key, **+** waits to be declared, and **~** would score
again with the card named.
"""
_DECLARE_KEYS = {
    "d": " Press **d**, or select the cards and press Enter.",
    "e": " Press **e**.",
}
"""By the key of the first option, which is the recommended one: what follows the prompt."""


class GameScreen(TableScreen[GameScene]):
    HELP = _HELP
    AUTO_FOCUS = ""
    GREYS_KEYS = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("u", "choose('undo')", "Undo"),
        Binding("s", "choose('sheet')", "Score"),
        Binding("c", "unseen", "Cards"),
        Binding("m", "more", "More"),
        Binding("v", "choose('compare')", show=False),
        Binding("l", "choose('last')", show=False),
        Binding("r", "choose('review')", show=False),
        Binding("x", "choose('export')", show=False),
        Binding("n", "next", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.table, self.buttons = CardTable(), Choices(id="buttons")
        self.picker = self.table
        self.news, self.prompt = Prose(id="news"), Prose(id="prompt")
        self.unseen, self.sheet = Prose(id="unseen"), Prose(id="sheet")
        self.messages = VerticalScroll(
            self.news, self.prompt, self.buttons, id="messages", can_focus=False
        )
        self._drawn: object = None

    def compose_body(self) -> ComposeResult:
        yield self.table
        yield Horizontal(self.messages, self.unseen, self.sheet, id="below")

    def choices(self, scene: GameScene) -> list[Option]:
        """Each declaration has a button of its own, unless the learner is asked to find it."""
        return super().choices(scene) if scene.stage == "asking" else list(scene.options)

    def draw(self, scene: GameScene) -> None:
        self._show_panels(scene)
        main = scene.table, scene.text, scene.prompt, scene.options
        if main == self._drawn:
            return  # a page has opened or closed, and the cursor stays where it is
        self._drawn = main
        assert scene.table
        self.set_class(scene.stage == "count", "-counting")
        self.table.detail = scene.detail
        self.table.show(scene.table, scene.picking)
        self.news.show(scene.text)
        self.show_options(scene, fresh=True)
        words = scene.detail.text if scene.detail else scene.prompt
        self.prompt.show(words + _keys_for(scene), scene.tone)
        self.messages.scroll_end(animate=False)  # if all cannot fit, the oldest news gives way

    def _show_panels(self, scene: GameScene) -> None:
        """The unseen cards if the scene has them, and the scores if there is room."""
        panels = {panel.id: panel.text for panel in scene.panels}
        self.unseen.show(panels.get("to-come", ""))
        needed = ROOMY + (_SECOND_PANEL if self.unseen.display else 0)
        self.sheet.display = self.app.size.width >= needed and scene.stage != "count"
        self.sheet.update(panels["scores"] if self.sheet.display else "")

    def on_resize(self) -> None:  # type: ignore[override]
        self._show_panels(self.scene)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hint":
            action, parameters = "choose", ("hint",)
        return super().check_action(action, parameters)

    def action_hint(self) -> None:
        self.send(Choose("choices" if self.scene.detail else "hint"))

    def action_unseen(self) -> None:
        self.tutor.prefer(unseen=not self.tutor.preferences.unseen)
        self.send(Resume())
        # Keep the prompt in view, once the text has been wrapped to its new width.
        self.call_after_refresh(self.messages.scroll_end, animate=False)

    def action_next(self) -> None:
        if self.scene.stage in ("over", "count"):
            self.send(Choose(self.scene.options[0].id))

    def action_more(self) -> None:
        choices = [Option(tool.id, tool.detail) for tool in self.scene.tools if tool.detail]
        OneOf("What would you like?", choices, title="More").ask(self.action_choose)


def _keys_for(scene: GameScene) -> str:
    if scene.stage == "asking":
        return " *Space selects, Enter declares.*"
    if scene.stage == "declare":
        return _DECLARE_KEYS.get(scene.options[0].key, "")
    if not any(tool.id == "choices" for tool in scene.tools):
        return ""
    return {"hint": " *h: costs*", "costs": " *h: every choice*"}.get(scene.stage, "")


class SetDealScreen(GameScreen):
    HELP = """\
Play the tricks as in a game. Nothing is said until they are over. Then each decision is judged on
what you could see, so good luck cannot save a mistake, nor bad luck spoil a good plan. Any card
that is about as good as the best will do.

| | |
|---|---|
| **c** | Show or hide the cards that you have not seen, and the odds of each combination |
| **h** | A hint at the kind of plan. The deal then counts as solved with help |
| **u** | Start again, with the same cards |
| **d**, **e**, **p** | Declare the best on offer; exchange the seven; pass |
"""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("u", "choose('retry')", "Again")]

    def draw(self, scene: GameScene) -> None:
        super().draw(scene)
        if scene.stage == "count":  # The plan is read from its top.
            self.call_after_refresh(self.messages.scroll_home, animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("hint", "unseen", "more") and not self.scene.tools:
            return False
        return parameters != ("sheet",) and super().check_action(action, parameters)
