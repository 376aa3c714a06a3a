"""Variants from a `Specializer`: fully optimized against spirv-opt, and only pruned against re-spirv."""

from __future__ import annotations

import ctypes
import os
import random
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from bench import engines, ours, shapes
from bench.inputs import Module
from bench.measure import Bench, Row, speedup
from support import oracles

VARIANTS = 8
SWITCHES = 20

Spec = Mapping[int, bool | int | float]


def _seeded_variants(module: Module) -> list[Spec]:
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


@contextmanager
def _re_spirv(module: Module) -> Iterator[Callable[[Spec], int] | None]:
    """A function that gives a variant's size, if RESPIRV_LIB names the library and that takes the module."""
    path = os.environ.get("RESPIRV_LIB")
    if not path:
        yield None
        return
    library = ctypes.CDLL(path)
    library.respv_load.restype, library.respv_specialize.restype = ctypes.c_void_p, ctypes.c_size_t
    shader = ctypes.c_void_p(library.respv_load(module.code, ctypes.c_size_t(len(module.code))))

    def specialize(spec: Spec) -> int:
        words = ctypes.c_uint32 * len(spec)
        return int(library.respv_specialize(shader, words(*spec), words(*map(int, spec.values())), len(spec)))

    yield specialize if shader else None
    if shader:
        library.respv_free(shader)


def _rows(bench: Bench, module: Module, groups: Mapping[str, list[Spec]]) -> list[Row]:
    """Two rows for each named group of variants, with the mean time of one."""
    specializer, rows = ours.specializer(module), []

    def with_peer(spec: Spec) -> bytes:
        values = " ".join(f"{key}:{str(value).lower()}" for key, value in spec.items())
        flags = [f"--set-spec-const-default-value={values}", "--freeze-spec-const", "-O", *module.layout]
        return oracles.optimize(module.code, module.env, *flags)

    def means(specs: list[Spec], *sides: Callable[[Spec], object]) -> list[float]:
        times = [bench.alternating([partial(side, spec) for side in sides]) for spec in specs]
        return [sum(side) / len(specs) for side in zip(*times, strict=True)]

    with _re_spirv(module) as re_spirv:
        for name, specs in groups.items():
            prune = partial(specializer.specialize, prune_only=True)
            whole, pruned, peer = means(specs, specializer.specialize, prune, with_peer)
            rows.append(speedup(f"{name} of {module.name}", whole, peer))
            takes_words = not any(isinstance(value, float) for value in specs[0].values())
            if re_spirv and takes_words and all(map(re_spirv, specs)):
                rows.append(speedup("the same only pruned, against re-spirv", *means(specs, prune, re_spirv)))
            else:
                rows.append(speedup("the same only pruned, against spirv-opt", pruned, peer))
    return rows


def _ubershaders(bench: Bench) -> Iterator[tuple[Module, dict[str, list[Spec]]]]:
    generated = Module("a generated ubershader", shapes.layered_shader(max(1, round(96 * bench.scale)), SWITCHES))
    for module in [generated, *[module for group in bench.sets if group.is_large for module in group.modules]]:
        if variants := _seeded_variants(module):
            yield module, {"one variant": variants}
    inlined = Module("an inlined ubershader", oracles.optimize(generated.code, generated.env, "-O"))
    declared = _seeded_variants(inlined)[0]
    yield inlined, {"a twentieth": [{key: key == chosen for key in declared} for chosen in list(declared)[:2]]}
    for engine in engines.load_engines(bench.engines.folder, bench.engines) if bench.engines.folder else []:
        for shader in engine.shaders:
            if shader.peer and shader.variants:
                named: dict[str, list[Spec]] = {
                    name: [{int(key): bits[key] for key in bits}] for name, bits in shader.variants.items()
                }
                yield Module(shader.name, shader.peer, engine.env, tuple(engine.layout)), named


def specialize(bench: Bench) -> Iterator[Row]:
    for module, groups in _ubershaders(bench):
        for rows in bench.each([module], partial(_rows, bench, groups=groups)):
            yield from rows
