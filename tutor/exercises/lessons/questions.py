"""Tasks answered by choosing an option: a count, a yes or no, or an author's own choices."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tutor.engine import Event, Rules, State
from tutor.engine.cards import COURTS, RANK_NAMES, Cards, rank_of, sign, signs
from tutor.engine.tricks import card_points
from tutor.exercises.lessons.task import Answer, Outcome, Scene, Task
from tutor.words import say
from tutor.words.english import counted, listed

YES, NO = "Yes", "No"
MOST_WRONG_SUMS = 3


@dataclass(frozen=True, kw_only=True)
class Question(Task):
    """Choose one option. Each carries its own reason."""

    graded: ClassVar[bool] = True
    reasons: Mapping[str, str]
    """By option, in the order shown."""
    right: str
    rules: frozenset[str] = frozenset()
    clue: str = ""

    def scene(self) -> Scene:
        return self.backdrop._replace(options=tuple(self.reasons))

    def judge(self, answer: Answer) -> Outcome:
        assert isinstance(answer, str)
        if answer != self.right:
            return self.wrong(answer, self.reasons[answer], self.rules)
        return Outcome("right", self.reasons[answer], self, self.rules)

    def usual_hint(self) -> str:
        if self.clue:
            return self.clue
        wrong = [option for option in self.reasons if option != self.right]
        return f"It is not “{wrong[-1]}”."


class Sum(NamedTuple):
    """A total, how it is reached, and the likely slips with what is wrong with each."""

    total: int
    working: str
    slips: dict[int, str]
    rules: frozenset[str]
    clue: str


def count_question(backdrop: Scene, count: Sum, unit: str, own: Mapping[int, str]) -> Question:
    """The right total among a few wrong ones. The author's `own` wrong totals come first."""
    slips = dict(own)
    for total, reason in count.slips.items():
        if total != count.total and len(slips) < MOST_WRONG_SUMS:
            slips.setdefault(total, reason)
    reasons = {**slips, count.total: count.working}
    return Question(
        backdrop=backdrop,
        reasons={counted(total, unit): reasons[total] for total in sorted(reasons)},
        right=counted(count.total, unit),
        rules=count.rules,
        clue=count.clue,
    )


def pile_sum(rules: Rules, pile: Cards) -> Sum:
    """What some won cards are worth."""
    values, total = rules.card_points, card_points(rules, pile)
    tally = Counter(map(rank_of, pile))
    counting = [rank for rank in rules.ranking if tally[rank] and values[rank]]
    slips = {}
    if idle := [card for card in pile if not values[rank_of(card)]]:
        card = max(idle, key=lambda each: rank_of(each) in COURTS)
        slips[total + max(values)] = f"Too many. A card such as {sign(card)} is worth nothing."
    for rank in counting:
        left_out = signs(card for card in pile if rank_of(card) == rank)
        reason = (
            f"Too few. Did you miss {left_out}? Each {RANK_NAMES[rank]} is worth {values[rank]}."
        )
        slips.setdefault(total - tally[rank] * values[rank], reason)
    slips.setdefault(total + 2 * max(values), "Too many. Count each card once, at its own value.")
    parts = [f"{counted(tally[rank], RANK_NAMES[rank])} at {values[rank]}" for rank in counting]
    working = f"{listed(parts)}: {total}." if parts else "None of these cards counts."
    each = listed(f"{RANK_NAMES[rank]} {values[rank]}" for rank in rules.ranking if values[rank])
    return Sum(total, working, slips, frozenset(["card_points"]), f"The values are {each}.")


def line_sum(states: Sequence[State], seat: int, chips: bool) -> Sum:
    """What `seat` scores, or gains in chips, in the events of these states."""
    allies = (seat,) if chips else states[0].seating.allies(seat)
    kinds = ("chips",) if chips else ("score", "count")
    events = [e for state in states for e in state.events if e.kind in kinds and e.points]
    if chips:
        parts = list(_chip_parts(states[0], events, seat))
    else:
        parts = [(e.points, f"{e.points} for {say(e.what)}") for e in events if e.seat in allies]
    total = sum(points for points, _ in parts)
    told = listed(words for _, words in parts) if parts else ""
    slips: dict[int, str] = {}
    for points, words in reversed(parts):
        slips.setdefault(total - points, f"That leaves out {words}.")
    step = min((abs(points) for points, _ in parts), default=1 if chips else 10)
    only = f"There is only {told}." if parts else "Nothing here scores."
    for times in (1, 2):
        slips.setdefault(total + times * step, f"Too many. {only}")
    working = f"{told}: {total} in all." if len(parts) > 1 else f"{told}." if parts else only
    clue = f"There {'is' if len(parts) == 1 else 'are'} {counted(len(parts), 'thing')} to count."
    return Sum(total, working, slips, frozenset(event.rule for event in events), clue)


def _chip_parts(state: State, events: Iterable[Event], seat: int) -> Iterable[tuple[int, str]]:
    opponents = state.seating.opponents
    for event in events:
        if event.seat == seat:
            share = event.points
        elif seat in opponents(event.seat):
            share = -event.points // len(opponents(event.seat))
        else:
            continue
        whose = "your" if event.seat == seat else f"{state.seating.names[event.seat].title()}'s"
        card = f"{whose} {'winning' if event.points > 0 else 'lost'} {signs(event.cards)}"
        yield share, f"{abs(share)} {'to' if share > 0 else 'from'} you for {card}"
