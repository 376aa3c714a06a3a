"""How time and memory grow with the input, and with the number of calls."""

from __future__ import annotations

import dataclasses
import gc
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

from bench import ours, shapes
from bench.inputs import Module
from bench.measure import SPIRULA, Bench, Row, duration, megabytes, run_once

JOBS: dict[str, Callable[[Module], object]] = {
    "val": ours.validate,
    "legalize": ours.legalize,
    "opt": ours.optimize,
    "reflect": ours.reflect,
}
MILLION = 100  # times a shape's unit
CALLS = 10_000


def _peak_allocation(function: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _ten_times(function: Callable[[], object]) -> None:
    for _ in range(10):
        function()


def _growth(bench: Bench, name: str, small: Module, big: Module) -> list[Row]:
    legal = [dataclasses.replace(module, code=ours.legalize(module)) for module in (small, big)]
    rows = []
    for job, function in JOBS.items():
        calls = [partial(function, module) for module in ([small, big] if job == "legalize" else legal)]
        # The least of some short runs would catch quieter moments than that of some long ones.
        ten_small, one_big = bench.alternating([partial(_ten_times, calls[0]), calls[1]])
        times = [ten_small / 10, one_big]
        peaks = [_peak_allocation(call) for call in calls]
        at_ten, at_one = (f"{duration(times[n])}, {megabytes(peaks[n])}" for n in (1, 0))
        ratios = f"{times[1] / times[0]:.1f}x, {peaks[1] / peaks[0]:.1f}x"
        rows.append(Row(f"{job} on {name}, 10x against 1x", at_ten, at_one, ratios))
    return rows


def scaling(bench: Bench) -> Iterator[Row]:
    for name in bench.shapes:
        small, big = (shapes.SHAPES[name].at(bench.scale * times) for times in (1, 10))
        for rows in bench.each([small], partial(_growth, bench, name, big=big)):
            yield from rows


def memory(bench: Bench) -> Iterator[Row]:
    bare = run_once([sys.executable, "-c", "pass"]).peak

    def build(module: Module) -> Row:
        cost = run_once([*SPIRULA, "build", bench.file(module), "-o", bench.work / module.name, *module.flags])
        count = module.instructions
        work = f"build on {count:,} instructions of {module.name}"
        used = f"{duration(cost.cpu)}, {megabytes(cost.peak)}"
        return Row(work, used, megabytes(bare), f"{(cost.peak - bare) / count:.0f} bytes each")

    sizes = {"many-functions": MILLION, "long-function": MILLION, "heavy-debug-info": 20}
    for name, times in sizes.items():
        yield from bench.each([shapes.SHAPES[name].at(times * bench.scale)], build)


def leaks(bench: Bench) -> Iterator[Row]:
    """Live allocations, which show a leak of one object a call where the resident size would not."""
    module = Module("small", shapes.layered_shader(1))
    functions = list(JOBS.values())

    def live_after(calls: int) -> int:
        for number in range(calls):
            functions[number % len(functions)](module)
        gc.collect()
        return sys.getallocatedblocks()

    calls = max(len(functions), round(CALLS * bench.scale))
    warm = live_after(100)
    after = live_after(calls)
    yield Row(
        f"live allocations after {calls:,} API calls, against before", f"{after:,}", f"{warm:,}", f"{after - warm:+}"
    )
