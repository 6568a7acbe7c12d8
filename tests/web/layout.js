// What is wrong with the table on the screen, as a list of sentences. See test_layout.py.

function layoutFaults() {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(`#app :is(${selector})`)];
  const named = (element) => (element.ariaLabel ?? element.textContent).slice(0, 40);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;

  /** The part of a box that the window and the element's scrolling ancestors let through. */
  function visiblePart(box, element) {
    let { left, top, right, bottom } = box;
    for (let each = element; each; each = each.parentElement) {
      if (each.id !== "app" && getComputedStyle(each).overflowY === "visible") continue;
      const clip = each.getBoundingClientRect();
      [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
      [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
      if (each.id === "app") break;
    }
    return { left, top, right, bottom, width: right - left, height: bottom - top };
  }

  function inView(element) {
    const box = element.getBoundingClientRect();
    const part = visiblePart(box, element.parentElement);
    return part.width > box.width - 2 && part.height > box.height - 2;
  }

  const shown = (element) => element.getClientRects().length > 0;
  const cards = all(".baize .card, .own .card, .answers .card").filter(shown);
  for (const card of cards.filter((each) => each.querySelector("svg"))) {
    const { left, top, width, height } = card.getBoundingClientRect();
    // The corners of the patch that holds the rank and the suit, in fractions of the card.
    const covered = [0.07, 0.25].some((x) =>
      [0.06, 0.41].some(
        (y) => !card.contains(document.elementFromPoint(left + x * width, top + y * height)),
      ),
    );
    if (covered || !inView(card) || width < 25) faults.push(`card hidden: ${named(card)}`);
  }

  const lines = [];
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim()) continue;
    const range = new Range();
    range.selectNode(node);
    for (const box of range.getClientRects()) {
      const part = visiblePart(box, node.parentElement);
      if (part.width > 2 && part.height > 2) lines.push({ node, part });
    }
  }
  const solid = [...cards, ...all(".bubble, .bar button, .answers button")].map((element) => ({
    element,
    box: visiblePart(element.getBoundingClientRect(), element.parentElement),
  }));
  for (const { node, part } of lines) {
    const onCard = node.parentElement.closest(".card");
    const over = solid.find(
      ({ element, box }) =>
        !element.contains(node) && !(onCard && element.matches(".card")) && meet(box, part),
    );
    if (over) faults.push(`"${named(over.element)}" lies over "${node.data.slice(0, 30)}"`);
    const other = lines.find((each) => each.node !== node && meet(each.part, part));
    if (other) faults.push(`"${other.node.data.slice(0, 30)}" meets "${node.data.slice(0, 30)}"`);
  }

  for (const each of all(".titles > *")) {
    if (each.scrollWidth > each.clientWidth + 1 || !inView(each)) faults.push(`cut: ${named(each)}`);
  }

  if (!all(".with-table").length) return all(".middle").length ? [...faults, "no table"] : faults;
  for (const each of all(".question, main button:not(.card)").filter(shown)) {
    if (!inView(each)) faults.push(`out of view: ${named(each)}`);
  }
  for (const each of all("button").filter(shown)) {
    const { width, height } = each.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`too small: ${named(each)}`);
  }
  for (const each of all(".bar button")) {
    if (each.scrollHeight > each.clientHeight + 2) faults.push(`label spills: ${named(each)}`);
  }
  for (const each of all("main, .bubble, .bar")) {
    const spills = Math.max(each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth);
    if (spills > 1) faults.push(`scrolls: ${each.className}`);
  }
  for (const each of all(".words")) {
    if (each.clientHeight < Math.min(each.scrollHeight, 36)) faults.push("no room for the words");
  }
  return faults;
}

/** Stands in for the worker, so that the page draws whatever report it is given. */
self.Worker = class {
  constructor() {
    self.tutor ??= this; // A later worker only makes a snapshot.
    self.sent = [];
  }
  postMessage({ command }) {
    if (command && command.do !== "go") self.sent.push(command);
  }
};
delete Navigator.prototype.serviceWorker;

self.layoutFaults = layoutFaults;
self.show = (report) => {
  const asked = document.documentElement.matches("[aria-busy], [data-starting]");
  document.title = "";
  self.tutor.onmessage({ data: { report, asked } });
  if (!document.title) throw new Error("the scene was not drawn");
  self.flown = [...document.querySelectorAll(".points")].map((each) => each.textContent);
};
