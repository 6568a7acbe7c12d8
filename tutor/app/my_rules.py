"""`my-rules`: choosing the profile's rules, and the five questions that make a house set."""

from typing import Any, NamedTuple

from tutor.app import rule_sets
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.rule_sets import RuleSet
from tutor.app.scene import CardRow, Listing, Option, Scene
from tutor.app.table import shown
from tutor.engine import message
from tutor.engine.cards import SPADES
from tutor.engine.notation import read_cards
from tutor.games import DEFAULT_GAME, Game, all_games, load_game, with_options
from tutor.games.catalogue import rules_in_force
from tutor.text import say
from tutor.text.markdown import literal

QUESTIONS_ROUTE = "my-rules:new"
_FAMILY_WAY, _OTHER_WAY = "usual", "other"


class MyRules(Activity):
    """Choosing a set makes it the profile's own, and goes back."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self._own = learner.rules

    def draw(self) -> Scene:
        usable = [each for each in rule_sets.choices(self.learner.profile) if each.can_be_own]
        usable.sort(key=lambda each: each.key != self._own.key)
        ask = Option(QUESTIONS_ROUTE, "My table's own rules", detail="Five quick questions")
        return Listing(
            "My rules",
            text=say(message("house.mine.about", name=literal(self._own.label))),
            options=(*map(_described, usable), ask),
            tools=(Option("send", "Send my rules", "t"),),
        )

    def choose(self, option: str) -> None:
        if option == QUESTIONS_ROUTE:
            self.go(option)
        elif option == "send":
            from tutor.app.sending.send import rules_route

            self.go(rules_route(self._own.game))
        else:
            adopt(self, self.learner, rule_sets.find(self.learner.profile, option))
            self.leave()

    def resume(self) -> None:
        """If the questions have made new rules, there is nothing left to choose."""
        if self.learner.rules != self._own:
            self.leave()


def _described(rule_set: RuleSet) -> Option:
    named = rule_set.key.startswith(rule_sets.PREFIX)
    about = rule_sets.summary(rule_set) if named else say(message(f"house.mine.of.{rule_set.key}"))
    return Option(rule_set.key, rule_set.label, detail=about)


def adopt(activity: Activity, learner: Learner, rule_set: RuleSet) -> None:
    rule_sets.make_own(learner.profile, rule_set)
    activity.tell(say(message("house.mine.now", name=rule_set.label)))


class Question(NamedTuple):
    """A point on which tables differ. Its words are in `house.toml`, under its first rule."""

    rules: tuple[str, ...]
    """The rules that the answer settles."""
    cards: str
    """Those to look at, with spades as trumps."""
    labels: tuple[str, ...]

    def answers(self) -> dict[str, dict[str, Any]]:
        """The family's way, and the other way that its data offers."""
        family = load_game()
        usual, other = rules_in_force(family.rules), {s.key: s.value for s in family.switches}
        return {
            _FAMILY_WAY: {key: usual[key] for key in self.rules},
            _OTHER_WAY: {key: other[key] for key in self.rules},
        }


QUESTIONS = (
    Question(("bezique_cards",), "QS JD QC JH", ("pair 1", "pair 1", "pair 2", "pair 2")),
    Question(("end_play",), "KH AH 7H", ("led", "yours", "yours")),
    Question(("seven_exchange", "seven_played"), "7S AS", ("yours", "turn-up")),
    Question(("last_trick_at",), "AD 8D", ("wins", "loses")),
    Question(("four_tens",), "10S 10H 10C 10D", ("yours",) * 4),
)


def game_for(answers: list[str]) -> Game:
    """The rules that the answers give. The rest are the family's or the books', as is nearer."""
    settled: dict[str, Any] = {}
    for question, answer in zip(QUESTIONS, answers, strict=True):
        settled |= question.answers()[answer]
    bases = (each for each in all_games() if DEFAULT_GAME in (each.id, each.variant_of))
    games = (with_options(each.id, settled) for each in bases)
    return min(games, key=lambda game: sum(each.rules[0] in game.switched for each in QUESTIONS))


class FiveQuestions(Activity):
    """One question to a screen, and then the rules that they make. Back undoes an answer."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self._answers: list[str] = []
        self._sets = rule_sets.sets(learner.profile)

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return {"answers": " ".join(self._answers) or None}

    def fill(self, field: str, value: str) -> None:
        ways = (each for each in value.split() if each in (_FAMILY_WAY, _OTHER_WAY))
        self._answers = list(ways)[: len(QUESTIONS)]

    def draw(self) -> Scene:
        number = len(self._answers)
        if number == len(QUESTIONS):
            return self._result()
        question = QUESTIONS[number]
        key, other = question.rules[0], with_options(DEFAULT_GAME, question.answers()[_OTHER_WAY])

        def words(part: str) -> str:
            return say(message(f"house.ask.{key}.{part}", rules=other.rules))

        return Listing(
            "Your table",
            f"Question {number + 1} of {len(QUESTIONS)}",
            rows=(CardRow(shown(read_cards(question.cards), SPADES), question.labels),),
            text=words("question"),
            options=tuple(Option(way, words(way)) for way in (_OTHER_WAY, _FAMILY_WAY)),
            numbered=True,
        )

    def _result(self) -> Scene:
        game = game_for(self._answers)
        same = message("house.ask.same", game=load_game(game.id).name)
        return Listing(
            "Your table",
            text=rule_sets.changes(game) or say(same),
            options=(
                Option("own", "Make these my rules"),
                Option("save", "Only save them"),
                Option("switches", "See every switch", detail="Scores, the target and more"),
            ),
        )

    def choose(self, option: str) -> None:
        if len(self._answers) < len(QUESTIONS):
            self._answers.append(option)
        elif option == "switches":
            from tutor.app.house_rules import RulesEditor

            self.open(RulesEditor(self.learner.profile, start=game_for(self._answers)))
        else:
            name = rule_sets.suggested_name(self.learner.profile)
            question = say(message("house.name"))
            self.prompt("", question, name, lambda typed: self._save(typed, own=option == "own"))

    def _save(self, name: str, own: bool) -> None:
        saved = rule_sets.save(self.learner.profile, name, game_for(self._answers))
        if own:
            adopt(self, self.learner, saved)
        self.leave()

    def back(self) -> None:
        if self._answers:
            self._answers.pop()
        else:
            self.leave()

    def resume(self) -> None:
        """If the switches were saved, this is done too."""
        if rule_sets.sets(self.learner.profile) != self._sets:
            self.leave()
