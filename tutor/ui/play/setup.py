"""Choosing a game and who plays it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.activities import house_rules
from tutor.activities.play.saves import Keeper
from tutor.activities.play.setup import Setup, Table, company_for, tables_for
from tutor.formats.markdown import literal
from tutor.games import DEFAULT_GAME, Game
from tutor.players.roster import ABOUT, STRENGTHS
from tutor.progress import settings
from tutor.ui.play.screen import PlayScreen
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.selector import Selector

_VARIANT = "variant"
"""The key of a rule set that was handed to this screen and has no name."""


class SetupScreen(TutorScreen[None]):
    TITLE = "New game"
    HELP = (
        "Up and down choose a line, left and right change it, and **Enter** deals. To play with "
        "your own rules, make a set under **House rules**: it then appears among the games. "
        "Every game is saved as you play, and is listed under **Saved games**."
    )
    AUTO_FOCUS = "#game"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "deal", "Deal"),
        Binding("s", "app.go('games')", show=False),
        Binding("r", "app.go('house-rules')", show=False),
    ]
    DEFAULT_CSS = stylesheet("setup_screen")

    def __init__(self, key: str = "", variant: Game | None = None) -> None:
        super().__init__()
        self._key, self._variant = _VARIANT if variant else key, variant
        self._games: dict[str, Game] = {}

    def compose_body(self) -> ComposeResult:
        profile = self.tutor.profile
        strengths = [(name, name.title()) for name in STRENGTHS]
        key = self._key or settings.get(profile, "play.game", DEFAULT_GAME)
        warnings = self.tutor.preferences.warnings
        with Column():
            yield Selector("Game", self._read_games(), key, id="game")
            yield Selector("Players", [(Table(), "")], id="table")
            yield Selector("People", [("", "")], id="company")
            strength = settings.get(profile, "play.strength", STRENGTHS[0])
            yield Selector("Computer", strengths, strength, id="strength")
            yield Selector("Blunder warning", [(True, "On"), (False, "Off")], warnings, id="warn")
            yield Choices(
                [
                    Choice("", "Deal", "Enter"),
                    Choice("games", "Saved games", "s"),
                    Choice("house-rules", "House rules", "r"),
                ]
            )
            yield Prose(id="about")

    def _read_games(self) -> list[tuple[str, str]]:
        choices = house_rules.choices(self.tutor.profile)
        self._games = {each.key: each.game for each in choices}
        labels = [(each.key, each.label) for each in choices]
        if self._variant:
            self._games[_VARIANT] = self._variant
            labels.append((_VARIANT, f"{self._variant.short_name}, as you changed it"))
        return labels

    def _line(self, name: str) -> Selector:
        return self.query_one(f"#{name}", Selector)

    def on_screen_resume(self) -> None:
        self._line("game").set_options(self._read_games(), self._line("game").value)
        self._follow_choices()

    def on_selector_changed(self, event: Selector.Changed) -> None:
        if event.selector.id == "warn":
            self.tutor.prefer(warnings=event.value)
        self._follow_choices()

    def _follow_choices(self) -> None:
        """Offer only what the chosen game allows, and describe it."""
        game = self._games[self._line("game").value]
        table, company = self._line("table"), self._line("company")
        table.set_options([(each, each.label) for each in tables_for(game.rules)], table.value)
        company.set_options(company_for(table.value).items(), company.value)
        computers = any(self._setup().players)
        self._line("strength").disabled = not computers

        about = [f"{literal(game.summary)} [Its rules](rules:{game.id})."]
        if game.caution:
            about[0] += f" *{literal(game.caution)}*"
        if game.switched:
            changes = (game.entries[key] for key in game.switched)
            listed = "; ".join(f"{each.title.lower()}: {each.short}" for each in changes)
            about.append(f"**House rules:** {literal(listed)}.")
        strength = self._line("strength").value
        if computers:
            about.append(f"**{strength.title()}.** {literal(ABOUT[strength])}")
        self.query_one("#about", Prose).update("\n\n".join(about))

    def _setup(self) -> Setup:
        rules = self._games[self._line("game").value].rules
        return Setup(rules, *(self._line(name).value for name in ("table", "company", "strength")))

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if event.value:
            self.tutor.go(event.value)
        else:
            self.action_deal()

    def action_deal(self) -> None:
        if self.app.screen is not self:
            return
        self._follow_choices()
        profile, setup = self.tutor.profile, self._setup()
        if self._line("game").value != _VARIANT:
            settings.put(profile, "play.game", self._line("game").value)
        settings.put(profile, "play.strength", setup.strength)
        self.app.switch_screen(PlayScreen(setup.begin(), Keeper(profile)))
