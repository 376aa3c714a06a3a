"""Compile the core with mypyc. With SPIRULA_PURE=1, or with no C compiler, install plain Python instead."""

from __future__ import annotations

import ast
import os
import platform
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Distribution, Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

CORE = Path("src", "spirula", "_core")
# Cold code and tables gain nothing from compiling, and exceptions must stay picklable.
INTERPRETED = (
    *["cli", "report", "api", "batch", "pipeline", "errors.py", "hints.py", "grammar/generated"],
    *["formats/detection.py", "formats/word_lists.py", "validate/gate.py"],
    *["legalize/driver.py", "legalize/blame.py", "legalize/operands/folding.py"],
    *["reflect/views.py", "reflect/tables.py", "reflect/host/dtypes.py"],
)
MODULES_PER_C_FILE = 8
HEADERS = ("__native_spirula.h", "__native_internal_spirula.h", "inline_runtime.h")
# A fused multiply-add would round differently from the uncompiled code.
# Hidden functions call each other directly, and need no linking when the library loads.
FLAGS = ["-ffp-contract=off", "-fvisibility=hidden"]
# Where the compiler has them: call Python without a stub, and move the code for errors out of the way.
OPTIONAL_FLAGS = ["-fno-plt", "-freorder-blocks-algorithm=stc", "-freorder-blocks-and-partition"]


def compiled_sources() -> list[str]:
    def is_compiled(path: Path) -> bool:
        return path.name != "__init__.py" and not any(path.is_relative_to(CORE / name) for name in INTERPRETED)

    return sorted(path.as_posix() for path in CORE.rglob("*.py") if is_compiled(path))


def has_code(path: Path) -> bool:
    """Most `__init__.py` files are a docstring alone."""
    return any(not isinstance(statement, ast.Expr) for statement in ast.parse(path.read_bytes()).body)


def can_compile(*flags: str) -> bool:
    """Whether an empty extension compiles, which takes both a compiler and Python's headers."""
    with tempfile.TemporaryDirectory() as work:
        source = Path(work, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        probe = Extension("probe", [str(source)], extra_compile_args=list(flags))
        command = build_ext(Distribution({"ext_modules": [probe]}))
        command.build_lib = command.build_temp = work
        try:
            command.ensure_finalized()
            command.run()
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def should_compile() -> bool:
    if os.environ.get("SPIRULA_PURE", "0") not in ("", "0") or platform.python_implementation() != "CPython":
        return False
    if "editable_wheel" in sys.argv:  # Extensions beside the source would hide every later edit.
        return False
    if not can_compile():
        print("spirula: no C compiler or no Python headers; installing plain Python, which is slower", file=sys.stderr)
        return False
    return True


def bundled(sources: list[str], folder: str) -> list[str]:
    """The library's C files with those of modules joined, since each would parse the same megabyte of headers."""
    modules = [source for source in sources if os.path.basename(source).startswith("__native_spirula_")]
    shutil.copy(Path("tools", HEADERS[-1]), folder)
    bundles = []
    for start in range(0, len(modules), MODULES_PER_C_FILE):
        names = map(os.path.basename, modules[start : start + MODULES_PER_C_FILE])
        bundles.append(os.path.join(folder, f"bundle{start}.c"))
        Path(bundles[-1]).write_text("".join(f'#include "{name}"\n' for name in (*HEADERS, *names)))
    return [*bundles, *(source for source in sources if source not in modules)]


class CleanBuild(build):
    """Start empty, so that a file since deleted from the source doesn't reach the wheel."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class MypycBuild(build_ext):
    """Generate the C only when it is about to be built, and compile its files on all cores."""

    def run(self) -> None:
        from mypyc.build import mypycify

        c_folder = os.path.join("build", "mypyc")
        # One library: importing one for each module would cost more than optimizing a small shader.
        self.distribution.ext_modules = mypycify(
            compiled_sources(),
            opt_level="1",
            debug_level="0",
            multi_file=True,
            group_name="spirula",  # mypyc finds packages from the library, which must lie beside `spirula/`.
            target_dir=c_folder,
        )
        library = self.distribution.ext_modules[0]
        library.sources = bundled(library.sources, c_folder)
        self.swig_opts = None  # finalize_options parses this string in place.
        self.finalize_options()
        self.parallel = os.cpu_count()
        super().run()
        self.list_running_files(self.get_ext_filename(library.name))

    def list_running_files(self, library: str) -> None:
        """For `batch/installed_code.py`: the library, and the plain Python that has a say in what a build writes."""
        left_out = {*map(Path, compiled_sources()), *CORE.glob("cli/**/*.py"), *CORE.glob("report/*.py")}
        plain = [path for path in sorted(CORE.parent.rglob("*.py")) if path not in left_out and has_code(path)]
        names = [Path("..", library), *(path.relative_to(CORE.parent) for path in plain)]
        Path(self.build_lib, "spirula", "running_files.txt").write_text("".join(f"{name}\n" for name in names))

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc":
            self.compiler.initialize()  # It would otherwise initialize itself in every thread at once.
        else:
            supported = [flag for flag in OPTIONAL_FLAGS if can_compile("-Werror", flag)]
            for extension in self.extensions:
                # A newer compiler's warning about generated code must not stop an install.
                flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
                extension.extra_compile_args = [*flags, *FLAGS, *supported]
        compile_serially = self.compiler.compile
        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_in_parallel(sources: list[str], **options: Any) -> list[str]:
                jobs = [pool.submit(compile_serially, [source], **options) for source in sources]
                return [job.result()[0] for job in jobs]

            self.compiler.compile = compile_in_parallel
            super().build_extensions()


if __name__ == "__main__":
    # The placeholder marks the wheel as platform-specific until MypycBuild puts the real extensions in its place.
    placeholder = [Extension("spirula__mypyc", [])] if should_compile() else []
    setup(ext_modules=placeholder, cmdclass={"build": CleanBuild, "build_ext": MypycBuild})
