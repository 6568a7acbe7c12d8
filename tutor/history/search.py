"""One search over the whole reference. It ignores case and accents."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from tutor.games import DEFAULT_GAME, all_games
from tutor.history.articles import load_articles
from tutor.history.folding import words_of
from tutor.history.glossary import load_glossary
from tutor.history.laws import load_laws
from tutor.history.links import PLACES, TOOLS
from tutor.history.pages import article_text
from tutor.history.pictures import without_pictures
from tutor.history.sources import load_sources
from tutor.history.tables import family_tree, ideas, timeline, what_ifs

MOST_RESULTS = 60
MOST_WORDS = 12

_LINK = re.compile(r"\[((?:\\.|[^\]])*)\]\([^)]*\)")
_MARKS = re.compile(r"^(?:#+|-|>) |[*`|\\]|-{3,}", re.MULTILINE)


class Item(NamedTuple):
    kind: str
    title: str
    text: str
    """Plain text."""
    route: str
    names: tuple[str, ...] = ()
    """Other names, which count as much as the title."""


def plain(markdown: str) -> str:
    """The words of the Markdown that the reference is written in."""
    return " ".join(_MARKS.sub("", _LINK.sub(r"\1", markdown)).split())


def search(query: str) -> list[Item]:
    """The items in which each word of the query begins a word, the best first."""
    typed, wanted = " " + " ".join(words_of(query[:200])[:MOST_WORDS]), _wanted(query)
    if not wanted:
        return []
    ranked = []
    for item, names, everything in _index():
        if all(f" {word}" in everything for word in wanted):
            named = sum(min(2, sum(f" {word}" in name for name in names)) for word in wanted)
            phrase = " " + " ".join(wanted)
            exact = f"{typed} " in names or f"{phrase} " in names
            ranked.append(((not exact, -named, typed not in everything), item))
    ranked.sort(key=lambda pair: pair[0])
    best_by_route: dict[str, Item] = {}
    for _, item in ranked:
        best_by_route.setdefault(item.route, item)
    return list(best_by_route.values())[:MOST_RESULTS]


def first_match(words: list[str], query: str) -> int | None:
    """The place of the first of `words`, as they are written, that the query finds."""
    return next((place for place, word in enumerate(words) if matches(word, query)), None)


def matches(word: str, query: str) -> bool:
    return any(part.startswith(_wanted(query)) for part in words_of(word))


def _wanted(query: str) -> tuple[str, ...]:
    """The words to look for. A plural stands for its singular, which begins them both."""
    words = words_of(query[:200])[:MOST_WORDS]
    return tuple(re.sub(r"(?<=[a-z]{2}[^s\d])s$", "", word) for word in words)


@cache
def _index() -> list[tuple[Item, list[str], str]]:
    def spaced(text: str) -> str:
        return f" {' '.join(words_of(text))} "

    return [
        (item, names, "".join([*names, spaced(item.text)]))
        for item in _items()
        for names in [[spaced(name) for name in (item.title, *item.names)]]
    ]


def _items() -> Iterator[Item]:
    """In the order that equally good results are listed."""
    return chain(_terms_and_articles(), _rules(), _laws(), _dates_and_places())


def _terms_and_articles() -> Iterator[Item]:
    for term in load_glossary().values():
        text = f"{plain(term.text)} French: {term.french}." if term.french else plain(term.text)
        names = (*term.french.split(","), *term.also)
        yield Item("Term", term.name, text, f"term:{term.id}", names)
    for article in load_articles().values():
        route = f"article:{article.id}"
        yield Item("Article", article.title, f"{article.summary}.", route)
        for paragraph in without_pictures(article_text(article)).split("\n\n"):
            yield Item("Article", article.title, plain(paragraph), route)


def _rules() -> Iterator[Item]:
    games = sorted(all_games(), key=lambda game: game.id != DEFAULT_GAME)
    for game in games:
        text = f"{game.summary} {game.caution} Its rules and score table."
        yield Item("Rules", game.name, text, f"rules:{game.id}")
    for idea in ideas().values():
        yield Item("Compare", idea.name, idea.text, f"compare:{idea.id}")
    for game in games:
        offered = {switch.key for switch in game.switches}
        for key, entry in game.entries.items():
            if entry.present or entry.details or key in offered:
                texts = [entry.text, f"[{entry.evidence.label}]", *(d.text for d in entry.details)]
                title = f"{game.name}: {entry.title}"
                yield Item("Rule", title, " ".join(texts), f"rule:{game.id}/{key}", (entry.title,))


def _laws() -> Iterator[Item]:
    for law in load_laws().values():
        text = " ".join(each.text for each in (law.remedy, *law.others))
        yield Item("Law", law.mishap, text, f"law:{law.id}", (law.id,))


def _dates_and_places() -> Iterator[Item]:
    for place, date in enumerate(timeline(), 1):
        text = f"[{date.evidence.label}] {plain(date.text)}"
        yield Item("Date", f"{date.when}: {date.title}", text, f"explorer:timeline/{place}")
    for member in family_tree():
        for relative in member.relatives:
            yield Item("Relative", relative.name, plain(relative.text), relative.more)
    for source in load_sources().values():
        yield Item("Source", source.short, f"{source.title} {source.read}", f"source:{source.id}")
    for route, (title, text) in (PLACES | TOOLS).items():
        yield Item("History", title, f"{text}.", route)
    for each in what_ifs().values():
        yield Item("Simulate", each.question, "", f"explorer:what-if/{each.id}")
