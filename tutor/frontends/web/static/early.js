// What the page shows until Python has started, and the commands that Python must then be given.
// A returning visitor sees their last screen. A newcomer walks through screens that were recorded
// when the page was built: see cli/publishing/recording.py.

import { remembered } from "./device.js";
import { start } from "./dom.js";

/** @typedef {import("./types").Command} Command */
/** @typedef {import("./types").Report} Report */
/** @typedef {{report: Report, next: Record<string, number>}} RecordedScreen */
/** `at` describes the screen that the command was meant for.
 * @typedef {{command: Command, at: string}} EarlyCommand */

const [HOME, LAST, UNSENT] = ["bezique-tutor home", "last screen", "unsent commands"];
const version = start.folders.tutor;

/** @type {RecordedScreen[]} */
let recording = [];
/** @type {RecordedScreen | undefined} */
let current;
/** @type {EarlyCommand[]} */
let unsent = [];

/** @param {string} key */
function recall(key) {
  const stored = remembered(key);
  return stored?.version === version ? stored : null;
}

/** @param {string} route @returns {Report} */
export function firstReport(route) {
  const last = recall(LAST)?.report;
  return route && last?.route === route ? last : (recall(HOME)?.report ?? start.home);
}

/** Keeps a report from Python, for the next visit. @param {Report} report */
export function keep(report) {
  const scene = { ...report.scene, dialog: null, work: null };
  const quiet = { ...report, scene, waiting: false, notices: [], downloads: [] };
  remembered(report.depth ? LAST : HOME, { version, report: quiet });
}

/** Resolves to the commands of a first visit that was cut short, if there was one.
 * @returns {Promise<Command[]>} */
export async function loadRecording() {
  if (remembered(HOME) || remembered(LAST)) return [];
  const { body } = await fetch(`${start.folders.page}/recording.bin`);
  recording = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
  current = recording[0];
  return recall(UNSENT)?.commands ?? [];
}

/** Enough of a scene to tell that a tap would mean the same on it. @param {Report} report */
function describe({ scene: { kind, title, subtitle, table, rows, options } }) {
  const groups = table ? [...table.seats, table.trick] : rows;
  const cards = groups.map((group) => group.cards.map((card) => card.id));
  return JSON.stringify([kind, title, subtitle, cards, options.map((option) => option.id)]);
}

/** Holds a command for Python. Returns the report that it leads to, if that was recorded.
 * @param {Command} command @param {Report} shown */
export function hold(command, shown) {
  unsent.push({ command, at: command.do === "go" ? "" : describe(shown) });
  if (command.do === "go" && !command.route && current === recording[0]) return current?.report;
  current = recording[current?.next[JSON.stringify(command)] ?? -1];
  // Answers are progress, and must outlive a tab that is closed before Python has saved them.
  if (current) remembered(UNSENT, { version, commands: unsent.map((each) => each.command) });
  return current?.report;
}

export const anyHeld = () => unsent.length > 0;

/** The next command for Python, whose latest report is `real`. If that is not the screen that the
 * command was meant for, it and all that follow it are dropped.
 * @param {Report | null} real */
export function nextHeld(real) {
  const next = unsent.shift();
  if (next && !(next.at && (!real || next.at !== describe(real)))) return next.command;
  unsent = [];
  if (recording.length) remembered(UNSENT, null);
  return null;
}
