// Making elements. Text is always set as text; only Python's own rendering is taken as HTML.

/** @typedef {import("./types").Child} Child */
/** @typedef {Record<string, unknown>} Attributes */

/** @type {import("./types").Start} */
export const start = JSON.parse(document.getElementById("start")?.textContent ?? "");

const SIGNS = { "♠": "S", "♥": "H", "♣": "C", "♦": "D" };
const CARD_IN_TEXT = /((?:10|[789JQKA])?[♠♥♣♦])/;
const AS_TEXT = "\uFE0E"; // or a phone draws the suit as an emoji

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child} children */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "class" && Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  append(element, children);
  return element;
}

/** @param {Element} parent @param {Child} child */
function append(parent, child) {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child) parent.append(child);
}

/** @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** Text in which each card has its suit's colour. @param {string} text */
export function withSuitColours(text) {
  return text.split(CARD_IN_TEXT).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = SIGNS[/** @type {keyof typeof SIGNS} */ (part.slice(-1))];
    return h("span", { class: `ink suit-${suit}` }, part + AS_TEXT);
  });
}

export const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)").matches;
