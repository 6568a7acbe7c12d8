"""The ways into practice: the menu, choosing what to practise, and strengths and weak spots."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.activities.puzzles.menu import Report, headline, reports, ways
from tutor.activities.puzzles.practice import Practice
from tutor.activities.puzzles.supply import Wish
from tutor.exercises.lessons.outline import outlines
from tutor.exercises.puzzles.bank import LEVELS
from tutor.exercises.puzzles.themes import KINDS, themes
from tutor.formats.markdown import literal
from tutor.games import DEFAULT_GAME, all_games, load_game
from tutor.ui.puzzles.player import PuzzleScreen
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.selector import Selector

_BAR = 5


class PracticeScreen(TutorScreen[None]):
    TITLE = "Puzzles"
    HELP = """\
**Next puzzle** picks one near your rating, which rises and falls with your first try at each.
A hint halves the credit. New to the game? Take **the graded path**.

A theme that you miss comes back ten minutes later in a new position, and then at longer and
longer gaps for as long as you get it right.
"""
    AUTO_FOCUS = "Choices"
    DEFAULT_CSS = stylesheet("practice_screen")

    def compose_body(self) -> ComposeResult:
        with Column():
            yield Prose(
                "Two kinds of puzzle: **can you declare?** and **what should you play?** Each "
                "answer comes with its reason, and a wrong card is played out on the table."
            )
            yield Choices(self._menu(), vertical=True, numbered=True)
            yield Prose(id="headline")

    def _menu(self) -> list[Choice]:
        return [
            *(Choice(way.name, way.label, detail=way.detail) for way in ways(self.tutor.profile)),
            Choice("choose", "Choose your own", detail="By game, kind, theme or difficulty"),
            Choice("strengths", "Strengths", detail="And weak spots, each with its lesson"),
        ]

    def on_screen_resume(self) -> None:
        menu = self.query_one(Choices)
        menu.gaps = (len(menu.choices) - 2,)
        menu.set_choices(self._menu(), menu.index)
        self.query_one("#headline", Prose).update(literal(headline(self.tutor.profile)))

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if self.app.screen is self:
            self.tutor.go(f"puzzles:{event.value}")


class ChooseScreen(TutorScreen[None]):
    TITLE = "Choose puzzles"
    HELP = (
        "**↑** and **↓** move between the lines, and **←** and **→** change one. Only choices that "
        "have puzzles are offered. When you have met them all, new ones are dealt for you."
    )
    AUTO_FOCUS = "#game"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "start", "Start")]
    DEFAULT_CSS = stylesheet("choose_screen")

    def compose_body(self) -> ComposeResult:
        games = [(game.id, game.name) for game in all_games() if Wish(game.id).matches()]
        with Column():
            yield Selector("Game", [*games, ("", "Any")], DEFAULT_GAME, id="game")
            yield Selector("Kind", [("", "Both"), *KINDS.items()], id="kind")
            yield Selector("Theme", [("", "Any")], id="theme")
            yield Selector("Difficulty", [("", "Follow my rating")], id="level")
            yield Choices([Choice("start", "Start", "Enter")])
            yield Prose()

    def on_mount(self) -> None:
        self.on_selector_changed()

    @property
    def wish(self) -> Wish:
        return Wish(*(self.query_one(f"#{field}", Selector).value for field in Wish._fields))

    def on_selector_changed(self) -> None:
        """Each line offers only what the lines above it leave."""
        wish = self.wish
        held = {name for each in Wish(wish.game, wish.kind).matches() for name in each.themes}
        offered = [(name, theme.title) for name, theme in themes().items() if name in held]
        self.query_one("#theme", Selector).set_options([("", "Any"), *offered], wish.theme)
        wish = self.wish
        levels = [(name, name.title()) for name in LEVELS if wish._replace(level=name).matches()]
        self.query_one("#level", Selector).set_options(
            [("", "Follow my rating"), *levels], wish.level
        )
        caution = load_game(wish.game).caution if wish.game else ""
        count = f"Puzzles in the bank: {len(self.wish.matches())}."
        self.query_one(Prose).update(f"{count}\n\n{literal(caution)}")

    def action_start(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(PuzzleScreen(Practice(self.tutor.profile, self.wish)))

    def on_choices_chosen(self) -> None:
        self.action_start()


class StrengthsScreen(TutorScreen[None]):
    TITLE = "Strengths and weak spots"
    HELP = (
        "Each theme links to its puzzles and to the lesson that teaches it. Click a link, or pick "
        "it with **←** and **→** and press **Enter**."
    )
    AUTO_FOCUS = "Prose"
    DEFAULT_CSS = stylesheet("strengths_screen")

    def compose_body(self) -> ComposeResult:
        yield Column(Prose())

    def on_screen_resume(self) -> None:
        parts = [literal(headline(self.tutor.profile))]
        for verdict, group in reports(self.tutor.profile).items():
            parts += [f"## {verdict}", _table(group)]
        self.query_one(Prose).update("\n\n".join(parts))


def _table(group: list[Report]) -> str:
    if not group[0].standing.tried:
        links = [f"[{theme.title}](puzzles:{theme.id})" for theme, _ in group]
        pairs = [" | ".join(links[at : at + 2]) for at in range(0, len(links), 2)]
        return "\n".join(["| | |", "|---|---|", *(f"| {pair} |" for pair in pairs)])
    rows = ["| Practise | Solved | Lesson |", "|---|---|---|"]
    for theme, standing in group:
        full = round(_BAR * standing.solved / standing.tried)
        solved = f"{'■' * full}{'·' * (_BAR - full)} {standing.solved}/{standing.tried}"
        lesson = f"[{literal(outlines()[theme.lesson].title)}](lesson:{theme.lesson})"
        rows.append(f"| [{theme.title}](puzzles:{theme.id}) | {solved} | {lesson} |")
    return "\n".join(rows)
