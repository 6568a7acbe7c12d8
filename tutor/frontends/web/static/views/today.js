// Today's card on Home, the trend, and Progress.

import { picture } from "../cards.js";
import { badge, choice, list } from "../controls.js";
import { h, svg } from "../dom.js";
import { icon } from "../icons.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Page} Page */

const [WIDTH, HEIGHT] = [80, 32];

/** The day's idea on the baize, over its parts and one button.
 * @param {import("../types").TodayCard} today @param {Page} page */
export function todayCard({ heading, length, title, about, cards, lines, action }, page) {
  const rows = lines.map(({ text, state }, place) => {
    const mark = { done: icon("done"), tomorrow: icon("day") }[/** @type {string} */ (state)];
    const attributes = { "data-state": state, "aria-current": state === "next" ? "step" : null };
    return h("li", attributes, badge(mark ?? String(place + 1)), h("span", {}, text));
  });
  const top = h(
    "div",
    { class: "idea" },
    h("p", { class: "when" }, h("b", {}, heading), " ", length),
    h("h2", {}, title),
    h("span", { class: "fanned", "aria-hidden": true }, cards.map(picture)),
    about && h("p", { class: "why" }, about),
  );
  const go = choice(action, page, { class: [length && "first"] });
  return h("section", { class: "today" }, top, h("ol", {}, rows), go);
}

/** @param {number[]} values */
function sparkline(values) {
  const low = Math.min(...values);
  const range = Math.max(...values) - low;
  const points = values.map((value, place) => [
    (WIDTH * place) / (values.length - 1),
    HEIGHT * (1 - (value - low) / range),
  ]);
  const box = { viewBox: `-3 -3 ${WIDTH + 6} ${HEIGHT + 6}`, "aria-hidden": true };
  return range > 0 && svg("svg", box, svg("polyline", { points: points.join(" ") }));
}

/** @param {import("../types").Trend} trend */
export function trendParts({ title, text, values, week }) {
  const days = week.map(({ name, practised }) => {
    const label = `${name}: ${practised ? "practised" : "a day off"}`;
    return h(
      "span",
      { class: [practised && "practised"], role: "img", "aria-label": label },
      name[0],
    );
  });
  return [
    h("span", { class: "titled" }, h("span", {}, title), " ", h("small", {}, text)),
    sparkline(values),
    h("span", { class: "week" }, days),
  ];
}

/** @type {View<"progress">} */
export const progress = ({ trend, options, levels }, page) => {
  /** @param {unknown} _ @param {number} place */
  const lead = (_, place) =>
    levels[place] === "solid" ? badge(icon("done"), "done") : badge(" ", levels[place]);
  return {
    body: [
      h("section", { class: "trend" }, trendParts(trend)),
      h("div", { class: "path skills" }, list(options, page, lead)),
    ],
  };
};
