// Dialogs: a scene's, or one that the page opens by itself.

import { smallCards } from "./cards.js";
import { button, choice, iconButton, list, packOrText } from "./controls.js";
import { h, withSuitColours } from "./dom.js";
import { prose } from "./text.js";

/** @typedef {import("./types").Child} Child */
/** @typedef {import("./types").Dialog} Dialog */
/** @typedef {import("./types").Field} Field */
/** @typedef {import("./types").Page} Page */

/** @param {{title: string, body: Child, turned?: boolean}} content @param {() => void} close */
export function dialog({ title, body, turned }, close) {
  let pressedOutside = false;
  const element = h(
    "dialog",
    {
      class: [turned && "turned"],
      "aria-label": title || "Question",
      oncancel(/** @type {Event} */ event) {
        event.preventDefault();
        close();
      },
      // The press must begin on the backdrop too: the long press that opened this may end there.
      onpointerdown(/** @type {Event} */ event) {
        pressedOutside = event.target === element;
      },
      onclick: (/** @type {Event} */ event) =>
        pressedOutside && event.target === element && close(),
    },
    h(
      "div",
      { class: "top" },
      h("h2", { hidden: !title }, title),
      iconButton("close", "Close", close),
    ),
    h("div", { class: "inside", tabindex: 0 }, body),
  );
  return element;
}

/** @param {Dialog} dialog @param {Page} page */
export function dialogBody({ kind, text, options, field, costs, pack }, page) {
  if (pack) return packOrText({ text, pack });
  if (costs.length) return [h("ul", { class: "costs" }, costs.map(costRow)), prose(text)];
  if (field && kind === "file") return fileChooser(field, page);
  if (field) return [prose(text), textForm(field, page)];
  if (kind !== "confirm") return [prose(text), list(options, page)];
  const answers = options.map((option) => choice(option, page));
  return [prose(text), h("div", { class: "buttons" }, answers)];
}

/** @param {import("./types").Cost} cost */
function costRow({ move, cards, figure, why }) {
  const heading = [h("b", {}, figure), " ", withSuitColours(move)];
  const words = h("span", {}, heading, h("small", {}, withSuitColours(why)));
  return h("li", {}, smallCards(cards), words);
}

/** @param {Field} field @param {Page} page */
function textForm(field, page) {
  const input = h("input", {
    value: field.value,
    "aria-label": field.label || "Your answer",
    "data-key": "answer",
    autofocus: true,
    type: field.numeric ? "number" : "text", // A phone's numeric keypad has no minus.
    autocomplete: "off",
  });
  input.addEventListener("focus", () => input.select(), { once: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    page.send({ do: "fill", field: field.id, value: input.value });
  };
  return h(
    "form",
    { onsubmit },
    h("div", { class: "entry" }, input, h("button", { class: "first" }, "OK")),
    field.problem && h("p", { class: "problem", role: "alert" }, field.problem),
  );
}

/** @param {Field} field @param {Page} page */
function fileChooser(field, page) {
  const problem = h("p", { class: "problem", role: "alert" }, field.problem);
  const input = h("input", { type: "file", hidden: true, onchange: read });
  function read() {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => {
      const data = String(reader.result).replace(/^[^,]*,?/, "");
      page.send({ do: "upload", field: field.id, name: file.name, data });
    };
    reader.onerror = () => problem.replaceChildren(`${file.name} could not be read.`);
    reader.readAsDataURL(file);
  }
  const open = button("Choose a file", "file", () => input.click(), { class: "first" });
  return [input, h("div", { class: "buttons" }, open), problem];
}
