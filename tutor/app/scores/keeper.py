"""Keeping the score of one game, and counting the cards. A change is saved before it is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.scene import Field, Option, Panel, Scene, Tone
from tutor.app.scores import saves, wording
from tutor.app.scores.awards import Award, awards, by_rank, runs
from tutor.app.scores.board import SheetScene, sheet_scene
from tutor.app.scores.sheet import (
    Count,
    Mark,
    Sheet,
    SheetLine,
    count_unit,
)
from tutor.engine import InputError, Message, Rules, message
from tutor.engine.cards import HEARTS, code
from tutor.engine.errors import fold
from tutor.engine.scoring import points_name
from tutor.engine.settlement import brisques_matter
from tutor.engine.shapes import example_of
from tutor.fields import as_number
from tutor.games import fill
from tutor.store.revisions import Version
from tutor.text import say
from tutor.text.markdown import literal

_LARGEST_AMOUNT = 1000
_COUNT = Option("count", "Count", "n")
_REMATCH = Option("rematch", "Next game", "n")
_UNDO = Option("undo", "Undo", "u")
_WHOLE_SHEET = Option("sheet", "Whole sheet", "=")
_UNDO_NEWS = ("sheet.undone", "sheet.nothing_to_undo")
THE_REST = "rest"


@dataclass(frozen=True, kw_only=True)
class KeeperScene(Scene):
    kind = "scores.keeper"

    sheet: SheetScene
    undone: str = ""
    """What came of Undo, if that was the last thing done."""


class ScoreKeeper(Activity):
    """Each player is a field, and filling it with one of its options marks that score."""

    def __init__(self, learner: Learner, sheet: Sheet, version: Version | None = None) -> None:
        """A sheet with no `version` is new, and is saved at once."""
        self._profile, self.sheet, self._version = learner.profile, sheet, version
        self._awards = awards(sheet.rules)
        self._seats = {f"player-{seat + 1}": seat for seat in range(len(sheet.names))}
        options = _options(self._awards, sheet.rules)
        self._fields = tuple(
            Field(field, sheet.names[seat], options=options) for field, seat in self._seats.items()
        )
        example = options[0].label.lower() if options else ""
        self._news: Message | None = None
        if options:
            self._news = message("sheet.how_to_mark", name=sheet.names[0], score=example)
        if version is None:
            self._save(sheet)

    @property
    def route(self) -> str:
        return f"scores:sheet/{self._version.id}" if self._version else ""

    def draw(self) -> Scene:
        sheet, standing = self.sheet, wording.standing(self.sheet)
        scores = (f"- {literal(_priced(award))}" for award in self._awards.values())
        return KeeperScene(
            "Score keeper",
            sheet.label,
            text=literal(say(*wording.status(sheet))),
            prompt=literal(say(self._news, *standing)),
            tone="good" if sheet.finished else "plain",
            fields=self._fields if self._awards else (),
            options=(_REMATCH,) if sheet.finished else (),
            tools=(_UNDO, _WHOLE_SHEET) if sheet.finished else (_COUNT, _UNDO, _WHOLE_SHEET),
            panels=(
                Panel("score", "Score", literal(say(*standing))),
                Panel("values", "Values", "\n".join(scores)),
            ),
            sheet=sheet_scene(sheet, tuple(self._awards.values())),
            undone=say(self._news) if self._news and self._news.code in _UNDO_NEWS else "",
        )

    def fill(self, field: str, value: str) -> None:
        seat, award = self._seats[field], self._awards[value]
        name = literal(self.sheet.names[seat])
        if self.sheet.finished:
            self.tell(say(message("sheet.over")))
        elif award.kind in ("runs", "ranks"):
            rules, by_run = self.sheet.rules, award.kind == "runs"
            found = runs(rules) if by_run else by_rank(rules, award.rule)
            question = say(message("sheet.which_run" if by_run else "sheet.which_rank", name=name))
            self.offer(
                "", question, _options(found, rules), lambda key: self.add(Mark(seat, found[key]))
            )
        elif award.kind == "other":
            question = say(message("sheet.how_many", name=name))
            self.prompt("", question, "", partial(self._add_amount, seat), numeric=True)
        else:
            self.add(Mark(seat, award))

    def choose(self, option: str) -> None:
        if option == _COUNT.id:
            self._count()
        elif option == _REMATCH.id:
            self._version = self._news = None
            self._save(self.sheet.rematch())
        elif option == _WHOLE_SHEET.id:
            self.show_page("The whole sheet", _whole_sheet(self.sheet))
        elif self.sheet.lines:
            last = wording.describe(self.sheet, len(self.sheet.lines) - 1)
            self._news = message("sheet.undone", line=last)
            self._save(self.sheet.undo())
        else:
            self._news = message("sheet.nothing_to_undo")

    def _count(self) -> None:
        """Where a game is settled, the cards are counted only if they could change its worth."""
        sheet, settle = self.sheet, partial(self.add, Count((0, 0)))
        rules, scores = sheet.rules, sheet.standing.state.scores
        if not rules.rubicon_line or brisques_matter(rules, scores):
            self.open_count()
        elif doubts := sheet.reminders():
            self.confirm(literal(say(*doubts)), "Settle anyway", "Go back", settle)
        else:
            settle()

    def open_count(self) -> None:
        self.open(CountForm(self.sheet, self.add), self.route.replace("sheet/", "count/"))

    def _add_amount(self, seat: int, typed: str) -> None:
        points = as_number(typed) or 0
        if not 0 < abs(points) <= _LARGEST_AMOUNT:
            raise InputError(say(message("sheet.bad_amount", most=_LARGEST_AMOUNT)))
        self.add(Mark(seat, Award("other", "Other score", points)))

    def add(self, line: SheetLine) -> None:
        self._save(self.sheet.add(line))
        place = len(self.sheet.lines) - 1
        self._news = message("sheet.latest", line=wording.describe(self.sheet, place))
        if settled := self.sheet.settlements.get(place):
            steps = (f"- {literal(say(step))}" for step in settled.working)
            self.show_page("The settlement", "\n".join(steps))

    def _save(self, sheet: Sheet) -> None:
        self._version = saves.save(self._profile, self._version, sheet)
        if self._version.forked:
            self.tell(say(message("sheet.forked")))
        self.sheet = sheet


def _options(offered: dict[str, Award], rules: Rules) -> tuple[Option, ...]:
    """The sheet does not know trumps, so the cards are only an example, as in the crib."""
    cards = {key: tuple(map(code, example_of(rules, HEARTS, key))) for key in offered}
    return tuple(Option(k, a.label, detail=_worth(a), cards=cards[k]) for k, a in offered.items())


def _worth(award: Award) -> str:
    return f"{award.points:+}" if award.kind == "chips" else str(award.points or "")


def _priced(award: Award) -> str:
    return f"{award.label} {_worth(award)}".strip()


def _whole_sheet(sheet: Sheet) -> str:
    parts = [f"**{literal(wording.totals(sheet))}**"]
    for number, lines in enumerate(wording.by_deal(sheet), 1):
        parts.append("\\\n".join([f"**Deal {number}**", *(literal(say(line)) for line in lines)]))
    return "\n\n".join(parts)


def open_sheet(learner: Learner, sheet_id: str) -> ScoreKeeper:
    for game in saves.past_games(learner.profile):
        if game.version.id == sheet_id:
            return ScoreKeeper(learner, game.open(), game.version)
    raise InputError("That score sheet is no longer among the saved ones.")


def open_count(learner: Learner, sheet_id: str) -> ScoreKeeper:
    keeper = open_sheet(learner, sheet_id)
    if not keeper.sheet.finished:
        keeper.open_count()
    return keeper


@dataclass(frozen=True, kw_only=True)
class CountScene(Scene):
    kind = "scores.count"

    steps: tuple[int, ...]
    """The amounts to offer as buttons that add or subtract."""


class CountForm(Activity):
    """A field takes a number, a step such as `+10`, or `THE_REST`."""

    fields_in_address = ("side-",)

    def __init__(self, sheet: Sheet, counted: Callable[[Count], object]) -> None:
        self._sheet, self._counted = sheet, counted
        self._total = sheet.in_the_pack()
        self._typed = {
            f"side-{side + 1}": str(marked or "")
            for side, marked in enumerate(sheet.standing.card_points)
        }

    @property
    def _points(self) -> tuple[int, ...]:
        return tuple(as_number(typed) or 0 for typed in self._typed.values())

    def draw(self) -> Scene:
        sheet, rules, unit = self._sheet, self._sheet.rules, count_unit(self._sheet.rules)
        values = fill("{card_points}", rules)
        question = say(message("sheet.count.ask", what=points_name(rules), values=values))
        if rules.rubicon_line:
            question += " " + say(message("sheet.count.needed"))
        warnings = [f"**{literal(say(each))}**" for each in sheet.reminders()]
        sides = zip(self._typed.items(), sheet.sides, strict=True)
        prompt, tone = self._check()
        return CountScene(
            "End of the deal",
            text="\\\n".join([question, *warnings]),
            prompt=prompt,
            tone=tone,
            fields=tuple(
                Field(field, sheet.side_name(seat), typed, hint="0", numeric=True)
                for (field, typed), seat in sides
            ),
            options=(Option("done", "Score it"),),
            steps=(-unit, unit, 5 * unit) if unit >= 10 else (-10, -1, 1, 10),
        )

    def _check(self) -> tuple[str, Tone]:
        if not any(self._points):
            return say(message("sheet.count.wanted", total=self._total)), "plain"
        if fault := self._sheet.count_fault(self._points):
            return f"✗ {literal(say(fault))}", "bad"
        return f"✓ {say(message('sheet.count.right', total=self._total))}", "good"

    def fill(self, field: str, value: str) -> None:
        held, number = as_number(self._typed[field]) or 0, as_number(value.removeprefix("+"))
        if fold(value).removeprefix("the ") == THE_REST:
            value = self._within_the_pack(held + self._total - sum(self._points))
        elif value and number is None:
            raise InputError(say(message("sheet.count.not_a_number")))
        elif number is not None and value.startswith(("+", "-")):
            value = self._within_the_pack(held + number)
        self._typed[field] = value

    def _within_the_pack(self, points: int) -> str:
        return str(max(0, min(points, self._total)))

    def choose(self, option: str) -> None:
        if fault := self._sheet.count_fault(self._points):
            self.confirm(literal(say(fault)), "Score it anyway", "Count again", self._score)
        else:
            self._score()

    def _score(self) -> None:
        self._counted(Count(self._points))
        self.leave()
