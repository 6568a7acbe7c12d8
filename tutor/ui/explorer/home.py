"""The explorer's first screen: what there is to do, and the family tree."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal
from textual.widgets import Label

from tutor.history.articles import find_article
from tutor.history.links import PLACES, TOOLS
from tutor.history.pages import member_text
from tutor.ui.explorer.base import GAME_KEYS, AboutGameScreen
from tutor.ui.explorer.tree import FamilyTree
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose


def _menu() -> dict[str, list[Choice]]:
    menu: dict[str, list[Choice]] = {"Read": [], "Compare": [], "Run": []}
    for route, (title, _) in (PLACES | TOOLS).items():
        compares = route.startswith(("compare", "laws"))
        row = "Run" if route in TOOLS else "Compare" if compares else "Read"
        if route != "explorer":
            menu[row].append(Choice(route, title.ljust(10)))
    return menu


class ExplorerScreen(AboutGameScreen):
    TITLE = "History"
    SUB_TITLE = "How Brusquembille grew into Bezique"
    AUTO_FOCUS = "FamilyTree"
    HELP = (
        "**↑ ↓** move along the trunk of the tree, and on up to the buttons. **→** reaches the "
        f"relatives. **Enter**, or a second click, opens the article. **r** opens the rules. "
        f"{GAME_KEYS}\n\n"
        + "\n".join(f"- **{title}.** {about}." for title, about in (PLACES | TOOLS).values())
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "visit('rules')", "Rules"),
        Binding("slash", "app.go('search')", "Search", key_display="/"),
    ]
    DEFAULT_CSS = stylesheet("explorer_screen")

    def compose_body(self) -> ComposeResult:
        for name, choices in _menu().items():
            with Center(), Horizontal():
                yield Label(name)
                yield Choices(choices)
        self._tree = FamilyTree()
        yield self._tree
        yield Center(Prose(self._about()), id="about")

    def current_game(self) -> str:
        return self._tree.spot.member.game

    def _about(self) -> str:
        spot = self._tree.spot
        if not spot.is_step:
            return member_text(spot.member)
        article = find_article(spot.route.partition(":")[2])
        return (
            f"**[{article.summary}]({spot.route}).** Read what changed and what that does to the "
            f"play, [compare the two games](compare:{article.before}/{article.game}), or "
            f"[watch them play the same shuffle](explorer:tables/{article.before}/{article.game})."
        )

    def on_family_tree_moved(self) -> None:
        self.query_one(Prose).update(self._about())
        self.refresh_bindings()

    def on_family_tree_opened(self, event: FamilyTree.Opened) -> None:
        if self.app.screen is self:
            self.tutor.go(event.route)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self.tutor.go(event.value)
