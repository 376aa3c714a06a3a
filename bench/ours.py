"""Spirula's functions, called with a module's own target."""

from __future__ import annotations

from typing import Literal, cast

import spirula
from bench import shapes
from bench.inputs import Module
from spirula._core.formats.reader import read_module
from spirula._core.pipeline.boundary import ApiCall, TargetOptions


def _target(module: Module) -> TargetOptions:
    layout = {flag.removeprefix("--").replace("-", "_"): True for flag in module.layout}
    return cast(TargetOptions, {"target_env": module.env, **layout})


def read(module: Module) -> None:
    """Binary to IR and no more, which no public function does. Like them, it frees what it read."""
    with ApiCall():
        read_module(module.code).release()


def validate(module: Module) -> None:
    spirula.validate(module.code, **_target(module))


def legalize(module: Module) -> bytes:
    return spirula.legalize(module.code, **_target(module))


def optimize(
    module: Module, level: Literal["O", "Os"] = "O", *, fast_math: bool = False, skip_validation: bool = False
) -> bytes:
    return spirula.optimize(
        module.code, level=level, fast_math=fast_math, skip_validation=skip_validation, **_target(module)
    )


def reflect(module: Module) -> None:
    spirula.reflect(module.code, **_target(module))


def specializer(module: Module) -> spirula.Specializer:
    return spirula.Specializer(module.code, **_target(module))


def warm_up() -> None:
    """Each function imports its layers on first use, which only the start-up figure should count."""
    module = Module("warm-up", shapes.pointer_calls(1))
    module = Module(module.name, legalize(module))
    optimize(module)
    reflect(module)
    spirula.assemble(spirula.disassemble(module.code))
