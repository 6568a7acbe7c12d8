"""What the coach has already said in a deal, so that it gives news and does not repeat itself."""

from tutor.coach.advice import Advice
from tutor.coach.hint import Hint
from tutor.coach.news import news
from tutor.coach.phrases import action_message
from tutor.coach.story import tempting_error
from tutor.engine import Action, Message, View, message
from tutor.engine.cards import sign

MOST_UNASKED, MOST_PRAISE = 4, 2
RECENT_HINTS = 4


class Commentary:
    """For one deal."""

    def __init__(self) -> None:
        self._news_told: set[tuple[str, str]] = set()
        self._hints: dict[View, Hint] = {}
        self._unasked = self._praised = 0

    def hint(self, advice: Advice) -> Hint:
        """The hint, cut short if a recent one made its point, or owning up to a change of plan."""
        hint, seen = advice.hint, advice.seen
        earlier = [each for position, each in self._hints.items() if position != seen]
        self._hints[seen] = hint
        heard = sum(each.point == hint.point for each in earlier[-RECENT_HINTS:])
        if hint.parting and earlier and earlier[-1].keeps == sign(hint.cards[0]):
            return hint._replace(text=hint.parting)
        if heard and hint.reminders:
            return hint._replace(text=hint.reminders[(heard - 1) % len(hint.reminders)])
        return hint

    def news(self, before: View, now: View) -> tuple[Message | None, bool]:
        """What has changed and is still untold, and whether there is room to say it unasked."""
        found = news(before, now)
        if not found or (key := (found.code, found.argument("shape").name)) in self._news_told:
            return None, False
        self._news_told.add(key)
        # The last place is kept for a death, which changes a hand's play the most.
        room = self._unasked < MOST_UNASKED - (".dead" not in found.code)
        self._unasked += room
        return found, room

    def praise(self, advice: Advice, action: Action) -> Message | None:
        """For a good card found without a hint, where the natural one was a clear error."""
        hinted = advice.seen in self._hints
        if hinted or self._praised == MOST_PRAISE or not (error := tempting_error(advice, action)):
            return None
        self._praised += 1
        move, rival = (action_message(advice.state, a, "doing") for a in (action, error.action))
        return message(f"news.praise.{self._praised}", move=move, rival=rival)
