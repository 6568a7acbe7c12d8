"""Puzzles that are judged by a search: the best card, a whole ending, or whether to declare."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.analysis.events import LastTrick, finished_trick, worth_telling
from tutor.analysis.offers import declarations, playable_cards
from tutor.coach.explain import explain
from tutor.coach.explain.best_lines import is_big
from tutor.coach.explain.last_of_stock import trial
from tutor.coach.phrases import name_action, share
from tutor.coach.situation import situation_of
from tutor.engine import (
    Action,
    Event,
    Message,
    State,
    View,
    apply,
    legal_actions,
    message,
    view,
    write_action,
)
from tutor.engine.cards import Card, Cards, face_of, in_order, suit_of
from tutor.players.match import play_out
from tutor.players.sampling import best_play, rng_for
from tutor.players.solver import cheapest
from tutor.players.steady import play_steadily
from tutor.players.tally import standing
from tutor.puzzles.answers import (
    Analysis,
    analyse,
    analysis_of,
    answer_of,
    pitfalls,
    rests_on_coach,
)
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.middle_game import against, best_of, figures
from tutor.puzzles.model import Puzzle
from tutor.puzzles.puzzle_task import PuzzleTask, explanation, next_player, plainly, situation
from tutor.tasks import story
from tutor.tasks.responses import verdict_on
from tutor.tasks.task import YES, YES_OR_NO, AnswerOption, Clue, Display, Frame, Judgement, Response
from tutor.text import say
from tutor.text.markdown import literal
from tutor.work import OnProgress

_KEYS = {"declare": "d", "exchange": "e", "pass": "p"}
ONE_TRICK = 3
"""The most actions before the learner's second card: a reply, and then the next lead."""
SAMPLES = 16
HORIZONS = (2, 4, 64)
"""A coach's choice is illustrated over as few tricks as will show the cost."""


def play_task(puzzle: Puzzle) -> PuzzleTask:
    state = puzzle.state
    if puzzle.question == "secret":
        cards = declarations(state)[0].cards
        prompt = say(situation(state), message("puzzle.ask.secret", cards=cards))
        backdrop = Display(options=YES_OR_NO, marked=cards)
        return KeepSecret(puzzle=puzzle, state=state, prompt=prompt, backdrop=backdrop)
    state = puzzle.seen.layout() if _is_ending(puzzle) else state
    return BestPlay(puzzle=puzzle, state=state, prompt="").next_turn()


def _is_ending(puzzle: Puzzle) -> bool:
    return puzzle.state.stock_gone and not rests_on_coach(puzzle)


class _SearchedTask(PuzzleTask):
    slow = True

    def prepare(self, on_progress: OnProgress) -> None:
        analysis_of(self.puzzle, on_progress)

    def _show_answer(self, right: bool, before: str, after: Message | None = None) -> Judgement:
        """Go back to the first position, with the answer marked and its line to step through."""
        puzzle, analysis = self.puzzle, analysis_of(self.puzzle)
        best = cheapest(puzzle.state, analysis.accepted)
        played = self.actions[0] if self.actions else None
        besides = _besides(puzzle, played or _usual_answer(puzzle))
        text = f"{before} {explanation(puzzle, played)} {say(*besides, after)}"
        idea = None if puzzle.playouts else idea_of(puzzle)
        costs = [figures(puzzle, wrong) for wrong in puzzle.playouts]
        details = say(*costs, idea and idea.figures)
        at_first = replace(self, prompt=play_task(puzzle).prompt)
        start = Frame(puzzle.seen, None, say(message("puzzle.line.start")))
        ended = at_first.ended(right, text, _good_cards(analysis) or best.cards, details)
        return ended._replace(line=(start, *self._line(analysis, best)))

    def _line(self, analysis: Analysis, best: Action) -> list[Frame]:
        if analysis.proof == "exact" and self.actions:
            return list(story.frames(analysis.layouts[0], [*self.actions, *best_play(self.state)]))
        if analysis.proof != "exact" and not (analysis.layouts and self.puzzle.question == "play"):
            return []
        layout, first = analysis.layouts[0], self.actions[0] if self.actions else best
        frames = list(story.frames(layout, [first, *best_play(apply(layout, first))]))
        if analysis.proof != "exact":
            held = message("puzzle.line.layout", name=next_player(layout), card=layout.stock[0])
            frames[0] = frames[0]._replace(caption=f"{say(held)} {frames[0].caption}")
        return frames


