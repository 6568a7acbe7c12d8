"""Rules pages and score tables, written from a game's data."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from tutor.engine.cards import RANK_NAMES, RANKS
from tutor.engine.errors import look_up
from tutor.engine.shapes import COMBINATIONS, RUN_NAMES, RUN_ORDER
from tutor.games import Entry, Evidence, Game, all_games, load_game, topics
from tutor.games.wording import group_title, sentence, unmet_need
from tutor.reference.articles import load_articles
from tutor.reference.content import COMBINATION_RULES
from tutor.reference.differences import nearest_pair
from tutor.reference.page import Page, blocks, caution, name_in_route
from tutor.reference.sources import cite, find_source
from tutor.text.english import capital
from tutor.text.markdown import literal, table


def rules_index() -> Page:
    lines = [
        f"- [{game.name}](rules:{game.id}). {game.summary}"
        + (f" **{game.caution}**" if game.caution else "")
        for game in all_games()
    ]
    return Page("rules", "The rules of every game", "\n".join(lines))


def rules_page(game: Game) -> Page:
    ids = [each.id for each in all_games()]
    scores = [(name, points, cite(entry.evidence)) for name, points, entry in score_lines(game)]
    text = blocks(
        literal(game.summary),
        caution(game),
        _switched(game),
        "Each rule has a note of its source and [its grade](article:grades). " + _see_also(game),
        "## Scores",
        table(("For", "Points", "Note"), scores, "lrl"),
        *_runs(game),
        *_rules(game),
        _claims("What it does not have", _absent_rules(game)),
        _claims("Other ways to play", _switches(game)),
    )
    following = f"rules:{ids[(ids.index(game.id) + 1) % len(ids)]}"
    return Page(f"rules:{game.id}", f"Rules: {game.name}", text, game.id, following)


def rule_note(game: Game, key: str) -> Page:
    """One rule with all that is known about it, short enough for a pop-up."""
    entry = look_up(game.entries, key, "there is no rule called", "See the game's rules page.")
    details = (f"{literal(text)} {evidence_text(why)}" for text, why in entry.details)
    name = name_in_route(game)
    links = f"[All the rules](rules:{name}) · [This rule in each game](compare:{key})"
    text = blocks(literal(entry.text), evidence_text(entry.evidence), *details, links)
    return Page(f"rule:{name}/{key}", f"{game.name}: {entry.title}", text, game.id)


def evidence_text(evidence: Evidence) -> str:
    """A grade, its source by name, and the reason for it."""
    grade, source = capital(evidence.label), find_source(evidence.source).markdown()
    return f"**{grade}.** Source: {source}. {literal(evidence.note)}".strip()


def score_lines(game: Game) -> list[tuple[str, str, Entry]]:
    """Everything that scores except the runs: what for, how much, and under which rule."""
    lines = []
    for key, entry in game.entries.items():
        kind = topics()[key].type
        # The figures in the rules about winning are not points that a player marks.
        if not entry.present or entry.group == topics()["target"].group:
            continue
        if kind == "points":
            lines.append((entry.title, str(entry.value), entry))
        elif kind == "ranks" and key in COMBINATION_RULES:
            lines += [
                (capital(each.name), str(points), entry)
                for each in COMBINATIONS
                if each.rule == key and (points := entry.value[each.ranks[0]])
            ]
        elif key == "card_points":
            when = ", if needed" if game.rules.count == "if-needed" else ""
            lines += [
                (f"Each {RANK_NAMES[rank]} won{when}", str(entry.value[rank]), entry)
                for rank in reversed(RANKS)
                if entry.value[rank]
            ]
        elif key == "trick_marriage":
            lines.append((entry.title, f"{game.rules.marriage}/{game.rules.royal_marriage}", entry))
    return sorted(lines, key=lambda line: line[2].key not in COMBINATION_RULES)


def runs_table(game: Game) -> str:
    """The scores of short sequences, by highest card. Empty if the game has none."""
    if not game.entries["runs"].present:
        return ""
    heads = [f"{name.capitalize()} ({length})" for length, name in RUN_NAMES.items()]
    runs = game.rules.runs
    rows = [
        [RANK_NAMES[rank].capitalize(), *(str(row[top]) if top < len(row) else "" for row in runs)]
        for top, rank in enumerate(RUN_ORDER[: len(runs[0])])
    ]
    return table(("Highest card", *heads), rows, "lrrr")


def stated_entries(game: Game) -> list[Entry]:
    """The rules worth stating: those the game has, and those whose absence is a rule."""
    return [e for e in game.entries.values() if e.present or e.details or e.short != "-"]


def _see_also(game: Game) -> str:
    first, second = nearest_pair(game)
    other = first if second.id == game.id else second
    links = [f"[compare it with {other.name}](compare:{first.id}/{second.id})"]
    if game.id in load_articles():
        links.insert(0, f"[read its history](article:{game.id})")
    return f"You can also {' or '.join(links)}."


def _switched(game: Game) -> str:
    lines = [f"- {literal(game.entries[key].text)}" for key in game.switched]
    heading = f"**House rules**, in place of those of {load_game(game.id).name}:"
    return blocks(heading, "\n".join(lines)) if lines else ""


def _runs(game: Game) -> Iterator[str]:
    if scores := runs_table(game):
        runs, trumps = game.entries["runs"], game.entries["trump_runs"]
        yield f"**{runs.title}** {cite(runs.evidence)}. {trumps.text} {cite(trumps.evidence)}"
        yield scores


def _rules(game: Game) -> Iterator[str]:
    notes_given: set[str] = set()

    def graded(text: str, evidence: Evidence) -> str:
        # Many rules share one reason, which is given the first time only.
        note = "" if evidence.note in notes_given else _note(evidence)
        notes_given.add(evidence.note)
        return f"{literal(text)} {cite(evidence)}{note}"

    for group, entries in groupby(stated_entries(game), lambda entry: entry.group):
        lines = []
        for entry in entries:
            lines.append(f"- **{entry.title}.** {graded(entry.text, entry.evidence)}")
            lines += [f"  - {graded(*detail)}" for detail in entry.details]
        yield blocks(f"## {group_title(game.rules, group)}", "\n".join(lines))


def _absent_rules(game: Game) -> list[tuple[str, Evidence]]:
    stated = stated_entries(game)
    by_evidence: dict[Evidence, list[str]] = {}
    for key, entry in game.entries.items():
        if entry not in stated and not topics()[key].quiet and not unmet_need(game.rules, key):
            by_evidence.setdefault(entry.evidence, []).append(entry.text)
    return [(" ".join(texts), why) for why, texts in by_evidence.items()]


def _switches(game: Game) -> list[tuple[str, Evidence]]:
    return [
        (sentence(replace(game.rules, **{key: value}), key), why)
        for key, value, why in game.switches
        if not game.switched
    ]


def _claims(heading: str, claims: list[tuple[str, Evidence]]) -> str:
    lines = [f"- {literal(text)} {cite(why)}{_note(why)}" for text, why in claims]
    return blocks(f"## {heading}", "\n".join(lines)) if lines else ""


def _note(why: Evidence) -> str:
    return f" *{literal(why.note)}*" if why.note else ""
