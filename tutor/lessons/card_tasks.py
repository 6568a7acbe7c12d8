"""Tasks on a few bare cards, with no table around them."""

from dataclasses import dataclass, replace
from itertools import pairwise

from tutor.engine import Message, Rules, message
from tutor.engine.cards import Card, Cards, Rank, Suit, face_of, rank_of, suit_of, without
from tutor.engine.tricks import winner
from tutor.tasks.task import Judgement, Response, Task
from tutor.text import say


def winning_card(rules: Rules, trump: Suit | None, trick: Cards) -> Card:
    return trick[winner(rules, trump, trick)]


def why_beaten(rules: Rules, trump: Suit | None, trick: Cards, loser: Card) -> tuple[str, Message]:
    """The rule by which `loser` fails to win, and a sentence. Without trumps, none is named."""
    best = winning_card(rules, trump, trick)
    if face_of(best) == face_of(loser):
        rule, case = "identical", "identical"
    elif suit_of(best) == suit_of(loser):
        rule, case = "ten_low", "ranks"
    elif suit_of(best) == trump:
        rule, case = "trick", "trumped"
    else:
        rule, case = "trick", "off_suit" if trump is None else "off_suit_or_trump"
    return rule, message(f"lesson.beaten.{case}", best=best, loser=loser, led=suit_of(trick[0]))


@dataclass(frozen=True, kw_only=True)
class _TrickTask(Task):
    graded = True
    rules: Rules

    def usual_hint(self) -> str:
        trumps = None if self.backdrop.trump is None else message("lesson.hint.trump")
        return say(trumps, message("lesson.hint.ranking", ranks=self.rules.ranking))


class Winner(_TrickTask):
    """Say which card wins a trick."""

    def judge(self, response: Response) -> Judgement:
        assert not isinstance(response, str)
        trick, trump = self.backdrop.cards, self.backdrop.trump
        best = winning_card(self.rules, trump, trick)
        if response[0] != best:
            rule, reason = why_beaten(self.rules, trump, trick, response[0])
            return self.wrong(response, say(reason), [rule])
        runner_up = winning_card(self.rules, trump, without(trick, best))
        rule, reason = why_beaten(self.rules, trump, trick, runner_up)
        done = replace(self, backdrop=self.backdrop._replace(marked=(best,)))
        return Judgement("right", say(reason), done, frozenset([rule, "trick"]))


@dataclass(frozen=True, kw_only=True)
class FollowLead(_TrickTask):
    """Answer a lead from a few cards, so as to win or to lose."""

    to_win: bool

    def judge(self, response: Response) -> Judgement:
        assert not isinstance(response, str)
        display, card = self.backdrop, response[0]
        trick = (*display.shown, card)
        won = winning_card(self.rules, display.trump, trick) == card
        rule, reason = why_beaten(self.rules, display.trump, trick, trick[0] if won else card)
        if won != self.to_win:
            outcome = message("lesson.reply.would_win" if won else "lesson.reply.would_lose")
            return self.wrong(response, say(outcome, reason), [rule])
        played = display._replace(
            shown=trick,
            shown_labels=("North", "You won") if won else ("North won", "You"),
            cards=tuple(other for other in display.cards if other != card),
        )
        done = replace(self, backdrop=played)
        return Judgement("right", say(reason), done, frozenset([rule, "trick"]))


@dataclass(frozen=True, kw_only=True)
class Order(Task):
    """Put cards in order, the highest first."""

    graded = True
    ranking: tuple[Rank, ...]
    rule: str

    def _place(self, card: Card) -> int:
        return self.ranking.index(rank_of(card))

    def answers(self) -> list[Response]:
        right = tuple(sorted(self.backdrop.cards, key=self._place))
        return [right, right[::-1]]

    def judge(self, response: Response) -> Judgement:
        assert not isinstance(response, str)
        if missing := [card for card in self.backdrop.cards if card not in response]:
            text = say(message("lesson.order.unplaced", cards=tuple(missing)))
            return Judgement("unclear", text, self)
        for above, below in pairwise(response):
            if self._place(above) > self._place(below):
                reason = say(message("lesson.order.swapped", above=above, below=below))
                return Judgement("wrong", reason, self, frozenset([self.rule]))
        done = replace(self, backdrop=self.backdrop._replace(cards=response))
        text = say(message("lesson.order.right", cards=response))
        return Judgement("right", text, done, frozenset([self.rule]))

    def usual_hint(self) -> str:
        return say(message("lesson.hint.order", ranks=self.ranking))
