// The card table: the other seats, the stock and the trick, and the hand below them.

import { back, cardOnTable, suitSign } from "./cards.js";
import { h, start } from "./dom.js";
import { explainOnPress, namePlate, openCards, otherSeat, summary } from "./seats.js";

/** @typedef {import("./types").ShownCard} Card */
/** @typedef {import("./types").Page} Page */
/** @typedef {import("./types").Scene} Scene */
/** @typedef {import("./types").TableScene} Table */

/** In a hand, the least that shows of a card, and the least width of the one on top. */
const [STRIP_PX, CARD_PX] = [36, 60];
const SLIDE_PX = 8;
const SIDE_BY_SIDE = matchMedia("(min-aspect-ratio: 5/4) and (min-width: 560px)");

/** How many cards go in a row, so that each can be hit with a thumb. @param {number} count */
function cardsPerRow(count) {
  const room = SIDE_BY_SIDE.matches ? Math.max(324, innerWidth * 0.54) : innerWidth;
  const most = 1 + Math.floor((room - 8 - CARD_PX) / STRIP_PX);
  return Math.ceil(count / Math.ceil(count / most));
}

/** The attributes that make a card a button.
 * @param {Card} card @param {number} place @param {Scene} scene @param {Page} page */
function pickable(card, place, { selection, picking }, page) {
  const order = selection.places.indexOf(place) + 1;
  return {
    type: "button",
    "data-key": `card ${card.id}`,
    "data-order": picking === "order" && order ? order : null,
    "aria-pressed": selection.active ? order > 0 : null,
    onclick(/** @type {Event} */ event) {
      const element = /** @type {HTMLElement} */ (event.currentTarget);
      if (element.dataset.held) return;
      if (selection.active) return page.send({ do: "toggle", place });
      element.classList.add("lifted");
      page.send({ do: "pick", cards: [card.id], selected: false });
    },
  };
}

/** A card that the person picks from, now or at their turn.
 * @param {Card} card @param {number} place @param {Scene} scene @param {Page} page */
function ownCard(card, place, scene, page) {
  const faceUp = place < (scene.table?.seats[scene.table.viewer].face_up ?? 0);
  const refused = scene.tone === "bad" && page.tried.includes(card.id);
  // A hint marks every card that it names. The cursor is on the one to play, or starts an offer.
  const offered = scene.options.some(
    (each) => each.cards.length > 1 && each.cards.includes(card.code),
  );
  const advised = card.marked && card.id === scene.cursor && !offered;
  const costs = "detail" in scene ? scene.detail?.costs : null;
  const cost = costs?.find((each) => each.card === card.id)?.figure;
  const drawn = cardOnTable(card, {
    notes: [faceUp ? "face up" : "", refused ? "refused" : "", cost ?? ""],
    classes: [faceUp && "face-up", refused && "refused", advised && "advised"],
    button: scene.picking === "none" ? undefined : pickable(card, place, scene, page),
  });
  if (cost) drawn.append(h("span", { class: ["cost", cost.length > 3 && "long"] }, cost));
  return drawn;
}

/** @param {Element[]} cards @param {number} size The most that it ever holds. */
export function hand(cards, size) {
  const each = cardsPerRow(size);
  const rows = Array.from({ length: Math.ceil(size / each) }, (_, row) =>
    h("div", { class: "row" }, cards.slice(row * each, (row + 1) * each)),
  );
  const attributes = { class: ["hand", rows.length > 1 && "deep"], style: `--across: ${each}` };
  return pickBySliding(h("div", attributes, rows));
}

/** A narrow screen shows less of a card than a thumb covers. So the card under the finger rises,
 * the finger can slide to another, and the one picked is where it lifts. Sliding off picks none.
 * @param {HTMLElement} cards */
function pickBySliding(cards) {
  /** @type {HTMLElement | null} */
  let aimed = null;
  let [startX, slid] = [0, false];
  /** @param {Touch | null} touch */
  function aim(touch) {
    aimed?.classList.remove("aimed");
    const under = touch && document.elementFromPoint(touch.clientX, touch.clientY);
    aimed = under?.closest(".hand button.card") ?? null;
    aimed?.classList.add("aimed");
  }
  /** @param {TouchEvent} event */
  function follow({ type, touches: [touch] }) {
    if (type === "touchstart") [startX, slid] = [touch.clientX, false];
    slid ||= Math.abs(touch.clientX - startX) > SLIDE_PX;
    aim(touch);
  }
  cards.addEventListener("touchstart", follow, { passive: true });
  cards.addEventListener("touchmove", follow, { passive: true });
  cards.addEventListener("touchcancel", () => aim(null));
  cards.addEventListener("touchend", (event) => {
    if (slid && event.cancelable) event.preventDefault(); // or the browser might click as well
    if (slid) aimed?.click();
    aim(null);
  });
  return cards;
}

