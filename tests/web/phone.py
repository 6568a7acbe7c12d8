"""The built page in a real browser, used by touch as on a phone."""

from playwright.sync_api import expect

from tests.tools import CHROMIUM
from tests.web.learner import CARDS

UPRIGHT, SIDEWAYS, TABLET, DESKTOP = (360, 640), (640, 360), (768, 1024), (1280, 800)
PATIENCE = 60_000
_QUIET = ["--disable-background-networking", "--disable-component-update"]

_SETTLED = """async () => {
  const shown = () => document.querySelector("header, [role=alert]");
  const marks = "[aria-busy], [data-working], [data-starting]";
  const busy = () => !shown() || document.documentElement.matches(marks);
  while (busy()) await new Promise((done) => setTimeout(done, 15));
}"""
_HAS_SNAPSHOT = """async () => {
  const key = `snapshot ${location.pathname}`;
  const stored = async () => (await (await caches.open(key)).keys()).length > 6; // and six files
  for (let tries = 0; !(await stored()); tries++) {
    if (tries > 480) throw new Error("no snapshot was made");
    await new Promise((done) => setTimeout(done, 250));
  }
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


def new_phone(browser, size=UPRIGHT, **more):
    touch = {"has_touch": size != DESKTOP, "is_mobile": size != DESKTOP}
    viewport = dict(zip(("width", "height"), size, strict=True))
    context = browser.new_context(viewport=viewport, **touch | more)
    context.set_default_timeout(PATIENCE)
    return context


class Tab:
    def __init__(self, context, address, route="", wait=True, touch=True):
        self.page, self.errors, self._touch = context.new_page(), [], touch
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.goto(address + (f"#{route}" if route else ""))
        self._last = None
        if wait:
            self.settle()

    def settle(self):
        self.page.evaluate(_SETTLED)

    def reload(self):
        self.page.reload()
        self.settle()

    def wait_for_snapshot(self):
        """The page makes one twenty seconds after Python has started."""
        self.page.evaluate(_HAS_SNAPSHOT)

    def go(self, route):
        """As by a link."""
        self.page.evaluate("route => { location.hash = route }", route)
        self.page.wait_for_timeout(50)
        self.settle()

    @property
    def text(self):
        return " ".join(self.page.inner_text("body").replace("\ufe0e", "").split())

    def see(self, words):
        expect(self.page.locator("body")).to_contain_text(words, timeout=PATIENCE / 3)

    def button(self, name, exact=True):
        within = self.page.locator("dialog" if self.page.locator("dialog").count() else "body")
        return within.get_by_role("button", name=name, exact=exact).first

    def tap(self, target, exact=True):
        target = self.button(target, exact) if isinstance(target, str) else target
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        place = box["x"] + min(20, box["width"] / 2), box["y"] + min(20, box["height"] / 2)
        if self._last and max(abs(a - b) for a, b in zip(place, self._last, strict=True)) < 40:
            self.page.wait_for_timeout(360)  # or it would be half of a double tap
        self._last = place
        (target.tap if self._touch else target.click)(
            position={"x": place[0] - box["x"], "y": place[1] - box["y"]}
        )
        self.settle()

    def tap_on(self, selector, place=0):
        self.tap(self.page.locator(selector).nth(place))

    def value(self, expression):
        return self.page.evaluate(expression)

    def cards(self):
        return self.page.locator(CARDS)
