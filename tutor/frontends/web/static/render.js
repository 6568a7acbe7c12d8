// Replaces the screen, and restores its scroll position and focus.

import { moveCards, placesOfCards, showChanges } from "./animation.js";
import { fitTable } from "./fit.js";
import { playChanges } from "./sounds.js";
import { plainText, stackWideTables } from "./text.js";

/** @typedef {import("./types").Report} Report */

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** By visit: how far its text were scrolled. @type {Map<number, number>} */
const scrolled = new Map();
/** @type {Report | null} */
let previous = null;

/** No rule in a comparison is shorter than this, in pixels. */
const MIN_RULE_HEIGHT = 70;

/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => app.querySelector(selector);

/** @param {Report} report @param {Element[]} elements @param {boolean} noAnimation */
export function replaceScreen(report, elements, noAnimation) {
  const sameVisit = previous?.visit === report.visit;
  const places = sameVisit && !noAnimation ? placesOfCards() : null;
  const focused = document.activeElement;
  const dialogScroll = find("dialog .inside")?.scrollTop ?? 0;
  if (previous) scrolled.set(previous.visit, find(".words")?.scrollTop ?? 0);
  // Reading `innerHeight` forces a layout, so it is read before the new screen is in place.
  const inSight = (scrolled.get(report.visit) ?? 0) + innerHeight;
  app.replaceChildren(...elements);
  deferRulesBelow(inSight);
  /** @type {HTMLDialogElement | null} */ (find("dialog"))?.showModal();
  stackWideTables(app);
  const table = find(".with-table");
  if (table) fitTable(table);
  find("dialog .inside")?.scrollTo(0, dialogScroll);
  restoreScroll(report, sameVisit);
  restoreFocus(report, sameVisit ? focused : null);
  if (places) moveCards(places);
  if (places) showChanges(previous?.scene.table, report.scene.table);
  if (sameVisit && report.preferences.sounds)
    playChanges(previous?.scene.table, report.scene.table);
  announce(report, sameVisit);
  previous = report;
}

/** A long comparison is slow to lay out, so what is out of sight waits until the rest is drawn.
 * @param {number} depth in pixels */
function deferRulesBelow(depth) {
  const rules = [...app.querySelectorAll(".tiles tbody")];
  const later = rules.slice(Math.ceil(depth / MIN_RULE_HEIGHT));
  for (const rule of later) rule.setAttribute("hidden", "");
  const show = () => {
    for (const rule of later) rule.removeAttribute("hidden");
  };
  requestAnimationFrame(() => setTimeout(show));
}

/** @param {Report} report @param {boolean} sameVisit */
function restoreScroll({ scene, visit }, sameVisit) {
  const form = scene.fields.length && scene.kind !== "referee.screen";
  const newText = sameVisit && !form && previous?.scene.text !== scene.text;
  find(".words")?.scrollTo(0, newText ? 0 : (scrolled.get(visit) ?? 0));
  if (!scrolled.has(visit)) find("button:has(.suggested)")?.scrollIntoView({ block: "nearest" });
  if (sameVisit && previous?.scene.prompt !== scene.prompt && !scene.fields.length) {
    if (!newText || scene.tone !== "plain") find(".prompt")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Report} report @param {Element | null} focused */
function restoreFocus({ scene }, focused) {
  const within = find("dialog") ?? app;
  /** @param {string | null | undefined} key @returns {HTMLElement | null} */
  const byKey = (key) =>
    key ? within.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`) : null;
  const key = focused?.getAttribute("data-key");
  const cursorMoved = scene.cursor !== null && scene.cursor !== previous?.scene.cursor;
  const refocused = key !== "title" && byKey(key);
  const fallback = focused && (find(".bar .first:enabled") ?? find("button.card:not(.dimmed)"));
  const target =
    (cursorMoved && byKey(`card ${scene.cursor}`)) ||
    refocused ||
    (within === app && (fallback || byKey("title")));
  if (target) target.focus({ preventScroll: true });
  if (
    refocused instanceof HTMLInputElement &&
    focused instanceof HTMLInputElement &&
    refocused.type === "text"
  ) {
    // Keep what was typed while the scene was on its way, unless the scene changed the field.
    if (focused.value !== focused.defaultValue && refocused.defaultValue === focused.defaultValue)
      refocused.value = focused.value;
    refocused.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

/** A screen reader is told what has changed. @param {Report} report @param {boolean} sameVisit */
function announce({ scene }, sameVisit) {
  const parts = /** @type {const} */ (["text", "prompt"]);
  const changed = parts.filter((part) => sameVisit && scene[part] !== previous?.scene[part]);
  const region = document.getElementById("spoken");
  if (region && (changed.length || !sameVisit)) {
    region.textContent = changed.map((part) => plainText(scene[part])).join(" ");
  }
}
