"""Builds a task from a step's TOML block. To add a kind of task, add its reader to `_READERS`."""

import re
from collections.abc import Callable
from dataclasses import replace
from string import ascii_lowercase

from tutor.engine import State, ask, message, seating_for, view
from tutor.engine.cards import FACE_COUNT, rank_of
from tutor.engine.deal import full_stock, open_deal
from tutor.engine.errors import fold
from tutor.engine.shapes import RUN_ORDER
from tutor.games import fill, topics
from tutor.lessons import questions, table_tasks
from tutor.lessons.adapting import known_rule
from tutor.lessons.block import Block
from tutor.lessons.card_tasks import FollowLead, Order, Winner
from tutor.lessons.goal_task import MEASURES, Goal
from tutor.players.roster import NAMES
from tutor.tasks.task import NO, YES, YES_OR_NO, AnswerOption, Display, Task
from tutor.text import say

MOST_OPTIONS = 9

_GRADED_KEYS = ("hint", "answer", "wrong")
_PLACES = ("led", "second", "third", "fourth", "fifth")


def _with_opening_bonuses(state: State) -> State:
    """`state` with its opening bonuses scored, if it is the start of a deal."""
    fresh = len(state.stock) == full_stock(state.rules, len(state.seats))
    return open_deal(state) if fresh and not state.trick and state.phase == "play" else state


def _read(block: Block) -> Task:
    return Task(backdrop=block.backdrop())


def _watch(block: Block) -> Task:
    position = block.position("actions")
    actions = tuple(action for action, _ in block.line(position.state))
    if not actions:
        raise block.fields.error("actions", 'give what is to be watched: actions = ["play 7C"]')
    return table_tasks.Demonstration(
        backdrop=block.table_display(position, 0),
        state=position.state,
        seat=0,
        revealed=block.revealed(position),
        actions=actions,
    )


def _winner(block: Block) -> Task:
    display = block.row(*_GRADED_KEYS, least=2)
    if len(display.cards) > len(_PLACES):
        raise block.fields.error("cards", f"a trick has {len(_PLACES)} cards at most")
    display = display._replace(labels=display.labels or _PLACES[: len(display.cards)], pick="one")
    return Winner(backdrop=display, rules=block.rules, remarks=block.remarks())


def _order(block: Block) -> Task:
    display = block.row("by", "hint", "answer", least=2)._replace(pick="order")
    if len(set(map(rank_of, display.cards))) < len(display.cards):
        raise block.fields.error("cards", "two cards of one rank cannot be put in order")
    if block.fields.word("by", ("rank", "run"), "rank") == "run":
        return Order(backdrop=display, ranking=RUN_ORDER, rule="runs")
    return Order(backdrop=display, ranking=block.rules.ranking, rule="ten_low")


def _play(block: Block) -> Task:
    fields = block.fields
    if not block.has_position:
        display = block.row("led", "goal", *_GRADED_KEYS, least=1)
        if len(display.shown) != 1:
            raise fields.error("led", "give a position, or else the one card that was led")
        return FollowLead(
            backdrop=display._replace(shown_labels=("North led",), pick="one"),
            rules=block.rules,
            to_win=fields.word("goal", ("win", "lose")) == "win",
            remarks=block.remarks(),
        )
    task = _one_move(block, table_tasks.Play, fields.word("goal", table_tasks.PLAY_GOALS))
    if task.state.phase != "play":
        raise fields.error("phase", "no card is played before the draw. Leave this key out")
    if task.goal in ("win", "lose") and len(task.state.trick) + 1 < len(task.state.seats):
        raise fields.error("goal", "to win or lose, the learner must play last. Give the trick")
    return task


def _declare(block: Block) -> Task:
    goal = block.fields.word("goal", ("most", "best", *topics()), "most")
    return _one_move(block, table_tasks.Declare, goal)


def _one_move(block: Block, kind: type[table_tasks.OneMove], goal: str) -> table_tasks.OneMove:
    position = block.position("goal", *_GRADED_KEYS)
    seat = position.state.to_move
    return kind(
        backdrop=block.table_display(position, seat),
        state=position.state,
        seat=seat,
        revealed=block.revealed(position),
        goal=goal,
        stated=block.stated(),
        remarks=block.remarks(),
    )


