"""The reference as HTML files: a static site, and crib sheets to print."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby
from pathlib import Path

from tutor.engine import message
from tutor.engine.cards import RANK_LETTERS, Cards
from tutor.engine.errors import InputError
from tutor.engine.shapes import RUN_ORDER
from tutor.formats.files import writing_in
from tutor.games import Entry, Evidence, Game, all_games, load_game, topics
from tutor.reference.compare_pages import FOLDED
from tutor.reference.comparison import Citation
from tutor.reference.content import find_term, timeline
from tutor.reference.crib import TRUMP, Crib, CribPart, crib_of
from tutor.reference.laws import find_law
from tutor.reference.page import Page
from tutor.reference.pages import PLACES, TOOLS, all_routes, page_for
from tutor.reference.rule_pages import runs_table, score_lines, stated_entries
from tutor.reference.sources import Notes, find_source, source_address
from tutor.strings import printable
from tutor.text import say
from tutor.text.html import cards_html, render, slug, text_html

MARK = "Written by bezique-tutor export"
"""Near the top of every file, so that a later export knows which it may replace."""
_LETTERS_A_LINE, _ROOMY = 190, 4450
"""The room that a drawn combination takes, and what a sheet holds in large type, in letters."""
_ROOMY_RULES = 5400
"""Characters of HTML, beyond which the full rules fit one page only in smaller type."""
_MOST_LINES = 13
_TICK = 50
"""Years between the labels on the timeline's scale."""
_FOLDED = re.compile(rf"<h2[^>]*>({FOLDED})</h2>(.*?)(?=<h2)", re.DOTALL)
_DETAILS = r"<details><summary>\1</summary>\2</details>\n"


def crib_name(label: str) -> str:
    return f"crib-{slug(label) or 'house-rules'}.html"


def site_files() -> dict[str, str]:
    """The text of every file, by its name."""
    files = {_file_name(route): _page_html(page_for(route)) for route in all_routes()}
    files |= {crib_name(game.id): crib_sheet(game) for game in all_games()}
    return files | {"style.css": f"/* {MARK} */\n{stylesheet('site.css')}"}


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """Nothing is written if that would replace a file that an export did not write."""
    with writing_in(folder):
        for path in (folder / name for name in files):
            if path.exists() and not _is_from_an_export(path):
                cause = "this file is not from an export, so it was left alone. Use another folder"
                raise InputError(cause, file=str(path))
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")


