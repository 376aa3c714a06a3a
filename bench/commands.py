"""Whole commands: start-up, large shaders, batches and verification."""

from __future__ import annotations

import collections
import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from bench import shapes
from bench.inputs import Module, ModuleSet
from bench.measure import SPIRULA, Bench, Command, Cost, Row, duration, megabytes, parts, run_once, share, speedup
from support import oracles
from support.cases import ROOT

STARTS = 10
INSTALL_BUDGET = 120  # seconds
EXIT_CANNOT_RUN, EXIT_DIFFERENT = 3, 4


def _ours(bench: Bench, module: Module, *flags: str) -> Command:
    return [*SPIRULA, "opt", "-O", *flags, *module.flags, bench.file(module), "-o", bench.work / "out.spv"]


def _peer(bench: Bench, module: Module) -> Command:
    return [oracles.tool("spirv-opt"), "-O", *module.flags, bench.file(module), "-o", bench.work / "out.spv"]


def startup(bench: Bench) -> Iterator[Row]:
    module = Module("small", shapes.layered_shader(1))
    file = bench.file(module)
    commands: dict[str, Command] = {
        "bare": [sys.executable, "-c", "pass"],
        "peer": _peer(bench, module),
        "opt -O": _ours(bench, module),
        "build": [*SPIRULA, "build", file, "-o", bench.work / "started", "--force", *module.flags],
        "val": [*SPIRULA, "val", file, *module.flags],
    }
    rounds = [[run_once(command).cpu for command in commands.values()] for _ in range(STARTS * bench.repeat)]
    times = dict(zip(commands, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name in ("opt -O", "build", "val"):
        yield share(f"{name} on one small shader, against a bare interpreter", times[name], times["bare"], duration)
    yield speedup("opt -O on one small shader, against spirv-opt", times["opt -O"], times["peer"])


def large(bench: Bench) -> Iterator[Row]:
    def three(module: Module) -> list[Cost]:
        commands = [_ours(bench, module), _ours(bench, module, "--inline=all"), _peer(bench, module)]
        return [bench.command(command) for command in commands]

    for group in bench.sets:
        for name, costs in parts(group, three, bench) if group.is_large else ():
            default, inlined, peer = (sum(cost.cpu for cost in side) for side in zip(*costs, strict=True))
            our_peak, _, peer_peak = (max(cost.peak for cost in side) for side in zip(*costs, strict=True))
            yield speedup(f"opt -O as a command, {name}", default, peer)
            yield speedup(f"opt -O --inline=all as a command, {name}", inlined, peer)
            yield share(f"opt -O peak memory, {name}", our_peak, peer_peak, megabytes)


def others(bench: Bench) -> Iterator[Row]:
    """The commands that have no section of their own, where starting isn't nearly all of the time."""

    def races(module: Module) -> dict[str, tuple[Cost, Cost]]:
        binary, text, out = bench.file(module), bench.work / "in.spvasm", bench.work / "out"
        text.write_text(oracles.disassemble(module.code), "utf-8")
        env = ["--target-env", module.env]
        shared: dict[str, Command] = {
            "val": [binary, *env, *module.layout],
            "dis": [binary, "-o", out],
            "as": [text, "-o", out],
            "cfg": [binary, "-o", out],
            "link": [binary, "--create-library", "--allow-partial-linkage", "-o", out],
        }
        pairs: dict[str, tuple[Command, Command]] = {
            name: ([name, *words, *(module.layout if name == "link" else ())], [oracles.tool(f"spirv-{name}"), *words])
            for name, words in shared.items()
        }
        legal: Command = [*module.flags, binary, "-o", out]
        pairs["legalize"] = ["legalize", *legal], [oracles.tool("spirv-opt"), "--legalize-hlsl", *legal]
        return {name: (bench.command([*SPIRULA, *own]), bench.command(peer)) for name, (own, peer) in pairs.items()}

    for group in bench.sets:
        for name, results in parts(group, races, bench) if group.is_large else ():
            for command in results[0]:
                own, peer = (sum(costs[command][side].cpu for costs in results) for side in (0, 1))
                yield speedup(f"{command} as a command, {name}", own, peer)


def _one_target(group: ModuleSet) -> list[Module]:
    """The modules that share the set's commonest flags, since one `build` takes one target."""
    ((flags, _),) = collections.Counter(tuple(module.flags) for module in group.modules).most_common(1)
    return [module for module in group.modules if tuple(module.flags) == flags]


def _build(bench: Bench, source: Path, *flags: str, allowed: tuple[int, ...] = (0,)) -> Cost:
    """Build into an empty folder, so that no input is skipped as unchanged."""
    shutil.rmtree(bench.work / "built", ignore_errors=True)
    return run_once([*SPIRULA, "build", source, "-o", bench.work / "built", *flags], allowed)


def _folder(bench: Bench, modules: list[Module]) -> Path:
    folder = bench.work / "batch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number, module in enumerate(modules):
        (folder / f"{number}-{Path(module.name).stem}.spv").write_bytes(module.code)
    return folder


def batch(bench: Bench) -> Iterator[Row]:
    def accepted(module: Module) -> Module:
        run_once(_peer(bench, module))
        return module

    for group in bench.sets:
        if group.is_large:
            continue
        modules = bench.each(_one_target(group), accepted)
        folder = _folder(bench, modules)
        ours, peer = [], []
        for _ in range(bench.repeat):
            ours.append(_build(bench, folder, "-j1", *modules[0].flags).cpu)
            peer.append(sum(run_once(_peer(bench, module)).cpu for module in modules))
        work = f"build -j1 against a spirv-opt call a file, {group.name} ({len(modules)})"
        yield speedup(work, min(ours), min(peer))


def parallel(bench: Bench) -> Iterator[Row]:
    """All the sets as one batch. This is the one figure in wall time, so it needs two idle cores."""
    modules = _one_target(ModuleSet("all", [module for group in bench.sets for module in group.modules]))
    folder = _folder(bench, modules)
    rounds = [[_build(bench, folder, jobs, *modules[0].flags) for jobs in ("-j2", "-j1")] for _ in range(bench.repeat)]
    two, one = (min(costs, key=lambda cost: cost.wall) for costs in zip(*rounds, strict=True))
    yield speedup(f"build -j2 against -j1, wall time, {len(modules)} modules", two.wall, one.wall)
    yield share("build -j2, CPU time against wall time", two.cpu, two.wall, duration)


def install(bench: Bench) -> Iterator[Row]:
    """Compiling a fresh copy of the source, with this environment's mypy and setuptools."""
    work = "pip install ., wall time, against a budget"
    if bench.scale < 1:
        yield Row(work, "skipped")
        return
    copy = shutil.copytree(ROOT, bench.work / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    flags = ["--no-deps", "--no-build-isolation", "--no-cache-dir"]
    cost = run_once([sys.executable, "-m", "pip", "install", *flags, "--target", bench.work / "installed", copy])
    yield share(work, cost.wall, INSTALL_BUDGET, duration)
    yield Row("pip install ., CPU time", duration(cost.cpu))


def verify(bench: Bench) -> Iterator[Row]:
    def once(module: Module) -> Cost:
        cost = _build(
            bench, bench.file(module), "--verify", *module.flags, allowed=(0, EXIT_CANNOT_RUN, EXIT_DIFFERENT)
        )
        if cost.status == EXIT_DIFFERENT:
            bench.failures.append(f"{module.name}: build --verify finds a difference")
        return cost

    for group in bench.sets:
        for name, costs in parts(group, once, bench) if not group.is_large else ():
            verdicts = sum(cost.status != EXIT_CANNOT_RUN for cost in costs)
            yield Row(f"build --verify as a command, median, {name}", duration(statistics.median(c.cpu for c in costs)))
            yield Row(f"build --verify reaches a verdict, {name}", f"{verdicts / len(costs):.1%}")
