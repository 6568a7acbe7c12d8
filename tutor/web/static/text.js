// Python's HTML, with real cards in its pictures and the suits in their colours.

import { picture } from "./cards.js";
import { h, suited } from "./dom.js";

/** @param {string} html @param {unknown[]} classes */
export function prose(html, ...classes) {
  if (!html) return null;
  const element = h("div", { class: ["prose", ...classes] });
  element.innerHTML = html;
  for (const red of element.querySelectorAll("span.red:not(.card)")) {
    red.replaceWith(red.textContent ?? "");
  }
  const words = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const found = [];
  while (words.nextNode()) found.push(/** @type {Text} */ (words.currentNode));
  for (const text of found) text.replaceWith(...suited(text.data));
  for (const card of element.querySelectorAll(".card")) {
    card.replaceWith(picture(card.getAttribute("data-code") ?? ""));
  }
  for (const link of element.querySelectorAll('a[href^="http"]')) {
    link.setAttribute("target", "_blank");
    link.setAttribute("rel", "noreferrer");
  }
  for (const head of element.querySelectorAll("th:empty")) head.replaceWith(h("td"));
  const headings = [...element.querySelectorAll("h1, h2, h3, h4")];
  const top = Math.min(...headings.map((each) => Number(each.tagName[1])));
  for (const heading of headings) {
    heading.setAttribute("aria-level", String(Number(heading.tagName[1]) - top + 2));
  }
  return element;
}

/** @param {string} html */
export function spoken(html) {
  return new DOMParser().parseFromString(html, "text/html").body.textContent ?? "";
}
