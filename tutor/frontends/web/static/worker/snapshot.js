// A copy of Python's memory with the tutor loaded, from which a later visit starts much sooner.
// It is made on the device, since it depends on the browser. Without one, Python starts as usual.

const CACHE = `snapshot ${new URL("../..", import.meta.url).pathname}`;

/** @param {import("../types").Site} site */
const keyFor = ({ folders }) =>
  `snapshot?${new URLSearchParams([["for", folders.python + folders.tutor + navigator.userAgent]])}`;

/** There are no caches over plain HTTP, or in some private windows.
 * @param {import("../types").Site} site */
export const storedSnapshot = async (site) =>
  self.caches?.match(keyFor(site), { cacheName: CACHE }).catch(() => undefined);

/** It replaces that of any other version.
 * @param {import("../types").Site} site @param {Uint8Array<ArrayBuffer>} bytes */
export async function storeSnapshot(site, bytes) {
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).put(keyFor(site), new Response(bytes));
}
