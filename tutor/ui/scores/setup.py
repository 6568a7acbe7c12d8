"""Starting a score sheet: the rules, the players and the first dealer."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tutor.activities.house_rules import RuleSet
from tutor.activities.scores.sheet import Sheet
from tutor.engine import Rules
from tutor.engine.deal import seating_for
from tutor.engine.errors import fold
from tutor.formats.markdown import literal
from tutor.progress import settings
from tutor.progress.names import LONGEST, tidy
from tutor.ui.scores.keeper import KeeperScreen
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.selector import Selector

RULES_SETTING, _NAMES_SETTING = "scores.rules", "scores.names"
_MOST_PLAYERS = 5


class NewSheetScreen(TutorScreen[None]):
    TITLE = "Score keeper"
    SUB_TITLE = "New game"
    HELP = "Name the players in playing order, cut for the deal, and press Enter."
    AUTO_FOCUS = "#rules"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "start", "Start")]
    DEFAULT_CSS = stylesheet("new_sheet_screen")

    def __init__(self, rule_sets: list[RuleSet], chosen: str) -> None:
        super().__init__()
        self._rule_sets = {each.key: each for each in rule_sets}
        self._rules = Selector("Rules", [(r.key, r.label) for r in rule_sets], chosen, id="rules")
        self._table = Selector("Players", _tables(self._rule_set.game.rules), id="table")
        self._dealer = Selector("First dealer", [(0, "")], id="dealer")

    @property
    def _rule_set(self) -> RuleSet:
        return self._rule_sets[self._rules.value]

    @property
    def _names(self) -> tuple[str, ...]:
        fields = list(self.query(Input))[: self._table.value[0]]
        return tuple(tidy(field.value) or field.placeholder for field in fields)

    def compose_body(self) -> ComposeResult:
        yield Column(*self._lines())

    def _lines(self) -> ComposeResult:
        yield self._rules
        yield self._table
        last: list[object] = settings.get(self.tutor.profile, _NAMES_SETTING, [])
        for seat in range(_MOST_PLAYERS):
            name = tidy(str(last[seat]))[:LONGEST] if seat < len(last) else ""
            field = Input(name, max_length=LONGEST, compact=True)
            yield Horizontal(Label(f"Player {seat + 1}"), field)
        yield self._dealer
        yield Choices([Choice(None, "Start", "Enter")])
        yield Prose()

    def on_mount(self) -> None:
        self._arrange()

    def on_selector_changed(self, event: Selector.Changed) -> None:
        if event.selector is self._rules:
            self._table.set_options(_tables(self._rule_set.game.rules), self._table.value)
        self._arrange()

    def on_input_changed(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        players, paired = self._table.value
        for seat, row in enumerate(self.query(Horizontal)):
            row.display = seat < players
        seats = seating_for(self._rule_set.game.rules, players).titles()
        for field, stand_in in zip(self.query(Input), seats, strict=False):
            field.placeholder = stand_in
        self._dealer.set_options(enumerate(self._names), self._dealer.value)
        game = self._rule_set.game
        notes = [game.entries["cut"].text, game.entries["target"].text, game.caution]
        notes += ["Players 1 and 2 are partners, against 3 and 4."] * paired
        self.query_one(Prose).update(literal(" ".join(notes)))

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_choices_chosen(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        names, rule_set, profile = self._names, self._rule_set, self.tutor.profile
        if self.app.screen is not self:
            return
        if len(set(map(fold, names))) < len(names):
            self.tutor.tell("Two players have the same name. Tell them apart.", error=True)
            return
        with profile.transaction():
            settings.put(profile, RULES_SETTING, rule_set.key)
            settings.put(profile, _NAMES_SETTING, [tidy(each.value) for each in self.query(Input)])
        paired, dealer = self._table.value[1], self._dealer.value
        sheet = Sheet(rule_set.game.rules, rule_set.label, names, paired, dealer)
        self.app.switch_screen(KeeperScreen(sheet))


def _tables(rules: Rules) -> list[tuple[tuple[int, bool], str]]:
    singly = [((players, False), str(players)) for players in rules.players]
    return singly + [((4, True), "4, in pairs")] * rules.pairs