def _goal(block: Block) -> Task:
    fields = block.fields
    position = block.position("goal", "need", "within", "replies", "hint", "wrong")
    state, need = position.state, block.figure("need")
    if need < 1:
        raise fields.error("need", "the goal must be at least 1")
    return Goal(
        backdrop=block.table_display(position, state.to_move),
        state=state,
        seat=state.to_move,
        revealed=block.revealed(position),
        measure=fields.word("goal", MEASURES),
        need=need,
        tricks_left=fields.number("within", len(state.seats[state.to_move].hand), high=FACE_COUNT),
        replies=tuple(mention.face for mention in fields.mentions("replies")),
        remarks=block.remarks(),
    )


def _count(block: Block) -> Task:
    chips = False
    if block.has_position:
        position = block.position("actions", "unit", *_GRADED_KEYS)
        chips = block.fields.word("unit", ("points", "chips"), "points") == "chips"
        start, display = _with_opening_bonuses(position.state), block.table_display(position, 0)
        count = questions.line_sum([start, *(state for _, state in block.line(start))], 0, chips)
    else:
        display = block.row(*_GRADED_KEYS, least=1)
        count = questions.pile_sum(block.rules, display.cards)
    if "answer" in block.fields and block.figure("answer") != count.total:
        cause = f"the engine makes it {count.total}. {say(count.working)}"
        raise block.fields.error("answer", cause)
    own = block.wrong_totals()
    if count.total in own:
        raise block.fields.error("wrong", f"{count.total} is listed as wrong, but it is right")
    return questions.count_question(display, count, "chip" if chips else "point", own)


def _allowed(block: Block) -> Task:
    position = block.position("action", *_GRADED_KEYS)
    written = block.fields.text("action")
    with block.fields.at("action"):
        verdict = ask(position.state, written)
    return questions.MultipleChoice(
        backdrop=block.table_display(position, position.state.to_move),
        reasons=dict.fromkeys(YES_OR_NO, say(verdict)),
        right=YES.id if verdict.legal else NO.id,
        rules=frozenset([verdict.rule]),
        default_hint=message("lesson.hint.rule", title=topics()[verdict.rule].title),
        remarks=block.remarks(),
    )


def _choice(block: Block) -> Task:
    display, right = block.backdrop(*_GRADED_KEYS), block.text("answer")
    reasons = {fill(option, block.rules): reason for option, reason in block.texts("wrong").items()}
    if right in reasons or not 0 < len(reasons) < MOST_OPTIONS:
        cause = f"list from 1 to {MOST_OPTIONS - 1} options other than the answer, each with why"
        raise block.fields.error("wrong", cause)
    reasons[right] = ""
    # Sorted, so that where the answer stands says nothing about it.
    order = sorted(reasons, key=lambda text: re.sub(r"\d+", lambda n: n[0].zfill(9), fold(text)))
    options = dict(zip(order, map(AnswerOption, ascii_lowercase, order), strict=True))
    return questions.MultipleChoice(
        backdrop=display,
        reasons={option: reasons[label] for label, option in options.items()},
        right=options[right].id,
    )


def _deal(block: Block) -> Task:
    fields, start = block.fields, None
    if block.has_position:
        start = _with_opening_bonuses(block.position("opponent", "guided", "say").state)
        seating, display = start.seating, Display(view=view(start, 0))
    else:
        display = block.row("opponent", "players", "partners", "say")
        players = fields.number("players", min(block.rules.players))
        partners = fields.flag("partners", False)
        with fields.at("players"):
            seating = seating_for(block.rules, players, partners)
    opponent = fields.word("opponent", NAMES, "gentle")
    guided = fields.flag("guided", False)
    if guided and len(seating.names) > 2:
        raise fields.error("guided", "a guided deal is for two players")
    notes = block.texts("say")
    for key in notes:
        with fields.at("say", key):
            known_rule(key)
    return table_tasks.DealTask(
        backdrop=display,
        rules=block.rules,
        seating=seating,
        opponent=opponent,
        start=start,
        guided=guided,
        notes={rule: words for rule, words in notes.items() if words},
    )


_READERS: dict[str, Callable[[Block], Task]] = {
    "read": _read,
    "watch": _watch,
    "winner": _winner,
    "order": _order,
    "play": _play,
    "declare": _declare,
    "allowed": _allowed,
    "count": _count,
    "settle": questions.read_settle,
    "choice": _choice,
    "goal": _goal,
    "deal": _deal,
}
KINDS = tuple(_READERS)


def read_task(kind: str, block: Block) -> Task:
    task = _READERS[kind](block)
    return replace(task, hint=block.text("hint", ""))
