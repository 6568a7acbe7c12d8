// Forms whose lines hold cards, which can be picked from a pack instead of typed.

import { picture } from "../cards.js";
import { button, choice, form, panels } from "../controls.js";
import { h, start } from "../dom.js";
import { prose } from "../text.js";
import { gameRows, tabs } from "./explorer.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Field} Field */
/** @typedef {import("../types").Page} Page */

/** @param {Field} field @param {Page} page */
function packButton(field, page) {
  if (field.options.length) return null;
  let words = field.value.split(/\s+/).filter(Boolean);
  /** @param {string[]} next */
  const setWords = (next) => () => {
    words = next;
    page.redraw();
  };
  const faces = Object.keys(start.faces);
  const done = () => page.send({ do: "fill", field: field.id, value: words.join(" ") });
  const content = () => ({
    title: field.label,
    onClose: done,
    body: [
      h(
        "div",
        { class: "picked", role: "status" },
        words.map((word) => (word in start.faces ? picture(word) : h("span", {}, word))),
      ),
      h(
        "div",
        { class: "pack", style: `--across: ${faces.length / start.suits.length}` },
        faces.map((code) =>
          button(picture(code), code, setWords([...words, code]), { "data-repeats": true }),
        ),
      ),
      h(
        "div",
        { class: "buttons" },
        button("Done", "done", done, { class: "first" }),
        button("Take back", "undo", setWords(words.slice(0, -1)), { "data-repeats": true }),
        button("Clear", "clear", setWords([])),
      ),
    ],
  });
  const open = () => page.showDialog(content);
  return button("Pick", `pick ${field.id}`, open, { "aria-label": `Pick: ${field.label}` });
}

/** @type {View<"explorer.cards">} */
export const sameCards = (scene, page, { table, hand }) => ({
  table: null,
  hand: null,
  body: [
    tabs(scene, page),
    h("div", { class: "shelf" }, table, hand),
    gameRows(scene.comparison),
    prose(scene.prompt),
    form(
      scene.fields.filter((field) => !["toggle", "reply", "way"].includes(field.id)),
      page,
      (field) => packButton(field, page),
    ),
    panels(scene),
  ],
  bar: scene.options.map((each) => choice(each, page)),
});
