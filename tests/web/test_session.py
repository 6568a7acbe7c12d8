"""The page's Python, without a browser."""

import json
import re
import sqlite3
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from tutor.app import progress_files, routes, user_files
from tutor.app.browser_progress import BrowserProgress
from tutor.app.explorer.search import load_index
from tutor.frontends.web.bridge import Bridge
from tutor.frontends.web.session import html_of
from tutor.store import lessons, profiles, settings, transfer

SAMPLES = Path(__file__).parents[1] / "store" / "samples"


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.setenv(user_files.BROWSER_VARIABLE, "1")
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    return Bridge(lambda: True)


def send(bridge, do, **more):
    bridge.obey(json.dumps({"do": do, **more}))
    while bridge.has_work():
        bridge.work()
        bridge.finish()
    return json.loads(bridge.report())


def test_without_jspi_the_coach_works_in_slices_and_not_while_the_page_is_hidden(tab, monkeypatch):
    monkeypatch.setattr("tutor.frontends.web.bridge._SLICE_WHILE_PLAYING", 0)
    monkeypatch.setattr("tutor.frontends.web.bridge._SLICE_WHILE_WAITING", 0)
    tab.session.hidden = True
    send(tab, "go", route="play:brisque")
    send(tab, "choose", id="deal")
    assert not tab.has_work()
    tab.session.hidden = False
    assert tab.in_background() and not tab.work()
    while not tab.work():
        assert not json.loads(tab.report())["waiting"]
    tab.finish()
    tab.obey(json.dumps({"do": "choose", "id": "hint"}))
    assert json.loads(tab.report())["scene"]["stage"] == "hint"


def cards_in(scene):
    return sorted(re.findall(r'"code": "(\w+)"', json.dumps(scene)))


def test_screens_open_over_one_another_and_back_closes_the_last(tab):
    assert send(tab, "choose", id="explorer")["route"] == "explorer"
    report = send(tab, "go", route="article:rubicon")
    assert (report["depth"], report["scene"]["title"]) == (2, "Rubicon Bezique")
    assert send(tab, "back")["scene"]["title"] == "History"
    assert [send(tab, "back")["depth"] for _ in range(2)] == [0, 0]


def test_every_place_that_can_be_searched_for_has_a_scene(tab):
    schemes = {}
    for place in (item for item in load_index()[0] if item.route != "home"):
        schemes.setdefault(routes.scheme_of(place.route), []).append(place.route)
    for route in (each for found in schemes.values() for each in found[:3]):
        tab.obey(json.dumps({"do": "go", "route": route}))
        report = json.loads(tab.report())
        assert report["depth"] and not report["notices"], route
        send(tab, "go", route="home")


@pytest.mark.parametrize("route", ["file:/etc/passwd", "record:x.toml", "nowhere", "lesson:zz"])
def test_a_link_that_leads_nowhere_or_to_a_file_is_a_message(tab, route):
    report = send(tab, "go", route=route)
    assert report["depth"] == 0 and [each["bad"] for each in report["notices"]] == [True]
    assert "went wrong" not in report["notices"][0]["text"]


def test_a_reload_leads_back_to_the_game_puzzle_or_sheet_in_view(tab):
    for start, option in [("play", "deal"), ("scores:new", "start"), ("puzzles:next", "skip")]:
        send(tab, "go", route=start)
        report = send(tab, "choose", id=option)
        again = send(tab, "go", route=report["route"])["scene"]
        assert again["kind"] == report["scene"]["kind"]
        assert cards_in(again) == cards_in(report["scene"]), start


def test_a_name_stays_text():
    assert "<script" not in html_of("<script>alert(1)</script>")
    assert "href" not in html_of("[here](https://example.org/)")
    assert 'href="javascript' not in html_of("[x](javascript:go)")


