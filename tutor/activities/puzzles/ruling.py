"""Answering the questions that the rules decide. Every reason given is the engine's verdict."""

from dataclasses import replace

from tutor.activities.puzzles.attempt import YES_OR_NO, Attempt, Option, Reply, Tone
from tutor.activities.puzzles.wording import explanation, in_words, situation
from tutor.engine import Action, State, ask, judge, play, write_action
from tutor.engine.cards import Cards, face_of, sign, signs
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import duty_rule
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.answers import answer_of
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.themes import themes
from tutor.exercises.puzzles.wording import named
from tutor.games import game_of
from tutor.words import say
from tutor.words.english import listed
from tutor.words.rendering import a_shape

ALL_FOUND = Option("all", "That is all")
SCORES_OFFERED = 5

_GROUNDS = (
    Option("cards", "Not a combination here"),
    Option("moment", "The wrong moment"),
    Option("used", "A card is used up"),
)


def start(puzzle: Puzzle) -> Attempt:
    state = puzzle.state
    words = in_words(puzzle.action) if puzzle.action else ""

    def asking(question: str, *options: Option) -> Attempt:
        prompt = f"{situation(state)} {question}"
        return Attempt(puzzle, state, prompt, options=options, marked=_asked_cards(puzzle))

    if puzzle.question == "may":
        return asking(f"May you {words}?", *YES_OR_NO)
    if puzzle.question == "score":
        return asking(
            f"You {words.removesuffix(' for a score')}. What does it score?", *_scores(puzzle)
        )
    if puzzle.rival:
        games = sorted((each.rules.id, each.rules.name) for each in (state, puzzle.rival))
        options = [
            *(Option(*game) for game in games),
            Option("both", "Both"),
            Option("neither", "Neither"),
        ]
        attempt = asking(f"In which game may you {words}?", *options)
        if puzzle.rival.rules.hand == state.rules.hand:
            return attempt
        return replace(attempt, prompt=f"It is a moment to declare. In which game may you {words}?")
    if puzzle.question == "first":
        firsts = sorted(rulings.orders(state), key=lambda action: action.cards)
        options = [Option(write_action(state, each), signs(each.cards)) for each in firsts]
        return asking(_which_first(state), *options)
    if puzzle.question == "find":
        question = "Find every declaration that you could choose now, one at a time."
        return replace(asking(question, ALL_FOUND), pick="many")
    return replace(asking("Select every card that you may play."), pick="many")


def _asked_cards(puzzle: Puzzle) -> Cards:
    """Both copies of each card named, since the choice of copy could give the answer away."""
    faces = rulings.named_faces(puzzle.action) if puzzle.action else ()
    return tuple(card for card in puzzle.seen.hand if face_of(card) in faces)


def _scores(puzzle: Puzzle) -> list[Option]:
    """The true score among its neighbours in the game's table, at no fixed place in the row."""
    state, true = puzzle.state, int(answer_of(puzzle)[0])
    table = sorted({0, true, *(each.points for each in shapes(state.rules, state.trump).values())})
    start = table.index(true) - sum(puzzle.seen.hand) % SCORES_OFFERED
    start = max(0, min(start, len(table) - SCORES_OFFERED))
    return [Option(str(each), f"{each} points") for each in table[start : start + SCORES_OFFERED]]


def _which_first(state: State) -> str:
    if state.rules.declare_when != "after-win":
        return "Which should you declare first, to score the most?"
    return (
        "Which should you declare now, to score the most? Count on one more chance to declare, "
        "if the stock lasts that long."
    )


def answer(attempt: Attempt, reply: Reply) -> Attempt:
    puzzle = attempt.puzzle
    if puzzle.question == "find":
        return _that_is_all(attempt) if isinstance(reply, str) else _declare(attempt, reply)
    if not isinstance(reply, str):
        return _select_legal(attempt, reply)
    if attempt.stage == "why":
        right = reply in rulings.objections(puzzle.state, puzzle.action)
        return _conclude(
            attempt, *(("Right.", "good") if right else ("Not for that reason.", "bad"))
        )
    if reply not in answer_of(puzzle):
        return _conclude(attempt, "Not quite.", "bad", reply)
    if puzzle.question == "may" and rulings.objections(puzzle.state, puzzle.action):
        prompt = f"Right: you may not {in_words(puzzle.action)}. Why not?"
        return replace(attempt, stage="why", prompt=prompt, options=_GROUNDS, feedback="")
    return _conclude(attempt, "Right.", "good")


def reveal(attempt: Attempt) -> Attempt:
    return _conclude(replace(attempt, missed=True), "", "note")


