"""Print what a newcomer is shown by the short course, and table situations to test a reader on.

    python scripts/course_sheet.py                         every screen, and the counts
    python scripts/course_sheet.py --situations 7          thirty situations
    python scripts/course_sheet.py --situations 7 --answers

The newcomer is always right, and follows the guide. A word is anything between spaces that has a
letter or a figure in it. Keys are counted as the app takes them: a number reaches a card.
"""

import argparse
import io
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.table_situations import situations
from tutor.app import rule_sets
from tutor.app.activity import Activity, outcome_of
from tutor.app.home import Home
from tutor.app.learner import Learner
from tutor.app.lessons.player import LessonActivity
from tutor.app.play.lesson_deal import GuidedGame
from tutor.app.routes import open_route
from tutor.app.scene import Choose, Command, Pick, Resume, Scene
from tutor.frontends.plain.descriptions import cards_in
from tutor.frontends.plain.talk import Talk
from tutor.games import Game, game_of, load_game
from tutor.lessons.guide import tip_for
from tutor.store.store import Store
from tutor.work import ignore_progress

WORDS_A_MINUTE, SECONDS_A_KEY = 150, 2


class Shown(NamedTuple):
    part: str
    """`menus`, `lessons`, `deal`, `real cards`, `test` or `crib`."""
    scene: Scene
    teaching: str
    """Its words that are new on this screen, less a game's report of the cards played."""
    keys: int
    """Those pressed to leave it."""


def words_in(markdown: str) -> int:
    text = re.sub(r"\]\([^)]*\)", "", markdown)
    return sum(any(map(str.isalnum, word)) for word in text.split())


def _keys(scene: Scene, command: Command) -> int:
    if not isinstance(command, Pick):
        return 1  # Enter, or the option's own key
    if command.selected:
        return 2 * len(command.cards) + 1
    allowed = [card.id for card in scene.pickable if not card.dimmed]
    return 1 if command.cards[0] == (allowed[0] if scene.cursor is None else scene.cursor) else 2


def _settled(activity: Activity, scene: Scene) -> Scene:
    while scene.work:
        scene = activity.finish(activity.job, outcome_of(activity.job, ignore_progress))
    return scene


def as_guided(game: GuidedGame) -> Command:
    """The move of a learner who is always right."""
    state = game.session.state
    tip = game.tip or tip_for(state)
    if game.scene().stage == "asking":
        return Pick(tip.action.cards, selected=True)
    return Pick((tip.offer.cards if tip.offer else tip.action.cards)[:1])


def _deal(game: GuidedGame) -> Iterator[Shown]:
    scene = _settled(game, game.scene())
    while not scene.effects:
        state = game.session.state
        command = Choose(scene.options[0].id) if state.over else as_guided(game)
        notes = [] if scene.stage == "count" else [note.text for note in game.notes]
        ending = game_of(state.rules).entries["end_play"].text
        told = [*notes, ending if ending in scene.text else "", scene.prompt]
        yield Shown("deal", scene, " ".join(told), _keys(scene, command))
        scene = _settled(game, game.send(command))


def _course(lesson: LessonActivity) -> Iterator[Shown]:
    """Up to the verdict of the closing test."""
    scene, part, before = lesson.scene(), "lessons", ("", 0)
    while True:
        run = lesson.session
        part = "test" if run.lesson.test else part
        answer = scene.options[0].id if run.done else run.task.solution()
        assert answer is not None
        command = Choose(answer) if isinstance(answer, str) else Pick(answer, len(answer) > 1)
        told = f"{scene.text if (scene.text, run.index) != before else ''} {scene.prompt}"
        yield Shown(part, scene, told, _keys(scene, command))
        if run.over and run.lesson.test:
            return
        before = scene.text, run.index
        scene = _settled(lesson, lesson.send(command))
        if scene.effects and isinstance(lesson.child, GuidedGame):
            yield from _deal(lesson.child)
            scene, part = lesson.send(Resume()), "real cards"


