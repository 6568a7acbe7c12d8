// The kinds of scene that have a custom view. Every other gets the default layout in screen.js.

import { sameCards } from "./card-picker.js";
import { compare, reviewOverview, reviewSteps } from "./charts.js";
import {
  article,
  comparison,
  contents,
  questions,
  search,
  simulation,
  switches,
  timeline,
  tour,
  twoTables,
} from "./explorer.js";
import { counting, game, lesson, puzzle, setDeal } from "./game.js";
import {
  courses,
  crib,
  home,
  houseRules,
  listing,
  newGame,
  placeMenu,
  plainForm,
} from "./places.js";
import { referee } from "./referee.js";
import { count, scoreKeeper } from "./scores.js";
import { received, send, sideBySide } from "./send.js";
import { progress } from "./today.js";

/** @type {{[Kind in import("../types").Scene["kind"]]?: import("../types").View<Kind>}} */
export const VIEWS = {
  home,
  progress,
  crib,
  listing,
  menu: placeMenu,
  form: plainForm,
  "play.new_game": newGame,
  "counting.drill": counting,
  "explorer.cards": sameCards,
  "explorer.compare": comparison,
  "explorer.contents": contents,
  "explorer.page": article,
  "explorer.questions": questions,
  "explorer.search": search,
  "explorer.simulation": simulation,
  "explorer.switches": switches,
  "explorer.tables": twoTables,
  "explorer.timeline": timeline,
  "explorer.tour": tour,
  "house_rules.editor": houseRules,
  "lessons.courses": courses,
  "lessons.player": lesson,
  "play.compare": compare,
  "play.game": game,
  "puzzles.player": puzzle,
  "referee.screen": referee,
  "review.overview": reviewOverview,
  "review.steps": reviewSteps,
  "scores.count": count,
  "scores.keeper": scoreKeeper,
  "sending.received": received,
  "sending.send": send,
  "sending.side_by_side": sideBySide,
  "set_deals.table": setDeal,
};
