"""Picks the rivals of an action, chooses which facts to tell, and puts them into sentences."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tutor.analysis.dominance import dominates
from tutor.analysis.hopes import hopes
from tutor.analysis.offers import combination
from tutor.coach.explain.comparison import (
    Comparison,
    Contrast,
    Explanation,
    by_topic,
    sided,
    weight,
)
from tutor.coach.explain.middle_game import card_facts, declaration_facts
from tutor.coach.explain.middle_game.card_uses import is_costly, why_spare
from tutor.coach.phrases import action_message, name_rule
from tutor.coach.situation import Situation
from tutor.engine import PASS, Action, Message, message, play
from tutor.engine.cards import Card, face_of, in_order, rank_of
from tutor.engine.shapes import Shape
from tutor.engine.tricks import playable
from tutor.players.appraisal import is_free, noise, uses_networks
from tutor.players.forecast import Chances
from tutor.players.tally import THEIR, Parts, at_once

WEAK = 2.5
"""A fact no larger than this is told only if the coach's values also tell the two apart."""
MOST_NAMED = 3
LARGE_THREAT = 100

# Families of facts, by how their codes begin.
DUCKING = ("contrast.ducks.", "contrast.plays_second.", "contrast.second_to_last")
FOREMOST = (*DUCKING, "contrast.again", "contrast.leads_to_win", "contrast.least", "contrast.surer")
"""They say why the card is played at all, so they come first."""
SPARING = (
    *("contrast.keeps", "contrast.least", "contrast.gives", "contrast.exposed."),
    *("contrast.again", "contrast.wins_to_", "contrast.surer", "contrast.doomed"),
)
"""The codes of facts that already say why the recommended card is not worth keeping."""
SLIGHT = 2
"""Two actions no more points apart than this are level."""


class Answer(NamedTuple):
    """A rival, and the fact that tells against it."""

    rival: Action
    fact: Contrast


def explain(comparison: Comparison, action: Action) -> Explanation:
    if action != comparison.better:
        return _against(comparison, action)
    return _in_favour(comparison) if comparison.appraisal else _in_favour_by_facts(comparison)


def _in_favour(comparison: Comparison) -> Explanation:
    """With the coach's values, which can also show that a rival would do as well."""
    assert comparison.appraisal
    at, action = comparison.at, comparison.better
    costs = {**comparison.level, **comparison.worse}
    found = [Answer(r, _best_fact(comparison, action, r)) for r in rivals_of(at, action, costs)]
    close = max(noise(comparison.appraisal.method, at.rules), SLIGHT)
    level = [each.rival for each in found if _is_level(each, costs[each.rival], close)]
    apart = [each for each in found if each.rival not in level]
    # If the surprising card is level with the obvious one, a fact about a third explains nothing.
    if not apart or (found[0].rival in level and _surprises(at, action, found[0].rival)):
        code = "contrast.level.card" if action.kind == "play" else "contrast.level.other"
        as_well = Answer(level[0], Contrast(code, "", 0))
        said = _equally_worthless(at, action, costs) or _sentence(comparison, action, as_well)
        return Explanation("tie", (said,))
    told = [each for each in apart if each.fact.size] or apart[:1]
    first = min(told, key=lambda each: not each.fact.code.startswith(FOREMOST))
    return Explanation(first.fact.topic, _sentences(comparison, first), instead_of=first.rival)


def _in_favour_by_facts(comparison: Comparison) -> Explanation:
    """For a puzzle, which must rest on more than the coach's word. There may be nothing to say."""
    at, action = comparison.at, comparison.better
    rivals = rivals_of(at, action, comparison.worse)
    found = (Answer(rival, _best_fact(comparison, action, rival)) for rival in rivals)
    if not (told := next((each for each in found if each.fact.size), None)):
        return Explanation("tricks", ())
    return Explanation(told.fact.topic, _sentences(comparison, told), instead_of=told.rival)


def _against(comparison: Comparison, action: Action) -> Explanation:
    state, appraisal, better = comparison.state, comparison.appraisal, comparison.better
    if appraisal and action == PASS and is_free(state, better):
        # What passing really gives up is the declaration that would follow the free action.
        others = [each for each in appraisal.parts if each != PASS and not is_free(state, each)]
        better = max(others, key=appraisal.merit, default=better)
    fact = _best_fact(comparison, better, action)
    if not (fact.size or appraisal):
        return Explanation(fact.topic, ())
    said = _sentence(comparison, better, Answer(action, fact), in_favour=False)
    return Explanation(fact.topic, (said,))


def _best_fact(comparison: Comparison, action: Action, rival: Action) -> Contrast:
    """The fact that has most to do with the gap between the two. Its size is 0 if there is none."""
    at, gap = comparison.at, by_topic(comparison.gap(action, rival))
    if dominates(at.seen, rival, action):
        return _from_the_values(at, gap)
    if action.kind == rival.kind == "play":
        facts = card_facts.contrasts(at, action.cards[0], rival.cards[0], gap)
    else:
        facts = declaration_facts.contrasts(at, action, rival)
    return max(facts, key=lambda fact: weight(fact, gap)) if facts else _from_the_values(at, gap)