/** @param {Table} table @param {Scene} scene @param {Page} page */
function ownSeat(table, scene, page) {
  const seat = table.seats[table.viewer];
  const size = Math.max(table.hand_size, seat.cards.length + seat.hidden, 1);
  const cards = seat.cards.map((card, place) =>
    explainOnPress(ownCard(card, place, scene, page), card, seat, page),
  );
  return h(
    "section",
    { class: "seat own", "data-seat": table.viewer, "aria-label": "Your hand" },
    hand([...cards, ...Array.from({ length: seat.hidden }, back)], size),
    namePlate(seat, table.viewer, page, summary(seat)),
  );
}

/** @param {Table} table */
function stock(table) {
  const suit = table.trump === null ? "" : start.suits[table.trump];
  const label = table.stock_gone ? "The stock is gone" : `${table.stock} in the stock`;
  return h(
    "div",
    { class: "stock" },
    h(
      "div",
      { class: "pile" },
      h(
        "span",
        { class: ["card", table.stock ? "back" : "space"], role: "img", "aria-label": label },
        table.stock > 0 && h("b", {}, String(table.stock)),
      ),
      table.turn_up && cardOnTable(table.turn_up, { notes: ["the turn-up"] }),
    ),
    h(
      "span",
      { class: "trumps" },
      table.trump === null ? "No trumps" : [suitSign(table.trump), "trumps"],
      suit && h("span", { class: "unseen" }, ` are ${suit}`),
    ),
  );
}

/** @param {Table} table */
function trick(table) {
  const { cards, leader, winner } = table.trick;
  const places = table.seats.map((_, turn) => {
    const seat = (leader + turn) % table.seats.length;
    const name = table.seats[seat].name;
    const notes = [`played by ${name}`, seat === winner ? "wins" : ""];
    const card =
      cards[turn] && cardOnTable(cards[turn], { notes, classes: [seat === winner && "wins"] });
    return h(
      "div",
      { class: "place", "data-from": seat, "data-winner": winner },
      card || h("span", { class: "card space" }),
      h("span", { class: "shortened", "aria-hidden": true }, card ? name : ""),
    );
  });
  return h("div", { class: "trick", role: "group", "aria-label": "The trick" }, places);
}

/** @param {Table} table */
function lastTrickAndNote(table) {
  const earlier = table.earlier?.cards.map((card) => cardOnTable(card));
  // These are only a reminder. The cards themselves are seen to go to the trick's winner.
  for (const card of earlier ?? []) card.removeAttribute("data-card");
  return h(
    "div",
    { class: "aside" },
    earlier && h("div", { class: "fan", role: "group", "aria-label": "The last trick" }, earlier),
    h("span", {}, table.note),
  );
}

/** Cards with no table around them. The last row is the hand, unless its cards have labels.
 * @param {Scene} scene @param {Page} page */
function looseCards(scene, page) {
  const rows = scene.rows.filter((row) => row.cards.length);
  const drawn = rows.map((row) => {
    const cards = row.cards.map((card, place) =>
      row === scene.rows.at(-1) ? ownCard(card, place, scene, page) : cardOnTable(card),
    );
    if (!row.labels.length) return hand(cards, cards.length);
    const labelled = cards.map((card, place) =>
      h("div", { class: "labelled" }, card, h("span", {}, row.labels[place])),
    );
    return h("div", { class: "labelled-row" }, labelled);
  });
  const held = rows.length > 0 && !rows.at(-1)?.labels.length && drawn.pop();
  return {
    table:
      drawn.length > 0 && h("section", { class: "baize bare", "aria-label": "The table" }, drawn),
    hand: held && h("section", { class: "own bare", "aria-label": "The cards" }, held),
  };
}

/** @param {Scene} scene @param {Page} page */
export function cardTable(scene, page) {
  const table = scene.table;
  if (!table) return looseCards(scene, page);
  const count = table.seats.length;
  const others = Array.from({ length: count - 1 }, (_, turn) => {
    const index = (table.viewer + count - 1 - turn) % count;
    return otherSeat(table.seats[index], index, page);
  });
  return {
    table: h(
      "section",
      { class: "baize", "aria-label": "The table", "data-seats": count },
      h("div", { class: "others" }, others),
      h("div", { class: "middle" }, stock(table), trick(table), lastTrickAndNote(table)),
      openCards(table.seats[table.viewer], page),
    ),
    hand: ownSeat(table, scene, page),
  };
}
