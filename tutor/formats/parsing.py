"""Parsing TOML and JSON, and reporting a fault with its file, its line and its likeliest cause.

The standard TOML parser keeps no line numbers, so `line_of` finds a key in the text again.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tutor.engine.errors import InputError, Place, quoted
from tutor.fields import Fields, fold_key
from tutor.formats.codes.links import holds_code, is_code
from tutor.formats.files import file_name, read_text

DEEPEST_NESTING = 20
MOST_JSON_GROUPS = 2_000_000
"""Lists and objects. An empty one takes twenty times as much room in memory as in the file."""
MOST_DIGITS = 100

_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(
    rf"(?:^|[{{,\[])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{DEEPEST_NESTING}}}", re.MULTILINE
)
_FENCE = re.compile(r"^ *+```\w*+ *+$", re.MULTILINE)
_CAPITALISED_FLAG = re.compile(r"(= *)(true|false)(?= *(?:[,}#]|$))", re.IGNORECASE | re.MULTILINE)
_TOML_THOUSANDS = re.compile(r"(?<![\w.:])[1-9][0-9]{0,2}\.[0-9]{3}(?![\w.])")
_JSON_THOUSANDS = re.compile(r"(?<![\w.])[1-9][0-9]{0,2}\.000(?![\w.])")
"""An export has real fractions, but never writes this one."""
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*+"|' r"'''.*?'{3,5}|'[^']*'|#[^\n]*", re.DOTALL
)
_CURLY = 'it has curly quotes, as a word processor types them. Change them to straight ones: "'
_TOML_SLIPS = (
    (r"[=\[,]\s*[“”„‘’«]|^\s*[“”„‘’«]|[”“»]\s*[,\]]*\s*$", _CURLY),
    (r"^\s*[\w-]+\s*:", "a key and its value are joined by =, not by a colon"),
    (r"=\s*\d{1,3}([,.' ’]\d{3})+\s*(#.*)?$", "write a number with digits alone, as in 1000"),
    (r"=\s*(#.*)?$", 'the value after = is missing. For no cards, write ""'),
    (r"""^[^"']*=\s*[^\s"'\[{][^"']*$""", 'text must be in straight quotes, as in trump = "H"'),
    (r'^[^"]*"([^"]*"[^"]*")*[^"]*$', "a quote is opened and not closed on the same line"),
)
_JSON_SLIPS = (
    (r".[“”„]|[“”„].", _CURLY),
    (r",[\]}]", "a comma is followed by a closing bracket. Remove the comma"),
    (r".[/#]", "JSON cannot hold comments. Remove this one"),
    (r".'", 'text must be in double quotes: "'),
)
_HEADER = re.compile(r"\s*(\[\[?)([\w.\-' ]+)\]\]?\s*(?:#.*)?$")
_KEY = re.compile(r"""\s*+([\w.\-"' ]+)=""")
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")


class Problem(NamedTuple):
    """A fault that `check` found."""

    file: str
    line: int
    message: str

    @classmethod
    def of(cls, error: InputError) -> "Problem":
        return cls(error.file, error.line, str(InputError(error.cause, error.place)))

    def __str__(self) -> str:
        return str(InputError(self.message, file=self.file, line=self.line))


@contextmanager
def reported_in(problems: list[Problem]) -> Iterator[None]:
    """An `InputError` ends the block and is added to `problems`, so that checking can go on."""
    try:
        yield
    except InputError as error:
        problems.append(Problem.of(error))


class Document(NamedTuple):
    """TOML that has been parsed, with what is needed to trace a fault back to its line."""

    table: dict[str, Any]
    file: str
    text: str
    first_line: int = 1

    def locate(self, error: InputError) -> InputError:
        """`error` with this document's file, and the line of its place."""
        if error.file:
            return error
        line = line_of(self.text, error.place)
        if line or self.first_line > 1:
            line = max(line, 1) + self.first_line - 1
        return InputError(error.cause, error.place, self.file, line)

    @contextmanager
    def located(self) -> Iterator[None]:
        """Give errors raised inside the block this document's file and line."""
        try:
            yield
        except InputError as error:
            raise self.locate(error) from None


def unfenced(text: str) -> str:
    """`text` without the ``` lines around it, if it was copied from Markdown."""
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def load_toml(path: str | Path) -> Document:
    """A file. A code or a link may stand for one, or be all that is in one."""
    if isinstance(path, str) and is_code(path):
        return _from_code(path)
    text = read_text(path)
    if not text.strip():
        raise InputError("it is empty", file=file_name(path))
    return _from_code(text) if holds_code(text) else parse_toml(text, file_name(path))


def _from_code(text: str) -> Document:
    from tutor.formats.codes.envelope import unseal

    table = Fields(unseal(text)).values
    return Document({key: value for key, value in table.items() if key != "sent"}, "the code", "")


def parse_toml(text: str, file: str = "", first_line: int = 1) -> Document:
    """Parse TOML that starts on `first_line` of `file`."""
    text = unfenced(text)
    # The standard parser takes time in proportion to the square of a dotted key's length.
    if long_key := _LONG_KEY.search(text):
        raise _too_deep(file, first_line + text.count("\n", 0, long_key.start()))
    try:
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            table = tomllib.loads(_CAPITALISED_FLAG.sub(lambda flag: flag[0].lower(), text))
    except tomllib.TOMLDecodeError as error:
        line, cause = explain_toml(str(error), text.split("\n"))
        raise InputError(cause, file=file, line=line + first_line - 1) from None
    except RecursionError:
        raise _too_deep(file) from None
    except ValueError:
        raise _too_long(file) from None
    _check_values(table, file)
    _check_thousands(text, _TOML_THOUSANDS, file, first_line)
    return Document(table, file, text, first_line)


def parse_json(text: str, file: str = "") -> Any:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(f"the key {quoted(key)} is given twice. Keep one", file=file)
        return found

    if not text or text.isspace():
        raise InputError("it is empty", file=file)
    if text.count("[") + text.count("{") > MOST_JSON_GROUPS:
        cause = f"it has more than the limit of {MOST_JSON_GROUPS:,} lists and objects"
        raise InputError(cause, file=file)
    try:
        value = json.loads(unfenced(text), object_pairs_hook=table)
    except json.JSONDecodeError as error:
        raise InputError(explain_json(error), file=file, line=error.lineno) from None
    except RecursionError:
        raise _too_deep(file) from None
    except InputError:
        raise
    except ValueError:
        raise _too_long(file) from None
    _check_values(value, file)
    _check_thousands(text, _JSON_THOUSANDS, file)
    return value


def _check_thousands(text: str, pattern: re.Pattern[str], file: str, first_line: int = 1) -> None:
    """Refuse `1.000`, which is a thousand in much of the world and 1 to the parser."""
    if not pattern.search(text):
        return
    bare = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if found := pattern.search(bare):
        small, large = f"{float(found[0]):g}", found[0].replace(".", "")
        cause = f"{found[0]} could mean {large} or {small}. Write the number without the point"
        raise InputError(cause, file=file, line=first_line + bare.count("\n", 0, found.start()))


def _too_deep(file: str, line: int = 0) -> InputError:
    cause = f"lists or tables are nested deeper than the limit of {DEEPEST_NESTING}"
    return InputError(cause, file=file, line=line)


def _too_long(file: str) -> InputError:
    return InputError(f"a number in it is longer than the limit of {MOST_DIGITS} digits", file=file)


def _check_values(value: object, file: str) -> None:
    level, largest = [value], 10**MOST_DIGITS
    for _ in range(DEEPEST_NESTING + 1):
        if any(type(item) is int and abs(item) >= largest for item in level):
            raise _too_long(file)
        groups = [item for item in level if isinstance(item, dict | list)]
        if not groups:
            return
        level = [v for group in groups for v in (group.values() if type(group) is dict else group)]
    raise _too_deep(file)


def explain_toml(message: str, lines: list[str]) -> tuple[int, str]:
    """The line of a TOML error, and its likeliest cause."""
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
    number = int(found[1]) if found and found[1] else len(lines)
    message = message[: found.start()] if found else message
    if re.search("overwrite|twice|Duplicate", message):
        return number, "this key or table is given twice. Keep one"
    for pattern, cause in _TOML_SLIPS:
        if re.search(pattern, lines[number - 1][:500]):
            return number, cause
    return number, f"this is not valid TOML: {message[:1].lower()}{message[1:200]}"


def explain_json(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :].lstrip()
    if after.startswith(","):  # Some versions of Python point at a stray comma, some past it.
        before, after = ",", after[1:].lstrip()
    if not after:
        return "it stops before its end. Part of it may have been lost in copying"
    for pattern, cause in _JSON_SLIPS:
        if re.fullmatch(pattern, (before or " ") + after[0]):
            return cause
    return f"this is not valid JSON: {error.msg}"


def line_of(text: str, place: Place) -> int:
    """The line, from 1, of the longest part of `place` that is in `text`; 0 if none is."""
    lines = text.split("\n")
    found = _index(lines)
    wanted = tuple(fold_key(part) if isinstance(part, str) else part for part in place)
    for length in range(len(wanted), 0, -1):
        if line := found.get(wanted[:length]):
            item = wanted[length] if length < len(wanted) else None
            return _item_line(lines, line, item) if isinstance(item, int) else line
    return 0


def _index(lines: list[str]) -> dict[Place, int]:
    found: dict[Place, int] = {}
    lengths: Counter[Place] = Counter()
    table: Place = ()
    in_long_string = False
    for number, line in enumerate(lines, 1):
        if in_long_string:
            pass
        elif header := _HEADER.match(line):
            table = ()
            *outer, last = _parts(header[2])
            for part in outer:
                table += (part,)
                table += (lengths[table] - 1,) if table in lengths else ()
            table += (last,)
            if header[1] == "[[":
                lengths[table] += 1
                table += (lengths[table] - 1,)
            found.setdefault(table, number)
        elif key := _KEY.match(line):
            found.setdefault((*table, *_parts(key[1])), number)
        in_long_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return found


def _parts(dotted: str) -> list[str]:
    return [fold_key(part.strip(" \"'")) for part in dotted.split(".")]


def _item_line(lines: list[str], start: int, index: int) -> int:
    """The line of one string in a list of strings that begins on line `start`."""
    for number in range(start, len(lines) + 1):
        line = lines[number - 1]
        if "{" in line or (number > start and (_KEY.match(line) or _HEADER.match(line))):
            break
        index -= sum(not token.startswith("#") for token in _STRING.findall(line))
        if index < 0:
            return number
    return start
