"""Talking line by line, for a screen reader: no drawing, no colour, and cards in words."""

import re
import sys
from typing import TextIO

from markdown_it.tree import SyntaxTreeNode

from tutor.app.typed import definition
from tutor.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_NAMES, SUIT_SIGNS
from tutor.engine.errors import fold
from tutor.text.english import capital
from tutor.text.markdown import groups_in, new_parser
from tutor.text.printing import fit

LONGEST_LINE = 1_000

_RANK = "10|[789JQKA]"
_CARD = rf"(?<!\w)({_RANK})([{SUIT_SIGNS}])"
_BREAKS = {"softbreak": " ", "hardbreak": "\n"}
_DRAWING = re.compile("[\u2500-\u259f]")
_SIGNS = {"✓": "", "✗": "", "★": "a star", "▼": "an arrow", "×": "times", "→": "to"}


class Leave(Exception):
    """The learner wants to go back. With `for_good`, to stop altogether."""

    def __init__(self, for_good: bool = False) -> None:
        self.for_good = for_good


def in_words(text: str) -> str:
    """`K♥ Q♥` becomes `king of hearts, queen of hearts`, and `A 10 K` `ace, ten, king`."""

    def rank(letter: str) -> str:
        return RANK_NAMES[RANK_LETTERS.index(letter)]

    def card(found: re.Match[str]) -> str:
        name = f"{rank(found[1])} of {SUIT_NAMES[SUIT_SIGNS.index(found[2])]}"
        starts_sentence = found.string.endswith((". ", "? ", "! "), 0, found.start())
        return capital(name) if starts_sentence else name

    text = re.sub(rf"([{SUIT_SIGNS}]) (?=(?:{_RANK})[{SUIT_SIGNS}])", r"\1, ", text)
    text = re.sub(_CARD, card, text)
    run = rf"\b(?:(?:{_RANK}) ){{2,}}(?:{_RANK})\b"
    of_a_suit = rf"(?<=[{SUIT_SIGNS}] )(?:(?:{_RANK}) )?(?:{_RANK})(?=[,.](?: |$))"
    text = re.sub(f"{run}|{of_a_suit}", lambda m: ", ".join(map(rank, m[0].split())), text)
    for sign, name in zip(SUIT_SIGNS, SUIT_NAMES, strict=True):
        text = text.replace(f"{name} {sign}", name).replace(sign, name)
    return " ".join(text.translate(str.maketrans(_SIGNS)).split())


def _lines(node: SyntaxTreeNode) -> list[str]:
    """Markdown without its marks: a line for each paragraph, list item and table row."""
    if node.type == "inline":
        parts = (_BREAKS.get(each.type, each.content) for each in node.walk() if not each.children)
        return "".join(parts).split("\n")
    if node.type == "fence" and (groups := groups_in(node.info, node.content)):
        return [f"{group.told}." for group in groups]
    if node.type in ("fence", "code_block"):
        return list(filter(str.strip, _DRAWING.sub("", node.content).splitlines()))
    if node.type == "table" and node.children[-1].type == "tbody":
        rows = (row.children for row in node.walk() if row.type == "tr")
        heads, *body = ([" ".join(_lines(cell)) for cell in row] for row in rows)
        return [*filter(None, heads[:1]), *(_table_row(heads, row) for row in body)]
    return [line for child in node.children for line in _lines(child)]


def _table_row(heads: list[str], row: list[str]) -> str:
    """The first cell, and then each other after its column's name: a listener sees no columns."""
    cells = zip(["", *heads[1:]], row, strict=True)
    return "; ".join(f"{head}: {cell}" if head else cell for head, cell in cells if cell)


class Talk:
    """One conversation. `back` and `quit` raise `Leave`, and `define WORD` is answered here."""

    def __init__(
        self, ascii_only: bool = False, reader: TextIO | None = None, writer: TextIO | None = None
    ) -> None:
        self._ascii, self._markdown = ascii_only, new_parser()
        self._reader, self._writer = reader or sys.stdin, writer or sys.stdout

    def say(self, text: str = "") -> None:
        """Print some Markdown as plain lines. With no text, print a blank line."""
        for line in _lines(SyntaxTreeNode(self._markdown.parse(text))) or [""]:
            self.line(line)

    def line(self, text: str, end: str = "\n") -> None:
        """Print text that is not Markdown."""
        self._writer.write(fit(in_words(text), self._ascii, self._writer.encoding) + end)
        self._writer.flush()

    def ask(self, prompt: str) -> str:
        while True:
            self.line(f"{prompt} >", end=" ")
            try:
                typed = self._reader.readline(LONGEST_LINE) if self._reader else ""
            except UnicodeDecodeError:
                self.line("That could not be read as text.")
                continue
            if not typed or not self._reader.isatty():
                self.line("")
            word = fold(typed)
            if not typed or word in ("back", "quit", "q", "exit"):
                raise Leave(for_good=word != "back")
            if not word.startswith("define "):
                return typed.strip()
            self.say(definition(word.removeprefix("define ")))
