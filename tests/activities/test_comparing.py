"""The reader's place at two tables."""

from tutor.activities.comparing.routes import tool_at
from tutor.activities.scene import Choose, Fill


def offered(scene):
    return [option.id for option in scene.options]


def test_two_tables_step_from_the_deal_to_the_last_trick_and_no_further():
    tables = tool_at("explorer:tables/brusquembille/brusquembille-marriage")
    assert offered(tables.scene()) == ["play-on", "later", "shuffle"]
    for _ in range(20):
        scene = tables.send(Choose("later"))
    assert scene.subtitle == "Shuffle 1, trick 16 of 16"  # 32 cards, two to a trick
    assert offered(scene) == ["earlier", "shuffle"]
    assert tables.send(Choose("earlier")).subtitle == "Shuffle 1, trick 15 of 16"


def test_another_game_keeps_the_shuffle_and_goes_back_to_the_deal():
    tables = tool_at("explorer:tables/brusquembille/brusquembille-marriage")
    shuffled = tables.send(Choose("shuffle")).subtitle
    assert shuffled != "Shuffle 1, the deal"
    tables.send(Choose("later"))
    scene = tables.send(Fill("second", "briscan"))
    assert [field.value for field in scene.fields] == ["brusquembille", "briscan"]
    assert scene.subtitle == shuffled
