"""A store that is lost: put back while it is open, and otherwise offered from a backup."""

import os
import sqlite3
from contextlib import closing

import pytest

from tutor.activities import user_files
from tutor.activities.learner import Learner
from tutor.activities.routes import open_route
from tutor.activities.scene import Back, Choose
from tutor.progress import backups, lessons, profiles, settings
from tutor.progress.store import Store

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
    assert len(notices) == 1 and "put back" in notices[0]
    later, said = launch()
    assert lessons.load(later).finished == {"tricks", "trumps"} and not said
    assert settings.get(later, "kept", 0) == 1


@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_lost_between_runs_is_offered_from_its_backup(path, launch, loss):
    profile, _ = launch()
    lessons.finish(profiles.rename(profile, "Ann"), "tricks")
    profile.store.close()
    LOSSES[loss](path)
    profile, notices = launch()
    assert len(notices) == 1 and "backup" in notices[0]
    settings.put(profile, "meanwhile", 1)
    profile.store.close()

    learner = Learner(launch()[0].store)
    activity, scene = opened(learner, learner.first_route)
    assert "The progress file was" in scene.text
    assert [option.detail for option in scene.options[:-1]] == ["Ann"]
    activity.send(Choose(scene.options[0].id))
    assert activity.work().effects[0].text == "Added Ann. Ann is now in use."
    assert learner.name == "Ann" and lessons.load(learner.profile).finished == {"tricks"}
    assert Learner(launch()[0].store).first_route == ""


def test_the_offer_stands_until_it_is_declined(path, launch):
    path.unlink()
    learner = Learner(launch()[0].store)
    opened(learner, "backups")[0].send(Back())
    assert learner.first_route == "backups"
    opened(learner, "backups")[0].send(Choose("decline"))
    assert learner.first_route == "" and len(opened(learner, "backups")[1].options) == 2


def test_an_emptied_file_is_announced_even_with_no_backup(tmp_path, launch):
    (tmp_path / "progress.sqlite3").touch()
    profile, notices = launch()
    assert notices == ["The progress file was empty."] and not Learner(profile.store).first_route


def test_a_damaged_header_costs_no_row(path, launch):
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert settings.get(launch()[0], "kept", 0) == 1


def kept_in(backup):
    with closing(sqlite3.connect(backup.path)) as db:
        return db.execute("SELECT value FROM settings").fetchone()[0]


def test_there_is_a_backup_a_day_and_only_the_latest_are_kept(path, launch):
    shelf = backups.Backups(path)
    for day in range(2, 9):
        os.utime(shelf.listed()[0].path, (0, 86_400 * day))
        for value in (0, day):
            profile, _ = launch()
            settings.put(profile, "kept", value)
            profile.store.close()
    assert [kept_in(each) for each in shelf.listed()] == ["8", "7", "6", "5", "4"]
    assert len(list(shelf.folder.iterdir())) == 5


def test_a_backup_is_not_replaced_by_one_that_holds_less(path, launch):
    profile, _ = launch()
    lessons.finish(profile, "tricks")
    profiles.reset(profile)
    profile.store.close()
    assert len(backups.Backups(path).listed()) == 2


def test_a_damaged_backup_is_not_offered(path, launch):
    backups.Backups(path).listed()[0].path.write_text("junk" * 500)
    _, scene = opened(Learner(launch()[0].store), "backups")
    assert "no backup that can be read" in scene.text and len(scene.options) == 1


def test_a_store_that_cannot_be_read_is_not_said_to_be_exported(path, launch):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    activity, scene = opened(Learner(launch()[0].store), "profiles")
    assert "newer version" in scene.text
    activity.send(Choose("export"))
    assert "nothing was exported" in activity.work().dialog.text
    assert not user_files.listed(".json")


def test_one_profile_goes_out_and_one_comes_in():
    with closing(Learner(Store.in_memory())) as learner:
        ann = profiles.create(learner.store, "Анна")
        lessons.finish(ann, "tricks")
        activity, _ = opened(learner, "profiles")
        for option in (f"profile:{ann.id}", "export"):
            activity.send(Choose(option))
        assert activity.work().dialog.text.startswith("This file now holds Анна:")
        assert user_files.listed(".json")[0].name.startswith("progress-анна-")
        activity.send(Back())
        activity.send(Choose("export"))
        assert "Learner and Анна" in activity.work().dialog.text
        activity.send(Back())
        files = activity.send(Choose("import")).dialog.options
        activity.send(Choose(next(each.id for each in files if each.label[9:10].isdigit())))
        who = activity.work().dialog.options
        assert [each.label for each in who] == ["Everyone", "Learner", "Анна"]
        activity.send(Choose(who[2].id))
        activity.work()
        assert learner.name == "Анна (2)" and len(profiles.saved(learner.store)) == 3
