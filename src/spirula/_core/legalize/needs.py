"""Whether a module that passes validation needs legalizing all the same. Most get their answer from a short look."""

from __future__ import annotations

from spirula._core.analysis.descriptors import may_have_non_uniform
from spirula._core.grammar import Capability, Decoration, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import UNIVERSAL, Target
from spirula._core.legalize.control.interlocks import sections_in_callees
from spirula._core.legalize.volatile import lacking_volatile

# Few shaders use these, so few pay for a search. Every DXC declares the first, whatever extensions it may use.
_SIGNS_OF_SPECULATION: Final = [
    Capability.MinLod,
    Capability.QuadControlKHR,
    Capability.FragmentShaderShadingRateInterlockEXT,
    Capability.GroupNonUniformPartitionedEXT,
]
_LISTING_RULES: Final = ("block-order", "forward-reference", "merge-placement")
RAY_OBJECTS: Final = OpSet(op.TypeRayQueryKHR, op.TypeHitObjectNV, op.TypeHitObjectEXT)

RUST_SET_PREFIX: Final = "Rust.rustc_codegen_spirv."  # Its version and a hash follow.


def is_from_rust_gpu(module: Module, errors: list[Problem]) -> bool:
    """Whether it has what only rust-gpu's linker reads: its set, or its strings, which come without their extension."""
    for problem in errors:
        annotation = problem.annotation
        if annotation is not None and annotation.kind == Decoration.UserTypeGOOGLE and annotation.args:
            if annotation.args[0].is_literal and annotation.args[0].text.startswith(("L", "Z")):
                return True
    return any(imported.text.startswith(RUST_SET_PREFIX) for imported in module.imports)


def is_about_listing(problem: Problem) -> bool:
    """Whether it may only be the order in which a function's blocks or merges are written down."""
    is_local = problem.inst is not None and problem.inst.block is not None
    return is_local and not problem.is_fixable and problem.rule in _LISTING_RULES


def is_for_vulkan(module: Module, target: Target) -> bool:
    """Build files legalize HLSL without naming an environment, and only Vulkan takes what comes of it."""
    return target.is_vulkan or (target.api == UNIVERSAL and is_from_hlsl(module))


def needs_legalizing(module: Module, target: Target) -> bool:
    if speculates(module) or (len(sections_in_callees(module)) > 1 and is_from_hlsl(module)):
        return True  # raw DXC output
    if lacking_volatile(module) or _moves_handles(module):
        return True
    if is_for_vulkan(module, target) and misuses_ray_objects(module, types_with_ray_objects(module)):
        return True
    if may_have_non_uniform(module):
        from spirula._core.rewrite.non_uniform import lacking_non_uniform

        if lacking_non_uniform(module):
            return True
    return not target.is_vulkan and is_for_vulkan(module, target) and _breaks_vulkan_rules(module, target)


def types_with_ray_objects(module: Module) -> dict[Inst, None]:
    """Those that are or hold a ray query or a hit object."""
    holders: dict[Inst, None] = {}
    for inst in module.globals:
        may_hold = bool(holders) and (inst.op == op.TypeStruct or inst.is_array)
        if inst.op in RAY_OBJECTS or (may_hold and any(arg in holders for arg in inst.args)):
            holders[inst] = None
    return holders


def misuses_ray_objects(module: Module, holders: dict[Inst, None]) -> bool:
    """Whether one is in a struct, or is copied."""
    if any(holder.op == op.TypeStruct for holder in holders):
        return True
    return bool(holders) and any(inst.type in holders for inst in module.instructions())


def speculates(module: Module) -> bool:
    """Whether one of the capabilities that DXC declares just in case is unused."""
    if not any(inst.capability in _SIGNS_OF_SPECULATION for inst in module.capabilities):
        return False
    from spirula._core.rewrite.capabilities.trimming import has_unused_speculation

    return has_unused_speculation(module)


def _moves_handles(module: Module) -> bool:
    """Whether a handle is returned, or kept in a variable or a struct. Drivers take none of that."""
    carriers: set[Inst] = set()
    doubtful = False
    for inst in module.globals:
        code = inst.op
        if inst.is_handle:
            carriers.add(inst)
        elif not carriers:
            continue
        elif code == op.TypeArray or code == op.TypeRuntimeArray:
            if inst.element in carriers:
                carriers.add(inst)
        elif code == op.TypeStruct:
            if not carriers.isdisjoint(inst.args):
                carriers.add(inst)
                doubtful = True
        elif code == op.TypePointer:
            if inst.storage_class != StorageClass.UniformConstant and inst.pointee in carriers:
                doubtful = True
        elif code == op.TypeFunction:
            doubtful = doubtful or inst.return_type in carriers
        elif code == op.Variable and inst.data_type in carriers and inst.has_decoration(Decoration.Location):
            return False  # OpenGL finds these uniforms by location, so they can't be taken apart.
    if not doubtful or Capability.Shader not in module.enabled_capabilities():
        return False
    from spirula._core.legalize.trace.survey import moves_handles

    return moves_handles(module)


def _breaks_vulkan_rules(module: Module, target: Target) -> bool:
    from spirula._core.legalize.operands.constants import variable_operands, with_constant_offsets
    from spirula._core.legalize.types.nested_arrays import nested_descriptor_arrays

    if nested_descriptor_arrays(module):
        return True
    may_have_offsets = Capability.ImageGatherExtended in module.declared_capabilities()
    return may_have_offsets and bool(with_constant_offsets(module, target) or variable_operands(module, target))
