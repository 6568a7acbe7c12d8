"""Multiple-choice tasks: a count, a settlement, a yes or no, or an author's own options."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tutor.engine import Event, Message, Rules, State, message
from tutor.engine.cards import ACE, COURTS, RANK_NAMES, Cards, rank_of
from tutor.engine.settlement import Settlement, brisque_count, settle
from tutor.engine.tricks import card_points
from tutor.fields import Fields, as_number
from tutor.lessons.block import Block
from tutor.tasks.task import AnswerOption, Display, Judgement, Response, Task
from tutor.text import say
from tutor.text.english import counted, listed

MOST_WRONG_SUMS = 3
_NAMES = ("You", "North")
_OUT_OF_REACH = 10**7


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(Task):
    """Choose one option. Each carries its own reason."""

    graded = True
    reasons: Mapping[AnswerOption, str]
    """In the order shown."""
    right: str
    """The id of the right option."""
    rules: frozenset[str] = frozenset()
    default_hint: Message | None = None
    facts: str = ""
    """Words of the question's own, such as the scores to settle, to follow the author's."""

    def display(self) -> Display:
        return self.backdrop._replace(options=tuple(self.reasons))

    def judge(self, response: Response) -> Judgement:
        reason = next(reason for option, reason in self.reasons.items() if option.id == response)
        if response != self.right:
            return self.wrong(response, reason, self.rules)
        return Judgement("right", reason, self, self.rules)

    def usual_hint(self) -> str:
        wrong = [option for option in self.reasons if option.id != self.right]
        return say(self.default_hint or message("lesson.hint.not", label=wrong[-1].label))


class Sum(NamedTuple):
    """A total, how it is reached, and the likely mistakes with what is wrong with each."""

    total: int
    working: Message
    mistakes: dict[int, Message]
    rules: frozenset[str]
    default_hint: Message


def count_question(
    backdrop: Display, count: Sum, unit: str, own: Mapping[int, str]
) -> MultipleChoice:
    """The right total among a few wrong ones. The author's `own` wrong totals come first."""
    mistakes = dict(own)
    for total, reason in count.mistakes.items():
        if total != count.total and len(mistakes) < MOST_WRONG_SUMS:
            mistakes.setdefault(total, say(reason))
    reasons = sorted({**mistakes, count.total: say(count.working)}.items())
    return MultipleChoice(
        backdrop=backdrop,
        reasons={AnswerOption(str(total), counted(total, unit)): why for total, why in reasons},
        right=str(count.total),
        rules=count.rules,
        default_hint=count.default_hint,
    )


def pile_sum(rules: Rules, pile: Cards) -> Sum:
    """What some won cards are worth."""
    values, total = rules.card_points, card_points(rules, pile)
    tally = Counter(map(rank_of, pile))
    counting = [rank for rank in rules.ranking if tally[rank] and values[rank]]
    mistakes = {}
    if idle := [card for card in pile if not values[rank_of(card)]]:
        card = max(idle, key=lambda each: rank_of(each) in COURTS)
        mistakes[total + max(values)] = message("lesson.pile.worthless", card=card)
    for rank in counting:
        left_out = tuple(card for card in pile if rank_of(card) == rank)
        reason = message("lesson.pile.missed", cards=left_out, rank=rank, points=values[rank])
        mistakes.setdefault(total - tally[rank] * values[rank], reason)
    mistakes.setdefault(total + 2 * max(values), message("lesson.pile.too_many"))
    parts = tuple(
        message("lesson.pile.part", cards=counted(tally[r], RANK_NAMES[r]), points=values[r])
        for r in counting
    )
    nothing = message("lesson.pile.nothing")
    working = message("lesson.pile.working", parts=parts, total=total) if parts else nothing
    scale = tuple(
        message("lesson.pile.value", rank=rank, points=values[rank])
        for rank in rules.ranking
        if values[rank]
    )
    default_hint = message("lesson.pile.values", values=scale) if scale else nothing
    return Sum(total, working, mistakes, frozenset(["card_points"]), default_hint)


