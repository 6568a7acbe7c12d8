"""The facts that tell one declaration, or none, from another."""

from collections.abc import Iterator

from tutor.analysis.combinations import identity
from tutor.analysis.hopes import having_declared, hopes, partner_meld
from tutor.coach.explain.comparison import DECISIVE, Contrast
from tutor.coach.phrases import card_names, odds
from tutor.coach.situation import FAINT, Situation
from tutor.engine import PASS, Action, Meld, View
from tutor.engine.cards import Trump, face_of, in_order, rank_of, suit_of
from tutor.engine.declarations import bars
from tutor.engine.shapes import SEQUENCE_RANKS, Shape
from tutor.players.appraisal import is_free
from tutor.players.tally import at_once


def contrasts(at: Situation, action: Action, rival: Action) -> list[Contrast]:
    """All that speaks for `action` against `rival`, where either is not a card played."""
    mine, other = at.shape(action), at.shape(rival)
    if mine and mine.makes_trumps and not (other and _suit(other) == _suit(mine)):
        return [*_making_trumps(at, mine, other)]
    found = [*_shut_out(at, action, rival)]
    if action == PASS and (meld := partner_meld(at.seen)):
        found.append(Contrast("contrast.passes", meld.shape.rule, DECISIVE, {"shape": meld.shape}))
    elif action.kind == "exchange":
        found += _exchange(at, action)
    elif mine and other and not is_free(at.state, action):
        found += _order(at, Meld(mine, action.cards), Meld(other, rival.cards))
    elif mine:
        found.append(_scores(at, action, mine, rival))
    elif other and action.kind == "play":
        found.append(Contrast("contrast.secret", other.rule, 1, {"shape": other}))
    return found


def _suit(shape: Shape) -> Trump:
    """The suit that declaring this would make trumps."""
    return suit_of(shape.faces[0]) if shape.makes_trumps else None


def _making_trumps(at: Situation, shape: Shape, other: Shape | None) -> Iterator[Contrast]:
    suit, other_suit = _suit(shape), other and _suit(other)
    held, else_held = (
        tuple(card for card in at.seen.hand if suit_of(card) == each) for each in (suit, other_suit)
    )
    slots = {"shape": shape, "suit": suit, "other": other_suit, "held": len(held)}
    high, else_high = (sum(rank_of(c) in SEQUENCE_RANKS for c in cs) for cs in (held, else_held))
    if other_suit is None:
        yield Contrast("contrast.trumps.first", shape.rule, shape.points, slots)
    elif len(held) > len(else_held):
        yield Contrast(
            "contrast.trumps.longer", "tricks", DECISIVE, slots | {"fewer": len(else_held)}
        )
    elif high > else_high:
        yield Contrast("contrast.trumps.higher", "tricks", DECISIVE, slots)


def _exchange(at: Situation, action: Action) -> Iterator[Contrast]:
    points = round(sum(at_once(at.state, action).values()))
    slots = {"points": points, "turn_up": at.seen.turn_up, "low": at.rules.low}
    near = (hope for hope in at.hopes if len(hope.held) + 1 >= len(hope.missing))
    helped = next((hope for hope in near if hope.by_exchange), None)
    gain = "higher" if not helped else "completes" if len(helped.missing) == 1 else "helps"
    code = f"contrast.exchange.{'scoring' if points else 'plain'}.{gain}"
    yield Contrast(code, "seven_exchange", DECISIVE, {**slots, "shape": helped and helped.shape})


def _scores(at: Situation, action: Action, shape: Shape, rival: Action) -> Contrast:
    meld = Meld(shape, action.cards)
    slots: dict[str, object] = {"shape": shape}
    larger = (hope for hope in at.hopes_after(action) if hope.begun and hope.worth > shape.points)
    onward = [hope for hope in larger if set(hope.held) & set(action.cards)]
    # A larger combination of another category is news only if it is nearly there.
    onward = [h for h in onward if h.shape.category == shape.category or len(h.missing) < 2]
    if rival.kind == "play" and rival.cards[0] in action.cards:
        code = "contrast.scores.unbroken"
    elif is_free(at.state, action):
        code = "contrast.scores.free"
    elif not at.tricks_left:
        code = "contrast.scores.last"
    elif onward:
        code, slots["later"] = "contrast.scores.onward", onward[0].shape
        slots["shared"] = card_names(set(onward[0].held) & set(action.cards))
    elif freed := _freed(at, meld):
        code, slots["cards"] = "contrast.scores.frees", freed
    else:
        code = "contrast.scores.now"
    return Contrast(code, shape.rule, shape.points, slots)


