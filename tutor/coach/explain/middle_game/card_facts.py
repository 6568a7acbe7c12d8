"""The facts that tell one card from another. The numbers are each fact's size: see `Clause`."""

from collections.abc import Iterator, Mapping

from tutor.coach.explain.comparison import Contrast
from tutor.coach.explain.middle_game.card_uses import FEW_TRICKS, is_doomed, reasons_to_keep
from tutor.coach.explain.middle_game.trick_prizes import SMALL_PRIZE, main_prizes
from tutor.coach.situation import Situation
from tutor.engine import Message, message, play
from tutor.engine.cards import Card, Cards, face_of, in_order, rank_of, suit_of
from tutor.engine.queries import trick_marriage_points
from tutor.engine.tricks import playable, points_in_play
from tutor.players.tally import Parts, at_once


def contrasts(at: Situation, card: Card, rival: Card, gap: Parts) -> list[Contrast]:
    """All that is true of the cards and speaks for `card` against `rival`."""
    if not at.seen.trick:
        found = [*_lead(at, card, rival, gap)]
        # A card is led to win for the declaration that waits, not because it can be spared.
        if not (
            any(fact.code == "contrast.leads_to_win" for fact in found) and at.ready(without=card)
        ):
            tempting = at.is_strong(rival) and (at.short_of_time or at.ready(without=rival))
            surer = tempting and len(at.beaters(rival)) < len(at.beaters(card))
            found += _keeping(at, card, rival, "contrast.surer" if surer else "contrast.keeps")
    elif at.takes(card) and at.takes(rival):
        found = [
            *_two_winners(at, card, rival),
            *_keeping(at, card, rival, "contrast.wins_cheaply"),
        ]
    elif at.takes(card):
        found = [*_winning(at, card, rival, gap)]
    elif at.takes(rival):
        found = [*_ducking(at, card, rival)]
    else:
        found = [*_discard(at, card, rival), *_keeping(at, card, rival, "contrast.keeps")]
    found += _forming_again(at, card, rival)
    return [*found, *_seven(at, card, rival), *_for_the_ending(at, card, rival)]


