"""A hint as a scene carries it: the words, and when asked again the costs and the combinations."""

from typing import NamedTuple

from tutor.analysis.hopes import Hope
from tutor.app.activity import Activity
from tutor.app.scene import Cost, Markdown
from tutor.app.table import ShownCard, shown
from tutor.coach.advice import Advice, Assessment
from tutor.coach.hint import Hint
from tutor.coach.phrases import odds
from tutor.engine import Message, View, message, play
from tutor.engine.cards import RANK_LETTERS, code, face_of, in_order, rank_of, sign
from tutor.text import say
from tutor.text.markdown import literal

_READY = message("coach.odds.ready")


class CardCost(NamedTuple):
    card: int
    figure: str
    """`best`, or the points given up, such as `−12`."""


class Prospect(NamedTuple):
    """A combination in the making: the learner's plan, or an opponent's threat."""

    threat: bool
    name: str
    points: int
    held: tuple[ShownCard, ...]
    missing: tuple[str, ...]
    """A label for each gap: `Q♦`, or `A` where any suit will do."""
    odds: str
    """Of getting the missing cards in time, such as `about 1 in 4`. Or `ready`."""


class HintDetail(NamedTuple):
    """For a front end that draws. The scene's prompt says the same in sentences."""

    text: Markdown
    """Shown in place of the prompt."""
    costs: tuple[CardCost, ...]
    prospects: tuple[Prospect, ...]


def figure(advice: Advice, choice: Assessment) -> str:
    return "best" if choice is advice.best else cost_text(choice.cost)


def cost_text(cost: float) -> str:
    """What a choice gives up, in whole points."""
    return f"−{cost:.0f}" if cost >= 0.5 else "0"


def first_hint(hint: Hint) -> str:
    return say(message("game.coach.hint", hint=literal(hint.text)))


def _with_maxim(advice: Advice) -> str:
    hint = advice.hint
    link = message("game.coach.maxim", maxim=hint.maxim, lesson=hint.lesson)
    return f"{first_hint(hint)} {say(link)}" if hint.lesson else first_hint(hint)


def in_sentences(advice: Advice) -> str:
    """The hint, with all that `detail` draws."""
    others = (f"{each.text} ({each.cost:.0f})" for each in advice.choices[1:])
    basis = "game.coach.others.exact" if advice.exact else "game.coach.others.estimate"
    costs = message(basis, choices=literal(", ".join(others))) if advice.choices[1:] else None
    return "\\\n".join(filter(None, (_with_maxim(advice), literal(advice.outlook), say(costs))))


def show_every_choice(activity: Activity, advice: Advice, title: str = "Every choice") -> None:
    costs = tuple(
        Cost(each.text, tuple(map(code, each.action.cards)), figure(advice, each), each.why)
        for each in advice.choices
    )
    activity.show_page(title, literal(f"{advice.outlook} {advice.basis}".strip()), costs)


def detail(advice: Advice) -> HintDetail:
    plays = [each for each in advice.choices if each.action.kind == "play"]
    own = {each.action.cards[0]: each for each in plays}
    # Of two copies that are alike, only one is listed as a choice.
    costs = (
        CardCost(card, figure(advice, own.get(card) or advice.choice(play(card))))
        for card in advice.seen.hand
        if face_of(card) in map(face_of, own)
    )
    prospects = (
        prospect_of(advice.seen, hope, seat != advice.seen.seat, odds(hope.chance))
        for seat, hope in advice.prospects
    )
    return HintDetail(_with_maxim(advice), tuple(costs), tuple(prospects))


def prospect_of(seen: View, hope: Hope, threat: bool, note: Message) -> Prospect:
    gaps = (RANK_LETTERS[rank_of(face)] if hope.any_suit else sign(face) for face in hope.missing)
    held, said = shown(in_order(hope.held), seen.trump), note if hope.missing else _READY
    return Prospect(threat, hope.shape.name, hope.shape.points, held, tuple(gaps), say(said))
