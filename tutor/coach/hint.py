"""A first hint: the move and the reason that decides it, in the words of `templates/hint.toml`."""

import re
from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from tutor.analysis.combinations import identity
from tutor.coach.explain.middle_game.card_uses import has_scored, is_costly, is_spare_copy
from tutor.coach.phrases import action_message
from tutor.coach.situation import Situation
from tutor.engine import Action, Message, Rules, message
from tutor.engine.cards import QUEEN, Cards, face_of, rank_of, sign
from tutor.engine.shapes import Shape
from tutor.text import say
from tutor.text.rendering import template, templates

MOST_WORDS, MOST_FIGURES = 30, 2
LARGE = 60
"""A declaration of so many points is reason enough to spend a trump."""
ROOM_FOR_A_PRICE = 19
"""A hint of no more words than this can go on to say what its card gives up."""
CLOSE = 5
"""A rival within so many points is nearly as good."""
WORTH_KEEPING = 4
"""A card of less `Situation.expense` than this looks spare to a learner."""
MANY_TRUMPS = 4
"""With so many trumps in the hand, a hint says that there are plenty."""
FIGURE = re.compile(r"\b\d+\b(?![♠♥♣♦])")
_PLAIN_PRIZES = ("contrast.prize.captures", "contrast.prize.declare")
_LESSER_PRIZES = ("contrast.prize.stop.now", "contrast.prize.stop.any.now")
_HOME = "contrast.prize.home"
_NO_PRICE = ("contrast.seven.", "contrast.level.")
_VAGUE_SPARES = ("contrast.spare.hope.", "contrast.spare.cheap", "contrast.spare.trump.")
_CLAUSES = ("use", "spare", "safety", "burden")
"""The slots that hold a clause with a short wording of its own."""


class Hint(NamedTuple):
    text: str
    cards: Cards
    """Those that it speaks of: first the move's."""
    lesson: str
    """The id of the lesson that teaches its maxim, if it has one."""
    point: Hashable
    """Equal in two hints that give the same reason."""
    reminders: tuple[str, ...]
    """Shorter texts, if there are any, for a learner who has just heard the same point."""
    keeps: str
    """The card that it says to keep, if any, such as `K♥`."""
    parting: str
    """The text, if it throws a card, for a learner who has just been told to keep that card."""

    @property
    def maxim(self) -> str:
        return say(message(f"hint.{self.lesson}.maxim")) if self.lesson else ""


