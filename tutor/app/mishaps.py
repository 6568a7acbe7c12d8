"""Something went wrong: finding the law for a mishap, and marking its fine."""

from functools import partial

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.scene import Listing, Option, Scene
from tutor.app.scores import saves
from tutor.app.scores.awards import Award
from tutor.app.scores.keeper import ScoreKeeper
from tutor.app.scores.saves import PastGame
from tutor.app.scores.sheet import Mark, Sheet
from tutor.engine import InputError, message
from tutor.reference.laws import Law, Remedy, find_law, law_text, laws_for, load_laws
from tutor.text import say
from tutor.text.english import when
from tutor.text.markdown import literal

_TITLE = "Something went wrong"
_PORTLAND = "portland"
_DESCRIBE = Option("describe", "Describe it", "d")


def open_mishap(learner: Learner, argument: str) -> Activity:
    if argument == _PORTLAND:
        return Mishaps(learner, portland=True)
    law = find_law(argument.removeprefix(f"{_PORTLAND}/"))
    return Mishap(learner, law.by_portland if argument.startswith(f"{_PORTLAND}/") else law)


class Mishaps(Activity):
    def __init__(self, learner: Learner, portland: bool = False) -> None:
        """With `portland`, the rulings are the Portland Club's, for games with a rubicon."""
        self._learner, self._portland = learner, portland
        # The code has no law on what cannot happen in those games, such as a false claim.
        self._laws = [
            law for law in load_laws().values() if not portland or law.by_portland.remedy.law
        ]
        self._likely: list[Law] = []

    def draw(self) -> Scene:
        return Listing(
            _TITLE,
            text=say(
                message("law.several" if self._likely else "law.choose"),
                message("law.by_portland") if self._portland else None,
            ),
            options=tuple(Option(law.id, law.mishap) for law in self._likely or self._laws),
            tools=(_DESCRIBE,),
        )

    def choose(self, option: str) -> None:
        if option == _DESCRIBE.id:
            self.prompt("What happened?", say(message("law.describe")), "", self._described)
        else:
            name = f"{_PORTLAND}/{option}" if self._portland else option
            self.open(open_mishap(self._learner, name), f"mishap:{name}")

    def back(self) -> None:
        if self._likely:
            self._likely = []
        else:
            self.leave()

    def _described(self, description: str) -> None:
        likely = [law for law in laws_for(description) if law in self._laws]
        if not likely:
            raise InputError(say(message("law.unknown")))
        self._likely = likely if len(likely) > 1 else []
        if len(likely) == 1:
            self.choose(likely[0].id)


class Mishap(Activity):
    def __init__(self, learner: Learner, law: Law) -> None:
        self._learner, self._law = learner, law

    def draw(self) -> Scene:
        fined = self._law.fined
        fine = (Option("fine", say(message("law.fine", points=fined.fine))),) if fined else ()
        return Listing(self._law.mishap, _TITLE, text=law_text(self._law), options=fine)

    def choose(self, option: str) -> None:
        in_play = {str(game.version.id): game for game in self._in_play()}
        if not in_play:
            self.warn(say(message("law.no_sheet")))
        elif len(in_play) == 1:
            self._ask_who(*in_play.values())
        else:
            sheets = (
                Option(key, when(game.updated), detail=game.summary)
                for key, game in in_play.items()
            )
            question = say(message("law.which_sheet"))
            self.offer("", question, sheets, lambda key: self._ask_who(in_play[key]))

    def _in_play(self) -> list[PastGame]:
        """The unfinished two-handed games that are scored in points."""
        found = []
        for game in saves.past_games(self._learner.profile):
            try:
                sheet = game.open()
            except InputError:  # The list of sheets says what is wrong with it.
                continue
            if len(sheet.names) == 2 and sheet.rules.target and not sheet.finished:
                found.append(game)
        return found

    def _ask_who(self, game: PastGame) -> None:
        fined, sheet = self._law.fined, game.open()
        assert fined, "only a law with a fine offers one"
        question = say(message("law.offender", book=literal(fined.book), points=fined.fine))
        players = (Option(str(seat), name) for seat, name in enumerate(sheet.names))
        self.offer("", question, players, partial(self._mark, game, sheet, fined))

    def _mark(self, game: PastGame, sheet: Sheet, fined: Remedy, offender: str) -> None:
        (opponent,) = sheet.seating.opponents(int(offender))
        keeper = ScoreKeeper(self._learner, sheet, game.version)
        keeper.add(Mark(opponent, Award("other", "Opponent's fine", fined.fine)))
        self.open(keeper)
