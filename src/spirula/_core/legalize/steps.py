"""The legalizer's steps, in order."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import spell
from spirula._core.ir.blocks import Block
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import STRING, Inst
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.control.candidates import forbidden_indices, indexable_kinds
from spirula._core.legalize.control.divergence import settle_divergence
from spirula._core.legalize.control.interlocks import merge_sections
from spirula._core.legalize.dxc.repairs import mend_dxc_output
from spirula._core.legalize.hints import drop_address_hints
from spirula._core.legalize.needs import is_for_vulkan
from spirula._core.legalize.operands.constants import use_constant_offsets
from spirula._core.legalize.operands.folding import make_interpolants_inputs, make_operands_constant
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.pointers import check_sizes, legalize_pointers
from spirula._core.legalize.signatures import fixed_functions, opaque_functions
from spirula._core.legalize.structure.driver import restructure
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.survey import find_carriers, has_illegal_references, has_logical_pointers
from spirula._core.legalize.types.handle_arguments import pass_handles_in_locals
from spirula._core.legalize.types.layouts import remove_forbidden_layouts, remove_stage_offsets
from spirula._core.legalize.types.nested_arrays import flatten_descriptor_arrays, nested_descriptor_arrays
from spirula._core.legalize.types.ray_objects import point_to_ray_objects
from spirula._core.legalize.volatile import add_volatile
from spirula._core.rewrite.capabilities.trimming import trim_capabilities
from spirula._core.rewrite.interfaces import update_interfaces
from spirula._core.rewrite.non_uniform import lacking_non_uniform
from spirula._core.rewrite.values import forget_local_operands
from spirula._core.validate.code.unstructured import is_about_structure


def legalize_in_place(
    module: Module, target: Target, options: Options, errors: list[Problem] | None, *, keeps_variable_pointers: bool
) -> list[Change]:
    """`errors` are the input's, or None if it wasn't validated.

    Without `keeps_variable_pointers` they are traced like any other, for modules that use them as they may not.
    """
    changes: list[Change] = []
    forget_local_operands(module)

    # Control flow. Every later step relies on merges, and tracing takes the pointers that this leaves in variables.
    if errors is None or any(map(is_about_structure, errors)):
        restructure(module, target, changes)
    if errors is None or any(problem.rule == "interface-missing" for problem in errors):
        _complete_interfaces(module, changes)

    # What only DXC writes.
    if is_from_hlsl(module):
        mend_dxc_output(module, changes)
        merge_sections(module, changes)

    # Layouts. Removing one gives variables new types, which tracing then carries to their uses.
    for_vulkan = is_for_vulkan(module, target)
    is_retyped = for_vulkan and remove_forbidden_layouts(module, changes)
    is_retyped = remove_stage_offsets(module, changes) or is_retyped

    # Pointers and handles.
    opaque = opaque_functions(module, options)
    indexable = indexable_kinds(module)
    switches: dict[Block, list[Inst]] = {}
    if has_logical_pointers(module):
        pass_handles_in_locals(module)
        fixed = fixed_functions(module, opaque)
        if for_vulkan:
            point_to_ray_objects(module, fixed, changes)
        carriers = find_carriers(module, target, fixed, keeps_variable_pointers=keeps_variable_pointers)
        is_reshaped = is_retyped or (for_vulkan and bool(nested_descriptor_arrays(module)))
        if is_reshaped or has_illegal_references(module, carriers) or _passes_divergent_choice(module, indexable):
            check_sizes(carriers)
            switches = legalize_pointers(
                module, lambda: Knowledge(module, carriers, fixed, opaque, indexable), options, changes
            )
    if for_vulkan:
        flatten_descriptor_arrays(module, changes)
        drop_address_hints(module, changes)

    # What differs between invocations.
    settle_divergence(module, switches, indexable, changes)
    add_volatile(module, changes)
    drop_unused_declarations(module, changes)

    # Operands that must be inputs or constants. These come last, since the optimizer needs legal pointers.
    count = len(changes)
    make_interpolants_inputs(module, options, changes)
    is_folded = make_operands_constant(module, target, options, changes)
    use_constant_offsets(module, target, changes)
    if is_folded or len(changes) > count:
        drop_unused_declarations(module, changes)
    return changes


def _complete_interfaces(module: Module, changes: list[Change]) -> None:
    if update_interfaces(module):
        changes.append(Change("interface", "completed the entry points' interfaces", "they left out used variables"))


def _passes_divergent_choice(module: Module, indexable: set[int]) -> bool:
    """Whether a callee gets a descriptor that it has to be given the index of, to try the candidates."""
    unmarked = lacking_non_uniform(module)
    is_passed = any(inst.op == op.FunctionParameter for inst in unmarked)
    return is_passed and any(forbidden_indices(inst, indexable) for inst in unmarked)


def drop_unused_declarations(module: Module, changes: list[Change]) -> None:
    dropped = [
        inst.args[-1].text if inst.args[-1].op == STRING else spell("Capability", inst.capability)
        for inst in trim_capabilities(module)
    ]
    if dropped:
        reason = "nothing uses them" if len(dropped) > 1 else "nothing uses it"
        changes.append(Change("declaration", f"dropped {', '.join(dropped)}", reason))