def _usual_answer(puzzle: Puzzle) -> Action:
    if puzzle.playouts:
        return best_of(puzzle)
    return analysis_of(puzzle).comparison(puzzle.seen).better


def _besides(puzzle: Puzzle, answer: Action) -> Iterator[Message]:
    """At the last trick of the stock: what else a winning reply does, beyond its main idea."""
    analysis, at = analysis_of(puzzle), situation_of(puzzle.seen)
    if "last-of-stock" not in puzzle.themes or not any(map(at.takes, answer.cards)):
        return
    if "stop-declaration" in puzzle.themes and (ready := at.ready(without=answer.cards[0])):
        yield message("puzzle.besides.declares", shape=ready.shape)
    spent = (card for each in analysis.wrong for card in each.cards if not at.broken_by(card))
    if not at.is_trump(answer.cards[0]) and any(at.takes(c) and at.is_trump(c) for c in spent):
        yield message(f"puzzle.besides.{'home' if is_big(answer.cards[0]) else 'trumps'}")


def _good_cards(analysis: Analysis) -> Cards:
    return tuple(action.cards[0] for action in analysis.accepted if action.kind == "play")


class KeepSecret(_SearchedTask):
    def judge(self, response: Response) -> Judgement:
        return self.settle(response in answer_of(self.puzzle))

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        yes = answer_of(self.puzzle)[0] == YES.id
        answer = message("puzzle.secret.yes" if yes else "puzzle.secret.no")
        return self._show_answer(right, say(opening, answer))

    def closer_clue(self) -> Clue:
        spare = in_order(card for card in self.view.hand if card not in self.backdrop.marked)
        if not spare:
            return self.clue()
        return Clue(plainly(message("puzzle.hint.wait", cards=spare)))


