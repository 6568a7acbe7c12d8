"""What the explorer's activities share: notes, links, the lineage, and choosing games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.scene import Field, Option, Panel, Scene
from tutor.engine import InputError, message
from tutor.engine.errors import quoted
from tutor.games import Game, all_games, lineage
from tutor.reference.page import LINK, blocks, brief_name, plain
from tutor.reference.sources import Notes, find_source, source_address
from tutor.text import say

LINKS, SEARCH = Option("links", "Links"), Option("search", "Search", "/")
CHOOSE_GAMES, DONE = Option("choose-games", "Choose games", "g"), Option("done", "Done", "d")
PLAY = Option("play", "Play it", "g")
TICKED = "ticked"
SIDES = ("first", "second")
"""The ids of the fields for a pair of games."""
STAGE = "stage"
"""The hidden field that moves to a game of the lineage."""


class Stage(NamedTuple):
    """A game in the strip along the top of the tour and of Compare."""

    id: str
    name: str
    current: bool


def stages(games: Sequence[Game]) -> tuple[Stage, ...]:
    ids = {game.id for game in games}
    return tuple(Stage(game.id, brief_name(game), game.id in ids) for game in lineage(whole=True))


def annotated(scene: Scene) -> Scene:
    """The scene with its citations numbered, and their list as a panel."""
    notes = Notes()
    text = notes.in_text(scene.text)
    comparison = scene.comparison and notes.in_table(scene.comparison)
    prompt = notes.in_text(scene.prompt)
    panels = (Panel("notes", "Notes", listed),) if (listed := notes.markdown()) else ()
    return replace(scene, text=text, comparison=comparison, prompt=prompt, panels=panels)


def search_route(query: str) -> str:
    return f"search:{quote(query, safe=' ')}" if query else "search"


def read_number(written: str) -> int:
    if not (written.isdecimal() and len(written) < 10):
        raise InputError(f"this link has {quoted(written)} in place of a number")
    return int(written)


def address_to_open(link: str) -> str | None:
    """The only links that may lead out of the app are the addresses in its own bibliography."""
    return source_address(link)


def links_in(markdown: str) -> tuple[Option, ...]:
    """Each place that the text links to, once. A citation is named after its source."""
    found: dict[str, str] = {}
    for words, route in LINK.findall(markdown):
        scheme, _, name = route.partition(":")
        label = f"Source: {find_source(name).short}" if scheme == "source" else plain(words)
        found.setdefault(route, label)
    return tuple(Option(route, label) for route, label in found.items())


def game_options(games: Iterable[Game]) -> tuple[Option, ...]:
    return tuple(Option(game.id, game.name) for game in games)


def pair_fields(
    labels: Sequence[str], games: Sequence[Game], choices: Iterable[Iterable[Game]]
) -> tuple[Field, ...]:
    return tuple(
        Field(side, label, game.id, game_options(offered))
        for side, label, game, offered in zip(SIDES, labels, games, choices, strict=True)
    )


class ExplorerActivity(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def choose(self, option: str) -> None:
        """Links and Search are for `--plain`, which has nothing to click."""
        if option == LINKS.id:
            scene = self.draw()
            text = blocks(scene.text, scene.prompt, *(panel.text for panel in scene.panels))
            self.offer(LINKS.label, "", links_in(text), self._follow)
        elif option == SEARCH.id:
            self.prompt(SEARCH.label, say(message("history.search")), "", self._search)
        else:
            self.go(option)

    def _follow(self, route: str) -> None:
        if address := source_address(route):
            self.tell(address)
        else:
            self.go(route)

    def _search(self, query: str) -> None:
        if query:
            self.go(search_route(query))

    def stage_of(self, game: str) -> int:
        ids = [each.id for each in lineage(whole=True)]
        if game not in ids:
            raise InputError(f"the lineage has no game called {quoted(game)}")
        return ids.index(game)

    def choose_games(self, games: Sequence[Game], then: Callable[[list[Game]], object]) -> None:
        """Tick games until Done. `then` gets two or more, always in the family's order."""
        ids = {game.id for game in games}

        def answered(choice: str) -> None:
            if choice == DONE.id:
                then([game for game in all_games() if game.id in ids])
            else:
                self.choose_games([game for game in all_games() if game.id in ids ^ {choice}], then)

        options = [Option(g.id, g.name, detail=TICKED if g.id in ids else "") for g in all_games()]
        if len(ids) >= 2:
            text, options = message("history.ticking.enough", count=len(ids)), [DONE, *options]
        else:
            text = message("history.ticking.few")
        self.offer(CHOOSE_GAMES.label, say(text), options, answered)

    def play(self, game: Game) -> None:
        """Offer a new game under exactly these rules."""
        from tutor.app.play.new_game import new_game_with

        self.open(new_game_with(self.learner, game.rules))
