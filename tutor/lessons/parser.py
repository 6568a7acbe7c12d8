"""A lesson and its steps, and how one is found and read.

In a file, `#` is the title, each `##` a step, and a `toml` block a step's task.
"""

import re
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tutor.engine import InputError, Rules
from tutor.engine.errors import fold, quoted, suggest
from tutor.engine.notation import read_cards
from tutor.fields import Fields, fold_key
from tutor.formats.files import as_named, file_name, files_in, read_text
from tutor.formats.parsing import Document, parse_toml
from tutor.formats.positions import read_rules
from tutor.games import Game, fill, game_of, load_game
from tutor.lessons.adapting import adapted, holds, known_rule, step_under
from tutor.lessons.block import Block
from tutor.lessons.outline import id_from_name, outlines, slug
from tutor.lessons.proof import is_sound
from tutor.lessons.questions import MultipleChoice
from tutor.lessons.random_questions import DRAWN, subjects
from tutor.lessons.skills import retired_lessons
from tutor.lessons.task_readers import KINDS, read_task
from tutor.strings import printable
from tutor.tasks.task import Response, Task
from tutor.text.markdown import new_parser

SUFFIXES = (".md", ".markdown")
MOST_BYTES = 200_000
MOST_STEPS = 200
MOST_STEP_CHARACTERS = 5_000
LONGEST_TITLE = 200

NEW_TERM = re.compile(r"\[\[([^][|\n]{1,60})(?:\|([^][|\n]{1,60}))?\]\]")
"""`[[trick]]`, or `[[led|lead]]`: a word being taught, shown in bold and linked to the glossary."""

_STRAY_TOML = re.compile(
    r"""[ >]*+(?:['"´`‘’“”]++ *+toml *+$|(?:task|answer) *+=|[a-z_.]++ *+= *+["“\[])""",
    re.IGNORECASE,
)
_COMMENT_OR_CODE = re.compile(
    r"^(?P<fence>`{3,}+|~{3,}+).*?(?:^(?P=fence)|\Z)"  # Code may show a comment as an example.
    r"|`[^`\n]{1,200}`"
    r"|(?P<comment><!--).*?(?:(?P<close>-->)|\Z)",
    re.MULTILINE | re.DOTALL,
)
_COMMENT_MARK = "\0"
"""Stands where a comment was. No text file contains it."""
_RULES_KEYS = ("game", "options")
_HEADER_KEYS = ("id", "summary", "skill", "game", "options", "teaches", "test", "my_rules")


class Draw(NamedTuple):
    """A question that is dealt at random each time the lesson is taken."""

    rules: Rules
    about: str
    """The key of a rule."""
    review: str
    """The id of the lesson to go back to after a miss."""


class LessonStep(NamedTuple):
    id: str
    title: str
    kind: str
    text: str
    """Markdown, with its figures filled in."""
    task: Task
    after: str
    """Markdown that is shown once the task is done."""
    game: Game
    """The rules that it is played by."""
    skill: str
    rules: tuple[str, ...]
    """The rules that the author says it exercises, besides those that the engine reports."""
    stated: tuple[Response, ...]
    """The answers that the author says are right."""
    draw: Draw | None
    line: int
    block: Document


class Lesson(NamedTuple):
    id: str
    title: str
    summary: str
    game: str
    teaches: tuple[str, ...]
    test: bool
    """Whether it has no hints, counts only first tries, and is done only once it is passed."""
    steps: tuple[LessonStep, ...]
    path: Path
    source: str
    my_rules: bool = False
    """Whether it is taught by the learner's own rules, rather than by those that it names."""


class _Section(NamedTuple):
    """A heading and what stands under it. Lines count from 0."""

    title: str
    start: int
    blocks: list[tuple[int, int, str]]


@cache
def markdown() -> MarkdownIt:
    return new_parser()


@cache
def _outliner() -> MarkdownIt:
    """Finds headings and blocks only, so that no text is read before its length is checked."""
    return new_parser().disable(["inline", "table"])


def _check_length(text: str) -> str:
    if len(text) > MOST_STEP_CHARACTERS:
        raise InputError(f"this text is longer than {MOST_STEP_CHARACTERS} characters. Shorten it")
    return text


