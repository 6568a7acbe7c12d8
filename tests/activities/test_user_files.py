"""The fence round a served app, and files that are never overwritten."""

import pytest

from tutor.activities import user_files
from tutor.engine import InputError


def test_a_served_app_reaches_only_its_own_folder(tmp_path, monkeypatch):
    inside = user_files.write_new("game.toml", "")
    outside = tmp_path / "private.toml"
    outside.write_text("")
    (user_files.folder() / "link.toml").symlink_to(outside)
    assert user_files.resolve(f"'{outside}'") == outside

    monkeypatch.setenv(user_files.SERVED_VARIABLE, "1")
    assert user_files.resolve("game.toml") == inside.resolve()
    for typed in (str(outside), "../../private.toml", "link.toml", "../progress.sqlite3", "a\0"):
        with pytest.raises(InputError):
            user_files.resolve(typed)


def test_a_new_file_stays_in_the_folder_and_overwrites_nothing():
    first = user_files.write_new("../../Zoë's $(game).toml", "one")
    second = user_files.write_new("../../Zoë's $(game).toml", "two")
    assert first.parent == second.parent == user_files.folder()
    assert (first.read_text(), second.read_text()) == ("one", "two")
