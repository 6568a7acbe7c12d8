// Keeps one complete version of the page for use offline. Every file is checked against its hash
// before it is cached. A newer version waits until the person asks for it, unless the old is broken.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const CACHE_PREFIX = `bezique-tutor ${SCOPE} `;
const CACHE = `${CACHE_PREFIX}VERSION`;
/** By file name. The build fills it in. @type {Record<string, string>} */
const HASHES = {};

/** @param {BufferSource} bytes */
const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** @param {string} name */
async function cacheGoodCopy(name) {
  const sources = [
    () => caches.match(name), // An unchanged file is in the previous version's cache.
    () => fetch(name, { cache: "force-cache" }),
    () => fetch(name, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source().catch(() => null);
    const bytes = await response?.arrayBuffer().catch(() => null);
    if (!response || !bytes) continue;
    if (`sha256-${btoa(String.fromCharCode(...(await sha256(bytes))))}` !== HASHES[name]) continue;
    // A new response, since some hosts redirect index.html and a browser refuses such a page.
    // Server-Timing is the one header that a page can read of itself: see loader.js.
    const type = response.headers.get("Content-Type") ?? "";
    const headers = { "Content-Type": type, "Server-Timing": "checked" };
    return (await caches.open(CACHE)).put(name, new Response(bytes, { headers }));
  }
  throw new Error(`${name} could not be downloaded, or arrived damaged`);
}

/** What does arrive is kept, so that the next attempt needs only the rest. */
async function fillCache() {
  const cached = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  const missing = Object.keys(HASHES).filter((name) => !cached.has(SCOPE + name));
  for (const result of await Promise.allSettled(missing.map(cacheGoodCopy))) {
    if (result.status === "rejected") throw result.reason;
  }
}

async function otherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
}

/** A cache's name ends in the fingerprint of its files. See `fingerprint` in cli/publishing.
 * @param {string} cacheName */
async function isIntact(cacheName) {
  const cache = await caches.open(cacheName);
  const parts = [];
  for (const url of (await cache.keys()).map((request) => request.url).sort()) {
    const response = /** @type {Response} */ (await cache.match(url));
    parts.push(url.slice(SCOPE.length), await sha256(await response.arrayBuffer()));
  }
  const digest = await sha256(await new Blob(parts).arrayBuffer());
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return cacheName === CACHE_PREFIX + hex.slice(0, 10);
}

async function install() {
  await fillCache();
  // A broken version may be unable to show its Update button, so it is replaced at once.
  const others = await otherCaches();
  const intact = await Promise.all(others.map((name) => isIntact(name).catch(() => false)));
  if (!intact.includes(true)) worker.skipWaiting();
}

async function activate() {
  for (const name of await otherCaches()) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request @param {string} name */
async function answer(request, name) {
  const cached = () => caches.match(name, { cacheName: CACHE });
  // The files at the top keep their names from one version to the next, so the host's may differ.
  const fromHost = () =>
    name.includes("/") ? fetch(name, { integrity: HASHES[name] }) : fetch(request);
  try {
    // The page asks with "reload" when the copy that it got was damaged.
    const copy = request.cache !== "reload" && (await cached());
    if (copy) return copy;
    await cacheGoodCopy(name);
    return (await cached()) ?? fromHost();
  } catch {
    return fromHost();
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const name = url.slice(SCOPE.length) || "index.html";
  if (url.startsWith(SCOPE) && name in HASHES) event.respondWith(answer(event.request, name));
});
worker.addEventListener("message", (event) => {
  if (event.data === "update") return worker.skipWaiting();
  const filled = fillCache().then(
    () => true,
    () => false,
  );
  event.waitUntil(filled.then((complete) => event.ports[0].postMessage(complete)));
});
