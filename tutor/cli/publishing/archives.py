"""Chooses, compiles and packs the page's Python: the tutor, the coach and Pyodide."""

import gzip
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from pathlib import Path

import tutor
from tutor.cli.publishing.downloads import cache_folder, reason_for
from tutor.engine.errors import InputError
from tutor.locations import content_root

Files = dict[str, bytes]

_LIBRARIES = ("fsrs", "markdown-it-py", "mdurl", "tomli-w", "typing-extensions")
_QR_ENCODER = ("segno/encoder.py", "segno/consts.py")
_TERMINAL_ONLY = (
    "tutor/frontends/terminal/",
    "tutor/frontends/plain/",
    "tutor/cli/",
    "tutor/frontends/web/static/",
    "tutor/_content/",
)
_NOT_FOR_RUNNING = ("/", ".pyi", ".h", ".a", ".pxd", ".c")
_UNUSED_STDLIB = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl/", "bdb", "configparser", "dbm/", "doctest"),
    *("ftplib", "http/", "imaplib", "mailbox", "multiprocessing/", "optparse", "pdb"),
    *("pickletools", "pydoc", "smtplib", "tarfile", "unittest/", "wsgiref/", "xml/", "xmlrpc/"),
)
"""Left out, to shorten the download."""
_PATCHES = (
    # Both uses of wasm-gc can crash Safari on iOS 18 (WebKit bug 293113). Pyodide has fallbacks for
    # them, which cannot pause Python, so they are chosen only where there is no JSPI to pause it.
    (
        "pyodide.asm.mjs",
        b"function getPyEMTrampolinePtr(){",
        b'function getPyEMTrampolinePtr(){if(!("Suspending"in WebAssembly))return 0;',
    ),
    (
        "pyodide.mjs",
        b"try{let e=await WebAssembly.compile(G)",
        b'if("Suspending"in WebAssembly)try{let e=await WebAssembly.compile(G)',
    ),
    # A snapshot is larger than the memory that Pyodide begins with.
    (
        "pyodide.asm.mjs",
        b"API.restoreSnapshot=function(t){",
        b"API.restoreSnapshot=function(t){t.length>Module.HEAP8.length&&growMemory(t.length);",
    ),
    # Pyodide only logs this failure, and the page would wait for ever.
    ("pyodide.mjs", b'console.warn("wasm instantiation failed!"),console.warn(', b"reportError("),
)
"""Changes to Pyodide: a file, a text that is in it once, and what replaces that text."""

_RUNNER = Path(__file__).with_name("bytecode.mjs")
_TIMEOUT_SECONDS = 900
_BUILDS_CACHED = 6  # so that several checkouts can share the cache
_CONSEQUENCE = "so the page will compile its Python at each visit, and start more slowly."


def files_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield prefix + path.relative_to(folder).as_posix(), path.read_bytes()


def fingerprint(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:10]


def _tutor_package(*, weights: bool) -> Files:
    files = files_in(Path(tutor.__file__).parent, "tutor/")
    wanted = ((name, data) for name, data in files if name.endswith(".npz") == weights)
    return {name: data for name, data in wanted if not name.startswith(_TERMINAL_ONLY)}


def tutor_files() -> Files:
    files = _tutor_package(weights=False)
    for folder in ("lessons", "puzzles"):
        files.update(files_in(content_root() / folder, f"tutor/_content/{folder}/"))
    for library in _LIBRARIES:
        files.update(_library_files(library))
    return files


def _library_files(library: str) -> Iterator[tuple[str, bytes]]:
    """Its Python and data. Compiled extensions would not run in a browser."""
    for path in distribution(library).files or ():
        if path.suffix in (".py", ".bin") and path.parts[0] != "..":
            yield path.as_posix(), path.read_binary()


def coach_files(numpy_wheel: Path) -> Files:
    """NumPy, the networks' weights, chardet and segno, for which the first lesson need not wait."""
    with zipfile.ZipFile(numpy_wheel) as packed:
        names = (name for name in packed.namelist() if "/tests/" not in name)
        numpy = {name: packed.read(name) for name in names if not name.endswith(_NOT_FOR_RUNNING)}
    # Only segno's encoder: the rest of it needs parts of the standard library that are left out.
    segno = {name: data for name, data in _library_files("segno") if name in _QR_ENCODER}
    libraries = dict(_library_files("chardet")) | segno | {"segno/__init__.py": b""}
    return numpy | _tutor_package(weights=True) | libraries


