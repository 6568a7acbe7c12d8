// Putting a screen in place of the last, without losing the reader's place in it.

import { moveCards, placesOfCards } from "./motion.js";
import { spoken, stackWideTables } from "./text.js";

/** @typedef {import("./types").Report} Report */

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** By visit: how far its words were scrolled. @type {Map<number, number>} */
const scrolled = new Map();
/** @type {Report | null} */
let before = null;

/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => app.querySelector(selector);

/** @param {Report} report @param {Element[]} elements @param {boolean} still */
export function replaceScreen(report, elements, still) {
  const same = before?.visit === report.visit;
  const places = same && !still ? placesOfCards() : null;
  const focused = document.activeElement;
  const boxScroll = find("dialog .inside")?.scrollTop ?? 0;
  if (before) scrolled.set(before.visit, find(".words")?.scrollTop ?? 0);
  app.replaceChildren(...elements);
  /** @type {HTMLDialogElement | null} */ (find("dialog"))?.showModal();
  stackWideTables(app);
  find("dialog .inside")?.scrollTo(0, boxScroll);
  scroll(report, same);
  focus(report, same ? focused : null);
  if (places) moveCards(places);
  announce(report, same);
  before = report;
}

/** @param {Report} report @param {boolean} same */
function scroll({ scene, visit }, same) {
  const fresh = same && !scene.fields.length && before?.scene.text !== scene.text;
  find(".words")?.scrollTo(0, fresh ? 0 : (scrolled.get(visit) ?? 0));
  if (same && before?.scene.prompt !== scene.prompt && !scene.fields.length) {
    if (!fresh || scene.tone !== "plain") find(".prompt")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Report} report @param {Element | null} focused */
function focus({ scene }, focused) {
  const within = find("dialog") ?? app;
  /** @param {string | null | undefined} key @returns {HTMLElement | null} */
  const keyed = (key) =>
    key ? within.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`) : null;
  const key = focused?.getAttribute("data-key");
  const pointed = scene.cursor !== null && scene.cursor !== before?.scene.cursor;
  const stays = key !== "title" && keyed(key);
  const usual = focused && (find(".bar .first:enabled") ?? find("button.card:not(.dimmed)"));
  const target =
    (pointed && keyed(`card ${scene.cursor}`)) ||
    stays ||
    (within === app && (usual || keyed("title")));
  if (target) target.focus({ preventScroll: true });
  if (
    stays instanceof HTMLInputElement &&
    focused instanceof HTMLInputElement &&
    stays.type === "text"
  ) {
    if (focused.value !== focused.defaultValue && stays.defaultValue === focused.defaultValue)
      stays.value = focused.value;
    stays.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

/** A screen reader is told what has changed. @param {Report} report @param {boolean} same */
function announce({ scene }, same) {
  const parts = /** @type {const} */ (["text", "prompt"]);
  const changed = parts.filter((part) => same && scene[part] !== before?.scene[part]);
  const region = document.getElementById("spoken");
  if (region && (changed.length || !same)) {
    region.textContent = changed.map((part) => spoken(scene[part])).join(" ");
  }
}
