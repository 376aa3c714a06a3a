"""Clocks, and the table that results go into."""

from __future__ import annotations

import json
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import spirula
from bench.engines import EngineOptions
from bench.inputs import Module, ModuleSet
from support import oracles

T = TypeVar("T")
Command = Sequence[str | Path]

_SCRIPT = Path(sysconfig.get_path("scripts"), "spirula")
SPIRULA = [str(_SCRIPT)] if _SCRIPT.exists() else [sys.executable, "-m", "spirula"]
LONG = 2.0  # seconds, past which one run is steady enough

# A child's peak memory starts at its parent's, so commands are started from a process that is nearly empty.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print([usage.ru_utime + usage.ru_stime, time.perf_counter() - start, peak, os.waitstatus_to_exitcode(status)])
"""


class CommandError(Exception):
    """A measured command failed."""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    peak: int
    status: int = 0


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    reference: str = ""
    ratio: str = ""

    def __str__(self) -> str:
        return f"| {self.work:<64} | {self.ours:>20} | {self.reference:>20} | {self.ratio:>14} |"


@dataclass
class Bench:
    """What a section needs, and where it notes the modules that it couldn't measure."""

    sets: list[ModuleSet]
    work: Path
    repeat: int
    scale: float
    shapes: list[str]
    skip_validation: bool
    engines: EngineOptions = field(default_factory=EngineOptions)
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def cpu(self, function: Callable[[], object]) -> float:
        """The least CPU time of a few calls."""
        times: list[float] = []
        while len(times) < self.repeat and sum(times) < LONG:
            times.append(cpu_once(function))
        return min(times)

    def alternating(self, functions: Sequence[Callable[[], object]]) -> list[float]:
        """The least CPU time of each, called in turn so that a change in the machine's speed meets them all."""
        rounds = [[self.cpu(function) for function in functions] for _ in range(self.repeat)]
        return [min(times) for times in zip(*rounds, strict=True)]

    def command(self, command: Command) -> Cost:
        """The cheapest of a few runs."""
        costs: list[Cost] = []
        while len(costs) < self.repeat and sum(cost.cpu for cost in costs) < LONG:
            costs.append(run_once(command))
        return min(costs, key=lambda cost: cost.cpu)

    def file(self, module: Module) -> Path:
        path = self.work / "in.spv"
        path.write_bytes(module.code)
        return path

    def each(self, modules: list[Module], job: Callable[[Module], T]) -> list[T]:
        """`job` on each module. One that either side fails is left out of both totals, and reported."""
        results = []
        for module in modules:
            try:
                results.append(job(module))
            except oracles.OracleError as error:
                self.notes.append(f"The peer fails on {module.name}: {first_line(error)}")
            except (spirula.SpirulaError, CommandError) as error:
                self.failures.append(f"{module.name}: {first_line(error)}")
        return results

    def race(self, work: str, ours: Callable[[Module], object], peer: Callable[[Module], object]) -> Iterator[Row]:
        """A row for each set. The two sides alternate, so that a busy machine slows both alike."""

        def both(module: Module) -> tuple[float, float]:
            return self.cpu(lambda: ours(module)), self.cpu(lambda: peer(module))

        for group in self.sets:
            for name, times in parts(group, both, self):
                yield speedup(f"{work}, {name}", sum(t[0] for t in times), sum(t[1] for t in times))


def parts(group: ModuleSet, job: Callable[[Module], T], bench: Bench) -> Iterator[tuple[str, list[T]]]:
    """The labelled results of a set: taken together, or one by one where it is only a module or two."""
    if len(group.modules) <= 2:
        for module in group.modules:
            if results := bench.each([module], job):
                yield f"{group.name}/{module.name}", results
    elif results := bench.each(group.modules, job):
        yield f"{group.name} ({len(results)})", results


def cpu_once(function: Callable[[], object]) -> float:
    start = time.process_time()
    function()
    return time.process_time() - start


def run_once(command: Command, allowed: Sequence[int] = (0,)) -> Cost:
    launch: list[str | Path] = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *command]
    result = subprocess.run(launch, capture_output=True, text=True, errors="replace", check=True)
    cost = Cost(*json.loads(result.stdout))
    if cost.status not in allowed:
        failure = oracles.OracleError if Path(command[0]).is_relative_to(oracles.PREFIX) else CommandError
        raise failure(f"exit {cost.status}: {result.stderr.strip()}")
    return cost


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds >= 0.002 else 3}f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def speedup(work: str, ours: float, reference: float) -> Row:
    return Row(work, duration(ours), duration(reference), f"{reference / ours:.2f}x as fast")


def share(work: str, ours: float, reference: float, unit: Callable[[float], str]) -> Row:
    return Row(work, unit(ours), unit(reference), f"{ours / reference:.3f} of it" if reference else "")
