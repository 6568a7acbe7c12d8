"""Each kind of screen passes axe, fits its window, and can be used with a thumb."""

from functools import partial
from pathlib import Path

import pytest

from tests.tools import require
from tests.web.learner import play_to_the_count, use_tool
from tests.web.phone import DESKTOP, SIDEWAYS, TABLET, UPRIGHT, Tab

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
WALKS = [
    *("learn", "real-cards"),
    *("home", "start", "lessons", "lesson:tonight-tricks", "lesson:tonight-scoring", "puzzles"),
    *("puzzle:bezique-9c4064", "puzzles:choose", "today", "set-deals", "counting"),
    *("progress", "games", "crib", "mishap", "house-rules", "profiles", "settings"),
    *("my-rules", "my-rules:new"),
    *("explorer", "explorer:tree", "explorer:timeline", "article:six-pack", "rules:rubicon"),
    *("compare", "compare:briscan/bezique", "explorer:cards", "explorer:tables", "search:queen"),
    *("compare:the-seven", "explorer:trick", "explorer:what-if", "explorer:switches"),
    *("explorer:tour/16//card=10C > Next > Next > Next > Next", "explorer:tour"),
    "set-up > king of hearts > Theirs > ace of clubs > Play on",
    "referee > king of hearts > queen of hearts > Stock: plenty left",
    "play:eight-pack > Deal > More",
    *("receive", *(f"{way}:BZ10MNDkFHBrOxDZsX2rfs6dFKFTIOHX" for way in ("send", "sent"))),
    "play:bezique-four > Deal",
    "play:bezique > Deal > More > Compare two choices",
    "scores:bezique > Start > Score for South > Close > Count",
]

FAULTS = """async () => {
  const { violations } = await axe.run();
  const faults = violations.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 120)}`);
  const top = document.querySelector("dialog") ?? document.body;
  const told = (element) => element.outerHTML.slice(0, 80);
  const parts = top.querySelectorAll(".words, .inside, .bar, .baize");
  for (const each of [document.documentElement, ...parts]) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`too wide: ${told(each)}`);
  }
  for (const each of top.querySelectorAll("button, input:not([hidden]), select")) {
    const { width, height } = each.getBoundingClientRect();
    if (!each.checkVisibility()) continue;
    if (Math.min(width, height) < 43.5) faults.push(`too small: ${told(each)}`);
  }
  for (const each of top.querySelectorAll(":not(svg, svg *)")) {
    const size = parseFloat(getComputedStyle(each).fontSize);
    if (size < 16 && each.textContent.trim()) faults.push(`small print: ${told(each)}`);
  }
  return faults;
}"""


def screens(tab, walks):
    """Goes to each screen, and gives its name."""
    for walk in walks:
        route, *taps = walk.split(" > ")
        tab.go(route)
        yield route
        for label in taps:
            tab.tap(label)
            yield f"{route} > {label}"
        if tab.page.locator("dialog").count():
            tab.tap("Close")


def review_screens(tab):
    tab.go("play:brusquembille")
    tab.tap("Off")
    tab.tap("Deal")
    play_to_the_count(tab)
    yield "the count"
    for label in ("Review this deal", "Every trick", "Later"):
        use_tool(tab, label)
        yield label


def faults_on(phone, host, size, theme, *walks):
    require(AXE.exists(), "axe: run npm ci")
    tab = Tab(phone, host.address, "settings")
    tab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    tab.tap(theme)
    tab.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = {}
    for walk in walks:
        for name in walk(tab):
            if faults := tab.page.evaluate(FAULTS):
                found[name] = faults[:3]
    assert not tab.errors and not tab.page.locator(".notice.bad").count()
    return found


def test_a_sample_of_screens(phone, host):
    walk = partial(screens, walks=WALKS[::4])
    assert faults_on(phone, host, UPRIGHT, "Dark", walk) == {}


@pytest.mark.deep
@pytest.mark.parametrize(
    ("size", "theme"),
    [(UPRIGHT, "Dark"), (SIDEWAYS, "Light"), (TABLET, "Light"), (DESKTOP, "Dark")],
)
def test_every_screen(phone, host, size, theme):
    assert faults_on(phone, host, size, theme, partial(screens, walks=WALKS), review_screens) == {}
