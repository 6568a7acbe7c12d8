"""Profiles, reset, export and import in the app, and what it says when the store is at fault."""

from tests.terminal.driver import drive
from tutor.locations import data_folder
from tutor.store import lessons, profiles
from tutor.store.store import FILE_NAME


def names(user):
    return [profile.name for profile in profiles.everyone(user.app.learner.store)]


async def test_a_new_profile_by_keys_starts_afresh_and_is_remembered():
    async with drive("profiles") as user:
        lessons.finish(user.app.learner.profile, "tricks")
        await user.press("down", "enter", *"learner", "enter")
        await user.see("There is already a profile called Learner.")
        await user.press("ctrl+u", *"[/x]*Jo*", "enter")
        assert not lessons.load(user.app.learner.profile).finished
    async with drive("profiles") as user:
        await user.see("[/x]*Jo* 0 lessons finished · in use")
        await user.press("down", "enter", "2", *"Ann", "enter")
        await user.see("Ann 1 lesson finished")
        await user.press("enter", "1")
        assert user.app.learner.profile.name == "Ann"


async def test_reset_and_delete_ask_first():
    async with drive("profiles") as user:
        lessons.finish(user.app.learner.profile, "tricks")
        await user.press("enter", "3")
        await user.see("a backup is taken first")
        await user.press("enter")
        assert lessons.load(user.app.learner.profile).finished
        await user.press("enter", "3", "y")
        assert not lessons.load(user.app.learner.profile).finished
        there = ("5 Settings", "Enter Profiles")
        for text in (*there, "New profile", "OK", *there, "in use", "Delete"):
            await user.click(text)
        assert names(user) == ["Learner (2)", "Learner"]
        await user.click("y Delete")
        assert names(user) == ["Learner"] and user.app.learner.profile.name == "Learner"


async def test_export_and_import_by_mouse():
    async with drive("profiles") as user:
        lessons.finish(user.app.learner.profile, "tricks")
        for text in ("Export", "Close", "Import", ".json"):
            await user.click(text)
        await user.see("Added Learner (2). Learner (2) is now in use.")
        await user.press("5", "enter")
        await user.see("Learner (2) 1 lesson finished · in use")


async def test_a_damaged_store_is_announced_and_the_app_carries_on():
    data_folder().mkdir()
    (data_folder() / FILE_NAME).write_text("not a database" * 100)
    async with drive("profiles") as user:
        await user.see("The progress file was damaged.")
        await user.see("0 lessons finished")


async def test_a_store_that_cannot_be_written_is_announced():
    data_folder().write_text("a file where the folder should be")
    async with drive("scores:new") as user:
        await user.see("Progress is not being saved")
        await user.press("enter", "s")
        await user.see("South 250")


async def test_paging_a_list_that_has_no_room_does_no_harm():
    async with drive("profiles", size=(3, 2)) as user:
        await user.press("pagedown", "pagedown")
        await user.resize(80, 24)
        await user.press("pagedown")
        await user.see("▸Backups")
