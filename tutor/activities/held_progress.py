"""Progress that a browser holds, and what the learner is told when it cannot."""

from tutor.activities.learner import Learner
from tutor.engine import message
from tutor.progress import database
from tutor.progress.images import ImageStore
from tutor.words import say


class HeldProgress:
    def __init__(self) -> None:
        self.store = ImageStore()

    def learner(self) -> Learner:
        return Learner(self.store)

    def follow(self, image: bytes) -> bool:
        """Take up a saved image. False if it is damaged, and is to be put aside."""
        try:
            self.store.follow(bytes(image))
        except database.NewerFormatError:
            self.store.report(say(message("browser.newer")), blind=True)
        except database.FAULTS:
            self.store.notify(say(message("browser.damaged")))
            return False
        return True

    def not_saved(self, full: bool) -> None:
        self.store.report(say(message("browser.full" if full else "browser.blocked")))
