// A player's place at the table: the name plate, and the declarations that lie there.

import { back, cardOnTable, picture } from "./cards.js";
import { button } from "./controls.js";
import { h, start, withSuitColours } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./types").ShownCard} Card */
/** @typedef {import("./types").Declared} Declared */
/** @typedef {import("./types").Page} Page */
/** @typedef {import("./types").SeatScene} Seat */

const LONG_PRESS_MS = 450;

/** @param {Declared} declared */
const titleOf = ({ name, points }) => `${name} ${points}`;

/** Declarations in full. The cards that have since been played are faint.
 * @param {Declared[]} declarations */
function laidOut(declarations) {
  const figures = declarations.map((each) => {
    const cards = each.codes.map((code, place) => {
      const card = picture(code);
      card.classList.toggle("dimmed", each.played.includes(each.cards[place]));
      return card;
    });
    return h("figure", {}, h("div", { class: "cards" }, cards), h("figcaption", {}, titleOf(each)));
  });
  return figures.length > 0 && h("div", { class: "picture" }, figures);
}

/** What a seat's cards have scored in, as cards. @param {Seat} seat */
export function scoredCards(seat) {
  const rows = seat.scored.map(({ codes, names }) =>
    h("li", {}, h("span", { class: "small-cards" }, codes.map(picture)), names),
  );
  return h("ul", { class: "costs" }, rows);
}

/** Makes a card say what it has scored in: at a long press, or at a tap if that does not pick it.
 * @param {HTMLElement} element @param {Card} card @param {Seat} seat @param {Page} page */
export function explainOnPress(element, card, seat, page) {
  if (!card.note) return element;
  const content = () => ({
    title: start.faces[card.code].name.replace(/^./, (first) => first.toUpperCase()),
    body: [
      h("p", {}, card.note),
      laidOut(seat.declared.filter((each) => each.cards.includes(card.id))),
    ],
  });
  const explain = () => page.showDialog(content);
  element.title = card.note;
  if (element.tagName !== "BUTTON") element.addEventListener("click", explain);
  let timer = 0;
  element.addEventListener("pointerdown", ({ pointerId }) => {
    element.releasePointerCapture(pointerId); // so that a finger that slides off is seen to leave
    timer = setTimeout(() => {
      element.dataset.held = "true"; // so that lifting the finger does not play the card
      explain();
    }, LONG_PRESS_MS);
  });
  for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
    element.addEventListener(name, () => clearTimeout(timer));
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return element;
}

/** The name and the score. It opens the player's declarations and what may yet come of them.
 * @param {Seat} seat @param {number} index @param {Page} page @param {import("./types").Child} more */
export function namePlate(seat, index, page, more = null) {
  const name = `${seat.name}${seat.partner ? " (partner)" : ""}`;
  const content = () => ({
    title: `${name}: ${seat.score}`,
    body: [
      laidOut(seat.declared) || h("p", {}, seat.note),
      seat.to_come.map((line) => h("p", {}, withSuitColours(line))),
    ],
  });
  const label = [
    h("span", { class: "name" }, seat.name),
    h(
      "span",
      { class: "score" },
      String(seat.score),
      seat.partner && [icon("partner"), h("span", { class: "unseen" }, " (partner)")],
    ),
    seat.chips !== null && h("span", { class: "chips" }, `${seat.chips} chips`),
    more,
  ];
  return button(label, `seat ${index}`, () => page.showDialog(content), {
    class: ["plate", seat.to_move && "to-move"],
    "aria-haspopup": "dialog",
  });
}

/** The latest declaration's name, and how many more there are. @param {Seat} seat */
export function summary(seat) {
  const [latest, rest] = [seat.declared.at(-1), seat.declared.length + seat.to_come.length - 1];
  const first = latest ? titleOf(latest) : seat.to_come[0];
  if (!first) return null;
  return h(
    "span",
    { class: "summary" },
    h("span", { class: "shortened" }, withSuitColours(first)),
    rest > 0 && h("span", { class: "rest" }, `${rest} more`),
  );
}

/** @param {Card[]} cards @param {Seat} seat @param {Page} page */
function fan(cards, seat, page) {
  const drawn = cards.map((card) => explainOnPress(cardOnTable(card), card, seat, page));
  return h("div", { class: "fan" }, drawn);
}

/** Each card lies with the latest declaration that it is in. @param {Seat} seat @param {Page} page */
function declarations(seat, page) {
  /** @param {Card} card */
  const latest = (card) => seat.declared.filter((each) => each.cards.includes(card.id)).at(-1);
  const groups = [...seat.declared, undefined].map((declared) => {
    const cards = seat.cards.filter((card) => latest(card) === declared);
    const caption = declared && h("span", { class: "caption" }, titleOf(declared));
    return cards.length > 0 && h("div", { class: "group" }, fan(cards, seat, page), caption);
  });
  return h(
    "div",
    { class: "laid" },
    h("div", { class: "groups" }, groups),
    seat.cards.length > 0 && summary(seat),
  );
}

/** @param {Seat} seat @param {Page} page */
export function openCards(seat, page) {
  if (!seat.open_cards?.length) return null;
  const attributes = { class: "open", role: "group", "aria-label": `Open cards: ${seat.name}` };
  return h("div", attributes, fan(seat.open_cards, seat, page));
}

/** @param {Seat} seat @param {number} index @param {Page} page */
export function otherSeat(seat, index, page) {
  const backs = Array.from({ length: seat.hidden }, back);
  return h(
    "div",
    { class: "seat", "data-seat": index, role: "group", "aria-label": seat.name },
    namePlate(seat, index, page),
    declarations(seat, page),
    seat.hidden > 0 &&
      h("span", { class: "backs", role: "img", "aria-label": `${seat.hidden} hidden` }, backs),
    openCards(seat, page),
  );
}
