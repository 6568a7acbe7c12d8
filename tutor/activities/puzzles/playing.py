"""Answering the questions that take a search: the best card, and the rest of an ending."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tutor.activities.puzzles.attempt import YES_OR_NO, Attempt, Frame, Option, Reply, Tone
from tutor.activities.puzzles.wording import explanation, names, situation
from tutor.analysis.last_trick import finished_trick
from tutor.coach.phrases import name_action
from tutor.engine import Action, Event, State, apply, judge, legal_actions, play, view, write_action
from tutor.engine.cards import face_of, sign, signs
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.answers import answer_of, rests_on_coach
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.proofs import Analysis, analyse, best_play
from tutor.exercises.puzzles.refuting import refute
from tutor.exercises.puzzles.wording import named, points, rival
from tutor.players.solver import cheapest
from tutor.words import say
from tutor.words.narration import narrate


def start(puzzle: Puzzle) -> Attempt:
    state = puzzle.state
    if puzzle.question == "secret":
        cards = rulings.offers(state)[0].cards
        question = f"Can you keep {signs(cards)} secret for this trick, and lose nothing by it?"
        return Attempt(
            puzzle, state, f"{situation(state)} {question}", options=YES_OR_NO, marked=cards
        )
    if _is_ending(puzzle):
        state = puzzle.seen.layout()
    return _asking(Attempt(puzzle, state, ""))


def _is_ending(puzzle: Puzzle) -> bool:
    return puzzle.state.stock_gone and not rests_on_coach(puzzle)


def _asking(attempt: Attempt) -> Attempt:
    """The learner's turn: cards from the table, and anything else as an option."""
    state = attempt.state
    question = "What is your best move?" if state.phase == "declare" else "What do you play?"
    if _is_ending(attempt.puzzle):
        question = "Play on." if attempt.actions else "Play to the end, for every point you can."
    others = [action for action in legal_actions(state) if action.kind != "play"]
    return replace(
        attempt,
        stage="asking",
        prompt=f"{situation(state)} {question}",
        pick="one" if state.phase == "play" else "none",
        options=tuple(Option(write_action(state, a), name_action(state, a)) for a in others),
        marked=(),
        frames=(),
        frame=0,
    )


def _analysis(attempt: Attempt) -> Analysis:
    return analyse(attempt.view if attempt.actions else attempt.puzzle.seen)


def answer(attempt: Attempt, reply: Reply) -> Attempt:
    if attempt.puzzle.question == "secret":
        right = reply in answer_of(attempt.puzzle)
        return _conclude(attempt, *(("Right.", "good") if right else ("Not quite.", "bad")))
    state, analysis = attempt.state, _analysis(attempt)
    if isinstance(reply, str):
        action = next(each for each in analysis.costs if write_action(state, each) == reply)
    else:
        verdict = judge(state, play(reply[0]))
        if verdict.action is None:
            return attempt.told(say(verdict))
        action = verdict.action
    if action not in analysis.accepted:
        return _refuted(attempt, analysis, action)
    if analysis.proof != "exact":
        return _conclude(replace(attempt, actions=(action,)), "Right.", "good")
    return _play_on(attempt, action, analysis)


def retry(attempt: Attempt) -> Attempt:
    return _asking(attempt).told("")


def reveal(attempt: Attempt) -> Attempt:
    return _conclude(replace(attempt, missed=True), "", "note")


def closer_hint(attempt: Attempt) -> Attempt:
    """Narrow the choice to a right action and the wrong one that comes nearest to it."""
    state, analysis = attempt.state, _analysis(attempt)
    if attempt.puzzle.question == "secret":
        spare = [card for card in attempt.view.hand if card not in attempt.marked]
        return attempt.told(f"To wait, you must play {named(spare, 'or')}. What may happen to it?")
    if not analysis.wrong:
        return attempt.told("Here every choice is as good as the others.")
    pair = sorted(
        [cheapest(state, analysis.accepted), min(analysis.wrong, key=analysis.costs.__getitem__)]
    )
    first, second = (name_action(state, action) for action in pair)
    cards = tuple(card for action in pair for card in action.cards)
    return replace(attempt, marked=cards).told(f"It is one of these two. {first}? {second}?")


