"""The screens for house rules: the list of named sets, and the editor of one set's switches."""

from functools import partial

from tutor.app import rule_sets
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.my_rules import QUESTIONS_ROUTE, adopt
from tutor.app.rule_sets import RuleSet
from tutor.app.scene import Field, Listing, Option, Scene
from tutor.engine import InputError, message
from tutor.engine.errors import quoted
from tutor.games import Game, load_game, topics, with_options
from tutor.store.profiles import Profile
from tutor.text import say
from tutor.text.markdown import literal

_NEW = Option("new", "New set of house rules", detail="Five quick questions")
_SWITCHES = Option("house-rules:new", "Switch by switch", "s")
_MINE = Option("my-rules", "My rules", "m")
_ADOPT = Option("own", "Make these my rules")
_USES = (
    Option("play", "Play with these rules"),
    Option("referee", "Ask the referee"),
    Option("scores", "Keep score"),
    Option("crib", "See the crib sheet"),
    Option("send", "Send them to someone"),
    Option("edit", "Change or rename"),
    Option("delete", "Delete"),
)
_GAME = "game"
_FIGURE = Option("figure", "Another target or score", "s")


class RuleSetList(Activity):
    def __init__(self, learner: Learner) -> None:
        self._learner, self._profile = learner, learner.profile

    def draw(self) -> Scene:
        sets = sorted(rule_sets.named_sets(self._profile), key=lambda each: bool(each.problem))
        self._listed = {each.key: each for each in sets}
        named = (Option(each.key, each.label, detail=rule_sets.summary(each)) for each in sets)
        text = say(message("house.about", name=literal(self._learner.rules.label)))
        return Listing("House rules", text=text, options=(_NEW, *named), tools=(_MINE, _SWITCHES))

    def choose(self, option: str) -> None:
        if option not in self._listed:
            self.go(QUESTIONS_ROUTE if option == _NEW.id else option)
            return
        rule_set = self._listed[option]
        if rule_set.problem:
            why = literal(rule_sets.why_broken(rule_set))
            delete = partial(rule_sets.delete, self._profile, rule_set)
            self.confirm(why, "Delete them", "Keep them", delete)
            return
        text = rule_sets.changes(rule_set.game) or load_game(rule_set.game_id).name
        adoptable = rule_set.can_be_own and rule_set.key != self._learner.rules.key
        uses = (_ADOPT, *_USES) if adoptable else _USES
        self.offer(rule_set.label, text, uses, partial(self._use, rule_set))

    def _use(self, rule_set: RuleSet, use: str) -> None:
        if use == _ADOPT.id:
            adopt(self, self._learner, rule_set)
        elif use == "edit":
            self.open(RulesEditor(self._profile, rule_set), f"house-rules:{rule_set.key}")
        elif use == "send":
            from tutor.app.sending.send import rules_route

            self.go(rules_route(rule_set.game))
        elif use == "delete":
            question = say(message("house.delete", name=literal(rule_set.label)))
            delete = partial(rule_sets.delete, self._profile, rule_set)
            self.confirm(question, "Delete", "Keep it", delete)
        else:
            self.go(f"{use}:{rule_set.key}")


class EditorScene(Scene):
    kind = "house_rules.editor"


