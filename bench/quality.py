"""What comes out: its size, and its speed on lavapipe."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench import ours
from bench.inputs import Module, body_instructions
from bench.measure import Bench, CommandError, Row, duration, parts, share
from support import oracles
from support.vkrun import Runner

KERNELS = Path(__file__).with_name("kernels")
GROUPS, GROUP_SIZE, ROUNDS = 64, 64, 5000
WORST_LOSSES = 3


@dataclass(frozen=True)
class Outputs:
    name: str
    exact: bytes
    fast_math: bytes
    peer: bytes

    @property
    def loss(self) -> int:
        return body_instructions(self.exact) - body_instructions(self.peer)


def _checked(module: Module, output: bytes) -> bytes:
    if error := oracles.validate(output, module.env, *module.layout):
        raise CommandError(f"spirv-val rejects the output: {error}")
    return output


def _count(number: float) -> str:
    return f"{number:,.0f}"


def size(bench: Bench) -> Iterator[Row]:
    def outputs(module: Module) -> Outputs:
        exact, fast = (_checked(module, ours.optimize(module, level="Os", fast_math=on)) for on in (False, True))
        return Outputs(module.name, exact, fast, oracles.optimize(module.code, module.env, "-Os", *module.layout))

    for group in bench.sets:
        for name, results in parts(group, outputs, bench):
            peer = sum(body_instructions(result.peer) for result in results)
            exact = sum(body_instructions(result.exact) for result in results)
            fast = sum(body_instructions(result.fast_math) for result in results)
            yield share(f"-Os body instructions, {name}", exact, peer, _count)
            yield share(f"-Os --fast-math body instructions, {name}", fast, peer, _count)
            yield share(
                f"-Os bytes, {name}", sum(len(r.exact) for r in results), sum(len(r.peer) for r in results), _count
            )
            worst = sorted(results, key=lambda result: -result.loss)[:WORST_LOSSES]
            if losses := [f"{result.name} (+{result.loss})" for result in worst if result.loss > 0]:
                bench.notes.append(f"-Os loses most on {name}: {', '.join(losses)}")


def kernels() -> list[Module]:
    """Compute-heavy shaders. Each repeats its work as often as its push constant says."""
    return [Module(path.stem, oracles.glslang(path.read_text("utf-8"))) for path in sorted(KERNELS.glob("*.comp"))]


def driver(bench: Bench) -> Iterator[Row]:
    """Lavapipe compiles at the first dispatch, so creation is the cost of a dispatch that does no rounds."""
    buffers = {"0.0": list(range(1, GROUPS * GROUP_SIZE + 1))}
    rounds = max(1, round(ROUNDS * bench.scale))

    def seconds(code: bytes, count: int) -> float:
        lavapipe.run(code, groups=(GROUPS, 1, 1), push=[count], buffers=buffers)
        return lavapipe.cpu_seconds

    def both(module: Module) -> list[Row]:
        codes = [_checked(module, ours.optimize(module)), oracles.optimize(module.code, module.env, "-O")]
        codes.append(_checked(module, ours.optimize(module, fast_math=True)))
        runs = [[seconds(code, count) for count in (0, rounds) for code in codes] for _ in range(3 * bench.repeat)]
        our_idle, peer_idle, fast_idle, our_busy, peer_busy, fast_busy = map(min, zip(*runs, strict=True))
        return [
            share(f"lavapipe pipeline creation after -O, {module.name}", our_idle, peer_idle, duration),
            share(f"lavapipe run time after -O, {module.name}", our_busy - our_idle, peer_busy - peer_idle, duration),
            share(f"the same with --fast-math, {module.name}", fast_busy - fast_idle, peer_busy - peer_idle, duration),
        ]

    with Runner() as lavapipe:
        for rows in bench.each(kernels(), both):
            yield from rows
