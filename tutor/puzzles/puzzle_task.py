"""What all puzzle tasks share: the base class, and the question, background and explanation."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from tutor.coach.explain import explain
from tutor.coach.hint import MOST_WORDS
from tutor.coach.phrases import name_action
from tutor.engine import Action, Message, State, Verdict, View, ask, message, view
from tutor.engine.cards import RANK_LETTERS, SUIT_SIGNS, Cards, in_order, rank_of, suit_of
from tutor.engine.notation import read_request
from tutor.games import GRADES, game_of
from tutor.puzzles.answers import analysis_of, rests_on_coach
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.middle_game import argument, best_of, figures, setting
from tutor.puzzles.model import Puzzle
from tutor.puzzles.rulings import named_faces
from tutor.puzzles.themes import themes
from tutor.tasks.task import Clue, Display, Judgement, Task, remark_key
from tutor.text import say
from tutor.text.markdown import literal


def plainly(*what: Message | Verdict | None) -> str:
    """The sentences, escaped so that Markdown shows a teacher's words as they are."""
    return literal(say(*what))


def shortened(text: str) -> tuple[str, str]:
    """The first sentence and as many more as fit in `MOST_WORDS`, and then the rest."""
    sentences = re.split(r"(?<=[.!?])\s+", text.strip())
    count = len(sentences)
    while count > 1 and len(" ".join(sentences[:count]).split()) > MOST_WORDS:
        count -= 1
    return " ".join(sentences[:count]), " ".join(sentences[count:])


@dataclass(frozen=True, kw_only=True)
class PuzzleTask(Task):
    """The backdrop says how to respond, and asks nothing once the puzzle is over."""

    graded = True
    clues = 2

    puzzle: Puzzle
    state: State
    """Where the play has got to."""
    prompt: str
    """The question, in plain text."""
    actions: tuple[Action, ...] = ()
    """The declarations found so far, or the actions played by both sides."""
    missed: bool = False
    themes: tuple[str, ...] = ()
    """Set at the first miss or at the end, since finding them may take a search."""
    basis: str = ""
    """How the answer is known. Set at the end."""
    details: str = ""
    """The figures behind the last judgement, and whatever was too long to say unasked."""

    @property
    def finished(self) -> bool:
        return not self.backdrop.asks

    @property
    def view(self) -> View:
        position = self.puzzle.position
        return view(self.state, position.state.to_move, reveal=position.given)._replace(events=())

    def display(self) -> Display:
        return self.backdrop._replace(view=self.view, name_waiting=self.slow)

    def clue(self, given: int = 0) -> Clue:
        """The first clue says where to look, and the second narrows the choice."""
        if given:
            return self.closer_clue()
        if self.puzzle.playouts and (found := argument(self.puzzle)):
            return Clue(plainly(found.maxim))
        played_on = self.slow and self.actions
        if not played_on and (known := themes_of(self.puzzle)):
            return Clue(literal(themes()[known[0]].hint))
        code = "puzzle.hint.any_play" if self.slow else "puzzle.hint.any_ruling"
        return Clue(plainly(message(code)))

    def closer_clue(self) -> Clue:
        raise NotImplementedError

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        """End the puzzle, with its answer and the reason for it."""
        raise NotImplementedError

    def give_up(self, final: bool) -> Judgement:
        return self.conclude(False, None)

    def settle(self, right: bool) -> Judgement:
        return self.conclude(right, message("puzzle.right" if right else "puzzle.wrong"))

    def query(self, *what: Message | Verdict) -> Judgement:
        return Judgement("unclear", plainly(*what), self)

    def miss(self, *what: Message | Verdict | None, details: str = "") -> Judgement:
        """A wrong response, after which the learner may go on."""
        text, rest = shortened(say(*what))
        task = replace(self, missed=True, themes=themes_of(self.puzzle))
        return Judgement("wrong", literal(text), replace(task, details=_joined(rest, details)))

    def ended(self, right: bool, text: str, marked: Cards, details: str = "") -> Judgement:
        """A teacher's own explanation follows `text`, and is never cut."""
        puzzle, (text, rest) = self.puzzle, shortened(text)
        task = replace(self, backdrop=Display(marked=marked), missed=self.missed or not right)
        task = replace(task, themes=themes_of(puzzle), basis=basis(puzzle))
        task = replace(task, details=_joined(rest, details))
        said = literal(_joined(text, puzzle.explanation))
        return Judgement("right" if right else "wrong", said, task)


def _joined(*texts: str) -> str:
    return " ".join(filter(None, texts))


# The wording. A question never hints at its answer


