// node bytecode.mjs FOLDER: runs FOLDER/compile.py in the Pyodide that is in FOLDER/package.

import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/package/pyodide.mjs`).href);
// Without docstrings and column numbers, the download is a good deal shorter.
const env = { PYTHONPATH: "/work/app", PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython("import sys; sys.path_importer_cache.clear()");
pyodide.runPython(pyodide.FS.readFile("/work/compile.py", { encoding: "utf8" }));
