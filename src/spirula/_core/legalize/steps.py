"""The legalizer's steps, in order."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import spell
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.control.interlocks import merge_sections
from spirula._core.legalize.dxc.repairs import is_from_hlsl, mend_dxc_output
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.pointers import legalize_pointers
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.legalize.trace.survey import find_carriers, has_illegal_references, has_logical_pointers
from spirula._core.legalize.types.layouts import remove_forbidden_layouts, remove_stage_offsets
from spirula._core.legalize.types.nested_arrays import flatten_descriptor_arrays, nested_descriptor_arrays
from spirula._core.rewrite.capabilities import trim_capabilities
from spirula._core.rewrite.values import forget_local_operands


def legalize_in_place(
    module: Module, target: Target, options: Options, keeps_variable_pointers: bool = True
) -> list[Change]:
    """Without `keeps_variable_pointers` they are traced like any other, for modules that use them as they may not."""
    changes: list[Change] = []
    forget_local_operands(module)
    if is_from_hlsl(module):
        mend_dxc_output(module, changes)
        merge_sections(module, changes)
    is_retyped = target.is_vulkan and remove_forbidden_layouts(module, changes)
    is_retyped = remove_stage_offsets(module, changes) or is_retyped
    opaque = opaque_functions(module, options)
    if has_logical_pointers(module):
        fixed = fixed_functions(module, opaque)
        carriers = find_carriers(module, target, fixed, keeps_variable_pointers)
        has_nested_arrays = target.is_vulkan and bool(nested_descriptor_arrays(module))
        if is_retyped or has_nested_arrays or has_illegal_references(module, carriers):
            legalize_pointers(module, carriers, fixed, opaque, options, changes)
    if target.is_vulkan:
        flatten_descriptor_arrays(module, changes)
    return changes + drop_unused_declarations(module)


def drop_unused_declarations(module: Module) -> list[Change]:
    changes: list[Change] = []
    for inst in trim_capabilities(module):
        if inst.op == op.Capability:
            what = f"the capability {spell('Capability', inst.args[0].value)}"
        else:
            what = f"the {'extension' if inst.op == op.Extension else 'instruction set'} {inst.args[-1].text}"
        changes.append(Change("unused-declaration", f"dropped {what}", "nothing uses it"))
    return changes