def hint_for(at: Situation, choices: list[Action], reasons: tuple[Message, ...]) -> Hint:
    """`choices` has the move, and then those that differ from it. What does not fit is cut."""
    action, fact = choices[0], next(each for each in reasons if each.code != "reason.breaks")
    breaks = (each for each in reasons if each.code == "reason.breaks" and not at.too_late)
    broken = next((dict(each.arguments) for each in breaks), {})
    fact, price = _with_plain_rival(action, fact), _price(at, action, fact)
    fact = _with_plain_spare(at, action, fact)
    cases = [*_cases(at, action, fact), *(["if_costly"] if price else []), ""]

    def wording(prefix: str) -> str | None:
        return next(filter(None, (short_code(fact.code, prefix, case) for case in cases)), None)

    use: Any = dict(fact.arguments).get("use")
    ready = at.ready(without=action.cards[0]) if action.kind == "play" else None
    slots = {
        "reason": fact,
        "move": move_message(at, *choices),
        "opponent": at.opponent,
        "scorer": _scorer(at.rules),
        "ready": ready and ready.shape,
        "whole": use and dict(use.arguments).get("shape"),
        "price": price,
        "kept": _kept(at, fact),
        # Then it is for its own points that this card was chosen, so the hint must name them.
        "could_win_cheaply": at.seen.trick
        and any(at.takes(card) and not at.points(card) for card in at.seen.hand),
    }
    said = _shortened(fact, slots, wording(""))

    def whole(text: Message) -> str:
        return say(message(f"hint.whole.{'breaks' if broken else 'plain'}", text=text, **broken))

    move = move_message(at, action, *(choices[1:] if action.kind == "play" else ()))
    plainer = _with(said, move=move, prizes=dict(said.arguments).get("prizes", ())[:1])
    texts = [whole(each) for each in (said, plainer, plainer._replace(code="hint.any.too_long"))]
    has_room = len(texts[0].split()) <= ROOM_FOR_A_PRICE and not fact.code.endswith("ready.for")
    if price and has_room and not re.search("{(spare|price|cost)", template(said.code)):
        texts.insert(0, whole(message("hint.whole.priced", text=said, price=price)))
    threat = dict(fact.arguments).get("threat")
    if threat and not (at.takes(action.cards[0]) or "prizes" in dict(fact.arguments)):
        warning = message("hint.whole.threatened", text=said, threat=threat, opponent=at.opponent)
        texts.insert(0, whole(warning))
    text = next(filter(_is_short, texts), texts[-1])
    point = _subject(use or said), ready and identity(ready.shape)
    # Giving up a card that is worth points always needs the whole reason.
    dear = at.seen.trick and not at.seen.stock_gone and any(map(at.points, action.cards))
    codes = () if dear else filter(None, map(wording, ("told", "retold")))
    card = action.cards[0] if use else None
    parts = card is not None and not (ready or broken or at.takes(card) or has_scored(at, card))
    parting = whole(said._replace(code="hint.any.parting")) if parts else ""
    return Hint(
        text=text,
        cards=_spoken_of(at, action, text),
        lesson=_lesson(said),
        point=point,
        reminders=tuple(filter(_is_short, (whole(said._replace(code=code)) for code in codes))),
        keeps=str(fact.argument("rival")) if use else "",
        parting=parting if _is_short(parting) else "",
    )


def _with(said: Message, **slots: object) -> Message:
    return message(said.code, **dict(said.arguments) | slots)


def _with_plain_rival(action: Action, fact: Message) -> Message:
    """Which copy of the rival card is meant matters only if the move is its twin."""
    name: Any = dict(fact.arguments).get("rival")
    if not (isinstance(name, Message) and name.code.endswith(".play") and action.kind == "play"):
        return fact
    while isinstance(name, Message):  # Down to the card itself.
        name = dict(name.arguments).get("card", dict(name.arguments).get("name"))
    return fact if face_of(name) == face_of(action.cards[0]) else _with(fact, rival=sign(name))


def _with_plain_spare(at: Situation, action: Action, fact: Message) -> Message:
    """A fact that the learner can see, such as that the card has scored, says more than odds."""
    spare = dict(fact.arguments).get("spare")
    if isinstance(spare, Message) and spare.code.startswith(_VAGUE_SPARES):
        if spare.code.startswith("contrast.spare.trump.") and len(at.trumps) >= MANY_TRUMPS:
            return _with(fact, spare=spare._replace(code="contrast.spare.trump.many"))
        if has_scored(at, action.cards[0]):
            return _with(fact, spare=message("contrast.spare.scored"))
        if is_spare_copy(at, action.cards[0]) and not at.stakes(action.cards[0]):
            return _with(fact, spare=message("contrast.spare.twin"))
    return fact