def _is_from_an_export(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(300)
    return not start or MARK.encode() in start


def _file_name(route: str) -> str:
    if route == "explorer":
        return "index.html"
    return route.removeprefix("explorer:").replace(":", "-").replace("/", "--") + ".html"


def _address(route: str) -> str | None:
    """Where a link leads in the export. None for an interactive place, which it does not have."""
    scheme, _, name = route.partition(":")
    if route.partition("/")[0] in (*TOOLS, "house-rules"):
        return None
    if address := source_address(route):
        return address
    if scheme == "term" and (term := find_term(name)):
        return f"glossary.html#{slug(term.name)}"
    if scheme == "law":
        return f"laws.html#{slug(find_law(name).mishap)}"
    if scheme == "source":
        return f"sources.html#{slug(find_source(name).short)}"
    if scheme == "rule":
        game, _, key = name.partition("/")
        return f"rules-{game}.html#item-{slug(topics()[key].title)}"
    return _file_name(route)


def _page_html(page: Page) -> str:
    menu = "".join(
        f'<a href="{_file_name(route)}">{title}</a>' for route, (title, _) in PLACES.items()
    )
    parts = [f"<h1>{text_html(page.title)}</h1>"]
    if page.route == "explorer":
        parts.insert(0, "<p><em>How Brusquembille grew into Bezique</em></p>")
    if page.route.startswith("rules:"):
        sheet = crib_name(page.game)
        parts.append(f'<p><a href="{sheet}">A crib sheet, to print</a></p>')
    if page.route == "explorer:timeline":
        parts.append(_time_scale())
    parts.append(_FOLDED.sub(_DETAILS, render(page.text, _address)))
    if page.next and page.route.startswith("article:"):
        following = text_html(page_for(page.next).title)
        parts.append(f'<p class="next"><a href="{_file_name(page.next)}">{following} →</a></p>')
    main = "\n".join(parts)
    body = f'<nav>{menu}</nav>\n<main id="{slug(page.route)}-page">\n{main}\n</main>'
    head = '<link rel="stylesheet" href="style.css">'
    return document(f"{page.title} · Bezique Tutor", head, body)


def _time_scale() -> str:
    """Each date as a dot on a line that is drawn to scale, linked to its entry."""
    first, last = timeline()[0].year // _TICK * _TICK, timeline()[-1].year

    def at(year: int) -> str:
        return f'style="left: {(year - first) / (last - first):.1%}"'

    marks = [f"<span {at(year)}>{year}</span>" for year in range(first, last, _TICK)]
    for date in timeline():
        name = f"{date.when}: {date.title}"
        link = f'href="timeline.html#{slug(name)}" title="{escape(name)}"'
        marks.append(f"<a {link} {at(date.year)}></a>")
    return f'<div class="time-scale">{"".join(marks)}</div>'


def stylesheet(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def document(title: str, head: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta name="generator" content="{MARK}">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(printable(title))}</title>\n{head}\n</head>\n<body>\n{body}\n</body>\n"
        "</html>\n"
    )


# A crib sheet: a beginner's crib, and the full rules as a second page


def _note(evidence: Evidence, notes: Notes) -> str:
    return f"<sup>{notes.number(Citation(evidence.label, evidence.source))}</sup>"


def _key(notes: Notes) -> str:
    return " ".join(
        f"<span><sup>{number}</sup><b>{text_html(cited.label)}</b>: "
        f"{text_html(find_source(cited.source).short)}.</span>"
        for cited, number in notes.numbers.items()
    )


def crib_sheet(game: Game, title: str = "") -> str:
    """`title` names a set of house rules. It may be anything that the user typed."""
    notes, title = Notes(), title or game.name
    usual = load_game(game.id).name
    about = f"House rules for {usual}, marked ★." if game.switched else game.summary
    scores, rules = "\n".join(_scores(game, notes)), "\n".join(_rules(game, notes))
    size = "rules long" if len(scores + rules) > _ROOMY_RULES else "rules"
    body = (
        f"{_first_sheet(crib_of(game, title))}\n"
        f'<article class="{size}">\n<header><h1>{text_html(title)}: the full rules</h1>\n'
        f"<p>{text_html(about)} <b>{text_html(game.caution)}</b></p></header>\n"
        f"<div class='columns'>\n{scores}\n{rules}\n</div>\n"
        f"<footer>{_key(notes)}</footer>\n</article>"
    )
    return document(f"{title}: crib sheet", f"<style>\n{stylesheet('crib.css')}</style>", body)


def _first_sheet(crib: Crib) -> str:
    """The cards and the turn, which are looked at most, stand side by side above the rest."""
    turn, ending, *rest = map(_part, crib.parts)
    about = f"<p><b>{text_html(crib.about)}</b></p>" if crib.about else ""
    drawn = "\n".join(_combinations(crib))
    letters = sum(len(text) for part in crib.parts for _, text in part.lines)
    size = "crib long" if letters + _LETTERS_A_LINE * len(crib.combinations) > _ROOMY else "crib"
    if len(crib.combinations) > _MOST_LINES:
        size += " longest"
    return (
        f'<article class="{size}">\n<header><h1>{text_html(crib.title)}</h1>{about}</header>\n'
        f'<div class="top">{drawn and f"<section>{drawn}</section>"}<div>{turn}{ending}</div></div>'
        f'\n<div class="columns">\n{"".join(rest)}</div>\n</article>'
    )


def _combinations(crib: Crib) -> Iterator[str]:
    if crib.combinations:
        caption = say(message("crib.drawn", suit=TRUMP))
        yield f"<h2>Combinations <small>{caption}</small></h2><table>"
        for name, cards, points, note in crib.combinations:
            yield f"<tr><td><b>{text_html(name)}</b><br><small>{text_html(note)}</small></td>"
            yield f'{_cards(cards)}<td class="points">{points}</td></tr>'
        yield "</table>"
    if crib.beziques:
        yield "<h2>Which cards are bezique</h2><table>"
        yield from (f"<tr><td>{when}</td>{_cards(cards)}</tr>" for when, cards in crib.beziques)
        yield "</table>"


def _cards(cards: Cards) -> str:
    return f'<td class="cards">{cards_html(cards)}</td>'


def _part(part: CribPart) -> str:
    lines = [
        f"<b>{lead}</b> {text_html(text)}" if lead else text_html(text) for lead, text in part.lines
    ]
    tag = "ol" if part.numbered else "ul"
    items = "".join(f"<li>{line}</li>" for line in lines)
    body = f"<{tag}>{items}</{tag}>" if len(lines) > 1 else f"<p>{lines[0]}</p>"
    return f"<section><h2>{text_html(part.title)}</h2>{body}</section>\n"


def _entry_html(entry: Entry, notes: Notes) -> str:
    parts = [(entry.text, entry.evidence), *entry.details]
    return ("★ " if entry.switched else "") + " ".join(
        text_html(text) + _note(why, notes) for text, why in parts
    )


def _scores(game: Game, notes: Notes) -> Iterator[str]:
    yield "<h2>Scores</h2>\n<table>"
    by_rank = {"card_points": game.entries["card_points"]}
    for name, points, entry in score_lines(game):
        if isinstance(entry.value, tuple):
            by_rank[entry.key] = entry
        else:
            note = f" <small>{_entry_html(entry, notes)}</small>"
            if entry.text.startswith(f"{name} ") and not entry.details:
                note = (" ★" if entry.switched else "") + _note(entry.evidence, notes)
            yield f"<tr><td><b>{text_html(name)}</b>{note}</td>"
            yield f'<td class="points">{points}</td></tr>'
    yield "</table>"
    yield from (f"<p>{_entry_html(entry, notes)}</p>" for entry in by_rank.values())
    if table := runs_table(game):
        runs, trumps = game.entries["runs"], game.entries["trump_runs"]
        star = "★ " if runs.switched else ""
        yield f"<h2>{star}{runs.title}{_note(runs.evidence, notes)}</h2>"
        order = " ".join(RANK_LETTERS[rank] for rank in RUN_ORDER)
        yield f"<p>One suit, in the order {order}. {_entry_html(trumps, notes)}</p>"
        yield render(table, lambda route: None)


def _rules(game: Game, notes: Notes) -> Iterator[str]:
    in_scores = {"runs", "trump_runs", *(entry.key for _, _, entry in score_lines(game))}
    stated = stated_entries(game)
    entries = [e for e in game.entries.values() if e in stated or e.switched]
    rest = (entry for entry in entries if entry.key not in in_scores or not entry.present)
    for group, members in groupby(rest, lambda entry: entry.group):
        yield f"<h2>{group}</h2>\n<ul>"
        yield from (f"<li>{_entry_html(entry, notes)}</li>" for entry in members)
        yield "</ul>"
