"""What a good choice achieves, while cards are hidden. See `reasons` for the method."""

from collections.abc import Sequence

from tutor.analysis.unseen import beaters, towards
from tutor.coach.phrases import (
    and_cards,
    is_trump,
    partner_is_winning,
    sentence,
    takes_trick,
    winning,
)
from tutor.coach.reasons import Reason, prize_of, prospect, themes_of
from tutor.engine import Action, Meld, State, View
from tutor.engine.cards import rank_of, sign
from tutor.engine.declarations import bars, declarations_open, held_melds
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import card_points
from tutor.players.appraisal import is_free
from tutor.players.tally import Parts, at_once
from tutor.words.rendering import a_shape


def in_favour(seen: View, action: Action, worse: Sequence[Action], gap: Parts) -> Reason:
    """`gap` is what `action` gains, part by part, over the clearly `worse` choices."""
    state = seen.layout()
    if action.kind in ("declare", "exchange"):
        return _for_declaring(state, action, worse)
    if not worse:
        return Reason("tie", "It is close: no choice here is clearly better than another.")
    themes = themes_of(gap)
    kept = {theme: meld for theme in themes if (meld := _keeps(seen, action, worse, theme))}
    theme, why = themes[0], f"it leaves you {prospect(state, themes[0], 'better')}"
    for each in themes:
        if achieved := _achieves(seen, state, action, worse, each, gap):
            theme, why = each, achieved
            break
        if each in kept:
            theme, why = each, f"{_lets_you(state, action)} keep {_goals(list(kept.values()))}"
            break
    return Reason(theme, sentence(why + _sacrifice(seen, action, theme)))


def _lets_you(state: State, action: Action) -> str:
    if takes_trick(state, action):
        return f"it {winning(state)}, and you still"
    return (
        "even a trump can go, so that you" if is_trump(state, action) else "you can spare it, and"
    )


def _sacrifice(seen: View, action: Action, theme: str) -> str:
    """Own up to it when the card comes out of a combination that lacks one card at most."""
    rules = dict.fromkeys(shape.rule for shape in shapes(seen.rules, seen.trump).values())
    melds = [towards(seen, card, rule) for card in action.cards for rule in rules if rule != theme]
    near = [m.shape for m in melds if m and len(m.cards) >= max(2, len(m.shape.faces) - 1)]
    if not near or not declarations_open(seen.layout()):
        return ""
    return f"; that matters more than your chance of {a_shape(max(near, key=lambda s: s.points))}"


def _for_declaring(state: State, action: Action, worse: Sequence[Action]) -> Reason:
    points = round(sum(at_once(state, action).values()))
    shape = shape_of(state.rules, state.trump, action.cards)
    free = ", and your turn goes on" if is_free(state, action) else ""
    if shape is None:
        score = f"scores {points} and " if points else ""
        return Reason("seven_exchange", f"It {score}gives you a higher trump{free}.")
    larger = [
        meld.shape
        for meld in held_melds(state)
        if meld.shape.points > shape.points
        and bars(meld.shape, shape)
        and not bars(shape, meld.shape)
        if set(meld.cards) & set(action.cards)
    ]
    if larger:
        later = max(larger, key=lambda each: each.points)
        return Reason(
            shape.rule,
            f"It scores {points}, and {a_shape(later)} can still follow for {later.points}; "
            "the other way round, you would lose this one.",
        )
    if shape.category == "seven" or free:
        return Reason(shape.rule, f"It scores {points}{free}.")
    return Reason(
        shape.rule, f"It scores {points} now, and you might not win another trick in time."
    )


def _achieves(
    seen: View, state: State, action: Action, worse: Sequence[Action], theme: str, gap: Parts
) -> str | None:
    if action.kind == "pass":
        return None
    card, wins = action.cards[0], takes_trick(state, action)
    missed = any(not takes_trick(state, other) for other in worse)
    holds = not state.trick and any(
        beaters(seen, card) < beaters(seen, o.cards[0]) for o in _plays(worse)
    )
    if theme == "tricks":
        return _for_tricks(state, action, worse)
    if theme == "ending":
        return f"it {winning(state)}, and the last tricks go better for you" if wins else None
    if (wins and missed) or holds:
        does = winning(state) if wins else "has a better chance of winning the trick"
        if prize := prize_of(state, action, theme, gap):
            return f"it {does}, {prize}"
    if theme == "seven" and (points := at_once(state, action).get("seven")):
        return f"playing the seven of trumps scores {points:.0f}"
    return None


def _keeps(seen: View, action: Action, worse: Sequence[Action], theme: str) -> Meld | None:
    """The combination of `theme` that a worse card would have spoiled, and `action` does not."""
    for other in _plays(worse):
        meld = towards(seen, other.cards[0], theme)
        if not meld or set(action.cards) & set(meld.cards):
            continue
        if len(meld.cards) > 1 or len(meld.shape.faces) == 2:
            return meld
    return None


def _goals(melds: list[Meld]) -> str:
    """The first combination kept, and a second if it rests on other cards."""
    first = melds[0]
    others = [meld for meld in melds if not set(meld.cards) & set(first.cards)]
    return ", and ".join(
        f"{and_cards(cards)} for {a_shape(shape)} ({shape.points})"
        for shape, cards in [first, *others[:1]]
    )


def _for_tricks(state: State, action: Action, worse: Sequence[Action]) -> str | None:
    rules, card = state.rules, action.cards[0]
    pot, own = card_points(rules, state.trick), rules.card_points[rank_of(card)]
    if takes_trick(state, action):
        if own and own >= pot:
            return f"it {winning(state)}, to bring your {sign(card)} home for {own}"
        return f"it {winning(state)}, which is worth {pot + own}" if pot else None
    if partner_is_winning(state) and own:
        return f"your partner is winning this trick, and {sign(card)} adds {own} to it"
    dear = [o.cards[0] for o in _plays(worse) if rules.card_points[rank_of(o.cards[0])] > own]
    trumps = [other.cards[0] for other in worse if is_trump(state, other)]
    cheap = "it gives away nothing" if not own else f"it risks only {own}"
    if trumps and not is_trump(state, action) and worse[0].cards[:1] == (trumps[0],):
        return f"{cheap}, and saves your trumps for tricks that matter more"
    if dear:
        return f"{cheap}, and keeps {and_cards(tuple(dear[:2]))} for a trick you can win"
    return None


def _plays(actions: Sequence[Action]) -> list[Action]:
    return [action for action in actions if action.kind == "play"]