class BestPlay(_SearchedTask):
    def next_turn(self, last_trick: LastTrick | None = None) -> "BestPlay":
        """The learner's turn: cards from the table, and anything else as an option."""
        state = self.state
        ask = "puzzle.ask.move" if state.phase == "declare" else "puzzle.ask.card"
        if _is_ending(self.puzzle):
            ask = "puzzle.ask.play_on" if self.actions else "puzzle.ask.ending"
        keys = dict(_KEYS) if state.phase == "play" else {}
        backdrop = Display(
            last_trick=last_trick,
            playable=playable_cards(state),
            pick="one" if state.phase == "play" else "none",
            options=tuple(
                AnswerOption(write_action(state, a), name_action(state, a), keys.pop(a.kind, ""))
                for a in legal_actions(state)
                if a.kind != "play"
            ),
        )
        prompt = say(situation(state), message(ask))
        return replace(self, prompt=prompt, backdrop=backdrop)

    def _analysis(self) -> Analysis:
        return analyse(self.view) if self.actions else analysis_of(self.puzzle)

    def judge(self, response: Response) -> Judgement:
        verdict = verdict_on(self.state, response)
        if verdict.action is None:
            return self.query(verdict)
        action, analysis = verdict.action, self._analysis()
        if isinstance(response, str):  # The search may have taken other copies of the same cards.
            action = next(a for a in analysis.costs if write_action(self.state, a) == response)
        if action not in analysis.accepted:
            return self._refute(analysis, action)
        if analysis.proof != "exact":
            return replace(self, actions=(action,)).settle(True)
        return self._play_on(action, analysis)

    def _refute(self, analysis: Analysis, action: Action) -> Judgement:
        if wrong := next((each for each in self.puzzle.playouts if each.action == action), None):
            why, cost = against(self.puzzle, wrong), figures(self.puzzle, wrong)
            return self.miss(message("puzzle.wrong"), *why, details=say(cost))._replace(line=())
        layout, actions, why, figure = refute(self.view, analysis, action)
        code = "puzzle.not_best.card" if action.kind == "play" else "puzzle.not_best.move"
        missed = self.miss(message(code, cards=action.cards), *why, details=say(*figure))
        return missed._replace(line=tuple(story.frames(layout, actions)))

    def _play_on(self, action: Action, analysis: Analysis) -> Judgement:
        """Play the learner's action, and the best defence. It ends when no card can go wrong."""
        seat, state = self.state.to_move, self.state
        actions: list[Action] = []
        events: list[Event] = []
        for each in (action, *best_play(apply(state, action))):
            if actions and state.to_move == seat and len(state.seats[seat].hand) > 1:
                break
            state = apply(state, each)
            actions.append(each)
            events += state.events
        after = replace(self, state=state, actions=(*self.actions, *actions))
        if not pitfalls(state, seat):
            opening = message("puzzle.played" if self.missed else "puzzle.solved")
            return after.conclude(True, opening)
        cost = analysis.costs[action]
        praise = message("puzzle.near", points=round(cost)) if cost else message("puzzle.right")
        news = story.tell(state, worth_telling(events[1:]), seat)
        text = literal(f"{say(praise if analysis.wrong else None)} {news}")
        last_trick = finished_trick(events) or self.backdrop.last_trick
        return Judgement("onward", text, after.next_turn(last_trick))

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        analysis = analysis_of(self.puzzle)
        told = self.actions[0] if self.actions else _usual_answer(self.puzzle)
        faces = set(map(face_of, _good_cards(analysis))) - set(map(face_of, told.cards))
        if not faces or len(self.actions) > ONE_TRICK:
            return self._show_answer(right, say(opening))
        near = analysis.costs[analysis.accepted[-1]]
        code = "puzzle.as_good.nearly" if near else "puzzle.as_good.also"
        return self._show_answer(right, say(opening), message(code, cards=in_order(faces)))

    def closer_clue(self) -> Clue:
        """Narrow the choice to a right action and the wrong one that comes nearest to it."""
        state, analysis = self.state, self._analysis()
        if not analysis.wrong:
            return Clue(plainly(message("puzzle.hint.all_alike")))
        nearest = min(analysis.wrong, key=analysis.costs.__getitem__)
        if self.puzzle.playouts:
            nearest = self.puzzle.playouts[0].action
        pair = sorted([cheapest(state, analysis.accepted), nearest])
        first, second = (name_action(state, action) for action in pair)
        text = plainly(message("puzzle.hint.two", first=first, second=second))
        return Clue(text, tuple(card for action in pair for card in action.cards))


# Showing why a wrong action is wrong: a deal in which it loses, the play, and a sentence


class Refutation(NamedTuple):
    layout: State
    actions: list[Action]
    reasons: tuple[Message, ...]
    figures: tuple[Message | None, ...]


def refute(seen: View, analysis: Analysis, wrong: Action) -> Refutation:
    if analysis.proof == "coach":
        return _illustrate(seen, analysis, wrong)
    comparison, values = analysis.comparison(seen), analysis.values
    gaps = [a - b for a, b in zip(values[comparison.better], values[wrong], strict=True)]
    layout, cost = analysis.layouts[gaps.index(max(gaps))], analysis.costs[wrong]
    found = explain(replace(comparison, worse={wrong: cost}, layouts=(layout,)), wrong)
    actions = [wrong, *best_play(apply(layout, wrong))]
    if analysis.proof == "exact":
        return Refutation(layout, actions, found.reasons, (found.otherwise,))
    often = share(sum(gap > 0 for gap in gaps), len(gaps))
    how_often = message("ending.refuted.how_often", often=often, cost=round(cost))
    reasons = _last_chance(analysis, comparison.better, wrong) or found.reasons
    return Refutation(layout, actions, reasons, (how_often,))


