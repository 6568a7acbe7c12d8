"""What the coach has already said in a deal, so that it gives news and does not repeat itself."""

from collections import deque
from collections.abc import Hashable

from tutor.coach.advice import Advice
from tutor.coach.hint import Hint
from tutor.coach.news import news
from tutor.coach.phrases import action_message
from tutor.coach.story import tempting_error
from tutor.engine import Action, Message, View, message

MOST_UNASKED, MOST_PRAISE = 4, 2
RECENT_HINTS = 4


class Commentary:
    """For one deal."""

    def __init__(self) -> None:
        self._news_told: set[tuple[str, str]] = set()
        self._recent: deque[tuple[View, Hashable]] = deque(maxlen=RECENT_HINTS)
        self._unasked = self._praised = 0

    def hint(self, advice: Advice) -> Hint:
        """The hint, cut short if a recent one for another position made the same point."""
        hint = advice.hint
        heard = sum(point == hint.point and seen != advice.seen for seen, point in self._recent)
        if (advice.seen, hint.point) not in self._recent:
            self._recent.append((advice.seen, hint.point))
        if not (heard and hint.reminders):
            return hint
        return hint._replace(text=hint.reminders[(heard - 1) % len(hint.reminders)])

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
        hinted = any(seen == advice.seen for seen, _ in self._recent)
        if hinted or self._praised == MOST_PRAISE or not (error := tempting_error(advice, action)):
            return None
        self._praised += 1
        move, rival = (action_message(advice.state, a, "doing") for a in (action, error.action))
        return message(f"news.praise.{self._praised}", move=move, rival=rival)
