"""The web page as static files. All but the few at the top have their contents' hash in their
path, so that no cache can ever mix two versions."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import tutor.web
from tutor.activities.learner import Learner
from tutor.cli.publishing import fetching, packing
from tutor.cli.publishing.bytecode import bytecode_for, with_bytecode
from tutor.cli.publishing.packing import Files, fingerprint, gzipped
from tutor.engine.errors import InputError
from tutor.formats.folders import writing_in
from tutor.progress.store import Store
from tutor.web.drawing import names_of_cards
from tutor.web.session import Session

INDEX = "index.html"
_WORKER, _MANIFEST = "service-worker.js", "manifest.webmanifest"
_LOADER, _PYODIDE = "pyodide.mjs", ("pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_MARK = b"Written by bezique-tutor web"
VERSIONED = re.compile(r"(page|tutor|python|coach)-[0-9a-f]{10}")


def site_files(tell: Callable[[str], object]) -> Files:
    static = dict(packing.files_in(Path(tutor.web.__file__).with_name("static")))
    top = {name: static.pop(name).decode() for name in (INDEX, _WORKER, _MANIFEST)}
    page = {name: data for name, data in static.items() if not name.endswith(".ts")}
    parts = {"page": page, **_python_parts(tell)}
    folders = {part: f"{part}-{fingerprint(files)}" for part, files in parts.items()}
    files = {f"{folders[p]}/{name}": data for p in parts for name, data in parts[p].items()}
    with closing(Learner(Store.in_memory())) as newcomer:
        start = {"folders": folders, "home": Session(newcomer).report(), **names_of_cards()}
    blanks = {"PAGE/": f"{folders['page']}/", '"START"': json.dumps(start).replace("<", "\\u003c")}
    files |= {name: _filled(top[name], blanks) for name in (_MANIFEST, INDEX)}
    blanks = {"VERSION": fingerprint(files), '["FILES"]': json.dumps(list(files))}
    return files | {_WORKER: _filled(top[_WORKER], blanks)}


def _python_parts(tell: Callable[[str], object]) -> dict[str, Files]:
    package = fetching.fetched(fetching.PYODIDE, tell)
    pyodide = packing.pyodide_files(package)
    tutor_files = packing.tutor_files()
    coach_files = packing.coach_files(fetching.fetched(fetching.NUMPY, tell))
    bytecode = bytecode_for(tutor_files | coach_files, package, tell)
    stdlib = with_bytecode(packing.stdlib_files(pyodide), bytecode, "stdlib")
    python = {name: pyodide[name] for name in _PYODIDE}
    loader = {_LOADER: pyodide[_LOADER]}
    return {
        "python": loader | gzipped(python | {"python_stdlib.zip": packing.as_zip(stdlib)}),
        "tutor": gzipped({"tutor": packing.as_tar(with_bytecode(tutor_files, bytecode, "app"))}),
        "coach": gzipped({"coach": packing.as_tar(with_bytecode(coach_files, bytecode, "app"))}),
    }


def write_site(folder: Path, files: Files) -> None:
    """Only an earlier build is replaced. The files that name the others are written last."""
    with writing_in(folder):
        for path in (folder / name for name in (INDEX, _WORKER, _MANIFEST)):
            if path.exists() and _MARK not in path.read_bytes():
                cause = "this file is not from `web`, so it was left alone. Use another folder"
                raise InputError(cause, file=str(path))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        wanted = {name.partition("/")[0] for name in files}
        for old in folder.iterdir():
            if VERSIONED.fullmatch(old.name) and old.name not in wanted:
                shutil.rmtree(old)


def _filled(template: str, blanks: dict[str, str]) -> bytes:
    for blank, value in blanks.items():
        template = template.replace(blank, value)
    return template.encode()
