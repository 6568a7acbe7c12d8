// Buttons, menus and forms: a scene's options, tools and fields.

import { picture, smallCards } from "./cards.js";
import { h, hasKeyboard, start, withSuitColours } from "./dom.js";
import { icon, iconFor } from "./icons.js";
import { plainText, prose } from "./text.js";

/** @typedef {import("./types").Child} Child */
/** @typedef {import("./types").Field} Field */
/** @typedef {import("./types").Option} Option */
/** @typedef {import("./types").Page} Page */
/** @typedef {import("./types").Scene} Scene */

/** Tools that stand for words typed at a terminal. */
const TERMINAL_ONLY = ["nothing", "links", "search"];
/** A field's options lie side by side if there are so few, and their labels are so short in all. */
const [MOST_SEGMENTS, SEGMENT_LETTERS] = [4, 24];

/** @param {Child} label @param {string} key @param {() => void} onclick @param {object} more */
export function button(label, key, onclick, more = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...more }, label);
}

/** @param {string} name @param {string} label @param {() => void} onclick */
export function iconButton(name, label, onclick) {
  return button(icon(name), label, onclick, { class: "bare", "aria-label": label });
}

/** @param {Option} option @param {Page} page @param {object} more */
export function choice(option, page, more = {}) {
  const send = () => page.send({ do: "choose", id: option.id });
  return button(h("span", {}, withSuitColours(option.label)), option.id, send, {
    "aria-keyshortcuts": option.key || null,
    ...more,
  });
}

/** @param {Option[]} options @param {Page} page @param {(option: Option, place: number) => object} more */
export function menu(options, page, more = () => ({})) {
  const lines = options.map((option, place) => {
    const line = choice(option, page, more(option, place));
    if (option.cards?.length) line.prepend(smallCards(option.cards));
    if (option.detail) line.append(h("small", {}, withSuitColours(option.detail)));
    return line;
  });
  return lines.length > 0 && h("div", { class: "menu" }, lines);
}

/** Rows that lead somewhere, under the headings of their groups. `lead` draws a row's picture.
 * @param {Option[]} options @param {Page} page
 * @param {(option: Option, place: number) => Child} lead */
export function list(options, page, lead = (option) => badge(iconFor(option.id))) {
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const [place, option] of options.entries()) {
    if (!place || option.group !== options[place - 1].group) {
      if (option.group) parts.push(h("h2", {}, option.group));
      parts.push(h("div", { class: "menu list" }));
    }
    const drawn = option.cards?.length ? smallCards(option.cards) : lead(option, place);
    const label = [drawn, titled(option), icon("onward")];
    const send = () => page.send({ do: "choose", id: option.id });
    parts
      .at(-1)
      ?.append(button(label, option.id, send, { "aria-keyshortcuts": option.key || null }));
  }
  return parts;
}

/** An icon or a number on a disc. @param {Child} content @param {unknown[]} classes */
export const badge = (content, ...classes) =>
  content && h("span", { class: ["badge", ...classes], "aria-hidden": true }, content);

/** An option's label over its detail. @param {{label: string, detail: string}} option */
export function titled({ label, detail }) {
  const more = detail && h("small", {}, withSuitColours(detail));
  return h("span", { class: "titled" }, h("span", {}, withSuitColours(label)), " ", more);
}

/** @param {Field} field */
function fitsSegments({ options, value }) {
  const letters = options.map((each) => each.label).join("").length;
  const few = options.length <= (letters <= SEGMENT_LETTERS ? MOST_SEGMENTS : 2);
  return few && Boolean(value);
}

