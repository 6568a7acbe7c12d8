"""Why one action beats another when every card is known.

The best line is set beside a wrong one, and every claim is read off those two. Each detector in
`LEADS` and `REPLIES` looks for one named way to save or catch an ace or a ten, and gives the id of
a sentence in `templates/idea.toml`. If none fits, the largest thing that changes hands is told.
"""

from tutor.coach.explain.best_lines import (
    VAGUE,
    PlayedTrick,
    Swing,
    extra,
    is_big,
    is_sure,
    swing_between,
)
from tutor.coach.explain.comparison import REASON_SHARE, Comparison, Explanation, Pattern
from tutor.coach.phrases import card_names, idea_message, rival
from tutor.engine import Action, Message, legal_actions, message
from tutor.engine.cards import Face, Suit, Trump, face_of, suit_of
from tutor.engine.tricks import points_in_play
from tutor.players.solver import within_size
from tutor.players.tally import at_once

MOST_TRIED = 3
"""How many of the wrong cards an idea is looked for against."""
MOST_OFFERS = 5
"""With more declarations on offer, finding a line for each worse action is too slow."""


def explain(comparison: Comparison, action: Action) -> Explanation:
    state, worse = comparison.state, comparison.worse
    if action != comparison.better:
        too_slow = sum(each.kind == "declare" for each in legal_actions(state)) > MOST_OFFERS
        too_slow = too_slow or (not within_size(state) and any(state.rules.sure_points))
        lost = VAGUE if too_slow else swing_between(state, comparison.better, action).largest()
        in_full = message("ending.swing", loss=lost.loss, cost=_whole(worse[action]))
        return Explanation(
            lost.topic, (message("ending.worse", loss=lost.loss),), otherwise=in_full
        )
    if action.kind != "play" and (points := round(sum(at_once(state, action).values()))):
        return Explanation("ending", (message("reason.scores.plain", points=points),))
    if not worse:
        return Explanation("tie", (message("ending.tie"),))
    if action.kind == "play" and len(state.seats) == 2:
        for other in comparison.tempting[:MOST_TRIED]:
            if found := _named_idea(comparison, other):
                return found
    swing = swing_between(state, action, next(iter((*comparison.tempting, *worse))))
    gained = swing.largest()
    reason = message("ending.better", gain=gained.gain, **_first_trick(swing))
    return Explanation(gained.topic, (reason,))


def _first_trick(swing: Swing) -> dict[str, object]:
    """What the better card does in this trick, so that a hint can link it to the result."""
    state, good, bad, saved, caught = swing
    if not (good.tricks and good.starts_with_a_card and bad.starts_with_a_card):
        return {}
    first, other = good.tricks[0], bad.tricks[0]
    must_trump = state.rules.end_play not in ("free", "follow")
    kinds = {
        "rescues": face_of(other.mine) in saved and not other.won,
        "captures": not first.led and first.won and face_of(first.theirs) in caught,
        "banks": not first.led and first.won and face_of(first.mine) in saved,
        "cashes": face_of(first.mine) in saved and is_sure(state, first.mine),
        "forces": first.led and must_trump and swing.trumped(first),
        "leads_on": first.led
        and suit_of(other.mine) == suit_of(first.mine)
        and is_sure(state, first.mine),
        "exits": first.led and not first.won,
        "avoids": first.led and suit_of(other.mine) != suit_of(first.mine),
        "keeps": True,
    }
    cards = {"theirs": first.theirs, "other": other.mine, "captor": other.theirs}
    cards["avoided"] = suit_of(other.mine)
    kind = next(kind for kind, fits in kinds.items() if fits)
    return {"first_trick": kind, "rival": rival(state), "suit": _suit_led(swing), **cards}


def _whole(cost: float) -> int:
    return max(round(cost), 1)


def _named_idea(comparison: Comparison, other: Action) -> Explanation | None:
    state, card, cost = comparison.state, other.cards[0], comparison.worse[other]
    swing = swing_between(state, comparison.better, other)
    if state.trick and is_big(card) and not swing.bad.tricks[0].won:
        return None  # nobody is tempted to throw an ace or a ten away
    for topic, detect in (("trick_marriage", _marriage), ("tricks", _big_cards)):
        if found := detect(swing, REASON_SHARE * cost):
            (idea, slots), loss = found
            first = swing.good.tricks[0]
            reason = idea_message(
                state, idea, card=first.mine, theirs=first.theirs, other=card, **slots
            )
            code = "ending.instead.play" if state.trick else "ending.instead.lead"
            otherwise = message(code, card=card, loss=loss, cost=_whole(cost))
            return Explanation(topic, (reason,), idea, other, otherwise)
    return None


