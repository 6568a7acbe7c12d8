"""Every page of the reference by its route, and whether a link leads to one."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, permutations

from tutor.engine.errors import InputError, look_up, quoted
from tutor.games import Game, all_games, fill, game_ids, load_game, topics
from tutor.reference import compare_pages, laws, rule_pages
from tutor.reference.articles import (
    KINDS,
    Article,
    draw_examples,
    fill_figures,
    find_article,
    load_articles,
    quoted_runs,
)
from tutor.reference.compare_pages import read_games, read_pair
from tutor.reference.content import (
    Member,
    Term,
    family_tree,
    find_term,
    find_what_if,
    ideas,
    load_glossary,
    timeline,
    what_ifs,
)
from tutor.reference.differences import mismatch, require_match
from tutor.reference.page import Page, blocks, caution, game_in_route
from tutor.reference.sources import KINDS as SOURCE_KINDS
from tutor.reference.sources import Source, cite, find_source, load_sources, with_notes
from tutor.text.markdown import literal

_GRID_LINK = re.compile(r"\]\((compare:[\w-]+(?:/[\w-]+){2,})\)")
SCHEMES = (
    *("explorer", "article", "rules", "rule", "term"),
    *("source", "compare", "glossary", "law", "laws"),
)

PLACES = {
    "explorer": ("Family tree", "The five games and their relatives"),
    "explorer:timeline": ("Timeline", "Three centuries, date by date"),
    "explorer:articles": ("Articles", "Each game, each step between two, and the disputes"),
    "rules": ("Rules", "Complete rules and score tables for every game"),
    "glossary": ("Glossary", "The terms of play, with their French"),
    "explorer:sources": ("Sources", "The bibliography, and what was read at first hand"),
    "compare": ("Compare", "Any games side by side, step by step"),
    "compare:ideas": ("One idea", "Follow the marriage, the seven or the ten through the games"),
    "laws": ("Laws", "Compare what the books rule when something goes wrong at the table"),
}
"""The places to read and compare, by route: a title and a sentence."""

TOOLS = {
    "explorer:tour": ("The tour", "Play your way from Brusquembille to Bezique, in ten minutes"),
    "explorer:cards": ("Same cards", "See what each game lets you declare with the same cards"),
    "explorer:trick": ("Same trick", "See who wins one trick in each game, and what it is worth"),
    "explorer:tables": ("Same shuffle", "Watch one shuffle played under two games, trick by trick"),
    "explorer:what-if": ("What if", "Switch a rule and simulate what it does to the game"),
    "crib": ("Crib", "Make a crib sheet: any game on one page, to keep by you or to print"),
}
"""Likewise, the places that are interactive, and so are not in the export."""


def page_for(route: str) -> Page:
    """Raises `InputError` if the route names no page."""
    page = _page_with_grades(route)
    return page._replace(text=with_notes(page.text))


def _page_with_grades(route: str) -> Page:
    if route in _FIXED:
        return _FIXED[route]()
    scheme, _, name = route.partition(":")
    match scheme:
        case "article":
            return article_page(find_article(name))
        case "rules":
            return rule_pages.rules_page(game_in_route(name))
        case "rule":
            game, _, key = name.rpartition("/")
            return rule_pages.rule_note(game_in_route(game), key)
        case "law":
            return laws.law_page(laws.find_law(name))
        case "term":
            return _term_note(name)
        case "source":
            source = find_source(name)
            return Page(route, source.short, _source_text(source))
        case "compare":
            return compare_pages.comparison_page(name)
    raise InputError(f"there is no page called {quoted(route)}")


def all_routes() -> Iterator[str]:
    """The pages to export. Terms, sources, laws and single rules are sections of these."""
    ids = [game.id for game in all_games()]
    yield from (route for route in _FIXED if route != "explorer:tree")
    yield from (f"article:{name}" for name in load_articles())
    yield from (f"rules:{name}" for name in ids)
    yield from (f"compare:{name}" for name in (*ideas(), *topics()))
    yield from (f"compare:{first}/{second}" for first, second in permutations(ids, 2))
    for article in load_articles().values():
        yield from _GRID_LINK.findall(article.text)


def article_text(article: Article) -> str:
    """The article's own words, with scores and figures filled in."""
    rules = load_game(article.game).rules if article.game else None
    return draw_examples(fill(fill_figures(article.text), rules), article.game).strip()


def article_page(article: Article) -> Page:
    parts = [caution(load_game(article.game)) if article.game else "", article_text(article)]
    if article.before:
        ways = _ways_to_compare(load_game(article.before), load_game(article.game))
        parts.append(f"For every difference, {ways}.")
    if runs := quoted_runs(article.text):
        links = " · ".join(f"[{_run_name(run)}](explorer:what-if/{run})" for run in runs)
        parts += [
            "## About the figures",
            f"They are simulated, not historical. Deal them again, with their margins: {links}",
        ]
    articles = list(load_articles().values())
    later = articles[articles.index(article) + 1 :]
    following = f"article:{later[0].id}" if later else ""
    return Page(f"article:{article.id}", article.title, blocks(*parts), article.game, following)


