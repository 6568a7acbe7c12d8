import pytest

from tests.pinned.playthrough import FOLDER, TABLES, playthrough


@pytest.mark.parametrize("name", TABLES)
def test_a_seeded_deal_goes_as_recorded(name):
    recorded = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert playthrough(name).splitlines() == recorded.splitlines()
