"""Comparing the rules of any games: as data for the app, and as pages for the export."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from tutor.engine.cards import code
from tutor.engine.errors import InputError, quoted, suggest
from tutor.engine.shapes import example_of
from tutor.games import Game, all_games, lineage, load_game, topics
from tutor.games.wording import group_title
from tutor.reference.comparison import CUSTOM, SIGNS, Comparison, ComparisonCell, ComparisonRow
from tutor.reference.content import Idea, ideas
from tutor.reference.crib import TRUMP
from tutor.reference.differences import (
    Difference,
    change_between,
    compare,
    descends_from,
    disagreeing,
    mismatch,
    other_versions,
)
from tutor.reference.page import Page, blocks, brief_name
from tutor.reference.sources import Notes, cite, cited_cell, doubt_of
from tutor.text.markdown import literal

FOLDED = "The other differences"
"""The heading of the section that the export folds away."""
_Column: TypeAlias = tuple[Game, tuple[Game, ...]]
"""A game, and those of its other versions that have no column of their own."""


def read_games(written: str) -> list[Game]:
    """The games of `bezique/rubicon/six-pack`, each once. A pair may name one game twice."""
    games = [load_game(name) for name in written.split("/")]
    return games if len(games) == 2 else list({game.id: game for game in games}.values())


def read_pair(written: str) -> tuple[Game, Game]:
    """The games of `briscan/bezique`."""
    first, _, second = written.partition("/")
    return load_game(first), load_game(second)


def write_games(games: Sequence[Game]) -> str:
    return "/".join(game.id for game in games)


def read_subject(written: str) -> tuple[list[Game], Idea | None]:
    """What follows `compare:` in a route: nothing, `two`, games, an idea or the key of a rule."""
    if not written:
        return lineage(), None
    if written == "two":
        return lineage()[:2], None
    if "/" in written:
        return read_games(written), None
    if written in ideas():
        return lineage(whole=True), ideas()[written]
    if written in topics():
        return lineage(whole=True), Idea(written, topics()[written].title, "", (written,))
    raise InputError(f"there is no idea called {quoted(written)}. {suggest(written, ideas())}")


def keys_of(games: Sequence[Game], *, differing: bool) -> list[str]:
    """The rules that any of the games has, or only those on which they differ."""
    found = {key for pair in pairwise(games) for key in _keys_of_pair(*pair, differing)}
    return [key for key in topics() if key in found]


@lru_cache(maxsize=64)
def _keys_of_pair(first: Game, second: Game, differing: bool) -> frozenset[str]:
    return frozenset(row.key for row in compare(first, second) if row.matters or not differing)


def compare_rules(
    games: Sequence[Game], keys: Iterable[str], *, in_full: bool = False, drawn: bool = False
) -> Comparison:
    """A row for each rule. `in_full` gives sentences, and `drawn` adds cards."""
    columns = tuple((game, tuple(other_versions(game, games))) for game in games)
    names = (game.name if len(games) == 2 else game.short_name for game in games)
    return Comparison("Rule", tuple(names), tuple(_row(k, columns, in_full, drawn) for k in keys))


@lru_cache(maxsize=512)
def _row(key: str, columns: tuple[_Column, ...], in_full: bool, drawn: bool) -> ComparisonRow:
    games, cells = [game for game, _ in columns], []
    for (game, others), before in zip(columns, (None, *games), strict=False):
        cell = _cell(key, game, before, in_full)
        variants = tuple(_variant(key, each, in_full) for each in disagreeing(game, others, key))
        cells.append(cell._replace(variants=variants, cards=_cards(key, game) if drawn else ()))
    title = _either(game.entries[key].title for game in games)
    group = _either(group_title(game.rules, topics()[key].group) for game in games)
    return ComparisonRow(title, tuple(cells), key, group, _trial(key, games))


def main_differences(games: Sequence[Game]) -> Comparison:
    """The few rules that change a game most."""
    changed = [
        key
        for key in sorted(topics(), key=lambda key: -topics()[key].importance)
        if any(change_between(a.entries[key], b.entries[key]) != "same" for a, b in pairwise(games))
    ]
    main = compare_rules(games, changed[: 2 + len(games)], drawn=len(games) == 2)
    return main._replace(rows=tuple(row._replace(group="") for row in main.rows))


def cautions(games: Sequence[Game]) -> str:
    return blocks(*(f"*{game.name}: {literal(game.caution)}*" for game in games if game.caution))


def _trial(key: str, games: Sequence[Game]) -> str:
    """The same cards for a combination, the same trick for play, or else the same shuffle."""
    written = write_games(games)
    if cards := max((example_of(game.rules, TRUMP, key) for game in games), key=len):
        return f"explorer:cards/{written}//cards={','.join(map(code, cards))}"
    if key in ("ten_low", "end_play", "card_points", "chips", "trick_marriage"):
        return f"explorer:trick/{written}"
    if len(games) == 2 and not mismatch(*games):
        return f"explorer:tables/{written}"
    return f"explorer:switches/{games[0].id}"


def _either(titles: Iterable[str]) -> str:
    """`The seven` and `The nine` become `The seven or nine`."""
    by_place = zip(*(title.split() for title in titles), strict=True)
    return " ".join(" or ".join(dict.fromkeys(words)) for words in by_place)


def _cell(key: str, game: Game, before: Game | None, in_full: bool) -> ComparisonCell:
    def wording(of: Game) -> str:
        return of.entries[key].text if in_full else of.entries[key].or_else("") or "none"

    entry, text = game.entries[key], wording(game)
    cell = cited_cell(entry.evidence, text)._replace(present=entry.present)
    if not before or (step := Difference(before.entries[key], entry)).change == "same":
        return cell
    # "New" and "gone" are claims about history, so they need one game to descend from the other.
    if descends_from(game, before) and not in_full:
        guessed = doubt_of(step.evidence) and not cell.doubt
        if step.change == "added":
            text = f"{text}, perhaps new" if guessed else f"new: {text}"
        elif step.change == "dropped":
            text = entry.or_else("") or ("perhaps gone" if guessed else "gone")
    return cell._replace(words=_changed_words(wording(before), text), change=step.change)


def _changed_words(old: str, new: str) -> tuple[str, ...]:
    """`new` in pieces, of which every second is a run of words that `old` lacks."""
    words = list(re.finditer(r"\S+", new))
    cuts = [0]
    for kind, _, _, start, end in SequenceMatcher(None, old.split(), new.split()).get_opcodes():
        if kind != "equal" and start < end:
            cuts += [words[start].start(), words[end - 1].end()]
    return tuple(new[start:end] for start, end in pairwise([*cuts, len(new)]))


def _variant(key: str, game: Game, in_full: bool) -> ComparisonCell:
    cell = _cell(key, game, None, in_full)
    return cell._replace(words=(f"{game.short_name}: {cell.text}",))


def _cards(key: str, game: Game) -> tuple[str, ...]:
    if key == "hand":
        return ("",) * game.rules.hand
    return tuple(map(code, example_of(game.rules, TRUMP, key)))


def rule_in_full(games: Sequence[Game], key: str) -> str:
    """A list with a sentence for each game, set against the game before it."""
    lines = []
    for game, before in zip(games, (None, *games), strict=False):
        others = disagreeing(game, other_versions(game, games), key)
        parts = [_sentence(key, each, before) for each in (game, *others)]
        if before and any(row.key == key and row.custom for row in compare(before, game)):
            parts.append(CUSTOM)
        lines.append("- " + "\n  - ".join(parts))
    return "\n".join(lines)


def _sentence(key: str, game: Game, before: Game | None) -> str:
    entry = game.entries[key]
    parts = [f"**{literal(game.name)}.**", literal(entry.text), cite(entry.evidence)]
    if before and (step := Difference(before.entries[key], entry)).change != "same":
        parts.insert(1, f"**{SIGNS[step.change]} {step.change.capitalize()}:**")
        if step.evidence.grade != entry.evidence.grade:
            parts.append(f"The change itself is less sure {cite(step.evidence)}.")
    return " ".join(parts)


def branches_text(idea: Idea) -> str:
    """A list of the games outside the lineage that changed the idea's rules."""
    lines = "\n".join(_branches(idea))
    return lines and blocks("Each is set against its parent.", lines)


