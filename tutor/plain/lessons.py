"""Lessons line by line."""

from tutor.activities.lessons.run import LessonRun
from tutor.activities.play.count import count, side_names
from tutor.activities.play.session import GameSession
from tutor.analysis.offers import offers
from tutor.engine import InputError, State, ask, view
from tutor.engine.cards import SUIT_NAMES, Card, face_of, spoken
from tutor.engine.errors import fold
from tutor.engine.notation import read_mentions
from tutor.exercises.lessons.model import Lesson
from tutor.exercises.lessons.moves import CONTINUE, NOTHING, PLAY_DEAL, SWAP, Deal
from tutor.exercises.lessons.task import Answer, Scene
from tutor.plain.talk import Leave, Talk, named
from tutor.progress.profiles import Profile
from tutor.words import say
from tutor.words.english import capital

COMMANDS = (
    "Type cards as QS or as queen of spades. At any question you can also type hint, skip, "
    "previous, repeat, define and a word, back, or quit."
)
_WORDS = {"pass": NOTHING, "nothing": NOTHING, "exchange": SWAP, "y": "Yes", "n": "No"}
_PROMPTS = {
    "none": "Your answer",
    "one": "Which card?",
    "either": "One card to play, or several to declare",
    "many": "Which cards?",
    "order": "The cards in order",
}
_LETTERS = "abcdefghi"


def take_lesson(talk: Talk, lesson: Lesson, profile: Profile) -> LessonRun:
    """Take a lesson to its end, unless `Leave` is raised."""
    run = LessonRun(lesson, profile)
    talk.say()
    talk.line(f"Lesson: {lesson.title}")
    while not run.over:
        _take_step(talk, run)
    talk.say()
    talk.say(run.closing_words())
    for each in run.missed() if lesson.test else ():
        talk.line(f"Go back to: {each.title}.")
    return run


def _take_step(talk: Talk, run: LessonRun) -> None:
    index = run.index
    talk.say()
    talk.line(f"{run.place.replace(' ·', '.')}. {run.heading}")
    _describe(talk, run.scene())
    talk.say(run.text)
    _offer(talk, run.scene())
    while run.index == index:
        scene, task = run.scene(), run.task
        waiting = run.done or scene.options == (CONTINUE,)
        typed = talk.ask("Enter to go on" if waiting else _PROMPTS[scene.pick])
        word = fold(typed)
        if word in ("repeat", "r"):
            return
        if word in ("previous", "u"):
            run.back()
            return
        if word in ("skip", "next") or run.done:
            run.forward()
            return
        if word in ("hint", "h"):
            run.hint()
            talk.say(run.feedback.text if run.can_hint else "There is no hint here.")
        elif word in ("help", "?"):
            talk.line(COMMANDS)
        else:
            _try(talk, run, CONTINUE if waiting else typed)
            if run.task is not task and run.task.graded and not run.done:
                _describe(talk, run.scene())
                _offer(talk, run.scene())


def _try(talk: Talk, run: LessonRun, typed: str) -> None:
    try:
        answer = read_answer(run.scene(), typed)
    except InputError as error:
        talk.line(f"{capital(error.cause)}.")
        return
    if answer == PLAY_DEAL and isinstance(run.task, Deal):
        run.deal_left(play_deal(talk, run.task.dealt(run.rng), run.task.opponent))
    else:
        run.answer(answer)
    if run.feedback.text:
        talk.say(run.feedback.text)


def _describe(talk: Talk, scene: Scene) -> None:
    if scene.view:
        talk.table(scene.view)
    elif scene.trump is not None:
        talk.line(f"Trumps are {SUIT_NAMES[scene.trump]}.")
    for card, label in zip(scene.shown, scene.shown_labels, strict=False):
        talk.line(f"{label}: {spoken(card)}.")
    if scene.labels:
        told = map(_labelled, scene.cards, [*scene.labels, *[""] * len(scene.cards)])
        talk.line(f"The cards: {', '.join(told)}.")
    elif scene.cards:
        talk.line(f"{'You hold' if scene.shown else 'The cards:'} {named(scene.cards)}.")
    if scene.marked:
        talk.line(f"Marked: {named(scene.marked)}.")


