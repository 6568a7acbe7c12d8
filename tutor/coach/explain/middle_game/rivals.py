"""Choosing the rival that a reason must answer, and the fact that answers it."""

from tutor.analysis.offers import combination
from tutor.coach.explain.comparison import Comparison, Explanation
from tutor.coach.explain.middle_game import declaring, plays
from tutor.coach.explain.middle_game.contrast import Contrast, by_topic, weight
from tutor.coach.explain.middle_game.situation import Situation, situation_of
from tutor.coach.phrases import action_message, name_rule
from tutor.engine import PASS, Action, Message, message, play
from tutor.engine.cards import Card, face_of, in_order, rank_of
from tutor.engine.tricks import playable
from tutor.players.appraisal import is_free, noise
from tutor.players.tally import Parts, added, at_once

SLIGHT = 2
"""Two actions no further apart than this are level."""
WORDINGS = MOST_NAMED = 3
KEEPING = ("keeps", "least")
TOLD_AFTER = {
    **dict.fromkeys(KEEPING, "keeps_too"),
    **{f"exposed.{how}": f"exposed_too.{how}" for how in ("trumped", "taken")},
}
"""The forms that leave out why the good card can go, once that has been said."""


def in_favour(comparison: Comparison) -> Explanation:
    at, action = situation_of(comparison.seen), comparison.better
    others = {**comparison.level, **comparison.worse}
    found = [(rival, _contrast(comparison, rival)) for rival in _rivals(at, action, others)]
    # Where the coach sees no gap, a fact has to be a plain one to be worth telling.
    told = [
        (rival, fact)
        for rival, fact in found
        if others[rival] > SLIGHT or fact.size > SLIGHT or fact.kind.startswith("ducks.")
    ]
    if appraisal := comparison.appraisal:
        close = noise(appraisal.method, at.rules) / 2
        told = [(r, fact) for r, fact in told if fact.size or others[r] > close]
    if len(told) > 1:
        rival, second = told.pop()
        if kind := _as_a_second(told[0][1].kind, second.kind):
            told.append((rival, second._replace(kind=kind)))
    equals = _equally_idle(at, action, others)
    if equals and not (told and (at.takes(told[0][0].cards[0]) or at.pressed)):
        return Explanation("tie", (equals,))
    if not told:
        names = tuple(action_message(at.state, rival, "doing") for rival, _ in found)
        return Explanation("tie", (message("reason.close", rivals=names),))
    reasons = (
        _sentence(at, fact, "for", action, rival, first=not place)
        for place, (rival, fact) in enumerate(told)
    )
    return Explanation(told[0][1].topic, tuple(reasons), instead_of=told[0][0])


def _as_a_second(first: str, second: str) -> str | None:
    """How a fact is told after another, so that nothing is said twice."""
    if first.startswith("ducks.") and second.startswith("ducks."):
        return "wins_cheaply"
    if first.startswith("leads_"):
        return second if second == "surer" else None
    if first in KEEPING or first.startswith("exposed."):
        return TOLD_AFTER.get(second)
    if second in KEEPING:
        return "keeps"
    return None if second == first or second.startswith("counted.") else second


def against(comparison: Comparison, action: Action) -> Explanation:
    at, appraisal = situation_of(comparison.seen), comparison.appraisal
    better = comparison.better
    if appraisal and action == PASS and is_free(at.state, better):
        others = [each for each in appraisal.parts if each != PASS and not is_free(at.state, each)]
        better = max(others, key=appraisal.merit, default=better)
    fact = _contrast(comparison, action, better)
    return Explanation(fact.topic, (_sentence(at, fact, "against", better, action),))


def _rivals(at: Situation, action: Action, others: dict[Action, float]) -> list[Action]:
    """The choices that a learner would want to hear about: at most two."""
    if action.kind != "play":
        return _other_offers(at, action, others)[:1]
    card, cards = action.cards[0], [each.cards[0] for each in others if each.kind == "play"]
    cards.sort(key=lambda each: (face_of(each) == face_of(card), at.expense(each)))
    if not cards:
        return [*others][:1]
    if not at.seen.trick:
        return [play(each) for each in dict.fromkeys(_other_leads(at, card, cards))]
    return [play(each) for each in _other_replies(at, card, cards, others)]


