"""Tasks on a few bare cards, with no table around them."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar

from tutor.engine import Rules
from tutor.engine.cards import (
    RANK_LETTERS,
    SUIT_NAMES,
    Card,
    Cards,
    Rank,
    Suit,
    face_of,
    rank_of,
    sign,
    signs,
    suit_of,
)
from tutor.engine.tricks import winner
from tutor.exercises.lessons.task import Answer, Outcome, Scene, Task

_NO_SUIT = -1


def winning_card(rules: Rules, trump: Suit | None, trick: Cards) -> Card:
    return trick[winner(rules, _NO_SUIT if trump is None else trump, trick)]


def why_beaten(rules: Rules, trump: Suit | None, trick: Cards, loser: Card) -> tuple[str, str]:
    """The rule by which `loser` fails to win, and a sentence. Without trumps, none is named."""
    best, name = winning_card(rules, trump, trick), sign(loser)
    if face_of(best) == face_of(loser):
        return "identical", f"The cards are identical, so the {name} played first wins."
    if suit_of(best) == suit_of(loser):
        return "ten_low", f"{sign(best)} ranks above {name}."
    if suit_of(best) == trump:
        return "trick", f"{sign(best)} is a trump, and {name} is not."
    led = SUIT_NAMES[suit_of(trick[0])]
    nor = "" if trump is None else ", nor a trump"
    return "trick", f"{name} is not of the suit led ({led}){nor}, so it cannot beat {sign(best)}."


def _ranking(ranks: tuple[Rank, ...]) -> str:
    return " ".join(RANK_LETTERS[rank] for rank in ranks)


@dataclass(frozen=True, kw_only=True)
class _TrickTask(Task):
    graded: ClassVar[bool] = True
    rules: Rules

    def usual_hint(self) -> str:
        trumps = "" if self.backdrop.trump is None else "Look for a trump first. "
        return f"{trumps}Within a suit the order is {_ranking(self.rules.ranking)}."


@dataclass(frozen=True, kw_only=True)
class Winner(_TrickTask):
    """Say which card wins a trick."""

    def scene(self) -> Scene:
        return self.backdrop._replace(pick="one")

    def judge(self, answer: Answer) -> Outcome:
        assert not isinstance(answer, str)
        trick, trump = self.backdrop.cards, self.backdrop.trump
        best = winning_card(self.rules, trump, trick)
        if answer[0] != best:
            rule, reason = why_beaten(self.rules, trump, trick, answer[0])
            return self.wrong(answer, reason, [rule])
        others = [card for card in trick if card != best]
        rule, reason = why_beaten(
            self.rules, trump, trick, winning_card(self.rules, trump, (*others,))
        )
        done = replace(self, backdrop=self.backdrop._replace(marked=(best,)))
        return Outcome("right", reason, done, frozenset([rule, "trick"]))


@dataclass(frozen=True, kw_only=True)
class Reply(_TrickTask):
    """Answer a lead from a few cards, so as to win or to lose."""

    to_win: bool

    def scene(self) -> Scene:
        return self.backdrop._replace(pick="one")

    def judge(self, answer: Answer) -> Outcome:
        assert not isinstance(answer, str)
        scene, card = self.backdrop, answer[0]
        trick = (*scene.shown, card)
        won = winning_card(self.rules, scene.trump, trick) == card
        rule, reason = why_beaten(self.rules, scene.trump, trick, trick[0] if won else card)
        if won != self.to_win:
            return self.wrong(
                answer, f"That would {'win' if won else 'lose'}: {_lower(reason)}", [rule]
            )
        played = scene._replace(
            shown=trick,
            shown_labels=("North", "You won") if won else ("North won", "You"),
            cards=tuple(other for other in scene.cards if other != card),
        )
        return Outcome("right", reason, replace(self, backdrop=played), frozenset([rule, "trick"]))


def _lower(sentence: str) -> str:
    return sentence.replace("The ", "the ", 1) if sentence.startswith("The ") else sentence


@dataclass(frozen=True, kw_only=True)
class Order(Task):
    """Put cards in order, the highest first."""

    graded: ClassVar[bool] = True
    ranking: tuple[Rank, ...]
    rule: str

    def scene(self) -> Scene:
        return self.backdrop._replace(pick="order")

    def _place(self, card: Card) -> int:
        return self.ranking.index(rank_of(card))

    def answers(self) -> list[Answer]:
        right = tuple(sorted(self.backdrop.cards, key=self._place))
        return [right, right[::-1]]

    def judge(self, answer: Answer) -> Outcome:
        assert not isinstance(answer, str)
        if missing := [card for card in self.backdrop.cards if card not in answer]:
            return Outcome(
                "unclear", f"Give every card a place. Still out: {signs(missing)}.", self
            )
        for above, below in pairwise(answer):
            if self._place(above) > self._place(below):
                reason = f"You put {sign(above)} before {sign(below)}, but {sign(below)} is higher."
                return Outcome("wrong", reason, self, frozenset([self.rule]))
        done = replace(self, backdrop=self.backdrop._replace(cards=answer))
        return Outcome("right", f"From the top: {signs(answer)}.", done, frozenset([self.rule]))

    def usual_hint(self) -> str:
        return f"From the top, the order is {_ranking(self.ranking)}."
