"""Who is learning, and moving their progress in and out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tutor.activities import backup, user_files
from tutor.engine import InputError
from tutor.formats.markdown import literal
from tutor.progress import lessons, profiles
from tutor.progress.names import BadNameError, unused
from tutor.progress.profiles import Profile
from tutor.ui.dialogs import Notice, OneOf, Prompt, make_sure
from tutor.ui.menu import MenuScreen
from tutor.ui.widgets.choices import Choice
from tutor.words.english import counted, listed

_FILES_OFFERED = 7


class ProfilesScreen(MenuScreen):
    TITLE = "Profiles"
    INTRODUCTION = "Each profile has its own progress, games, house rules and settings."
    HELP = (
        f"{INTRODUCTION} Choose one to use, rename, reset or delete it.\n\n"
        "An **export** is one JSON file with every profile in it. An **import** only adds: if a "
        "name is in use, the newcomer gets a number after it."
    )

    def menu(self) -> list[Choice]:
        mine = self.tutor.profile
        others = [each for each in profiles.saved(mine.store) if each.id != mine.id]
        people = [
            Choice(partial(self._offer, each), each.name, detail=_about(each, each is mine))
            for each in (mine, *others)
        ]
        return [
            *people,
            Choice(self._ask_new_name, "New profile", detail="Add another learner"),
            Choice(self._export, "Export", detail="Every profile, as one JSON file"),
            Choice(self._ask_file, "Import", detail="Add the profiles from an export"),
        ]

    def chosen(self, act: Callable[[], None]) -> None:
        act()

    def _offer(self, profile: Profile) -> None:
        choices = [
            Choice(self._use, "Use this profile"),
            Choice(self._ask_other_name, "Rename"),
            Choice(self._ask_reset, "Reset", detail="Start lessons and puzzles afresh"),
            Choice(self._ask_delete, "Delete"),
        ]

        def picked(act: Callable[[Profile], None] | None) -> None:
            if act:
                act(profile)

        self.app.push_screen(OneOf(f"**{literal(profile.name)}**", choices), picked)

    def _use(self, profile: Profile) -> None:
        profiles.choose(profile)
        self.tutor.use_profile(profile)

    def _ask_name(self, question: str, old: Profile | None, keep: Callable[[str], None]) -> None:
        def problem(typed: str) -> str | None:
            try:
                profiles.free_name(self.tutor.store, typed, old)
            except BadNameError as error:
                return str(error)
            return None

        def answered(typed: str | None) -> None:
            try:
                if typed is not None:
                    keep(typed)
            except BadNameError as error:  # another copy has just taken it
                self.tutor.tell(str(error), error=True)

        taken = [each.name for each in profiles.everyone(self.tutor.store)]
        suggested = old.name if old else unused(profiles.FIRST_NAME, taken)
        self.app.push_screen(Prompt(question, suggested, problem), answered)

    def _ask_new_name(self) -> None:
        def create(name: str) -> None:
            self._use(profiles.create(self.tutor.store, name))

        self._ask_name("What is the new learner's name?", None, create)

    def _ask_other_name(self, profile: Profile) -> None:
        def rename(name: str) -> None:
            renamed = profiles.rename(profile, name)
            if renamed.id == self.tutor.profile.id:
                self.tutor.learner.profile = renamed
            self.reload()

        self._ask_name("What shall this profile be called?", profile, rename)

    def _ask_reset(self, profile: Profile) -> None:
        def reset() -> None:
            profiles.reset(profile)
            self._forget(profile)

        question = (
            f"Forget all of **{literal(profile.name)}**'s lessons, puzzles and saved games? This "
            "cannot be undone. Settings, house rules and score sheets are kept."
        )
        make_sure(self.app, question, "Reset", "Keep them", reset)

    def _ask_delete(self, profile: Profile) -> None:
        def delete() -> None:
            profiles.delete(profile)
            self._forget(profile)

        question = f"Delete **{literal(profile.name)}** and all it holds? This cannot be undone."
        make_sure(self.app, question, "Delete", "Keep it", delete)

    def _forget(self, profile: Profile) -> None:
        """If it is the profile in use, close the screens that still show what it held."""
        if profile.id == self.tutor.profile.id:
            everyone = profiles.everyone(profile.store)
            self.tutor.use_profile(profile if profile in everyone else everyone[0])
        else:
            self.reload()

    def _export(self) -> None:
        def done(path: Path) -> None:
            self._tell("Exported", f"Every profile is now in this file:\n\n{literal(str(path))}")

        self.sub_title = "Exporting…"
        self.think(partial(backup.export_to_folder, self.tutor.store), done, self._failed)

    def _ask_file(self) -> None:
        found = user_files.listed(".json")[:_FILES_OFFERED]
        choices = [*(Choice(path.name, path.name) for path in found), Choice("", "Another file…")]
        folder = literal(str(user_files.folder()))
        where = f"In a browser, an export must first be put in {folder}."
        question = "Which export? " + (where if user_files.served() else "")

        def picked(name: str | None) -> None:
            if name == "":
                self.app.push_screen(Prompt(f"{question} Type its path."), self._import)
            elif name:
                self._import(str(user_files.folder() / name))

        if found:
            self.app.push_screen(OneOf(question, choices), picked)
        else:
            picked("")

    def _import(self, typed: str | None) -> None:
        def work() -> list[Profile]:
            return backup.import_file(self.tutor.store, user_files.resolve(typed or ""))

        def done(added: list[Profile]) -> None:
            names = listed(each.name for each in added) if added else "no profiles"
            self._tell("Imported", f"Added {literal(names)}.")

        if typed:
            self.sub_title = "Importing…"
            self.think(work, done, self._failed)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._tell("Nothing was changed", literal(str(error)))

    def _tell(self, title: str, text: str) -> None:
        self.sub_title = ""
        self.app.push_screen(Notice(title, text))


def _about(profile: Profile, in_use: bool) -> str:
    finished = len(lessons.load(profile).finished)
    return f"{counted(finished, 'lesson')} finished" + " · in use" * in_use
