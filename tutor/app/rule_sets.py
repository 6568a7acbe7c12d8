"""The rule sets that can be chosen: each bundled game, and the user's named house rules.

One of them is the profile's own, "My rules", which every screen uses unless another is named.
"""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from tutor.app.scene import Option
from tutor.engine import message
from tutor.engine.errors import InputError, fold, quoted, suggest
from tutor.games import DEFAULT_GAME, Game, all_games, load_game, topics, with_options
from tutor.games.catalogue import unknown_game
from tutor.games.wording import has_rule, short
from tutor.locations import data_folder
from tutor.store import house_rules as stored
from tutor.store import profiles, settings
from tutor.store.profiles import LONGEST, BadNameError, Profile, checked_name, tidy, unused
from tutor.store.store import FILE_NAME, Store
from tutor.text import say
from tutor.text.markdown import literal

PREFIX = stored.PREFIX
_LAST_USED = ("play.game", "referee.rules", "scores.rules")
"""The settings in which screens remember the rules last used there."""


class RuleSet(NamedTuple):
    key: str
    """A game's id, or `house/` and a set's name. Routes and settings refer to it by this."""
    label: str
    """Plain text, which the user may have typed."""
    game_id: str
    options: Mapping[str, Any]
    problem: str = ""
    """Why a stored set cannot be played, for example after an edited import."""

    @property
    def option(self) -> Option:
        """As one of a list of games."""
        group = (
            "house.group.own" if self.key.startswith(PREFIX) else _group(load_game(self.game_id))
        )
        return Option(self.key, self.label, group=say(message(group)))

    @property
    def game(self) -> Game:
        game = with_options(self.game_id, self.options)
        return game if game.name == self.label else game.called(self.label)

    @property
    def can_be_own(self) -> bool:
        """Whether the lessons can follow it: Bezique for two, with only its switches and scores."""
        if self.problem:
            return False
        usual = load_game(self.game_id)
        if DEFAULT_GAME not in (usual.id, usual.variant_of):
            return False
        offered, game = {(each.key, each.value) for each in usual.switches}, self.game
        scores = {key for key, _ in offered} | {k for k, e in usual.entries.items() if e.present}
        return all(
            (key, game.entries[key].value) in offered
            or (topics()[key].type == "points" and key in scores)
            for key in game.switched
        )


def _group(game: Game) -> str:
    if game.branch and not game.before:
        return "house.group.later"
    if DEFAULT_GAME in (game.id, game.variant_of):
        return "house.group.main"
    return "house.group.earlier" if game.step else "house.group.kin"


def _unswitched(game: Game) -> RuleSet:
    return RuleSet(game.id, game.name, game.id, {})


def named_sets(profile: Profile) -> Iterator[RuleSet]:
    """All that are stored, even those with a `problem`."""
    for name, game, options in stored.load(profile):
        key, label = PREFIX + name, tidy(name)[:LONGEST]
        try:
            yield RuleSet(key, label, with_options(game, options).id, options)
        except InputError as error:
            yield RuleSet(key, label, game, options, str(error))


def sets(profile: Profile) -> list[RuleSet]:
    """The named sets that can be played."""
    return [each for each in named_sets(profile) if not each.problem]


def games() -> list[RuleSet]:
    return [*map(_unswitched, all_games())]


def choices(profile: Profile) -> list[RuleSet]:
    """The games, then the named sets."""
    return [*games(), *sets(profile)]


def own(profile: Profile) -> RuleSet:
    """The profile's rules for two-handed Bezique: the family's, unless others were chosen."""
    key = settings.get(profile, stored.OWN, "")
    with suppress(InputError):
        if key and (chosen := find(profile, key)).can_be_own:
            return chosen
    return _unswitched(load_game())


def make_own(profile: Profile, rule_set: RuleSet) -> None:
    """From now on every screen starts from these rules. Raises `InputError` for another game."""
    if not rule_set.can_be_own:
        raise InputError(say(message("house.not_for_two", name=quoted(rule_set.label))))
    with profile.transaction():
        settings.put(profile, stored.OWN, rule_set.key)
        for setting in _LAST_USED:
            profile.remove("settings", "AND key = ?", setting)


def find(profile: Profile, key: str, or_default: bool = False) -> RuleSet:
    """By key, or by the name of a game or a set. Raises `InputError` unless `or_default`.

    The default, also for an empty key, is the profile's own rules.
    """
    if not key:
        return own(profile)
    with suppress(InputError):
        return _unswitched(load_game(key))
    kept = list(named_sets(profile))
    matches = [each for each in kept if each.key == key]
    matches += [each for each in kept if fold(key) in (fold(each.key), fold(each.label))]
    if matches and not matches[0].problem:
        return matches[0]
    if or_default:
        return own(profile)
    if matches:
        raise InputError(why_broken(matches[0]))
    labels = [each.label for each in kept]
    if key.startswith(PREFIX):
        name = key.removeprefix(PREFIX)
        advice = suggest(name, labels) if labels else ""
        raise InputError(f"there are no house rules called {quoted(name)}. {advice}".rstrip())
    raise unknown_game(key, labels)


