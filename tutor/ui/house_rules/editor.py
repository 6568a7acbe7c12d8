"""Setting the switches of one set of house rules."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tutor.activities import house_rules
from tutor.activities.house_rules import RuleSet
from tutor.engine.errors import InputError
from tutor.formats.markdown import literal
from tutor.games import Game, all_games, load_game, topics, with_options
from tutor.progress.names import BadNameError
from tutor.ui.dialogs import Prompt, make_sure
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.selector import Selector

_LABEL_WIDTH = 26


class EditorScreen(TutorScreen[None]):
    TITLE = "House rules"
    HELP = (
        "Choose the game to start from, then turn the switches. The box below says what the "
        "switch in hand means, and where that rule comes from. Enter names and saves the set."
    )
    AUTO_FOCUS = "#game"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "save", "Name and save")]
    DEFAULT_CSS = stylesheet("editor_screen")

    def __init__(self, old: RuleSet | None = None) -> None:
        super().__init__()
        self.old = old
        self.game = self._at_first = old.game if old else load_game()
        self.sub_title = old.label if old else "New set"

    def compose_body(self) -> ComposeResult:
        games = [(game.id, game.name) for game in all_games()]
        with Column():
            yield Selector("Start from", games, self.game.id, id="game", label_width=_LABEL_WIDTH)
            yield VerticalScroll(*self._switches(), id="switches", can_focus=False)
            yield Prose(id="meaning", classes="-note")

    def _switches(self) -> list[Selector]:
        return [
            Selector(
                topics()[key].title,
                [(usual, f"{name} (as usual)"), *others],
                self.game.options.get(key, usual),
                id=key,
                label_width=_LABEL_WIDTH,
            )
            for key, ((usual, name), *others) in house_rules.switches(self.game).items()
        ]

    async def on_selector_changed(self, event: Selector.Changed) -> None:
        key = event.selector.id or ""
        if key == "game":
            self.game = load_game(event.value)
            switches = self.query_one("#switches")
            await switches.remove_children()
            await switches.mount_all(self._switches())
        elif event.selector.is_attached:
            try:
                self.game = with_options(self.game.id, self.game.options | {key: event.value})
            except InputError as error:
                self.tutor.tell(f"That cannot be: {error.cause}.", error=True)
                options = event.selector.options
                event.selector.set_options(options, self.game.options.get(key))
        self._explain(key)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, Selector):
            self._explain(event.widget.id or "")

    def _explain(self, key: str) -> None:
        self.query_one("#meaning", Prose).update(_meaning(self.game, key))

    def action_save(self) -> None:
        name = self.old.label if self.old else house_rules.suggested_name(self.tutor.profile)
        prompt = Prompt("What shall these rules be called?", name, self._name_problem)
        self.app.push_screen(prompt, self._save)

    def _name_problem(self, name: str) -> str | None:
        try:
            house_rules.free_name(self.tutor.profile, name, self.old)
        except BadNameError as error:
            return str(error)
        return None

    def _save(self, name: str | None) -> None:
        if name is None:
            return
        try:
            house_rules.save(self.tutor.profile, name, self.game, self.old)
        except BadNameError as error:  # another copy has just taken it
            self.tutor.tell(str(error), error=True)
        else:
            self.dismiss()

    def action_back(self) -> None:
        if self.game.options == self._at_first.options:
            self.dismiss()
        else:
            make_sure(
                self.app, "Leave without saving these switches?", "Leave", "Stay", self.dismiss
            )


def _meaning(game: Game, key: str) -> str:
    if key not in game.entries:
        return literal(f"{game.summary} {game.caution}")
    entry = game.entries[key]
    return f"{literal(entry.text)} *({entry.evidence.label})*"
