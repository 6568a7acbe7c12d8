"""Why one choice beats another while cards are hidden, in a beginner's words.

The reason is never fitted to the move afterwards. Each choice has been valued in parts, and the
sentence is about the part in which the better choice gains most.
"""

from typing import NamedTuple

from tutor.coach.phrases import (
    name_rule,
    rival,
    takes_trick,
)
from tutor.engine import Action, State, apply, view
from tutor.engine.cards import face_mask
from tutor.engine.declarations import held_melds
from tutor.engine.shapes import shapes
from tutor.engine.tricks import playable
from tutor.players.tally import THEIR, Parts, added, at_once
from tutor.words.rendering import a_shape

SHARED_PARTS = ("tricks", "last_trick", "trick_marriage", "most_tricks")
"""What one side gains in these, the other loses, so each makes one theme for both."""
CLOSE = 0.5
"""A part that can be shown in the cards is preferred if it is this share of the largest."""


class Reason(NamedTuple):
    theme: str
    why: str


def forced(state: State, action: Action) -> str:
    if action.kind == "pass":
        return "You have nothing to declare."
    demands = {"follow": "follow suit", "win": "win the trick if you can", "trump": "play a trump"}
    demand = demands.get(playable(state)[1])
    return f"You must {demand}, so there is no choice." if demand else "There is no other choice."


def _wins_at_once(state: State, action: Action) -> bool:
    marked = sum(at_once(state, action).values())
    return marked > 0 and state.to_move in apply(state, action).winners


def for_the_game(state: State, action: Action) -> Reason:
    target = state.rules.target
    if _wins_at_once(state, action):
        return Reason("game", f"It takes you to {target}, which wins the game.")
    return Reason("game", f"The game is nearly over, and this does most in the race to {target}.")


def against_the_game(state: State, best: Action) -> Reason:
    if _wins_at_once(state, best):
        return Reason("game", "You could win the game at once instead.")
    return Reason("game", f"It puts the game at risk in the race to {state.rules.target}.")


def _theme(part: str) -> str:
    rule = part.removeprefix(THEIR)
    return rule if rule == part or rule in SHARED_PARTS else "defence"


def themes_of(gap: Parts) -> list[str]:
    """The themes that account for the gap, the largest first."""
    sizes = added(*({_theme(part): points} for part, points in gap.items()))
    ranked = sorted(sizes, key=lambda theme: -sizes[theme])
    return [ranked[0], *(theme for theme in ranked[1:] if sizes[theme] >= CLOSE * sizes[ranked[0]])]


def prospect(state: State, theme: str, better: str) -> str:
    if theme == "ending":
        return f"{better} placed for the last tricks"
    if theme == "tricks":
        return f"with {better} cards for the tricks to come"
    if theme == "defence":
        return f"{better} placed to stop {rival(state)} declaring"
    return f"a {better} chance of {name_rule(state, theme)}"


def prize_of(
    state: State, action: Action, theme: str, gap: Parts, lost: bool = False
) -> str | None:
    """What taking this trick is for, as the end of a sentence."""
    rules = state.rules
    if theme == "last_trick" and state.last_of_stock:
        return f"and the last trick of the stock is worth {rules.last_trick}"
    if theme == "trick_marriage" and takes_trick(state, action):
        return "and the king and queen in it score as a marriage"
    if rules.declare_when != "after-win":
        return None
    if theme == "defence":
        threats = {
            part.removeprefix(THEIR): size for part, size in gap.items() if _theme(part) == theme
        }
        worst = max(threats, key=lambda rule: threats[rule])
        likely = threats[worst] > CLOSE * sum(threats.values()) and _on_show(state, worst)
        feared = f" (perhaps {name_rule(state, worst)})" * likely
        so, can = ("and", "may then") if lost else ("so", "cannot")
        return f"{so} {rival(state)} {can} declare{feared}"
    melds = [
        m for m in held_melds(state) if m.shape.rule == theme and action.cards[0] not in m.cards
    ]
    if not melds:
        return None
    goal = f"declare {a_shape(melds[0].shape)} for {melds[0].shape.points}"
    return f"and you need a trick to {goal}" if lost else f"so that you can {goal}"


def _on_show(state: State, rule: str) -> bool:
    """Whether an opponent has been seen to hold half of such a combination."""
    seen = view(state)
    shown = face_mask(
        c for seat in seen.seating.opponents(seen.seat) for c in seen.seats[seat].cards
    )
    return any(
        shape.rule == rule and 2 * (shape.mask & shown).bit_count() >= len(shape.faces)
        for shape in shapes(state.rules, state.trump).values()
    )
