"""The laws: what the books rule when something goes wrong at the table, such as a misdeal."""

from functools import cache
from typing import NamedTuple

from tutor.engine.errors import look_up
from tutor.engine.message import message
from tutor.fields import Fields
from tutor.games import Evidence
from tutor.reference.content import read_table
from tutor.reference.page import Page, blocks
from tutor.reference.sources import cite, find_source, load_sources
from tutor.reference.text_index import MARK, TextIndex, words_of
from tutor.text import say

OURS = Evidence("tutor", "reconstructed", "us")
"""The evidence for every friendly remedy."""
_PORTLAND = Evidence("hoffmann", "attested")


class Remedy(NamedTuple):
    """One book's ruling."""

    text: str
    evidence: Evidence
    law: str
    """Its numbers in the Portland Club's code, if it is from there."""
    fine: int
    """What the offender's opponent may score."""

    @property
    def book(self) -> str:
        short = find_source(self.evidence.source).short
        return say(message("law.portland", law=self.law, book=short)) if self.law else short


class Law(NamedTuple):
    id: str
    mishap: str
    remedy: Remedy
    others: tuple[Remedy, ...]
    """Where other books differ."""
    friendly: str
    cues: tuple[str, ...]
    """Ways to describe the mishap, in a word or a few."""
    agreeing: str = ""
    """The numbers of the Portland Club's laws that agree with `remedy`."""

    @property
    def by_portland(self) -> "Law":
        """This law with only the Portland Club's ruling, which applies to games with a rubicon."""
        own = next((each for each in (self.remedy, *self.others) if each.law), None)
        alike = Remedy(self.remedy.text, _PORTLAND, self.agreeing, 0) if self.agreeing else None
        return self._replace(remedy=own or alike or self.remedy, others=())

    @property
    def fined(self) -> Remedy | None:
        return next((each for each in (self.remedy, *self.others) if each.fine), None)


@cache
def load_laws() -> dict[str, Law]:
    return {law.id: law for law in read_table("laws.toml", "laws", _law)}


def find_law(name: str) -> Law:
    return look_up(load_laws(), name, "there is no law called")


def laws_for(description: str) -> list[Law]:
    """The laws that a description may mean, the likeliest first.

    A cue matches if the description has all of its words. Each law scores one for every different
    word in its matching cues.
    """
    law_ids, index = _cue_index()
    matched: dict[str, set[str]] = {}
    for number, highlighted in index.with_any(words_of(description)):
        pieces = highlighted.split(MARK)
        if not "".join(pieces[::2]).strip():
            # Three letters are enough to count "marked" and "mark" as one word.
            stems = {word[:3] for piece in pieces[1::2] for word in piece.split()}
            matched.setdefault(law_ids[number], set()).update(stems)
    return [find_law(name) for name in sorted(matched, key=lambda name: -len(matched[name]))]


@cache
def _cue_index() -> tuple[list[str], TextIndex]:
    """The cues and their laws' ids. They have an index of their own, so no game need be loaded."""
    cues = [
        (law.id, " ".join(words_of(cue)))
        for law in load_laws().values()
        for cue in (law.id, law.mishap, *law.cues)
    ]
    return [name for name, _ in cues], TextIndex(("", cue, "") for _, cue in cues)


def law_text(law: Law) -> str:
    """Markdown."""
    others = "\n".join(f"- {_remedy_text(each)}" for each in law.others)
    friendly = say(message("law.friendly", remedy=law.friendly))
    return blocks(
        _remedy_text(law.remedy),
        f"{friendly} {cite(OURS)}",
        say(message("law.others")) if others else "",
        others,
    )


def _remedy_text(remedy: Remedy) -> str:
    return f"**{remedy.book}.** {remedy.text} {cite(remedy.evidence)}"


def law_page(law: Law) -> Page:
    return Page(f"law:{law.id}", law.mishap, blocks(law_text(law), "[All the laws](laws)"))


def laws_page() -> Page:
    entries = (f"## {law.mishap}\n\n{law_text(law)}" for law in load_laws().values())
    return Page("laws", "When something goes wrong", blocks(say(message("law.about")), *entries))


def _law(fields: Fields) -> Law:
    fields.only(("id", "mishap", "cues", "agreeing", "friendly", "rulings"))
    remedies = [_remedy(each) for each in fields.tables("rulings")]
    if not remedies:
        raise fields.error("rulings", "a law needs at least one ruling")
    return Law(
        fields.text("id"),
        fields.text("mishap"),
        remedies[0],
        tuple(remedies[1:]),
        fields.text("friendly"),
        tuple(fields.texts("cues")),
        fields.text("agreeing", ""),
    )


def _remedy(fields: Fields) -> Remedy:
    fields.only(("source", "law", "text", "fine"))
    fine = fields.number("fine", 0)
    return Remedy(
        fields.text("text").replace("{fine}", str(fine)),
        Evidence(fields.word("source", load_sources()), "attested"),
        fields.text("law", ""),
        fine,
    )
