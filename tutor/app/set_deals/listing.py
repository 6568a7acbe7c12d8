"""The list of set deals, a level at a time."""

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.scene import Listing, Option, Scene
from tutor.engine import message
from tutor.puzzles.set_deals import LEVELS, SetDealEntry, set_deals
from tutor.store import drills
from tutor.store.drills import Tries
from tutor.store.profiles import Profile
from tutor.text import say


def name_of(entry: SetDealEntry) -> str:
    return say(message("set_deal.name", level=entry.level, number=entry.number))


def unsolved(profile: Profile, after: SetDealEntry | None = None) -> list[SetDealEntry]:
    """In order, from the one that follows `after` and round again, but without that one."""
    tries, entries = drills.all_tries(profile), list(set_deals().values())
    if after:
        entries = entries[after.place + 1 :] + entries[: after.place]
    return [each for each in entries if not tries.get(each.id, Tries()).solved_at]


class SetDeals(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self._level = next((each.level for each in unsolved(learner.profile)), LEVELS[0])

    def draw(self) -> Scene:
        tries, left = drills.all_tries(self.learner.profile), unsolved(self.learner.profile)
        entries = [each for each in set_deals().values() if each.level == self._level]
        waiting = [each for each in left if each.level == self._level]
        onward = [
            Option(f"set-deal:{e.id}", "Next unsolved", detail=name_of(e)) for e in waiting[:1]
        ]
        deals = (
            Option(f"set-deal:{each.id}", name_of(each), detail=_standing(each, tries.get(each.id)))
            for each in entries
        )
        counts = {"solved": len(entries) - len(waiting), "total": len(entries)}
        return Listing(
            "Set deals",
            say(message("set_deal.level", level=self._level, **counts)),
            text=say(message("set_deal.about")),
            options=(*onward, *deals),
            tools=tuple(Option(f"level-{n}", f"Level {n}", str(n)) for n in LEVELS),
        )

    def choose(self, option: str) -> None:
        if option.startswith("level-"):
            self._level = int(option.removeprefix("level-"))
        else:
            self.go(option)


def _standing(entry: SetDealEntry, tries: Tries | None) -> str:
    if not (tries and tries.solved_at):
        code = "set_deal.standing.tried" if tries else "set_deal.standing.new"
    elif tries.helped:
        code = "set_deal.standing.helped"
    else:
        code = "set_deal.standing.first" if tries.solved_at == 1 else "set_deal.standing.later"
    return say(message(code, tricks=entry.tricks, attempt=tries.solved_at if tries else 0))
