"""Two people with nothing in common but the links that they send each other."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.terminal.driver import drive
from tests.terminal.test_play import play_a_move
from tests.web.learner import count, follow_the_short_course, play_to_the_count, read, use_tool
from tests.web.phone import Tab, new_phone
from tutor.app import rule_sets
from tutor.app.review.replay import result_of

pytestmark = [pytest.mark.deep, pytest.mark.timeout(900)]

NAME = "Gran's rules"


def link_shown(tab, note=""):
    if note:
        tab.tap("Add a note")
        answer(tab, note)
    assert count(tab, "svg.qr") == 1
    return read(tab, ".sent-code")


def answer(tab, text):
    tab.page.locator("dialog input").fill(text)
    tab.tap("OK")


def paste(tab, text):
    """As into an installed page, which no link opens."""
    tab.go("play")
    tab.tap("Open a code")
    answer(tab, text)


def rules_made_and_sent(tab):
    tab.go("house-rules:new//bezique_cards=fixed")
    tab.tap("Name and save")
    answer(tab, NAME)
    tab.go("house-rules")
    tab.tap(NAME, exact=False)
    tab.tap("Send them to someone")
    return link_shown(tab, "With <b>love</b>")


def deal_played_and_sent(tab, route):
    tab.go(route)
    tab.tap("Off")
    tab.tap("Deal")
    play_to_the_count(tab)
    use_tool(tab, "Send this deal")
    return link_shown(tab)


def points_side_by_side(tab):
    """The reader's, and then the friend's."""
    tab.see("Luck aside")
    return read(tab, "tbody tr:first-child td").split("\n")[1:]


def test_between_two_fresh_browsers(browser, phone, host):
    gran = Tab(phone, host.address)
    link = rules_made_and_sent(gran)
    assert link.startswith(f"{host.address}#/sent:")

    child = Tab(new_phone(browser, reduced_motion="reduce"), link)
    child.see("With <b>love</b>")
    child.tap("Make them my rules")
    child.go("home")
    follow_the_short_course(child)
    child.go("lesson:tonight-scoring")
    child.see(NAME)
    challenge = deal_played_and_sent(child, "play")

    paste(gran, f"Your turn, Gran:\n{challenge[:60]}\n{challenge[60:]}\nLove")
    gran.see(NAME)
    gran.tap("Play it")
    gran.reload()
    play_to_the_count(gran)
    gran.tap("See your friend's")
    points = points_side_by_side(gran)
    gran.tap("Send yours back")

    child.page.goto(link_shown(gran))
    assert points_side_by_side(child) == points[::-1]
    assert not gran.errors and not child.errors


def in_the_terminal(use):
    """Playwright has this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, use).result()


async def rules_adopted(link):
    async with drive(f"sent:{link.partition('sent:')[2]}") as user:
        await user.see("With <b>love</b>")
        await user.click("Make them my rules")
        user.app.go("lesson:tonight-scoring")
        await user.see(NAME)
        return rule_sets.own(user.app.learner.profile).options


async def deal_played_back(link):
    async with drive("receive") as user:
        user.app.prefer(warnings=False, animation=False)
        user.screen.query_one("Input").value = link
        await user.press("enter")
        await user.click("Play it")
        session = user.screen.activity.session
        while not session.state.over:
            await play_a_move(user)
        await user.press("n")
        await user.click("See your friend's")
        await user.click("Send yours back")
        await user.see("BZ1")
        await user.press("c")
        await user.until(lambda: user.app.clipboard, "the code to be copied")
        return user.app.clipboard, result_of(session.deal, 0)


def test_between_a_browser_and_the_terminal(phone, host):
    gran = Tab(phone, host.address)
    assert in_the_terminal(rules_adopted(rules_made_and_sent(gran))) == {"bezique_cards": "fixed"}
    challenge = deal_played_and_sent(gran, f"play:house/{NAME}")
    code, result = in_the_terminal(deal_played_back(challenge))
    paste(gran, code)
    assert points_side_by_side(gran)[1] == "{} to {}".format(*result)
    assert not gran.errors
