"""Choosing the rival that a reason must answer, and the fact that answers it."""

from tutor.analysis.offers import combination
from tutor.coach.explain.comparison import Comparison, Explanation
from tutor.coach.explain.middle_game import declaring, plays
from tutor.coach.explain.middle_game.contrast import Contrast, by_topic, weight
from tutor.coach.explain.middle_game.natural import natural_rivals
from tutor.coach.explain.middle_game.situation import Situation, situation_of
from tutor.coach.phrases import action_message, name_rule
from tutor.engine import PASS, Action, Message, message, play
from tutor.engine.cards import face_of, in_order, rank_of
from tutor.engine.tricks import playable
from tutor.players.appraisal import is_free, noise
from tutor.players.tally import Parts, added, at_once

SLIGHT = 2
"""Two actions no further apart than this are level."""
FELT = 1
"""Between worthless cards, a fact is told if the coach puts them further apart than this."""
WEAK = 2.5
"""The size of a fact that needs the coach's figures behind it."""
WORDINGS = MOST_NAMED = 3
DUCKING = ("ducks.", "plays_second.")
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
    appraisal = comparison.appraisal
    close = max(noise(appraisal.method, at.rules) / 2 if appraisal else 0, SLIGHT)
    level = [rival for rival, fact in found if _is_level(at, rival, fact, others[rival], close)]
    told = [(rival, fact) for rival, fact in found if rival not in level]
    names = tuple(action_message(at.state, rival, "doing") for rival in level)
    equals = _equally_idle(at, action, others)
    if not told:
        return Explanation("tie", (equals or message("reason.close", rivals=names),))
    rival, fact = told[0]
    if equals and not (fact.size or at.takes(rival.cards[0]) or at.pressed):
        return Explanation("tie", (equals,))
    reasons = [_sentence(at, fact, "for", action, rival)]
    for other, second in told[1:]:
        if kind := _as_a_second(fact.kind, second.kind):
            reasons.append(_sentence(at, second._replace(kind=kind), "for", action, other, False))
    if level:
        reasons.append(message("reason.as_well", rival=names[0]))
    return Explanation(fact.topic, tuple(reasons), instead_of=rival)


def _is_level(at: Situation, rival: Action, fact: Contrast, gap: float, close: float) -> bool:
    """Whether it is more honest to say that the rival would do as well than to tell the fact."""
    if not fact.size:
        return gap <= close
    if rival.kind != "play":
        return gap <= SLIGHT and fact.size <= SLIGHT
    if fact.kind.startswith(DUCKING):
        return False
    return gap <= FELT and (fact.size < FELT or at.is_idle(rival.cards[0])) and fact.size <= WEAK


def _as_a_second(first: str, second: str) -> str | None:
    """How a fact is told after another, so that nothing is said twice."""
    if first.startswith(DUCKING) and second.startswith(DUCKING):
        return "wins_cheaply" if second.startswith("ducks.") else None
    if first.startswith("leads_"):
        return second if second == "surer" else None
    if first in KEEPING or first.startswith("exposed."):
        return TOLD_AFTER.get(second)
    if second in KEEPING:
        return "keeps"
    return None if second.split(".")[0] == first.split(".")[0] else second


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
    if not cards:
        return [*others][:1]
    return [play(each) for each in natural_rivals(at, card, cards)]


def _other_offers(at: Situation, action: Action, others: dict[Action, float]) -> list[Action]:
    """The largest other declaration, or else going without."""

    def is_another(other: Action) -> bool:
        if other.kind == action.kind == "declare" and others[other] <= SLIGHT:
            return combination(at.state, other) != combination(at.state, action)
        return other.kind in ("declare", "exchange")

    offers = [each for each in others if is_another(each) and not is_free(at.state, each)]
    offers.sort(key=lambda each: -sum(at_once(at.state, each).values()))
    return offers or sorted(others, key=lambda each: each.kind == "declare")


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
