"""What Home says about today: the round's idea and parts, or what came of it."""

from typing import Literal, NamedTuple

from tutor.app.scene import Option
from tutor.app.today import plan
from tutor.app.today.record import Record
from tutor.engine import Message, message
from tutor.lessons.outline import Outline, courses
from tutor.lessons.skills import skills
from tutor.store.profiles import Profile
from tutor.store.rounds import Round, midnight
from tutor.text import say

MOST_NAMED = 2
_COURSE_CARDS = ("KH", "QS", "JD")


class TodayLine(NamedTuple):
    text: str
    state: Literal["done", "next", "later", "tomorrow"]


class TodayCard(NamedTuple):
    heading: str
    length: str
    """How long the rest will take. Empty once it is done."""
    title: str
    about: str
    cards: tuple[str, ...]
    lines: tuple[TodayLine, ...]
    action: Option

    def markdown(self) -> str:
        """It is all our own text, so nothing in it needs escaping."""
        heading = ", ".join(filter(None, [self.heading, self.length]))
        lines = (f"- {each.text}{' (done)' * (each.state == 'done')}" for each in self.lines)
        listed = "\n".join(lines) if self.length else " ".join(each.text for each in self.lines)
        return f"{heading}: **{self.title}.** {self.about}\n\n{listed}"


def card_for(profile: Profile, record: Record) -> TodayCard:
    round_ = plan.todays_round(record)
    left = None if round_ else plan.short_course_left(record)
    if left:
        return _short_course(record, left)
    if left is not None or (round_ and round_.finished):
        return _done(record, round_)
    return _round(record, round_ or plan.new_round(profile, record))


def _short_course(record: Record, left: list[Outline]) -> TodayCard:
    course = courses()[0]
    lines = tuple(
        TodayLine(each.title, "next" if each == left[0] else "later" if each in left else "done")
        for each in course.lessons
    )
    action = Option(f"lesson:{left[0].id}", "Continue", detail=f"Lesson: {left[0].title}")
    length = say(message("today.lessons_left", lessons=len(left)))
    about = say(message("today.why.course"))
    return TodayCard("Today", length, course.title, about, _COURSE_CARDS, lines, action)


def _round(record: Record, round_: Round) -> TodayCard:
    skill, lines = skills()[round_.skill], []
    for item, start, end in plan.parts_of(round_):
        size = end - start
        text = say(message(f"today.part.{item}.{'one' if size == 1 else 'more'}", n=size))
        if round_.done >= end:
            lines.append(TodayLine(text, "done"))
        else:
            lines.append(TodayLine(text, "next" if round_.done >= start else "later"))
    minutes = max(round(plan.seconds_for(round_.items[round_.done :], skill.id) / 60), 1)
    cost = record.cost(skill.id, before=round_.started)
    following = next(line.text for line in lines if line.state == "next")
    return TodayCard(
        "Today",
        say(message("today.length", minutes=minutes)),
        skill.title,
        say(message(f"today.why.{round_.reason}", points=cost)),
        tuple(skill.cards.split()),
        tuple(lines),
        Option("today", "Continue" if round_.done else "Start", detail=following),
    )


def _done(record: Record, round_: Round | None) -> TodayCard:
    """Without a round, it is the short course that has been finished today."""
    since = midnight(plan.today())
    gained = record.solid - record.solid_at(since)
    idea = skills()[round_.skill] if round_ else None
    said: list[Message] = []
    if idea:
        said.append(message(f"today.idea.{_outcome(record, idea.id, idea.id in gained, since)}"))
    if others := [each.title for each in skills().values() if each.id in gained and each != idea]:
        few = "too" if idea and idea.id in record.solid else "few"
        code = f"today.gained.{few if len(others) <= MOST_NAMED else 'many'}"
        said.append(message(code, names="; ".join(others[:MOST_NAMED]), n=len(gained)))
    following, _ = plan.choose_idea(record)
    lines = [TodayLine(say(each), "done") for each in said]
    lines.append(TodayLine(say(message("today.tomorrow", title=following.title)), "tomorrow"))
    answers = {a for each in record.answers.values() for a in each if a.time >= since}
    right = sum(answer.right for answer in answers)
    return TodayCard(
        "Done for today",
        "",
        idea.title if idea else courses()[0].title,
        say(message("today.tally", right=right, tried=len(answers))) if right else "",
        tuple(idea.cards.split()) if idea else _COURSE_CARDS,
        tuple(lines),
        Option("today:more", "One more round", detail=following.title),
    )


def _outcome(record: Record, skill: str, gained: bool, since: float) -> str:
    if skill in record.solid:
        if not record.answers[skill][-1].right:
            return "slipped"
        return "gained" if gained else "kept"
    return "begun" if any(a.right and a.time >= since for a in record.answers[skill]) else "hard"
