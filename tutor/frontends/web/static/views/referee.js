// The referee's table: the question, its answer, the cards given so far, and a pack to tap.

import { cardOnTable, picture, suitSign } from "../cards.js";
import { button, choice, form, iconButton, tools } from "../controls.js";
import { h, start, withSuitColours } from "../dom.js";
import { icon } from "../icons.js";
import { hand } from "../table.js";
import { prose } from "../text.js";

/** @typedef {import("../types").RefereeScene} Scene */
/** @typedef {import("../types").Pile} Pile */
/** @typedef {import("../types").Field} Field */
/** @typedef {(field: string, value: string) => () => void} Fill */

/** A pile's tab names this many cards, and counts any more. */
const MOST_NAMED = 2;
/** The pile that the pack deals to, if it is among those of the question. */
let receiving = "";

/** The suit's sign, with an unseen list of the suits over it. @param {Field} field @param {Fill} fill */
function trumps({ id, label, value, options }, fill) {
  const lines = options.map((each) =>
    h("option", { value: each.id, selected: each.id === value }, each.label),
  );
  const onchange = () => fill(id, select.value)();
  const select = h("select", { "aria-label": label, "data-key": id, onchange }, lines);
  const suit = start.suits.indexOf(value);
  const sign = suit < 0 ? h("span", {}, "–") : suitSign(suit);
  return h("div", { class: "trump-choice" }, sign, h("span", {}, label), select);
}

/** @param {Pile} pile @param {string} label @param {boolean} open @param {() => void} choose */
function tab(pile, label, open, choose) {
  const cards = pile.groups.flat();
  const signs = cards.map((card) => start.faces[card.code].sign).join("");
  const held = cards.length > MOST_NAMED ? String(cards.length) : withSuitColours(signs);
  const content = [label, " ", !open && cards.length > 0 && h("b", {}, held)];
  return button(content, `pile ${pile.field}`, choose, { "aria-pressed": open });
}

/** A tap takes a card back. Declarations lie apart, and a gap at the end begins another.
 * @param {Pile} pile @param {Fill} fill */
function laidOut({ field, groups }, fill) {
  let place = 0;
  const space = () => h("span", { class: "card space" });
  const cards = groups.flatMap((group, index) => [
    ...(index ? [space()] : []),
    ...group.map((card) => {
      const how = { type: "button", onclick: fill(field, `drop:${place++}`) };
      const drawn = cardOnTable(card, { notes: ["take back"], button: how });
      drawn.removeAttribute("data-card"); // Two copies have one id here, so they cannot be followed.
      return drawn;
    }),
  ]);
  if (["declared", "theirs"].includes(field) && groups.at(-1)?.length) {
    const more = { class: "card space", "aria-label": "Another declaration" };
    cards.push(button(icon("add"), "another", fill(field, "add:;"), more));
  }
  if (!cards.length) cards.push(space());
  return h("div", { class: "own" }, hand(cards, cards.length));
}

/** @param {Scene} scene @param {Pile} pile @param {Fill} fill */
function keypad({ ranks }, { field, groups }, fill) {
  const held = groups.flat().map((card) => card.code);
  const keys = Object.entries(start.faces)
    .filter(([, face]) => ranks.includes(face.rank))
    .map(([code, { name, suit }]) =>
      button(suitSign(suit), code, fill(field, `add:${code}`), {
        class: [`suit-${code.slice(-1)}`, held.includes(code) && "held"],
        "aria-label": name,
        "data-rank": code.slice(0, -1),
        "data-repeats": true,
      }),
    );
  const attributes = { class: "keypad", role: "group", "aria-label": "The pack" };
  return h("div", { ...attributes, style: `--across: ${ranks.length}` }, keys);
}

/** A pile that is not being dealt to. @param {Pile} pile @param {string} label */
function beside({ groups }, label) {
  const cards = groups.flat().map((card) => picture(card.code));
  return cards.length > 0 && h("div", { class: "picked" }, h("span", {}, label), cards);
}

/** The latest scene, for a dialog that outlives a redraw. @type {Scene} */
let latest;

/** @type {import("../types").View<"referee.screen">} */
export const referee = (scene, page) => {
  latest = scene;
  /** @type {Fill} */
  const fill = (field, value) => () => page.send({ do: "fill", field, value });
  const fields = Object.fromEntries(scene.fields.map((each) => [each.id, each]));
  const { question } = fields;
  const pile = scene.piles.find((each) => each.field === receiving) ?? scene.piles[0];
  /** @param {string} field */
  const aim = (field) => () => {
    receiving = field;
    page.redraw();
  };
  const questions = question?.options.map(({ id, label }) => {
    const ask = () => {
      receiving = "";
      fill(question.id, id)();
    };
    return button(label, `question ${id}`, ask, { "aria-pressed": id === question.value });
  });
  const details = () => ({
    title: "Details",
    body: form(
      latest.fields.filter((each) => each.id !== "question"),
      page,
    ),
    stays: true,
  });
  const stock = fields.stock?.options.find((each) => each.id === fields.stock.value);
  const summary = stock ? `Stock: ${stock.label}` : "Details";
  const [first, ...rest] = scene.tools;
  const [trump, more] = [
    trumps(fields.trumps, fill),
    button(summary, "details", () => page.showDialog(details)),
  ];
  const others = question ? [] : scene.piles.filter((each) => each !== pile);
  return {
    table: null,
    hand: null,
    pinned: questions
      ? h("div", { class: "segments", role: "group", "aria-label": question.label }, questions)
      : h("div", { class: "setting-up" }, trump, more),
    body: [
      prose(scene.text, "ruling", scene.tone),
      others.map((each) => beside(each, fields[each.field].label)),
    ],
    answers: h(
      "section",
      { class: "dealing", "aria-label": "The cards" },
      h(
        "div",
        { class: "piles" },
        question && trump,
        scene.piles.map((each) =>
          tab(each, fields[each.field].label, each === pile, aim(each.field)),
        ),
      ),
      laidOut(pile, fill),
      keypad(scene, pile, fill),
    ),
    bar: [
      question && more,
      scene.options.map((each) => choice(each, page, { class: "first" })),
      choice(first, page),
      iconButton("delete", `Clear ${fields[pile.field].label}`, fill(pile.field, "")),
      tools({ ...scene, tools: rest.reverse() }, page, () => false),
    ],
  };
};