class RulesEditor(Activity):
    """Each field's hint says what its value means. The prompt repeats that of the last changed."""

    fields_in_address = (_GAME, *topics())

    def __init__(
        self, profile: Profile, old: RuleSet | None = None, start: Game | None = None
    ) -> None:
        """It changes the `old` set, or else makes a new one, by default from the family's rules."""
        self._profile, self._old = profile, old
        self._game = self._original = old.game if old else start or load_game()
        self._switches = rule_sets.switches(self._game)
        self._changed = ""
        self._by_game: dict[str, Game] = {}
        """The switches set for each game, so that looking at another loses none."""

    def draw(self) -> Scene:
        games = tuple(each.option for each in rule_sets.games())
        start = Field(_GAME, "Start from", self._game.id, games, _meaning(self._game, _GAME))
        return EditorScene(
            "House rules",
            self._old.label if self._old else "New set",
            prompt=_meaning(self._game, self._changed) if self._changed else "",
            fields=(start, *map(self._switch, self._switches)),
            options=(Option("save", "Name and save"),),
            tools=(_FIGURE,),
        )

    def _switch(self, key: str) -> Field:
        (usual, usual_name), *others = self._switches[key]
        values = [(usual, say(message("house.usual", value=usual_name))), *others]
        options = tuple(Option(str(value), name) for value, name in values)
        chosen = str(self._game.options.get(key, usual))
        if chosen not in (option.id for option in options):  # It is stored in another spelling.
            chosen = str(topics()[key].write(self._game.entries[key].value))
        return Field(key, topics()[key].title, chosen, options, _meaning(self._game, key))

    def fill(self, field: str, value: str) -> None:
        if field == _GAME:
            self._by_game[self._game.id] = self._game
            self._game = self._by_game.get(value) or load_game(value)
            self._switches = rule_sets.switches(self._game)
        else:
            wanted = next(each for each, _ in self._switches[field] if str(each) == value)
            try:
                self._game = with_options(self._game.id, self._game.options | {field: wanted})
            except InputError as error:
                self.warn(say(message("house.impossible", cause=error.cause)))
        self._changed = field

    def choose(self, option: str) -> None:
        if option == _FIGURE.id:
            self.offer(
                "", say(message("house.which_figure")), _figures(self._game), self._ask_figure
            )
        elif self._game.id != self._original.id and self._original.switched:
            question = say(message("house.other_game", game=load_game(self._original.id).name))
            self.confirm(question, "Replace them", "Go back", self._ask_name)
        else:
            self._ask_name()

    def _ask_figure(self, key: str) -> None:
        entry = self._game.entries[key]
        question = say(message("house.how_much", rule=entry.title, now=entry.value))
        self.prompt("", question, "", partial(self._set_figure, key), numeric=True)

    def _set_figure(self, key: str, typed: str) -> None:
        try:
            self._game = with_options(self._game.id, self._game.options | {key: typed})
        except InputError as error:
            raise InputError(say(message("house.impossible", cause=error.cause))) from None
        self._switches, self._changed = self._switches | rule_sets.switches(self._game), key

    def _ask_name(self) -> None:
        name = self._old.label if self._old else rule_sets.suggested_name(self._profile)
        self.prompt("", say(message("house.name")), name, self._save)

    def _save(self, name: str) -> None:
        rule_sets.save(self._profile, name, self._game, self._old)
        self.leave()

    def back(self) -> None:
        tried = (self._by_game | {self._game.id: self._game}).values()
        if all(game.rules == self._before_editing(game).rules for game in tried):
            self.leave()
        else:
            self.confirm("Leave without saving these switches?", "Leave", "Stay", self.leave)

    def _before_editing(self, game: Game) -> Game:
        return self._original if game.id == self._original.id else load_game(game.id)


def _figures(game: Game) -> list[Option]:
    """The target and every score that the game has."""
    scores = (each for each in game.entries.values() if topics()[each.key].type == "points")
    found = [Option(each.key, each.title, detail=each.short) for each in scores if each.present]
    return sorted(found, key=lambda option: option.id != "target")


def _meaning(game: Game, key: str) -> str:
    if key not in game.entries:
        return literal(f"{game.summary} {game.caution}")
    entry = game.entries[key]
    return f"{literal(entry.text)} *({entry.evidence.label})*"


def open_editor(learner: Learner, key: str) -> RulesEditor:
    if key == "new":
        return RulesEditor(learner.profile)
    if not key.startswith(rule_sets.PREFIX):
        raise InputError(f"There are no house rules called {quoted(key)}.")
    return RulesEditor(learner.profile, rule_sets.find(learner.profile, key))
