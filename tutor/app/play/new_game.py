"""The form for a new game: which rules, how many players, and which of them are people."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from tutor.app import rule_sets
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.play import ladder
from tutor.app.play.game import GameActivity
from tutor.app.play.saves import Autosave
from tutor.app.play.session import DealLog, GameSession, Players, one_person
from tutor.app.scene import Command, Field, Fill, Option, Scene
from tutor.engine import Rules, State, new_deal, seating_for
from tutor.games import Game, game_of, load_game
from tutor.players.roster import ABOUT, LEVELS
from tutor.reference.page import brief_name, name_in_route
from tutor.store import settings
from tutor.text import say
from tutor.text.markdown import literal

_VARIANT = "variant"
"""The option for unnamed rules that another screen has passed in."""
_OPTIONS = (
    Option("deal", "Deal"),
    Option("games", "Saved games", "s"),
    Option("house-rules", "House rules", "r"),
    Option("receive", "Open a code", "o"),
)


class TableSize(NamedTuple):
    """How many play, and whether in pairs."""

    players: int = 2
    paired: bool = False

    @property
    def id(self) -> str:
        return f"{self.players}-paired" if self.paired else str(self.players)

    @property
    def label(self) -> str:
        return f"{self.players}, in two pairs" if self.paired else str(self.players)


def tables_for(rules: Rules) -> list[TableSize]:
    tables = [TableSize(players) for players in rules.players]
    if rules.pairs and 4 in rules.players:
        tables.append(TableSize(4, paired=True))
    return sorted(tables)


def usual_table(rules: Rules) -> TableSize:
    """The fewest players that the game allows, in pairs if there are four."""
    return TableSize(rules.seats, rules.pairs and rules.seats == 4)


def company_for(table: TableSize) -> dict[str, str]:
    """The choices of which seats people take, as labels by id."""
    ways = {"alone": "Just me", "rivals": "Two of us, on one screen"}
    if table.paired:
        ways["partners"] = "Two of us, as partners"
    return ways


@dataclass(frozen=True)
class Setup:
    rules: Rules
    table: TableSize
    company: str
    strength: str

    @property
    def players(self) -> Players:
        seating = seating_for(self.rules, *self.table)
        people = [0]
        if self.company == "rivals":
            people.append(seating.opponents(0)[0])
        elif self.company == "partners":
            people = list(seating.allies(0))
        return tuple(
            None if seat in people else self.strength for seat in range(self.table.players)
        )

    def begin(self, seed: int | None = None) -> GameSession:
        seed = random.getrandbits(48) if seed is None else seed
        first = new_deal(self.rules, random.Random(seed), seating_for(self.rules, *self.table))
        return GameSession([DealLog(first)], self.players, seed)


class NewGameScene(Scene):
    kind = "play.new_game"


class NewGame(Activity):
    """The form. Dealing opens the game in its place."""

    fields_in_address = ("table", "company", "strength")

    def __init__(self, learner: Learner, key: str = "", variant: Game | None = None) -> None:
        self.learner, self._variant, profile = learner, variant, learner.profile
        key = key or rule_sets.named_or_last_used(profile, "", "play.game").key
        game, level = _VARIANT if variant else key, ladder.suggested_level(profile)
        self._chosen = {"game": game, "table": "", "company": "", "strength": level}
        self.resume()

    def resume(self) -> None:
        """House rules may have been made or deleted meanwhile."""
        sets = rule_sets.choices(self.learner.profile)
        self._games = {each.key: each.game for each in sets}
        self._offered = [each.option for each in sets]
        if variant := self._variant:
            self._games[_VARIANT] = variant
            self._offered.append(Option(_VARIANT, variant.name, group=self._offered[-1].group))

    def _field(self, name: str, label: str, labels: dict[str, str]) -> Field:
        """A line of the form. If its choice is no longer on offer, the first option is chosen."""
        if self._chosen[name] not in labels:
            self._chosen[name] = next(iter(labels))
        return Field(name, label, self._chosen[name], tuple(Option(*o) for o in labels.items()))

    def _form(self) -> tuple[list[Field], Game, Setup]:
        chosen = self._chosen
        labels = {each.id: each.label for each in self._offered}
        fields = [self._field("game", "Game", labels)._replace(options=tuple(self._offered))]
        game = self._games[chosen["game"]]
        tables = {each.id: each for each in tables_for(game.rules)}
        chosen["table"] = chosen["table"] or usual_table(game.rules).id
        fields.append(self._field("table", "Players", {k: t.label for k, t in tables.items()}))
        table = tables[chosen["table"]]
        fields.append(self._field("company", "People", company_for(table)))
        strength = self._field("strength", "Computer", {n: ladder.title_of(n) for n in LEVELS})
        setup = Setup(game.rules, table, chosen["company"], chosen["strength"])
        if any(setup.players):
            fields.append(strength)
        chosen["warnings"] = "on" if self.learner.preferences.warnings else "off"
        fields.append(self._field("warnings", "Blunder warning", {"on": "On", "off": "Off"}))
        return fields, game, setup

    @property
    def route(self) -> str:
        return "" if self._variant else f"play:{self._chosen['game']}"

    def draw(self) -> Scene:
        fields, game, setup = self._form()
        return NewGameScene(
            "New game",
            text=_about(game),
            prompt=self._opponent(setup.strength) if any(setup.players) else "",
            fields=tuple(fields),
            options=_OPTIONS,
            tools=(Option("rules", "Its rules"),),
        )

    def send(self, command: Command) -> Scene:
        """A link may name any player, such as `steady`. It gets the nearest level."""
        if isinstance(command, Fill) and command.field == "strength":
            command = command._replace(value=ladder.as_level(command.value))
        return super().send(command)

    def _opponent(self, level: str) -> str:
        news = say(ladder.standing(self.learner.profile, level).news)
        return f"**{ladder.title_of(level)}.** {literal(ABOUT[level])} {news}"

    def fill(self, field: str, value: str) -> None:
        if field == "warnings":
            self.learner.prefer(warnings=value == "on")
        elif field == "game":
            self._chosen["table"] = ""
        self._chosen[field] = value

    def choose(self, option: str) -> None:
        profile, (_, game, setup) = self.learner.profile, self._form()
        if option != "deal":
            self.go(_rules_route(game) if option == "rules" else option)
            return
        if self._chosen["game"] != _VARIANT:
            settings.put(profile, "play.game", self._chosen["game"])
        if any(setup.players):
            ladder.remember(profile, setup.strength)
        self.open(GameActivity(self.learner, setup.begin(), Autosave(profile)))
        self.leave()


def _rules_route(game: Game) -> str:
    return f"rules:{name_in_route(game)}"


def _about(game: Game) -> str:
    about = [f"{literal(game.summary)} [Its rules]({_rules_route(game)})."]
    if game.caution:
        about[0] += f" *{literal(game.caution)}*"
    if game.switched:
        changes = (game.entries[key] for key in game.switched)
        listed = "; ".join(f"{each.title.lower()}: {each.short}" for each in changes)
        about.append(f"**House rules:** {literal(listed)}.")
    return "\n\n".join(about)


def new_game_with(learner: Learner, rules: Rules) -> NewGame:
    """The form, with these rules chosen."""
    for each in rule_sets.choices(learner.profile):
        if each.game.rules == rules:
            return NewGame(learner, each.key)
    game = game_of(rules)
    name = f"{brief_name(load_game(game.id))}, as you changed it"
    return NewGame(learner, variant=game.called(name))


def game_from(learner: Learner, state: State) -> GameActivity:
    """A game that goes on from a position, with the learner to move."""
    level = ladder.suggested_level(learner.profile)
    players = one_person(state, state.to_move, level)
    session = GameSession([DealLog(state)], players, random.getrandbits(48))
    return GameActivity(learner, session, Autosave(learner.profile))


def open_new_game(learner: Learner, rules: str) -> Activity:
    return NewGame(learner, rule_sets.find(learner.profile, rules).key)