def _branches(idea: Idea) -> Iterator[str]:
    for game in all_games():
        if game.parent and not (game.step or game.before or game.variant_of):
            parent = load_game(game.parent)
            for key in idea.keys:
                if change_between(parent.entries[key], game.entries[key]) != "same":
                    yield f"- {_sentence(key, game, parent)}"


def next_idea(idea: Idea | None) -> Idea | None:
    named = list(ideas().values())
    return named[(named.index(idea) + 1) % len(named)] if idea and idea in named else None


def ideas_index() -> Page:
    lines = [f"- [{idea.name}](compare:{idea.id}). {idea.text}" for idea in ideas().values()]
    text = blocks(
        "\n".join(lines), "To follow any single rule, choose it in [the full comparison](compare)."
    )
    return Page("compare:ideas", "Follow an idea", text, next=f"compare:{next(iter(ideas()))}")


def comparison_page(written: str = "") -> Page:
    """`written` is as for `read_subject`."""
    games, idea = read_subject(written)
    if idea:
        parts = [idea.text]
        for row in compare_rules(games, idea.keys).rows:
            parts += [f"## {row.title}", rule_in_full(games, row.id)]
        if branches := branches_text(idea):
            parts += ["## On the branches", branches]
        return Page(f"compare:{idea.id}", idea.name, blocks(*parts))
    notes, main = Notes(), main_differences(games)
    keys = [k for k in keys_of(games, differing=True) if k not in {row.id for row in main.rows}]
    steps = (f"[{b.short_name}](compare:{a.id}/{b.id})" for a, b in pairwise(lineage(whole=True)))
    parts = [" → ".join([lineage()[0].name, *steps]), notes.in_table(main).markdown()]
    if keys:
        rest = compare_rules(games, keys, in_full=len(games) == 2)
        parts += [f"## {FOLDED}", notes.in_table(rest).markdown()]
    parts += ["## Notes", cautions(games), notes.markdown()]
    if not written:
        others = _more_links({*keys, *(row.id for row in main.rows)})
        return Page("compare", "The lineage side by side", blocks(*parts, *others))
    title = " and ".join(g.name for g in games) if len(games) == 2 else ", ".join(main.columns)
    return Page(f"compare:{write_games(games)}", title, blocks(*parts))


def _more_links(shown: set[str]) -> list[str]:
    """Links to every other comparison, since the export has no way to choose games."""
    pairs = []
    for game in all_games():
        others = (other for other in all_games() if other.id != game.id)
        links = " · ".join(f"[{brief_name(each)}](compare:{game.id}/{each.id})" for each in others)
        pairs.append(f"- **{game.name}** and: {links}")
    unused = [f"[{t.title}](compare:{key})" for key, t in topics().items() if key not in shown]
    return ["## Two at a time", "\n".join(pairs), "## The other rules", ", ".join(unused)]
