"""Random test questions. Each deals cards that exercise one rule, and builds an ordinary task."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from tutor.engine import InputError, Message, Rules, apply, legal_actions, message
from tutor.engine.cards import (
    KING,
    SEVEN,
    SUIT_NAMES,
    SUITS,
    TEN,
    Cards,
    Face,
    code,
    codes,
    face_of,
    make_face,
    rank_of,
    suit_of,
)
from tutor.engine.shapes import FOUR_RULES, Shape, shapes
from tutor.engine.tricks import beats
from tutor.fields import Fields
from tutor.formats.positions import read_position
from tutor.games import game_of
from tutor.lessons.block import Block
from tutor.lessons.task_readers import read_task
from tutor.tasks.task import Task
from tutor.text import say

DRAWN = "drawn"
MOST_TRIES = 500

_Drawn: TypeAlias = tuple[Message, dict[str, Any]]
"""The words of a question, and its block."""


class _Unsuitable(Exception):
    """These cards would not exercise the rule, so deal again."""


class _Dealer:
    """One shuffled pack, from which one question is made."""

    def __init__(self, rules: Rules, about: str, rng: random.Random) -> None:
        self.rules, self.about, self.rng = rules, about, rng
        self.trump = rng.choice(SUITS)
        self.pack = [face_of(card) for card in rules.pack]
        rng.shuffle(self.pack)

    def take(self, wanted: Callable[[Face], bool] = lambda face: True) -> Face:
        face = next(filter(wanted, self.pack), None)
        if face is None:
            raise _Unsuitable
        self.pack.remove(face)
        return face

    def exactly(self, faces: Iterable[Face]) -> Cards:
        return tuple(self.take(face.__eq__) for face in faces)

    @property
    def last_stock(self) -> int:
        """The size of the stock when one draw is left."""
        return self.rules.seats - self.rules.turn_up

    def plain(self) -> Face:
        return self.take(lambda face: suit_of(face) != self.trump)

    def shape(self, rule: str = "") -> Shape:
        known = [each for each in shapes(self.rules, self.trump).values() if len(each.faces) > 1]
        rule = rule or self.rng.choice(sorted({each.rule for each in known}))
        return self.rng.choice([each for each in known if each.rule == rule])

    def table(self, held: Cards, *, just_won: bool = False, **keys: Any) -> dict[str, Any]:
        """A position with a stock, in which the learner holds these cards among others."""
        waits = just_won and self.rules.declare_when == "after-win"
        low, stock = self.rules.low, {"trump": SUIT_NAMES[self.trump], "stock": 20}
        if self.rules.turn_up:
            turn_up = self.take(lambda face: suit_of(face) == self.trump and rank_of(face) != low)
            stock = {"turn_up": code(turn_up)}
        rest = [
            self.take(lambda face: face != make_face(low, self.trump))
            for _ in range(self.rules.hand - waits - len(held))
        ]
        south = {"hand": codes((*held, *rest))}
        return {**stock, "phase": "declare" if waits else "play", "south": south, **keys}


def _order(dealer: _Dealer) -> _Drawn:
    others = [rank for rank in sorted(dealer.rules.ranks) if rank not in (TEN, KING)]
    ranks = dealer.rng.sample([TEN, KING, *dealer.rng.sample(others, 3)], 5)
    cards = codes(make_face(rank, dealer.trump) for rank in ranks)
    return message("lesson.drawn.order"), {"task": "order", "cards": cards}


def _winner(dealer: _Dealer, led: Face, reply: Face, question: str) -> _Drawn:
    block = {"task": "winner", "cards": codes((led, reply)), "trump": SUIT_NAMES[dealer.trump]}
    return message(question, suit=dealer.trump), block


def _trick(dealer: _Dealer) -> _Drawn:
    led, reply = sorted((dealer.plain(), dealer.plain()), key=rank_of)
    return _winner(dealer, led, reply, "lesson.drawn.winner")


def _identical(dealer: _Dealer) -> _Drawn:
    card = dealer.take()
    return _winner(dealer, card, card, "lesson.drawn.winner")


def _draw(dealer: _Dealer) -> _Drawn:
    return _winner(dealer, dealer.plain(), dealer.take(), "lesson.drawn.draw")


def _turn_up(dealer: _Dealer) -> _Drawn:
    led = dealer.plain()
    trump = dealer.take(lambda face: suit_of(face) == dealer.trump)
    block = dealer.table((trump,), task="play", goal="win", trick=code(led))
    hand = read_position(block | _game(dealer.rules), ("task", "goal")).state.seats[0].hand
    if any(suit_of(c) != dealer.trump and beats(dealer.rules, dealer.trump, c, led) for c in hand):
        raise _Unsuitable
    return message("lesson.drawn.win"), block


def _pile(dealer: _Dealer) -> _Drawn:
    pile = [dealer.take(lambda face: rank_of(face) >= KING) for _ in range(4)]
    pile += [dealer.take() for _ in range(6)]
    block = {"task": "count", "cards": codes(dealer.rng.sample(pile, len(pile)))}
    return message("lesson.drawn.pile"), block


def _combination(dealer: _Dealer) -> _Drawn:
    shape = dealer.shape(dealer.about)
    block = dealer.table(dealer.exactly(shape.faces), just_won=True, task="declare")
    if block["phase"] == "declare":
        block["stock"] = dealer.last_stock  # so that nothing can be saved for later
    task = _task(dealer.rules, block)
    outcomes = [task.judge(answer) for answer in task.answers()]
    if any(each.result == "right" and shape.rule not in each.rules for each in outcomes):
        raise _Unsuitable
    return message(f"lesson.drawn.most.{block['phase']}"), block


def _moment(dealer: _Dealer) -> _Drawn:
    shape, just_won = dealer.shape(), dealer.rng.random() < 0.4
    block = dealer.table(dealer.exactly(shape.faces), just_won=just_won, task="allowed")
    if not just_won:
        block["trick"] = code(dealer.plain())
    block |= {"action": f"declare {codes(shape.faces)}", "mark": codes(shape.faces)}
    words = "lesson.drawn.moment.won" if just_won else "lesson.drawn.moment.led"
    return message(words, cards=shape.faces), block


def _reuse(dealer: _Dealer) -> _Drawn:
    first, second = dealer.shape(), dealer.shape()
    if dealer.rng.random() < 0.3:
        second = first
    shared = set(first.faces) & set(second.faces)
    fresh = list((Counter(second.faces) - Counter(first.faces)).elements())
    earlier = [code(face) for face in first.faces]
    if first == second:
        fresh, earlier[-1] = [first.faces[-1]], f"({earlier[-1]})"
    held = dealer.exactly((*first.faces, *fresh))
    if first == second:
        held = held[:-1]
    if not shared or len(held) >= dealer.rules.hand:
        raise _Unsuitable
    block = dealer.table(held, just_won=True, task="allowed")
    block["south"] |= {"declared": [" ".join(earlier)], "score": first.points}
    block["action"] = f"declare {codes(second.faces)}"
    slots = {"earlier": first.faces, "shape": first, "cards": second.faces}
    if first == second:
        return message("lesson.drawn.reuse.twin", played=fresh[0], **slots), block
    return message("lesson.drawn.reuse.other", **slots), block


def _seven(dealer: _Dealer) -> _Drawn:
    seven = dealer.exactly([make_face(dealer.rules.low, dealer.trump)])
    just_won = dealer.rules.seven_exchange == "after-win" and dealer.rng.random() < 0.4
    block = dealer.table(seven, just_won=just_won, task="allowed", action="exchange")
    words = "lesson.drawn.seven.won" if just_won else "lesson.drawn.seven.lead"
    if not just_won and dealer.rng.random() < 0.5:
        block["trick"], words = code(dealer.plain()), "lesson.drawn.seven.led"
    return message(words, cards=seven), block


def _end_play(dealer: _Dealer) -> _Drawn:
    led, size = dealer.plain(), min(dealer.rules.hand, 6)
    block = {"task": "play", "goal": "legal", "trump": SUIT_NAMES[dealer.trump], "trick": code(led)}
    block |= {"south": {"hand": codes(dealer.take() for _ in range(size))}}  # type: ignore[dict-item]
    state = read_position(block | _game(dealer.rules), ("task", "goal")).state
    if len(legal_actions(state)) > 2:
        raise _Unsuitable
    return message("lesson.drawn.legal"), block


def _last_trick(dealer: _Dealer) -> _Drawn:
    trump = dealer.take(lambda face: suit_of(face) == dealer.trump and SEVEN < rank_of(face) < TEN)
    led = dealer.take(lambda face: suit_of(face) != dealer.trump and rank_of(face) < TEN)
    stock = dealer.last_stock + dealer.rng.choice((0, 0, 2))
    block = dealer.table((trump,), task="count", trick=code(led), stock=stock)
    block |= {"actions": [f"play {code(trump)}"], "mark": code(trump)}
    return message("lesson.drawn.last_trick", card=trump), block


def _game_end(dealer: _Dealer) -> _Drawn:
    target = dealer.rules.target
    ours, theirs = (target + 10 * dealer.rng.randint(-6, 6) for _ in range(2))
    ending = {"trump": "S", "trick": "8H", "south": {"hand": "7H", "score": ours}}
    state = read_position(ending | {"north": {"score": theirs}} | _game(dealer.rules)).state
    end = apply(state, legal_actions(state)[0])
    options = {(0,): "You have won", (1,): "North has won", (): "Deal again"}
    rule = game_of(dealer.rules).entries["game_end"].text
    wrong = {option: rule for winners, option in options.items() if winners != end.winners}
    words = message("lesson.drawn.game_end", ours=end.scores[0], theirs=end.scores[1])
    return words, {"task": "choice", "answer": options[end.winners], "wrong": wrong}


_MAKERS: dict[str, Callable[[_Dealer], _Drawn]] = {
    "ten_low": _order,
    "trick": _trick,
    "identical": _identical,
    "turn_up": _turn_up,
    "draw": _draw,
    "card_points": _pile,
    "declare_when": _moment,
    "reuse": _reuse,
    "seven_exchange": _seven,
    "end_play": _end_play,
    "last_trick": _last_trick,
    "game_end": _game_end,
}
_ALSO = {
    "bezique": ("bezique_cards",),
    "last_trick": ("last_trick_at",),
    "trick": ("ten_low",),
    **dict.fromkeys(FOUR_RULES.values(), ("four_suits",)),
}
"""By subject: the other rules that its questions turn on."""


def subjects(rules: Rules) -> list[str]:
    """The rules that a question can be drawn about."""
    entries = game_of(rules).entries
    combinations = {
        each.rule
        for each in shapes(rules, 0).values()
        if 1 < len(each.faces) < max(6, rules.hand - 1)
    }
    unsuitable = {"end_play"} if rules.end_play == "free" else set()
    if rules.declare_when != "after-win":
        unsuitable |= {"declare_when", "reuse"}
    if rules.from_tricks:
        unsuitable |= {*combinations, "seven_exchange"}
    if rules.seats > 2:  # These questions are about the reply that ends a trick.
        unsuitable |= {"turn_up", "last_trick", "game_end"}
    if rules.game_end == "claim":
        unsuitable.add("game_end")
    keys = (*_MAKERS, *sorted(combinations))
    return [key for key in keys if entries[key].present and key not in unsuitable]


def draw_question(rules: Rules, about: str, rng: random.Random) -> tuple[str, Task]:
    """The words and the task of a new question about one of `subjects(rules)`."""
    for _ in range(MOST_TRIES):
        try:
            words, block = _MAKERS.get(about, _combination)(_Dealer(rules, about, rng))
            return say(words), _task(rules, block)
        except (_Unsuitable, InputError):
            continue
    raise InputError(f"no question about {about} can be drawn under these rules")


def rule_behind(rules: Rules, about: str) -> str:
    """The rule that a question is about, in the game's own words, for a learner who missed it."""
    entries = (game_of(rules).entries[key] for key in (about, *_ALSO.get(about, ())))
    return " ".join(entry.text for entry in entries if entry.present)


def _game(rules: Rules) -> dict[str, Any]:
    return {"game": rules.id, "options": game_of(rules).options}


def _task(rules: Rules, block: dict[str, Any]) -> Task:
    return read_task(block["task"], Block(Fields(block | _game(rules)), str))
