// Lays a scene out: the header, the table, the text, and the bar of buttons at the bottom.

import {
  button,
  choice,
  form,
  howToPick,
  iconButton,
  list,
  menu,
  panels,
  selectionButtons,
  tools,
} from "./controls.js";
import { h } from "./dom.js";
import { iconFor } from "./icons.js";
import { cardTable } from "./table.js";
import { prose } from "./text.js";
import { VIEWS } from "./views/index.js";

/** @typedef {import("./types").Page} Page */
/** @typedef {import("./types").Parts} Parts */
/** @typedef {import("./types").Scene} Scene */

const MOST_BUTTONS = 3;
/** In characters: the longest label in the bar, and what a row of answers holds on three lines. */
const [SHORT, ONE_ROW] = [22, 66];

/** The tools for which the bar has room beside these labels.
 * @param {import("./types").Option[]} offered @param {string[]} labels */
function toolsThatFit(offered, labels) {
  /** @param {string[]} all */
  const width = (all) => all.filter(Boolean).reduce((sum, label) => sum + 9 * label.length + 30, 0);
  const room = Math.min(innerWidth, innerWidth > innerHeight ? innerWidth * 0.44 : 700) - 20;
  /** @param {number} count */
  const needs = (count) => width([...labels, ...offered.slice(0, count).map((each) => each.label)]);
  if (needs(offered.length) <= room) return offered;
  return offered.filter((_, place) => needs(place + 1) <= room - 50);
}

/** @param {Scene} scene */
function atTable(scene) {
  const loose = scene.rows.length > 0 || scene.kind === "lessons.player";
  return Boolean(scene.table) || (loose && !scene.fields.length);
}

/** A few short options go in the bottom bar. Any others are a menu in the text.
 * @param {Scene} scene */
function optionsFitInBar(scene) {
  const { options } = scene;
  const short = options.every((each) => each.label.length <= SHORT && !each.detail);
  const crowded = Boolean(scene.selection.button) && options.length > 1;
  if ((scene.numbered || crowded) && atTable(scene)) return false;
  const asks = scene.table || scene.rows.length || scene.fields.length || scene.prompt;
  return options.length === 1
    ? !options[0].detail
    : asks && short && options.length <= MOST_BUTTONS;
}

/** @param {Scene} scene @param {Page} page @returns {Parts} */
export function defaultParts(scene, page) {
  const inBar = optionsFitInBar(scene);
  const noCards = scene.picking === "none";
  const buttons = (inBar ? scene.options : []).map((option, place) =>
    choice(option, page, { class: [noCards && !place && !scene.numbered && "first"] }),
  );
  const taken = [
    ...(inBar ? scene.options.map((each) => each.label) : []),
    noCards ? "" : scene.selection.button || "Tap a card",
    scene.selection.active && scene.picking === "either" ? "Cancel" : "",
  ];
  const brief = scene.options.every((each) => each.label.length * scene.options.length <= ONE_ROW);
  const answers = () => menu(scene.options, page, () => ({ class: [brief && "brief"] }));
  const listed =
    !inBar && (atTable(scene) || scene.numbered ? answers() : list(scene.options, page));
  return {
    subtitle: scene.subtitle,
    ...cardTable(scene, page),
    body: [
      prose(scene.text),
      prose(scene.prompt, "prompt", scene.tone),
      form(scene.fields, page),
      !atTable(scene) && listed,
      !scene.table && panels(scene),
    ],
    answers: atTable(scene) && listed,
    pinned: null,
    bar: [
      selectionButtons(scene, page),
      buttons,
      !buttons.length && !scene.selection.active && howToPick(scene),
      tools(scene, page, (tool) => toolsThatFit(scene.tools, taken).includes(tool)),
    ],
  };
}

/** @param {Scene} scene @param {number} depth @param {Page} page */
function header(scene, depth, page) {
  /** @param {string} route */
  const go = (route) => () => page.send({ do: "go", route });
  return h(
    "header",
    {},
    depth > 0 && iconButton("back", "Back", () => page.send({ do: "back" })),
    h(
      "div",
      { class: "titles" },
      h("h1", { tabindex: -1, "data-key": "title" }, depth ? scene.title : "Bezique Tutor"),
      scene.subtitle && h("span", {}, scene.subtitle),
    ),
    !atTable(scene) && iconButton("search", "Search", go("search")),
    !depth && iconButton("person", "Settings", go("settings")),
    depth > 1 && iconButton("home", "Home", go("home")),
  );
}

/** The main places. Going to one closes every open screen.
 * @param {import("./types").Report["places"]} places @param {Page} page */
function placesBar(places, page) {
  const buttons = places.map(({ route, label, here }) =>
    button([iconFor(route), label], `place ${route}`, () => page.send({ do: "switch", route }), {
      "aria-current": here,
    }),
  );
  return h("nav", { class: "places", "aria-label": "Places" }, buttons);
}

/** @param {import("./types").Report} report @param {Page} page */
export function screen({ scene, depth, places }, page) {
  const defaults = defaultParts(scene, page);
  // tsc cannot see that the view found by a scene's kind is the one for that scene.
  const view = /** @type {import("./types").View<Scene["kind"]> | undefined} */ (VIEWS[scene.kind]);
  const parts = { ...defaults, ...view?.(scene, page, defaults) };
  const bar = h("div", { class: "bar" }, parts.bar);
  const words = h(
    "div",
    { class: "words", tabindex: 0, "data-key": "words" },
    h("div", {}, parts.body),
  );
  const top = header({ ...scene, subtitle: parts.subtitle }, depth, page);
  if (!atTable(scene) || !(parts.table || parts.hand)) {
    const cards =
      (parts.table || parts.hand) && h("div", { class: "shelf" }, parts.table, parts.hand);
    const attributes = { class: "pinned", tabindex: 0, "data-key": "pinned" };
    const pinned = (cards || parts.pinned) && h("div", attributes, cards, parts.pinned);
    const side = h(
      "div",
      { class: "side" },
      pinned,
      words,
      !atTable(scene) && parts.answers,
      bar.hasChildNodes() && bar,
    );
    // A phone has no room for two bars, except on the first screen of a place.
    const busy = bar.hasChildNodes() && !["play.new_game", "listing"].includes(scene.kind);
    const main = h("main", { "data-kind": scene.kind, class: [busy && "busy"] }, side);
    return [top, main, placesBar(places, page)];
  }
  const answers = h("div", { class: "answers" }, parts.answers);
  const bubble = h("div", { class: ["bubble", scene.tone] }, words, answers);
  const attributes = { class: "with-table", "data-kind": scene.kind, "data-tone": scene.tone };
  const beside =
    scene.panels.length > 0 && h("div", { class: "beside", tabindex: 0 }, panels(scene));
  const talk = h("div", { class: "talk" }, beside, bubble);
  return [top, h("main", attributes, parts.table, talk, parts.hand, bar)];
}
