"""What lets one lesson serve under any table's rules: conditions, and rules quoted from the data.

A condition is a rule's key (`turn_up`), a key with a value (`count=as-won`), or either after `not`.
"""

import re
from collections.abc import Mapping
from typing import Any

from tutor.engine import InputError, Rules
from tutor.engine.errors import quoted, suggest
from tutor.formats.position_reader import NO_TRUMPS
from tutor.formats.positions import with_turn_up_buried
from tutor.games import game_of, topics
from tutor.games.wording import has_rule, sentence, value_of

_CONDITIONAL_LINE = re.compile(r"^\{if ([^{}\n]{1,80})\} *(.*\n?)", re.MULTILINE)
_QUOTED_RULE = re.compile(r"\{rule\.(\w{1,40})\}")


def holds(condition: str, rules: Rules) -> bool:
    """Whether a condition, or all of several joined by `and`, is true of these rules."""
    return all(_holds(each.strip(), rules) for each in condition.split(" and "))


def _holds(condition: str, rules: Rules) -> bool:
    wanted = condition.removeprefix("not ")
    key, has_value, written = wanted.partition("=")
    present, value = has_rule(rules, known_rule(key)), value_of(rules, key)
    met = present and (value == topics()[key].read(written) if has_value else value is not False)
    return met == (wanted == condition)


def known_rule(key: str) -> str:
    """The key, if it is a rule's. Otherwise it raises `InputError`."""
    if key not in topics():
        raise InputError(f"{quoted(key)} is not a rule. {suggest(key, topics())}")
    return key


def adapted(text: str, rules: Rules) -> str:
    """Without the lines whose `{if condition}` fails, and with each `{rule.key}` in words."""
    text = _CONDITIONAL_LINE.sub(lambda line: line[2] if holds(line[1], rules) else "", text)
    return _QUOTED_RULE.sub(lambda found: sentence(rules, known_rule(found[1])), text)


def step_under(block: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """A step's keys, for a table that plays by these rules.

    Where no card is turned up, its suit is still trumps, except at the start of a whole deal,
    when no marriage has yet made any.
    """
    keys = {**block, "game": rules.id, "options": game_of(rules).options}
    if rules.turn_up or "turn_up" not in keys:
        return keys
    if keys.get("mark") == keys["turn_up"]:
        del keys["mark"]
    return with_turn_up_buried(keys) | ({"trump": NO_TRUMPS} if keys.get("task") == "deal" else {})
