// The screens that are played at the table: a game, a lesson, a puzzle and the counting drill.

import { picture } from "../cards.js";
import { button, choice, howToPick, list, menu, selectionButtons, tools } from "../controls.js";
import { h, withSuitColours } from "../dom.js";
import { icon } from "../icons.js";
import { scoredCards } from "../seats.js";
import { prose } from "../text.js";
import { spotlight } from "./places.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */
/** @typedef {import("../types").Option} Option */
/** @typedef {import("../types").Page} Page */

const SECONDS_A_TRICK = 1.6;
/** In characters. */
const [LONG_PARAGRAPH, SHORTEST_QUESTION, LONGEST_FACTS] = [130, 20, 90];
/** On a crowded table, this many offers are shown and the rest are behind a button. */
const FEWEST_OFFERS = 2;

/** Takes a step's question out of its text: the last paragraph, or the end of a long one.
 * @param {Element} text */
function takeQuestion(text) {
  const paragraph = text.querySelector(":scope > p:last-child");
  if (!paragraph || paragraph.textContent.length <= LONG_PARAGRAPH) return paragraph;
  const end = new Range();
  end.selectNodeContents(paragraph);
  for (const node of [...paragraph.childNodes].reverse()) {
    const stops = node instanceof Text ? [...node.data.matchAll(/[.!?]\)?\s/g)] : [];
    for (const stop of stops.reverse()) {
      end.setStart(node, stop.index + stop[0].length);
      if (end.toString().length >= SHORTEST_QUESTION) return h("p", {}, end.extractContents());
    }
  }
  return paragraph;
}

/** @type {View<"lessons.player">} */
export const lesson = (scene, page, usual) => {
  const { number, total, done, options } = scene;
  if (!total) {
    const [onward, ...others] = options;
    return {
      subtitle: "",
      body: [spotlight(scene.text), list(others, page, () => null)],
      bar: [onward && choice(onward, page, { class: "first" }), tools(scene, page, () => false)],
    };
  }
  const text = prose(scene.text);
  // The question stays beside the answers while the rest scrolls.
  const question = !done && !scene.prompt && text && takeQuestion(text);
  const asked = question && h("div", { class: "prose question" }, question);
  const value = number - Number(!done);
  return {
    subtitle: `Step ${number} of ${total} · ${scene.games.at(-1)}`,
    table: [h("progress", { value, max: total, "aria-label": "Steps done" }), usual.table],
    body: [text?.childElementCount ? text : null, prose(scene.prompt, "prompt", scene.tone)],
    answers: [asked, usual.answers],
  };
};

/** @type {View<"puzzles.player">} */
export const puzzle = (scene, page, usual) => {
  const text = prose(scene.detail?.text ?? scene.text);
  const prospects = scene.detail?.prospects.map(prospect);
  const question = text?.querySelector("p > strong:first-child");
  const subtitle = scene.about.split(" · ").reverse().join(" · "); // or a narrow header cuts the difficulty
  if (prospects && scene.prompt) {
    return { subtitle, body: [prose(scene.prompt, "prompt", scene.tone), prospects] };
  }
  if (!question || scene.prompt) return { subtitle };
  if (question.nextSibling?.nodeName === "BR") question.nextSibling.remove();
  const seat = scene.table?.seats[scene.table.viewer];
  // The cards that it asks about are marked, and their past is part of the question. If that is too
  // long to be sure of a place, it folds into a button.
  const asked = [...(seat?.cards ?? []), ...(seat?.open_cards ?? [])].some((card) => card.marked);
  const past = seat?.scored.length ? seat : null;
  const facts = past && h("span", { class: "facts" }, withSuitColours(past.note));
  const folded = asked && past && past.note.length > LONGEST_FACTS;
  const unfold = () => past && page.showDialog(() => ({ title: "", body: scoredCards(past) }));
  const more = { class: "folded-facts", "aria-haspopup": "dialog" };
  return {
    subtitle,
    body: [
      h(
        "div",
        { class: "prose question" },
        h("p", {}, [...question.childNodes]),
        asked && !folded && facts,
      ),
      prospects ?? (!asked && facts),
      text?.textContent?.trim() ? h("div", { class: "news" }, text) : null,
    ],
    answers: [folded && button([facts, icon("onward")], "facts", unfold, more), usual.answers],
  };
};

/** "Easier" is kept out of the bar, where a thumb waits for "Next trick".
 * @type {View<"counting.drill">} */
