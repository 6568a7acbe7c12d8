// Has the service worker keep a copy of the page, says whether it is ready, and offers updates.

import { button } from "./controls.js";
import { notify } from "./device.js";
import { h, start } from "./dom.js";

const STATUS = {
  unavailable: "Needs a connection: it cannot be kept offline here.",
  saving: "Not yet ready to use offline.",
  failed: "Not ready to use offline: a download failed. It will be tried again.",
  ready: "Ready to use offline.",
};
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 600_000;

/** Undefined over plain HTTP, and in some private windows. */
const workers = navigator.serviceWorker;
/** @type {keyof typeof STATUS} */
let status = workers ? "saving" : "unavailable";
let retryDelay = FIRST_RETRY_MS;
let retryTimer = 0;

/** The foot of Home. */
export function footer() {
  const credits = { href: `${start.folders.page}/CREDITS.txt`, target: "_blank" };
  return h(
    "p",
    { class: "footer quiet" },
    h("span", { id: "offline-status" }, STATUS[status]),
    h("a", credits, "Credits and licences"),
  );
}

export function workOffline() {
  if (!workers) return;
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload(); // A new version has taken over.
    controlled = true;
  });
  addEventListener("online", saveCopy);
  saveCopy();
}

async function saveCopy() {
  clearTimeout(retryTimer);
  try {
    const registration = await workers.register("service-worker.js");
    watchForUpdate(registration);
    await fillCache(registration.active ?? (await firstWorker(registration)));
    setStatus("ready");
  } catch {
    setStatus("failed");
    retryLater();
  }
}

/** A notice lies over the cards, so only a failure and its end get one.
 * @param {keyof typeof STATUS} next */
function setStatus(next) {
  if (next === status) return;
  const announce = next === "failed" || status === "failed";
  status = next;
  document.documentElement.dataset.offline = status;
  document.getElementById("offline-status")?.replaceChildren(STATUS[status]);
  if (announce) notify({ text: STATUS[status], bad: status === "failed", lasting: false });
}

function retryLater() {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(saveCopy, retryDelay);
  retryDelay = Math.min(2 * retryDelay, LONGEST_RETRY_MS);
}

/** Rejects if the worker cannot install. @param {ServiceWorkerRegistration} registration
 * @returns {Promise<ServiceWorker>} */
function firstWorker({ installing, waiting }) {
  const worker = installing ?? waiting;
  return new Promise((resolve, reject) => {
    if (!worker) return reject();
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(worker);
      if (worker.state === "redundant") reject();
    });
  });
}

/** The browser may have cleared the cache, so having a worker does not prove that there is a copy.
 * @param {ServiceWorker} worker @returns {Promise<void>} */
function fillCache(worker) {
  const channel = new MessageChannel();
  worker.postMessage("fill", [channel.port2]);
  return new Promise((resolve, reject) => {
    channel.port1.onmessage = ({ data }) => (data ? resolve() : reject());
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdate(registration) {
  if (!registration.active) return;
  const follow = () => {
    const worker = registration.installing;
    if (!worker) return;
    worker.onstatechange = () => {
      if (worker.state === "redundant") retryLater();
      else offerUpdate(registration);
    };
  };
  registration.onupdatefound = follow;
  follow();
  offerUpdate(registration);
  registration.update().catch(() => {}); // Offline, there is nothing to update from.
}

/** @param {ServiceWorkerRegistration} registration */
function offerUpdate(registration) {
  if (!registration.waiting || document.querySelector('[data-key="update"]')) return;
  const update = () => registration.waiting?.postMessage("update");
  notify(
    { text: "A new version is ready.", bad: false, lasting: true },
    button("Update", "update", update, { class: "first" }),
  );
}
