"""The puzzles that the rules decide. Every reason given is the engine's verdict."""

from dataclasses import dataclass, replace

from tutor.analysis.offers import combination, declarations, shape_in
from tutor.coach.hint import MOST_WORDS
from tutor.engine import Action, Message, State, Verdict, ask, message, write_action
from tutor.engine.cards import Cards, face_of, in_order, signs
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import duty_rule
from tutor.games import game_of
from tutor.puzzles import rulings
from tutor.puzzles.answers import answer_of
from tutor.puzzles.model import Puzzle
from tutor.puzzles.puzzle_task import PuzzleTask, about_action, explanation, plainly, situation
from tutor.puzzles.themes import themes
from tutor.tasks.responses import ambiguity, tables_differ, verdict_on
from tutor.tasks.task import NO, YES_OR_NO, AnswerOption, Clue, Display, Judgement, Response
from tutor.text import say

ALL_FOUND = AnswerOption("all", "That is all", "p")
SCORES_OFFERED = 5

_MISCOUNTS = (-40, -20, -10, 0, 10, 20, 40, 80)
_OBJECTIONS = (
    AnswerOption("cards", "Not a combination here"),
    AnswerOption("moment", "The wrong moment"),
    AnswerOption("used", "A card is used up"),
)
_BOTH_OR_NEITHER = (AnswerOption("both", "Both"), AnswerOption("neither", "Neither"))


def rule_task(puzzle: Puzzle) -> PuzzleTask:
    state, moment = puzzle.state, situation(puzzle.state)
    kind: type[PuzzleTask]
    if puzzle.question == "find":
        kind, question = FindAll, message("puzzle.ask.find")
        display = Display(pick="many", options=(ALL_FOUND,))
    elif puzzle.question == "legal":
        kind, question, display = SelectLegal, message("puzzle.ask.legal"), Display(pick="many")
    elif puzzle.question == "most":
        kind, question, display = TakeMost, message("puzzle.ask.most"), Display(pick="one")
    elif puzzle.question == "first":
        after_win = state.rules.declare_when == "after-win"
        kind, question = WhichFirst, message("puzzle.ask.now" if after_win else "puzzle.ask.first")
        firsts = sorted(rulings.orders(state), key=lambda action: action.cards)
        options = tuple(AnswerOption(write_action(state, a), signs(a.cards)) for a in firsts)
        display = Display(options=options)
    else:
        kind, question = AboutAction, about_action(puzzle.question, puzzle.action)
        display = Display(options=_options(puzzle), marked=_asked_cards(puzzle))
    if puzzle.rival and puzzle.rival.rules.hand != state.rules.hand:
        moment = message("puzzle.moment.any")
    return kind(puzzle=puzzle, state=state, prompt=say(moment, question), backdrop=display)


def _asked_cards(puzzle: Puzzle) -> Cards:
    """Both copies of each card named, since the choice of copy could give the answer away."""
    faces = rulings.named_faces(puzzle.action)
    return tuple(card for card in puzzle.seen.hand if face_of(card) in faces)


def _options(puzzle: Puzzle) -> tuple[AnswerOption, ...]:
    if puzzle.rival:
        games = (AnswerOption(s.rules.id, s.rules.name) for s in (puzzle.state, puzzle.rival))
        return (*sorted(games), *_BOTH_OR_NEITHER)
    return YES_OR_NO if puzzle.question == "may" else _scores(puzzle)


def _scores(puzzle: Puzzle) -> tuple[AnswerOption, ...]:
    """The options for a score: the true one, at a varying place among nearby scores."""
    state, true = puzzle.state, int(answer_of(puzzle)[0])
    table = sorted({0, true, *(each.points for each in shapes(state.rules, state.trump).values())})
    if state.rules.from_tricks:  # A trick's scores add up, so the table would give the sum away.
        table = sorted({0, *(max(true + slip, 0) for slip in _MISCOUNTS)})
    start = table.index(true) - sum(puzzle.seen.hand) % SCORES_OFFERED
    start = max(0, min(start, len(table) - SCORES_OFFERED))
    return tuple(AnswerOption(str(n), f"{n} points") for n in table[start : start + SCORES_OFFERED])


class _RuleTask(PuzzleTask):
    def _end_with(self, right: bool, marked: Cards, *what: Message | Verdict | None) -> Judgement:
        return self.ended(right, f"{say(*what)} {explanation(self.puzzle)}", marked)

    def _quote(self, rule: str) -> Clue:
        game = game_of(self.state.rules)
        text = game.entries[rule].text
        return Clue(plainly(message("puzzle.hint.rule", game=game.rules.name, rule=text)))


