"""What both sides of a reason draw on: the topics of a gap, and what a trick is good for."""

from tutor.coach.phrases import name_rule
from tutor.engine import Action, Message, State, message, view
from tutor.engine.cards import Card, face_mask, rank_of, suit_of
from tutor.engine.declarations import held_melds
from tutor.engine.shapes import shapes
from tutor.engine.tricks import winner
from tutor.players.tally import THEIR, Parts, added

SHARED_PARTS = ("tricks", "last_trick", "trick_marriage", "most_tricks")
"""What one side gains in these, the other loses, so each makes one topic for both."""
CLOSE = 0.5
"""A part that can be shown in the cards is preferred if it is this share of the largest."""


def topics_of(gap: Parts) -> list[str]:
    """The topics that account for the gap, the largest first."""
    sizes = added(*({_topic(part): points} for part, points in gap.items()))
    ranked = sorted(sizes, key=lambda topic: -sizes[topic])
    return [ranked[0], *(topic for topic in ranked[1:] if sizes[topic] >= CLOSE * sizes[ranked[0]])]


def _topic(part: str) -> str:
    rule = part.removeprefix(THEIR)
    return rule if rule == part or rule in SHARED_PARTS else "defence"


def in_general(state: State, topic: str, side: str) -> Message:
    """The reason of last resort. `side` is `better` or `worse`."""
    if topic in ("ending", "tricks", "defence"):
        return message(f"reason.general.{side}.{topic}", opponent=opponent(state))
    return message(f"reason.general.{side}.rule", what=name_rule(state, topic))


def for_the_trick(state: State, best: Action, topic: str, gap: Parts, how: str) -> Message | None:
    """What hangs on this trick, said of a card that `how` it: see `[trick]` in the templates."""
    slots: dict[str, object] = {"opponent": opponent(state), "points": state.rules.last_trick}
    if topic == "last_trick" and state.last_of_stock:
        prize = "last_trick"
    elif topic == "trick_marriage" and takes_trick(state, best):
        prize = "marriage"
    elif state.rules.declare_when != "after-win":
        return None
    elif topic == "defence":
        slots["what"] = feared = _feared(state, gap)
        prize = "threat" if feared else "defence"
    else:
        ready = (m for m in held_melds(state) if best.cards[0] not in m.cards)
        if not (shape := next((m.shape for m in ready if m.shape.rule == topic), None)):
            return None
        prize, slots["shape"] = "declare", shape
    return message(f"reason.trick.{how}.{prize}", **slots)


def _feared(state: State, gap: Parts) -> Message | None:
    """The chief threat, if an opponent has been seen to hold half of such a combination."""
    threats = {p.removeprefix(THEIR): size for p, size in gap.items() if _topic(p) == "defence"}
    rule, seen = max(threats, key=threats.__getitem__), view(state)
    shown = face_mask(c for s in seen.seating.opponents(seen.seat) for c in seen.seats[s].cards)
    on_show = any(
        shape.rule == rule and 2 * (shape.mask & shown).bit_count() >= len(shape.faces)
        for shape in shapes(state.rules, state.trump).values()
    )
    chief = threats[rule] > CLOSE * sum(threats.values())
    return name_rule(state, rule) if on_show and chief else None


def opponent(state: State) -> Message:
    return message("coach.opponent.one" if len(state.seats) == 2 else "coach.opponent.any")


def worth(state: State, card: Card) -> int:
    return state.rules.card_points[rank_of(card)]


def takes_trick(state: State, action: Action) -> bool:
    """Whether `action` is a reply that beats the cards played so far."""
    if action.kind != "play" or not state.trick:
        return False
    return winner(state.rules, state.trump, state.trick + action.cards) == len(state.trick)


def plays_last(state: State) -> bool:
    return len(state.trick) == len(state.seats) - 1


def partner_is_winning(state: State) -> bool:
    if not state.trick:
        return False
    taker = (state.leader + winner(state.rules, state.trump, state.trick)) % len(state.seats)
    return taker in state.seating.allies(state.to_move)


def is_trump(state: State, action: Action) -> bool:
    return action.kind == "play" and suit_of(action.cards[0]) == state.trump
