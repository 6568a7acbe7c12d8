// What the page asks of the device: messages, downloads, staying awake and working offline.

import { button } from "./controls.js";
import { h } from "./dom.js";

const SECONDS_SHOWN = 5;

/** A warning stays until it is closed. @param {string} text @param {boolean} bad @param {Node} [action] */
export function notify(text, bad, action) {
  const notices = document.getElementById("notices");
  for (const old of notices?.querySelectorAll(".notice") ?? []) {
    if (old.firstChild?.textContent === text) old.remove();
  }
  const close = () => notice.remove();
  const notice = h("div", { class: ["notice", bad && "bad"] }, h("span", {}, text));
  notice.append(
    action ?? "",
    bad || action ? button(action ? "Later" : "OK", "notice", close) : "",
  );
  notices?.append(notice);
  if (!bad && !action) setTimeout(close, 1000 * SECONDS_SHOWN);
}

/** @param {{name: string, text: string}} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

/** A convenience, for the moments before Python starts. Progress is never kept here.
 * @param {string} key @param {unknown} [value] */
export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return value ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Over plain HTTP there is no service worker, and the page simply needs its host. */
export async function workOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("service-worker.js").catch(() => null);
  if (!registration) return;
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });
  const offer = () => {
    const waiting = registration.waiting;
    if (!waiting || !workers.controller) return;
    const update = button("Update", "update", () => waiting.postMessage("update"), {
      class: "first",
    });
    notify("A new version is ready. Your progress stays.", false, update);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
}
