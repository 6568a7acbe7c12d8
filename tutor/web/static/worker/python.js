// Starting Python, with the tutor in it.

/** @typedef {import("../types").Folders} Folders */

const LIBRARY = "/app";
const PARTS = {
  "pyodide.asm.wasm": "application/wasm",
  "python_stdlib.zip": "application/zip",
  "pyodide-lock.json": "application/json",
};

/** @param {string} name */
const address = (name) => new URL(`../../${name}`, import.meta.url).href;

/** @param {string} name */
async function unzipped(name) {
  const response = await fetch(address(name));
  if (!response.ok || !response.body) throw new DownloadError(name);
  return response.body.pipeThrough(new DecompressionStream("gzip"));
}

/** @param {string} name */
async function importZipped(name) {
  const headers = { "Content-Type": "text/javascript" };
  return import(URL.createObjectURL(await new Response(await unzipped(name), { headers }).blob()));
}

export class DownloadError extends Error {}

/** Pyodide asks for its parts by name. They are kept compressed, and are all fetched at once.
 * @param {string} folder @param {(error: unknown) => void} failed */
function answerForParts(folder, failed) {
  const real = self.fetch;
  const answers = new Map();
  for (const [name, type] of Object.entries(PARTS)) {
    const headers = { "Content-Type": type };
    const answer = unzipped(`${folder}/${name}.bin`).then(
      (body) => new Response(body, { headers }),
    );
    answer.catch(failed); // Pyodide would only log it, and wait for ever.
    answers.set(address(`${folder}/${name}`), answer);
  }
  self.fetch = (wanted, options) => answers.get(String(wanted)) ?? real(wanted, options);
  return () => {
    self.fetch = real;
  };
}

/** Python cannot wait for a promise in the middle of an import, so this blocks the worker.
 * @param {string} name */
function fetchNow(name) {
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

/** @param {Folders} folders @param {(error: unknown) => void} failed */
export async function startPython(folders, failed) {
  const tutor = unzipped(`${folders.tutor}/tutor.bin`).then((s) => new Response(s).arrayBuffer());
  tutor.catch(failed);
  const restoreFetch = answerForParts(folders.python, failed);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(address(`${folders.python}/pyodide.mjs`)),
    importZipped(`${folders.python}/pyodide.asm.mjs.bin`),
  ]);
  const env = { PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2", BEZIQUE_TUTOR_HOME: "/data" };
  const pyodide = await loadPyodide({
    indexURL: address(`${folders.python}/`),
    env,
    createPyodideModule,
  });
  restoreFetch();
  unpack(pyodide.FS, new Uint8Array(await tutor));
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  return { pyodide, fetchNumpy: numpyFetcher(pyodide, `${folders.coach}/coach.bin`) };
}

/** NumPy is fetched when the tutor is idle, or at once if the coach wants it first.
 * @param {any} pyodide @param {string} name */
function numpyFetcher(pyodide, name) {
  let unpacked = false;
  /** @param {ArrayBuffer} tar */
  const take = (tar) => {
    if (!unpacked) unpack(pyodide.FS, new Uint8Array(tar));
    unpacked = true;
  };
  return {
    soon: async () => take(await new Response(await unzipped(name)).arrayBuffer()),
    now() {
      const packed = unpacked ? null : fetchNow(name);
      if (packed) take(pyodide.pyimport("gzip").decompress(pyodide.toPy(packed)).toJs().buffer);
      return unpacked;
    },
  };
}

/** Python's own tarfile would take seconds. These archives are ours: plain files, short names.
 * @param {any} files @param {Uint8Array} tar */
function unpack(files, tar) {
  const decoder = new TextDecoder();
  /** @param {number} start @param {number} length */
  const text = (start, length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const path = [LIBRARY, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(text(at + 124, 12), 8);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, tar.subarray(at + 512, at + 512 + size));
    at += 512 + Math.ceil(size / 512) * 512;
  }
}