def _other_offers(at: Situation, action: Action, others: dict[Action, float]) -> list[Action]:
    """The largest other declaration, or else going without."""

    def is_another(other: Action) -> bool:
        if other.kind == action.kind == "declare" and others[other] <= SLIGHT:
            return combination(at.state, other) != combination(at.state, action)
        return other.kind in ("declare", "exchange")

    offers = [each for each in others if is_another(each) and not is_free(at.state, each)]
    offers.sort(key=lambda each: -sum(at_once(at.state, each).values()))
    return offers or sorted(others, key=lambda each: each.kind == "declare")


def _other_leads(at: Situation, card: Card, cards: list[Card]) -> list[Card]:
    """`cards` are in order, the cheapest first."""
    plain = [each for each in cards if not at.is_trump(each)]
    if at.is_trump(card):  # Nobody asks why not a higher trump, but why a trump at all.
        return (plain or cards)[:1]
    if at.trumps_alone_beat(card):
        return [cards[0], *[each for each in cards if at.is_trump(each)][:1]]
    if at.pressed:
        surer = [each for each in cards if at.ready(without=each)] or cards
        return [min(surer, key=lambda each: len(at.beaters(each)))]
    return cards[:1] if at.is_idle(card) else [cards[0], *plain[:1]]


def _other_replies(
    at: Situation, card: Card, cards: list[Card], others: dict[Action, float]
) -> list[Card]:
    alike = [each for each in cards if at.takes(each) == at.takes(card)]
    unlike = [each for each in cards if each not in alike]
    if not unlike:
        return alike[:1]
    if alike:
        cheaper = at.expense(alike[0]) < at.expense(card) and others[play(alike[0])] > SLIGHT
        needless = at.takes(card) and at.is_trump(card) and not at.is_trump(alike[0])
        if cheaper or needless or not (at.takes(card) or at.is_idle(card)):
            return [unlike[0], alike[0]]
    if not at.takes(card) and (at.ready() or any(map(at.points, at.seen.trick))):
        # A trick that is worth something: why neither follow suit nor trump it?
        return [unlike[0], *[c for c in unlike if at.is_trump(c) != at.is_trump(unlike[0])][:1]]
    return unlike[:1]


def _equally_idle(at: Situation, action: Action, others: dict[Action, float]) -> Message | None:
    """Nothing hangs on it, if the choice is between worthless cards that the coach puts level."""
    if action.kind != "play" or at.takes(card := action.cards[0]) or not at.is_idle(card):
        return None
    level = [a.cards[0] for a, cost in others.items() if a.kind == "play" and cost <= SLIGHT]
    equals = {face_of(each) for each in level if at.is_idle(each) and not at.takes(each)}
    if not (equals := equals - {face_of(card)}):
        return None
    hopeless = at.seen.trick and not any(map(at.takes, playable(at.state)[0]))
    wording = "lost" if hopeless else 1 + at.seen.draws_left % WORDINGS
    named = sorted(equals, key=rank_of)[:MOST_NAMED]
    return message(f"reason.nothing.{wording}", others=in_order(named))


def _contrast(comparison: Comparison, rival: Action, action: Action | None = None) -> Contrast:
    at, appraisal = situation_of(comparison.seen), comparison.appraisal
    action = action or comparison.better
    gap: Parts = {}
    if appraisal:
        gap = by_topic(added(appraisal.parts[action], added(appraisal.parts[rival], weight=-1)))
    if action.kind == rival.kind == "play":
        facts = plays.contrasts(at, action.cards[0], rival.cards[0], gap)
    else:
        facts = declaring.contrasts(at, action, rival)
    return max(facts, key=lambda fact: weight(fact, gap)) if facts else _counted(at, gap)


def _counted(at: Situation, gap: Parts) -> Contrast:
    """Where the cards show nothing, the coach's figures are owned up to as just that."""
    topic = max(gap, key=gap.__getitem__, default="tricks")
    if topic in ("tricks", "ending"):
        return Contrast("counted.tricks", topic, 0)
    if topic == "defence":
        return Contrast("counted.defence", topic, 0, {"opponent": at.opponent})
    return Contrast("counted.rule", topic, 0, {"what": name_rule(at.state, topic)})


def _sentence(
    at: Situation, fact: Contrast, side: str, action: Action, rival: Action, first: bool = True
) -> Message:
    card, other = (action_message(at.state, each, "doing") for each in (action, rival))
    return fact.told(side, card=card, rival=other, it=message("contrast.it") if first else card)