def _marriage(swing: Swing, least: float) -> tuple[Pattern, Message] | None:
    state, good, bad, _, _ = swing
    for event in extra(good.my_scores, bad.my_scores):
        if event.rule == "trick_marriage" and event.points >= least:
            now = good.tricks[0].mine in event.cards
            idea = "catch-marriage" if now and state.trick else "catch-marriage-later"
            slots = {"couple": card_names(event.cards), "points": event.points}
            return Pattern(idea, slots), message("ending.loss.marriage.mine")
    for event in extra(bad.their_scores, good.their_scores):
        if event.rule == "trick_marriage" and event.points >= least:
            slots = {"rival": rival(state), "cards": event.cards, "points": event.points}
            loss = message("ending.loss.marriage.theirs", **slots)
            return Pattern("avoid-marriage", {"couple": card_names(event.cards)}), loss
    return None


def _big_cards(swing: Swing, least: float) -> tuple[Pattern, Message] | None:
    state, good, bad, saved, caught = swing
    if any(bad.taken(own) - good.taken(own) for own in (True, False)):
        return None
    if not (saved or caught) or 2 * points_in_play(state.rules, (*saved, *caught)) < least:
        return None
    mine = {*map(face_of, state.seats[state.to_move].hand)}
    theirs = {*map(face_of, state.seats[1 - state.to_move].hand + state.trick)}
    if {*saved, *caught} & mine & theirs:
        return None  # with a copy on each side, no sentence says plainly which is meant
    if not (found := pattern_in(swing)):
        return None
    slots = {"gain": swing.cards_gained, **found.slots}
    return found._replace(slots=slots), swing.card_lost


def pattern_in(swing: Swing) -> Pattern | None:
    outcome = swing.good.tricks[0].won, swing.bad.tricks[0].won
    detectors = REPLIES[outcome] if swing.state.trick else LEADS
    return next(filter(None, (detect(swing) for detect in detectors)), None)


def _suit_led(swing: Swing) -> Suit:
    return suit_of(swing.good.tricks[0].mine)


def _held(swing: Swing, suit: Trump, *, mine: bool) -> int:
    state = swing.state
    hand = state.seats[state.to_move if mine else 1 - state.to_move].hand
    return sum(suit_of(card) == suit for card in hand)


def _fears_a_trump(swing: Swing) -> bool:
    return any(swing.trumped(swing.bad.loss_of(face)) for face in swing.saved)


def _catch(swing: Swing, trick: PlayedTrick) -> dict[str, object]:
    return {"suit": _suit_led(swing), "next": trick.mine, "prey": trick.theirs}


def _draws_trumps(swing: Swing) -> Pattern | None:
    first, trump = swing.good.tricks[0], swing.state.trump
    if not (_suit_led(swing) == trump == suit_of(first.theirs) and _fears_a_trump(swing)):
        return None
    if not first.won:
        return Pattern("drive-out-trump")
    return Pattern("draw-last" if _held(swing, trump, mine=False) == 1 else "draw")


def _drops(swing: Swing) -> Pattern | None:
    first = swing.good.tricks[0]
    falls = face_of(first.theirs) in swing.caught and suit_of(first.theirs) == _suit_led(swing)
    return Pattern("drop") if first.won and falls else None


def _cashes(swing: Swing) -> Pattern | None:
    first, suit, state = swing.good.tricks[0], _suit_led(swing), swing.state
    if face_of(first.mine) in swing.saved and suit != state.trump and is_sure(state, first.mine):
        return Pattern("cash" if suit_of(first.theirs) == suit else "cash-on-lead", {"suit": suit})
    return None


def _forces_a_trump(swing: Swing) -> Pattern | None:
    first, state, slots = swing.good.tricks[0], swing.state, {"suit": _suit_led(swing)}
    if not swing.trumped(first) or state.rules.end_play in ("free", "follow") or is_big(first.mine):
        return None
    feared = _fears_a_trump(swing)
    if feared and _held(swing, state.trump, mine=False) == 1:
        return Pattern("force-last", slots)
    wins_a_trump = any(suit_of(face) == state.trump for face in swing.saved + swing.caught)
    return Pattern("force", slots) if feared or wins_a_trump else None


