"""Somebody who gets through any lesson or deal by touch, asking for help when stuck.

A `tab` is Chromium's or Firefox's: each can `tap` a label, `tap_on` a selector and give a `value`.
"""

from collections import Counter

CARDS = "button.card:not(.dimmed)"
FIRST, MARKED, SELECTION = ".bar .first", "button.marked", '[data-key="selection"]'
ANSWERS = ".menu button, .bar button:not(.tool, .bare, .first)"
CARD_NAME = 'each.ariaLabel.split(",")[0]'


def each(tab, selector, what):
    return tab.value(f"[...document.querySelectorAll({selector!r})].map((each) => {what})")


def count(tab, selector):
    return len(each(tab, selector, "0"))


def read(tab, selector):
    return "\n".join(each(tab, selector, "each.innerText"))


def offered(tab, label):
    return label in each(tab, "#app button", "each.ariaLabel ?? each.innerText")


def use_tool(tab, label):
    if not offered(tab, label):
        tab.tap("More")
    tab.tap(label)


def play_to_the_count(tab):
    """The first declaration on offer, or else the last card that may be played.

    Asked what can be declared, it takes hints until it is told.
    """
    while not offered(tab, "See the count"):
        if offered(tab, "Take it back"):
            tab.tap_on(".bar [data-key=insist]")
        elif count(tab, ".offer"):
            tab.tap_on(".offer")
        elif offered(tab, "Declare nothing"):
            tab.tap("Hint")
        else:
            tab.tap_on(CARDS, -1)
    tab.tap("See the count")


def follow_the_short_course(tab):
    """From Home. Gives the titles of its lessons."""
    tab.tap("Start here", exact=False)
    tab.tap("I have never played", exact=False)
    titles = []
    for _ in range(5):
        if titles:
            tab.tap("Next", exact=False)
        titles.append(read(tab, "h1"))
        follow_the_lesson(tab)
    return titles


def follow_the_lesson(tab):
    """To its last page. Each answer is asked for, and then given. A button is found by trying."""
    title, tries = read(tab, "h1"), Counter()
    while "Step" in (step := read(tab, "header")):
        tries[step] += 1
        assert read(tab, "h1") == title and tries[step] < 25, tab.text
        cards, answers = count(tab, CARDS), count(tab, ANSWERS)
        if offered(tab, "Try one like it"):
            use_tool(tab, "Skip")
        elif count(tab, FIRST) and not cards:
            tab.tap_on(FIRST)
            if count(tab, '[data-kind="play.game"]'):
                play_to_the_count(tab)
                tab.tap("Done")
        elif not cards or (tries[step] % 4 == 0 and answers):
            tab.tap_on(ANSWERS, tries[step] // (4 if cards else 1) % answers)
        elif count(tab, MARKED) and "nswer" in read(tab, ".words"):
            give(tab, each(tab, MARKED, "each.dataset.key"))
        elif offered(tab, "Answer") or offered(tab, "Hint"):
            tab.tap("Answer" if offered(tab, "Answer") else "Hint")
        else:  # a test, with one try at each
            give(tab, each(tab, CARDS, "each.dataset.key")[:1])


def give(tab, keys):
    if len(keys) > 1 and offered(tab, "Declare…"):
        tab.tap("Declare…")
    for key in keys if count(tab, SELECTION) else keys[:1]:
        tab.tap_on(f'[data-key="{key}"]')
    if count(tab, f"{SELECTION}:enabled"):
        tab.tap_on(SELECTION)


def deal_and_review(tab):
    """From the choices before a game. The page is reloaded in the middle."""
    tab.tap("Off")
    tab.tap("Deal")
    tab.tap("Hint")
    hint = read(tab, ".prompt")
    assert "Hint." in hint and "Hint." in read(tab, "#spoken")
    assert count(tab, ".marked") or "Exchange the seven" in hint  # It marks no card.
    hand = each(tab, ".own .card", CARD_NAME)
    tab.reload()
    assert each(tab, ".own .card", CARD_NAME) == hand
    play_to_the_count(tab)
    tab.tap("Review this deal")
    tab.tap("Every trick")
    tab.tap("Later")
    assert "2 of" in read(tab, "header")


def scored_game(tab, name):
    """From the choices before a game, in which `name` is the first player."""
    tab.tap("Start")
    for score in ("Double bezique", "Sequence", "Sequence"):
        tab.tap(f"Score for {name}")
        tab.tap(score, exact=False)
    tab.tap("Count")
    tab.tap("+50")
    tab.tap_on('[data-key$=" rest"]', -1)
    tab.tap("Score it")
    tab.reload()
    assert read(tab, ".standing strong").split() == ["110", "1050"]
    assert read(tab, ".won h2") == name
