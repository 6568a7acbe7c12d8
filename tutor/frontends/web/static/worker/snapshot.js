// A copy of Python's memory with the tutor loaded, from which a later visit starts much sooner.
// It is made on the device, since it depends on the browser. Without one, Python starts as usual.
// The files that Python starts from are kept beside it, unzipped.

const CACHE = `snapshot ${new URL("../..", import.meta.url).pathname}`;

/** @param {import("../types").Site} site */
const keyFor = ({ folders }) =>
  `snapshot?${new URLSearchParams([["for", folders.python + folders.tutor + navigator.userAgent]])}`;

/** There are no caches over plain HTTP, or in some private windows. @param {string} key */
export const stored = async (key) =>
  self.caches?.match(key, { cacheName: CACHE }).catch(() => undefined);

/** @param {import("../types").Site} site */
export const storedSnapshot = (site) => stored(keyFor(site));

/** It replaces that of any other version.
 * @param {import("../types").Site} site @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Map<string, Response>} files by address */
export async function storeSnapshot(site, bytes, files) {
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await cache.put(keyFor(site), new Response(bytes));
  for (const [name, response] of files) await cache.put(name, response);
}
