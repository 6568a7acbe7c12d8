"""Where a learner stands on the ladder of opponents, and which level to suggest next.

It is worked out from the results of their saved games, so nothing else needs to be kept.
"""

from collections import Counter
from typing import NamedTuple

from tutor.app.play.session import GameSession
from tutor.engine import Message, message
from tutor.players.roster import LEVELS, NEAREST_LEVEL
from tutor.store import games, settings
from tutor.store.profiles import Profile

WINS_NEEDED = 2
"""One game can be won by luck."""
_GAMES_COUNTED = 100
_CHOSEN = "play.strength"
"""The setting that holds the opponent last dealt against."""
_SUGGESTED = "play.suggested"
"""The setting that holds the highest level earned by then. Each is suggested only once."""


class Standing(NamedTuple):
    level: str
    """The player to suggest, such as `level-2`."""
    is_new: bool
    """Whether it has been earned since the last game began."""
    wins: int
    """The games won against it."""
    earned: str
    """The highest level that has been earned."""

    @property
    def news(self) -> Message:
        """What has been earned, or what it takes to go up."""
        number = number_of(self.level)
        if self.is_new:
            return message("game.ladder.earned", level=number, below=number - 1, wins=WINS_NEEDED)
        if self.level == LEVELS[-1]:
            return message("game.ladder.top")
        if number < number_of(self.earned):
            return message("game.ladder.beaten", level=number_of(self.earned))
        left = WINS_NEEDED - self.wins
        return message(f"game.ladder.{'one' if left == 1 else 'more'}", wins=left, level=number + 1)


def number_of(level: str) -> int:
    return LEVELS.index(level) + 1


def title_of(player: str) -> str:
    """As it is shown, such as "Level 2"."""
    return player.replace("-", " ").capitalize()


def as_level(player: str) -> str:
    """The level that plays most like any named player."""
    return player if player in LEVELS else NEAREST_LEVEL.get(player, LEVELS[0])


def beaten_in(session: GameSession) -> str:
    """The computer player whom a lone learner has beaten in this game, if they have."""
    won = not (session.hot_seat or session.one_deal) and session.viewer in session.state.winners
    return next(filter(None, session.players), "") if won else ""


def standing(profile: Profile, level: str = "") -> Standing:
    """With `level`, or else the one to suggest: any newly earned, or else the last played."""
    wins = Counter(as_level(each) for each in games.opponents_beaten(profile, _GAMES_COUNTED))
    beaten = [number_of(each) for each in LEVELS[:-1] if wins[each] >= WINS_NEEDED]
    earned = LEVELS[max(beaten, default=0)]
    last, told = (as_level(settings.get(profile, key, "")) for key in (_CHOSEN, _SUGGESTED))
    is_new = number_of(earned) > max(number_of(last), number_of(told))
    level = level or (earned if is_new else last)
    return Standing(level, is_new and level == earned, wins[level], earned)


def suggested_level(profile: Profile) -> str:
    """The name of the opponent that suits the learner now."""
    return standing(profile).level


def remember(profile: Profile, level: str) -> None:
    """A game has begun against this level."""
    settings.put(profile, _SUGGESTED, standing(profile).earned)
    settings.put(profile, _CHOSEN, level)
