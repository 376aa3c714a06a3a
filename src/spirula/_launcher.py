"""The installed programs. For one small shader, starting and ending the interpreter is nearly all the work.

So a compiled install has its plain modules in one file, which spares a search of thirty folders, and a program ends
without taking its modules apart. The library does neither, since the process isn't its own.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

_ROOT = os.path.dirname(os.path.dirname(__file__))
_BUNDLE = os.path.join(_ROOT, "spirula", f"modules.{sys.implementation.cache_tag}.bin")


class _BundledLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, start: int, size: int) -> None:
        super().__init__(name, path)
        self._start, self._size = start, size

    def get_code(self, fullname: str) -> CodeType:
        with open(_BUNDLE, "rb", buffering=0) as bundle:
            bundle.seek(self._start)
            code: CodeType = marshal.loads(bundle.read(self._size))
        return code


class _Finder:
    """`setup.py` writes the bundle: an index, and then the code of the plain modules, all marshalled.

    The index has each module's file, and the start and size of its code. An extension has none.
    """

    def __init__(self) -> None:
        with open(_BUNDLE, "rb") as bundle:
            self._index: dict[str, tuple[str, int, int]] = marshal.loads(marshal.load(bundle))
            self._code_start = bundle.tell()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        file, start, size = self._index[name]
        file = _ROOT + os.sep + file
        loader = _BundledLoader(name, file, self._code_start + start, size) if size else ExtensionFileLoader(name, file)
        spec = ModuleSpec(name, loader, origin=file)
        if file.endswith("__init__.py"):
            spec.submodule_search_locations = [file.rpartition(os.sep)[0]]
        spec.has_location, spec.cached = True, ""
        return spec


def _run(*command: str) -> int:
    gc.disable()  # Commands that handle many modules turn it back on.
    if os.path.exists(_BUNDLE):
        sys.meta_path.insert(0, _Finder())
    from spirula._core.cli.main import program

    status = program([*command, *sys.argv[1:]])
    if "atexit" in sys.modules or "threading" in sys.modules:  # Something may have work left for the end.
        return status
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (OSError, ValueError):
        return status
    os._exit(status)


def main() -> int:
    return _run()


def opt_main() -> int:
    return _run("opt")


def val_main() -> int:
    return _run("val")


def as_main() -> int:
    return _run("as")


def dis_main() -> int:
    return _run("dis")


def link_main() -> int:
    return _run("link")
