from itertools import permutations

from tests.cli.commands import command
from tutor.games import all_games, lineage, load_game
from tutor.reference.compare_pages import compare_rules
from tutor.reference.differences import compare

WEAKEST_LAST = ["attested", "reported", "unverified", "reconstructed"]


def differences(capsys, first, second):
    answer = command(capsys, "compare", first, second, "--json").json
    return {entry["topic"]: entry for entry in answer["differences"]}


def test_the_marriage_step_adds_marriages_and_drops_chips(capsys):
    found = differences(capsys, "brusquembille", "brusquembille-marriage")
    assert found["marriage"]["change"] == found["trick_marriage"]["change"] == "added"
    assert found["chips"]["change"] == "dropped"
    assert (found["royal_marriage"]["from"]["value"], found["royal_marriage"]["to"]["value"]) == (
        None,
        40,
    )
    assert not {"hand", "players", "card_points", "end_play"} & set(found)


def test_nothing_in_lalannes_game_passes_for_a_period_rule(capsys):
    found = differences(capsys, "brusquembille", "brusquembille-marriage")
    assert {entry["grade"] for entry in found.values()} == {"reconstructed"}
    assert (found["marriage"]["by"], found["marriage"]["source"]) == ("Lalanne", "lalanne-marriage")


def test_an_attested_rule_is_not_an_attested_change_when_the_game_before_is_a_guess(capsys):
    entry = differences(capsys, "briscan", "bezique")["declare_when"]
    assert (entry["to"]["grade"], entry["grade"], entry["by"]) == (
        "attested",
        "reconstructed",
        "us",
    )


def test_family_and_book_differ_on_exactly_the_known_points(capsys):
    assert set(differences(capsys, "bezique", "bezique-standard")) == {
        *("bezique_cards", "last_trick_at", "end_play", "seven_exchange", "seven_played"),
        *("join_beziques", "count", "game_end", "double_game"),
    }


def test_every_difference_has_the_weaker_grade_and_reverses_with_the_games():
    opposite = {"added": "dropped", "dropped": "added", "changed": "changed", "same": "same"}
    for first, second in permutations(all_games(), 2):
        back = {row.key: row.change for row in compare(second, first)}
        for row in compare(first, second):
            sides = [row.before.evidence.grade, row.after.evidence.grade]
            assert row.evidence.grade == max(sides, key=WEAKEST_LAST.index)
            assert back[row.key] == opposite[row.change]


def test_the_familys_custom_is_not_shown_as_a_step_in_history():
    rows = {row.key: row for row in compare(load_game("briscan"), load_game("bezique"))}
    (books,) = rows["end_play"].variants
    assert (books.game.id, books.entry.value) == ("bezique-standard", "follow-win-trump")
    assert rows["end_play"].custom
    assert rows["count"].matters and rows["count"].change == "same"
    assert not rows["bezique"].custom and not rows["bezique"].variants


def test_following_the_seven_through_the_lineage():
    (row,) = compare_rules(lineage(), ["seven_exchange"], in_full=True).rows
    assert [cell.change for cell in row.cells] == ["same", "same", "added", "same", "changed"]
    (books,) = [variant for cell in row.cells for variant in cell.variants]
    assert books.text.endswith(load_game("bezique-standard").entries["seven_exchange"].text)


def test_the_text_has_signs_grades_and_both_beziques(capsys):
    out = command(capsys, "compare", "Briscan", "Bézique").out
    notes = " ".join(out.partition("NOTES")[2].split())
    for heading in ("+ Double bezique", "− Carte blanche"):
        number = out.partition(f"{heading} [")[2].partition("]")[0]
        assert ": reported" in notes.partition(f"[{number}] ")[2].partition(" [")[0]
    assert "Bezique (book rules): Bezique is always Q♠ with J♦." in out


def test_a_game_does_not_differ_from_itself(capsys):
    assert differences(capsys, "brisque", "brisque") == {}


def test_a_misspelt_game_gets_a_suggestion(capsys):
    result = command(capsys, "compare", "briscn", "bezique")
    assert result.status == 2
    assert 'Did you mean "briscan"?' in result.err
