"""The score keeper, house rules and profiles through standard input."""

from tests.plain.test_referee import replies

ANN_AND_BOB = ("player 1: Ann", "player 2: Bob", "start")


def test_a_whole_game_is_scored_and_kept():
    first = ("ann: double bezique", "bob: four aces", "bob: last trick", "count", "ann: 90")
    second = ("ann: sequence", "bob: bezique", "undo", "ann: four kings", "ann: last trick")
    counted = ("count", "bob: 60", "ann: rest", "")
    said = replies("scores:new", *ANN_AND_BOB, *first, "bob: rest", "", *second, *counted, "back")
    assert "such as Ann: marriage" in said[3]
    assert said[4] == "Ann: double bezique 500. Totals: Ann 500, Bob 0. Your choice"
    assert "70 missing" in said[8] and "That adds up to 160." in said[9]
    assert "Deal 2: Bob deals." in said[10] and "Totals: Ann 590, Bob 180." in said[10]
    assert "Taken back: Bob: bezique 40." in said[13]
    assert "Ann wins the game!" in said[19] and "Totals: Ann 1030, Bob 240." in said[19]
    listed, _, opened, *_ = replies("scores", "2", "open")
    assert "Ann 1030, Bob 240 · won by Ann" in listed and "Ann wins the game!" in opened


def test_slips_are_answered_and_mark_nothing():
    slips = ("ann: four tens", "undo", "ann: other", "lots", "back", "count", "ann: lots", "back")
    said = replies("scores:new", *ANN_AND_BOB, *slips, "score")
    assert "Choose Marriage, Royal marriage" in said[4]
    assert "There is nothing to undo." in said[5]
    assert "Type a whole number" in said[7] and "Give a whole number" in said[10]
    assert said[12].startswith("Totals: Ann 0, Bob 0.")


def test_house_rules_are_made_and_used():
    made = ("switch by switch", "four tens: 80", "", "Ours", "ours", "keep score")
    said = replies("house-rules", *made, *ANN_AND_BOB, "bob: four tens")
    assert "Four tens score 80." in said[2]
    assert "Totals: Ann 0, Bob 80." in said[10]


def test_a_profile_is_renamed_exported_and_imported():
    said = replies("profiles", "1", "rename", "Jo", "export", "import", "1")
    assert "Jo: 0 lessons finished" in said[3]
    assert "Added Jo." in said[6]