def _forming_again(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    mine, other = at.forms_again(card), at.forms_again(rival)
    if mine and mine.shape.points > (other.shape.points if other else 0):
        yield Contrast(
            "contrast.again", mine.shape.rule, mine.shape.points / 3, {"shape": mine.shape}
        )


def _keeping(at: Situation, card: Card, rival: Card, code: str) -> Iterator[Contrast]:
    if face_of(card) == face_of(rival) and not at.stakes(rival):
        return
    if code == "contrast.keeps" and not any(map(at.is_worthless, playable(at.state)[0])):
        code = "contrast.least"
    for use in reasons_to_keep(at, rival, card):
        yield Contrast(code, use.topic, use.size, {"use": use.words})


def _winning(at: Situation, card: Card, rival: Card, gap: Parts) -> Iterator[Contrast]:
    if won := main_prizes(at, card, gap):
        code = "contrast.wins" if at.is_worthless(rival) else "contrast.takes"
        if not at.plays_last:
            code = "contrast.may_win"
        slots = {"prizes": tuple(each.words for each in won)}
        yield Contrast(code, won[0].topic, sum(each.size for each in won), slots)
        if sum(each.size for each in won if each.topic != "defence") >= SMALL_PRIZE:
            return
    yield from _discard(at, card, rival)
    if at.plays_last:
        yield from _keeping(at, card, rival, "contrast.wins_to_keep")


def _two_winners(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    more = at.points(card) - at.points(rival)
    if at.plays_last and more > 0:
        yield Contrast("contrast.home", "tricks", more, {"points": at.points(card)})
    elif at.plays_last and at.points(card) and len(at.beaters(card)) > len(at.beaters(rival)):
        yield Contrast("contrast.home_first", "tricks", 4, {"points": at.points(card)})
    elif not at.plays_last and len(at.beaters(card)) < len(at.beaters(rival)):
        yield Contrast("contrast.holds", "tricks", 3)
    mine, other = (trick_marriage_points(at.state, (*at.seen.trick, c)) for c in (card, rival))
    if mine > other:
        yield Contrast("contrast.marries", "trick_marriage", mine - other, {"points": mine})


def _ducking(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    """`card` lets the trick go on purpose, when `rival` would win it."""
    seen, pot = at.seen, points_in_play(at.rules, at.seen.trick)
    if at.partner_is_winning:
        yield Contrast("contrast.partner", "tricks", 10)
        yield from _discard(at, card, rival)
        return
    if at.state.last_of_stock and len(seen.seats) == 2 and seen.turn_up is not None:
        size = 5 + 2 * at.points(seen.turn_up)
        yield Contrast("contrast.turn_up", "tricks", size, {"turn_up": seen.turn_up})
    prize, ready = _prize_declined(at, rival), at.ready(without=rival)
    slots = {"points": pot, "shape": ready and ready.shape, "low": at.rules.low, "led": seen.trick}
    dear = prize == "empty" and at.plays_last and at.points(card)
    for use in reasons_to_keep(at, rival, card):
        told = slots | {"use": use.words, "cost": at.points(card), "bonus": at.rules.last_trick}
        code = "contrast.ducks.dear" if dear else f"contrast.ducks.{prize}"
        yield Contrast(code, use.topic, use.size, told)
    if not pot and not seen.stock_gone and len(seen.seats) == 2:
        yield from _avoiding_the_lead(at, card, rival, slots)
    if not at.plays_last and (points := at.points(rival)) and at.beaters(rival):
        yield Contrast("contrast.overtaken", "tricks", points / 2, {"points": points})


def _avoiding_the_lead(
    at: Situation, card: Card, rival: Card, slots: Mapping[str, object]
) -> Iterator[Contrast]:
    seen, bonus = at.seen, at.rules.last_trick
    next_scores = seen.draws_left == 2 and at.rules.last_trick_at == "stock"
    sure_lead = any(each != rival and not at.beaters(each) for each in seen.hand)
    if next_scores and bonus and not sure_lead:
        yield Contrast("contrast.second_to_last", "last_trick", 4, {"points": bonus})
    elif seen.draws_left > 1 and (prize := _prize_declined(at, rival)) not in ("rich", "open"):
        code = f"contrast.plays_second.{prize}"
        yield Contrast(code, "tricks", 1.5, {**slots, "burden": _burden(at, card, rival)})


def _burden(at: Situation, card: Card, rival: Card) -> Message:
    """What is wrong with having the lead, once `rival` has won it."""
    left = [each for each in at.seen.hand if each != rival]
    if not any(map(at.is_worthless, left)):
        return message("contrast.burden.dear")
    waiting = in_order({face_of(each) for each in left if each != card and at.wants_home(each)})
    if waiting and not at.points(rival):
        return message("contrast.burden.home", cards=waiting, opponent=at.opponent)
    code = "contrast.burden.blind" if any(at.rules.sure_points) else "contrast.burden.nothing"
    return message(code, opponent=at.opponent)


def _prize_declined(at: Situation, rival: Card) -> str:
    """The best thing that winning with `rival` would bring, as the templates name it.

    `ready`: a declaration. `rich`: points in the trick. `open`: a won card that can combine.
    `last`: the bonus for the last trick of the stock. `own`: the points of `rival` itself.
    `exchange`: the turn-up. `empty`: nothing.
    """
    if at.ready(without=rival) and at.must_win_to_declare and at.plays_last:
        return "ready"
    if any(map(at.points, at.seen.trick)):
        return "rich"
    if any(map(at.combines_if_won, at.seen.trick)):
        return "open"
    if at.state.last_of_stock and at.rules.last_trick and at.rules.last_trick_at == "stock":
        return "last"
    if at.points(rival) and not at.is_trump(rival):
        return "own"
    if at.wins_an_exchange(rival) and at.seen.draws_left > FEW_TRICKS:
        return "exchange"
    return "empty"


def _discard(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    more = at.points(rival) - at.points(card)
    if at.partner_is_winning:
        if more < 0 and not at.takes(card):
            yield Contrast("contrast.feeds", "tricks", -2 * more, {"points": at.points(card)})
    elif not at.takes(rival):
        if more > 0:
            slots = {"points": at.points(rival), "opponent": at.opponent}
            code = "contrast.wins_to_save" if at.takes(card) else "contrast.gives"
            yield Contrast(code, "tricks", 1.2 * more, slots)
        if points := trick_marriage_points(at.state, (*at.seen.trick, rival)):
            slots = {"points": points, "opponent": at.opponent}
            yield Contrast("contrast.gives_marriage", "trick_marriage", points, slots)


def _lead(at: Situation, card: Card, rival: Card, gap: Parts) -> Iterator[Contrast]:
    mine, theirs = at.beaters(card), at.beaters(rival)
    in_sight = any(c not in at.seen.unseen and suit_of(c) == suit_of(card) for c in mine)
    safety = None if in_sight and not at.is_trump(card) else _safety(at, card, mine)
    if safety and len(mine) < len(theirs) and (won := main_prizes(at, card, gap)):
        slots: dict[str, object] = {"safety": safety, "prizes": tuple(each.words for each in won)}
        yield Contrast("contrast.leads_to_win", won[0].topic, sum(each.size for each in won), slots)
    alike = at.wants_home(rival) and at.points(card) >= at.points(rival) and not at.is_trump(card)
    if alike and len(mine) <= len(theirs) and len(at.captors(card)) > len(at.captors(rival)):
        slots = {"points": at.points(card), "cards": in_order({*map(face_of, at.captors(card))})}
        yield Contrast("contrast.cashes", "tricks", 3, slots)
    yield from _risks(at, card, rival)


def _risks(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    """What an opponent could gain from the lead of `rival`."""
    theirs, more = at.beaters(rival), at.points(rival) - at.points(card)
    slots: dict[str, object] = {"opponent": at.opponent}
    if theirs and more > 0:
        trumped = all(map(at.is_trump, theirs)) and not at.is_trump(rival)
        code = "contrast.exposed.trumped" if trumped else "contrast.exposed.taken"
        yield Contrast(code, "tricks", 0.8 * more, slots | {"points": at.points(rival)})
    fed, less = _brought_home(at, rival), _brought_home(at, card)
    richer = points_in_play(at.rules, fed) - points_in_play(at.rules, less)
    shown, also_shown = ([c for c in each if c not in at.seen.unseen] for each in (fed, less))
    if shown and not also_shown and more >= 0:
        yield Contrast("contrast.feeds_shown", "tricks", 3, slots | {"above": shown[0]})
    elif (
        richer > 0 and len(fed) > len(less) and more >= 0 and not (also_shown or at.is_trump(card))
    ):
        counts = {"cards": fed, "many": len(fed), "few": len(less)}
        code = "contrast.feeds_suit.fewer" if less else "contrast.feeds_suit.none"
        yield Contrast(code, "tricks", richer / 8, slots | counts)
    if (points := _marriage_risk(at, rival)) and not _marriage_risk(at, card):
        yield Contrast(
            "contrast.risks_marriage", "trick_marriage", points / 4, slots | {"points": points}
        )


def _safety(at: Situation, card: Card, beaters: Cards) -> Message | None:
    """How hard a lead is to beat, if that can be said in a few words."""
    if not beaters:
        return message("contrast.safety.sure")
    shown = [each for each in beaters if each not in at.seen.unseen]
    if at.is_trump(card):
        return message("contrast.safety.higher_trump")
    if all(map(at.is_trump, beaters)):
        if not shown:
            return message("contrast.safety.trump")
        lowest = min(shown, key=lambda each: at.rules.power[rank_of(each)])
        return message("contrast.safety.shown", above=face_of(lowest), opponent=at.opponent)
    if len(above := {face_of(each) for each in beaters if not at.is_trump(each)}) == 1:
        or_trump = any(map(at.is_trump, beaters))
        code = "contrast.safety.one_or_trump" if or_trump else "contrast.safety.one"
        return message(code, above=above.pop())
    return None


def _brought_home(at: Situation, led: Card) -> Cards:
    """The scoring cards of a plain suit that an opponent could win `led` with."""
    found = (c for c in at.beaters(led) if at.points(c) and not at.is_trump(c))
    return in_order(found)


def _marriage_risk(at: Situation, led: Card) -> int:
    if not at.rules.trick_marriage:
        return 0
    return max((trick_marriage_points(at.state, (led, c)) for c in at.beaters(led)), default=0)


def _seven(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    if not at.rules.seven_played:
        return
    mine, other = (at_once(at.state, play(each)).get("seven", 0) for each in (card, rival))
    slots = {"points": round(mine), "low": at.rules.low}
    if mine > other and at.seen.draws_left <= FEW_TRICKS:
        yield Contrast("contrast.seven.late", "seven", mine / 2, slots)
    elif mine > other:  # Its points can wait, so they matter only when little else does.
        yield Contrast("contrast.seven.early", "seven", 1, slots)


def _for_the_ending(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    """Shaping the hand for the last tricks, in which suit must be followed."""
    if is_doomed(at, card) and at.points(card) > at.points(rival):
        yield Contrast("contrast.doomed", "tricks", 1, {"points": at.points(card)})
    if 0 < at.seen.draws_left <= FEW_TRICKS and at.rules.end_play != "free":
        yield from _empties_a_suit(at, card)
        yield from _keeps_a_guard(at, card, rival)


def _empties_a_suit(at: Situation, card: Card) -> Iterator[Contrast]:
    suit, others = suit_of(card), [each for each in at.seen.hand if each != card]
    prey = in_order(c for c in at.out if suit_of(c) == suit and at.points(c))
    alone = suit not in map(suit_of, others)
    if alone and prey and any(map(at.is_trump, others)) and not at.is_trump(card):
        yield Contrast("contrast.void", "tricks", 2 + len(prey), {"suit": suit, "cards": prey})


def _keeps_a_guard(at: Situation, card: Card, rival: Card) -> Iterator[Contrast]:
    suit = suit_of(rival)
    fellows = [c for c in at.seen.hand if suit_of(c) == suit and c != rival]
    if len(fellows) != 1 or fellows == [card] or at.points(fellows[0]) <= at.points(rival):
        return
    if above := in_order(c for c in at.beaters(fellows[0]) if suit_of(c) == suit):
        slots = {"guarded": fellows[0], "above": face_of(above[0])}
        yield Contrast("contrast.guard", "tricks", 4, slots)