def _cases(at: Situation, action: Action, fact: Message) -> Iterator[str]:
    """What is special about the position, for the reasons that have a wording to suit it."""
    slots: dict[str, Any] = dict(fact.arguments)
    if "first_trick" in slots:
        twins = slots["first_trick"] == "rescues" and sign(slots["captor"]) == sign(slots["other"])
        yield "if_twin" if twins else slots["first_trick"]
    if "later" in slots and slots["later"].name == slots["shape"].name:
        yield "if_alike"
    if action.kind != "play":
        return
    card, seen = action.cards[0], at.seen
    beaters, idle = at.beaters(card), at.is_worthless(card)
    bare = all(at.expense(c) >= WORTH_KEEPING or at.takes(c) for c in seen.hand if c != card)
    ready = None if at.broken_by(card) else at.ready(without=card)
    patient, large = ready and not at.short_of_time, ready and ready.shape.points >= LARGE
    likely = at.is_trump(card) or at.rules.power[rank_of(card)] >= at.rules.power[QUEEN]
    use = slots["use"].code if "use" in slots else ""
    rich = any(map(at.points, seen.trick))
    empty = seen.trick and not rich and not at.state.last_of_stock
    needs_a_trump = all(at.is_trump(c) or at.broken_by(c) for c in seen.hand if at.takes(c))
    spare_trump = slots.get("rival_is_trump") and needs_a_trump and not _is_near(slots.get("use"))
    shows_a_trump = any(at.is_trump(each) and each not in seen.unseen for each in beaters)
    outranked = any(not at.is_trump(each) and each not in seen.unseen for each in beaters)
    cases = {
        "twin": {*map(face_of, at.captors(card))} == {face_of(card)} and "cashes" in fact.code,
        "banks": at.points(card) and at.plays_last and at.takes(card),
        "sure": not beaters,
        "close": slots.get("gap", CLOSE) < CLOSE and not idle,
        "near": slots.get("gap", CLOSE) < CLOSE,
        "draws": shows_a_trump and not at.is_trump(card) and at.trumps_alone_beat(card),
        "risky": shows_a_trump and not at.is_trump(card),
        "cornered": bare and empty and at.is_trump(card) and not (at.is_seven(card) or large),
        "hopeful": ready and at.must_win_to_declare and not (seen.trick or outranked) and likely,
        "spent": has_scored(at, card),
        "whole": use == "contrast.use.whole",
        "waiting": ready and spare_trump and not rich,
        "unhurried": patient and idle,
        "leading": patient and not seen.trick,
        "stuck": bare and not at.stakes(card) and _short_by(slots.get("use")) > 1,
        "bare": bare,
        "patient": patient,
        "remote": idle and _short_by(slots.get("use")) > 1,
        "could_win": slots.get("rival_wins") and not at.takes(card),
        "could_duck": seen.trick and at.takes(card) and not slots.get("rival_wins", True),
        "ducks": empty and not at.ready() and any(map(at.takes, seen.hand)) and not at.takes(card),
        "idle": idle,
        "card": True,
    }
    yield from (f"if_{case}" for case, holds in cases.items() if holds)


def _short_by(use: Message | None) -> int:
    """How many cards are missing from the combination that a card is kept for, if it is."""
    slots: dict[str, Any] = dict(use.arguments) if use else {}
    return len(slots["shape"].faces) - slots["held"] if "held" in slots else 0


def _is_near(use: Message | None) -> bool:
    """Whether a card is kept for a combination that lacks one card, or has three in hand."""
    slots: dict[str, Any] = dict(use.arguments) if use else {}
    return _short_by(use) == 1 or slots.get("held", 0) > 2


def _price(at: Situation, action: Action, fact: Message) -> Message | None:
    """What playing the card gives up, or scores, where the learner would wonder."""
    spare = dict(fact.arguments).get("spare")
    if not isinstance(spare, Message) or fact.code.startswith(_NO_PRICE):
        return None
    code = short_code(spare.code, "price")
    worth_saying = is_costly(at, action.cards[0]) or spare.code == "contrast.spare.seven"
    return _with(spare, low=at.rules.low)._replace(code=code) if code and worth_saying else None