def _refuted(attempt: Attempt, analysis: Analysis, action: Action) -> Attempt:
    layout, actions, text = refute(attempt.view, analysis, action)
    what = sign(action.cards[0]) if action.kind == "play" else "That"
    told = attempt.told(f"{what} is not best. {text}", "bad")
    frames = tuple(_frames(layout, actions))
    return replace(told, stage="refuted", pick="none", options=(), marked=(), frames=frames)


def _play_on(attempt: Attempt, action: Action, analysis: Analysis) -> Attempt:
    """Play the learner's action, the best defence, and any last card that leaves no choice."""
    seat, state = attempt.state.to_move, attempt.state
    actions: list[Action] = []
    events: list[Event] = []
    for each in (action, *best_play(apply(state, action))):
        if actions and state.to_move == seat and len(state.seats[seat].hand) > 1:
            break
        state = apply(state, each)
        actions.append(each)
        events += state.events
    after = replace(attempt, state=state, actions=(*attempt.actions, *actions), hint_stage=0)
    if state.over:
        return _conclude(after, "Played to the end." if attempt.missed else "Solved.", "good")
    cost = analysis.costs[action]
    praise = f"Near enough: {points(cost)} short of the best." if cost else "Right."
    news = narrate(events[1:], names(state, seat), seat)
    after = replace(_asking(after), last_trick=finished_trick(events) or attempt.last_trick)
    return after.told(f"{praise if analysis.wrong else ''} {news}".strip(), "good")


def _conclude(attempt: Attempt, opening: str, tone: Tone) -> Attempt:
    """Go back to the first position, with the answer marked and its line ready to step through."""
    puzzle = attempt.puzzle
    analysis = analyse(puzzle.seen)
    best = cheapest(puzzle.state, analysis.accepted)
    cards = tuple(action.cards[0] for action in analysis.accepted if action.kind == "play")
    text = explanation(puzzle)
    if puzzle.question == "secret":
        text = f"You can{'' if cards else 'not'}. {text}"
    elif len({face_of(card) for card in cards}) > 1:
        level = "About as good" if analysis.costs[analysis.accepted[-1]] else "Equally good"
        text += f" {level}: {named(cards, 'or')}."
    frames = [Frame(puzzle.seen, None, "The position at the start.")]
    if analysis.proof == "exact":
        line = [*attempt.actions, *best_play(attempt.state)] if attempt.actions else []
        layout = analysis.layouts[0]
        frames += _frames(layout, line or [best, *best_play(apply(layout, best))])
    elif analysis.layouts and puzzle.question == "play":
        first = attempt.actions[0] if attempt.actions else best
        layout = analysis.layouts[0]
        frames += _frames(layout, [first, *best_play(apply(layout, first))])
        caption = f"One layout: {rival(layout)} holds all but {sign(layout.stock[0])}. "
        frames[1] = frames[1]._replace(caption=caption + frames[1].caption)
    done = attempt.finished(f"{opening} {text}".strip(), tone, cards or best.cards)
    return replace(
        done, prompt=start(puzzle).prompt, frames=tuple(frames), frame=0, last_trick=None
    )


def _frames(state: State, actions: Iterable[Action]) -> Iterator[Frame]:
    """A frame for each trick with the declarations that follow it, every hand shown."""
    seat, everyone = state.to_move, range(len(state.seats))
    events: list[Event] = []
    for action in actions:
        state = apply(state, action)
        events += state.events
        if (trick := finished_trick(events)) and state.phase != "declare":
            news = [event for event in events if _is_news(event)]
            caption = narrate(news, names(state, seat), seat)
            yield Frame(view(state, seat, reveal=everyone), trick, caption)
            events = []


def _is_news(event: Event) -> bool:
    """An ending leaves out the cards won before it, so its count of them would mislead."""
    if event.kind == "count":
        return event.rule != "card_points"
    return event.kind not in ("pass", "draw") or event.rule == "turn_up"