def _from_the_values(at: Situation, gap: Parts) -> Contrast:
    """The fallback where the cards show nothing: it admits to resting on the coach's values."""
    topics = (topic for topic in gap if not topic.startswith(THEIR))
    topic = max(topics, key=gap.__getitem__, default="tricks")
    if topic in ("tricks", "ending"):
        points = max(round(gap.get(topic, 0)), 1)
        return Contrast("contrast.counted.tricks", topic, 0, {"points": points})
    if topic == "defence":
        return Contrast("contrast.counted.defence", topic, 0, {"opponent": at.opponent})
    return Contrast("contrast.counted.rule", topic, 0, {"what": name_rule(at.state, topic)})


def _surprises(at: Situation, action: Action, rival: Action) -> bool:
    if not action.kind == rival.kind == "play" or at.takes(action.cards[0]):
        return False
    return at.takes(rival.cards[0]) or not at.is_worthless(action.cards[0])


def _is_level(answer: Answer, gap: float, close: float) -> bool:
    """Whether it is more honest to say that the rival would do as well than to tell the fact."""
    if not answer.fact.size:
        return gap <= close
    return gap <= SLIGHT and answer.fact.size <= (WEAK if answer.rival.kind == "play" else SLIGHT)


def _sentences(comparison: Comparison, answer: Answer) -> tuple[Message, ...]:
    """The fact, and then what the card costs if that needs saying."""
    action, told = comparison.better, [answer]
    if action.kind == "play" and _needs_a_price(comparison.at, action, answer.fact):
        told.append(answer._replace(fact=Contrast("contrast.price", "", 0)))
    return tuple(_sentence(comparison, action, each) for each in told)


def _needs_a_price(at: Situation, action: Action, fact: Contrast) -> bool:
    """Whether the reason must also say what is given up by playing this card."""
    card = action.cards[0]
    if not fact.size or fact.code.startswith(SPARING) or at.broken_by(card):
        return False
    return is_costly(at, card) or (fact.code.startswith(DUCKING) and not at.is_worthless(card))


def _equally_worthless(at: Situation, action: Action, costs: dict[Action, float]) -> Message | None:
    """Says that nothing hangs on the choice, if it is between worthless cards that are level."""
    if action.kind != "play" or at.takes(card := action.cards[0]) or not at.is_worthless(card):
        return None
    level = [a.cards[0] for a, cost in costs.items() if a.kind == "play" and cost <= SLIGHT]
    equals = {face_of(each) for each in level if at.is_worthless(each) and not at.takes(each)}
    if not (equals := equals - {face_of(card)}):
        return None
    others = in_order(sorted(equals, key=rank_of)[:MOST_NAMED])
    if at.seen.trick and not any(map(at.takes, playable(at.state)[0])):
        return message("reason.nothing.lost", others=others)
    # Three wordings take turns, since this is said often.
    return message(f"reason.nothing.{1 + at.seen.draws_left % 3}", others=others)


def _sentence(
    comparison: Comparison, action: Action, answer: Answer, in_favour: bool = True
) -> Message:
    at = comparison.at
    slots: dict[str, object] = {
        "card": action_message(at.state, action, "doing"),
        "rival": action_message(at.state, answer.rival, "doing"),
    }
    if action.kind == "play" and in_favour:
        other = answer.rival.cards if answer.rival.kind == "play" else ()
        slots["rival_wins"] = any(map(at.takes, other))
        slots["rival_is_trump"] = any(map(at.is_trump, other))
        slots["gap"] = {**comparison.level, **comparison.worse}.get(answer.rival, 0)
        slots["threat"] = _threat_let_be(comparison, action)
        slots["spare"] = why_spare(at, action.cards[0], _best_chances(comparison))
    return sided(answer.fact.code, in_favour, **slots, **answer.fact.slots)


def _threat_let_be(comparison: Comparison, action: Action) -> Shape | None:
    """A large declaration that an opponent shows, if no other card does much more against it."""
    at = comparison.at
    if not (comparison.appraisal and at.must_win_to_declare) or at.too_late:
        return None
    theirs = (hope for seat in at.opponents for hope in hopes(at.seen, seat) if not hope.missing)
    shape = max((hope.shape for hope in theirs), key=lambda each: each.points, default=None)
    if not shape or shape.points < LARGE_THREAT:
        return None
    gaps = (comparison.gap(each, action) for each in comparison.appraisal.parts)
    saved = max(gap.get(THEIR + shape.rule, 0) for gap in gaps)
    return shape if saved < shape.points / 10 else None