def expand(text: str, rules: Rules) -> str:
    """An author's text as plain Markdown, with its figures filled in and its new terms linked."""
    filled = fill(adapted(_check_length(text), rules), rules).strip("\n")
    return NEW_TERM.sub(lambda m: f"**[{m[1]}](term:{slug(m[2] or m[1])})**", filled)


def load_lesson(path: Path) -> Lesson:
    """Raises `InputError` for the first fault."""
    lesson, faults = read_lesson(path)
    if faults:
        raise faults[0]
    return lesson


def read_lesson(path: Path, own: Rules | None = None) -> tuple[Lesson, list[InputError]]:
    """The steps that can be read, and a fault for each that cannot.

    If the learner's `own` rules are given, a lesson with `my_rules` is read for those.
    """
    return _Reader(path, printable(read_text(path, MOST_BYTES)), own).lesson()


def _without_comments(source: str, file: str) -> list[str | None]:
    """The lines without HTML comments. A line that held nothing else becomes None."""

    def blank(found: re.Match[str]) -> str:
        if not found["comment"]:
            return found[0]
        if not found["close"]:
            line = source.count("\n", 0, found.start()) + 1
            raise InputError("this comment is never closed. End it with -->", file=file, line=line)
        return "\n".join(_COMMENT_MARK * (found[0].count("\n") + 1))

    return [
        None if _COMMENT_MARK in line and not line.strip(_COMMENT_MARK + " \t") else _unmarked(line)
        for line in _COMMENT_OR_CODE.sub(blank, source).split("\n")
    ]


def _unmarked(line: str) -> str:
    return re.sub(f"^{_COMMENT_MARK} *|{_COMMENT_MARK}", "", line)