def why_broken(rule_set: RuleSet) -> str:
    return say(message("house.broken_set", name=quoted(rule_set.label), cause=rule_set.problem))


def summary(rule_set: RuleSet) -> str:
    """A line on a named set, in plain text."""
    if rule_set.problem:
        return say(message("house.broken", cause=rule_set.problem))
    game = rule_set.game
    titles = ", ".join(game.entries[key].title.lower() for key in game.switched)
    code = "house.summary" if titles else "house.unswitched"
    return say(message(code, game=load_game(game.id).name, changes=titles))


def changes(game: Game) -> str:
    """The switched rules as a Markdown list, under a heading. Empty if there are none."""
    lines = [f"- {literal(game.entries[key].text)}" for key in game.switched]
    heading = say(message("house.changes", game=load_game(game.id).name))
    return "\n".join([heading, *lines]) if lines else ""


def named_or_last_used(profile: Profile, key: str, setting: str) -> RuleSet:
    """As `find`. With no `key`, the rules that a screen remembers under this setting."""
    return find(profile, key or settings.get(profile, setting, ""), or_default=not key)


def named(name: str) -> RuleSet:
    """As `find`, for a command. Raises `InputError` if the name could mean a game or a set.

    A set may have been given its name before a game of that name was added to the app.
    """
    try:
        game = load_game(name)
    except InputError as unknown:
        with closing(Store.open()) as store:
            if store.unreadable:
                path = data_folder() / FILE_NAME
                raise InputError(f"{unknown} House rules could not be read from {path}") from None
            return find(profiles.current(store), name)
    for kept in stored.names_in_use():
        if fold(kept) == fold(name):
            told = message("house.ambiguous", name=quoted(name), key=PREFIX + tidy(kept))
            raise InputError(say(told))
    return _unswitched(game)


def suggested_name(profile: Profile) -> str:
    return unused("Our rules", (each.label for each in named_sets(profile)))


def free_name(profile: Profile, typed: str, old: RuleSet | None = None) -> str:
    """The name tidied, if a new set or the `old` one may have it. Raises `BadNameError`."""
    name = checked_name(typed)
    for other in (*games(), *named_sets(profile)):
        if fold(name) in (fold(other.label), other.key) and not (old and other.key == old.key):
            raise BadNameError(f"The name {other.label} is taken.")
    return name


def save(profile: Profile, name: str, game: Game, old: RuleSet | None = None) -> RuleSet:
    """Keep a game's switches under a name, in place of the `old` set if one is given."""
    with profile.transaction():
        name = free_name(profile, name, old)
        if old and own(profile).key == old.key:
            settings.put(profile, stored.OWN, PREFIX + name)
        if old:
            stored.delete(profile, old.key.removeprefix(PREFIX))
        stored.save(profile, name, game.id, game.options)
    return RuleSet(PREFIX + name, name, game.id, game.options)


def keep(profile: Profile, name: str, game: Game) -> RuleSet:
    """Save rules from elsewhere, overwriting nothing: a name that is taken gets a number.

    If a set has this name and these very rules already, that one is returned.
    """
    name = checked_name(name)
    for each in choices(profile):
        if fold(each.label) == fold(name) and each.game.rules == game.rules:
            return each
    taken = (word for each in (*games(), *named_sets(profile)) for word in (each.label, each.key))
    return save(profile, unused(name, taken), game)


def delete(profile: Profile, rule_set: RuleSet) -> None:
    with profile.transaction():
        if settings.get(profile, stored.OWN, "") == rule_set.key:
            settings.put(profile, stored.OWN, "")
        stored.delete(profile, rule_set.key.removeprefix(PREFIX))


def switches(game: Game) -> dict[str, list[tuple[Any, str]]]:
    """For each rule that can be switched: its values with their labels, the usual one first."""
    usual = load_game(game.id)
    values: dict[str, list[Any]] = {}
    offered = [(switch.key, switch.value) for switch in usual.switches]
    for key, value in [*offered, *((key, game.entries[key].value) for key in game.switched)]:
        known = values.setdefault(key, [usual.entries[key].value])
        if value not in known:
            known.append(value)
    return {
        key: [(topics()[key].write(value), _value_name(usual, key, value)) for value in known]
        for key, known in values.items()
    }


def _value_name(game: Game, key: str, value: Any) -> str:
    rules = replace(game.rules, **{key: value})
    if has_rule(rules, key):
        return short(rules, key)
    return "no score" if topics()[key].type == "points" else "no"
