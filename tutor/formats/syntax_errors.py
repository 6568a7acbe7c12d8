"""The likeliest cause of a syntax error, in place of the parser's own words."""

import json
import re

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
