"""A first hint: the move and the reason that decides it, in the words of `templates/hint.toml`."""

import re
from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from tutor.analysis.combinations import identity
from tutor.coach.phrases import action_message
from tutor.coach.situation import Situation
from tutor.engine import Action, Message, Rules, message
from tutor.engine.cards import Cards, face_of, sign
from tutor.engine.shapes import Shape
from tutor.text import say
from tutor.text.rendering import templates

MOST_WORDS, MOST_FIGURES = 30, 2
FIGURE = re.compile(r"\b\d+\b(?![♠♥♣♦])")
_CLAUSES = ("prize", "use", "spare", "safety", "burden")
"""The slots that hold a clause with a short wording of its own. The first two can give a maxim."""


class Hint(NamedTuple):
    text: str
    cards: Cards
    """Those that it speaks of: first the move's."""
    lesson: str
    """The id of the lesson that teaches its maxim, if it has one."""
    point: Hashable
    """Equal in two hints that give the same reason."""
    brief: str
    """The text for a learner who has just heard the same point."""

    @property
    def maxim(self) -> str:
        return say(message(f"hint.{self.lesson}.maxim")) if self.lesson else ""


def hint_for(at: Situation, choices: list[Action], reasons: tuple[Message, ...]) -> Hint:
    """For the first of the `choices`. A reason that cannot be put shortly enough is left out."""
    slots = {reason.code: dict(reason.arguments) for reason in reasons}
    fact = next(each for each in reasons if each.code != "reason.breaks")
    moves = _move(at, *choices), _move(at, choices[0])
    outer = {"reason": fact, "scorer": _scorer(at.rules)}
    said, shorter = (_shortened(fact, outer | {"move": move}) for move in moves)
    bare = message("hint.any.too_long", move=moves[1])
    broken, price = slots.get("reason.breaks", {}), slots.get("contrast.price.for", {})
    code = "hint.whole.breaks" if broken else "hint.whole.plain"
    wordings = [message(code, text=each, **broken) for each in (said, shorter, bare)]
    spare = price.get("spare")
    if "prizes" in slots[fact.code] and isinstance(spare, Message) and ".hope." in spare.code:
        wordings.insert(0, message("hint.whole.price", text=said, **price | dict(spare.arguments)))
    text = next(filter(_is_short, map(say, wordings)), say(wordings[-1]))
    point, told = said, short_code(f"told.{fact.code.removeprefix('contrast.')}")
    if isinstance(use := dict(said.arguments).get("use"), Message):
        point, told = use, told or "hint.any.told.any"
    brief = say(message(code, text=said._replace(code=told), **broken)) if told else text
    return Hint(text, _spoken_of(at, choices[0], text), _lesson(said), _subject(point), brief)


def _subject(said: Message) -> Hashable:
    """The same for two reasons that make one point, whichever cards they are about."""
    slots = dict(said.arguments)
    shape = slots.get("shape")
    return said.code, identity(shape) if isinstance(shape, Shape) else slots.get("gain")


def _scorer(rules: Rules) -> Message:
    """The cards that count when won: by rank if there are only two, as in Bezique."""
    ranks = [rank for rank, points in enumerate(rules.sure_points) if points]
    ranks.sort(key=lambda rank: -rules.power[rank])
    return message(f"hint.any.scorer.{'named' if len(ranks) == 2 else 'any'}", ranks=tuple(ranks))


def _is_short(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS and len(FIGURE.findall(text)) <= MOST_FIGURES


def _move(at: Situation, action: Action, *others: Action) -> Message:
    """A declaration's cards are listed only if one of the `others` has the same name."""
    name, shape = action_message(at.state, action), at.shape(action)
    if action.kind != "play":
        taken = {each.name for each in map(at.shape, others) if each}
        by_name = shape and len(shape.faces) > 1 and shape.name not in taken
        return message("hint.move.declare", shape=shape) if by_name else name
    card, trick = action.cards[0], at.seen.trick
    if not trick:
        verb = "lead"
    elif not at.takes(card):
        verb = "play" if at.partner_is_winning or at.seen.stock_gone else "throw"
    elif at.is_trump(card) and not at.is_trump(trick[0]):
        verb = "trump"
    else:
        verb = "win" if at.plays_last else "play"
    return message(f"hint.move.{verb}", card=name.argument("card"))


@cache
def _short_codes() -> dict[str, str]:
    """Each code of `hint.toml`, by what follows the name of its table."""
    return {code.split(".", 2)[2]: code for code in templates("hint")}


def short_code(code: str) -> str | None:
    """The short wording of a reason: under its own code, or else the longest start of it."""
    key = code.removeprefix("contrast.").removesuffix(".for")
    starts = (key.rsplit(".", cut)[0] for cut in range(key.count(".") + 1))
    return next(filter(None, map(_short_codes().get, starts)), None)


def _shortened(said: Message, outer: dict[str, object]) -> Message:
    slots = outer | dict(said.arguments)
    if "prizes" in dict(said.arguments):
        slots["prize"] = said.argument("prizes")[0]
    names = {key: slots.get(key) for key in ("rival", "scorer")}
    clauses = {key: each for key in _CLAUSES if isinstance(each := slots.get(key), Message)}
    slots |= {key: _shortened(clause, names) for key, clause in clauses.items()}
    return message(short_code(said.code) or "hint.any.too_long", **slots)


def _lesson(said: Message) -> str:
    parts = (said, *(each for key, each in said.arguments if key in _CLAUSES[:2]))
    tables = (each.code.split(".")[1] for each in parts if isinstance(each, Message))
    return next((table for table in tables if table != "any"), "")


def _spoken_of(at: Situation, action: Action, text: str) -> Cards:
    """The move's cards, any others that `text` names, and those held for a combination it names."""
    if action.kind != "play":
        return action.cards
    seen, played = at.seen, face_of(action.cards[0])
    in_sight = (*(card for seat in seen.seats for card in seat.cards), *seen.trick)
    named = [card for card in in_sight if sign(card) in text and face_of(card) != played]
    kept = (h.held for h in at.hopes if h.shape.name in text and set(h.held) & set(named))
    return tuple(dict.fromkeys((*action.cards, *named, *next(kept, ()))))