def line_sum(states: Sequence[State], seat: int, chips: bool) -> Sum:
    """What `seat` scores, or gains in chips, in the events of these states."""
    kinds = ("chips",) if chips else ("score", "count")
    events = [e for state in states for e in state.events if e.kind in kinds and e.points]
    parts = list((_chip_parts if chips else _point_parts)(states[0], events, seat))
    total = sum(points for points, _ in parts)
    told = listed(say(part) for _, part in parts) if parts else ""  # Equal parts are all named.
    mistakes: dict[int, Message] = {}
    for points, part in reversed(parts):
        mistakes.setdefault(total - points, message("lesson.count.left_out", part=part))
    step = min((abs(points) for points, _ in parts), default=1 if chips else 10)
    many = ("none", "one", "several")[min(len(parts), 2)]
    for times in (1, 2):
        mistakes.setdefault(total + times * step, message(f"lesson.count.over.{many}", parts=told))
    working = message(f"lesson.count.working.{many}", parts=told, total=total)
    default_hint = message(f"lesson.count.things.{many}", count=len(parts))
    return Sum(total, working, mistakes, frozenset(event.rule for event in events), default_hint)


def _point_parts(state: State, events: Iterable[Event], seat: int) -> Iterable[tuple[int, Message]]:
    for event in events:
        if event.seat in state.seating.allies(seat):
            yield event.points, message("lesson.count.score", points=event.points, what=event.what)


def _chip_parts(state: State, events: Iterable[Event], seat: int) -> Iterable[tuple[int, Message]]:
    opponents = state.seating.opponents
    for event in events:
        if event.seat == seat:
            whose, share = "yours", event.points
        elif seat in opponents(event.seat):
            whose, share = "theirs", -event.points // len(opponents(event.seat))
        else:
            continue
        code = f"lesson.chips.{whose}.{'won' if event.points > 0 else 'lost'}"
        name = state.seating.names[event.seat].title()
        yield share, message(code, chips=abs(share), name=name, cards=event.cards)


# Settling a game: who wins it, and what it is worth


def read_settle(block: Block) -> MultipleChoice:
    fields, rules = block.fields, block.rules
    backdrop = block.row("scores", "brisques", "hint")
    if not rules.rubicon_line:
        raise fields.error("task", f"a game of {rules.name} is not settled for points")
    scores, count = _both(fields, "scores"), brisque_count(rules)
    brisques = _both(fields, "brisques") if count or "brisques" in fields else [0, 0]
    if sum(brisques) != count:
        raise fields.error("brisques", f"the two numbers must add up to {count}")
    won = [each * rules.card_points[ACE] for each in brisques]
    true = settle(rules, scores, won, _NAMES)
    reasons = {_option(true): (true.points, say(*true.working[1:-1] or true.working))}
    for mistake, result in _mistakes(rules, scores, won, true):
        if len(reasons) <= MOST_WRONG_SUMS:
            reason = say(message(f"lesson.settle.slip.{mistake}"))
            reasons.setdefault(_option(result), (result.points, reason))
    by_points = sorted(reasons, key=lambda option: reasons[option][0])
    facts = "lesson.settle.brisques" if count else "lesson.settle.scores"
    return MultipleChoice(
        backdrop=backdrop,
        reasons={option: reasons[option][1] for option in by_points},
        right=_option(true).id,
        rules=frozenset(["rubicon_line", "rubicon_bonus" if true.rubiconed else "game_bonus"]),
        default_hint=message("lesson.settle.hint", line=rules.rubicon_line),
        facts=say(message(facts, s=scores, b=brisques), message("lesson.settle.ask")),
    )


def _both(fields: Fields, key: str) -> list[int]:
    numbers = [as_number(each) for each in fields.items(key)]
    found = [each for each in numbers if each is not None and 0 <= each < _OUT_OF_REACH]
    if not len(found) == len(numbers) == len(_NAMES):
        raise fields.error(key, "expected two numbers, the learner's and North's: [16, 16]")
    return found


def _option(result: Settlement) -> AnswerOption:
    case = {0: "yours", 1: "theirs", None: "void"}[result.winner]
    label = say(message(f"lesson.settle.{case}", points=result.points))
    return AnswerOption(f"{case}-{result.points}", label)


def _mistakes(
    rules: Rules, scores: Sequence[int], won: Sequence[int], true: Settlement
) -> Iterator[tuple[str, Settlement]]:
    """Each likely mistake, by name, with the settlement that it leads to."""
    yield "brisques", settle(rules, scores, (0, 0))
    if true.winner is None:
        yield "level", true._replace(winner=0, points=rules.game_bonus)
        return
    mistake, line = ("short", 0) if true.rubiconed else ("across", _OUT_OF_REACH)
    yield mistake, settle(replace(rules, rubicon_line=line), scores, won)
    bonus = rules.rubicon_bonus if true.rubiconed else rules.game_bonus
    yield "bonus", true._replace(points=true.points - bonus)
    exact = sum(scores) if true.rubiconed else abs(scores[0] - scores[1])
    yield "rounding", true._replace(points=exact + bonus)