/** @param {Field} field @param {(value: string) => void} fill */
function control(field, fill) {
  const key = `field ${field.id}`;
  if (!field.options.length) {
    const input = h("input", {
      id: key,
      "data-key": key,
      value: field.value,
      placeholder: plainText(field.hint).trim(),
      inputmode: field.numeric && "numeric",
      autocomplete: "off",
      spellcheck: "false",
      "aria-invalid": Boolean(field.problem),
      onchange: () => fill(input.value),
    });
    return input;
  }
  if (fitsSegments(field)) {
    const segments = field.options.map(({ id, label }) =>
      button(label, `${key} ${id}`, () => fill(id), { "aria-pressed": id === field.value }),
    );
    return h("div", { class: "segments", role: "group", "aria-label": field.label }, segments);
  }
  /** @type {HTMLElement[]} */
  const lines = [];
  for (const { id, label, detail, group } of field.options) {
    const line = h(
      "option",
      { value: id, selected: id === field.value },
      label,
      detail && ` · ${detail}`,
    );
    if (group && lines.at(-1)?.getAttribute("label") !== group)
      lines.push(h("optgroup", { label: group }));
    if (group) lines.at(-1)?.append(line);
    else lines.push(line);
  }
  if (!field.options.some(({ id }) => id === field.value))
    lines.unshift(h("option", { value: "" }));
  const select = h(
    "select",
    { id: key, "data-key": key, onchange: () => fill(select.value) },
    lines,
  );
  return select;
}

/** @param {Field[]} fields @param {Page} page @param {(field: Field) => Child} beside */
export function form(fields, page, beside = () => null) {
  const lines = fields
    .filter((field) => field.options.length !== 1)
    .map((field) =>
      h(
        "div",
        { class: "field" },
        h("label", { for: `field ${field.id}` }, field.label),
        h(
          "div",
          { class: "entry" },
          control(field, (value) => page.send({ do: "fill", field: field.id, value })),
          beside(field),
        ),
        field.options.length > 0 && prose(field.hint, "hint"),
        field.problem && h("small", { class: "problem" }, field.problem),
      ),
    );
  return lines.length > 0 && h("div", { class: "form" }, lines);
}

/** The buttons that begin, send and cancel a selection of cards.
 * @param {Scene} scene @param {Page} page */
export function selectionButtons({ selection, picking }, page) {
  /** @param {"begin" | "cancel" | "send"} step */
  const send = (step) => () => page.send({ do: "select", step });
  if (!selection.button) return null;
  if (!selection.active) return button("Declare…", "select", send("begin"));
  const attributes = { class: "first", disabled: !selection.complete };
  return [
    button(selection.button, "selection", send("send"), attributes),
    picking === "either" && button("Cancel", "select", send("cancel")),
  ];
}

/** A line that says how to pick cards. @param {Scene} scene */
export function howToPick({ selection, picking }) {
  if (picking === "none") return null;
  const verb = hasKeyboard ? "Click" : "Tap";
  const what = picking === "order" ? "the cards in order" : "the cards to select them";
  return h("span", { class: "how-to-pick" }, `${verb} ${selection.active ? what : "a card"}`);
}

/** The first few tools, and a button for the rest.
 * @param {Scene} scene @param {Page} page @param {(tool: Option, place: number) => boolean} showInBar */
export function tools(scene, page, showInBar) {
  const offered = scene.tools.filter((tool) => !TERMINAL_ONLY.includes(tool.id));
  const rest = offered.filter((tool, place) => !showInBar(tool, place));
  const more = () => ({
    title: "More",
    body: [
      list(
        rest.map((tool) => ({ ...tool, label: tool.detail || tool.label, detail: "" })),
        page,
      ),
      panels(scene),
    ],
  });
  return [
    offered.filter(showInBar).map((tool) => choice(tool, page, { class: "tool" })),
    rest.length > 0 && iconButton("more", "More", () => page.showDialog(more)),
  ];
}

/** @param {Scene} scene */
export function panels(scene) {
  return scene.panels.map(
    (panel) =>
      panel.text && h("div", { class: "panel" }, h("h2", {}, panel.title), packOrText(panel)),
  );
}

/** The pack with a row for each suit. Each card says how many are left, and fades at none.
 * @param {{text: string, pack: import("./types").PackPicture | null}} content */
export function packOrText({ text, pack }) {
  if (!pack) return prose(text);
  const cards = pack.faces.map(({ code, copies }) => {
    const card = picture(code);
    card.ariaLabel += `: ${copies}`;
    card.classList.toggle("gone", !copies);
    if (copies) card.append(h("b", {}, String(copies)));
    return card;
  });
  const style = `--across: ${cards.length / start.suits.length}`;
  return [h("div", { class: "counted-pack", style }, cards), prose(pack.rest)];
}
