"""How far the learner has got with the counting drill and the set deals."""

import time
from typing import NamedTuple

from tutor.progress.profiles import Profile


class Tries(NamedTuple):
    """At one set deal."""

    tries: int = 0
    solved_at: int = 0
    """The try at which it was first solved, or 0."""
    helped: bool = False
    """Whether a hint or the plan was shown before it was solved."""


def level(profile: Profile, drill: str) -> int:
    query = "SELECT level FROM drills WHERE profile = ? AND id = ?"
    return next((int(row["level"]) for row in profile.store.read(query, (profile.id, drill))), 1)


def set_level(profile: Profile, drill: str, reached: int) -> None:
    with profile.transaction() as db:
        db.execute(
            "INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?)",
            (profile.id, drill, reached, time.time()),
        )


def all_tries(profile: Profile) -> dict[str, Tries]:
    rows = profile.store.read("SELECT * FROM set_deals WHERE profile = ?", (profile.id,))
    return {row["id"]: Tries(row["tries"], row["solved_at"], bool(row["helped"])) for row in rows}


def note(
    profile: Profile, deal: str, *, tried: bool = False, solved: bool = False, helped: bool = False
) -> Tries:
    """Add to what is known of a set deal. Once it is solved, nothing changes."""
    with profile.transaction() as db:
        known = all_tries(profile).get(deal, Tries())
        if not known.solved_at:
            tries = known.tries + tried
            known = Tries(tries, max(tries, 1) if solved else 0, known.helped or helped)
            db.execute(
                "INSERT OR REPLACE INTO set_deals VALUES (?, ?, ?, ?, ?, ?)",
                (profile.id, deal, known.tries, known.solved_at, int(known.helped), time.time()),
            )
    return known
