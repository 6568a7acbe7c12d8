// Checks the page's scripts and styles against their hashes, runs them, and explains any failure.
// The build puts this file inside index.html, so that it works when nothing else has arrived.
// It avoids recent syntax, so that an old browser can still be told that it is too old.

const REASONS = {
  download:
    "Part of the tutor could not be downloaded, or arrived damaged. Check your connection, and " +
    "try again. If the site is being updated, wait a few minutes.",
  browser:
    "This browser cannot run the tutor. It needs WebAssembly, and Safari 16.4, Chrome 111 or " +
    "Firefox 121, or later.",
  file: "This page must come from a web host. To open it here, run: bezique-tutor web --serve",
  crash: "The tutor stopped because of an error. Any progress that was saved is still there.",
};

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** Replaces the screen with the reason. @param {import("./types").Failure} failure */
function showFailure({ reason, detail }) {
  const explanation = element("p", REASONS[reason]);
  explanation.setAttribute("role", "alert");
  const cause = element("p", "");
  cause.append(element("small", detail));
  const again = element("button", "Try again");
  again.onclick = tryAgain;
  const main = Object.assign(element("main", ""), { className: "stopped" });
  main.append(element("h1", "Bezique Tutor"), explanation, cause, again);
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  app.textContent = "";
  app.append(main);
}

/** Reloads, with a fresh index.html and any newer version that is waiting to take over.
 * The snapshot has no hash to check it by, so it is made again: see worker/snapshot.js. */
async function tryAgain() {
  try {
    if (self.caches) await caches.delete(`snapshot ${new URL(".", location.href).pathname}`);
    const workers = navigator.serviceWorker;
    const registration = workers ? await workers.getRegistration() : null;
    const waiting = registration ? registration.waiting : null;
    if (waiting) {
      waiting.postMessage("update");
      await new Promise((resolve) => {
        workers.addEventListener("controllerchange", resolve);
        setTimeout(resolve, 3000);
      });
    }
  } finally {
    location.reload();
  }
}

/** Leaves a good copy in the browser's cache. A bad one that is there already is replaced.
 * @param {string} name @param {string} integrity */
function check(name, integrity) {
  return fetch(name, { integrity })
    .catch(() => fetch(name, { integrity, cache: "reload" }))
    .then(
      (response) => response.arrayBuffer(),
      () => Promise.reject(new Error(name)),
    );
}

/** @param {string} href */
function addStyles(href) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(href));
    const link = Object.assign(element("link", ""), { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });
}

/** Python takes longest to start, so where there is nothing to download it goes first.
 * main.js takes this worker over. If it has failed by then, main.js starts another.
 * @param {import("./types").Site} site */
function startPythonEarly(site) {
  const worker = new Worker(`${site.folders.page}/worker/main.js`, { type: "module" });
  worker.onmessage = worker.onerror = () => {
    worker.terminate();
    self.earlyWorker = undefined;
  };
  worker.postMessage({ site });
  self.earlyWorker = worker;
}

/** This version's service worker hands over only files that it has checked. A reload checks them
 * again, so that Try again replaces a copy that has been damaged since. */
function checkedAlready() {
  const visits = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visits.some(
    ({ type, serverTiming = [] }) =>
      type !== "reload" && serverTiming.some(({ name }) => name === "checked"),
  );
}

async function load() {
  const needed = ["WebAssembly", "DecompressionStream", "Worker"];
  if (!needed.every((name) => name in self) || !CSS.supports("selector(:has(a))")) {
    return showFailure({ reason: "browser", detail: "" });
  }
  if (location.protocol === "file:") return showFailure({ reason: "file", detail: "" });
  try {
    const data = /** @type {HTMLElement} */ (document.getElementById("start"));
    /** @type {import("./types").Start} */
    const { folders, hashes } = JSON.parse(String(data.textContent));
    const code = Object.keys(hashes).filter((name) => /(\.js|\.css|recording\.bin)$/.test(name));
    /** @param {string[]} names */
    const checkAll = (names) =>
      Promise.all(checkedAlready() ? [] : names.map((name) => check(name, hashes[name])));
    const forWorker = code.filter((name) => name.includes("/worker/"));
    const forPage = code.filter((name) => !forWorker.includes(name));
    const cached = navigator.serviceWorker ? navigator.serviceWorker.controller : null;
    await Promise.all([
      checkAll(forWorker).then(() => cached && startPythonEarly({ folders, hashes })),
      checkAll(forPage),
    ]);
    const styles = addStyles(`${folders.page}/styles/all.css`);
    // Otherwise each module is asked for only once the one that imports it has been read.
    for (const href of forPage.filter((name) => name.endsWith(".js"))) {
      document.head.append(Object.assign(element("link", ""), { rel: "modulepreload", href }));
    }
    await styles;
    await import(`./${folders.page}/main.js`);
  } catch (error) {
    showFailure({ reason: "download", detail: /** @type {Error} */ (error).message });
  }
}

addEventListener("tutor-failed", (event) => showFailure(/** @type {CustomEvent} */ (event).detail));
load();
