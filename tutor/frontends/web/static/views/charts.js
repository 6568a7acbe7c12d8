// Reviews and comparisons, with their graphs and bars.

import { choice, form, menu, tools } from "../controls.js";
import { h, svg, withSuitColours } from "../dom.js";
import { prose } from "../text.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Page} Page */

const [WIDTH, HEIGHT] = [600, 120];
const STEP = "step";

/** The lead through a deal. A slider lies over it, and goes to any step.
 * @param {import("../types").ColumnChart} graph @param {Page} page */
function leadGraph({ values: leads, least_range, flagged, numbered, steps, cursor }, page) {
  if (leads.length < 2) return null;
  const [low, high] = [Math.min(-least_range / 2, ...leads), Math.max(least_range / 2, ...leads)];
  /** @param {number} index */
  const x = (index) => (WIDTH * index) / (leads.length - 1);
  /** @param {number} lead */
  const y = (lead) => 6 + ((HEIGHT - 12) * (high - lead)) / (high - low);
  const line = leads.map((lead, index) => `${x(index)},${y(lead)}`).join(" ");
  /** @param {number} index @param {string} kind */
  const rule = (index, kind) => svg("path", { class: kind, d: `M${x(index)} 0V${HEIGHT}` });
  const slider = h("input", {
    type: "range",
    max: leads.length - 1,
    value: cursor ?? 0,
    "aria-label": "Go to a step of the deal",
    "data-key": "graph",
    onchange: () =>
      page.send({ do: "fill", field: STEP, value: String(steps[Number(slider.value)]) }),
  });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("polygon", { points: `0,${y(0)} ${line} ${WIDTH},${y(0)}` }),
    svg("path", { class: "level", d: `M0 ${y(0)}H${WIDTH}` }),
    flagged.map((index) => rule(index, "mistake")),
    svg("polyline", { points: line }),
    cursor !== null && rule(cursor, "cursor"),
  );
  const numbers = numbered.map((index, place) => {
    const style = `left: ${(100 * x(index)) / WIDTH}%; top: ${(100 * y(leads[index])) / HEIGHT}%`;
    return h("b", { style, "aria-hidden": true }, String(place + 1));
  });
  return h("div", { class: ["graph", cursor !== null && "low"] }, drawing, numbers, slider);
}

/** @param {import("../types").ShownMoment[]} moments @param {Page} page */
const story = (moments, page) =>
  moments.map(({ kind, option, retry }, place) =>
    h(
      "div",
      { class: ["moment", kind] },
      menu([{ ...option, label: `${place + 1} · ${option.label}` }], page),
      retry && choice(retry, page, { class: "first" }),
    ),
  );

/** @type {View<"review.overview">} */
export const reviewOverview = (scene, page) => ({
  body: [
    form(
      scene.fields.filter((field) => field.id !== STEP),
      page,
    ),
    leadGraph(scene.graph, page),
    prose(scene.text),
    prose(scene.prompt, "prompt"),
    story(scene.moments, page),
  ],
  bar: [
    scene.options.slice(-1).map((each) => choice(each, page)),
    tools(scene, page, (tool) => tool.id === "replay"),
  ],
});

/** @type {View<"review.steps">} */
export const reviewSteps = (scene, page) => {
  const [earlier, ...others] = scene.tools;
  const repeats = { "data-repeats": true };
  return {
    body: [prose(scene.prompt, "prompt", scene.tone), prose(scene.text, "news")],
    answers: leadGraph(scene.graph, page),
    bar: [
      choice(earlier, page, repeats),
      scene.options.map((each) =>
        choice(each, page, { class: "first", ...(each.id === "later" && repeats) }),
      ),
      tools({ ...scene, tools: others }, page, (tool) => tool.id === "worst"),
    ],
  };
};

/** @type {View<"play.compare">} */
export const compare = (scene, page) => {
  const { names, outcomes: rows } = scene;
  const most = Math.max(1, ...rows.flatMap((row) => row.points.map(Math.abs)));
  const outcomes = rows.map(({ name, points, percents }) => {
    const bars = names.map((choice, side) => {
      const share = points.length ? Math.abs(points[side]) / most : percents[side] / 100;
      const figures = [
        percents.length && `${percents[side]}%`,
        points.length && `${points[side]} points`,
      ];
      return h(
        "div",
        { class: `outcome side-${side}` },
        h("span", { class: "length", style: `width: ${100 * share}%` }),
        h("span", { class: "unseen" }, choice),
        h("span", {}, figures.filter(Boolean).join(" · ")),
      );
    });
    return [h("h2", {}, withSuitColours(name)), bars];
  });
  const legend = names.map((name, side) =>
    h(
      "div",
      { class: `outcome side-${side}` },
      h("span", { class: "length" }),
      withSuitColours(name),
    ),
  );
  return { body: [form(scene.fields, page), prose(scene.prompt, "prompt"), legend, outcomes] };
};
