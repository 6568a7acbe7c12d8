// Shares the height of a table screen between the cards and the bubble. The hand never changes.

/** The bubble may take this share of the screen before the cards stop shrinking for it. */
const FAIR_SHARE = 0.34;
const TWO_LINES_PX = 48;

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

/** Declarations that have no room side by side become one fan. @param {Element} main */
function foldDeclarations(main) {
  for (const laid of main.querySelectorAll(".laid")) {
    const groups = laid.children[0];
    laid.classList.remove("folded");
    laid.classList.toggle("folded", groups.scrollWidth > groups.clientWidth + 1);
  }
}

/** Adds the classes of table.css and bubble.css that make room, one at a time, until there is enough.
 * @param {Element} main */
export function fitTable(main) {
  const words = main.querySelector(".words");
  if (!words) return;
  // Sideways the header floats over the words' column, and a long subtitle makes it taller.
  main.setAttribute("style", `--header: ${document.querySelector("header")?.offsetHeight}px`);
  /** @param {string} selector */
  const heightOf = (selector) => words.querySelector(selector)?.clientHeight ?? 0;
  const share = innerHeight * FAIR_SHARE;
  const least =
    12 + Math.max(TWO_LINES_PX - 12, heightOf(".question"), Math.min(heightOf(".prompt"), share));
  // Of the news, a few lines are enough: the rest may scroll.
  const needed = words.scrollHeight - Math.max(0, heightOf(".news") - 2 * TWO_LINES_PX);
  const fair = Math.max(least, Math.min(needed, share));
  // Where there is much to read, the places of a trick that has not begun are not worth keeping.
  const taught = main.matches('[data-kind="lessons.player"], [data-kind="set_deals.table"]');
  const reading = taught && !main.querySelector(".trick [data-card]");
  const steps = { snug: Infinity, tight: fair, terse: least, packed: reading ? fair : least };
  const boxes = [main, ...main.querySelectorAll(".baize, .bubble")];
  main.classList.remove(...Object.keys(steps));
  foldDeclarations(main);
  for (const [name, wanted] of Object.entries(steps)) {
    const besideTable = words.getBoundingClientRect().left > innerWidth / 2;
    const helps = !besideTable || name === "terse";
    const cramped = helps && overflows(words) && words.clientHeight < wanted;
    if (!cramped && !boxes.some(overflows)) continue;
    main.classList.add(name);
    foldDeclarations(main);
  }
}