def _kept(at: Situation, fact: Message) -> Message:
    """A few words for what winning the trick would cost."""
    slots: dict[str, Any] = dict(fact.arguments)
    if _is_near(slots.get("use")):
        return message("hint.any.kept.hope", shape=slots["use"].argument("shape"))
    winners = [*filter(at.takes, at.seen.hand)] if at.seen.trick else []
    if winners and all(map(at.broken_by, winners)):
        return message("hint.any.kept.ready", shape=at.broken_by(winners[0])[0])
    only_trumps = at.seen.trick and all(map(at.is_trump, winners))
    return message(f"hint.any.kept.{'trump' if only_trumps else 'card'}", rival=slots.get("rival"))


def _subject(said: Message) -> Hashable:
    """The same for two reasons that make one point, whichever cards they are about."""
    slots = dict(said.arguments)
    shape = slots.get("later") or slots.get("shape")
    return said.code, identity(shape) if isinstance(shape, Shape) else slots.get("gain")


def _scorer(rules: Rules) -> Message:
    """The cards that count when won: by rank if there are only two, as in Bezique."""
    ranks = [rank for rank, points in enumerate(rules.sure_points) if points]
    ranks.sort(key=lambda rank: -rules.power[rank])
    return message(f"hint.any.scorer.{'named' if len(ranks) == 2 else 'any'}", ranks=tuple(ranks))


def _is_short(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS and len(FIGURE.findall(text)) <= MOST_FIGURES


def move_message(at: Situation, action: Action, *others: Action) -> Message:
    """Its cards are spelt out only so far as is needed to tell it from the `others`."""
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
    twin = any(each.kind == "play" and face_of(each.cards[0]) == face_of(card) for each in others)
    return message(f"hint.move.{verb}", card=name.argument("card") if twin else sign(card))


@cache
def _short_codes() -> dict[str, str]:
    """Each code of `hint.toml`, by what follows the name of its table."""
    return {code.split(".", 2)[2]: code for code in templates("hint")}


def short_code(code: str, *cases: str) -> str | None:
    """The short wording of a reason: under its own code, or else the longest start of it."""
    key = ".".join((*filter(None, cases), code.removeprefix("contrast.").removesuffix(".for")))
    starts = (key.rsplit(".", cut)[0] for cut in range(key.count(".") + 1))
    return next(filter(None, map(_short_codes().get, starts)), None)


def _shortened(said: Message, outer: Mapping[str, object], code: str | None = None) -> Message:
    slots: dict[str, Any] = {**outer, **dict(said.arguments)}
    names = {key: slots.get(key) for key in ("rival", "scorer")}
    slots |= {key: _shortened(slots[key], names) for key in _CLAUSES if key in slots}
    if prizes := slots.get("prizes"):
        # Beside a declaration or a capture, a lesser prize is only clutter.
        plain = any(each.code in _PLAIN_PRIZES for each in prizes)
        named = [each for each in prizes if not (plain and each.code in _LESSER_PRIZES)]
        others = any(each.code not in (_HOME, *_LESSER_PRIZES) for each in named)
        if others and not outer.get("could_win_cheaply"):
            named = [each for each in named if each.code != _HOME]
        slots["prizes"] = tuple(_shortened(each, names) for each in named)
    return message(code or short_code(said.code) or "hint.any.too_long", **slots)


def _lesson(said: Message) -> str:
    slots: dict[str, Any] = dict(said.arguments)
    parts = filter(None, (said, *slots.get("prizes", ()), slots.get("use")))
    return next((table for each in parts if (table := each.code.split(".")[1]) != "any"), "")


def _spoken_of(at: Situation, action: Action, text: str) -> Cards:
    """The move's cards, any others that `text` names, and those held for a combination it names."""
    if action.kind != "play":
        return action.cards
    seen, played = at.seen, face_of(action.cards[0])
    in_sight = (*(card for seat in seen.seats for card in seat.cards), *seen.trick)
    named = [card for card in in_sight if sign(card) in text and face_of(card) != played]
    kept = (h.held for h in at.hopes if h.shape.name in text and set(h.held) & set(named))
    return tuple(dict.fromkeys((*action.cards, *named, *next(kept, ()))))