class _Reader:
    def __init__(self, path: Path, source: str, own: Rules | None) -> None:
        self.path, self.file, self.source, self.own = path, file_name(path), source, own
        lines = _without_comments(source, self.file)
        self.lines = [line or "" for line in lines]
        self.comment_lines = {number for number, line in enumerate(lines) if line is None}

    def _fault(self, cause: str, line: int) -> InputError:
        return InputError(cause, file=self.file, line=line + 1)

    def _sections(self) -> list[_Section]:
        """The title's section, and then one for each step."""
        sections = [_Section("", 0, [])]
        tokens = _outliner().parse("\n".join(self.lines))
        for index, token in enumerate(tokens):
            if token.level or not token.map:
                continue
            start, end = token.map
            if token.type == "heading_open" and token.markup in ("#", "##"):
                self._add_heading(sections, token.tag, tokens[index + 1].content, start)
            elif token.type == "paragraph_open":
                self._check_heading_spaces(start, end, titled=bool(sections[0].title))
            elif token.type == "fence" and token.info.strip().lower() == "toml":
                if re.search(r"(?m)^(?:```|~~~)", token.content):
                    raise self._fault("this block is never closed. End it with ```", start)
                sections[-1].blocks.append((start, end, token.content))
            elif token.type == "fence" and re.search(r"(?im)^ *task *=", token.content):
                raise self._fault("a block that sets a task must begin with ```toml", start)
            if token.type != "fence" or token.info.strip().lower() not in ("toml", "text"):
                self._check_for_unfenced_block(start, end)
        return sections

    def _check_for_unfenced_block(self, start: int, end: int) -> None:
        """Markdown would show it to the learner as prose, answer and all."""
        for number in range(start, min(end, len(self.lines))):
            if _STRAY_TOML.match(self.lines[number]):
                cause = (
                    "this would be shown as prose. Put ```toml on the line before a block and ``` "
                    "on the line after, both at the margin. The marks are backticks"
                )
                raise self._fault(cause, number)

    def _add_heading(self, sections: list[_Section], tag: str, title: str, start: int) -> None:
        if len(title) > LONGEST_TITLE:
            cause = f"this heading is longer than {LONGEST_TITLE} characters. Shorten it"
            raise self._fault(cause, start)
        if tag == "h2":
            sections.append(_Section(title, start, []))
        elif len(sections) > 1 or sections[0].title:
            raise self._fault("a lesson has one # title. Begin each step with ##", start)
        else:
            sections[0] = sections[0]._replace(title=title, start=start)

    def _check_heading_spaces(self, start: int, end: int, titled: bool) -> None:
        """Markdown would take `##Step` for text, and two steps would silently become one."""
        for number in range(start, end):
            if re.match(r"##\w" if titled else r"##?\w", self.lines[number]):
                raise self._fault("a heading needs a space after the #", number)

    def _block(self, section: _Section) -> Document:
        if len(section.blocks) > 1:
            cause = "a step has one toml block. Begin another step with ##"
            raise self._fault(cause, section.blocks[1][0])
        if not section.blocks:
            return Document({}, self.file, "", section.start + 1)
        start, _, content = section.blocks[0]
        return parse_toml(content, self.file, start + 2)

    def lesson(self) -> tuple[Lesson, list[InputError]]:
        head, *sections = self._sections()
        if not head.title:
            raise self._fault('a lesson begins with its title, as in "# Marriages"', 0)
        if not 0 < len(sections) <= MOST_STEPS:
            cause = f'a lesson has from 1 to {MOST_STEPS} steps, each under a "## " heading'
            raise self._fault(cause, head.start)
        document, opening = self._block(head), self._opening(head, sections[0].start)
        with document.located():
            header = Fields(document.table)
            header.only(_HEADER_KEYS)
            lesson = Lesson(
                id=slug(header.text("id", "")) or id_from_name(as_named(self.path)),
                title=head.title,
                summary=_check_length(header.text("summary", "") or opening),
                game=read_rules(header).id,
                teaches=_rule_keys(header, "teaches"),
                test=header.flag("test", False),
                steps=(),
                path=self.path,
                source=self.source,
                my_rules=not _omits(header) and header.flag("my_rules", False),
            )
            header.text("skill", "")
        steps: dict[str, LessonStep] = {}
        faults = []
        ends = [section.start for section in sections[1:]] + [len(self.lines)]
        for section, end in zip(sections, ends, strict=True):
            try:
                step = self._step(header, section, end, lesson.my_rules)
                if step and steps.setdefault(step.id, step) is not step:
                    cause = f'an earlier step is also called "{step.id}". Give this one an id'
                    raise self._fault(cause, section.start)
            except InputError as error:
                faults.append(error)
        return lesson._replace(steps=tuple(steps.values())), faults

    def _opening(self, head: _Section, end: int) -> str:
        """The words under the title, which serve as a summary if the header gives none."""
        start, stop, _ = head.blocks[0] if head.blocks else (end, end, "")
        return " ".join(" ".join(self.lines[head.start + 1 : start] + self.lines[stop:end]).split())

    def _step(self, header: Fields, section: _Section, end: int, adapts: bool) -> LessonStep | None:
        """None if the step is not for the learner's rules. A step that names rules keeps them."""
        document = self._block(section)
        with document.located():
            fields = Fields(document.table)
            own = self.own if adapts and fields.values.keys().isdisjoint(_RULES_KEYS) else None
            if own:
                fields.values = step_under(fields.values, own)
            elif "game" not in fields:
                inherited = {key: header.values[key] for key in _RULES_KEYS if key in header}
                fields.values = inherited | fields.values
            rules = read_rules(fields)
            learners = self.own if self.own and _omits(header) else rules
            condition, source = fields.text("when", ""), "\n".join(self.lines[section.start : end])
            with fields.at("when"):
                if condition and not holds(condition, learners):
                    return None
            if learners != rules and fill(source, learners) != fill(source, rules):
                return None
            block = Block(fields, partial(expand, rules=rules))
            kind = fields.word("task", (*KINDS, DRAWN), "read")
            draw = _draw(fields, rules) if kind == DRAWN else None
            task = Task() if draw else read_task(kind, block)
            step = LessonStep(
                id=slug(fields.text("id", "") or section.title) or f"line-{section.start + 1}",
                title=section.title,
                kind=kind,
                text="",
                task=task,
                after="",
                game=game_of(rules).called(own.name if own else load_game(rules.id).name),
                skill=fields.text("skill", header.text("skill", "")),
                rules=_rule_keys(fields, "rules"),
                stated=_stated(kind, block),
                draw=draw,
                line=section.start + 1,
                block=document,
            )
        start, stop, _ = section.blocks[0] if section.blocks else (end, end, "")
        text, after = self._prose(section.start + 1, start, rules), self._prose(stop, end, rules)
        if kind == "read":
            text, after = f"{text}\n\n{after}".strip(), ""
        elif isinstance(task, MultipleChoice) and task.facts:
            text = f"{text}\n\n{task.facts}".strip()
        return step._replace(text=text, after=after)

    def _prose(self, start: int, end: int, rules: Rules) -> str:
        if sum(map(len, self.lines[start:end])) > MOST_STEP_CHARACTERS:
            cause = f"this text is longer than {MOST_STEP_CHARACTERS} characters. Split the step"
            raise self._fault(cause, start)
        lines = []
        for number in range(start, end):
            if number in self.comment_lines:  # An empty line here would split the paragraph.
                continue
            written = self.lines[number]
            try:
                line = expand(written, rules) if written.strip() else ""
            except InputError as error:
                raise self._fault(error.cause, number) from None
            if line or not written.strip():  # A line for other rules leaves no gap either.
                lines.append(line)
        return "\n".join(lines).lstrip("\n").rstrip()


