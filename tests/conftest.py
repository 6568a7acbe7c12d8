import random
import re
from collections import defaultdict

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test marked `sample(n)`, n seeded cases stay ordinary and the others become deep.

    Bezique's own case, if there is one, is always among them.
    """
    cases = defaultdict(list)
    for item in items:
        if (mark := item.get_closest_marker("sample")) and not item.get_closest_marker("deep"):
            cases[item.nodeid.partition("[")[0], mark.args[0]].append(item)
    for (name, count), each in cases.items():
        random.Random(name).shuffle(each)
        each.sort(key=lambda item: not re.search(r"\[bezique(-2-\w+)?\]", item.name))
        for item in each[count:]:
            item.add_marker(pytest.mark.deep)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the real user's progress, or depends on their terminal."""
    monkeypatch.setenv("BEZIQUE_TUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def lightly_marked(monkeypatch):
    """For whole games of careless play: each move is weighed, but with no look-ahead."""
    monkeypatch.setattr("tutor.coach.advice.TEACHING", 0)
