"""One search over the terms, articles, rules, laws, lessons, dates and sources."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tutor.app.destinations import SCREENS
from tutor.games import DEFAULT_GAME, Entry, all_games
from tutor.lessons.outline import outlines
from tutor.puzzles.themes import themes
from tutor.reference.articles import load_articles, without_pictures
from tutor.reference.content import family_tree, ideas, load_glossary, timeline, what_ifs
from tutor.reference.laws import Law, laws_for, load_laws
from tutor.reference.page import plain
from tutor.reference.pages import PLACES, TOOLS, article_text
from tutor.reference.sources import Notes, doubt_of, load_sources, weakest, with_doubt
from tutor.reference.text_index import MARK, TextIndex, words_of

MOST_RESULTS = 60

_MOST_WORDS = 12
_QUESTION = re.compile(r"## .*\?")
_NOTE = re.compile(r"\[\\\[\d+\\\]\]\(source:[^)]*\)")
_STOP_WORDS = re.compile(r"a|an|the|of|to|i|it|is|was|do|does|did|can|how|wh(?:o|y|at|en|ere)")
"""Words that make a query a question, and need not be in its answer."""


class Item(NamedTuple):
    kind: str
    title: str
    """It carries any mark of doubt, since a result shows only a part of the text."""
    text: str
    """Plain text."""
    route: str
    names: tuple[str, ...] = ()
    """What it is found by, if that is not just its title."""
    highlighted: tuple[str, ...] = ()
    """If found by its words: the text in pieces, of which every second is one of them."""


def search(query: str) -> list[Item]:
    """The best first: items with that very name, laws for a mishap that it describes, the rest."""
    typed = words_of(query)[:_MOST_WORDS]
    words = [word for word in typed if not _STOP_WORDS.fullmatch(word)] or typed
    items, index = load_index()
    found = [
        items[number]._replace(highlighted=tuple(text.split(MARK)))
        for number, text in index.with_all(words)
    ]
    by_route: dict[str, Item] = {}
    for item in (*_called(typed), *map(_law_item, laws_for(query)), *found):
        by_route.setdefault(item.route, item)
    return list(by_route.values())[:MOST_RESULTS]


def _called(words: list[str]) -> list[Item]:
    """The items whose name is these words, or their singular."""
    phrase = " ".join(words)
    return _by_name().get(phrase) or _by_name().get(phrase.removesuffix("s"), [])


@cache
def _by_name() -> dict[str, list[Item]]:
    items: dict[str, list[Item]] = {}
    for item in load_index()[0]:
        for name in filter(None, item.names or [item.title]):
            items.setdefault(" ".join(words_of(name)), []).append(item)
    return items


@cache
def load_index() -> tuple[list[Item], TextIndex]:
    laws = map(_law_item, load_laws().values())
    items = [*_terms_and_articles(), *_rules(), *laws, *_lessons(), *_dates_and_places()]
    items += _screens()
    entries = ((" ".join(item.names) or item.title, item.text, item.title) for item in items)
    return items, TextIndex(entries)


def _terms_and_articles() -> Iterator[Item]:
    for term in load_glossary().values():
        text = f"{plain(term.text)} French: {term.french}." if term.french else plain(term.text)
        names = (term.name, *term.french.split(","), *term.also)
        yield Item("Term", term.name, text, f"term:{term.id}", names)
    for article in load_articles().values():
        route = f"article:{article.id}"
        yield Item("Article", article.title, article.blurb, route)
        text = _NOTE.sub("", Notes().in_text(article_text(article)))
        paragraphs = without_pictures(text).split("\n\n")
        for before, paragraph in pairwise(["", *paragraphs]):
            # A heading that asks a question is found as the paragraph that answers it.
            question = (plain(before),) if _QUESTION.fullmatch(before) else ()
            if not _QUESTION.fullmatch(paragraph):
                yield Item("Article", article.title, plain(paragraph), route, question)


def _rules() -> Iterator[Item]:
    games = sorted(all_games(), key=lambda game: game.id != DEFAULT_GAME)
    for game in games:
        text = f"{game.summary} {game.caution} Its rules and score table."
        yield Item("Rules", game.name, text, f"rules:{game.id}", (game.name, f"{game.name} rules"))
    for idea in ideas().values():
        yield Item("Compare", idea.name, idea.text, f"compare:{idea.id}")
    for game in games:
        offered = {switch.key for switch in game.switches}
        for key, entry in game.entries.items():
            if entry.present or entry.details or key in offered:
                title = f"{game.name}: {_marked_title(entry)}"
                text = " ".join([entry.text, *(with_doubt(*each) for each in entry.details)])
                # The game is left out of the name, or its rules would outrank its article.
                yield Item("Rule", title, text, f"rule:{game.id}/{key}", (entry.title,))


def _marked_title(entry: Entry) -> str:
    doubtful = [why for _, why in entry.details if doubt_of(why)]
    if doubtful and not doubt_of(entry.evidence):
        return f"{entry.title} (partly {weakest(*doubtful).grade})"
    return with_doubt(entry.title, entry.evidence)


def _law_item(law: Law) -> Item:
    text = " ".join(each.text for each in (law.remedy, *law.others))
    return Item("Law", law.mishap, text, f"law:{law.id}", (law.mishap, law.id))


def _lessons() -> Iterator[Item]:
    for lesson in outlines().values():
        text = " ".join([lesson.summary, "Its steps:", "; ".join(s.title for s in lesson.steps)])
        names = (lesson.title, f"{lesson.title} lesson")
        yield Item("Lesson", lesson.title, text, f"lesson:{lesson.id}", names)


def _screens() -> Iterator[Item]:
    for screen in SCREENS:
        yield Item("Screen", screen.title, screen.help, screen.route)
    # As with a rule, the game or theme is left out of the name, so that its article comes first.
    for game in all_games():
        yield Item("Play", game.name, "", f"play:{game.id}", ("play a game",))
    topics = {g.id: g.name for g in all_games()} | {t.id: t.title for t in themes().values()}
    for key, title in topics.items():
        yield Item("Puzzles", title, "", f"puzzles:{key}", ("solve puzzles",))


def _dates_and_places() -> Iterator[Item]:
    for place, date in enumerate(timeline(), 1):
        title = with_doubt(f"{date.when}: {date.title}", date.evidence)
        yield Item("Date", title, plain(date.text), f"explorer:timeline/{place}")
    for member in family_tree():
        for relative in member.relatives:
            yield Item("Relative", relative.name, plain(relative.text), relative.more)
    for source in load_sources().values():
        yield Item("Source", source.short, f"{source.title} {source.read}", f"source:{source.id}")
    for route, (title, text) in (PLACES | TOOLS).items():
        yield Item("History", title, f"{text}.", route)
    for each in what_ifs().values():
        yield Item("Simulate", each.question, "", f"explorer:what-if/{each.id}")