def _labelled(card: Card, label: str) -> str:
    """A label that only names the card, or is only a dash, is not worth hearing."""
    name = spoken(card)
    return name if label.strip("-") in name else f"{name} ({label})"


def _offer(talk: Talk, scene: Scene) -> None:
    if scene.options != (CONTINUE,):
        for letter, option in zip(_LETTERS, scene.options, strict=False):
            talk.line(f"Type {letter} for: {option}.")
    if scene.pick == "one" and len(set(map(face_of, scene.cards))) < len(scene.cards):
        talk.line("To tell identical cards apart, type a place: 1 for the first, and so on.")


def read_answer(scene: Scene, typed: str) -> Answer:
    """An option by its letter, its words or its number; or cards by name or by place in a row."""
    word = fold(typed).removeprefix("play ").removeprefix("declare ").rstrip(".")
    for letter, option in zip(_LETTERS, scene.options, strict=False):
        total = option.split()[0] if option[:1].isdecimal() or option[:1] == "-" else letter
        if (
            word in (letter, total, fold(option).removeprefix("play "))
            or _WORDS.get(word) == option
        ):
            return option
    if scene.pick == "none" or not word:
        raise InputError(
            "type the letter of an answer" if scene.pick == "none" else "type a card, or hint"
        )
    if scene.pick == "one" and word.isdecimal() and 1 <= int(word) <= len(scene.cards):
        return (scene.cards[int(word) - 1],)
    face_up = scene.view.seats[scene.view.seat].face_up if scene.view else ()
    picked: list[Card] = []
    for mention in read_mentions(word):
        free = [card for card in scene.hand if face_of(card) == mention.face and card not in picked]
        if not free:
            raise InputError(f"there is no {spoken(mention.face)} to pick")
        free.sort(key=lambda card: card not in face_up)
        picked.append(free[min(mention.copy, len(free) - 1)])
    if not picked or (scene.pick == "one" and len(picked) > 1):
        raise InputError("name one card")
    return tuple(picked)


def play_deal(talk: Talk, start: State, opponent: str) -> GameSession:
    """Play one deal from the first seat, to its end or until the learner goes back."""
    session = GameSession.from_state(start, [None, *[opponent] * (len(start.seats) - 1)])
    talk.line("In a deal you can also type hint, undo, or back.")
    try:
        while True:
            while session.turn == "computer":
                session.act(session.computer_action())
            if news := session.news():
                talk.line(" ".join(news))
            if session.state.over:
                break
            _take_turn(talk, session)
    except Leave as leaving:
        if leaving.for_good:
            raise
        return session
    names = side_names(session.state.seating, session.names)
    for line in count(session.deal):
        cells = (f"{name} {cell}" for name, cell in zip(names, line.cells, strict=True) if cell)
        talk.line(f"{line.label}: {'; '.join(cells)}.")
    return session


def _take_turn(talk: Talk, session: GameSession) -> None:
    state = session.state
    talk.table(session.view)
    on_offer = dict(zip(_LETTERS, offers(state), strict=False))
    for letter, offer in on_offer.items():
        talk.line(f"Type {letter} for: {offer.label}.")
    while True:
        word = fold(
            talk.ask("Declare, or type pass" if state.phase == "declare" else "Which card?")
        )
        if word == "undo":
            session.undo()
            return
        if word in on_offer:
            session.act(on_offer[word].action)
            return
        if word in ("hint", "h"):
            from tutor.coach.advice import advise

            talk.line(advise(view(state)).hint)
            continue
        try:
            verdict = ask(state, _as_action(state, word))
        except InputError as error:
            talk.line(f"{error.cause}.")
            continue
        if verdict.action:
            session.act(verdict.action)
            return
        talk.line(say(verdict))


def _as_action(state: State, word: str) -> str:
    if word.partition(" ")[0] in ("play", "declare", "pass", "exchange"):
        return word
    declaring = state.phase == "declare" or len(read_mentions(word)) > 1
    return f"{'declare' if declaring else 'play'} {word}"
