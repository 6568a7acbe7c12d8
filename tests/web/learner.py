"""Somebody who gets through any lesson or deal by touch, asking for help when stuck."""

from collections import Counter


def offered(tab, label):
    return tab.page.locator("#app").get_by_role("button", name=label, exact=True).count() > 0


def use_tool(tab, label):
    if not offered(tab, label):
        tab.tap("More")
    tab.tap(label)


def play_to_the_count(tab):
    """The first declaration on offer, or else the last card that may be played."""
    while not offered(tab, "See the count"):
        offers = tab.page.locator(".offer")
        if offered(tab, "Take it back"):
            tab.tap(tab.page.locator(".bar button", has_text="anyway"))
        else:
            tab.tap(offers.first if offers.count() else tab.cards().last)
    tab.tap("See the count")


def follow_the_lesson(tab):
    """To its last page. Each answer is asked for, and then given. A button is found by trying."""
    title, tries = tab.page.inner_text("h1"), Counter()
    while "Step" in (step := tab.page.inner_text("header")):
        tries[step] += 1
        assert tab.page.inner_text("h1") == title and tries[step] < 25, tab.text
        onward, marked = (tab.page.locator(each) for each in (".bar .first", "button.marked"))
        answers = tab.page.locator(".menu button, .bar button:not(.tool, .bare, .first)")
        if onward.count() and not tab.cards().count():
            tab.tap(onward.first)
            if tab.page.locator('[data-kind="play.game"]').count():
                play_to_the_count(tab)
                tab.tap("Done")
        elif not tab.cards().count() or (tries[step] % 4 == 0 and answers.count()):
            tab.tap(answers.nth(tries[step] // (4 if tab.cards().count() else 1) % answers.count()))
        elif marked.count() and "nswer" in tab.page.inner_text(".words"):
            give(tab, marked)
        elif offered(tab, "Answer") or offered(tab, "Hint"):
            tab.tap("Answer" if offered(tab, "Answer") else "Hint")
        else:  # a test, with one try at each
            give(tab, tab.cards().first)


def give(tab, cards):
    keys = [card.get_attribute("data-key") for card in cards.all()]
    if len(keys) > 1 and offered(tab, "Declare…"):
        tab.tap("Declare…")
    selecting = tab.page.locator('[data-key="selection"]')
    for key in keys if selecting.count() else keys[:1]:
        tab.tap(tab.page.locator(f'[data-key="{key}"]'))
    if selecting.count() and selecting.is_enabled():
        tab.tap(selecting)
