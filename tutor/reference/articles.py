"""The history articles: Markdown files with a few keys between `+++` lines at the top.

An article cites a source with a link whose text is the grade: `[reported](source:foster)`.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.engine.cards import codes
from tutor.engine.errors import InputError, look_up, quoted
from tutor.engine.shapes import example_of, shape_of
from tutor.fields import Fields
from tutor.formats.files import read_text
from tutor.formats.parsing import parse_json, parse_toml
from tutor.games import DEFAULT_GAME, Game, game_ids, load_game
from tutor.reference.content import history_folder, what_ifs
from tutor.reference.crib import TRUMP
from tutor.text.markdown import FENCE, read_groups

KINDS = {
    "lineage": "The lineage",
    "later": "After 1861",
    "dispute": "Disputes",
    "background": "Background",
}
CITATION = re.compile(r"\[([^\]]*)\]\(source:([^)]*)\)")

_LAYOUT = re.compile(r"\+\+\+\n(?P<keys>.*?)\n\+\+\+\n# (?P<title>[^\n]+)\n(?P<text>.*)", re.S)
FIGURE = re.compile(r"\{\{([\w-]+) (\w+)\}\}")
"""As `{{briscan points}}`: a game or a what-if, and then a measure."""
_BLOCK = re.compile(rf"^```{FENCE}\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_RULE = re.compile(r"^(?:([a-z0-9-]+)\.)?([a-z_]+)$", re.MULTILINE)


class Article(NamedTuple):
    id: str
    title: str
    kind: str
    order: int
    summary: str
    game: str
    """The id of the game that it is about, if any. In a comparison, the later game."""
    before: str
    """In a comparison, the id of the earlier game."""
    text: str
    """As written, with its figures not yet filled in."""
    file: str
    first_line: int

    @property
    def blurb(self) -> str:
        """The summary as a sentence."""
        return self.summary if self.summary.endswith("?") else f"{self.summary}."


def article_paths() -> list[Path]:
    return sorted(history_folder().glob("*.md"))


@cache
def load_articles() -> dict[str, Article]:
    """Every article by id, in reading order."""
    articles = sorted(
        map(read_article, article_paths()),
        key=lambda article: (list(KINDS).index(article.kind), article.order),
    )
    return {article.id: article for article in articles}


def find_article(name: str) -> Article:
    return look_up(load_articles(), name, "there is no article called")


def read_article(path: Path) -> Article:
    written = read_text(path)
    parts = _LAYOUT.fullmatch(written)
    if not parts:
        cause = "an article starts with its keys between +++ lines, and then a # title"
        raise InputError(cause, file=str(path), line=1)
    document = parse_toml(parts["keys"], str(path), first_line=2)
    with document.located():
        fields = Fields(document.table)
        fields.only(("kind", "order", "summary", "game", "before"))
        return Article(
            id=path.stem,
            title=parts["title"],
            kind=fields.word("kind", KINDS),
            order=fields.number("order"),
            summary=fields.text("summary"),
            game=fields.word("game", ("", *game_ids()), ""),
            before=fields.word("before", ("", *game_ids()), ""),
            text=parts["text"],
            file=str(path),
            first_line=written.count("\n", 0, parts.start("text")) + 1,
        )


# Simulated figures, which `scripts/figures.py` measures


def figures_file() -> Path:
    return history_folder() / "figures.json"


@cache
def load_figures() -> dict[str, Any]:
    """`deals` and `seed`, and under `runs` the `figures` of each game or what-if."""
    stored: dict[str, Any] = parse_json(read_text(figures_file()), str(figures_file()))
    return stored


def game_for(run: str) -> Game:
    return what_ifs()[run].game if run in what_ifs() else load_game(run)


def quoted_runs(text: str) -> list[str]:
    return list(dict.fromkeys(found[1] for found in FIGURE.finditer(text)))


def fill_figures(text: str) -> str:
    def figure(found: re.Match[str]) -> str:
        try:
            measured: str = load_figures()["runs"][found[1]]["figures"][found[2]]
        except KeyError:
            cause = f"{quoted(found[0])} has not been measured. Run scripts/figures.py"
            raise InputError(cause) from None
        return measured.partition(" ±")[0]  # What if shows the margin.

    return FIGURE.sub(figure, text)


# Pictures of cards


def draw_examples(text: str, game: str) -> str:
    """Turn each `marriage` or `rubicon.sequence` into its cards, name and score."""

    def example(found: re.Match[str]) -> str:
        rules = load_game(found[1] or game or DEFAULT_GAME).rules
        cards = example_of(rules, TRUMP, found[2])
        shape = shape_of(rules, TRUMP, cards) if cards else None
        if shape is None:
            raise InputError(f"{rules.name} has no combination called {quoted(found[2])} to draw")
        return f"{codes(cards)} | {shape.name}, {shape.points}"

    def picture(found: re.Match[str]) -> str:
        block = _RULE.sub(example, found[1])
        read_groups(block)
        return f"```{FENCE}\n{block}```"

    return _BLOCK.sub(picture, text)


def without_pictures(text: str) -> str:
    return _BLOCK.sub("", text)
