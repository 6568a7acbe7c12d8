// The explorer: the tree, the tour, comparisons as columns, two tables, simulations and search.

import { back, cardOnTable, picture } from "../cards.js";
import { button, choice, form, menu, panels, tools } from "../controls.js";
import { h, start, withSuitColours } from "../dom.js";
import { prose } from "../text.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Child} Child */
/** @typedef {import("../types").Comparison} Comparison */
/** @typedef {import("../types").ComparisonCell} Cell */
/** @typedef {import("../types").Page} Page */

const [RULE, STAGE, WAY] = ["rule", "stage", "way"];
/** Years between the labels on the timeline's scale. */
const TICK = 100;

/** @param {Cell} cell @returns {Child} */
function cellContent({ cards, figure, words, citation, doubt, variants }) {
  const drawn = cards.map((code) => (code ? picture(code) : back()));
  const note = { class: "note-number", href: `#/source:${citation?.source}` };
  return [
    drawn.length > 0 && h("div", { class: "examples", "aria-hidden": true }, drawn),
    figure && h("b", { class: "figure" }, `${figure} `),
    words.map((piece, index) => h(index % 2 ? "b" : "span", {}, withSuitColours(piece))),
    citation && h("a", note, `[${citation.number}]`),
    doubt && h("i", {}, ` (${doubt})`),
    variants.map((each) => h("div", { class: "quiet" }, cellContent(each))),
  ];
}

/** In a grid, neighbours that agree share one wide cell. @param {Cell[]} cells */
function mergedCells(cells) {
  /** @type {HTMLTableCellElement[]} */
  const merged = [];
  const contents = cells.map(({ change, present, ...shown }) => JSON.stringify(shown));
  for (const [place, cell] of cells.entries()) {
    const last = merged.at(-1);
    if (last && cells.length > 2 && contents[place] === contents[place - 1]) last.colSpan += 1;
    else
      merged.push(h("td", { class: [cell.change, !cell.present && "quiet"] }, cellContent(cell)));
  }
  return merged;
}

/** A column for each game. A row's title goes above its cells, to leave them the whole width.
 * @param {Comparison} comparison
 * @param {(row: Comparison["rows"][number]) => Child} title */
function gameColumns({ columns, rows }, title = (row) => withSuitColours(row.title)) {
  const heads = columns.map((name) => h("th", { scope: "col" }, h("span", {}, name)));
  const across = { colspan: columns.length, scope: "rowgroup" };
  const bodies = rows.map((row) =>
    h(
      "tbody",
      {},
      h("tr", {}, h("th", across, h("div", {}, title(row)))),
      h("tr", {}, mergedCells(row.cells)),
    ),
  );
  const attributes = {
    class: ["tiles", columns.length > 2 && "grid"],
    style: `--games: ${columns.length}`,
  };
  return h("table", attributes, h("thead", {}, h("tr", {}, heads)), bodies);
}

/** A row for each game. @param {Comparison | null} comparison */
export function gameRows(comparison) {
  if (!comparison) return null;
  const names = [comparison.row_heading, ...comparison.columns];
  const heads = names.map((name) => h("th", { scope: "col" }, withSuitColours(name)));
  const rows = comparison.rows.map(({ title, cells }) => {
    const values = cells.map((cell) => h("td", {}, cellContent(cell)));
    return h("tr", {}, h("th", { scope: "row" }, title), values);
  });
  return h(
    "table",
    { class: "comparison" },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, rows),
  );
}

/** @param {import("../types").Stage[]} stages @param {Page} page */
function lineage(stages, page) {
  const games = stages.map(({ id, name, current }) => {
    const send = () => page.send({ do: "fill", field: STAGE, value: id });
    return button(h("span", {}, name), `stage ${id}`, send, { "aria-pressed": current });
  });
  return h("div", { class: "lineage", role: "group", "aria-label": "The lineage" }, games);
}

/** The tabs of Try it. @param {import("../types").Scene} scene @param {Page} page */
export function tabs({ fields }, page) {
  const ways = fields.find((field) => field.id === WAY);
  const buttons = ways?.options.map(({ id, label }) => {
    const send = () => page.send({ do: "fill", field: WAY, value: id });
    return button(label, `way ${id}`, send, { "aria-pressed": id === ways.value });
  });
  return h("div", { class: "ways", role: "group", "aria-label": ways?.label }, buttons);
}

/** @type {View<"explorer.compare">} */
export const comparison = (scene, page) => {
  const more = scene.tools.filter((each) => each.id === "more");
  const pair = scene.fields.filter((field) => field.id !== RULE);
  /** @param {Comparison["rows"][number]} row */
  const links = ({ id, title, trial }) => [
    button(title, `rule ${id}`, () => page.send({ do: "fill", field: RULE, value: id })),
    button("Try it", `try ${id}`, () => page.send({ do: "go", route: trial })),
  ];
  const rest = scene.tools.filter((each) => !["more", "try"].includes(each.id));
  return {
    body: [
      lineage(scene.lineage, page),
      prose(scene.text),
      scene.comparison && gameColumns(scene.comparison, links),
      menu(more, page),
      prose(scene.prompt, "quiet"),
      form(pair, page),
      panels(scene),
    ],
    bar: tools({ ...scene, tools: rest }, page, (_, place) => place < 2),
  };
};

