import re

import pytest

from tutor.app.explorer.search import search
from tutor.games import GRADES, Evidence, all_games
from tutor.reference.content import find_term
from tutor.reference.export import site_files
from tutor.reference.page import plain
from tutor.reference.pages import all_routes, dead_link, page_for
from tutor.reference.same_cards import judge_hand, usual_games
from tutor.reference.sources import Notes, cite, with_notes

NEW_GAME = """
name = "Petit Jeu"
summary = "A game that exists only as this file."
[otherwise]
source = "tutor"
grade = "reconstructed"
note = "Made up."
[[rules]]
source = "foster"
grade = "reported"
hand = 4
packets = [2, 2]
declare_when = "own-turn"
marriage = 35
"""


def test_every_page_is_complete_with_no_placeholder_left():
    for route in all_routes():
        page = page_for(route)
        assert page.title and len(page.text) > 100, route
        assert "{" not in page.text, route


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_a_rules_page_states_every_rule_with_its_grade_and_source(game):
    lines = page_for(f"rules:{game.id}").text.split("\n")
    for entry in game.entries.values():
        if entry.present:
            (line,) = [line for line in lines if line.startswith(f"- **{entry.title}.**")]
            assert entry.text in line
            source, label = f"(source:{entry.evidence.source})", entry.evidence.label
            number = re.search(rf"\[(\\\[\d+\\\])\]{re.escape(source)}", line)[1]
            (note,) = [each for each in lines if each.startswith(number)]
            assert source in note and note.rstrip("\\").endswith(f": {label}")
            assert (f"*({label})*" in line) == (entry.evidence.grade in GRADES[2:])


def test_score_tables_have_the_figures_of_the_books():
    bezique, briscan = page_for("rules:bezique").text, page_for("rules:briscan").text
    assert "| Double bezique | 500 |" in bezique
    assert "| Four tens |" not in bezique
    assert "| Four tens | 100 |" in briscan
    assert "| Queen | 40 | 60 | 100 |" in briscan


@pytest.mark.parametrize("route", ["rules", "article"])
def test_a_reconstruction_says_so_before_anything_else_is_claimed(route):
    assert "Lalanne's reconstruction" in page_for(f"{route}:brusquembille-marriage").text[:200]
    assert "Partly reconstructed" in page_for(f"{route}:brisque").text[:200]


def test_an_article_that_quotes_figures_leaves_their_margins_to_what_if():
    text = page_for("article:step-briscan").text
    assert "±" not in text and "bezique-tutor" not in text
    assert "(explorer:what-if/runs)" in text and "(explorer:what-if/briscan)" in text


def test_notes_are_numbered_as_first_cited_and_give_the_page():
    cited = [
        ("trevoux-1771", "attested"),
        ("handbooks", "unverified"),
        ("trevoux-1771", "attested"),
    ]
    notes = Notes()
    text = notes.in_text(" ".join(f"So {cite(Evidence(*each))}." for each in cited))
    assert plain(text) == "So[1]. So (unverified)[2]. So[1]."
    first, second = notes.markdown().split("\n")
    assert "volume 2, page 98: attested" in first and "page" not in second
    assert "page not known" in with_notes(cite(Evidence("parlett", "reported")))


def test_no_page_shows_a_grade_in_brackets():
    bracketed = re.compile(rf"\[(?:{'|'.join(GRADES)})[ \w]*\\?\]")
    routes = [route for route in all_routes() if "/" not in route] + ["compare:brisque/briscan"]
    assert [route for route in routes if bracketed.search(page_for(route).text)] == []


def test_glossary_scores_follow_the_game_data(copy):
    assert "500 points" in find_term("double-bezique").text
    copy.edit("rules/bezique.toml", "double_bezique = 500", "double_bezique = 450")
    assert "450 points" in find_term("double-bezique").text


