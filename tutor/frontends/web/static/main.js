// The page: it draws the scenes that Python reports, and sends back what the person does.

import { button } from "./controls.js";
import { download, notify, stayAwake } from "./device.js";
import { dialog, dialogBody } from "./dialogs.js";
import { start } from "./dom.js";
import { anyHeld, firstReport, hold, keep, loadRecording, nextHeld } from "./early.js";
import { followHistory, routeInAddress, showInAddress } from "./history.js";
import { listenForInput } from "./input.js";
import { workOffline } from "./offline.js";
import { replaceScreen } from "./render.js";
import { screen } from "./screen.js";
import { guardProgress, tabProfile } from "./storage.js";

/** @typedef {import("./types").Command} Command */
/** @typedef {import("./types").Report} Report */
/** @typedef {import("./types").Page} Page */

const SLOW_START_MS = 30_000;
const SNAPSHOT_AFTER_MS = 20_000;
/** These act on what is on the screen, so they are dropped while it is about to change. */
const NEED_CURRENT_SCENE = ["choose", "pick", "select", "toggle"];
/** These leave the screen much as it is, so other commands need not wait for their answers. */
const EDITS = ["fill", "toggle"];

const root = document.documentElement;
const site = { folders: start.folders, hashes: start.hashes };

let report = firstReport(routeInAddress());
/** @type {Parameters<Page["showDialog"]>[0]} */
let localDialog = null;
/** @type {Worker | undefined} */
let worker;
/** How many commands the worker has not answered yet, and how many of those are edits. */
let pending = 0;
let pendingEdits = 0;
let pythonReady = false;
let stopped = false;
let buttonHeld = false;
let timer = 0;

/** @type {Page} */
const page = {
  redraw: draw,
  animated: () => !animationIsOff(),
  tried: [],
  sendLater(seconds, command) {
    if (animationIsOff() || localDialog) return;
    timer = setTimeout(() => page.send(command), 1000 * seconds);
  },
  showDialog(content) {
    localDialog = content;
    buttonHeld = false; // A long press opens one while the finger is still down.
    draw();
  },
  send(command) {
    if (pythonReady && pending > pendingEdits && NEED_CURRENT_SCENE.includes(command.do)) return;
    page.tried = cardsOf(command);
    if (!(command.do === "fill" && localDialog?.().stays)) localDialog = null;
    if (pythonReady) post(command);
    else answerEarly(command);
  },
};

/** @param {Command} command */
function post(command) {
  pending += 1;
  if (EDITS.includes(command.do)) pendingEdits += 1;
  root.toggleAttribute("data-starting", !pythonReady);
  if (pythonReady) root.setAttribute("aria-busy", "true");
  worker?.postMessage({ command, noAnimation: animationIsOff() });
}

/** Shows the recorded answer, or else covers the screen until Python has given the real one.
 * @param {Command} command */
function answerEarly(command) {
  if (root.hasAttribute("data-opening")) return;
  // Home may have changed since it was kept, but its options are routes, which are always safe.
  if (command.do === "choose" && !report.depth) return go(command.id);
  if (command.do === "switch" && !report.depth) return go(command.route);
  const recorded = hold(command, report);
  report = recorded ?? report;
  const stays = command.do === "go" && command.route === report.route;
  root.toggleAttribute("data-opening", !recorded && !stays);
  draw();
}

/** @param {Command} command */
function cardsOf(command) {
  if (command.do === "select" && command.step === "send") return report.scene.selection.cards;
  return command.do === "pick" ? command.cards : [];
}

const animationIsOff = () =>
  !report.preferences.animation || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string} route */
function go(route) {
  page.send({ do: "go", route });
}

function back() {
  const onClose = localDialog?.().onClose;
  if (onClose) onClose();
  else if (localDialog) page.showDialog(null);
  else page.send({ do: "back" });
}

function draw() {
  // Drawn between a finger's touching a button and its lifting, the tap would be lost.
  if (stopped || buttonHeld) return;
  clearTimeout(timer);
  const { scene, depth, preferences, route } = report;
  root.className = `${preferences.light ? "light" : "dark"} ${preferences.four_colours ? "four" : ""}`;
  root.dataset.route = route;
  document.title = depth ? `${scene.title} · Bezique Tutor` : "Bezique Tutor";
  const fromScene = scene.dialog && {
    title: scene.dialog.title,
    body: dialogBody(scene.dialog, page),
  };
  const shown = fromScene || localDialog?.();
  replaceScreen(
    report,
    [...screen(report, page), ...(shown ? [dialog(shown, back)] : [])],
    animationIsOff(),
  );
  stayAwake(scene.kind.startsWith("scores.") && !document.hidden);
  const settled = pythonReady ? !pending : !root.hasAttribute("data-opening");
  if (settled) showInAddress(depth + Number(Boolean(shown)), route);
}