def _run_name(run: str) -> str:
    return what_ifs()[run].question if run in what_ifs() else load_game(run).name


def _ways_to_compare(first: Game, second: Game) -> str:
    """Markdown links, as the end of a sentence."""
    pair = compare_pages.write_games((first, second))
    side_by_side = f"see the two [side by side](compare:{pair})"
    if mismatch(first, second):
        return side_by_side
    return f"{side_by_side}, or watch them [play the same shuffle](explorer:tables/{pair})"


def term_text(term: Term) -> str:
    return f"{term.text} *French: {term.french}.*" if term.french else term.text


def _term_note(word: str) -> Page:
    lacking = "there is no term called"
    term = find_term(word) or look_up(load_glossary(), word, lacking, "See the glossary.")
    links = [f"[The rule](rule:{term.rule})"] if term.rule else []
    links.append("[Glossary](glossary)")
    return Page(f"term:{term.id}", term.name, blocks(term_text(term), " · ".join(links)))


def _source_text(source: Source) -> str:
    # Shown with its scheme, a terminal would make a link of its own from just the first line.
    shown = literal(source.url.partition("://")[2])
    address = f"Online at [{shown}]({source.url})" if source.url else ""
    return blocks(literal(source.title), f"**What we read.** {literal(source.read)}", address)


def _glossary() -> Page:
    entries = (f"### {term.name}\n{term_text(term)}" for term in load_glossary().values())
    return Page("glossary", "Glossary", blocks(*entries))


def _bibliography() -> Page:
    parts = [
        "We cite what we read, and not the older book behind it. See [how we know](article:grades)."
    ]
    for kind, heading in SOURCE_KINDS.items():
        parts.append(f"## {heading}")
        for source in load_sources().values():
            if source.kind == kind:
                lines = _source_text(source).replace("\n\n", "\\\n")
                parts.append(f"### {source.short}\n{lines}")
    return Page("explorer:sources", "Bibliography", blocks(*parts))


def _contents() -> Page:
    parts = []
    for kind, articles in groupby(load_articles().values(), lambda article: article.kind):
        lines = (f"- [{each.title}](article:{each.id}). {each.blurb}" for each in articles)
        parts += [f"## {KINDS[kind]}", "\n".join(lines)]
    first = next(iter(load_articles()))
    return Page("explorer:articles", "Articles", blocks(*parts), next=f"article:{first}")


def _timeline() -> Page:
    entries = (
        f"### {date.when}: {date.title}\n{date.text} {cite(date.evidence)} [Read on]({date.more})"
        for date in timeline()
    )
    return Page("explorer:timeline", "Timeline", blocks(*entries))


def member_text(member: Member) -> str:
    year = f", {member.year}" if member.year else ""
    return f"**[{member.name}]({member.more})**{year} {cite(member.evidence)}. {member.text}"


def _tree() -> Page:
    lines = []
    for member in family_tree():
        step = ""
        if member.step:
            doubt = " *(a doubtful link)*" if member.step.doubtful else ""
            step = f"[↓ {member.step.label}]({member.step.more}){doubt}\\\n  "
        lines.append(f"- {step}{member_text(member)}")
        lines += [f"  - {member_text(relative)}" for relative in member.relatives]
    note = "The order is [an argument from the rules](article:one-game-or-three), not from dates."
    return Page("explorer", "The family tree", blocks(note, "\n".join(lines)))


_FIXED: dict[str, Callable[[], Page]] = {
    "explorer": _tree,
    "explorer:tree": _tree,
    "explorer:timeline": _timeline,
    "explorer:articles": _contents,
    "explorer:sources": _bibliography,
    "glossary": _glossary,
    "laws": laws.laws_page,
    "rules": rule_pages.rules_index,
    "compare": compare_pages.comparison_page,
    "compare:ideas": compare_pages.ideas_index,
}


@cache
def dead_link(route: str) -> str | None:
    """Why a link is dead. None if it works, or if it leads outside the reference."""
    route = route.partition("//")[0]
    scheme, _, name = route.partition(":")
    tool, _, argument = route.partition("/")
    try:
        if scheme == "article":
            find_article(name)
        elif tool == "explorer:tables" and argument:
            require_match(*read_pair(argument))
        elif tool in ("explorer:cards", "explorer:trick") and argument:
            read_games(argument)
        elif tool == "explorer:what-if" and argument and argument not in game_ids():
            find_what_if(argument)
        elif scheme in SCHEMES and tool not in PLACES | TOOLS:
            page_for(route)
    except InputError as error:
        return error.cause
    return None
