// Home, and the screens that are mostly a list or a form: the menus, the courses, a new game.

import { picture, smallCards } from "../cards.js";
import { badge, button, choice, form, list, panels, titled, tools } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { footer } from "../offline.js";
import { prose } from "../text.js";
import { todayCard, trendParts } from "./today.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Option} Option */
/** @typedef {import("../types").Page} Page */

const SAVED = /^(game|sheet):/;
/** The cards that decorate an entry, by its id. */
const ART = /** @type {Record<string, string[]>} */ ({
  learn: ["KH", "QH"],
  play: ["QS", "JD"],
  explorer: ["AC", "10C"],
  "real-cards": ["7D", "AD"],
  lessons: ["KH", "QH"],
  puzzles: ["AS", "10H", "KC"],
  "puzzles:next": ["AS", "10H", "KC"],
  "puzzles:daily": ["QD", "JS"],
  referee: ["QS", "JD", "KS"],
  scores: ["6H", "3S"],
});

/** @param {string[]} codes */
const fanned = (codes) => h("span", { class: "fanned", "aria-hidden": true }, codes.map(picture));

/** The one thing to do next: a card with a title, any content, and one button.
 * @param {string} title @param {import("../types").Child} content @param {Option} action
 * @param {Page} page */
function nextCard(title, content, action, page) {
  const go = choice(action, page, { class: "first" });
  return h("section", { class: "next" }, h("h2", {}, title), content, go);
}

/** Words in the middle of a screen, under three cards. @param {string} html */
export const spotlight = (html) =>
  h("div", { class: "asking" }, fanned(["KH", "QS", "JD"]), prose(html));

/** Large buttons with cards on them. @param {Option[]} options @param {Page} page */
function doors(options, page) {
  const drawn = options.map((each) =>
    button(
      [fanned(ART[each.id] ?? []), titled(each)],
      each.id,
      () => page.send({ do: "choose", id: each.id }),
      { "aria-keyshortcuts": each.key },
    ),
  );
  return h("div", { class: "doors" }, drawn);
}

/** @type {View<"home">} */
export const home = ({ options, resumable, today, trend, tools: [progress] }, page) => {
  const [next, ...rest] = options;
  const game = rest.splice(0, Number(resumable));
  const places = rest.filter((each) => each.id in ART);
  return {
    body: [
      today
        ? todayCard(today, page)
        : nextCard(next.detail, fanned(["KH", "QS", "JD"]), next, page),
      trend &&
        button(trendParts(trend), progress.id, () => page.send({ do: "choose", id: progress.id }), {
          class: "trend",
        }),
      list(game, page, () => smallCards(ART.play)),
      // Once a learner knows the way, the bar of places is enough.
      !today && doors(places, page),
      footer(),
    ],
    bar: null,
  };
};

/** The answers to a question, or else a place's screens, of which two lead.
 * @type {View<"menu">} */
export const placeMenu = ({ text, options }, page) => ({
  body: text
    ? [spotlight(text), list(options, page, () => null)]
    : [doors(options.slice(0, 2), page), list(options.slice(2), page)],
});

/** Making a new one is the main action of a list. @type {View<"listing">} */
export const listing = (scene, page) => {
  const main = scene.options.find(({ id }) => ["new", "play"].includes(id));
  if (!main) return {};
  // A saved game is known by its score sooner than by its date.
  const rest = scene.options
    .filter((each) => each !== main)
    .map((each) =>
      SAVED.test(each.id) ? { ...each, label: each.detail, detail: each.label } : each,
    );
  return {
    body: rest.length
      ? [prose(scene.text, "quiet"), list(rest, page), panels(scene)]
      : spotlight(scene.text),
    bar: [choice(main, page, { class: "first" }), tools(scene, page, () => true)],
  };
};

/** A course is a path, on which the next lesson stands out. @type {View<"lessons.courses">} */
export const courses = (scene, page) => {
  const { lessons, suggested, fields } = scene;
  const options = scene.options.map((each, place) => {
    const { summary, finished } = lessons[place];
    const detail = finished ? each.detail : [summary, each.detail && `(${each.detail})`].join(" ");
    return { ...each, detail };
  });
  /** @param {Option} _ @param {number} place */
  const lead = (_, place) =>
    lessons[place].finished
      ? badge(icon("done"), "done")
      : badge(String(place + 1), place === suggested && "suggested");
  return {
    body: [
      h("div", { class: "course" }, form(fields, page), prose(scene.text, "quiet")),
      h("div", { class: "path" }, list(options, page, lead)),
    ],
    bar: null,
  };
};

/** @type {View<"play.new_game">} */
export const newGame = (scene, page) => {
  const [deal, ...others] = scene.options;
  return {
    body: [
      prose(scene.prompt),
      form(scene.fields, page),
      prose(scene.text, "quiet"),
      list(others, page),
    ],
    bar: choice(deal, page, { class: "first" }),
  };
};

/** Options that have a detail lead elsewhere, so they are rows. The others are the form's buttons.
 * @type {View<"form">} */
export const plainForm = (scene, page, usual) => {
  const links = scene.options.filter((each) => each.detail);
  const buttons = scene.options.filter((each) => !each.detail);
  return {
    hand: null,
    body: [
      list(links, page),
      prose(scene.text),
      usual.hand && h("div", { class: "sample" }, usual.hand),
      form(scene.fields, page),
      prose(scene.prompt, "prompt", scene.tone),
      scene.panels.map((each) => prose(each.text, "quiet")),
    ],
    bar: [
      buttons.map((each, place) => choice(each, page, { class: [!place && "first"] })),
      tools(scene, page, () => true),
    ],
  };
};

/** @type {View<"house_rules.editor">} */
export const houseRules = (scene, page) => ({
  body: [list(scene.tools, page), form(scene.fields, page)],
  bar: scene.options.map((each) => choice(each, page, { class: "first" })),
});

/** @type {View<"crib">} */
export const crib = (scene, page) => {
  const drawn = scene.scores.map(({ name, cards, points, note }) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: "small-cards" },
        cards.map((card) => picture(card.code)),
      ),
      titled({ label: name, detail: note }),
      h("b", {}, points),
    ),
  );
  return {
    body: [
      prose(scene.caption, "quiet"),
      drawn.length > 0 && h("ul", { class: "crib" }, drawn),
      prose(scene.rest),
    ],
    bar: scene.options.map((each) => choice(each, page)),
  };
};