@dataclass(frozen=True, kw_only=True)
class AboutAction(_RuleTask):
    """The questions `may`, `score` and `versus`. After a right "no", it asks for the reason."""

    asking_why: bool = False

    def judge(self, response: Response) -> Judgement:
        puzzle = self.puzzle
        grounds = rulings.objections(self.state, puzzle.action)
        if self.asking_why and response not in grounds:
            return self.conclude(False, message("puzzle.wrong_ground"))
        if not self.asking_why and puzzle.question == "may" and grounds and response == NO.id:
            prompt = say(about_action("why", puzzle.action))
            backdrop = self.backdrop._replace(options=_OBJECTIONS)
            task = replace(self, asking_why=True, prompt=prompt, backdrop=backdrop)
            return Judgement("onward", "", task)
        return self.settle(self.asking_why or response in answer_of(puzzle))

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        puzzle, marked = self.puzzle, self.backdrop.marked
        if puzzle.rival:
            notes = (tables_differ(s, ask(s, puzzle.action)) for s in (self.state, puzzle.rival))
            custom = next(filter(None, notes), None)
            return self._end_with(right, marked, opening, *_in_both(puzzle, puzzle.rival), custom)
        verdict, answer = ask(self.state, puzzle.action), None
        if puzzle.question == "may" and not right and not self.asking_why:
            answer = message("puzzle.may.yes" if verdict.legal else "puzzle.may.no")
        held = set(verdict.cards) <= set(puzzle.seen.hand)
        # What else the card may join is true of the rules, and may be impossible in this deal.
        reasons = tuple(each for each in verdict.reasons if each.code != "verdict.used.still_open")
        custom = tables_differ(self.state, verdict)
        said = say(opening, answer, verdict._replace(reasons=reasons), custom)
        if puzzle.question == "may" and verdict.action and len(verdict.action.cards) > 1:
            scores = message("puzzle.may.scores", points=verdict.points)
            said = say(opening, scores)  # The cards have just been named, and words are few.
        why, marked = explanation(puzzle), verdict.cards if held else marked
        if not verdict.legal:  # A refusal gives its own reason, which the idea would repeat.
            return self.ended(right, said, marked, details=why)
        warning = say(_waste(self.state, verdict))
        if len(f"{said} {why} {warning}".split()) > MOST_WORDS and warning:
            return self.ended(right, f"{said} {warning}", marked, details=why)
        return self.ended(right, f"{said} {why} {warning}", marked)

    def closer_clue(self) -> Clue:
        puzzle, state = self.puzzle, self.state
        verdict = ask(state, puzzle.action)
        shape = shape_of(state.rules, state.trump, verdict.cards)
        if puzzle.question == "score" and shape and not state.rules.from_tricks:
            return Clue(plainly(message("puzzle.hint.shape", shape=shape)))
        doubted = [themes()[name].rule for name in puzzle.themes if verdict.legal]
        return self._quote(next(filter(None, doubted), verdict.rule))


def _waste(state: State, verdict: Verdict) -> Message | None:
    """A warning, if a legal declaration would use the last chance to make a larger one."""
    if not verdict.action or verdict.action.kind != "declare" or rulings.chances(state) != 1:
        return None
    on_offer = (shape_in(state, action) for action in declarations(state))
    largest = max(on_offer, key=lambda shape: shape.points)
    wasted = largest.points > verdict.points
    return message("puzzle.may.wasteful", shape=largest) if wasted else None


def _in_both(puzzle: Puzzle, rival: State) -> list[Message | Verdict]:
    ours, theirs = (ask(state, puzzle.action) for state in (puzzle.state, rival))
    if _outcome(ours) == _outcome(theirs):
        return [message("puzzle.versus.both" if ours.legal else "puzzle.versus.neither"), ours]
    said: list[Message | Verdict] = []
    for state, verdict in ((puzzle.state, ours), (rival, theirs)):
        code = "puzzle.versus.yes" if verdict.legal else "puzzle.versus.no"
        said += [message(code, game=state.rules.name), verdict]
    return said


def _outcome(verdict: Verdict) -> object:
    """Equal for two games that rule alike, whichever copies of the cards each was given."""
    slots = [slot for reason in verdict.reasons for slot in reason.arguments]
    named = [(name, value) for name, value in slots if name not in ("card", "cards")]
    return verdict.legal, verdict.points, [reason.code for reason in verdict.reasons], named


