"""The Profiles and Backups screens: who is learning, and moving their progress in and out."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from tutor.app import progress_files, user_files
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.lessons.course_progress import lessons_done
from tutor.app.scene import Listing, Option, Panel, Scene
from tutor.engine import InputError, message
from tutor.store import lessons, profiles, transfer
from tutor.store.backups import Backup
from tutor.store.profiles import Profile, unused
from tutor.text import say
from tutor.text.english import when
from tutor.text.markdown import literal

_INTRODUCTION = "Each profile has its own progress, games, house rules and settings."
_ABOUT = Panel(
    "about",
    "About",
    "Choose a profile to use, rename, reset, delete or export it.\n\n"
    "An **export** is one JSON file with every profile in it. An **import** only adds: if a "
    "name is in use, the newcomer gets a number after it.",
)
_ACTIONS = (
    Option("new", "New profile", detail="Add another learner"),
    Option("export", "Export", detail="Every profile, as one JSON file"),
    Option("import", "Import", detail="Add one profile or all from an export"),
    Option("backups", "Backups", detail="Bring back an automatic backup"),
)
_PROFILE_ACTIONS = (
    Option("use", "Use this profile"),
    Option("rename", "Rename"),
    Option("reset", "Reset", detail="Start lessons and puzzles afresh"),
    Option("delete", "Delete"),
    Option("export", "Export this profile alone"),
)
_EVERYONE = Option("everyone", "Everyone")
_BUSY = {"export": "Exporting…", "import": "Importing…"}


class _Importer(Activity):
    """What the two screens share. An import is one transaction, so any thread may run it."""

    def __init__(self, learner: Learner) -> None:
        self._learner, self._store = learner, learner.store

    @property
    def _subtitle(self) -> str:
        return _BUSY[self.job.work.id] if self.job else ""

    def _import(self, find_file: Callable[[], Path]) -> None:
        self.start("import", lambda _: progress_files.read(find_file()), self._ask_who)

    def _ask_who(self, source: sqlite3.Connection) -> None:
        names = {f"only:{index}": name for index, name in enumerate(transfer.names_in(source))}

        def add(only: str | None) -> list[Profile]:
            with closing(source):
                return transfer.add_from(self._store, source, only)

        def chosen(option: str) -> None:
            self.start("import", lambda _: add(names.get(option)), self._imported)

        if len(names) > 1:
            alone = (Option(key, name) for key, name in names.items())
            self.offer("Import", "Who shall be added?", (_EVERYONE, *alone), chosen)
        else:
            chosen(_EVERYONE.id)

    def _imported(self, added: list[Profile]) -> None:
        if not added:
            self.show_page("Nothing was changed", say(message("profile.imported_nothing")))
            return
        names = tuple(each.name for each in added)
        self.tell(say(message("profile.imported", names=names, name=names[0])))
        if not self._store.saving:
            self.warn(say(message("profile.import_unsaved")))
        self._go_home_as(added[0])

    def _go_home_as(self, profile: Profile) -> None:
        self._learner.become(profile)
        self.leave()
        self.go("home")

    def failed(self, error: InputError) -> None:
        if user_files.in_browser() and error.file:  # The folder of an upload means nothing there.
            error = InputError(error.cause, error.place, Path(error.file).name, error.line)
        self.show_page("Nothing was changed", literal(str(error)))


class Profiles(_Importer):
    route = "profiles"  # so that a reload does not repeat the action

    def __init__(self, learner: Learner, action: str = "") -> None:
        """`action` may be "import" or "export", to begin that at once."""
        super().__init__(learner)
        self._list_profiles()
        if action in ("import", "export"):
            self.choose(action)

    def _list_profiles(self) -> None:
        if self._learner.profile.deleted:  # in another window
            self._learner.become(profiles.current(self._store))
        mine = self._learner.profile
        others = [each for each in profiles.saved(self._store) if each.id != mine.id]
        self._profiles = {f"profile:{each.id}": each for each in (mine, *others)}
        self._options = tuple(
            Option(key, each.name, detail=_about(each, each is mine))
            for key, each in self._profiles.items()
        )

    def draw(self) -> Scene:
        if not self.job:  # A job holds the store's lock, so reading now would freeze the screen.
            self._list_profiles()
        return Listing(
            "Profiles",
            self._subtitle,
            text=literal(self._store.trouble) or _INTRODUCTION,
            options=(*self._options, *_ACTIONS),
            panels=(_ABOUT,),
        )

    def choose(self, option: str) -> None:
        if option == "new":
            taken = [each.name for each in profiles.everyone(self._store)]
            suggested = unused(profiles.FIRST_NAME, taken)
            self.prompt("", "What is the new learner's name?", suggested, self._create)
        elif option == "export":
            self._export()
        elif option == "backups":
            self.go(option)
        elif option == "import":
            question = say(message("profile.which_export"))
            user_files.choose(self, ".json", "Import", question, self._import_typed)
        else:
            profile = self._profiles[option]
            heading = f"**{literal(profile.name)}**"
            self.offer("", heading, _PROFILE_ACTIONS, partial(self._act_on, profile))

    def _act_on(self, profile: Profile, action: str) -> None:
        name = literal(profile.name)
        if action == "use":
            self._switch_to(profile)
        elif action == "rename":
            rename = partial(self._rename, profile)
            self.prompt("", "What shall this profile be called?", profile.name, rename)
        elif action == "export":
            self._export(profile)
        elif action == "reset":
            reset = partial(self._wipe, profile, profiles.reset)
            self.confirm(say(message("profile.reset", name=name)), "Reset", "Keep them", reset)
        else:
            delete = partial(self._wipe, profile, profiles.delete)
            self.confirm(say(message("profile.delete", name=name)), "Delete", "Keep it", delete)

    def _create(self, name: str) -> None:
        self._switch_to(profiles.create(self._store, name))

    def _rename(self, profile: Profile, name: str) -> None:
        renamed = profiles.rename(profile, name)
        if renamed.id == self._learner.profile.id:
            self._learner.become(renamed)

    def _switch_to(self, profile: Profile) -> None:
        profiles.choose(profile)
        self._go_home_as(profile)

    def _wipe(self, profile: Profile, wipe: Callable[[Profile], None]) -> None:
        wipe(profile)
        if profile.id == self._learner.profile.id:
            self._go_home_as(profiles.current(self._store, profile.id))

    def _export(self, only: Profile | None = None) -> None:
        def export(_: object) -> tuple[dict[str, Any], str]:
            exported = transfer.export(self._store, only)
            if not exported["profiles"]:
                raise InputError(say(message("profile.nothing_to_export")))
            return exported, progress_files.as_text(exported)

        def save(result: tuple[dict[str, Any], str]) -> None:
            exported, text = result
            stem = f"progress-{only.name}" if only else "progress"
            name = f"{stem}-{time.strftime('%Y-%m-%d')}.json"
            names = progress_files.names_of(exported)
            user_files.save(self, name, text, partial(self._exported, names))

        self.start("export", export, save)

    def _exported(self, names: list[str], path: Path) -> None:
        if user_files.in_browser():
            self.deliver(path)
        else:
            who, where = tuple(map(literal, names)), literal(str(path))
            self.show_page("Exported", say(message("profile.exported", names=who, path=where)))

    def _import_typed(self, path: str) -> None:
        self._import(partial(user_files.resolve, path))


class BackupList(_Importer):
    def __init__(self, learner: Learner) -> None:
        super().__init__(learner)
        self._paths: dict[str, Path] = {}
        self._options: list[Option] = []
        for backup in self._store.backups.listed() if self._store.backups else ():
            with suppress(InputError), closing(progress_files.read_database(backup.path)) as db:
                key, names = f"backup:{backup.number}", ", ".join(transfer.names_in(db))
                self._paths[key] = backup.path
                self._options.append(Option(key, _label(backup), detail=names))

    def draw(self) -> Scene:
        text = message("profile.backups.choose") if self._paths else message("profile.backups.none")
        options = (*self._options, Option("leave", "Not now"))
        return Listing("Backups", self._subtitle, text=say(text), options=options)

    def choose(self, option: str) -> None:
        if option in self._paths:
            self._import(lambda: self._paths[option])
        else:
            self.leave()


def _label(backup: Backup) -> str:
    return f"{when(backup.made)}, before {backup.before}" if backup.before else when(backup.made)


def _about(profile: Profile, in_use: bool) -> str:
    finished = lessons_done(lessons.load(profile))
    return say(message("profile.in_use" if in_use else "profile.other", lessons=finished))