def _omits(header: Fields) -> bool:
    """Whether a lesson keeps its rules, and leaves out the steps untrue of the learner's."""
    return bool(header.raw("my_rules", "") == "omit")


def _rule_keys(fields: Fields, key: str) -> tuple[str, ...]:
    keys = fields.texts(key)
    with fields.at(key):
        return tuple(known_rule(fold_key(each)) for each in keys)


def _stated(kind: str, block: Block) -> tuple[Response, ...]:
    """The answers for `check` to verify. A count's is checked when read; a choice's cannot be."""
    if kind in ("count", "choice") or "answer" not in block.fields:
        return ()
    if kind == "order":
        with block.fields.at("answer"):
            return (read_cards(block.fields.raw("answer")),)
    return block.stated()


def _draw(fields: Fields, rules: Rules) -> Draw:
    fields.only(("id", "task", "skill", "game", "options", "when", "about", "review"))
    return Draw(rules, fields.word("about", subjects(rules)), slug(fields.text("review", "")))


def links_in(text: str) -> list[str]:
    if "](" not in text and "<" not in text:
        return []
    nodes = SyntaxTreeNode(markdown().parse(text)).walk()
    return [markdown().normalizeLinkText(str(n.attrs["href"])) for n in nodes if n.type == "link"]


def find_lesson(name: str, own: Rules | None = None) -> Lesson:
    """A bundled lesson, for a learner with these `own` rules if it has `my_rules`.

    A step that the engine cannot bear out under them is left out. If that leaves nothing, the
    lesson is about a rule that the learner's table lacks, and is given under those that it names.
    """
    known = outlines()
    if retired := retired_lessons().get(fold(name)):
        name = retired.opens
    if fold(name) not in known:
        raise InputError(f"There is no lesson called {quoted(name)}. {suggest(name, known)}")
    return _bundled(known[fold(name)].path, own, own.name if own else "")


@lru_cache(maxsize=256)
def _bundled(path: Path, own: Rules | None, name: str) -> Lesson:
    """The `name` is only for the cache, to which the same rules are equal under any name."""
    if own is None or (own == load_game().rules and name == load_game().name):
        return load_lesson(path)
    lesson, _ = read_lesson(path, own)
    steps = tuple(step for step in lesson.steps if not lesson.my_rules or is_sound(step))
    return lesson._replace(steps=steps) if steps else load_lesson(path)


def lesson_files(folder: Path) -> list[Path]:
    """A folder's lessons. A README is taken to be about them, and not one of them."""
    return [path for path in files_in(folder, SUFFIXES) if path.stem.lower() != "readme"]


def neighbours(folder: Path) -> dict[str, Path]:
    """The lessons that one in this folder may link to, by the id that each file's name gives."""
    beside = (p for p in sorted(folder.glob("*")) if as_named(p).suffix.lower() in SUFFIXES)
    return {id_from_name(as_named(path)): path for path in beside}