/** The card led, and beside it the hand.
 * @param {import("../types").Scene} scene @param {Page} page */
function tourCards({ rows, picking }, page) {
  const groups = rows.map(({ cards, labels }) => {
    const drawn = cards.map((card, place) => {
      const onclick = () => page.send({ do: "pick", cards: [card.id], selected: false });
      const pickable = picking !== "none" && !labels.length;
      const attributes = { type: "button", "data-key": `card ${place}`, onclick };
      return cardOnTable(card, { button: pickable ? attributes : undefined });
    });
    return h(
      "figure",
      {},
      h("div", {}, drawn),
      rows.length > 1 && h("figcaption", {}, labels[0] ?? "yours"),
    );
  });
  return h("div", { class: "tour-cards" }, groups);
}

/** @type {View<"explorer.tour">} */
export const tour = (scene, page) => {
  const sideBySide = scene.picking !== "none" || !scene.rows.length;
  const waiting = scene.picking !== "none" && !scene.comparison;
  return {
    table: null,
    hand: null,
    body: [
      lineage(scene.lineage, page),
      scene.rows.length > 0 && tourCards(scene, page),
      prose(scene.text),
      scene.comparison && (sideBySide ? gameColumns(scene.comparison) : gameRows(scene.comparison)),
      scene.panels.map((each) => prose(each.text, "quiet", "notes")),
    ],
    bar: [
      scene.tools.filter((each) => each.id !== "links").map((each) => choice(each, page)),
      scene.options.map((each) => choice(each, page, { class: [!waiting && "first"] })),
    ],
  };
};

/** The trunk runs down the page, and each game's relatives hang beside it.
 * @type {View<"explorer.contents">} */
export const contents = (scene, page) => {
  /** @type {HTMLElement[]} */
  const lines = [];
  for (const { role, name, route, year, doubtful } of scene.tree) {
    const label = role === "trunk" ? [h("b", {}, name), ` ${year}`] : name;
    const link = button(label, `${role} ${name}`, () => page.send({ do: "go", route }));
    if (role === "relative") lines.at(-1)?.lastElementChild?.append(link);
    else if (role === "trunk") lines.push(h("li", { class: role }, link, h("div")));
    else lines.push(h("li", { class: [role, doubtful && "doubtful"] }, link, doubtful && "?"));
  }
  const [first, ...rest] = scene.options;
  const key = `A broken line with a ? is a doubtful link. The years are first records, ${scene.year_grades}.`;
  return {
    subtitle: "",
    body: [
      menu([first], page, () => ({ class: "first" })),
      h(
        "div",
        { class: "entries" },
        rest.map((each) => choice(each, page)),
      ),
      h("ol", { class: "family-tree", "aria-label": "The family tree" }, lines),
      h("p", { class: "quiet" }, key),
    ],
  };
};

/** @param {import("../types").OpenTable} table @param {number} place */
function openTable({ game, hands, trump, turn_up, stock, trick, story }, place) {
  /** @param {import("../types").ShownCard[]} cards */
  const row = (cards) =>
    h(
      "div",
      { class: "cards" },
      cards.map((card) => picture(card.code)),
    );
  const [south, north] = hands.map(({ name, points, cards }) => [
    h("div", {}, `${name} ${points}`),
    row(cards),
  ]);
  const trumps = trump === null ? "No trumps yet" : `Trumps: ${start.suits[trump]}`;
  const middle =
    trick.winner === null
      ? turn_up && [h("div", {}, "The turn-up"), row([turn_up])]
      : [h("div", {}, `${hands[trick.winner].name} wins`), row(trick.cards)];
  return h(
    "section",
    {},
    h("h2", {}, `${place + 1}. ${game}`),
    h(
      "div",
      { class: "picture" },
      h("div", {}, trumps, h("br"), `Stock: ${stock}`),
      north,
      middle,
      south,
    ),
    h("p", {}, withSuitColours(story)),
  );
}

/** The shuffle and trick whose note was last brought into view. */
let notedAt = "";

/** The note's first paragraph, the tables, and then the rest of it, so that a phone shows both the
 * cards and why Play on stopped. A new note is scrolled to.
 * @param {Parameters<View<"explorer.tables">>[0]} scene */
function tablesWithNote({ prompt, subtitle, at_stop, tables }) {
  const rest = prose(prompt);
  const headline = h("div", { class: "prose" }, rest?.firstElementChild);
  if (at_stop && subtitle !== notedAt)
    queueMicrotask(() => headline.scrollIntoView({ block: "nearest" }));
  notedAt = subtitle;
  return [headline, h("div", { class: "two-tables" }, tables.map(openTable)), rest];
}