def walk(answer: int = 0, seed: int = 0, rules: Game | None = None) -> list[Shown]:
    """Every screen from launch to the crib, given this answer to the first question."""
    learner = Learner(Store.in_memory())
    if rules:
        rule_sets.make_own(learner.profile, rule_sets.keep(learner.profile, rules.name, rules))
    home = Home(learner).scene()
    start = open_route(learner, home.options[0].id).scene()
    lesson = open_route(learner, start.options[answer].id)
    assert isinstance(lesson, LessonActivity)
    lesson.session.rng = random.Random(f"course {seed}")
    shown = [Shown("menus", home, "", 1), Shown("menus", start, start.text, 1), *_course(lesson)]
    crib = open_route(learner, "crib").scene()
    return [*shown, Shown("crib", crib, crib.text, 0)]


def steps_in(shown: list[Shown]) -> int:
    steps = (each.scene for each in shown if each.scene.kind == "lessons.player")
    return len({(scene.title, scene.number) for scene in steps if scene.total})


def before_the_deal(shown: list[Shown]) -> list[Shown]:
    return shown[: [each.part for each in shown].index("deal")]


def minutes(shown: list[Shown]) -> float:
    """An estimate, for a slow reader."""
    seconds = sum(SECONDS_A_KEY * each.keys for each in shown)
    return sum(words_in(each.teaching) for each in shown) / WORDS_A_MINUTE + seconds / 60


def to_the_count(shown: list[Shown]) -> list[Shown]:
    """Up to the end of the whole deal."""
    return shown[: max(n for n, each in enumerate(shown) if each.part == "deal") + 1]


def _counts(shown: list[Shown]) -> Iterator[str]:
    first = before_the_deal(shown)
    words, keys = sum(words_in(each.teaching) for each in first), sum(e.keys for e in first)
    yield f"From launch to the whole deal: {steps_in(first)} steps, {words} words, {keys} keys"
    for part in dict.fromkeys(each.part for each in shown):
        screens = [each for each in shown if each.part == part]
        words, keys = sum(words_in(e.teaching) for e in screens), sum(e.keys for e in screens)
        yield f"  {part}: {len(screens)} screens, {words} words, {keys} keys"
    deal = [each for each in shown if each.part == "deal"]
    report = sum(words_in(f"{e.scene.text} {e.scene.prompt}") - words_in(e.teaching) for e in deal)
    yield f"  besides, the deal's report of the cards played, and its count: {report} words"
    yield f"Minutes to the end of the deal: {minutes(to_the_count(shown)):.1f}"
    yield f"Minutes to the end of the test: {minutes(shown[:-1]):.1f}"


def _print_screens(shown: list[Shown], talk: Talk) -> None:
    last = Scene("", "")
    for number, (_, scene, _, _) in enumerate(shown, start=1):
        talk.line(f"--- Screen {number}: {'. '.join(filter(None, (scene.title, scene.subtitle)))}")
        same = (scene.text, scene.subtitle) == (last.text, last.subtitle)
        if (scene.table, scene.rows) != (last.table, last.rows):
            for line in filter(None, cards_in(scene)):
                talk.line(f"[{line}]")
        for text in filter(None, ("" if same else scene.text, scene.prompt)):
            talk.say(text)
        if scene.options:
            labels = (": ".join(filter(None, (o.label, o.detail))) for o in scene.options)
            talk.line(f"Choices: {' | '.join(labels)}")
        talk.say()
        last = scene


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--situations", type=int, metavar="SEED")
    parser.add_argument("--answers", action="store_true", help="the engine's, to the situations")
    parser.add_argument("--game", default="bezique", help="or bezique-standard")
    args = parser.parse_args()
    talk = Talk(reader=io.StringIO())
    if args.situations is not None:
        for number, each in enumerate(situations(args.situations), start=1):
            talk.line(f"{number}. {each.answer if args.answers else each.question}")
    elif args.answers:
        parser.error("--answers needs --situations SEED")
    else:
        shown = walk(rules=load_game(args.game))
        _print_screens(shown, talk)
        print("\n".join(_counts(shown)))


if __name__ == "__main__":
    main()