def _order(at: Situation, mine: Meld, other: Meld) -> Iterator[Contrast]:
    """Why `mine` is declared now, when a trick allows only one of the two."""
    shape, later = mine.shape, other.shape
    slots = {"shape": shape, "later": later, "tricks": at.tricks_left}
    follows = _is_ready(having_declared(at.seen, mine), later)
    if identity(shape) == identity(later):
        spared = in_order(card for card in other.cards if card not in mine.cards)
        own = at.seen.seats[at.seen.seat]
        shown, else_shown = (sum(c not in own.face_up for c in m.cards) for m in (mine, other))
        if shown < else_shown:
            yield Contrast("contrast.shows_less", shape.rule, 1, {"cards": spared})
    elif follows and at.tricks_left and not _is_ready(having_declared(at.seen, other), shape):
        yield Contrast("contrast.first", shape.rule, DECISIVE, slots)
    elif shape.points > later.points:
        code = "contrast.larger.then" if follows else "contrast.larger.instead"
        if not at.tricks_left:
            code = "contrast.larger.last"
        yield Contrast(code, shape.rule, shape.points - later.points, slots)
    elif follows and at.tricks_left:
        freed, else_freed = (_freed(at, each) for each in (mine, other))
        if len(freed) > len(else_freed):
            yield Contrast("contrast.frees", shape.rule, 5, {**slots, "cards": freed})
        elif hope := _kept_for(at, mine, other):
            slots |= {"cards": in_order(other.cards), "hope": hope}
            yield Contrast("contrast.kept_anyway", shape.rule, 4, slots)
        elif shape.points == later.points:
            yield Contrast("contrast.either", shape.rule, 3, slots)


def _kept_for(at: Situation, mine: Meld, other: Meld) -> Shape | None:
    """A larger combination, at most two cards away, that needs `other` and none of `mine`."""
    for hope in at.hopes:
        held, near = set(hope.held), 0 < len(hope.missing) <= 2 and hope.worth > other.shape.points
        if near and held >= set(other.cards) and held.isdisjoint(mine.cards):
            return hope.shape
    return None


def _shut_out(at: Situation, action: Action, rival: Action) -> Iterator[Contrast]:
    """The rival uses up cards that a hope of the hand would need."""
    if not (other := at.shape(rival)):
        return
    left = {identity(hope.shape): hope.worth for hope in at.hopes_after(rival)}
    for hope in at.hopes if action.kind == "play" else at.hopes_after(action):
        cards = in_order(card for card in rival.cards if card in hope.held)
        lost = hope.worth - left.get(identity(hope.shape), 0)
        same = identity(hope.shape) == identity(other)
        if cards and bars(other, hope.shape) and lost >= 4 * FAINT and not same:
            slots = {"shape": hope.shape, "cards": cards, "odds": odds(hope.chance)}
            code = "contrast.shuts_out.hope" if hope.missing else "contrast.shuts_out.ready"
            yield Contrast(code, hope.shape.rule, lost / 2, slots)


def _is_ready(seen: View, shape: Shape) -> bool:
    if shape.category == "seven":
        return True
    found = hopes(seen, seen.seat)
    return any(identity(hope.shape) == identity(shape) and not hope.missing for hope in found)


def _freed(at: Situation, meld: Meld) -> tuple[int, ...]:
    """The cards of a declaration that could be thrown once it is made."""
    after = Situation(having_declared(at.seen, meld))
    return in_order({face_of(card) for card in meld.cards if after.is_worthless(card)})
