"""Measure Spirula beside SPIRV-Tools, and print a Markdown table."""

from __future__ import annotations

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import commands, consumers, engines, growth, ours, quality, shapes, speed, variants, worker
from bench.inputs import Module, ModuleSet, load_folder
from bench.measure import SPIRULA, Bench, CommandError, Row, first_line
from support import oracles
from support.cases import ROOT

SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "optimize": speed.optimize,
    "validate": speed.validate,
    "text": speed.text,
    "reflect": speed.reflect,
    "specialize": variants.specialize,
    "worker": worker.requests,
    "startup": commands.startup,
    "large": commands.large,
    "commands": commands.others,
    "batch": commands.batch,
    "parallel": commands.parallel,
    "verify": commands.verify,
    "size": quality.size,
    "driver": quality.driver,
    "consumers": consumers.compare,
    "scaling": growth.scaling,
    "memory": growth.memory,
    "leaks": growth.leaks,
    "install": commands.install,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)

    def add_names(flag: str, known: list[str]) -> None:
        def names(text: str) -> list[str]:
            if unknown := [name for name in text.split(",") if name not in known]:
                raise argparse.ArgumentTypeError(f"no such name: {', '.join(unknown)}")
            return text.split(",")

        parser.add_argument(flag, type=names, default=known, metavar="NAME,...", help=f"some of {', '.join(known)}")

    parser.add_argument("folders", nargs="*", type=Path, help="default: the examples, and generated large shaders")
    add_names("--sections", list(SECTIONS))
    add_names("--shapes", list(shapes.SHAPES))
    parser.add_argument("--sample", type=int, metavar="N", help="a seeded choice of N modules from each folder")
    parser.add_argument("--scale", type=float, default=1, help="the size of generated work (default: 1)")
    parser.add_argument("--repeat", type=int, default=3, help="take the least of this many runs (default: 3)")
    parser.add_argument("--target-env", default="vulkan1.3", help="for files that no index.json describes")
    parser.add_argument("--skip-validation", action="store_true", help="in the optimize section, on both sides")
    engines.add_options(parser)
    arguments = parser.parse_args()
    if arguments.repeat < 1 or arguments.scale <= 0:
        parser.error("--repeat and --scale must be positive")
    return arguments


def load_sets(arguments: argparse.Namespace) -> list[ModuleSet]:
    folders = arguments.folders or [ROOT / "examples" / "shaders"]
    sets = [load_folder(folder, arguments.target_env, arguments.sample) for folder in folders]
    for folder, group in zip(folders, sets, strict=True):
        if not group.modules:
            sys.exit(f"bench: {folder} has no valid .spv or .spvasm file")
    if not arguments.folders:
        sizes = [max(1, round(layers * arguments.scale)) for layers in (80, 160, 320)]  # up to 35,000 instructions
        generated = [Module(f"{size}-layers", shapes.layered_shader(size)) for size in sizes]
        inlined = [Module(module.name, oracles.optimize(module.code, module.env, "-O")) for module in generated]
        sets += [ModuleSet("generated", generated), ModuleSet("generated and inlined", inlined)]
    return sets


def main() -> int:
    arguments = parse_arguments()
    sets = load_sets(arguments)
    ours.warm_up()
    version = subprocess.run([*SPIRULA, "--version"], capture_output=True, text=True, check=True).stdout.strip()
    print(f"{version}; SPIRV-Tools {oracles.version()}; ", end="")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print(Row("work", "Spirula", "reference", "ratio"))
    print(Row("-" * 64, "-" * 19 + ":", "-" * 19 + ":", "-" * 13 + ":"))
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(sets, Path(work), arguments.repeat, arguments.scale, arguments.shapes, arguments.skip_validation)
        bench.engines = engines.options_from(arguments)
        for name in arguments.sections:
            try:
                for row in SECTIONS[name](bench):
                    print(row, flush=True)
            except CommandError as error:
                bench.failures.append(f"section {name}: {first_line(error)}")
    for line in [*bench.notes, *(f"FAILED {failure}" for failure in bench.failures)]:
        print(f"\n{line}")
    return int(bool(bench.failures))


if __name__ == "__main__":
    sys.exit(main())
