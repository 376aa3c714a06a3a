"""One shader at a time from another program: a request to a persistent worker, against starting spirv-opt."""

from __future__ import annotations

import json
import resource
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench import shapes
from bench.inputs import Module
from bench.measure import SPIRULA, Bench, CommandError, Row, megabytes, parts, run_once, speedup
from support import oracles

REQUESTS = 10_000
WARM_UP = 200


class _Worker:
    """Its time and memory are read from /proc."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [*SPIRULA, "--persistent_worker"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def ask(self, arguments: Iterable[str | Path], allowed: tuple[int, ...] = (0,)) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"arguments": list(map(str, arguments))}).encode() + b"\n")
        self.process.stdin.flush()
        response = json.loads(self.process.stdout.readline())
        if response["exitCode"] not in allowed:
            raise CommandError(f"exit {response['exitCode']}: {response['output']}")

    def cpu(self, arguments: list[str | Path]) -> float:
        before = self._first_number("schedstat")
        self.ask(arguments)
        return (self._first_number("schedstat") - before) / 1e9

    def resident(self) -> int:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * resource.getpagesize()

    def _first_number(self, name: str) -> int:
        return int(Path(f"/proc/{self.process.pid}/{name}").read_text().split()[0])


def requests(bench: Bench) -> Iterator[Row]:
    worker, small = _Worker(), Module("small", shapes.layered_shader(1))

    def arguments(module: Module) -> list[str | Path]:
        return ["-O", *module.flags, bench.file(module), "-o", bench.work / "out.spv"]

    def ours(module: Module) -> float:
        return worker.cpu(["opt", *arguments(module)])

    def peer(module: Module) -> float:
        return run_once([oracles.tool("spirv-opt"), *arguments(module)]).cpu

    def can_race(module: Module) -> Module:
        ours(module)
        peer(module)
        return module

    with worker.process:
        for group in bench.sets:
            for name, modules in parts(group, can_race, bench) if not group.is_large else ():
                # A pipeline sends its requests in a row, so the two sides take turns with the whole set.
                rounds = [
                    [sum(map(side, modules)) / len(modules) for side in (ours, peer)] for _ in range(bench.repeat)
                ]
                yield speedup(f"opt -O through a worker, for one of {name}", *map(min, zip(*rounds, strict=True)))
        yield _memory(bench, worker, small)


def _memory(bench: Bench, worker: _Worker, module: Module) -> Row:
    file, broken = bench.file(module), bench.work / "broken.spv"
    broken.write_bytes(module.code[:-8])
    lines: list[list[str | Path]] = [
        ["opt", file, "-o", bench.work / "out.spv"],
        ["build", file, "-o", bench.work / "requested", "--force"],
        *[[command, file] for command in ("val", "reflect", "dis")],
        ["val", file, broken, "-j1"],
        ["opt", "--no-such-flag"],
    ]

    def resident_after(count: int) -> int:
        for number in range(max(len(lines), round(count * bench.scale))):
            worker.ask(lines[number % len(lines)], allowed=(0, 1, 2))
        return worker.resident()

    warm, after = resident_after(WARM_UP), resident_after(REQUESTS)
    work = f"a worker's resident memory after {round(REQUESTS * bench.scale):,} requests, against before"
    return Row(work, megabytes(after), megabytes(warm), f"{(after - warm) / 1e6:+.1f} MB")