class WhichFirst(_RuleTask):
    def judge(self, response: Response) -> Judgement:
        state, orders = self.state, rulings.orders(self.state)
        first = next(each for each in orders if write_action(state, each) == response)
        usual, right = rulings.best_firsts(state)[0], response in answer_of(self.puzzle)
        if first == usual or not right:
            return self.settle(right)
        slots = {"cards": first.cards, "total": rulings.total(state, orders[first])}
        # The puzzle's explanation is of the other right answer.
        told = message("puzzle.first.as_good", other=usual.cards, **slots)
        return self.ended(True, say(message("puzzle.right"), told), first.cards)

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        best = rulings.best_firsts(self.state)[0].cards
        return self._end_with(right, best, opening, message("puzzle.first.best", cards=best))

    def closer_clue(self) -> Clue:
        return self._quote("declare_late" if rulings.chances(self.state) == 1 else "reuse")


class FindAll(_RuleTask):
    @property
    def _unfound(self) -> list[Action]:
        found = {combination(self.state, action) for action in self.actions}
        return [a for a in declarations(self.state) if combination(self.state, a) not in found]

    def answers(self) -> list[Response]:
        return [*(action.cards for action in self._unfound), *super().answers()]

    def judge(self, response: Response) -> Judgement:
        if response == ALL_FOUND.id:
            return self.miss(message("puzzle.find.more")) if self._unfound else self.settle(True)
        if query := ambiguity(self, self.state, response):
            return query
        verdict = verdict_on(self.state, response, declaring=True)
        if verdict.action is None:
            return self.miss(verdict, tables_differ(self.state, verdict))
        if verdict.action.kind != "declare":
            return self.query(message("puzzle.find.exchange"))
        after = replace(self, actions=(*self.actions, verdict.action))
        if after._unfound == self._unfound:
            return self.query(message("puzzle.find.again"))
        found = message("puzzle.find.found", found=self._named(after.actions))
        return Judgement("onward", plainly(found), after)

    def _named(self, actions: tuple[Action, ...]) -> tuple[Message, ...]:
        return tuple(
            message("puzzle.find.one", cards=action.cards, shape=shape_in(self.state, action))
            for action in actions
        )

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        found = self._named(tuple(declarations(self.state)))
        code = "puzzle.find.on_offer" if found else "puzzle.find.nothing"
        return self._end_with(right, (), opening, message(code, found=found))

    def closer_clue(self) -> Clue:
        return Clue(plainly(message("puzzle.hint.to_find", count=len(self._unfound))))


class SelectLegal(_RuleTask):
    @property
    def _legal(self) -> Cards:
        faces = rulings.legal_faces(self.state)
        return tuple(card for card in self.view.hand if face_of(card) in faces)

    def answers(self) -> list[Response]:
        return [self._legal] if self.backdrop.asks else []

    def judge(self, response: Response) -> Judgement:
        assert not isinstance(response, str)
        chosen = set(map(face_of, response))
        for card in (*response, *self.view.hand):
            verdict = verdict_on(self.state, (card,))
            if verdict.legal != (face_of(card) in chosen):
                left_out = message("puzzle.legal.left_out", card=card) if verdict.legal else None
                return self.miss(left_out, verdict)
        return self.settle(True)

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        code = "puzzle.legal.any" if self._legal == self.view.hand else "puzzle.legal.some"
        ruling = message(code, cards=self._legal)
        return self._end_with(right, self._legal, opening, ruling)

    def closer_clue(self) -> Clue:
        return self._quote(duty_rule(self.state))


class TakeMost(_RuleTask):
    def judge(self, response: Response) -> Judgement:
        verdict = verdict_on(self.state, response)
        if verdict.action is None:
            return self.query(verdict)
        action, right = verdict.action, rulings.richest(self.state)
        gain = self._gain_of(action)
        if action in right:
            return self._end_with(True, action.cards, message("puzzle.right"), gain)
        twin = face_of(action.cards[0]) in [face_of(each.cards[0]) for each in right]
        code = "puzzle.most.wrong_copy" if twin else "puzzle.most.better"
        return self.miss(gain, message(code, cards=action.cards))

    def _gain_of(self, action: Action, prefix: str = "") -> Message:
        points = rulings.trick_gains(self.state)[action].points
        case = "level" if points == 0 else "gains" if points > 0 else "loses"
        return message(f"puzzle.most.{prefix}{case}", cards=action.cards, points=abs(points))

    def conclude(self, right: bool, opening: Message | None) -> Judgement:
        best = rulings.richest(self.state)
        cards = in_order(action.cards[0] for action in best)
        play = message("puzzle.most.best", cards=tuple(dict.fromkeys(map(face_of, cards))))
        return self._end_with(right, cards, opening, play)

    def closer_clue(self) -> Clue:
        return Clue(plainly(self._gain_of(rulings.richest(self.state)[0], "hint.")))
