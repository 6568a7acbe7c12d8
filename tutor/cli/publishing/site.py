"""Builds the web page as static files.

All but the three files at the top are in folders named by a hash of their contents, so that no
cache can mix two versions. The page and its service worker are also given each file's own hash.
"""

import base64
import hashlib
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import tutor.frontends.web
from tutor.cli.publishing import archives, downloads
from tutor.cli.publishing.archives import Files, bytecode_for, fingerprint, gzipped, with_bytecode
from tutor.cli.publishing.recording import recording
from tutor.engine.errors import InputError
from tutor.formats.files import writing_in
from tutor.frontends.web.session import names_of_cards

INDEX = "index.html"
_WORKER, _MANIFEST = "service-worker.js", "manifest.webmanifest"
_LOADER, _CREDITS = "loader.js", "CREDITS.txt"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STYLES = "page controls cards text table bubble views places referee history"
"""These sheets come first, in this order. All are joined into one, which loads sooner."""
_GENERATED_MARK = b"Written by bezique-tutor web"
_VERSIONED = re.compile(r"(page|tutor|python|coach)-[0-9a-f]{10}")

Log = Callable[[str], object]


def site_files(log: Log) -> Files:
    return assemble(static_files(log), python_parts(log))


def static_files(log: Log) -> Files:
    """`tutor/frontends/web/static`, with one style sheet, and every licence in the credits."""
    folder = Path(tutor.frontends.web.__file__).with_name("static")
    files = {name: data for name, data in archives.files_in(folder) if not name.endswith(".ts")}
    first = [f"styles/{name}.css" for name in _STYLES.split()]
    sheets = dict.fromkeys([*first, *sorted(name for name in files if name.endswith(".css"))])
    files["styles/all.css"] = b"\n".join([files.pop(name) for name in sheets])
    text = files[_CREDITS].decode().replace("PYODIDE_VERSION", downloads.PYODIDE_VERSION)
    for name, licence in archives.licences(downloads.cached_file(downloads.NUMPY, log)).items():
        text += f"\n\n{'=' * 80}\n{name}\n{'=' * 80}\n\n{licence.decode()}"
    # With a byte order mark, since many hosts name no encoding for a text file.
    return files | {_CREDITS: text.encode("utf-8-sig")}


def python_parts(log: Log) -> dict[str, Files]:
    """Pyodide, the tutor and the coach, which each get a folder."""
    package = downloads.cached_file(downloads.PYODIDE, log)
    pyodide = archives.patched(archives.pyodide_files(package))
    tutor_files = archives.tutor_files()
    coach_files = archives.coach_files(downloads.cached_file(downloads.NUMPY, log))
    bytecode = bytecode_for(tutor_files | coach_files, package, log)
    stdlib = with_bytecode(archives.stdlib_files(pyodide), bytecode, "stdlib")
    python = {name: pyodide[name] for name in _PYODIDE}
    return {
        "python": gzipped(python | {"python_stdlib.zip": archives.as_zip(stdlib)}),
        "tutor": gzipped({"tutor": archives.as_tar(with_bytecode(tutor_files, bytecode, "app"))}),
        "coach": gzipped({"coach": archives.as_tar(with_bytecode(coach_files, bytecode, "app"))}),
    }


def assemble(static: Files, python: dict[str, Files]) -> Files:
    """Put each part in its folder, and fill in the templates that name them."""
    page = static | gzipped({"recording": json.dumps(recording()).encode()})
    # A browser hashes an inline script with Unix line ends, whatever the checkout has.
    index, manifest, loader, worker = (
        page.pop(name).decode().replace("\r\n", "\n")
        for name in (INDEX, _MANIFEST, _LOADER, _WORKER)
    )
    parts = {"page": page, **python}
    folders = {part: f"{part}-{fingerprint(files)}" for part, files in parts.items()}
    files = {f"{folders[p]}/{name}": data for p in parts for name, data in parts[p].items()}
    home = recording()[0]["report"]
    start = {"folders": folders, "hashes": _hashes(files), "home": home, **names_of_cards()}
    blanks = {
        "PAGE/": f"{folders['page']}/",
        "LOADER_HASH": _integrity(loader.encode()),
        '"LOADER"': loader,
        '"START"': json.dumps(start).replace("<", "\\u003c"),
    }
    files |= {_MANIFEST: _filled(manifest, blanks), INDEX: _filled(index, blanks)}
    blanks = {
        "VERSION": fingerprint(files),
        "HASHES = {}": f"HASHES = {json.dumps(_hashes(files))}",
    }
    # Nothing can check the worker's own hash. In braces, a copy that is cut short does not parse.
    return files | {_WORKER: b"{ // %b\n%b}\n" % (_GENERATED_MARK, _filled(worker, blanks))}


def _hashes(files: Files) -> dict[str, str]:
    return {name: _integrity(data) for name, data in files.items()}


def _integrity(data: bytes) -> str:
    """A hash as browsers want it, for Subresource Integrity."""
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def write_site(folder: Path, files: Files) -> None:
    """Only an earlier build is replaced. The files that name the others are written last."""
    with writing_in(folder):
        for path in (folder / name for name in (INDEX, _WORKER, _MANIFEST)):
            if path.exists() and _GENERATED_MARK not in path.read_bytes():
                cause = "this file is not from `web`, so it was left alone. Use another folder"
                raise InputError(cause, file=str(path))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        wanted = {name.partition("/")[0] for name in files}
        for old in folder.iterdir():
            if _VERSIONED.fullmatch(old.name) and old.name not in wanted:
                shutil.rmtree(old)


def _filled(template: str, blanks: dict[str, str]) -> bytes:
    for blank, value in blanks.items():
        template = template.replace(blank, value)
    return template.encode()
