"""Which rules a learner has met, in a lesson or in a game, and so need not be told again."""

from tutor.app.lessons.course_progress import is_finished
from tutor.games import Game, load_game, topics
from tutor.games.wording import has_rule
from tutor.lessons.outline import Outline, outlines
from tutor.store import lessons
from tutor.store.profiles import Profile


def rule_code(game: Game, key: str) -> str:
    """What is stored once a rule is explained. A game in which it differs explains it again."""
    topic, entry = topics()[key], game.entries[key]
    value = topic.write(entry.value) if entry.present else "off"
    # Some rules mean something else when another rule is in force.
    changed_by = [
        k for k, words in topic.where.items() if "short" in words and has_rule(game.rules, k)
    ]
    return ":".join([key, str(value), *changed_by]).casefold()  # An import folds the case.


def taught_by(lesson: Outline, game: Game | None = None) -> set[str]:
    """The codes of a lesson's rules, by default in the game that it names."""
    return {rule_code(game or load_game(lesson.game), key) for key in lesson.teaches}


def note_taught(profile: Profile, lesson: str, game: Game) -> None:
    """Record a bundled lesson as taken under this game's rules, and not those that it names."""
    if outline := outlines().get(lesson):
        lessons.meet(profile, {*taught_by(outline, game), _taken(outline)})


def _taken(lesson: Outline) -> str:
    return f"lesson:{lesson.id}"


def rules_met(profile: Profile) -> set[str]:
    """The codes of the rules that have been explained, or taught by a finished lesson."""
    progress = lessons.load(profile)
    met = {code.casefold() for code in progress.met}
    for lesson in outlines().values():
        if is_finished(progress, lesson) and _taken(lesson) not in met:
            met |= taught_by(lesson)
    return met
