"""Backups, and a lost file that is put back from memory or from a backup."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.app.learning import work
from tutor.app import user_files
from tutor.app.learner import Learner
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Fill
from tutor.engine import InputError
from tutor.locations import data_folder
from tutor.store import backups, lessons, profiles, settings
from tutor.store.store import Store

LOSSES = {
    "no bytes": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(b"S"),
    "moved": lambda path: path.rename(path.with_name("elsewhere")),
    "overwritten": lambda path: path.write_bytes(b"Dear diary," * 9000),
}


def opened(learner, route):
    activity = open_route(learner, route)
    return activity, activity.scene()


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be moved")
@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_lost_while_it_is_open_is_put_back(path, launch, loss):
    profile, notices = launch()
    lessons.finish(profile, "tricks")
    LOSSES[loss](path)
    lessons.finish(profile, "trumps")
    assert len(notices) == 1 and "writing it back" in notices[0]
    later, said = launch()
    assert lessons.load(later).finished == {"tricks", "trumps"} and not said
    assert settings.get(later, "kept", 0) == 1


@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_lost_between_runs_is_put_back_from_its_backup(path, launch, loss):
    profile, _ = launch()
    settings.put(profile, "first", 1)
    lessons.finish(profiles.rename(profile, "Ann"), "tricks")
    profile.store.close()
    LOSSES[loss](path)
    profile, notices = launch()
    assert len(notices) == 1 and "backup" in notices[0]
    profile.store.close()
    profile, notices = launch()
    assert profile.name == "Ann" and lessons.load(profile).finished == {"tricks"} and not notices


def test_a_damaged_backup_is_passed_over_for_an_older_one(path, launch):
    path.unlink()
    (path.with_name("backups") / "progress-99.sqlite3").write_text("junk" * 500)
    assert settings.get(launch()[0], "kept", 0) == 1


def test_an_emptied_file_is_announced_even_with_no_backup(tmp_path, launch):
    (tmp_path / "progress.sqlite3").touch()
    assert launch()[1] == ["The progress file was empty."]


def test_a_damaged_header_costs_no_row(path, launch):
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert settings.get(launch()[0], "kept", 0) == 1


def kept_in(backup):
    with closing(sqlite3.connect(backup.path)) as db:
        return db.execute("SELECT value FROM settings").fetchone()[0]


def test_there_is_a_backup_a_day_and_only_the_latest_are_kept(path, launch):
    shelf = backups.Backups(path.with_name("backups"))
    for day in range(2, 9):
        os.utime(shelf.listed()[0].path, (0, 86_400 * day))
        for value in (0, day):
            profile, _ = launch()
            settings.put(profile, "kept", value)
            profile.store.close()
    assert [kept_in(each) for each in shelf.listed()] == ["8", "7", "6", "5", "4"]
    assert len(list(shelf.folder.iterdir())) == 5


@pytest.mark.parametrize(
    ("wipe", "occasion"), [(profiles.reset, "reset"), (profiles.delete, "deletion")]
)
def test_a_wiped_profile_can_be_brought_back_however_much_is_done_later(launch, wipe, occasion):
    bob, _ = launch()
    ann = profiles.create(bob.store, "Ann")
    for step in range(8):
        lessons.complete(ann, "tricks", str(step))
    wipe(ann)
    for day in range(9):
        lessons.complete(bob, "tricks", str(day))
        bob.store.close()
        os.utime(bob.store.backups.listed()[0].path, (0, 86_400 * (day + 2)))
        bob, _ = launch()
    learner = Learner(bob.store)
    activity, scene = opened(learner, "backups")
    (backup,) = (option for option in scene.options if occasion in option.label)
    activity.send(Choose(backup.id))
    activity.send(Choose(next(o.id for o in work(activity).dialog.options if o.label == "Ann")))
    work(activity)
    assert learner.name == "Ann" and len(lessons.load(learner.profile).credits) == 8


@pytest.mark.parametrize("wipe", [profiles.reset, profiles.delete])
def test_nothing_is_wiped_if_no_backup_can_be_made(tmp_path, launch, wipe):
    (tmp_path / "backups").write_text("a file where the folder should be")
    profile, _ = launch()
    lessons.finish(profile, "tricks")
    with pytest.raises(InputError, match="backup"):
        wipe(profile)
    assert lessons.load(launch()[0]).finished == {"tricks"}


def test_an_export_goes_elsewhere_if_the_data_folder_cannot_be_written(tmp_path):
    data_folder().write_text("a file where the folder should be")
    with closing(Learner()) as learner:
        lessons.finish(learner.profile, "tricks")
        activity, _ = opened(learner, "profiles:export")
        field = work(activity).dialog.field
        assert activity.send(Fill(field.id, str(data_folder() / "x.json"))).dialog.field.problem
        assert activity.send(Fill(field.id, str(tmp_path))).dialog.kind == "page"
    assert '"tricks"' in next(tmp_path.glob("progress-*.json")).read_text()


def test_a_damaged_backup_is_not_offered(path, launch):
    backups.Backups(path.with_name("backups")).listed()[0].path.write_text("junk" * 500)
    _, scene = opened(Learner(launch()[0].store), "backups")
    assert "no backup that can be read" in scene.text and len(scene.options) == 1


def test_a_store_that_cannot_be_read_is_not_said_to_be_exported(path, launch):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    activity, scene = opened(Learner(launch()[0].store), "profiles")
    assert "newer version" in scene.text
    activity.send(Choose("export"))
    assert "nothing was exported" in work(activity).dialog.text
    assert not user_files.listed(".json")


def test_one_profile_goes_out_and_one_comes_in():
    with closing(Learner(Store.in_memory())) as learner:
        ann = profiles.create(learner.store, "Анна")
        lessons.finish(ann, "tricks")
        activity, _ = opened(learner, "profiles")
        for option in (f"profile:{ann.id}", "export"):
            activity.send(Choose(option))
        assert work(activity).dialog.text.startswith("This file now holds Анна:")
        assert user_files.listed(".json")[0].name.startswith("progress-анна-")
        activity.send(Back())
        activity.send(Choose("export"))
        assert "Learner and Анна" in work(activity).dialog.text
        activity.send(Back())
        files = activity.send(Choose("import")).dialog.options
        activity.send(Choose(next(each.id for each in files if each.label[9:10].isdigit())))
        who = work(activity).dialog.options
        assert [each.label for each in who] == ["Everyone", "Learner", "Анна"]
        activity.send(Choose(who[2].id))
        work(activity)
        assert learner.name == "Анна (2)" and len(profiles.saved(learner.store)) == 3