def situation(state: State) -> Message:
    """Whose turn it is and what has just happened, from the point of view of the learner."""
    if state.passed:
        return message("puzzle.moment.passed")
    if state.phase == "declare":
        return message("puzzle.moment.won" if state.stock_gone else "puzzle.moment.won_undrawn")
    if state.trick:
        leader = state.seating.titles()[state.leader]
        return message("puzzle.moment.led", name=leader, card=state.trick[0])
    drew = not state.stock_gone and any(seat.tricks for seat in state.seats)
    return message("puzzle.moment.drawn" if drew else "puzzle.moment.lead")


def about_action(question: str, action: str) -> Message:
    """A sentence about `action` that names no combination."""
    faces = named_faces(action)
    kind: str = read_request(action).kind
    if kind == "declare" and len(faces) == 1:
        kind = "show"
    # Longer groups go in the hand's order: the order of a run would tell that it is one.
    cards = in_order(faces) if len(faces) > 2 else faces
    return message(f"puzzle.about.{question}.{kind}", cards=cards)


def next_player(state: State) -> str:
    return state.seating.titles()[(state.to_move + 1) % len(state.seats)]


def background(puzzle: Puzzle) -> str:
    """What is said under the question: house rules, the facts needed, and any doubt on the game."""
    game = game_of(puzzle.state.rules)
    switched = () if puzzle.own_rules else game.switched
    house = (message("puzzle.house_rule", rule=game.entries[key].text) for key in switched)
    facts = setting(puzzle) if puzzle.playouts else [knowledge(puzzle)]
    return _joined(say(*house, *facts), game.caution)


def knowledge(puzzle: Puzzle) -> Message | None:
    """What a player who had counted the cards would know."""
    if not puzzle.is_searched:
        return None
    seen, name = puzzle.seen, next_player(puzzle.state)
    unseen = in_order(seen.unseen)
    if seen.stock_gone and not any(seat.hidden for seat in seen.seats):
        return message("puzzle.known.shown", name=name)
    if not rests_on_coach(puzzle):
        code = "puzzle.known.held" if seen.stock_gone else "puzzle.known.all_but_one"
        return message(code, name=name, cards=unseen)
    suits = (
        " ".join([SUIT_SIGNS[suit], *(RANK_LETTERS[rank_of(card)] for card in cards)])
        for suit, cards in groupby(unseen, suit_of)
    )
    return message("puzzle.known.unseen", suits=", ".join(suits))


def explanation(puzzle: Puzzle, played: Action | None = None) -> str:
    """Why the answer is right. If several are, it explains the one that was `played`.

    Empty where a teacher's own explanation says it.
    """
    if played and (own := _of_another_answer(puzzle, played)):
        return own
    if puzzle.explanation:
        return ""
    if found := idea_of(puzzle):
        return found.text
    if puzzle.playouts:
        move = name_action(puzzle.state, analysis_of(puzzle).accepted[0])
        return say(message("puzzle.coach", move=move, why=figures(puzzle, puzzle.playouts[0])))
    if puzzle.is_searched:
        from tutor.coach.advice import advise

        best = advise(puzzle.seen).choice(analysis_of(puzzle).accepted[0])
        return say(message("puzzle.coach", move=best.text, why=best.why))
    return ""


def _of_another_answer(puzzle: Puzzle, played: Action) -> str:
    """Explains a right answer other than the usual one. Empty for the usual one."""
    if puzzle.playouts:
        own = played != best_of(puzzle) and argument(puzzle, played)
        return say(*own.sentences) if own else ""
    comparison = analysis_of(puzzle).comparison(puzzle.seen)
    usual = comparison.better
    same_faces = remark_key(played.cards) == remark_key(usual.cards)
    if not comparison.worse or (played.kind == usual.kind and same_faces):
        return ""
    found = explain(replace(comparison, better=played), played)
    why, move = say(*found.reasons), name_action(comparison.state, played)
    return why if found.idea or not why else say(message("puzzle.coach", move=move, why=why))


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    """Those that the file states, or else the computed ones."""
    found = None if puzzle.themes else idea_of(puzzle)
    return found.themes if found else puzzle.themes


def basis(puzzle: Puzzle) -> str:
    """Says how we know that the answer is right: by the rules, a search, or play-outs."""
    if not puzzle.is_searched:
        rule = ask(puzzle.state, puzzle.action).rule if puzzle.action else ""
        entry = game_of(puzzle.state.rules).entries.get(rule)
        if entry and entry.present and entry.evidence.grade in GRADES[2:]:
            return say(message("puzzle.basis.doubtful_rule", grade=entry.evidence.label))
        return say(message("puzzle.basis.rules"))
    analysis = analysis_of(puzzle)
    count, code = len(analysis.layouts), f"puzzle.basis.{analysis.proof.replace('-', '_')}"
    if puzzle.question == "secret" and analysis.proof not in ("exact", "coach"):
        code = "puzzle.basis.secret"
    many = {1: "one", 2: "two"}.get(count, "many")
    layouts = message(f"puzzle.layouts.{many}", count=count)
    return say(message(code, count=count, layouts=layouts))
