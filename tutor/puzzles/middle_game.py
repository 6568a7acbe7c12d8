"""Puzzles whose answers rest on play-outs: whether one is fair, and what is said of it.

The reasons come from `maxims`, and the play-outs give only the figures.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tutor.analysis.combinations import identity
from tutor.analysis.hopes import Hope
from tutor.coach import ideas
from tutor.coach.explain import Comparison, explain
from tutor.coach.explain.middle_game.declaration_facts import contrasts
from tutor.coach.hint import hint_for, move_message
from tutor.coach.phrases import action_message, name_rule
from tutor.coach.situation import PLENTY, TRUMP, Situation, situation_of
from tutor.engine import Action, Message, View, legal_actions, message
from tutor.engine.cards import ACE, TEN, Card, face_of, in_order, make_face, rank_of, suit_of
from tutor.players.tally import THEIR, totals
from tutor.puzzles import maxims
from tutor.puzzles.answers import analysis_of
from tutor.puzzles.maxims import Reason, faults
from tutor.puzzles.model import CARD_PARTS, PlayedOut, Puzzle

MARGIN = 12
"""The least by which an answer of the bank leads every other action in play-outs."""
CLEAR = 3
"""The least by which the maxims must prefer an answer to every wrong card."""
NOTICED = 3
"""The least difference between two percentages that is worth telling."""
LIKELY = 0.6
"""A hope with this chance is worth waiting for, even if it is smaller than what is ready."""
MOST_HOPES = 4

_THEMES = {
    "declare": (ideas.DECLARE, "when-to-win"),
    "wait": (ideas.DECLARE, "keep-and-throw"),
    "order": (ideas.DECLARE, "small-before-large"),
    "capture": (ideas.WIN_OR_DUCK, "when-to-win"),
    "duck": (ideas.WIN_OR_DUCK, "keep-and-throw"),
    "home": (ideas.TEN_HOME, "tens-home"),
    "stop": (ideas.STOP, "stopping"),
    "dead": (ideas.DEAD_HOPE, "reading-cards"),
    "lesser": (ideas.TWO_HOPES, "keep-and-throw"),
    "secret": (ideas.HOLD, "reading-cards"),
    "late": (ideas.PREPARE, "preparing-last-eight"),
    "trump": (ideas.TRUMP, "spending-trumps"),
    "fetches": (ideas.TRUMP, "seven"),
    "throw": (ideas.THROW, "keep-and-throw"),
    "lead": (ideas.LEAD, "keep-and-throw"),
}
"""For each case: its theme, and the lesson that teaches its maxim."""
_PRIZES = ("declare", "stop", "capture", "home")


class Argument(NamedTuple):
    """Why one answer is right."""

    case: str
    sentences: tuple[Message, ...]
    hopes: tuple[Hope, ...] = ()
    """The combinations that it speaks of."""

    @property
    def theme(self) -> str:
        return _THEMES[self.case][0]

    @property
    def lesson(self) -> str:
        return _THEMES[self.case][1]

    @property
    def maxim(self) -> Message:
        return message(f"hint.{self.lesson}.maxim")


def best_of(puzzle: Puzzle) -> Action:
    """Of several right cards, the one that the maxims prefer."""
    accepted = analysis_of(puzzle).accepted
    if puzzle.state.phase != "play" or any(each.kind != "play" for each in accepted):
        return accepted[0]
    return max(accepted, key=lambda each: maxims.weigh(puzzle.seen)[each.cards[0]].value)


def _fits(reason: Reason, wrong: PlayedOut) -> bool:
    """Whether the play-outs lost their points where the reason says."""
    return reason.code == "secret" or wrong.part in ((reason.part,) if reason.part else CARD_PARTS)


def _fault(puzzle: Puzzle, answer: Action, wrong: PlayedOut) -> Reason | None:
    if not answer.kind == wrong.action.kind == "play":
        return None
    found = faults(*(maxims.weigh(puzzle.seen)[each.cards[0]] for each in (answer, wrong.action)))
    large = (each for each in found if 2 * each.size >= found[0].size)
    fault = min(large, key=lambda each: not _fits(each, wrong), default=None)
    spends_trump = situation_of(puzzle.seen).is_trump(answer.cards[0])
    if fault and fault.code in ("trump", "late") and spends_trump:
        return fault._replace(code="higher")
    return fault


# Whether it is fair


def flaw(puzzle: Puzzle) -> str:
    """Why the puzzle is unfair or dull, and so not for the bank. Empty if it is neither."""
    if analysis_of(puzzle).margin < MARGIN:
        return f"its margin is under {MARGIN}"
    if puzzle.state.phase != "play":
        return "" if _order_is_plain(puzzle) else "no maxim picks its answer"
    best, merits, tempting = best_of(puzzle), maxims.weigh(puzzle.seen), puzzle.playouts[0]
    for wrong in puzzle.playouts:
        fault = _fault(puzzle, best, wrong)
        gap = merits[best.cards[0]].value - merits[wrong.action.cards[0]].value
        if gap < CLEAR or not fault:
            return "no maxim picks its answer"
        if not _fits(fault, wrong) and (wrong is tempting or wrong.behind < 2 * MARGIN):
            return "the play-outs do not bear out the maxim"
    right = {face_of(each.cards[0]) for each in analysis_of(puzzle).accepted}
    if any(face_of(each.action.cards[0]) in right for each in puzzle.playouts):
        return "it turns on which copy of a card is played"
    if not all(argument(puzzle, each) for each in analysis_of(puzzle).accepted):
        return "no maxim picks its answer"
    dull = not puzzle.twin and _is_obvious(puzzle, best.cards[0])  # One twin may well be plain.
    return "nothing speaks against its answer" if dull else ""


def _order_is_plain(puzzle: Puzzle) -> bool:
    """Small before large needs time in hand. Large at once needs there to be little."""
    at, best = situation_of(puzzle.seen), best_of(puzzle)
    offers = [each for each in legal_actions(puzzle.state) if each.kind == "declare"]
    codes = {fact.code for fact in contrasts(at, best, puzzle.playouts[0].action)}
    if not all(contrasts(at, best, each.action) for each in puzzle.playouts) or best not in offers:
        return False
    if at.tricks_left >= PLENTY - 2:
        return "contrast.first" in codes
    return any(code.startswith("contrast.larger") for code in codes)


def _is_obvious(puzzle: Puzzle, card: Card) -> bool:
    """Whether the card costs nothing even at first sight, and no other would win more."""
    merits, glance = maxims.weigh(puzzle.seen), ideas.without_counting(puzzle.seen)
    winners = {face_of(each) for each in puzzle.seen.hand if glance.takes(each)}
    right = {face_of(each.cards[0]) for each in analysis_of(puzzle).accepted}
    in_plain_view = any(prize.code in ("capture", "stop") for prize in merits[card].prizes)
    if winners == right and puzzle.seen.trick and in_plain_view:
        return not any(use.hope and not use.is_remote for use in merits[card].uses)
    if not glance.is_worthless(card) and not (glance.takes(card) and glance.wants_home(card)):
        return False
    if card in puzzle.seen.seats[puzzle.seen.seat].face_up:
        return False
    return not any(merits[each.action.cards[0]].prizes for each in puzzle.playouts)


# The words


@lru_cache(maxsize=16)
def argument(puzzle: Puzzle, answer: Action | None = None) -> Argument | None:
    """None if the maxims have nothing to say against the tempting action."""
    at, answer, tempting = situation_of(puzzle.seen), answer or best_of(puzzle), puzzle.playouts[0]
    if puzzle.state.phase != "play":
        reasons = explain(_comparison(puzzle, answer, tempting), answer).reasons
        text = reasons and hint_for(at, [answer, tempting.action], reasons).text
        return Argument("order", (message("middle.said", text=text),)) if text else None
    if tempting.for_the_game or not (fault := _fault(puzzle, answer, tempting)):
        return None
    own, move = maxims.weigh(puzzle.seen)[answer.cards[0]], move_message(at, answer)
    prize = fault if fault.code in _PRIZES else next(iter(own.prizes), None)
    if fault.code == "fetches" and not prize and at.takes(answer.cards[0]):
        prize = fault if at.wins_an_exchange(answer.cards[0]) else None
    if prize and (prize is fault or at.seen.trick or prize.size >= TRUMP):
        found = _winning(puzzle, answer, prize, move)
    else:
        found = _sparing(puzzle, answer, fault, move)
    own_idea = fault.code in ("secret", "late")
    return found._replace(case=fault.code) if found and own_idea else found


def _winning(puzzle: Puzzle, answer: Action, prize: Reason, move: Message) -> Argument | None:
    """The prize, and then why not another card that would win it too, or what this one costs."""
    at, card, merits = situation_of(puzzle.seen), answer.cards[0], maxims.weigh(puzzle.seen)
    if not at.seen.trick and prize.code != "stop":
        move = message("middle.lead.likely" if at.beaters(card) else "middle.lead.sure", move=move)
    told = _prizes_told(puzzle, card, prize)
    said, hopes = [_gain(puzzle, answer, told, move)], [each.hope for each in told]
    rivals = (each for each in puzzle.playouts if any(map(at.takes, each.action.cards)))
    for wrong in (puzzle.playouts[0], *rivals):
        fault = _fault(puzzle, answer, wrong)
        if fault and fault.code not in (*_PRIZES, told[-1].code):
            said.append(_use(puzzle, wrong.action, fault))
            hopes.append(fault.hope)
            break
    cost = next((each for each in merits[card].uses if each.code in ("needed", "ready")), None)
    if cost and not cost.is_remote and cost.part != prize.part:
        if cost.size > prize.size / 2:
            return None  # The two are too close for a person to weigh.
        said.insert(1, _words("middle.price", puzzle, answer, cost))
        hopes.append(cost.hope)
    return Argument(prize.code, tuple(said), tuple(filter(None, hopes)))


def _prizes_told(puzzle: Puzzle, card: Card, main: Reason) -> list[Reason]:
    """The deciding prize, and one more if there is one, in the order in which they come."""
    at, merits = situation_of(puzzle.seen), maxims.weigh(puzzle.seen)
    if main.code == "stop":
        return [main]
    others = [each for each in merits[card].prizes if each.code in ("capture", "declare")]
    if at.wins_an_exchange(card):
        others += (use for each in merits.values() for use in each.uses if use.code == "fetches")
    minor = main.code == "home" and any(each.code == "fetches" for each in others)
    found = [*{each.code: each for each in (others if minor else (main, *others))}.values()][:2]
    return sorted(found, key=lambda each: each.code not in ("capture", "home"))


def _gain(puzzle: Puzzle, answer: Action, prizes: list[Reason], move: Message) -> Message:
    if prizes[0].code == "stop":
        code = "middle.stops.reply" if puzzle.seen.trick else "middle.stops.lead"
        return _words(code, puzzle, answer, prizes[0], move=move)
    late = situation_of(puzzle.seen).tricks_left <= maxims.LAST_CHANCES

    def clause(prize: Reason) -> Message:
        code = "declare_late" if late and prize.code == "declare" else prize.code
        if prize.code == "fetches" and prize.hope and len(prize.hope.missing) == 1:
            code = "completes"
        return _words(f"middle.prize.{code}", puzzle, answer, prize)

    first, *second = map(clause, prizes)
    if second:
        return message("middle.wins.two", move=move, first=first, second=second[0])
    return message("middle.wins.one", move=move, first=first)


def _sparing(puzzle: Puzzle, answer: Action, fault: Reason, move: Message) -> Argument | None:
    """Why this card can go, and then what the tempting one is wanted for."""
    at, rival = situation_of(puzzle.seen), puzzle.playouts[0].action
    if not (spare := _why_spare(puzzle, answer.cards[0], fault)):
        return None
    first = _words(f"middle.spare.{spare.code}", puzzle, answer, spare, move=move)
    kept, hopes = _use(puzzle, rival, fault), [spare.hope, fault.hope]
    if declined := _declined(puzzle, answer):
        winner, prize, use = declined
        if not _can_wait(at, answer.cards[0], prize, use):
            return None
        kept, hopes = _use(puzzle, winner, use), [use.hope, prize.hope]
        if spare.code == "dead":
            shape = use.hope and use.hope.shape
            wait = _words("middle.wait.keeping", puzzle, winner, prize, kept=shape)
            return Argument("dead", (first, wait), tuple(filter(None, [spare.hope, *hopes])))
        first, case = _words("middle.wait.only", puzzle, answer, prize, move=move), "wait"
    elif spare.code == "dead":
        case = "dead"
    elif spare.code in ("smaller", "longer"):
        case = "throw" if at.seen.trick and not at.takes(rival.cards[0]) else "lesser"
    elif fault.code in ("trump", "higher", "entry", "fetches") or "trump" in spare.code:
        case = "trump"
    else:
        case = "duck" if at.takes(rival.cards[0]) else "throw" if at.seen.trick else "lead"
    gain = None if spare.code.endswith("_for") else _declares(puzzle, answer.cards[0])
    then = [_words("middle.if_it_wins", puzzle, answer, gain)] if gain else []
    return Argument(case, (first, *then, kept), tuple(filter(None, hopes)))


def _declined(puzzle: Puzzle, answer: Action) -> tuple[Action, Reason, Reason] | None:
    """A wrong card that wins a declaration which the answer lets wait, that prize, and its use."""
    merits = maxims.weigh(puzzle.seen)
    for wrong in puzzle.playouts if not merits[answer.cards[0]].prizes else ():
        use = _fault(puzzle, answer, wrong)
        if use and (prize := _declares(puzzle, wrong.action.cards[0])):
            return wrong.action, prize, use
    return None


def _can_wait(at: Situation, card: Card, prize: Reason, use: Reason) -> bool:
    """Whether it is plain that a declaration can wait: there is time, and something to wait for."""
    part_of_it = prize.hope and face_of(card) in map(face_of, prize.hope.held)
    if not (prize.hope and use.hope) or part_of_it or at.tricks_left < PLENTY:
        return False
    return use.hope.chance >= LIKELY or use.hope.shape.points >= prize.hope.shape.points


def _why_spare(puzzle: Puzzle, card: Card, fault: Reason) -> Reason | None:
    """None if the card has a use that is not plainly less than the one that is kept."""
    at, seen = situation_of(puzzle.seen), puzzle.seen
    alive = {identity(hope.shape): hope for hope in at.hopes}
    stakes = at.stakes(card) + ideas.without_counting(seen).stakes(card)
    near = [each.hope for each in stakes if not Reason("", 0, each.hope).is_remote]
    if served := next(filter(None, (alive.get(identity(hope.shape)) for hope in near)), None):
        if fault.code == "entry":
            return None
        if fault.hope and served.shape.points < fault.hope.shape.points:
            return Reason("smaller", 0, served)
        longer = fault.hope and 1.5 * served.chance <= fault.hope.chance
        return Reason("longer", 0, served) if longer else None
    if near:  # If the turn-up would complete it, a seven might yet come to fetch that.
        dead = seen.turn_up is not None and not near[0].wants(seen.turn_up)
        return Reason("dead", 0, near[0]) if dead else None
    if at.is_trump(card):
        ready = None if seen.trick else at.ready(card)
        return Reason("trump_for" if ready else "trump", 0, ready)
    if at.points(card) and not seen.trick and at.trumps_alone_beat(card):
        return Reason("strong_for", 0, ready) if (ready := at.ready(card)) else Reason("strong", 0)
    if at.points(card) and not at.takes(card):
        return Reason("gives" if seen.trick else "risks", 0)
    return Reason("scored" if card in seen.seats[seen.seat].face_up else "idle", 0)


def _use(puzzle: Puzzle, action: Action, use: Reason, winning: str = "would_win") -> Message:
    """What a card is wanted for. If it would take the trick, that is granted first."""
    at, card = situation_of(puzzle.seen), action.cards[0]
    code = winning if at.takes(card) else "may_win" if _declares(puzzle, card) else "plain"
    if at.is_seven(card) and at.exchange_is_open and use.code in ("trump", "higher", "entry"):
        use = Reason("exchange", use.size)
    words = _words(f"middle.use.{use.code}", puzzle, action, use)
    return message(f"middle.card.{code}", card=face_of(action.cards[0]), use=words)


def _declares(puzzle: Puzzle, card: Card) -> Reason | None:
    """The declaration that a card is likely to win, if any."""
    prizes = maxims.weigh(puzzle.seen)[card].prizes
    return next((each for each in prizes if each.code == "declare"), None)


def _words(code: str, puzzle: Puzzle, action: Action, reason: Reason, **slots: object) -> Message:
    at, seen, hope = situation_of(puzzle.seen), puzzle.seen, reason.hope
    slots |= {"card": face_of(action.cards[0]), "points": at.points(action.cards[0])}
    slots |= {"opponent": at.opponent, "led": seen.trick, "turn_up": seen.turn_up}
    slots["low"] = seen.rules.low
    if hope:
        slots |= {"shape": hope.shape, "away": message(f"middle.away.{len(hope.missing)}")}
        slots["lack"] = _lack(seen, hope)
    return message(code, tricks=at.tricks_left, **slots)


def _lack(seen: View, hope: Hope) -> Message:
    """Why a combination cannot be made, supposing that it cannot."""
    if hope.any_suit and not any(map(hope.wants, seen.unseen)):
        return message("middle.lack.rank", rank=rank_of(hope.held[0]))
    gone = () if hope.any_suit else Counter(hope.missing) - Counter(map(face_of, seen.unseen))
    return message("middle.lack.cards" if gone else "middle.lack.time", cards=in_order(gone))


def _comparison(puzzle: Puzzle, answer: Action, wrong: PlayedOut) -> Comparison:
    return Comparison(puzzle.seen, answer, {wrong.action: wrong.behind})


def against(puzzle: Puzzle, wrong: PlayedOut) -> tuple[Message, ...]:
    """What a wrong action gives up. It does not name the answer."""
    best, at = best_of(puzzle), situation_of(puzzle.seen)
    if fault := _fault(puzzle, best, wrong):
        if fault.code not in _PRIZES:
            use, declined = _use(puzzle, wrong.action, fault, "wins"), _declined(puzzle, best)
            if declined and (prize := _declares(puzzle, wrong.action.cards[0])):
                return use, _words("middle.wait.too", puzzle, wrong.action, prize)
            return (use,)
        missed = _words(f"middle.missed.{fault.code}", puzzle, wrong.action, fault)
        if maxims.chance_to_win(at, card := wrong.action.cards[0]) < 1:
            code = "middle.loses.reply" if at.seen.trick else "middle.loses.lead"
            return (message(code, card=face_of(card), missed=missed),)
        code = "middle.wins_but.declare" if fault.code == "declare" else "middle.wins_but.home"
        return (_words(code, puzzle, wrong.action, fault),)
    reasons = explain(_comparison(puzzle, best, wrong), wrong.action).reasons
    return reasons or (figures(puzzle, wrong),)


def figures(puzzle: Puzzle, wrong: PlayedOut) -> Message:
    """What the play-outs found. A combination is named only if the reason is about it."""
    state, (after_best, after) = puzzle.state, wrong.often
    code = "middle.cost.game" if wrong.for_the_game else "middle.cost.points"
    rival = action_message(state, wrong.action, "doing")
    cost = message(code, rival=rival, cost=round(wrong.behind), error=max(round(wrong.error), 1))
    fault = _fault(puzzle, best_of(puzzle), wrong)
    if abs(after - after_best) < NOTICED or (fault and fault.part != wrong.part):
        return cost
    code = "middle.often.their" if wrong.part.startswith(THEIR) else "middle.often.own"
    what, opponent = name_rule(state, wrong.part.removeprefix(THEIR)), state.seating.titles()[1]
    return message(code, cost=cost, what=what, opponent=opponent, after=after, best=after_best)


# What the learner is shown before answering


def hopes_shown(puzzle: Puzzle) -> list[Hope]:
    """The combinations that the choice is about, the largest first, so as to give nothing away."""
    if puzzle.state.phase != "play":
        return []
    found, best = argument(puzzle), best_of(puzzle)
    cited = (_fault(puzzle, best, wrong) for wrong in puzzle.playouts)
    others = [*(each.hope for each in cited if each), situation_of(puzzle.seen).ready()]
    if best.kind == "play":  # What the answer seems to give up, even if that can no longer come.
        stakes = ideas.without_counting(puzzle.seen).stakes(best.cards[0])
        others += (hope for hope, _ in stakes if len(hope.missing) == 1 < len(hope.held))
    hopes = [*(found.hopes if found else ()), *sorted(filter(None, others), key=_larger_first)]
    hand, shown = set(puzzle.seen.hand), dict[object, Hope]()
    for hope in hopes:
        shown.setdefault((identity(hope.shape), hand.issuperset(hope.held)), hope)
    return sorted([*shown.values()][:MOST_HOPES], key=_larger_first)


def _larger_first(hope: Hope) -> int:
    return -hope.shape.points


def setting(puzzle: Puzzle) -> list[Message]:
    """The time that is left, the cards that a lead must fear, and the score if it matters."""
    seen, at = puzzle.seen, situation_of(puzzle.seen)
    code = "middle.time.left" if seen.phase == "play" else "middle.time.more"
    said = [message(code, tricks=at.tricks_left)]
    if not seen.trick and at.trumps and at.tricks_left <= PLENTY:
        out = in_order(filter(at.is_trump, at.out))
        said.append(message("middle.trumps.out" if out else "middle.trumps.none", cards=out))
    tens = (card for card in seen.hand if rank_of(card) == TEN and not at.is_trump(card))
    aces = {make_face(ACE, suit_of(card)) for card in tens if at.trumps_alone_beat(card)}
    if aces and seen.phase == "play" and not seen.trick:
        said.append(message("middle.trumps.alone", cards=in_order(aces)))
    if puzzle.playouts[0].for_the_game:
        own, theirs = totals(seen)[seen.seat], totals(seen)[1 - seen.seat]
        said.append(message("middle.race", own=own, theirs=theirs, target=seen.rules.target))
    return said
