"""Compile the core with mypyc. With SPIRULA_PURE=1, or with no C compiler, install plain Python instead."""

from __future__ import annotations

import ast
import marshal
import os
import platform
import re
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
    *["legalize/driver.py", "legalize/blame.py", "legalize/rust/driver.py", "legalize/operands/folding.py"],
    *["reflect/views.py", "reflect/tables.py", "reflect/host/dtypes.py"],
)
RUNTIME_HEADER = "inline_runtime.h"
# What runs once or never: a module's top level, and Python's way to each attribute and method. It is a third of the C.
RUNS_ONCE = re.compile(
    r"^(?=char CPyDef_\w+_top_level__\(void\) \{|static [\w *]+\n\w+_[gs]et_\w+\(.*closure\)\n"
    r"|PyObject \*CPyPy_.*\{\n    PyObject \*obj_self = self;)",
    re.M,
)
# A fused multiply-add would round differently from the uncompiled code.
# Hidden functions call each other directly, and need no linking when the library loads.
FLAGS = ["-ffp-contract=off", "-fvisibility=hidden"]
# Where the compiler has them: call Python without a stub, and move the code for errors out of the way.
OPTIONAL_FLAGS = ["-fno-plt", "-freorder-blocks-algorithm=stc", "-freorder-blocks-and-partition"]
# What every build of a shader runs is optimized as one program, since small calls between its packages cost 6%.
WHOLE_PROGRAM = re.compile(
    r"core___(grammar|ir|formats|analysis|rewrite|validate|optimize)(___(?!extensions|divergence|rewrites|uniformity)|_b)"
)
WHOLE_PROGRAM_FLAGS = [
    *["-flto=auto", "-finline-functions", "-finline-small-functions", "--param=max-inline-insns-auto=60"],
    *["-fpartial-inlining", "-fipa-sra", "-ftree-vrp"],
]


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
        probe = Extension("probe", [str(source)], extra_compile_args=list(flags), extra_link_args=list(flags))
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
    """The library's C files with those of each package joined, since each would parse the same megabyte of headers."""
    modules = [source for source in sources if os.path.basename(source).startswith("__native_spirula_")]
    bundles: dict[str, str] = {}
    for module in modules:
        bundle = module.rpartition("___")[0] + "_bundle.c"
        bundles[bundle] = bundles.get(bundle, "") + RUNS_ONCE.sub("UNOPTIMIZED ", Path(module).read_text("utf-8"))
    for bundle, code in bundles.items():
        Path(bundle).write_text(f'#include "{RUNTIME_HEADER}"\n{code}', "utf-8")
    shutil.copy(Path("tools", RUNTIME_HEADER), folder)
    return [*bundles, *(source for source in sources if source not in modules)]


def share_shims(shims: list[Extension], folder: str) -> dict[str, str]:
    """Each module has a tiny extension that starts it in the library. One of those can serve a whole package.

    Returns each module's name, and the name of the module whose extension it shares.
    """
    packages: dict[str, list[Extension]] = {}
    for shim in shims:
        packages.setdefault(shim.name.rpartition(".")[0], []).append(shim)
    for package, members in packages.items():
        # Every shim also defines this one name, which nothing calls.
        parts = [
            Path(shim.sources[0]).read_text("utf-8").replace("PyInit___init__", f"PyInit___init__{index}")
            for index, shim in enumerate(members)
        ]
        members[0].sources = [os.path.join(folder, f"{package}.c")]
        Path(members[0].sources[0]).write_text("".join(parts), "utf-8")
    return {shim.name: members[0].name for members in packages.values() for shim in members}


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
        library, *shims = self.distribution.ext_modules
        self.shared_shims = share_shims(shims, c_folder)
        library.sources = bundled(library.sources, c_folder)
        self.swig_opts = None  # finalize_options parses this string in place.
        self.finalize_options()
        self.parallel = os.cpu_count()
        super().run()
        self.list_running_files(self.get_ext_filename(library.name))
        self.bundle_modules()

    def list_running_files(self, library: str) -> None:
        """For `batch/installed_code.py`: the library, and the plain Python that has a say in what a build writes."""
        left_out = {*map(Path, compiled_sources()), *CORE.glob("cli/**/*.py"), *CORE.glob("report/*.py")}
        plain = [path for path in sorted(CORE.parent.rglob("*.py")) if path not in left_out and has_code(path)]
        names = [Path("..", library), *(path.relative_to(CORE.parent) for path in plain)]
        Path(self.build_lib, "spirula", "running_files.txt").write_text("".join(f"{name}\n" for name in names))

    def bundle_modules(self) -> None:
        """For `_launcher.py`: where each module is, and the code of those that stay plain Python."""
        index = {name: (self.get_ext_filename(name), 0, 0) for name in self.shared_shims}
        codes = bytearray()
        for path in sorted(CORE.rglob("*.py")):
            file = path.relative_to("src")
            name = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
            if name not in index:
                # Recording the annotations of the grammar's constants would take as long as defining them.
                source = path.read_text("utf-8")
                source = source.replace(": Final =", " =") if path.parent.name == "generated" else source
                code = marshal.dumps(compile(source, file, "exec", dont_inherit=True))
                index[name] = (str(file), len(codes), len(code))
                codes += code
        # As one string the index is read at once, and not entry by entry.
        bundle = Path(self.build_lib, "spirula", f"modules.{sys.implementation.cache_tag}.bin")
        bundle.write_bytes(marshal.dumps(marshal.dumps(index)) + codes)

    def build_extension(self, extension: Extension) -> None:
        if self.shared_shims.get(extension.name, extension.name) == extension.name:
            super().build_extension(extension)

    def build_extensions(self) -> None:
        whole_program: list[str] = []
        if self.compiler.compiler_type == "msvc":
            self.compiler.initialize()  # It would otherwise initialize itself in every thread at once.
        else:
            supported = [flag for flag in OPTIONAL_FLAGS if can_compile("-Werror", flag)]
            whole_program = WHOLE_PROGRAM_FLAGS if can_compile("-Werror", *WHOLE_PROGRAM_FLAGS) else []
            self.extensions[0].extra_link_args += ["-O1", "-g0", *FLAGS, *supported, *whole_program]
            for extension in self.extensions:
                # A newer compiler's warning about generated code must not stop an install.
                flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
                extension.extra_compile_args = [*flags, *FLAGS, *supported]
        compile_serially = self.compiler.compile

        def compile_file(source: str, extra_postargs: list[str], **options: Any) -> list[str]:
            flags = extra_postargs + whole_program if WHOLE_PROGRAM.search(source) else extra_postargs
            return compile_serially([source], extra_postargs=flags, **options)

        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_in_parallel(sources: list[str], **options: Any) -> list[str]:
                jobs = [pool.submit(compile_file, source, **options) for source in sources]
                return [job.result()[0] for job in jobs]

            self.compiler.compile = compile_in_parallel
            super().build_extensions()
        for name, built in self.shared_shims.items():
            if name != built:
                shutil.copy(self.get_ext_fullpath(built), self.get_ext_fullpath(name))


if __name__ == "__main__":
    # The placeholder marks the wheel as platform-specific until MypycBuild puts the real extensions in its place.
    placeholder = [Extension("spirula__mypyc", [])] if should_compile() else []
    setup(ext_modules=placeholder, cmdclass={"build": CleanBuild, "build_ext": MypycBuild})
