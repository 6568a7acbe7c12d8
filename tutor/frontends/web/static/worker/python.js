// Starting Python, with the tutor in it.

import { stored, storedSnapshot, storeSnapshot } from "./snapshot.js";

const LIBRARY = "/app";
const PLAIN_FILE = 0o100644;
/** The files that Pyodide fetches for itself, with their types. */
const PYODIDE_PARTS = {
  "pyodide.asm.wasm": "application/wasm",
  "python_stdlib.zip": "application/zip",
  "pyodide-lock.json": "application/json",
};

/** Its message is the file's name. */
export class DownloadError extends Error {}

/** @type {Record<string, string>} */
let hashes = {};

/** @param {string} name */
const address = (name) => new URL(`../../${name}`, import.meta.url).href;

/** A gzipped file, checked against its hash and unzipped. A bad copy in a cache is replaced.
 * @param {string} name @param {string} type */
async function download(name, type = "application/octet-stream") {
  const integrity = hashes[name];
  const response = await fetch(address(name), { integrity })
    .catch(() => fetch(address(name), { integrity, cache: "reload" }))
    .catch(() => null);
  if (!response?.body) throw new DownloadError(name);
  const body = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** Imported from a blob, so the host need not know the type of an .mjs file.
 * @param {string} name @param {typeof download} get */
async function importModule(name, get) {
  return import(URL.createObjectURL(await (await get(name, "text/javascript")).blob()));
}

/** Downloads Pyodide's parts all at once, and has `fetch` answer with them when Pyodide asks.
 * @param {string} folder @param {typeof download} get @param {(error: unknown) => void} onError */
function interceptFetch(folder, get, onError) {
  const realFetch = self.fetch;
  const responses = new Map();
  for (const [name, type] of Object.entries(PYODIDE_PARTS)) {
    const response = get(`${folder}/${name}.bin`, type);
    response.catch(onError); // Pyodide would only log it, and wait for ever.
    responses.set(address(`${folder}/${name}`), response);
  }
  self.fetch = (url, options) => responses.get(String(url)) ?? realFetch(url, options);
  return () => {
    self.fetch = realFetch;
  };
}

/** Python cannot wait for a promise in the middle of an import, so this blocks the worker.
 * @param {string} name */
function fetchBlocking(name) {
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? /** @type {ArrayBuffer} */ (request.response) : null;
}

/** @param {import("../types").Site} site @param {(error: unknown) => void} onError */
export async function startPython(site, onError) {
  /** @type {typeof download} */
  const unzipped = async (name, type) => (await stored(address(name))) ?? download(name, type);
  const memory = (await storedSnapshot(site))?.arrayBuffer();
  const restoring = memory && load(site, unzipped, onError, { _loadSnapshot: memory });
  const pyodide = (await restoring?.catch(() => null)) ?? (await load(site, download, onError, {}));
  return { pyodide, lateDownload: lateDownloader(pyodide, `${site.folders.coach}/coach.bin`) };
}

/** Call this in a worker of its own. @param {import("../types").Site} site */
export async function makeSnapshot(site) {
  if (!self.caches || (await storedSnapshot(site))) return;
  const files = new Map();
  /** @type {typeof download} */
  const downloadAndKeep = async (name, type) => {
    const response = await download(name, type);
    files.set(address(name), response.clone());
    return response;
  };
  const pyodide = await load(site, downloadAndKeep, () => {}, { _makeSnapshot: true });
  pyodide.runPython("from tutor.frontends.web.bridge import preload; preload()");
  await storeSnapshot(site, pyodide.makeMemorySnapshot(), files);
}

/** @param {import("../types").Site} site @param {typeof download} get
 * @param {(error: unknown) => void} onError @param {object} options for Pyodide */
async function load(site, get, onError, options) {
  const { folders } = site;
  hashes = site.hashes;
  const tutor = get(`${folders.tutor}/tutor.bin`).then((response) => response.arrayBuffer());
  tutor.catch(onError);
  const restoreFetch = interceptFetch(folders.python, get, onError);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    importModule(`${folders.python}/pyodide.mjs.bin`, get),
    importModule(`${folders.python}/pyodide.asm.mjs.bin`, get),
  ]);
  const env = { PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2", BEZIQUE_TUTOR_HOME: "/data" };
  const pyodide = await loadPyodide({
    indexURL: address(`${folders.python}/`),
    env,
    createPyodideModule,
    ...options,
  }).finally(restoreFetch);
  untar(pyodide.FS, new Uint8Array(await tutor));
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return pyodide;
}

/** NumPy, the networks and chardet: `soon` is called when idle, and `now` if they are needed first.
 * @param {any} pyodide @param {string} name */
function lateDownloader(pyodide, name) {
  let unpacked = false;
  /** @param {ArrayBuffer} tar */
  const install = (tar) => {
    if (!unpacked) untar(pyodide.FS, new Uint8Array(tar));
    unpacked = true;
  };
  const soon = async () => install(await (await download(name)).arrayBuffer());
  const now = () => {
    const packed = unpacked ? null : fetchBlocking(name);
    try {
      // A blocking request cannot be given a hash, but gzip's own checksum is checked.
      if (packed) install(pyodide.pyimport("gzip").decompress(pyodide.toPy(packed)).toJs().buffer);
    } catch {
      soon().catch(() => {}); // This replaces the damaged copy, in time for the next try.
    }
    return unpacked;
  };
  return { soon, now };
}

/** Python's own tarfile would take seconds. These archives are ours: plain files, short names.
 * @param {any} files @param {Uint8Array} tar */
function untar(files, tar) {
  const [decoder, folders] = [new TextDecoder(), new Map()];
  /** @param {number} start @param {number} length */
  const text = (start, length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0", 1)[0];
  for (let at = 0; tar[at]; ) {
    const path = [LIBRARY, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(text(at + 124, 12), 8);
    const slash = path.lastIndexOf("/");
    const [folder, name] = [path.slice(0, slash), path.slice(slash + 1)];
    if (!folders.has(folder)) {
      files.mkdirTree(folder);
      folders.set(folder, files.lookupPath(folder).node);
    }
    // As `writeFile`, but without looking the path up several times.
    const file = files.filesystems.MEMFS.createNode(folders.get(folder), name, PLAIN_FILE, 0);
    Object.assign(file, { contents: tar.subarray(at + 512, at + 512 + size), usedBytes: size });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}
