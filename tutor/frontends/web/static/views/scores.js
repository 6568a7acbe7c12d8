// The score keeper, which lies on the table between the players, and its count.

import { back, picture, smallCards } from "../cards.js";
import { button, choice, form, iconButton, tools } from "../controls.js";
import { h } from "../dom.js";
import { prose } from "../text.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Field} Field */
/** @typedef {import("../types").Page} Page */

/** Whether the second of two players sees their half the right way up from across the table. */
let facing = true;

/** @param {import("../types").CounterPair} pair @param {number} place */
function counters({ cards, shown, beyond }, place) {
  const laid = cards.map(({ pips, face_up, x, y }) => {
    const card = face_up ? picture(`${pips}${place ? "S" : "H"}`) : back();
    card.setAttribute("style", `--x: ${x}; --y: ${y}`);
    return card;
  });
  const rest = beyond ? `${beyond > 0 ? "+" : ""}${beyond}` : "";
  const attributes = { class: "counters", role: "img", "aria-label": `Counters: ${shown} ${rest}` };
  return h("div", attributes, laid, rest && h("b", {}, rest));
}

/** @param {Field} field @param {Page} page @param {boolean} turned */
function scoreButtons(field, page, turned) {
  const all = field.options.map(
    ({ id, label, detail, cards }) =>
      (/** @type {boolean} */ drawn) => {
        const mark = () => page.send({ do: "fill", field: field.id, value: id });
        const example = drawn && cards.length > 0 && smallCards(cards);
        return button(
          [example, h("span", {}, label), " ", h("b", {}, detail)],
          `${field.id} ${id}`,
          mark,
        );
      },
  );
  const pad = () => ({
    title: field.label,
    body: h(
      "div",
      { class: "pad" },
      all.map((make) => make(true)),
    ),
    turned,
  });
  const open = button(`Score for ${field.label}`, field.id, () => page.showDialog(pad), {
    class: "first",
  });
  return { commonest: all[0](false), open };
}

/** @param {import("../types").SideScore} side @param {number} target */
function standing(side, target) {
  const notes = [
    side.won && "wins",
    side.games_won > 0 && `games: ${side.games_won}`,
    side.winnings > 0 && `worth ${side.winnings}`,
    side.chips.length > 0 && `chips: ${side.chips.join(", ")}`,
  ];
  return [
    h(
      "div",
      { class: "standing" },
      h(
        "div",
        {},
        h("h2", {}, side.name),
        h("strong", {}, String(side.score)),
        h("span", {}, notes.filter(Boolean).join(" · ")),
      ),
      side.counters.map(counters),
    ),
    target > 0 &&
      h("progress", {
        value: Math.max(0, side.score),
        max: target,
        "aria-label": `Towards ${target}`,
      }),
  ];
}

/** @type {View<"scores.keeper">} */
export const scoreKeeper = (scene, page) => {
  const { sides, target, log, counters_note } = scene.sheet;
  const two = sides.length === 2 && scene.fields.length <= 2;
  const open = !scene.options.length;
  const halves = sides.map((side, place) => {
    const turned = two && facing && place === 1;
    const own =
      open &&
      scene.fields.length === sides.length &&
      scoreButtons(scene.fields[place], page, turned);
    return h(
      "section",
      { class: ["half", turned && "turned", side.won && "won"], "aria-label": side.name },
      standing(side, target),
      own && h("div", { class: "buttons" }, own.open, own.commonest),
    );
  });
  const partners = open && scene.fields.length > sides.length && scene.fields;
  const between = h(
    "div",
    { class: "between" },
    prose(scene.text),
    (scene.undone || (open && log[0])) && h("p", {}, scene.undone || log[0]),
    Boolean(counters_note) && h("p", { class: "quiet" }, counters_note),
    partners &&
      h(
        "div",
        { class: "buttons" },
        partners.map((field) => scoreButtons(field, page, false).open),
      ),
  );
  const turn = () => {
    facing = !facing;
    page.redraw();
  };
  return {
    body: h(
      "div",
      { class: ["board", two && "two"] },
      two ? [halves[1], between, halves[0]] : [halves, between],
    ),
    bar: [
      scene.options.map((each) => choice(each, page, { class: "first" })),
      tools(scene, page, () => true),
      two && iconButton("turn", "Turn the far half round", turn),
    ],
  };
};

/** @type {View<"scores.count">} */
export const count = (scene, page) => {
  const lines = scene.fields.map((field) => {
    /** @param {string} value @param {string} label */
    const step = (value, label = value) =>
      button(
        label,
        `${field.id} ${value}`,
        () => page.send({ do: "fill", field: field.id, value }),
        { "data-repeats": true },
      );
    const buttons = [
      ...scene.steps.map((by) => step(by > 0 ? `+${by}` : String(by))),
      step("rest", "The rest"),
    ];
    const line = form([{ ...field, hint: "" }], page);
    if (line && !field.options.length) line.append(h("div", { class: "buttons" }, buttons));
    return line;
  });
  return { body: [prose(scene.text), lines, prose(scene.prompt, "prompt", scene.tone)] };
};
