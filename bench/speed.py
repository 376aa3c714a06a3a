"""CPU time in process, against SPIRV-Tools' C API."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from functools import partial

import spirula
from bench import ours, shapes
from bench.inputs import Module
from bench.measure import Bench, Row, cpu_once, duration, parts, share, speedup
from support import oracles

VARIANTS = 8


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


def _variants(module: Module) -> list[dict[int, bool | int | float]]:
    """Seeded values for every specialization constant: Booleans vary, and numbers keep their defaults."""
    listing = oracles.disassemble(module.code, raw_id=True)
    spec_ids = dict(re.findall(r"OpDecorate (%\d+) SpecId (\d+)$", listing, re.M))
    floats = set(re.findall(r"(%\d+) = OpTypeFloat", listing))
    numbers: dict[int, bool | int | float] = {}
    switches = []
    for target, type_, value in re.findall(r"(%\d+) = OpSpecConstant(?:True|False)? (%\d+) ?(.*)", listing):
        if target not in spec_ids:
            continue
        if not value:
            switches.append(int(spec_ids[target]))
        elif type_ in floats:
            numbers[int(spec_ids[target])] = float.fromhex(value) if "x" in value else float(value)
        else:
            numbers[int(spec_ids[target])] = int(value)
    rng = random.Random(0)
    return [numbers | {key: rng.random() < 0.5 for key in switches} for _ in range(VARIANTS if switches else 0)]


def specialize(bench: Bench) -> Iterator[Row]:
    """Each variant is asked for once, so that remembering an answer can't pass for speed."""

    def both(module: Module) -> Row:
        variants = list({tuple(variant.items()): variant for variant in _variants(module)}.values())
        specializer, our_time, peer_time = ours.specializer(module), 0.0, 0.0
        for variant in variants:
            values = " ".join(f"{key}:{str(value).lower()}" for key, value in variant.items())
            flags = [f"--set-spec-const-default-value={values}", "--freeze-spec-const", "-O", *module.layout]
            our_time += cpu_once(partial(specializer.specialize, variant))
            peer_time += cpu_once(partial(oracles.optimize, module.code, module.env, *flags))
        return speedup(f"one variant of {module.name}", our_time / len(variants), peer_time / len(variants))

    generated = Module("a generated ubershader", shapes.layered_shader(max(1, round(96 * bench.scale)), switches=16))
    given = [module for group in bench.sets if group.is_large for module in group.modules if _variants(module)]
    for module in [generated, *given]:
        yield from bench.each([module], both)
