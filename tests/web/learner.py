"""Somebody who gets through any lesson or deal by touch, asking for help when stuck."""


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
    """To its last page. A step with one card to pick is tried; then the answer is asked for."""
    title, tried = tab.page.inner_text("h1"), None
    while "Step" in tab.page.inner_text("header"):
        assert tab.page.inner_text("h1") == title
        step, onward = tab.page.inner_text("header"), tab.page.locator(".bar .first:enabled")
        if step != tried and tab.cards().count():
            tab.tap(tab.cards().first)
        elif onward.count() and not tab.cards().count():
            tab.tap(onward.first)
            if tab.page.locator('[data-kind="play.game"]').count():
                play_to_the_count(tab)
                tab.tap("Done")
        else:
            use_tool(tab, "Answer" if offered(tab, "Answer") else "Hint")
        tried = step
