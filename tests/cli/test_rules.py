import re

from tests.cli.commands import command


def test_each_rule_has_its_topic_source_and_grade(capsys):
    rules = {
        each["topic"]: each for each in command(capsys, "rules", "Briscan", "--json").json["rules"]
    }
    assert (rules["hand"]["value"], rules["hand"]["grade"]) == (5, "reported")
    assert (rules["four_aces"]["value"], rules["four_aces"]["grade"]) == (150, "reported")
    assert rules["vole"]["grade"] == "unverified"
    assert all(rule["source"] for rule in rules.values())
    assert "bezique" not in rules


def test_a_reconstruction_says_whose_it_is(capsys):
    text = " ".join(command(capsys, "rules", "brusquembille-marriage").out.split())
    number = re.search(r"plain suit score 20. \(reconstructed by Lalanne\) \[(\d+)\]", text)[1]
    assert re.search(rf"NOTES.* \[{number}\] Lalanne[^[]*: reconstructed by Lalanne", text)


def test_an_unknown_game_gets_a_suggestion(capsys):
    result = command(capsys, "rules", "brisk")
    assert result.status == 2
    assert 'Did you mean "brisque"' in result.err