export const counting = (scene, page) => {
  const { stage, narrated, progress, reminder, options } = scene;
  const running = stage === "watching" && narrated;
  if (running) page.sendLater(SECONDS_A_TRICK, { do: "choose", id: options[0].id });
  const asking = stage === "asking";
  return {
    body: [
      prose(scene.prompt, "prompt", scene.tone, asking && "question"),
      prose(scene.text, "news"),
      running && prose(reminder),
      h("p", { class: "quiet" }, progress),
    ],
    answers: asking && menu(options, page),
    bar: [
      selectionButtons(scene, page),
      !asking && options.map((each) => choice(each, page, { class: "first" })),
      tools(scene, page, () => false),
    ],
  };
};

/** @param {Option[]} offers @param {Page} page */
function offered(offers, page) {
  /** @param {Option} offer */
  const classes = (offer) => ({ class: ["offer", offer.id.startsWith("declare") && "drawn"] });
  const tiles = menu(offers, page, classes);
  if (tiles && offers.length > FEWEST_OFFERS) {
    const all = () => ({ title: "On offer", body: menu(offers, page, classes) });
    const label = `${offers.length - FEWEST_OFFERS} more`;
    tiles.append(button(label, "offers", () => page.showDialog(all), { class: "unfold" }));
  }
  return tiles;
}

/** The moves are seen on the table, so of their words only the scores and warnings stay in sight.
 * @param {import("../types").GameScene | import("../types").SetDealScene} scene @param {Page} page */
function news(scene, page) {
  const text = prose(scene.text, "news");
  const moves = text?.firstElementChild;
  if (!moves || !page.animated() || scene.narrated) return text;
  if (!scene.news || !scene.text.startsWith(scene.news.trim())) return text;
  if (!moves.querySelector("strong, em")) moves.classList.add("unseen");
  for (const part of [...moves.childNodes]) {
    if (["STRONG", "EM"].includes(part.nodeName)) continue;
    part.replaceWith(h("span", { class: "unseen" }, part.cloneNode(true)), " ");
  }
  return text;
}

/** A plan or a threat: the cards that are held, and a gap for each that is not.
 * @param {import("../types").Prospect} prospect */
function prospect({ threat, name, points, held, missing, odds }) {
  const gaps = missing.map((label) => h("span", { class: "gap" }, withSuitColours(label)));
  return h(
    "div",
    { class: ["prospect", threat && "threat"] },
    h(
      "span",
      { class: "small-cards" },
      held.map((card) => picture(card.code)),
      gaps,
    ),
    h(
      "span",
      {},
      h("b", {}, `${threat ? "Threat: " : ""}${name} ${points}`),
      " ",
      h("small", {}, odds),
    ),
  );
}

/** At a turn, each declaration on offer is a button of its own.
 * @type {View<"play.game" | "set_deals.table">} */
export const game = (scene, page) => {
  const playing = scene.picking !== "none";
  const offers = playing ? scene.options.filter((each) => each.key !== "p") : [];
  const others = scene.options.filter((each) => !offers.includes(each) && each.id !== "send");
  const barTools = others.length > 1 ? [] : others.length ? ["hint"] : ["hint", "undo"];
  const selected = scene.selection.places.length > 0;
  const counted = scene.stage === "count";
  const said = scene.detail?.text ?? scene.prompt;
  const prompt = prose(said, "prompt", scene.tone, scene.tone === "plain" && "question");
  return {
    ...(counted && { table: null, hand: null }),
    body: [
      counted
        ? [prose(scene.text), prompt]
        : [prompt, scene.detail?.prospects.map(prospect) ?? news(scene, page)],
    ],
    answers: offered(offers, page),
    bar: [
      selected
        ? selectionButtons(scene, page)
        : others.map((each, place) =>
            choice(each, page, { class: [!playing && !place && "first"] }),
          ),
      !others.length && (howToPick(scene) ?? h("span", { class: "how-to-pick" })),
      tools(scene, page, (tool) => barTools.includes(tool.id)),
    ],
  };
};

/** A game, until its verdict. The plan is a page of its own, read from the top.
 * @type {View<"set_deals.table">} */
export const setDeal = (scene, page, usual) => {
  const verdict = [prose(scene.prompt, "prompt", scene.tone), prose(scene.text)];
  if (scene.stage === "count") return { ...game(scene, page, usual), body: verdict };
  return scene.stage === "over" ? { body: verdict } : game(scene, page, usual);
};
