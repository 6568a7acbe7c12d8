"""Puzzles line by line, for screen readers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tutor.activities.puzzles import menu, solving, wording
from tutor.activities.puzzles.attempt import Attempt, Reply
from tutor.activities.puzzles.practice import Practice, Sitting
from tutor.activities.puzzles.supply import Wish
from tutor.engine import InputError, ask
from tutor.engine.cards import Card, codes, face_of, sign
from tutor.engine.declarations import copies
from tutor.engine.errors import fold
from tutor.engine.notation import read_mentions
from tutor.exercises.puzzles.bank import LEVELS
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.themes import KINDS, themes
from tutor.games import all_games
from tutor.plain.talk import Leave, Talk
from tutor.progress.profiles import Profile
from tutor.words.english import capital

_HELP = "You can also type hint, answer, repeat, skip or back."
_HOW = {"one": "Type a card", "many": "Type the cards", "none": "Type a number"}


def practise(profile: Profile, talk: Talk) -> None:
    """The puzzle menu, until the learner leaves it."""
    while True:
        ways = menu.ways(profile)
        labels = [f"{way.label}. {way.detail}" for way in ways]
        others = ["Choose by game, kind, theme or difficulty", "Strengths and weak spots"]
        index = talk.menu(f"Puzzles. {menu.headline(profile)}", labels + others, default=0)
        try:
            if index < len(ways):
                _sit(talk, menu.sitting(profile, ways[index].name))
            elif index == len(ways):
                _sit(talk, Practice(profile, _wish(talk)))
            else:
                _strengths(talk, profile)
        except Leave as leave:
            if leave.for_good:
                raise


def work_through(puzzles: Sequence[Puzzle], talk: Talk) -> None:
    _sit(talk, Sitting(None, puzzles, "Puzzles from a file"))


def _wish(talk: Talk) -> Wish:
    wish = Wish("")
    fields: dict[str, tuple[str, dict[Any, str]]] = {
        "game": ("Which game?", {game.id: game.name for game in all_games()}),
        "kind": ("Which kind?", dict(KINDS.items())),
        "theme": ("Which theme?", {name: theme.title for name, theme in themes().items()}),
        "level": ("How hard?", {name: name.title() for name in LEVELS}),
    }
    for field, (question, titles) in fields.items():
        values = ["", *(value for value in titles if wish._replace(**{field: value}).matches())]
        labels = ["Any", *(titles[value] for value in values[1:])]
        wish = wish._replace(**{field: values[talk.menu(question, labels, default=0)]})
    return wish


def _strengths(talk: Talk, profile: Profile) -> None:
    from tutor.exercises.lessons.outline import outlines

    for verdict, group in menu.reports(profile).items():
        talk.line(f"{verdict}:")
        if not group[0].standing.tried:
            talk.line("; ".join(report.theme.title for report in group) + ".")
            continue
        for theme, standing in group:
            lesson = outlines()[theme.lesson].title
            talk.line(f"{theme.title}: {standing.solved} of {standing.tried}. Lesson: {lesson}.")


def _sit(talk: Talk, sitting: Sitting) -> None:
    while puzzle := sitting.next():
        talk.say()
        talk.line(f"{sitting.title}. The game is {puzzle.state.rules.name}.")
        _solve(talk, sitting, puzzle)
    talk.line(sitting.farewell)


def _solve(talk: Talk, sitting: Sitting, puzzle: Puzzle) -> None:
    attempt, rating = solving.start(puzzle), None
    _set_out(talk, attempt)
    talk.line(_HELP)
    while attempt.stage != "done":
        typed = talk.ask(
            _HOW[attempt.pick] + ", or a number" * bool(attempt.pick != "none" and attempt.options)
        )
        if fold(typed) in ("skip", "n", "next"):
            return
        before, attempt = attempt, _step(talk, attempt, typed)
        if attempt is before:
            continue
        if attempt.settled and rating is None:
            rating = sitting.record(attempt)
        if attempt.feedback:
            talk.line(attempt.feedback)
        if attempt.stage == "refuted":
            _recite(talk, attempt)
            talk.line("That is taken back. Try again.")
            attempt = solving.retry(attempt)
        elif attempt.stage == "why":
            _question(talk, attempt)
        elif attempt.stage == "asking" and attempt.state != before.state:
            _set_out(talk, attempt)
    talk.line(f"{wording.basis(puzzle)} {rating or ''}")
    watch = ", or line to hear the play" * (len(attempt.frames) > 1)
    while fold(talk.ask(f"Enter for the next puzzle{watch}")) == "line":
        _recite(talk, attempt)


def _set_out(talk: Talk, attempt: Attempt) -> None:
    talk.table(attempt.view)
    known = wording.background(attempt.puzzle)
    if known and not attempt.actions:
        talk.line(known)
    _question(talk, attempt)


def _question(talk: Talk, attempt: Attempt) -> None:
    talk.line(attempt.prompt.replace("Select", "Name"))
    for number, option in enumerate(attempt.options, start=1):
        talk.line(f"{number}. {option.label}")


def _recite(talk: Talk, attempt: Attempt) -> None:
    for frame in attempt.frames:
        if frame.trick:
            talk.line(frame.caption)


def _step(talk: Talk, attempt: Attempt, typed: str) -> Attempt:
    word = fold(typed)
    if word in ("hint", "h"):
        return solving.hint(attempt)
    if word == "answer":
        return solving.reveal(attempt)
    if word in ("repeat", "table", ""):
        _set_out(talk, attempt)
        return attempt
    try:
        return solving.answer(attempt, _reply(attempt, word))
    except InputError as error:
        talk.line(f"{capital(error.cause)}. {_HELP}")
        return attempt


def _reply(attempt: Attempt, word: str) -> Reply:
    options = attempt.options
    with suppress(ValueError):
        if 1 <= int(word) <= len(options):
            return options[int(word) - 1].value
    for option in options:
        if word in (option.value, fold(option.label)):
            return option.value
    if attempt.pick == "none":
        raise InputError(f"type a number from 1 to {len(options)}")
    seat = attempt.state.seats[attempt.state.to_move]
    cards: list[Card] = []
    for mention in read_mentions(word.removeprefix("play ").removeprefix("declare ")):
        free = [card for card in copies(seat, mention.face) if card not in cards]
        if not free:
            again = "other " * (mention.face in map(face_of, cards))
            raise InputError(f"you hold no {again}{sign(mention.face)}")
        cards.append(free[min(mention.copy, len(free) - 1)])
    if not cards or (attempt.pick == "one" and len(cards) > 1):
        raise InputError("name one card" + " or more" * (attempt.pick == "many"))
    if attempt.puzzle.question == "find":
        # Typed cards name no copy, so the engine takes whichever will serve.
        verdict = ask(attempt.state, f"declare {codes(cards)}")
        return verdict.cards if verdict.legal else tuple(cards)
    return tuple(cards)