def _strips_a_guard(swing: Swing) -> Pattern | None:
    first, second = swing.good.tricks[:2]
    one_suit = len({*map(suit_of, (first.mine, first.theirs, second.mine, second.theirs))}) == 1
    if one_suit and first.won and second.won and face_of(second.theirs) in swing.caught:
        return Pattern("strip-guard", _catch(swing, second))
    return None


def _empties_a_suit(swing: Swing) -> Pattern | None:
    suit, trump = _suit_led(swing), swing.state.trump
    if suit != trump and _held(swing, suit, mine=True) == 1:
        for trick in map(swing.good.capture_of, swing.caught):
            if suit_of(trick.theirs) == suit and suit_of(trick.mine) == trump:
                return Pattern("void-lead", _catch(swing, trick))
    return None


def _gives_up_the_lead(swing: Swing) -> Pattern | None:
    first, second = swing.good.tricks[:2]
    pays = face_of(second.mine) in swing.saved or face_of(second.theirs) in swing.caught
    if pays and second.won and not first.won and not is_big(first.mine):
        return Pattern("throw-in", _catch(swing, second))
    return None


def _won_by_the_kept_card(swing: Swing) -> list[PlayedTrick]:
    """The later tricks of the good line that are won by the card which the bad line plays now."""
    other = face_of(swing.bad.tricks[0].mine)
    return [trick for trick in swing.good.tricks[1:] if trick.won and face_of(trick.mine) == other]


def _keeps_a_catcher(swing: Swing) -> Pattern | None:
    prey = [t.theirs for t in _won_by_the_kept_card(swing) if face_of(t.theirs) in swing.caught]
    if not prey:
        return None
    if swing.good.tricks[0].won:
        return Pattern("winner-needed", {"prey": prey[0]})
    ducks = swing.bad.tricks[0].won
    return Pattern("duck-to-catch" if ducks else "throw-keep-catcher", {"prey": prey[0]})


def _wins(swing: Swing) -> Pattern | None:
    first, second = swing.good.tricks[:2]
    if is_big(first.theirs):
        return None  # taking an ace or a ten that is offered needs no idea
    idea = "win-to-save" if face_of(first.mine) in swing.saved else "win-for-lead"
    return Pattern(idea, {"next": second.mine})


def _ducks_for_position(swing: Swing) -> Pattern | None:
    return Pattern("duck-for-position") if swing.good.tricks[1].won else None


def _uses_the_winner_in_danger(swing: Swing) -> Pattern | None:
    in_danger = face_of(swing.good.tricks[0].mine) in swing.saved
    return Pattern("winner-in-danger") if in_danger else None


def _guarded(swing: Swing) -> Face | None:
    """A saved card of the suit in which the bad line throws a small one, and the good does not."""
    thrown, other = swing.good.tricks[0].mine, swing.bad.tricks[0].mine
    if is_big(other) or suit_of(thrown) == suit_of(other):
        return None
    return next((face for face in swing.saved if suit_of(face) == suit_of(other)), None)


def _keeps_a_guard(swing: Swing) -> Pattern | None:
    if (guarded := _guarded(swing)) is None:
        return None
    fall = swing.bad.loss_of(guarded)
    falls = not fall.led and suit_of(fall.theirs) == suit_of(fall.mine)
    return Pattern("throw-keep-guard", {"prey": guarded}) if falls else None


def _keeps_a_winner(swing: Swing) -> Pattern | None:
    small = not is_big(swing.bad.tricks[0].mine)
    if small and _won_by_the_kept_card(swing) and _guarded(swing) is None:
        return Pattern("throw-keep-winner")
    return None


LEADS = (
    _draws_trumps,
    _drops,
    _cashes,
    _forces_a_trump,
    _strips_a_guard,
    _empties_a_suit,
    _gives_up_the_lead,
)
REPLIES = {
    (True, False): (_wins,),
    (False, True): (_keeps_a_catcher, _ducks_for_position),
    (True, True): (_uses_the_winner_in_danger, _keeps_a_catcher),
    (False, False): (_keeps_a_catcher, _keeps_a_guard, _keeps_a_winner),
}
"""By whether the right card wins the trick, and whether the wrong one does."""
