"""The bibliography, and citing it."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import tutor.games
from tutor.engine.errors import look_up
from tutor.fields import Fields
from tutor.formats.parsing import load_toml
from tutor.games import GRADES, Evidence
from tutor.reference.comparison import Citation, Comparison, ComparisonCell

SOURCES_FILE = Path(tutor.games.__file__).with_name("sources.toml")

_DOUBTS = {"unverified": "unverified", "reconstructed": "guess"}
"""The grades that are marked in the text, and their marks in a table."""
_LABEL = rf"(?:{'|'.join(GRADES)})(?: by [\w ]+)?"
_CITED = re.compile(rf"( ?)\[({_LABEL})\]\(source:([^)]*)\)")
"""A citation, and the space before it."""

KINDS = {
    "period": "Rule texts and first-hand accounts",
    "modern": "Later accounts",
    "unchecked": "Not checked against any text",
}


class Source(NamedTuple):
    id: str
    short: str
    title: str
    kind: str
    read: str
    """What was read at first hand, and what was not."""
    url: str
    where: str
    """The volume and page, or the section, if we know it."""

    def markdown(self) -> str:
        """A link and the page. It says so if we have no page."""
        unknown = self.kind != "unchecked" and "page" not in self.where
        parts = (f"[{self.short}](source:{self.id})", self.where, "page not known" * unknown)
        return ", ".join(filter(None, parts))


@cache
def load_sources() -> dict[str, Source]:
    document = load_toml(SOURCES_FILE)
    with document.located():
        return {key: _source(key, Fields(table, (key,))) for key, table in document.table.items()}


def _source(key: str, fields: Fields) -> Source:
    fields.only(Source._fields[1:])
    texts = (fields.text("short"), fields.text("title"), fields.word("kind", KINDS))
    return Source(
        key, *texts, fields.text("read"), fields.text("url", ""), fields.text("where", "")
    )


def find_source(name: str) -> Source:
    return look_up(load_sources(), name, "there is no source called")


def source_address(link: str) -> str | None:
    """The address of a source, if `link` is one, however its accents are written."""
    addresses = (source.url for source in load_sources().values() if source.url)
    return next((each for each in addresses if unquote(each) == unquote(link)), None)


def read_evidence(fields: Fields) -> Evidence:
    """The `source` and `grade` of a table. Both are required."""
    return Evidence(fields.word("source", load_sources()), fields.word("grade", GRADES))


def doubt_of(evidence: Evidence) -> str:
    return _DOUBTS.get(evidence.grade, "")


def with_doubt(text: str, evidence: Evidence) -> str:
    """Plain text, marked if it is unverified or reconstructed."""
    return f"{text} ({evidence.label})" if doubt_of(evidence) else text


def cited_cell(evidence: Evidence, *words: str) -> ComparisonCell:
    return ComparisonCell(words, Citation(evidence.label, evidence.source), doubt_of(evidence))


def cite(evidence: Evidence) -> str:
    """Markdown that `Notes` turns into a numbered note."""
    return f"[{evidence.label}](source:{evidence.source})"


class Notes:
    """The numbered notes of one page or screen, in the order in which they are first cited."""

    def __init__(self) -> None:
        self.numbers: dict[Citation, int] = {}

    def number(self, citation: Citation) -> int:
        return self.numbers.setdefault(citation, len(self.numbers) + 1)

    def in_text(self, markdown: str) -> str:
        """A doubtful grade stays in the text, beside its number."""

        def note(found: re.Match[str]) -> str:
            space, label, name = found.groups()
            doubt = f"{space}*({label})*" if label.startswith(tuple(_DOUBTS)) else ""
            return rf"{doubt}[\[{self.number(Citation(label, name))}\]](source:{name})"

        return _CITED.sub(note, markdown)

    def in_plain(self, text: str, evidence: Evidence) -> str:
        """For the shell, where the note also gives any remark on the evidence."""
        label = ". ".join(filter(None, (evidence.label, evidence.note)))
        return f"{with_doubt(text, evidence)} [{self.number(Citation(label, evidence.source))}]"

    def in_table(self, comparison: Comparison) -> Comparison:
        rows = (row._replace(cells=tuple(map(self._in_cell, row.cells))) for row in comparison.rows)
        return comparison._replace(rows=tuple(rows))

    def _in_cell(self, cell: ComparisonCell) -> ComparisonCell:
        citation = cell.citation and cell.citation._replace(number=self.number(cell.citation))
        return cell._replace(citation=citation, variants=tuple(map(self._in_cell, cell.variants)))

    def listed(self) -> Iterator[tuple[int, str]]:
        """Each note's number, and its Markdown."""
        for cited, number in self.numbers.items():
            yield number, f"{find_source(cited.source).markdown()}: {cited.label}"

    def markdown(self) -> str:
        return "\\\n".join(rf"\[{number}\] {note}" for number, note in self.listed())


def with_notes(markdown: str, *, brief: bool = False) -> str:
    """The text with its citations numbered, and then their list. `brief` gives it no heading."""
    notes = Notes()
    text, listed = notes.in_text(markdown), notes.markdown()
    level = min(re.findall(r"^#+(?= )", text, re.MULTILINE), default="##")
    between = "\\\n" if brief else f"\n\n{level} Notes\n\n"
    return between.join(filter(None, (text, listed)))


def weakest(*evidence: Evidence) -> Evidence:
    """The least certain of several, or the last in a tie. It names all their authors."""
    found = max(reversed(evidence), key=lambda each: GRADES.index(each.grade))
    authors = sorted({each.by for each in evidence if each.by})
    return found._replace(by=" and ".join(authors))
