import re
from contextlib import closing
from html import unescape

import pytest
from playwright.sync_api import sync_playwright

from tests.cli.commands import command
from tests.tools import CHROMIUM, require
from tutor.app import rule_sets
from tutor.games import all_games, load_game, with_options
from tutor.reference.export import crib_sheet, site_files, write_files
from tutor.reference.sources import load_sources
from tutor.store import profiles
from tutor.store.store import Store


@pytest.fixture(scope="module")
def files():
    return site_files()


def test_every_link_leads_to_a_file_and_a_place_in_it(files):
    links = {link for text in files.values() for link in re.findall(r'href="([^"]*)"', text)}
    assert len(links) > 150
    for link in (each for each in links if not each.startswith("http")):
        name, _, place = link.partition("#")
        assert name in files, link
        assert not place or f'id="{place}"' in files[name], link


def test_every_page_can_be_reached_by_links_from_the_index(files):
    reached, waiting = set(), ["index.html"]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += re.findall(r'href="([^":#]+)["#]', files[name])
    assert set(files) - reached == set()
    pairs = sum(name.count("--") == 1 for name in reached)
    assert pairs == len(all_games()) * (len(all_games()) - 1)


def test_the_links_that_leave_the_site_are_the_whole_addresses_of_the_sources(files):
    addresses = {source.url for source in load_sources().values() if source.url}
    assert any(each.endswith("Trévoux/6e_édition,_1771/BRUSQUEMBILLE") for each in addresses)
    for text in (files["sources.html"], "".join(files.values())):
        assert set(map(unescape, re.findall(r'href="(http[^"]*)"', text))) == addresses


def test_the_grade_of_a_change_is_told_apart_from_the_grade_of_the_rule(files):
    """The family's account gives the eight cards, but Briscan's five are only reported."""
    page = re.sub("<[^>]*>", "", files["compare-hand.html"])
    numbers = re.search(r"8 cards.*?(\[\d+\]) The change itself.*?(\[\d+\])", page).groups()
    notes = re.findall(r"^(\[\d+\]) .*: (\w+)", page, re.MULTILINE)
    assert [dict(notes)[number] for number in numbers] == ["attested", "reported"]


def test_a_pair_folds_all_but_its_main_differences_and_the_timeline_is_to_scale(files):
    shown, _, folded = files["compare-briscan--bezique.html"].partition("<details>")
    assert (
        "compare-packs.html" in shown and "compare-vole.html" in folded.partition("</details>")[0]
    )
    ticks = re.findall(r'<span style="left: ([\d.]+)%">(\d+)<', files["timeline.html"])
    at = {int(year): float(left) for left, year in ticks}
    assert at[1700] == 0 and at[1900] == pytest.approx(2 * at[1800], abs=0.2)


def test_the_site_has_each_part_of_the_reference_and_loads_nothing_from_outside(files):
    wanted = {"index", "timeline", "glossary", "sources", "compare", "article-myths"}
    wanted |= {f"{kind}-{game.id}" for game in all_games() for kind in ("rules", "crib")}
    assert {f"{name}.html" for name in wanted} <= set(files)
    assert not any(re.search(r"<script|src=|@import|url\(", text) for text in files.values())


def test_export_can_be_repeated_but_never_replaces_someone_elses_file(
    capsys, tmp_path, files, monkeypatch
):
    monkeypatch.setattr("tutor.cli.export.site_files", lambda: files)
    for _ in range(2):
        assert command(capsys, "export", tmp_path / "out", "--crib", "Briscan").status == 0
    (tmp_path / "out" / "style.css").write_text("mine")
    result = command(capsys, "export", tmp_path / "out")
    assert result.status == 2
    assert "style.css: this file is not from an export" in result.err
    assert (tmp_path / "out" / "style.css").read_text() == "mine"
    assert not (tmp_path / "out" / "index.html").exists()


def test_a_file_is_not_a_folder(capsys, tmp_path):
    (tmp_path / "taken").write_text("mine")
    result = command(capsys, "export", tmp_path / "taken", "--crib", "bezique")
    assert result.status == 2
    assert "a folder is needed" in result.err


def test_a_crib_sheet_takes_named_house_rules_and_their_name_stays_text(capsys, tmp_path):
    name = "<b>Gran's</b> ../table"
    with closing(Store.open()) as store:
        game = with_options("bezique", {"four_tens": 90, "seven_played": 0})
        rule_sets.save(profiles.current(store), name, game)
    answer = command(capsys, "export", tmp_path / "out", "--crib", name, "--json").json
    assert answer["files"] == ["crib-house-b-gran-s-b-table-33525929.html"]
    sheet = (tmp_path / "out" / answer["files"][0]).read_text(encoding="utf-8")
    assert "<h1>&lt;b&gt;Gran&#x27;s&lt;/b&gt; ../table</h1>" in sheet
    assert re.search(r'Four tens</b> ★<sup>\d</sup></td>\s*<td class="points">90<', sheet)
    assert "★ Playing the seven of trumps scores nothing." in sheet


def test_a_crib_sheet_keeps_the_grades():
    sheet = crib_sheet(load_game("brusquembille-marriage"))
    assert "Only the name is historical" in sheet
    assert "<b>reconstructed by Lalanne</b>" in sheet


@pytest.mark.parametrize("every", [25, 1])
@pytest.mark.deep
def test_in_a_browser_pages_fit_a_phone_and_each_crib_prints_on_two_sheets(files, tmp_path, every):
    require(CHROMIUM, "Chromium")
    switches = {switch.key: switch.value for switch in load_game().switches}
    del switches["turn_up"]  # It would leave no seven to exchange.
    fullest = crib_sheet(with_options("bezique", switches), "Every switch at once")
    longer = crib_sheet(with_options("bezique", {"four_tens": 80, "plain_sequence": 150}))
    write_files(tmp_path, files | {"crib-switched.html": fullest, "crib-longer.html": longer})
    pages = [name for name in files if name.endswith(".html")][::every]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 360, "height": 740})
        for name in ["compare.html", "article-step-marriage.html", *pages]:
            page.goto((tmp_path / name).as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
            clipped = "tables => tables.filter(t => t.scrollWidth > t.clientWidth).length"
            assert page.eval_on_selector_all("table", clipped) == 0, name
        for sheet in tmp_path.glob("crib-*.html"):
            page.goto(sheet.as_uri())
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2, sheet.name
        browser.close()
