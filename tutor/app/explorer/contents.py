"""Finding a place in the explorer: its first screen with the family tree, and the search."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import unquote

from tutor.app.activity import AHEAD
from tutor.app.explorer.base import SEARCH, ExplorerActivity, search_route
from tutor.app.explorer.search import MOST_RESULTS, Item, load_index, search
from tutor.app.learner import Learner
from tutor.app.routes import address_of
from tutor.app.scene import Field, Markdown, Option, Scene
from tutor.engine import message
from tutor.games import load_game
from tutor.reference.articles import find_article
from tutor.reference.content import Member, Step, family_tree
from tutor.reference.pages import PLACES, TOOLS, member_text
from tutor.reference.sources import with_notes
from tutor.text import say

TREE = "explorer:tree"
"""The tree as a page of text."""
QUERY = "query"
_MORE = Option("more", "More results", "m")
_OPTIONS_AT_A_TIME = 12
_CONTEXT, _EXCERPT = 40, 160
"""The most characters before the first match, and in all."""


def _place(route: str) -> Option:
    title, about = (PLACES | TOOLS)["explorer" if route == TREE else route]
    return Option(route, title, detail=about)


_READ = Option("read", "Read", detail="Articles, rules, laws, glossary and sources")
_TO_READ = ("explorer:articles", TREE, "rules", "laws", "glossary", "explorer:sources")
_ENTRIES = (
    _place("explorer:tour")._replace(key="t"),
    _place("compare")._replace(id="compare:two"),
    Option("explorer:cards", "Try it", detail="The same cards, trick or shuffle, or what if"),
    _place("explorer:timeline"),
    _READ,
)


class TreeNode(NamedTuple):
    """A game, or the step to the next one. Relatives come straight after their trunk game."""

    role: Literal["trunk", "step", "relative"]
    name: str
    route: str
    about: Markdown
    game: str = ""
    """Its id, if it can be played."""
    year: str = ""
    grade: str = ""
    """Of most of its rules."""
    branch: str = ""
    """For a relative that descends from its trunk game: the name of its branch."""
    doubtful: bool = False
    """For a step: whether the descent is only argued from the rules."""


@dataclass(frozen=True, kw_only=True)
class ContentsScene(Scene):
    kind = "explorer.contents"

    tree: tuple[TreeNode, ...]
    year_grades: str
    """How certain the years on the trunk are."""


class Contents(ExplorerActivity):
    def draw(self) -> Scene:
        return ContentsScene(
            "History",
            "From Brusquembille to Bezique",
            options=_ENTRIES,
            tools=(SEARCH,),
            tree=tuple(_nodes()),
            year_grades=" or ".join(sorted({each.evidence.grade for each in family_tree()})),
        )

    def choose(self, option: str) -> None:
        if option == _READ.id:
            self.offer("", "Where to?", map(_place, _TO_READ), self.go)
        else:
            super().choose(option)


def _nodes() -> Iterator[TreeNode]:
    for member in family_tree():
        if member.step:
            yield _step_node(member.step)
        yield _game_node("trunk", member)
        yield from (_game_node("relative", each) for each in member.relatives)


def _game_node(role: Literal["trunk", "relative"], member: Member) -> TreeNode:
    grade = member.evidence.grade
    if role == "trunk" and member.game:
        rules = load_game(member.game).entries.values()
        grade = Counter(each.evidence.grade for each in rules if each.present).most_common()[0][0]
    about = with_notes(member_text(member), brief=True)
    return TreeNode(
        role, member.name, member.more, about, member.game, member.year, grade, member.branch
    )


def _step_node(step: Step) -> TreeNode:
    article = find_article(step.more.partition(":")[2])
    about = (
        f"**[{article.blurb}]({step.more})** Read what changed and what that does to the play, "
        f"or see the two [side by side](compare:{article.before}/{article.game})."
    )
    return TreeNode("step", step.label, step.more, about, article.game, doubtful=step.doubtful)


class SearchResult(NamedTuple):
    route: str
    category: str
    title: str
    excerpt: tuple[str, ...]
    """In pieces, of which every second is a word that was searched for."""


@dataclass(frozen=True, kw_only=True)
class SearchScene(Scene):
    kind = "explorer.search"

    results: tuple[SearchResult, ...]
    """All of them. The options are only the first few, since they are read aloud."""


class Search(ExplorerActivity):
    def __init__(self, learner: Learner, query: str = "") -> None:
        super().__init__(learner)
        self.fill(QUERY, unquote(query))
        if not query:  # Build the index while the reader is still typing.
            self.start(AHEAD, lambda _: load_index(), lambda _: None)

    @property
    def route(self) -> str:
        return search_route(self._query)

    def fill(self, field: str, value: str) -> None:
        self._query, self._offered = value, _OPTIONS_AT_A_TIME
        self._results = tuple(map(_result, search(value))) if value.strip() else ()

    def draw(self) -> Scene:
        count, text, subtitle = len(self._results), "", ""
        if not self._query.strip():
            text = say(message("history.search"))
        else:
            subtitle = f"{count} or more found" if count == MOST_RESULTS else f"{count} found"
            text = "" if count else say(message("history.nothing_found"))
        options = (
            Option(each.route, f"{each.category}: {each.title}", detail="".join(each.excerpt))
            for each in self._results[: self._offered]
        )
        return SearchScene(
            "Search",
            subtitle,
            text=text,
            fields=(Field(QUERY, "Search for", self._query),),
            options=tuple(options),
            tools=(_MORE,) if count > self._offered else (),
            results=self._results,
        )

    def choose(self, option: str) -> None:
        if option == _MORE.id:
            self._offered += _OPTIONS_AT_A_TIME
        else:
            self.go(option)


def _result(item: Item) -> SearchResult:
    route = item.route
    if item.kind == "Article" and (item.names or len(item.highlighted) > 1):
        route = address_of(route, {"at": item.text[:40]})
    return SearchResult(route, item.kind, item.title, _excerpt(*item.highlighted or [item.text]))


def _excerpt(before: str, *rest: str) -> tuple[str, ...]:
    if rest and len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].partition(" ")[2]
    pieces: list[str] = []
    room = _EXCERPT
    for piece in (before, *rest):
        if len(piece) > room:
            return (*pieces, piece[:room].rpartition(" ")[0] + "…")
        pieces.append(piece)
        room -= len(piece)
    return tuple(pieces)