def pyodide_files(package: Path) -> Files:
    with tarfile.open(package) as packed:
        members = ((each.name, packed.extractfile(each)) for each in packed)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def patched(pyodide: Files) -> Files:
    files = dict(pyodide)
    for name, old, new in _PATCHES:
        if files[name].count(old) != 1:
            raise InputError(f"our patch at `{old.decode()}` no longer applies", file=name)
        files[name] = files[name].replace(old, new)
    return files


def licences(numpy_wheel: Path) -> Files:
    """The licence of everything that the page includes, by the name to show above it."""
    found = {}
    for library in ("bezique-tutor", "chardet", "segno", *_LIBRARIES):
        for path in distribution(library).files or ():
            if path.parts[0].endswith(".dist-info") and "licen" in str(path).lower():
                found[f"{library}: {path.name}"] = path.read_binary()
    for file in sorted(Path(__file__).with_name("licences").glob("*.txt")):
        found[file.stem] = file.read_bytes()
    with zipfile.ZipFile(numpy_wheel) as wheel:
        for name in wheel.namelist():
            _, _, within = name.partition(".dist-info/licenses/")
            if within and not name.endswith("/"):
                found[f"NumPy: {within}"] = wheel.read(name)
    return found


def stdlib_files(pyodide: Files) -> Files:
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as packed:
        names = (name for name in packed.namelist() if not name.startswith(_UNUSED_STDLIB))
        return {name: packed.read(name) for name in names if not name.endswith("/")}


def as_tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def as_zip(files: Files) -> bytes:
    """Not compressed file by file: it is smaller compressed whole, and quicker to import from."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def gzipped(files: Files) -> Files:
    """Compressed here, since not every host would do it. The page decompresses them."""
    return {f"{name}.bin": gzip.compress(data, 6, mtime=0) for name, data in files.items()}


def bytecode_for(app: Files, pyodide: Path, log: Callable[[str], object]) -> Files:
    """By source file, under `app/` or `stdlib/`. It is cached until the sources change.

    It spares every visitor several seconds. Only Pyodide can make it, and that needs Node.
    """
    code = {name: data for name, data in app.items() if name.endswith(".py")}
    script = Path(__file__).with_name("compile_in_pyodide.py").read_bytes()
    cache_file = (
        cache_folder()
        / f"bytecode-{fingerprint(code | {pyodide.name: script + _RUNNER.read_bytes()})}.zip"
    )
    try:
        if not cache_file.exists():
            if not (node := shutil.which("node")):
                log(f"Node is not installed, {_CONSEQUENCE}")
                return {}
            log("Compiling for the browser. This takes about half a minute.")
            _compile(node, app, script, pyodide, cache_file)
        with zipfile.ZipFile(cache_file) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (OSError, zipfile.BadZipFile, subprocess.SubprocessError) as error:
        cache_file.unlink(missing_ok=True)
        log(f"Node could not compile it, {_CONSEQUENCE} The reason given:\n{reason_for(error)}")
        return {}


def _compile(node: str, app: Files, script: bytes, pyodide: Path, cache_file: Path) -> None:
    with tempfile.TemporaryDirectory(dir=cache_file.parent) as scratch:
        files = {f"app/{name}": data for name, data in app.items()} | {"compile.py": script}
        files |= {f"package/{name}": data for name, data in pyodide_files(pyodide).items()}
        for name, data in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        command = [node, str(_RUNNER), scratch]
        subprocess.run(
            command, check=True, capture_output=True, text=True, timeout=_TIMEOUT_SECONDS
        )
        cached = sorted(
            cache_file.parent.glob("bytecode-*.zip"), key=lambda file: file.stat().st_mtime
        )
        for earlier in cached[:-_BUILDS_CACHED]:
            earlier.unlink(missing_ok=True)
        Path(scratch, "bytecode.zip").replace(cache_file)


def with_bytecode(files: Files, bytecode: Files, part: str) -> Files:
    """`files`, with each `.py` that has been compiled replaced by its `.pyc`."""
    compiled = {name for name in files if f"{part}/{name}" in bytecode}
    sources = {name: data for name, data in files.items() if name not in compiled}
    return sources | {f"{name}c": bytecode[f"{part}/{name}"] for name in compiled}