def test_the_releases_export_is_imported_and_exported_again(tab):
    sample = SAMPLES / "format-1.json"
    send(tab, "go", route="profiles")
    assert send(tab, "choose", id="import")["scene"]["dialog"]["kind"] == "file"
    data = b64encode(sample.read_bytes()).decode()
    if send(tab, "upload", field="answer", name="../x.json", data=data)["scene"]["dialog"]:
        send(tab, "choose", id="everyone")
    send(tab, "go", route="profiles")
    (file,) = send(tab, "choose", id="export")["downloads"]
    before, after = (json.loads(text)["profiles"] for text in (sample.read_text(), file["text"]))
    assert {each["name"]: each["steps"] for each in after} == {
        each["name"]: each["steps"] for each in before
    }


def test_a_tab_that_was_overtaken_keeps_both_its_own_changes_and_the_others():
    first, second = BrowserProgress(), BrowserProgress()
    lessons.meet(first.learner().profile, {"marriage=20"})
    assert second.store.load(first.store.image())
    first.store.saved()
    ours, theirs = first.learner(), second.learner()
    ours.prefer(light=True)
    theirs.prefer(four_colours=True)
    assert first.store.load(second.store.image())
    third = BrowserProgress()
    assert third.store.load(first.store.image())
    (profile,) = profiles.saved(third.store)
    assert settings.get(profile, "light", False) and settings.get(profile, "four_colours", False)
    assert "marriage=20" in lessons.load(profile).met


def test_a_profile_deleted_in_another_tab_stays_deleted():
    first, second = BrowserProgress(), BrowserProgress()
    ann = profiles.create(first.store, "Ann")
    second.store.load(first.store.image())
    first.store.saved()
    profiles.delete(profiles.find(second.store, "Ann"))
    first.store.load(second.store.image())
    lessons.finish(ann, "tricks")
    assert [each.name for each in profiles.saved(first.store)] == ["Learner"]


def test_a_tab_backs_up_what_it_holds_before_it_loads_a_store_begun_after_a_clearing():
    old, fresh = BrowserProgress(), BrowserProgress()
    lessons.finish(old.learner().profile, "tricks")
    old.store.image(), old.store.saved()
    fresh.learner().prefer(light=True)
    old.store.load(fresh.store.image(), True)
    (backup,) = (each for each in old.store.backups.listed() if each.before)
    (brought_back,) = progress_files.import_file(old.store, backup.path)
    assert lessons.load(brought_back).finished == {"tricks"}


def test_a_damaged_image_is_replaced_from_the_newest_backup():
    lessons.finish(BrowserProgress().learner().profile, "tricks")
    later = BrowserProgress()
    assert not later.store.load(b"junk" * 500) and later.store.image()
    assert lessons.load(later.learner().profile).finished == {"tricks"}


def test_an_image_that_cannot_take_the_unsaved_changes_leaves_them_as_they_were():
    progress = BrowserProgress()
    learner = progress.learner()
    learner.prefer(light=True)
    other = sqlite3.connect(":memory:")
    other.deserialize(progress.store.image())
    other.execute("ALTER TABLE settings RENAME COLUMN value TO other")
    assert not progress.store.load(other.serialize())
    assert settings.get(learner.profile, "light", False)


def test_a_store_of_the_release_opens_whole_in_a_browser():
    sample = SAMPLES / "format-1.sqlite3"
    progress = BrowserProgress()
    assert progress.store.load(sample.read_bytes())
    exported = json.loads((SAMPLES / "format-1.json").read_text())["profiles"]
    for was, now in zip(exported, transfer.export(progress.store)["profiles"], strict=True):
        assert was.items() <= now.items()
    (backup,) = progress.store.backups.listed()
    assert backup.path.read_bytes() == sample.read_bytes()


def test_a_damaged_image_is_refused_and_a_newer_one_is_never_overwritten():
    progress, told = BrowserProgress(), []
    learner = progress.learner()
    learner.on_notice(told.append)
    learner.prefer(light=True)
    newer = bytearray(progress.store.image())
    newer[60:64] = (99).to_bytes(4, "big")  # SQLite's user_version
    assert not progress.store.load(b"not a database" * 100) and "damaged" in told[0]
    assert progress.store.load(bytes(newer)) and "newer version" in told[1]
    learner.prefer(four_colours=True)
    assert progress.store.image() is None