def _last_chance(analysis: Analysis, best: Action, wrong: Action) -> tuple[Message, ...]:
    """The declaration that a card misses or allows at the last trick of the stock, if any."""
    state = analysis.layouts[0]
    if not best.kind == wrong.kind == "play" or state.rules.declare_late:
        return ()
    good, bad = trial(analysis.layouts, best), trial(analysis.layouts, wrong)
    if bad.wins and bad.declares < good.declares:
        return (message("puzzle.lost.broken", shape=good.ends[0].declared),)
    if not good.wins:
        return ()
    if bad.wins:
        return _wrong_winner(state, good.card, bad.card)
    if good.declares and (broken := situation_of(view(state, state.to_move)).broken_by(bad.card)):
        return (message("puzzle.lost.part", shape=broken[0]),)
    how = message("puzzle.lost.reply" if state.trick else "puzzle.lost.lead")
    if good.declares:
        return (message("puzzle.lost.own", how=how, shape=good.ends[0].declared),)
    feared = [end.declared for end in bad.ends if end.declared and not end.won]
    if not feared:
        bonus = state.rules.last_trick if state.rules.last_trick_at == "stock" else 0
        return (message("puzzle.lost.bonus", how=how, points=bonus),) if bonus else ()
    worst = max(feared, key=lambda shape: shape.points)
    return (message("puzzle.lost.theirs", how=how, name=next_player(state), shape=worst),)


def _wrong_winner(state: State, good: Card, bad: Card) -> tuple[Message, ...]:
    """Both win the last trick of the stock and declare the same, so it matters which is left."""
    if suit_of(good) == state.trump:
        return ()
    if is_big(good) and (suit_of(bad) == state.trump or not is_big(bad)):
        return (message("puzzle.lost.stranded"),)
    return (message("puzzle.lost.trump"),) if suit_of(bad) == state.trump else ()


def _illustrate(seen: View, analysis: Analysis, wrong: Action) -> Refutation:
    """The sampled layout in which the wrong action loses most nearly what it loses on average."""
    rng, cost = rng_for(seen), analysis.costs[wrong]
    layouts = [seen.layout(rng) for _ in range(SAMPLES)]
    reasons, figure = analysis.reasons[wrong], message("ending.refuted.by_coach", cost=round(cost))
    for tricks in HORIZONS:
        losing = []
        for layout in layouts:
            good = list(_play_on_steadily(layout, analysis.accepted[0], tricks))
            bad = list(_play_on_steadily(layout, wrong, tricks))
            gap = standing(good[-1][1], seen.seat) - standing(bad[-1][1], seen.seat)
            if gap >= cost / 2:
                losing.append((abs(gap - cost), gap, layout, [action for action, _ in bad]))
        if losing:
            _, gap, layout, actions = min(losing, key=lambda each: each[0])
            shown = message("ending.refuted.on_the_table", cost=round(gap))
            return Refutation(layout, actions, reasons, (figure, shown))
    return Refutation(layouts[0], [], reasons, (figure,))


def _play_on_steadily(layout: State, first: Action, tricks: int) -> Iterator[tuple[Action, State]]:
    """`first`, and then so many tricks with the `steady` player in every seat."""
    state = apply(layout, first)
    yield first, state
    stop = sum(seat.tricks for seat in layout.seats) + tricks
    for action, after in play_out(state, [play_steadily] * len(state.seats)):
        yield action, after
        if sum(seat.tricks for seat in after.seats) >= stop and after.phase == "play":
            return
