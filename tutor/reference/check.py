"""`check` for the reference: every rule and date is graded and sourced, and no link is dead."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import tutor.games
from tutor.engine.errors import quoted
from tutor.formats.files import read_text
from tutor.formats.parsing import Problem, reported_in
from tutor.games import GRADES, game_ids, load_game, rules_in_force
from tutor.reference import content
from tutor.reference.articles import (
    CITATION,
    Article,
    article_paths,
    figures_file,
    game_for,
    load_figures,
    read_article,
)
from tutor.reference.content import glossary_file, load_glossary
from tutor.reference.laws import load_laws
from tutor.reference.pages import SCHEMES, article_text, dead_link
from tutor.reference.simulate import DEALS, PLAYERS, SEED, Simulation
from tutor.reference.sources import load_sources
from tutor.reference.tour import load_tour

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\ds?\b")
_LINK = re.compile(r"\]\(([^)]*)\)")
_MORE = re.compile(r'\bmore *= *"([^"]*)"')
_RULE = re.compile(r'^rule *= *"([^"]*)"')
_PARAGRAPH = re.compile(r"^.+(?:\n(?!- |\|).+)*", re.MULTILINE)
_OTHER_PLACES = ("house-rules",)
"""Outside the reference, the only places that it links to."""

_LOADERS = (
    *(load_glossary, load_figures, load_laws, load_tour),
    *(content.timeline, content.family_tree, content.ideas, content.what_ifs),
)
SAMPLE = 4
"""How many deals a quick check plays."""


def check_history(deep: bool = False) -> list[Problem]:
    """`deep` plays every deal behind the quoted figures again, which takes minutes."""
    games = [partial(load_game, name) for name in game_ids()]
    articles = [partial(read_article, path) for path in article_paths()]
    # Each stage loads the files of the one before, so it would only repeat their errors.
    unreadable = _errors(load_sources, *games) or _errors(*_LOADERS, *articles)
    return unreadable or list(_cross_check(deep))


def _errors(*loaders: Callable[[], object]) -> list[Problem]:
    problems: list[Problem] = []
    for load in loaders:
        with reported_in(problems):
            load()
    return problems


def _cross_check(deep: bool) -> Iterator[Problem]:
    for name in game_ids():
        yield from _rule_sources(name)
    for path in article_paths():
        yield from _article(read_article(path))
    for path in (*article_paths(), *sorted(content.history_folder().glob("*.toml"))):
        yield from _links(path)
    yield from _links(glossary_file())
    for run in load_figures()["runs"]:
        if is_stale(run, deep=deep):
            message = f"the figures for {run} are out of date. Run scripts/figures.py"
            yield Problem(str(figures_file()), 0, message)


def _rule_sources(name: str) -> Iterator[Problem]:
    game = load_game(name)
    details = (detail.evidence for each in game.details.values() for detail in each)
    evidence = (*game.evidence.values(), *details, *(switch.evidence for switch in game.switches))
    path = Path(tutor.games.__file__).with_name("rules") / f"{name}.toml"
    for source in sorted({each.source for each in evidence} - set(load_sources())):
        yield Problem(str(path), 0, f"the source {quoted(source)} is not in sources.toml")
    for text in (game.summary, game.caution):
        if year := _YEAR.search(text):
            cause = f"the date {year[0]} can have no note here. Give it in an article"
            yield Problem(str(path), 0, cause)


def _article(article: Article) -> Iterator[Problem]:
    for problem in _errors(partial(article_text, article)):
        yield problem._replace(file=article.file)
    for paragraph in _PARAGRAPH.finditer(article.text):
        line = article.first_line + article.text.count("\n", 0, paragraph.start())
        grades = [grade for grade, _ in CITATION.findall(paragraph[0])]
        year = _YEAR.search(_LINK.sub("", paragraph[0]))
        if year and not grades:
            cause = f"the date {year[0]} has no source and grade. Add one, as [reported](source:x)"
            yield Problem(article.file, line, cause)
        for grade in grades:
            if not re.fullmatch(rf"{'|'.join(GRADES[:-1])}|{GRADES[-1]} by \w+", grade):
                message = f"{quoted(grade)} is not a grade. A reconstruction must say by whom"
                yield Problem(article.file, line, message)


def _links(path: Path) -> Iterator[Problem]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        rules = (f"rule:{name}" for name in _RULE.findall(line))
        for route in (*_LINK.findall(line), *_MORE.findall(line), *rules):
            known = route.partition(":")[0] in SCHEMES or route in _OTHER_PLACES
            if cause := dead_link(route) if known else "it names no place in the reference":
                yield Problem(str(path), number, f"the link {quoted(route)} is dead: {cause}")


# The simulated figures that articles quote


def measure(run: str, deals: int = DEALS, seed: int = SEED) -> dict[str, Any]:
    """What is stored for a game or a what-if."""
    simulation = Simulation(game_for(run), deals, seed, with_usual=False).run()
    findings = [*simulation.headlines(), *simulation.combinations()]
    return {
        "fingerprint": fingerprint(run, seed),
        "figures": {each.measure.key: each.usual.text(each.measure.unit) for each in findings},
    }


def fingerprint(run: str, seed: int = SEED) -> str:
    """A hash of the rules and of a few deals, which a change in the engine or players alters."""
    game = game_for(run)
    outcomes = Simulation(game, SAMPLE, seed, with_usual=False).run().outcomes
    facts = json.dumps([rules_in_force(game.rules), PLAYERS, outcomes], sort_keys=True)
    return hashlib.sha256(facts.encode()).hexdigest()[:16]


def is_stale(run: str, *, deep: bool = False) -> bool:
    """Whether the stored figures are not what `simulate` gives. `deep` plays every deal."""
    stored = load_figures()
    if deep:
        return bool(stored["runs"][run] != measure(run, stored["deals"], stored["seed"]))
    return bool(stored["runs"][run]["fingerprint"] != fingerprint(run, stored["seed"]))
