"""CPU time in process, against SPIRV-Tools' C API."""

from __future__ import annotations

from collections.abc import Iterator

import spirula
from bench import ours, spirv_reflect
from bench.inputs import Module
from bench.measure import Bench, Row, duration, parts, share
from support import oracles


def optimize(bench: Bench) -> Iterator[Row]:
    skip = bench.skip_validation
    flags = ["-O", "--skip-validation"] if skip else ["-O"]
    return bench.race(
        f"-O in process{', unvalidated' if skip else ''}",
        lambda module: ours.optimize(module, skip_validation=skip),
        lambda module: oracles.optimize(module.code, module.env, *module.layout, *flags),
    )


def validate(bench: Bench) -> Iterator[Row]:
    return bench.race(
        "val in process", ours.validate, lambda module: oracles.validate(module.code, module.env, *module.layout)
    )


def text(bench: Bench) -> Iterator[Row]:
    yield from bench.race(
        "dis in process",
        lambda module: spirula.disassemble(module.code),
        lambda module: oracles.disassemble(module.code),
    )
    listings = {module: oracles.disassemble(module.code) for group in bench.sets for module in group.modules}
    yield from bench.race(
        "as in process",
        lambda module: spirula.assemble(listings[module], target_env=module.env),
        lambda module: oracles.assemble(listings[module], module.env),
    )


def reflect(bench: Bench) -> Iterator[Row]:
    def both(module: Module) -> tuple[float, float]:
        return bench.cpu(lambda: ours.reflect(module)), bench.cpu(lambda: ours.read(module))

    for group in bench.sets:
        for name, times in parts(group, both, bench):
            yield share(
                f"reflect against reading, {name}", sum(t[0] for t in times), sum(t[1] for t in times), duration
            )
    if peer := spirv_reflect.find():
        yield from bench.race("reflect against SPIRV-Reflect", ours.reflect, lambda module: peer.reflect(module.code))
    else:
        yield Row(f"reflect against SPIRV-Reflect: set {spirv_reflect.VARIABLE}", "skipped")