/** @param {Report} next @param {boolean} answersCommand */
function showReport(next, answersCommand) {
  if (answersCommand) pending -= 1;
  pendingEdits = Math.min(pendingEdits, pending);
  for (const notice of next.notices) notify(notice);
  for (const file of next.downloads) download(file);
  // Python first catches up, unseen, with the commands that were held for it.
  const held = pythonReady || pending || next.waiting ? null : nextHeld(next);
  if (held) post(held);
  if (!pythonReady && (pending || (next.waiting && anyHeld()))) return;
  report = next;
  if (!pending) markIdle();
  root.toggleAttribute("data-working", next.waiting);
  const delay = next.scene.work?.delay;
  if (delay) setTimeout(() => report === next && draw(), 1000 * delay);
  else draw();
  if (!next.depth) keep(next);
}

function markIdle() {
  root.removeAttribute("aria-busy");
  root.removeAttribute("data-opening");
  root.removeAttribute("data-starting");
  if (!pythonReady) {
    pythonReady = true;
    document.querySelector('[data-key="slow-start"]')?.parentElement?.remove();
    // The rest of the download waits until the first screen has had the connection to itself.
    setTimeout(() => {
      worker?.postMessage({ idle: true });
      workOffline();
    }, 1500);
    if (!stopped) setTimeout(() => newWorker().postMessage({ snapshot: site }), SNAPSHOT_AFTER_MS);
  }
}

/** Stops for good. loader.js shows why. @param {import("./types").Failure} failure */
function stop(failure) {
  if (stopped) return;
  stopped = true;
  worker?.terminate();
  markIdle();
  dispatchEvent(new CustomEvent("tutor-failed", { detail: failure }));
}

/** A download that stalls never fails, and cannot be told from a slow one. */
function warnIfStillStarting() {
  if (pythonReady) return;
  const text = "The tutor is still loading. On a slow connection, wait. Otherwise, reload.";
  const reload = button("Reload", "slow-start", () => location.reload());
  notify({ text, bad: false, lasting: true }, reload);
}

const newWorker = () => new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });

function startWorker() {
  worker = self.earlyWorker ?? newWorker();
  // The event has no message if the worker's own script could not be loaded.
  worker.onerror = ({ message }) =>
    stop({ reason: message ? "crash" : "download", detail: message ?? "worker/main.js" });
  worker.onmessage = (/** @type {MessageEvent<import("./types").FromWorker>} */ { data }) => {
    if (data.failure) stop(data.failure);
    else if (data.report) showReport(data.report, Boolean(data.asked));
    // Set on the root, it would restyle every card.
    else document.querySelector("header")?.style.setProperty("--done", String(data.done));
    if (data.report && data.storage) guardProgress(data.storage, data.report, go);
  };
  worker.postMessage({ site, profile: tabProfile() });
  setTimeout(warnIfStillStarting, SLOW_START_MS);
  post(/** @type {Command} */ (nextHeld(null)));
}

/** Draws any report that came while a button was held. */
function release() {
  if (!buttonHeld) return;
  buttonHeld = false;
  if (report !== drawnBeforePress) setTimeout(draw, 30);
}

let drawnBeforePress = report;
addEventListener("pointerdown", (event) => {
  buttonHeld = event.target instanceof Element && event.target.closest("button") !== null;
  drawnBeforePress = report;
});
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

let width = innerWidth;
addEventListener("resize", () => {
  // A phone's keyboard changes only the height, and must not lose its field.
  if (innerWidth !== width || document.querySelector(".with-table:not(:has(~ dialog))")) draw();
  width = innerWidth;
});
// A font that arrives late changes how much room the words need.
document.fonts.addEventListener(
  "loadingdone",
  () => document.querySelector(".with-table") && draw(),
);
document.addEventListener("visibilitychange", () => {
  stayAwake(false);
  if (pythonReady) worker?.postMessage({ hidden: document.hidden });
  if (pythonReady && document.hidden) keep(report);
  if (document.hidden || !pythonReady) return;
  if (report.depth) draw();
  else go(""); // Another tab may have made progress meanwhile.
});

listenForInput(go);
followHistory(back, go);
const route = routeInAddress();
const cutShort = await loadRecording();
for (const command of cutShort) answerEarly(command);
if (!cutShort.length || (route && route !== report.route)) go(route);
startWorker();
