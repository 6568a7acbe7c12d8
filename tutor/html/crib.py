"""A game on one sheet of paper, in a single file."""

from collections.abc import Iterator
from itertools import groupby

from tutor.engine.cards import RANK_LETTERS
from tutor.engine.combinations import RUN_ORDER
from tutor.games import Entry, Evidence, Game
from tutor.history.rule_pages import runs_table, score_lines, stated_entries
from tutor.history.sources import find_source
from tutor.html.page import document, render, stylesheet, text_html


class _Marks:
    """Numbers for the sheet's different grades and sources, in the order first used."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}

    def mark(self, evidence: Evidence) -> str:
        key = (evidence.label, evidence.source)
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        return f"<sup>{number}</sup>"

    def key(self) -> str:
        return " ".join(
            f"<span><sup>{number}</sup><b>{text_html(label)}</b>: "
            f"{text_html(find_source(source).short)}.</span>"
            for (label, source), number in self._numbers.items()
        )


def crib_sheet(game: Game, title: str = "") -> str:
    """`title` names a set of house rules. It may be anything that the user typed."""
    marks, title = _Marks(), title or game.name
    about = f"House rules for {game.name}, marked ★." if game.switched else game.summary
    scores, rules = "\n".join(_scores(game, marks)), "\n".join(_rules(game, marks))
    body = (
        f"<header><h1>{text_html(title)}</h1>\n"
        f"<p>{text_html(about)} <b>{text_html(game.caution)}</b></p></header>\n"
        f"<main>\n{scores}\n{rules}\n</main>\n"
        f"<footer>{marks.key()}</footer>"
    )
    return document(f"{title}: crib sheet", f"<style>\n{stylesheet('crib.css')}</style>", body)


def _told(entry: Entry, marks: _Marks) -> str:
    parts = [(entry.text, entry.evidence), *entry.details]
    return ("★ " if entry.switched else "") + " ".join(
        text_html(text) + marks.mark(why) for text, why in parts
    )


def _scores(game: Game, marks: _Marks) -> Iterator[str]:
    yield "<h2>Scores</h2>\n<table>"
    for name, points, entry in score_lines(game):
        if entry.key != "card_points":
            told = f" <small>{_told(entry, marks)}</small>"
            if entry.text.startswith(f"{name} ") and not entry.details:
                told = (" ★" if entry.switched else "") + marks.mark(entry.evidence)
            yield f"<tr><td><b>{text_html(name)}</b>{told}</td>"
            yield f'<td class="points">{points}</td></tr>'
    yield "</table>"
    yield f"<p>{_told(game.entries['card_points'], marks)}</p>"
    if table := runs_table(game):
        runs, trumps = game.entries["runs"], game.entries["trump_runs"]
        yield f"<h2>{'★ ' * runs.switched}{runs.title}{marks.mark(runs.evidence)}</h2>"
        order = " ".join(RANK_LETTERS[rank] for rank in RUN_ORDER)
        yield f"<p>One suit, in the order {order}. {_told(trumps, marks)}</p>"
        yield render(table, lambda route: None)


def _rules(game: Game, marks: _Marks) -> Iterator[str]:
    in_scores = {"runs", "trump_runs", *(entry.key for _, _, entry in score_lines(game))}
    stated = stated_entries(game)
    entries = [e for e in game.entries.values() if e in stated or e.switched]
    rest = (entry for entry in entries if entry.key not in in_scores or not entry.present)
    for group, members in groupby(rest, lambda entry: entry.group):
        yield f"<h2>{group}</h2>\n<ul>"
        yield from (f"<li>{_told(entry, marks)}</li>" for entry in members)
        yield "</ul>"
