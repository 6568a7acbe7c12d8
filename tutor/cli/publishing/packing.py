"""The archives that the page unpacks: our Python with its libraries, Pyodide, and the coach."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

import tutor
from tutor.locations import content_root

Files = dict[str, bytes]

_LIBRARIES = ("fsrs", "markdown-it-py", "mdurl", "tomli-w", "typing-extensions")
_TERMINAL_ONLY = ("tutor/ui/", "tutor/plain/", "tutor/cli/", "tutor/web/static/", "tutor/_content/")
_AS_THEY_COME = ("pyodide.mjs", "pyodide-lock.json", "python_stdlib.zip")
_LARGE = ("pyodide.asm.mjs", "pyodide.asm.wasm")
_NOT_FOR_RUNNING = ("/", ".pyi", ".h", ".a", ".pxd", ".c")


def files_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield prefix + path.relative_to(folder).as_posix(), path.read_bytes()


def _ours(*, weights: bool) -> Files:
    files = files_in(Path(tutor.__file__).parent, "tutor/")
    wanted = ((name, data) for name, data in files if name.endswith(".npz") == weights)
    return {name: data for name, data in wanted if not name.startswith(_TERMINAL_ONLY)}


def tutor_archive() -> bytes:
    files = _ours(weights=False)
    for folder in ("lessons", "puzzles"):
        files.update(files_in(content_root() / folder, f"tutor/_content/{folder}/"))
    for library in _LIBRARIES:
        for path in distribution(library).files or ():
            if path.parts[0] != ".." and (path.suffix == ".py" or "licen" in str(path).lower()):
                files[path.as_posix()] = path.read_binary()
    return _squeezed(files.items())


def coach_archive(numpy_wheel: Path) -> bytes:
    """NumPy and the networks' weights, for which the first lesson need not wait."""
    with zipfile.ZipFile(numpy_wheel) as packed:
        names = (name for name in packed.namelist() if "/tests/" not in name)
        numpy = {name: packed.read(name) for name in names if not name.endswith(_NOT_FOR_RUNNING)}
    return _squeezed((numpy | _ours(weights=True)).items())


def pyodide_files(package: Path) -> Files:
    """The largest are compressed here, since not every host would do it."""
    with tarfile.open(package) as packed:

        def read(name: str) -> bytes:
            member = packed.extractfile(f"package/{name}")
            assert member, "the package's hash has been checked"
            return member.read()

        files = {name: read(name) for name in _AS_THEY_COME}
        return files | {f"{name}.bin": _gzipped(read(name)) for name in _LARGE}


def _squeezed(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A tar file, compressed as a whole, and the same every time."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return _gzipped(buffer.getvalue())


def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)
