"""Every message that the code can make has a template, and every template has a use."""

import ast
import re
from itertools import product
from pathlib import Path
from string import Formatter

import pytest

import tutor
from tutor.coach.hint import short_code
from tutor.engine import message
from tutor.engine.notation import read_cards
from tutor.text import say
from tutor.text.rendering import TEMPLATES, templates

SOURCES = [path.read_text(encoding="utf-8") for path in Path(tutor.__file__).parent.rglob("*.py")]
NODES = [node for source in SOURCES for node in ast.walk(ast.parse(source))]
AREAS = [path.stem for path in TEMPLATES.glob("*.toml")]
ALL = {code: text for area in AREAS for code, text in templates(area).items()}


def slots(text):
    return {re.split(r"[.\[]", name)[0] for _, name, _, _ in Formatter().parse(text) if name}


def pattern(node):
    """The codes that a string, or an f-string, could stand for."""
    if isinstance(node, ast.Constant):
        return re.escape(node.value) if isinstance(node.value, str) else None
    if isinstance(node, ast.JoinedStr):
        return "".join(pattern(part) or ".+" for part in node.values)
    return None


def test_every_message_has_a_template_whose_slots_it_fills():
    calls = [n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "message"]
    assert len(calls) > 50
    for call in calls:
        if wanted := pattern(call.args[0]):
            codes = [code for code in ALL if re.fullmatch(wanted, code)]
            assert codes, ast.unparse(call)
            given = {keyword.arg for keyword in call.keywords}
            if len(codes) == 1 and None not in given:
                assert slots(ALL[codes[0]]) <= given, ast.unparse(call)


def test_each_slot_is_a_name_that_the_code_gives():
    """This reaches the codes that are passed about or put together, which the test above cannot."""
    given = {node.arg for node in NODES if isinstance(node, ast.keyword)}
    given |= {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert {code: slots(text) - given for code, text in ALL.items() if slots(text) - given} == {}


def test_every_template_is_used():
    starts = tuple(re.escape(f"{area}.") for area in AREAS)
    wanted = {each for each in map(pattern, NODES) if each and each.startswith(starts)}
    any_of = re.compile("|".join(wanted))
    # The coach names a pair of templates, for an action and against it, by their common stem.
    stems = {code: re.sub(r"\.(for|against)$", "", code) for code in ALL}
    used = {c for c in ALL if any_of.fullmatch(c) or any_of.fullmatch(stems[c])}
    # A hint finds its wording by the code of the full one, perhaps under one of its cases.
    words = {node.value for node in NODES if isinstance(node, ast.Constant)}
    parts = {part for code in templates("hint") for part in code.split(".")[2:-1]}
    cases = ["", *(part for part in parts if {part, part.removeprefix("if_")} & words)]
    repeats = ("", "told", "retold")
    used |= {short_code(code, *both) for code in used for both in product(repeats, cases)}
    unused = [code for code in ALL if code not in used]
    assert unused == []


def test_every_code_written_in_the_coach_begins_a_template():
    files = (Path(tutor.__file__).parent / "coach").rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    codes = {each for each in map(str, texts) if re.fullmatch(rf"({'|'.join(AREAS)})\.\S+", each)}
    assert len(codes) > 200
    assert [code for code in codes if not any(known.startswith(code) for known in ALL)] == []


@pytest.mark.parametrize(
    ("made", "text"),
    [
        (
            message("verdict.too_few_held", card=read_cards("QS")[0], held=3),
            "You hold only three Q♠.",
        ),
        (
            message("verdict.reply.instead", allowed=read_cards("AH AH 9H"), card=0),
            "Play A♥ or 9♥, not 7♠.",
        ),
        (
            message("event.pay.other", name="{cards}", points=1, cards=read_cards("10D")),
            "{cards} pays 1 chip for 10♦.",
        ),
        (
            message("verdict.scores", points=10, what=message("score.last_trick")),
            "You score 10 for the last trick.",
        ),
    ],
)
def test_slots_are_filled_in_their_forms(made, text):
    assert say(made) == text
