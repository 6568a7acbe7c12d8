import pytest


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the real user's progress, or depends on their terminal."""
    monkeypatch.setenv("BEZIQUE_TUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def lightly_marked(monkeypatch):
    """For whole games of careless play: each move is weighed, but with no look-ahead."""
    monkeypatch.setattr("tutor.coach.advice.TEACHING", 0)
