"""Run inside Pyodide: import all that the page may, and write each module's bytecode to a zip."""

import marshal
import pkgutil
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER

_ROOTS = {"/work/app/": "app/", "/lib/python314.zip/": "stdlib/"}


def main() -> None:
    sys.dont_write_bytecode = False
    for found in pkgutil.walk_packages(import_module("tutor").__path__, "tutor."):
        if found.name != "tutor.__main__":
            import_module(found.name)
    for late in ("difflib", "fsrs", "gzip", "numpy.random", "tomli_w", "pyodide.webloop"):
        import_module(late)
    with zipfile.ZipFile("/work/bytecode.zip", "w") as archive:
        for module in list(sys.modules.values()):
            spec = getattr(module, "__spec__", None)
            for root, part in _ROOTS.items():
                if spec and str(spec.origin).startswith(root) and spec.origin.endswith(".py"):
                    name = part + spec.origin.removeprefix(root)
                    code = marshal.dumps(spec.loader.get_code(spec.name))
                    if name not in archive.namelist():
                        archive.writestr(name, MAGIC_NUMBER + bytes(12) + code)


if __name__ == "__main__":
    main()