@pytest.mark.parametrize(
    ("word", "term"),
    [("Trumps", "trump"), ("LEVEE", "trick"), ("last eight", "last-tricks"), ("tens", "ten")],
)
def test_a_term_is_found_by_its_other_names(word, term):
    assert find_term(word).id == term


@pytest.mark.parametrize(
    "route",
    [
        *("term:trik", "source:nobody", "article:nothing", "rules:whist", "rule:bezique/nothing"),
        *("compare:nothing", "compare:bezique/whist", "explorer:nowhere", "explorer:what-if/x"),
    ],
)
def test_a_dead_link_is_explained(route):
    assert "called" in dead_link(route)


@pytest.mark.parametrize(
    ("query", "route"),
    [
        ("besigue", "term:bezique"),
        ("BÉSIGUE", "term:bezique"),
        ("coeur", "term:suit"),
        ("talon", "term:stock"),
        ("poirot", "article:myths"),
        ("briscan four tens", "rule:briscan/four_tens"),
        ("Trevoux", "source:trevoux-1771"),
        ("pinochle", "article:pinochle"),
        ("pinochle rules", "rules:pinochle"),
        ("1723", "explorer:timeline/4"),
        ("I drew two cards", "law:drawing-two"),
        ("who invented it?", "article:myths"),
        ("why the queen of spades?", "article:names"),
        ("Schnapsen", "article:relatives"),
        ("Belote", "article:relatives"),
        ("Penchant", "article:relatives"),
    ],
)
def test_search_finds_each_kind_of_thing_without_accents(query, route):
    assert route in [item.route for item in search(query)[:2]]


@pytest.mark.parametrize(
    "query", ["", "  ", "zzzz", "[/zq](", "\x1b[2J\x00qqq", "queen " * 5000 + "x"]
)
def test_search_takes_anything(query):
    assert bool(search(query)) == query.startswith("queen")


def test_search_finds_the_lessons():
    assert "lesson:marriages" in [item.route for item in search("marriage lesson")[:5]]


def test_a_half_typed_word_that_is_longer_than_its_stem_still_finds_the_word():
    assert "explorer:what-if/free-declaring" in [item.route for item in search("declarat")]


def test_a_doubtful_rule_is_marked_in_its_results_title_since_an_excerpt_may_be_cut():
    titles = {item.route: item.title for item in search("marriage")}
    assert titles["rule:brusquembille-marriage/marriage"].endswith("(reconstructed by Lalanne)")
    assert titles["rule:bezique/marriage"] == "Bezique (family rules): Marriage"


def test_a_games_name_finds_its_own_pages_before_its_single_rules():
    assert not [item for item in search("rubicon")[:5] if item.kind == "Rule"]


def test_an_article_offers_two_tables_only_for_games_that_can_sit_there():
    assert "explorer:tables" in page_for("article:step-briscan").text
    assert "explorer:tables" not in page_for("article:three-and-four").text
    assert "two players" in dead_link("explorer:tables/bezique/bezique-three")


@pytest.mark.deep
def test_a_game_added_as_a_file_gets_its_pages_comparisons_and_crib_sheet(copy):
    (copy.root / "rules" / "petit-jeu.toml").write_text(NEW_GAME, encoding="utf-8")
    files = site_files()
    assert "The king and queen of a plain suit score 35." in files["rules-petit-jeu.html"]
    assert "score 35" in files["crib-petit-jeu.html"]
    assert "<strong>35</strong>" in files["compare-bezique--petit-jeu.html"]
    assert 'href="rules-petit-jeu.html"' in files["rules.html"]
    assert "Petit Jeu" not in files["compare.html"].partition("Two at a time")[0]
    assert search("petit jeu")[0].route == "rules:petit-jeu"
    king_and_queen_of_spades = (5, 4)
    assert judge_hand(king_and_queen_of_spades, 1, usual_games())[-1].total == 35


def test_a_summary_that_is_a_question_gets_no_full_stop():
    found = next(item for item in search("borrowed from Germany") if item.kind == "Article")
    assert found.text.endswith("Germany?")
