"""The coach's part in a game: a hint when asked, and a word before a blunder."""

from tutor.coach.advice import MISTAKE, Advice, advise
from tutor.engine import Action, State, legal_actions, view
from tutor.players.appraisal import QUICK, appraise
from tutor.work import Watch, unwatched


def hint(state: State, watch: Watch = unwatched) -> Advice:
    return advise(view(state), watch=watch)


def warning(state: State, action: Action, watch: Watch = unwatched) -> str | None:
    """Why `action`, as `legal_actions` lists it, is a clear blunder, if it is.

    A quick look lets nearly every move through without a wait. Only what it suspects gets the
    full look, which has the last word, so that a warning never contradicts a hint.
    """
    if len(legal_actions(state)) < 2:
        return None
    seen = view(state)
    glance = appraise(seen, QUICK, watch)
    if max(map(glance.merit, glance.parts)) - glance.merit(action) < MISTAKE:
        return None
    return advise(seen, watch=watch).warning(action)
