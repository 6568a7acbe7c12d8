"""The `progress` command: a round trip, files as people save them, and files that will not do."""

import json
import random
import re
import unicodedata
from contextlib import closing

import pytest

from tutor.__main__ import main
from tutor.app import progress_files
from tutor.engine import InputError
from tutor.locations import data_folder
from tutor.store import house_rules, lessons, profiles, revisions, schema, settings, transfer
from tutor.store.store import FILE_NAME, Store
from tutor.store.transfer import validated


@pytest.fixture
def store():
    store = Store.open()
    yield store
    store.close()


@pytest.fixture
def exported():
    """An export of one profile, Zoë."""
    source = Store.in_memory()
    zoe = profiles.rename(profiles.current(source), "Zoë")
    lessons.complete(zoe, "tricks", "one", 0.5)
    settings.put(zoe, "light", True)
    revisions.save(zoe, "games", None, game="bezique", record="# café\nturn_up = '9H'\n")
    yield transfer.export(source)
    source.close()


def add_export(store, exported):
    with closing(validated(exported)) as source:
        return transfer.add_from(store, source)


def imported(tmp_path, content):
    path = tmp_path / "in.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return main(["progress", "import", str(path)])


def test_a_round_trip_gives_the_same_export(tmp_path, exported, capsys):
    assert imported(tmp_path, exported) == 0
    assert capsys.readouterr().out == "Imported Zoë. Zoë is now in use.\n"
    assert main(["progress", "export"]) == 0
    assert json.loads(capsys.readouterr().out) == exported


def test_an_export_never_overwrites(tmp_path, capsys):
    path = tmp_path / "mine.json"
    assert main(["progress", "export", str(path)]) == 0
    path.write_text("precious")
    assert main(["progress", "export", str(path)]) == 2
    assert "exists already" in capsys.readouterr().err and path.read_text() == "precious"


def test_an_import_never_overwrites(tmp_path, store, exported):
    zoe = profiles.rename(profiles.current(store), "ZOË")
    lessons.complete(zoe, "tricks", "one", 1)
    imported(tmp_path, exported)
    assert [each.name for each in profiles.everyone(store)] == ["Zoë (2)", "ZOË"]
    assert lessons.load(zoe).credits == {("tricks", "one"): 1}


def test_an_import_fills_a_namesake_that_has_done_nothing(store, exported):
    learner = profiles.current(store)
    exported["profiles"][0]["name"] = "Learner"
    assert add_export(store, exported) == [learner] and lessons.load(learner).credits


def test_one_profile_is_exported_or_imported_alone(tmp_path, store, capsys):
    for name in ("Zoë", "Bob"):
        lessons.finish(profiles.create(store, name), name.lower())
    assert main(["progress", "export", "--profile", "zoe"]) == 0
    assert progress_files.names_of(json.loads(capsys.readouterr().out)) == ["Zoë"]
    assert main(["progress", "export", str(tmp_path / "all.json")]) == 0
    assert main(["progress", "import", str(tmp_path / "all.json"), "--profile", "bob"]) == 0
    assert len(profiles.saved(store)) == 4 and profiles.current(store).name == "Bob (2)"
    assert lessons.load(profiles.current(store)).finished == {"bob"}
    for action in (["export"], ["import", str(tmp_path / "all.json")]):
        assert main(["progress", *action, "--profile", "Bobb"]) == 2
        assert 'Did you mean "Bob"?' in capsys.readouterr().err


def test_a_backup_is_imported_like_an_export(tmp_path, store, capsys):
    lessons.finish(ann := profiles.create(store, "Ann"), "tricks")
    profiles.delete(ann)
    backup = store.backups.listed()[0].path
    assert main(["progress", "import", str(backup), "--profile", "Ann"]) == 0
    assert lessons.load(profiles.find(store, "Ann")).finished == {"tricks"}
    assert imported(tmp_path, backup.read_bytes()[:9000]) == 2
    assert "in.json: this database is damaged" in capsys.readouterr().err


def test_house_rules_named_before_a_game_of_that_name_are_not_mistaken_for_it(store, capsys):
    house_rules.save(profiles.current(store), "Rubicon", "bezique", {"marriage": 35})
    assert main(["rules", "Rubicon"]) == 2
    assert "house/Rubicon" in capsys.readouterr().err
    for name, ours in [("house/Rubicon", True), ("Rubicon Bezique", False)]:
        assert main(["rules", name]) == 0
        assert ("score 35" in capsys.readouterr().out) == ours


SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF and blank lines": lambda text: text.replace("\n", "\r\n\r\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "a Markdown fence": lambda text: f"```json\n{text}\n```\n".encode(),
    "colour codes": lambda text: text.replace('"Zoë"', '\x1b[32m"Zoë"\x1b[0m').encode(),
    "numbers in quotes": lambda text: re.sub(r": ([\d.]+)", r': "\1"', text).encode(),
    "a point after a whole number": lambda text: text.replace(": 0,", ": 0.0,").encode(),
    "ids in capitals": lambda text: text.replace('"tricks"', '" Tricks"').encode(),
    "capitals": lambda text: text.replace('"step', '"STEP').replace('"name', '"Name').encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_an_export_is_read_however_it_was_saved(tmp_path, store, exported, way):
    text = json.dumps(exported, indent=1, ensure_ascii=False)
    assert imported(tmp_path, SAVED_AS[way](text)) == 0
    assert transfer.export(store) == exported


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"format": 3', '"format": 99', "newer version"),
        ('"application"', '"app"', "not a progress export"),
        ('"steps"', '"stepps"', 'profiles[1].stepps: unknown key "stepps". Did you mean "steps"?'),
        ('"credit": 0.5', '"credit": "half"', "steps[1].credit: expected a number"),
        ('"credit": 0.5', '"credit": NaN', "steps[1].credit: expected a number"),
        ('"credit": 0.5', '"credit": 7', "steps[1]: a value is out of range"),
        ('"credit": 0.5, ', "", 'steps[1]: the key "credit" is missing'),
        ('"value": true}', '"value": 1}, {"key": "light", "value": 2}', 'the same "key"'),
        ('"details": {}', '"details": 3', "games[1].details: expected an object"),
        ('"value": true', '"value": true,', "a comma is followed by a closing bracket"),
        ('"format": 3,', '"format": 3, // mine', "line 3: JSON cannot hold comments"),
        ('"format": 3', "'format': 1", "line 3: text must be in double quotes"),
        ('"format": 3', '"format": 3, "profiles": []', 'the key "profiles" is given twice'),
        ('"credit": 0.5', '"credit": 0.5, "Credit": 1', "credit: this key is given twice"),
        (
            '"house_rules": []',
            '"house_rules": [{"name": " ", "game": "bezique", "options": {}}]',
            "house_rules[1].name: a name cannot be empty",
        ),
        ('"value": true', '"value": NaN', "settings[1].value: NaN"),
        ('"credit": 0.5', '"credit": null', 'found "null"'),
        (" ]\n}", "", "it stops before its end"),
        ('"name"', "“name”", "line 6: it has curly quotes"),
    ],
)
def test_a_bad_export_is_refused_whole(tmp_path, store, exported, capsys, before, after, message):
    text = progress_files.as_text(exported)
    assert before in text
    assert imported(tmp_path, text.replace(before, after).encode()) == 2
    error = capsys.readouterr().err
    assert "in.json" in error and message in error
    assert not profiles.saved(store)


def test_text_in_an_import_cannot_reach_the_terminal_as_a_command(store, exported):
    exported["profiles"][0]["name"] = "A\x1b[2J\ud800nn"
    exported["profiles"][0]["games"][0]["record"] = "\x1b]0;title\x07\udfff"
    (profile,) = add_export(store, exported)
    assert profile.name == "A[2Jnn"
    assert store.read("SELECT record FROM games")[0][0] == "]0;title"


def test_an_export_of_an_older_format_is_migrated(exported, monkeypatch):
    step = (
        "ALTER TABLE steps ADD COLUMN tries INTEGER NOT NULL DEFAULT 0",
        "UPDATE steps SET tries = 3",
    )
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    store = Store.in_memory()
    add_export(store, exported)
    assert store.read("SELECT tries FROM steps")[0][0] == 3
    store.close()


def test_an_import_that_cannot_be_saved_says_so(tmp_path, exported, capsys):
    data_folder().write_text("a file where the folder should be")
    assert imported(tmp_path, exported) == 2
    assert "could not be saved" in capsys.readouterr().err


def test_damage_found_by_an_export_is_reported_beside_it(capsys):
    data_folder().mkdir()
    (data_folder() / FILE_NAME).write_text("junk" * 500)
    assert main(["progress", "export", "--json"]) == 0
    said = capsys.readouterr()
    assert "damaged" in said.err and json.loads(said.out)["profiles"] == []


def mangled(value, rng):
    """`value` with one part of it, however deep, replaced."""
    if value and isinstance(value, dict | list) and rng.random() < 0.85:
        key = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = mangled(value[key], rng)
        return value
    return rng.choice([None, True, -1, 10**400, 1e308, 0.5, "", "x" * 99, [], [[]], {}, {"": 1}])


def test_a_mangled_export_is_refused_or_taken_but_never_crashes(exported):
    rng, outcomes = random.Random(1), set()
    for _ in range(300):
        store = Store.in_memory()
        try:
            add_export(store, mangled(exported, rng))
            transfer.export(store)
            outcomes.add("taken")
        except InputError:
            assert not profiles.saved(store)
            outcomes.add("refused")
        store.close()
    assert outcomes == {"taken", "refused"}


def test_a_teachers_lesson_keeps_the_spelling_of_its_folder(store, exported):
    exported["profiles"][0]["steps"][0]["lesson"] = "Club Night/Weddings"
    (profile,) = add_export(store, exported)
    assert lessons.load(profile).credits == {("Club Night/weddings", "one"): 0.5}
