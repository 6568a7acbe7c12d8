"""A store for a place with no files, such as a browser, which keeps it as one string of bytes."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from tutor.progress import database
from tutor.progress.mirror import Statement, replay
from tutor.progress.store import Store, Transaction


class ImageStore(Store):
    """It lives in memory. Its keeper saves the `image`, and has it `follow` any newer one."""

    def __init__(self) -> None:
        super().__init__(None)
        self._unsaved: list[Statement] = []
        self._trouble, self._blind, self._openings = "", False, 0

    @property
    def trouble(self) -> str:
        return self._trouble

    @property
    def blind(self) -> bool:
        return self._blind

    @property
    def openings(self) -> int:
        return self._openings

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with super().transaction() as transaction:
            statements = self._running
            yield transaction
        if not transaction.inner:
            self._unsaved += statements or ()

    def image(self) -> bytes | None:
        """What there is to save. None if nothing has changed, or if saving would do harm."""
        return self._memory.serialize() if self._unsaved and not self._blind else None

    def saved(self) -> None:
        self._unsaved.clear()
        self.report("")

    def follow(self, image: bytes) -> None:
        """Take up what another copy of the app has saved, and make the unsaved changes to that.

        Raises one of `database.FAULTS`, and then nothing has changed.
        """
        with closing(database.from_image(image)) as newer:
            replay(newer, self._unsaved)
            newer.backup(self._memory)
        self._openings += 1

    def report(self, trouble: str, *, blind: bool = False) -> None:
        """Tell the user once why changes are not being kept. With `blind`, none ever will be."""
        if trouble and trouble != self._trouble:
            self.notify(trouble)
        self._trouble, self._blind = trouble, self._blind or blind