/** @type {View<"explorer.tables">} */
export const twoTables = (scene, page) => ({
  body: [
    tabs(scene, page),
    tablesWithNote(scene),
    form(
      scene.fields.filter((field) => field.id !== WAY),
      page,
    ),
    panels(scene),
  ],
  bar: scene.options.map((each, place) => choice(each, page, { class: [!place && "first"] })),
});

/** @type {View<"explorer.questions">} */
export const questions = (scene, page) => ({
  body: [tabs(scene, page), prose(scene.text), menu(scene.options, page)],
});

/** @param {import("../types").BarChart} chart */
function barChart({ rows, most, headings }) {
  const reach = rows.flatMap((row) => row.bars.map((bar) => (bar.value ?? 0) + bar.margin));
  const scale = most ?? Math.max(1, ...reach);
  /** @param {number} value */
  const share = (value) => `${(100 * Math.min(Math.max(value, 0), scale)) / scale}%`;
  return rows.map(({ label, bars }) => [
    headings.length > 0 && h("div", {}, label),
    bars.map(({ value, margin, figure, highlighted }, index) => {
      const [low, high] = [(value ?? 0) - margin, (value ?? 0) + margin];
      return h(
        "div",
        { class: ["outcome", highlighted && "side-1"] },
        h("span", { class: "length", style: `width: ${share(value ?? 0)}` }),
        h("span", { class: "margin", style: `left: ${share(low)}; right: ${share(scale - high)}` }),
        `${headings[index] ?? label}: ${figure}`,
      );
    }),
  ]);
}

/** @type {View<"explorer.simulation">} */
export const simulation = (scene, page) => ({
  subtitle: scene.status,
  body: [
    h("p", {}, scene.switched),
    h("progress", { max: scene.deals, value: scene.done, "aria-label": "Deals played" }),
    scene.measurements.map(({ title, chart, verdict, clear }) => [
      h("h2", {}, title),
      verdict && h(clear ? "b" : "div", { class: [!clear && "quiet"] }, `Change: ${verdict}`),
      barChart(chart),
    ]),
    h("p", { class: "quiet" }, scene.method),
  ],
  bar: scene.options.map((each) => choice(each, page)),
});

/** @type {View<"explorer.search">} */
export const search = (scene, page) => {
  const results = scene.results.map(({ route, category, title, excerpt }) => {
    const pieces = excerpt.map((piece, index) =>
      index % 2 ? h("b", {}, piece) : withSuitColours(piece),
    );
    const label = [h("span", {}, `${category}: ${title}`), h("small", {}, pieces)];
    return button(label, route, () => page.send({ do: "go", route }));
  });
  return {
    body: [form(scene.fields, page), prose(scene.text), h("div", { class: "menu" }, results)],
    bar: null,
  };
};

/** @type {View<"explorer.switches">} */
export const switches = (scene, page) => {
  const groups = [...new Set(scene.options.map((each) => each.group))].map((group) => [
    h("h2", {}, group),
    menu(
      scene.options.filter((each) => each.group === group),
      page,
    ),
  ]);
  return { body: [prose(scene.prompt, "prompt", scene.tone), groups] };
};

/** The address of the page that was last scrolled to its starting place. */
let scrolledFor = "";

/** The text, scrolled once to the block that begins with `words`.
 * @param {string} html @param {string} words */
function startingAt(html, words) {
  const text = prose(html);
  /** @param {string | null} any */
  const letters = (any) => (any ?? "").replace(/[^\p{L}\p{N}]/gu, "");
  const blocks =
    words && words !== scrolledFor ? text?.querySelectorAll("p, li, h2, h3, table") : [];
  const first = [...(blocks ?? [])].find((each) =>
    letters(each.textContent).startsWith(letters(words)),
  );
  if (first) queueMicrotask(() => first.scrollIntoView());
  scrolledFor = words;
  return text;
}

/** @type {View<"explorer.page">} */
export const article = (scene, page) => ({
  body: [startingAt(scene.text, scene.start_at), menu(scene.options, page)],
});

/** Every date as a dot on a line that is drawn to scale.
 * @param {{year: number}[]} dates */
function timeScale(dates) {
  const years = dates.map((each) => each.year);
  const [first, last] = [Math.floor(Math.min(...years) / TICK) * TICK, Math.max(...years)];
  /** @param {number} year */
  const at = (year) => `left: ${(100 * (year - first)) / (last - first)}%`;
  const ticks = Array.from({ length: (last - first) / TICK + 1 }, (_, n) => first + n * TICK);
  return h(
    "div",
    { class: "time-scale", "aria-hidden": true },
    years.map((year) => h("i", { style: at(year) })),
    ticks.map((year) => h("span", { style: at(year) }, String(year))),
  );
}

/** @type {View<"explorer.timeline">} */
export const timeline = (scene) => {
  const { when, title } = scene.dates[scene.start];
  const text = startingAt(scene.text, scene.start ? `${when} ${title}` : "");
  return { body: [timeScale(scene.dates), text] };
};
