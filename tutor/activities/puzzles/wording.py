"""What is said around a puzzle. A question is worded the same way whatever its answer."""

from itertools import groupby

from tutor.engine import State, ask
from tutor.engine.cards import RANK_LETTERS, SUIT_SIGNS, in_order, rank_of, sign, signs, suit_of
from tutor.engine.notation import read_request
from tutor.exercises.puzzles.answers import is_searched, rests_on_coach
from tutor.exercises.puzzles.ideas import idea_of
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.proofs import analyse
from tutor.exercises.puzzles.rulings import named_faces
from tutor.exercises.puzzles.wording import points, rival, share
from tutor.games import GRADES, game_of


def names(state: State, you: int) -> list[str]:
    return list(state.seating.titles(you))


def situation(state: State) -> str:
    """The moment, as the player to move meets it."""
    if state.phase == "declare":
        drawn = " and have not yet drawn" * (not state.stock_gone)
        return f"You have just won a trick{drawn}."
    if state.trick:
        return f"{state.seating.titles()[state.leader]} has led {sign(state.trick[0])}."
    drew = not state.stock_gone and any(seat.tricks for seat in state.seats)
    return "You have drawn, and are on lead." if drew else "You are on lead."


def in_words(action: str) -> str:
    """`declare K♥ Q♥`, without naming a combination."""
    kind, faces = read_request(action).kind, named_faces(action)
    if kind == "exchange":
        return "exchange a card for the turn-up"
    if kind == "declare" and len(faces) == 1:
        return f"show {signs(faces)} for a score"
    # Longer groups go in the hand's order: the order of a run would tell that it is one.
    return f"{kind} {signs(in_order(faces) if len(faces) > 2 else faces)}"


def background(puzzle: Puzzle) -> str:
    """What is said under the question: house rules, the unseen cards, and any doubt on the game."""
    game = game_of(puzzle.state.rules)
    house = [f"House rule: {game.entries[key].text}" for key in game.switched]
    return " ".join(filter(None, [*house, knowledge(puzzle), game.caution]))


def knowledge(puzzle: Puzzle) -> str:
    """What a player who had counted the cards would know."""
    seen, name = puzzle.seen, rival(puzzle.state)
    if not is_searched(puzzle):
        return ""
    if seen.stock_gone and not any(seat.hidden for seat in seen.seats):
        return f"{name}'s cards are shown: with the stock gone, they are the only ones unplayed."
    if seen.stock_gone and not rests_on_coach(puzzle):
        return f"Only these are left, so {name} holds them: {signs(in_order(seen.unseen))}."
    if not rests_on_coach(puzzle):
        cards = signs(in_order(seen.unseen))
        return f"Unseen: {cards}. One is the last face-down card; {name} holds the rest."
    suits = (
        " ".join([SUIT_SIGNS[suit], *(RANK_LETTERS[rank_of(card)] for card in cards)])
        for suit, cards in groupby(in_order(seen.unseen), suit_of)
    )
    return f"Unseen: {', '.join(suits)}."


def explanation(puzzle: Puzzle) -> str:
    if puzzle.explanation:
        return puzzle.explanation
    if found := idea_of(puzzle):
        return found.text
    if is_searched(puzzle):
        from tutor.coach.advice import advise

        advice, best = advise(puzzle.seen), analyse(puzzle.seen).accepted[0]
        return f"{advice.choice(best).text}. {advice.choice(best).why}"
    return ""


def basis(puzzle: Puzzle) -> str:
    """How the answer is known."""
    if not is_searched(puzzle):
        rule = ask(puzzle.state, puzzle.action).rule if puzzle.action else ""
        entry = game_of(puzzle.state.rules).entries.get(rule)
        doubtful = entry and entry.present and entry.evidence.grade in GRADES[2:]
        return "Proved by the rules." + (
            f" The rule itself is {entry.evidence.label}." if entry and doubtful else ""
        )
    analysis = analyse(puzzle.seen)
    layouts, margin = len(analysis.layouts), points(analysis.margin)
    every = share(layouts, layouts)
    if analysis.proof == "exact":
        return "Proved by searching every line of play."
    if analysis.proof == "coach":
        return f"The coach's choice, by about {margin}: an estimate, not a proof."
    if puzzle.question == "secret":
        return f"Proved over {every}, against best defence."
    if analysis.proof == "every-layout":
        return f"Proved: no worse in any layout (of {layouts}), and better in some."
    return f"Proved best on average over {every}, by {margin}."
