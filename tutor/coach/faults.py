"""What a poor choice gives up, while cards are hidden. See `reasons` for the method."""

from tutor.analysis.unseen import beaters, towards
from tutor.coach.phrases import (
    NUMBERS,
    is_trump,
    partner_is_winning,
    rival,
    sentence,
    takes_trick,
)
from tutor.coach.reasons import Reason, prize_of, prospect, themes_of
from tutor.engine import Action, Meld, State, View
from tutor.engine.cards import Card, face_mask, rank_of, sign
from tutor.engine.declarations import bars
from tutor.engine.shapes import Shape, shape_of, shapes
from tutor.engine.tricks import card_points
from tutor.players.tally import Parts
from tutor.words.rendering import a_shape


def against(seen: View, action: Action, best: Action, gap: Parts) -> Reason:
    """`gap` is what `best` gains over `action`, part by part."""
    state, themes = seen.layout(), themes_of(gap)
    for theme in themes:
        if why := _gives_up(seen, state, action, best, theme, gap):
            return Reason(theme, sentence(why))
    return Reason(themes[0], sentence(f"it leaves you {prospect(state, themes[0], 'worse')}"))


def _gives_up(
    seen: View, state: State, action: Action, best: Action, theme: str, gap: Parts
) -> str | None:
    chosen = shape_of(state.rules, state.trump, action.cards) if action.kind == "declare" else None
    if best.kind in ("declare", "exchange") and (
        why := _leaves(state, chosen, action, best, theme)
    ):
        return why
    if chosen and theme != chosen.rule and (rival_use := _shut_out(state, chosen, action, theme)):
        return f"its cards could then never score {a_shape(rival_use)}, worth {rival_use.points}"
    if action.kind != "play":
        return None
    card, wins = action.cards[0], takes_trick(state, action)
    if theme == "tricks":
        return _against_tricks(seen, state, action, best)
    meld = towards(seen, card, theme)
    if meld and not (best.kind == "play" and best.cards[0] in meld.cards and len(meld.cards) < 3):
        return _breaks(card, meld)
    if best.kind != "play":
        return None
    loses = takes_trick(state, best) and not wins
    if loses or (not state.trick and beaters(seen, card) > beaters(seen, best.cards[0])):
        does = "lets this trick go" if loses else "is more likely to lose the trick"
        if prize := prize_of(state, best, theme, gap, lost=True):
            return f"it {does}, {prize}"
    if is_trump(state, action) and not is_trump(state, best) and theme != "ending":
        need = f"keep {rival(state)} from declaring" if theme == "defence" else "declare"
        if state.rules.declare_when == "after-win" and not state.last_of_stock:
            return f"it spends a trump that you may need, to win a later trick and {need}"
    return None


def _leaves(
    state: State, chosen: Shape | None, action: Action, best: Action, theme: str
) -> str | None:
    """What `action` leaves unscored, where declaring or exchanging was best."""
    shape = shape_of(state.rules, state.trump, best.cards)
    if shape is None:
        return f"it leaves {sign(state.turn_up or 0)} on the table when your seven could take it"
    if chosen and chosen.rule == shape.rule:
        return "it uses up a card that could have served better in another combination"
    if chosen and bars(chosen, shape) and set(action.cards) & set(best.cards):
        return f"it shuts out {a_shape(shape)}, worth {shape.points}, which can only come first"
    if theme != shape.rule and action.kind != "pass":
        return None
    if action.kind == "play" and action.cards[0] in best.cards:
        return f"it breaks up {a_shape(shape)} before you have scored its {shape.points}"
    return f"it leaves {a_shape(shape)} unscored, and those {shape.points} points may be lost"


def _shut_out(state: State, chosen: Shape, action: Action, rule: str) -> Shape | None:
    cards = face_mask(action.cards)
    others = shapes(state.rules, state.trump).values()
    return next((s for s in others if s.rule == rule and s.mask & cards and bars(chosen, s)), None)


def _against_tricks(seen: View, state: State, action: Action, best: Action) -> str | None:
    rules, card = state.rules, action.cards[0]
    own, wins = rules.card_points[rank_of(card)], takes_trick(state, action)
    dearer = best.kind == "play" and own > rules.card_points[rank_of(best.cards[0])]
    if partner_is_winning(state) and not wins:
        return None
    if takes_trick(state, best) and not wins:
        if pot := card_points(rules, state.trick + action.cards):
            return f"it lets {rival(state)} have a trick worth {pot} that you could win"
        return "it misses a chance to win the trick and bring a scoring card safely home"
    if dearer and state.trick and not wins:
        return f"{sign(card)} is worth {own}, and it cannot win this trick"
    if is_trump(state, action) and not is_trump(state, best):
        return "it spends a trump that should win more later"
    if dearer and not state.trick and beaters(seen, card):
        return f"{sign(card)} is worth {own}, and {rival(state)} may capture it"
    if dearer and wins and len(state.trick) < len(state.seats) - 1:
        return f"{sign(card)} is worth {own}, and a later player may capture it"
    if wins and takes_trick(state, best):
        return "another card would win this trick and leave you a better hand"
    return None


def _breaks(card: Card, meld: Meld) -> str:
    shape, held = meld.shape, len(meld.cards)
    goal = f"{a_shape(shape)}, worth {shape.points}"
    if held == len(shape.faces):
        return f"it breaks up {goal}, before you have declared it"
    if held == 1:
        share = "half of" if len(shape.faces) == 2 else "a start towards"
        return f"{sign(card)} is {share} {goal}"
    return f"{sign(card)} is one of {NUMBERS[held]} cards you hold towards {goal}"
