"""A store and an export of each released format must open in every later version."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tutor.app import own_puzzles, progress_files, rule_sets
from tutor.app.play import saves as game_saves
from tutor.app.scores import saves
from tutor.store import (
    attempts,
    drills,
    games,
    lessons,
    marks,
    profiles,
    schedule,
    settings,
    transfer,
)
from tutor.store.store import FILE_NAME, Store

SAMPLES = Path(__file__).with_name("samples")
ADDED_BY_FORMAT = {2: {"deal_marks", "drills", "set_deals"}, 3: {"appraisals", "rounds"}}


@pytest.fixture(params=[1, 2, 3])
def version(request):
    return request.param


@pytest.fixture(params=["store", "export", "backup"])
def store(request, version, tmp_path):
    if request.param == "store":
        shutil.copyfile(SAMPLES / f"format-{version}.sqlite3", tmp_path / FILE_NAME)
    with closing(Store.open(tmp_path)) as store:
        notices = []
        store.on_notice(notices.append)
        if request.param == "export":
            progress_files.import_file(store, SAMPLES / f"format-{version}.json")
        elif request.param == "backup":
            progress_files.import_file(store, SAMPLES / f"format-{version}.sqlite3")
        yield store
        assert not notices


def test_every_kind_of_progress_is_still_read(store):
    zoe, bob = profiles.everyone(store)
    assert (zoe.name, bob.name) == ("Zoë", "Bob")
    assert settings.get(zoe, "light", False)
    assert lessons.load(zoe).credits["tricks", "put-them-in-order"] == 0.5
    assert lessons.load(zoe).bookmarks == {"tricks": "a-trick"}
    assert lessons.load(bob).finished == {"tricks"}

    session, _ = game_saves.resume(zoe, games.recent(zoe)[0].id)
    assert (session.state.scores, len(session.state.stock)) == ((0, 60), 29)

    (puzzle,) = own_puzzles.own_puzzles(zoe)
    assert attempts.tried(zoe) == {puzzle.id: False}
    assert round(attempts.standings(zoe)["marriage"].rating) == 714
    assert schedule.due(zoe, now=2e9) == [("bezique", "marriage")]

    assert rule_sets.find(zoe, "Our rules").game.rules.four_tens == 80
    sheet = saves.past_games(zoe)[0].open()
    assert (sheet.names, sheet.standing.state.scores) == (("Zoë", "Bob"), (170, 80))


def test_the_sample_is_sound_and_has_rows_in_every_table(store, version):
    zoe = transfer.export(store)["profiles"][0]
    later = {table for n, tables in ADDED_BY_FORMAT.items() if n > version for table in tables}
    assert {key for key in zoe if not zoe[key]} == later


@pytest.mark.parametrize("version", [2, 3])
def test_marks_and_drills_are_still_read(store):
    zoe = profiles.current(store)
    assert marks.load(zoe, "0123456789ab").rate == (24 + 40) / 32
    assert drills.level(zoe, "counting") == 3
    assert drills.all_tries(zoe) == {"dc7eac": (2, 2, False)}


def test_a_reset_keeps_only_settings_house_rules_and_score_sheets(store):
    profiles.reset(profiles.current(store))
    zoe, bob = transfer.export(store)["profiles"]
    assert {key for key in zoe if zoe[key]} == {"name", "settings", "sheets", "house_rules"}
    assert bob["lessons"]


def test_a_games_details_survive_an_editors_changes(tmp_path):
    exported = json.loads((SAMPLES / "format-1.json").read_text("utf-8"))
    exported["profiles"][0]["games"][0]["details"] |= {"seed": "12", "summary": None}
    with closing(Store.in_memory()) as store:
        (tmp_path / "edited.json").write_text(json.dumps(exported))
        zoe = progress_files.import_file(store, tmp_path / "edited.json")[0]
        (listed,) = games.recent(zoe)
        assert listed.summary == "bezique" and game_saves.resume(zoe, listed.id)[0].seed == 12
