"""The data files of the reference: the timeline, family tree, ideas, what-ifs and glossary."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from tutor.engine.errors import fold, look_up
from tutor.engine.shapes import COMBINATIONS
from tutor.fields import Fields, fold_id, fold_key
from tutor.formats.parsing import load_toml
from tutor.games import Evidence, Game, fill, game_ids, topics, with_options
from tutor.locations import content_root
from tutor.reference.sources import read_evidence

T = TypeVar("T")

COMBINATION_RULES = {"trick_marriage"} | {c.rule for c in COMBINATIONS if c.category != "seven"}
"""The keys of the rules that score a combination of cards."""


class Date(NamedTuple):
    year: int
    when: str
    """The date as it is written."""
    title: str
    text: str
    evidence: Evidence
    more: str
    """The route of a page that says more."""


class Step(NamedTuple):
    """How a game grew from the one before it."""

    label: str
    more: str
    doubtful: bool
    """True if the descent is only argued from the rules."""


class Member(NamedTuple):
    """A game in the family tree."""

    name: str
    game: str
    """Its rule set, or empty if there is none to play."""
    year: str
    text: str
    evidence: Evidence
    more: str
    step: Step | None
    relatives: tuple["Member", ...]
    branch: str
    """For a descendant of a trunk game: the name of its branch, such as "more packs"."""


class Idea(NamedTuple):
    """A few rules to follow through the lineage together."""

    id: str
    name: str
    text: str
    keys: tuple[str, ...]


class WhatIf(NamedTuple):
    """A question that switching some rules will answer."""

    id: str
    question: str
    game: Game


def history_folder() -> Path:
    return content_root() / "lessons" / "history"


@cache
def timeline() -> list[Date]:
    return read_table("timeline.toml", "date", _date)


@cache
def family_tree() -> list[Member]:
    """The main line of descent, the oldest game first."""
    return read_table("tree.toml", "trunk", _member)


@cache
def ideas() -> dict[str, Idea]:
    return {idea.id: idea for idea in read_table("ideas.toml", "idea", _idea)}


@cache
def what_ifs() -> dict[str, WhatIf]:
    return {each.id: each for each in read_table("what-ifs.toml", "what_if", _what_if)}


def find_what_if(name: str) -> Game:
    return look_up(what_ifs(), name, "no what-if is called").game


def read_table(name: str, key: str, build: Callable[[Fields], T]) -> list[T]:
    document = load_toml(history_folder() / name)
    with document.located():
        fields = Fields(document.table)
        fields.only([key])
        return [build(table) for table in fields.tables(key)]


def _date(fields: Fields) -> Date:
    fields.only(("year", "when", "title", "text", "source", "grade", "more"))
    year = fields.number("year")
    return Date(
        year=year,
        when=fields.text("when", str(year)),
        title=fields.text("title"),
        text=fields.text("text"),
        evidence=read_evidence(fields),
        more=fields.text("more"),
    )


def _member(fields: Fields) -> Member:
    keys = ("name", "game", "year", "text", "source", "grade", "more")
    fields.only((*keys, "step", "relative", "branch"))
    game = fields.text("game", "")
    return Member(
        name=fields.text("name"),
        game=game if game in game_ids() else "",
        year=fields.text("year", ""),
        text=fields.text("text"),
        evidence=read_evidence(fields),
        more=fields.text("more"),
        step=_step(fields.table("step")) if "step" in fields else None,
        relatives=tuple(map(_member, fields.tables("relative"))),
        branch=fields.text("branch", ""),
    )


def _step(fields: Fields) -> Step:
    fields.only(Step._fields)
    return Step(fields.text("label"), fields.text("more"), fields.flag("doubtful", False))


def _idea(fields: Fields) -> Idea:
    fields.only(("id", "name", "text", "rules"))
    keys = tuple(map(fold_key, fields.texts("rules")))
    Fields(dict.fromkeys(keys), (*fields.place, "rules")).only(topics())
    return Idea(fields.text("id"), fields.text("name"), fields.text("text"), keys)


def _what_if(fields: Fields) -> WhatIf:
    fields.only(("id", "question", "game", "options"))
    name = fields.word("game", game_ids())
    options = fields.table("options").values
    with fields.at("options"):
        game = with_options(name, options)
    return WhatIf(fields.text("id"), fields.text("question"), game)


# The glossary


class Term(NamedTuple):
    id: str
    name: str
    french: str
    also: tuple[str, ...]
    """Synonyms."""
    text: str
    """Markdown, with its scores filled in."""
    rule: str
    """A rule that says more, as `game/key`. It may be empty."""


def glossary_file() -> Path:
    return content_root() / "lessons" / "glossary.toml"


@cache
def load_glossary() -> dict[str, Term]:
    """Every term by id, in the order of their names."""
    document = load_toml(glossary_file())
    with document.located():
        terms = [_term(key, Fields(table, (key,))) for key, table in document.table.items()]
    terms.sort(key=lambda term: fold(term.name).removeprefix("the "))
    return {term.id: term for term in terms}


def _term(key: str, fields: Fields) -> Term:
    fields.only(Term._fields[1:])
    written = fields.text("text")
    with fields.at("text"):
        text = fill(written)
    name, french, also = fields.text("name"), fields.text("french", ""), fields.texts("also")
    return Term(key, name, french, tuple(also), text, fields.text("rule", ""))


def find_term(word: str) -> Term | None:
    """The term with this id, name or synonym. A plural finds its singular."""
    wanted = fold_id(word)
    return _by_word().get(wanted) or _by_word().get(wanted.removesuffix("s"))


@cache
def _by_word() -> dict[str, Term]:
    terms = load_glossary().values()
    # Later entries overwrite earlier ones, so an id outranks a name, and a name the rest.
    words = [(word, term) for term in terms for word in (term.french, *term.also) if word]
    words += [(term.name, term) for term in terms] + [(term.id, term) for term in terms]
    return {fold_id(word): term for word, term in words}