def _best_chances(comparison: Comparison) -> Chances:
    """For each kind of score, the best chance after any action. Only the networks give these."""
    if not (comparison.appraisal and uses_networks(comparison.seen)):
        return {}
    every = comparison.appraisal.chances.values()
    return {rule: max(each.get(rule, 0) for each in every) for rule in set().union(*every)}


def rivals_of(at: Situation, action: Action, costs: Mapping[Action, float]) -> list[Action]:
    """The other choices that would tempt a learner, the most tempting first.

    `costs` has each other action, with the points by which it trails. The helpers yield one list of
    cards for each kind of temptation, and the first of each list is a rival.
    """
    if action.kind != "play":
        return _other_declarations(at, action, costs)[:1]
    by_card = {each.cards[0]: cost for each, cost in costs.items() if each.kind == "play"}
    if not by_card:
        return [*costs][:1]

    def reluctance(each: Card) -> tuple[bool, bool, float]:
        free = at.is_worthless(each) or (at.takes(each) and at.wants_home(each))
        return _breaks(at, each), not free, by_card[each] + at.expense(each) / 2

    card = action.cards[0]
    unlike = [each for each in by_card if face_of(each) != face_of(card)] or [*by_card]
    cards = sorted(unlike, key=reluctance)
    if not at.seen.trick:
        kinds = _other_leads(at, card, cards)
    else:
        kinds = (_rivals_of_a_winner if at.takes(card) else _rivals_of_a_loser)(at, card, cards)
    return [*dict.fromkeys(play(kind[0]) for kind in kinds if kind)]


def _other_declarations(
    at: Situation, action: Action, costs: Mapping[Action, float]
) -> list[Action]:
    """The largest first. If there is none, declaring nothing comes first."""

    def is_another(other: Action) -> bool:
        if other.kind == action.kind == "declare" and costs[other] <= SLIGHT:
            return combination(at.state, other) != combination(at.state, action)
        return other.kind in ("declare", "exchange")

    offers = [each for each in costs if is_another(each) and not is_free(at.state, each)]
    offers.sort(key=lambda each: -sum(at_once(at.state, each).values()))
    return offers or sorted(costs, key=lambda each: each.kind == "declare")


def _rivals_of_a_winner(at: Situation, card: Card, cards: list[Card]) -> Iterator[list[Card]]:
    winners = list(filter(at.takes, cards))
    losers = [each for each in cards if each not in winners]
    yield losers
    yield list(filter(at.wants_home, winners))
    costly = not losers or at.stakes(card)
    yield [each for each in winners if costly or _looks_cheaper(at, each, card)]


def _rivals_of_a_loser(at: Situation, card: Card, cards: list[Card]) -> Iterator[list[Card]]:
    winners = list(filter(at.takes, cards))
    losers = [each for each in cards if each not in winners]
    if at.ready():
        yield list(filter(at.is_worthless, winners))
        yield [each for each in winners if at.ready(without=each) == at.ready()]
    yield [each for each in winners if at.points(each) and not at.is_trump(each)]
    yield winners
    if not (winners and at.is_worthless(card)):
        # Nobody asks why not a higher trump, but why a trump at all.
        yield [each for each in losers if not at.is_trump(each)] or losers
        return
    yield [each for each in winners if not at.is_trump(each)]
    if at.ready() or any(map(at.points, at.seen.trick)):
        yield list(filter(at.is_trump, winners))
    yield list(filter(at.is_worthless, losers))


def _other_leads(at: Situation, card: Card, cards: list[Card]) -> Iterator[list[Card]]:
    throws = cards
    if at.is_trump(card):  # Nobody asks why not a higher trump, but why a trump at all.
        throws = [each for each in cards if not at.is_trump(each)]
        yield throws or cards
        lower = [each for each in cards if at.is_trump(each) and _looks_cheaper(at, each, card)]
        yield [each for each in lower if not at.stakes(each)]
    yield throws
    strong = list(filter(at.is_strong, cards))
    yield _surer_leads(at, card, strong)
    if not at.points(card):
        yield list(filter(at.wants_home, strong))


def _surer_leads(at: Situation, card: Card, strong: list[Card]) -> list[Card]:
    """They tempt only when the trick is wanted."""
    ready = at.ready()
    large = ready and ready.shape.points > at.rules.marriage
    if not (at.short_of_time or (large and not at.trumps_alone_beat(card))):
        return []
    beaters = len(at.beaters(card))
    surer = [each for each in strong if len(at.beaters(each)) < beaters and not _breaks(at, each)]
    return list(filter(at.is_trump, surer)) or surer


def _breaks(at: Situation, card: Card) -> bool:
    return any(not stake.hope.missing for stake in at.stakes(card))


def _looks_cheaper(at: Situation, other: Card, card: Card) -> bool:
    if at.is_trump(card) != at.is_trump(other):
        return at.is_trump(card) or at.expense(other) < at.expense(card)
    lower = at.is_trump(card) and len(at.beaters(other)) > len(at.beaters(card))
    return lower or at.expense(other) < at.expense(card)
