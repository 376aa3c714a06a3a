"""Removing all that only rust-gpu's linker understands. Only what is left can be judged by the validator."""

from __future__ import annotations

from spirula._core.formats.writer import write_module
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.blame import BlamingInput
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.rust.aborts import lower_aborts
from spirula._core.legalize.rust.deferred_errors import drop_unreachable, refuse_deferred_errors
from spirula._core.legalize.rust.instructions import is_own_set, lower_debug_instructions, take_aborts
from spirula._core.legalize.rust.strings import take_strings
from spirula._core.rewrite.interfaces import update_interfaces


def lower_rust(binary: bytes, module: Module, target: Target, options: Options) -> tuple[bytes, list[Change]]:
    """`module` is `binary` as read, and is used up. The result may still lack merges and have illegal pointers."""
    with BlamingInput(binary, target, None):
        return _lowered(module, options)


def _lowered(module: Module, options: Options) -> tuple[bytes, list[Change]]:
    changes = [Change("rust-gpu", "replaced rust-gpu's own instructions and strings", "only its linker reads them")]
    lower_debug_instructions(module)
    aborts = take_aborts(module)
    module.imports = [imported for imported in module.imports if not is_own_set(imported)]
    deferred = take_strings(module)
    drop_unreachable(module, options)
    refuse_deferred_errors(module, deferred)
    lower_aborts(module, aborts, changes)
    update_interfaces(module)
    binary = write_module(module)
    module.release()
    return binary, changes