def closer_hint(attempt: Attempt) -> Attempt:
    """The rule that decides, or how much there is to find."""
    puzzle, state = attempt.puzzle, attempt.state
    if puzzle.question == "find":
        return attempt.told(f"Still to find: {len(_unfound(attempt))}.")
    rule: str = duty_rule(state) if puzzle.question == "legal" else "reuse"
    if puzzle.action:
        verdict = ask(state, puzzle.action)
        shape = shape_of(state.rules, state.trump, verdict.cards)
        if puzzle.question == "score" and shape:
            return attempt.told(f"These cards make {a_shape(shape)}.")
        doubted = [themes()[name].rule for name in puzzle.themes if verdict.legal]
        rule = next(filter(None, doubted), verdict.rule)
    elif puzzle.question == "first" and rulings.chances(state) == 1:
        rule = "declare_late"
    return attempt.told(f"In {state.rules.name}: {game_of(state.rules).entries[rule].text}")


def _conclude(attempt: Attempt, opening: str, tone: Tone, wrong: str = "") -> Attempt:
    puzzle, state = attempt.puzzle, attempt.state
    marked = attempt.marked
    if puzzle.rival:
        ruling = _both_verdicts(puzzle, puzzle.rival)
    elif puzzle.action:
        verdict = ask(state, puzzle.action)
        ruling = say(verdict)
        if puzzle.question == "may" and tone != "good" and attempt.stage != "why":
            ruling = f"You may{'' if verdict.legal else ' not'}. {ruling}"
        marked = verdict.cards if set(verdict.cards) <= set(puzzle.seen.hand) else marked
    elif puzzle.question == "find":
        found = [_described(state, action) for action in rulings.offers(state)]
        ruling = f"On offer: {listed(found)}." if found else "There is nothing to declare."
    elif puzzle.question == "legal":
        marked = tuple(c for c in puzzle.seen.hand if face_of(c) in rulings.legal_faces(state))
        everything = len(marked) == len(puzzle.seen.hand)
        ruling = f"You may play {'any card' if everything else named(marked, 'or')}."
    else:
        marked = rulings.best_firsts(state)[0].cards
        ruling = f"Start with {signs(marked)}."
        for first, order in rulings.orders(state).items():
            if write_action(state, first) == wrong:
                total = rulings.total(state, order)
                ruling = f"{signs(first.cards)} first brings only {total} in all. {ruling}"
    return attempt.finished(f"{opening} {ruling} {explanation(puzzle)}".strip(), tone, marked)


def _both_verdicts(puzzle: Puzzle, rival: State) -> str:
    verdicts = [(each.rules.name, ask(each, puzzle.action)) for each in (puzzle.state, rival)]
    if say(verdicts[0][1]) == say(verdicts[1][1]):
        return f"In {'both' if verdicts[0][1].legal else 'neither'}. {say(verdicts[0][1])}"
    return " ".join(f"{game}: {'yes' if v.legal else 'no'}. {say(v)}" for game, v in verdicts)


def _described(state: State, action: Action) -> str:
    shape = rulings.shape_in(state, action)
    return f"{signs(action.cards)} ({shape.name}, {shape.points})"


def _unfound(attempt: Attempt) -> list[Action]:
    state = attempt.state
    found = {rulings.combination(state, action) for action in attempt.actions}
    return [each for each in rulings.offers(state) if rulings.combination(state, each) not in found]


def _declare(attempt: Attempt, cards: Cards) -> Attempt:
    state = attempt.state
    verdict = judge(state, Action("declare", cards))
    if verdict.action is None and len(cards) == 1:
        # Enter on a lone card is more often a slip of the hand than of the mind.
        return attempt.told(f"{say(verdict)} Select all the cards of a combination first.")
    if verdict.action is None:
        return attempt.told(say(verdict), "bad")
    after = replace(attempt, actions=(*attempt.actions, verdict.action))
    if len(_unfound(after)) == len(_unfound(attempt)):
        return attempt.told("You have found that one already.")
    found = listed(_described(state, action) for action in after.actions)
    return after.told(f"Found: {found}. Is there more?", "good")


def _that_is_all(attempt: Attempt) -> Attempt:
    if _unfound(attempt):
        return attempt.told("Not yet: there is more to find.", "bad")
    return _conclude(attempt, "Right.", "good")


def _select_legal(attempt: Attempt, cards: Cards) -> Attempt:
    state, chosen = attempt.state, set(map(face_of, cards))
    for card in (*cards, *attempt.view.hand):
        verdict = judge(state, play(card))
        if verdict.legal != (face_of(card) in chosen):
            left_out = f"You have left out {sign(card)}. " * verdict.legal
            return attempt.told(left_out + say(verdict), "bad")
    return _conclude(attempt, "Right.", "good")
