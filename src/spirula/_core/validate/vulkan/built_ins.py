"""Built-in variables in their entry points: their storage classes and stages, and what each needs beside it."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Capability, Decoration, MemoryAccess, StorageClass, op
from spirula._core.grammar import ExecutionMode as Mode
from spirula._core.grammar import ExecutionModel as Model
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.semantics import contents
from spirula._core.validate.engine import models
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.engine.wording import any_of
from spirula._core.validate.vulkan.built_in_table import (
    DESCRIPTIONS,
    NO_DESCRIPTION,
    VENDOR_DESCRIPTIONS,
)
from spirula._core.validate.vulkan.built_in_uses import (
    ABSENT,
    FAMILY,
    LOOSE,
    NEEDS,
    PER_PRIMITIVE,
    PER_VERTEX,
    REPEATED,
    STAGE,
    STORAGE,
    SUBGROUP_MASKS,
    TYPE,
    VIEWPORT,
    VOLATILE,
    Use,
    check_declaration,
    describe,
    is_arrayed,
    passes_in_meshes,
    report_type,
)
from spirula._core.validate.vulkan.interfaces import LOCATION

__all__ = ["FAMILY"]  # with its check

_REPACKED: Final = SUBGROUP_MASKS + [
    BuiltIn.SubgroupSize,
    BuiltIn.SubgroupLocalInvocationId,
    BuiltIn.SMIDNV,
    BuiltIn.WarpIDNV,
]
_PER_PATCH: Final = [BuiltIn.TessLevelInner, BuiltIn.TessLevelOuter]
_TOPOLOGIES: Final = {
    BuiltIn.PrimitivePointIndicesEXT: Mode.OutputPoints,
    BuiltIn.PrimitiveLineIndicesEXT: Mode.OutputLinesEXT,
    BuiltIn.PrimitiveTriangleIndicesEXT: Mode.OutputTrianglesEXT,
}
# Where the VUID for the storage class depends on whether the variable is an input or an output.
_DIRECTION_VUIDS: Final = {
    BuiltIn.ClipDistance: (4188, 4189),
    BuiltIn.CullDistance: (4197, 4198),
    BuiltIn.PrimitiveId: (4336, 4334),
    BuiltIn.Layer: (4274, 4275),
    BuiltIn.ViewportIndex: (4406, 4407),
    BuiltIn.TessLevelOuter: (4391, 4392),
    BuiltIn.TessLevelInner: (4395, 4396),
    BuiltIn.PrimitivePointIndicesEXT: (7043, 7043),
    BuiltIn.PrimitiveLineIndicesEXT: (7049, 7049),
    BuiltIn.PrimitiveTriangleIndicesEXT: (7055, 7055),
}
# spirv-val lets these stages have the built-in as an input.
_UNCHECKED_DIRECTIONS: Final = {BuiltIn.PointSize: models.MESH, BuiltIn.PrimitiveId: [Model.MeshNV]}
_NO_USES: Final[list[Use]] = []


def _check_built_ins(context: Context) -> None:
    uses: dict[Inst, list[Use]] = {}
    others: dict[Inst, list[Use]] = {}  # those with no description, which may only be repeated
    if context.is_vulkan:
        for inst in context.decorated:
            for annotation in inst.annotations:
                if annotation.kind == Decoration.BuiltIn and context.is_sound(inst):
                    _add_use(context, inst, annotation, uses, others)
    if uses:
        for owner, owned in uses.items():
            for use in owned if owner.op in VARIABLES else _NO_USES:
                _check_storage_class(use, owner)
        for pointer in context.module.globals if context.all_contents & contents.BUILT_IN else []:
            if pointer.op == op.TypePointer and context.contents(pointer.pointee) & contents.BUILT_IN:
                for use in uses.get(contents.without_arrays(pointer.pointee), []) if context.is_sound(pointer) else []:
                    _check_storage_class(use, pointer)
    for entry in context.entries:
        if context.all_contents & contents.BUILT_IN:
            _check_blocks(context, entry)
        if others:
            _check_listed(context, entry, others)
        if uses:
            _check_listed(context, entry, uses)
            for variable, user in context.used_variables(entry).items():
                for use in _uses_of(context, variable, uses):
                    use.is_used = True
                    use.is_outside_meshes = use.is_outside_meshes or entry.model != Model.MeshEXT
                    if not use.is_reported:
                        _check_stage(use, entry, variable, user)
        if context.is_vulkan and context.has(Capability.ShaderViewportMaskNV):
            _check_viewports(context, entry, uses)
    for owned in uses.values():
        for use in owned:
            if use.is_misshapen and not use.is_reported:
                is_named = any(use.owner in named for named in context.direct_uses.values())
                is_used = use.is_used or (is_named and use.kind != BuiltIn.CullPrimitiveEXT)
                report_type(use, TYPE if is_used and not passes_in_meshes(use) else LOOSE)


def _add_use(
    context: Context, inst: Inst, annotation: Annotation, uses: dict[Inst, list[Use]], others: dict[Inst, list[Use]]
) -> None:
    is_member = inst.op == op.TypeStruct and 0 <= annotation.member < len(inst.members)
    is_object = inst.op in VARIABLES or (inst.is_constant and annotation.value == BuiltIn.WorkgroupSize)
    description = DESCRIPTIONS.get(annotation.value) or VENDOR_DESCRIPTIONS.get(annotation.value)
    if annotation.value == BuiltIn.VertexId:
        context.report(ABSENT, inst, "Vulkan doesn't have VertexId", annotation=annotation, help="use VertexIndex")
    elif is_member or (is_object and annotation.member == WHOLE):
        use = Use(context, inst, annotation, description or NO_DESCRIPTION)
        if description is not None:
            check_declaration(use)
        if not use.is_reported:
            (others if description is None else uses).setdefault(inst, []).append(use)


def _uses_of(context: Context, variable: Inst, uses: dict[Inst, list[Use]]) -> list[Use]:
    if not context.is_sound(variable):
        return _NO_USES
    if context.contents(variable.data_type) & contents.BUILT_IN:
        return uses.get(contents.without_arrays(variable.data_type), _NO_USES)
    return uses.get(variable, _NO_USES) if variable.has_decoration(Decoration.BuiltIn) else _NO_USES


def _check_storage_class(use: Use, variable: Inst) -> None:
    """`variable` may also be a pointer type."""
    description = use.description
    is_input, is_output = variable.storage_class == StorageClass.Input, variable.storage_class == StorageClass.Output
    if not (is_input and description.inputs) and not (is_output and description.outputs):
        allowed = [StorageClass.Input] * bool(description.inputs) + [StorageClass.Output] * bool(description.outputs)
        vuid = _DIRECTION_VUIDS[use.kind][0] if use.kind in _DIRECTION_VUIDS else description.storage_vuid
        use.report(STORAGE, vuid, f"must be in {any_of('StorageClass', allowed)} memory", variable)
    elif use.kind in _PER_PATCH and not use.owner.has_decoration(Decoration.Patch, use.annotation.member):
        message = f"{spell('BuiltIn', use.kind)} must be decorated Patch"
        use.context.report(NEEDS, use.owner, message, annotation=use.annotation)


def _check_stage(use: Use, entry: Entry, variable: Inst, user: Inst) -> None:
    description, model = use.description, entry.model
    is_input = variable.storage_class == StorageClass.Input
    if model not in description.inputs and model not in description.outputs:
        allowed = any_of("ExecutionModel", list(dict.fromkeys(description.inputs + description.outputs)))
        use.report(STAGE, description.model_vuid, f"is only for {allowed} entry points, but {_user(entry)}", user)
    elif model not in (description.inputs if is_input else description.outputs):
        vuid = _DIRECTION_VUIDS[use.kind][0 if is_input else 1] if use.kind in _DIRECTION_VUIDS else 0
        fault = f"must be an {'output' if is_input else 'input'} where {_user(entry)}"
        is_mesh_member = use.kind == BuiltIn.PrimitiveId and model == Model.MeshEXT and use.owner is not variable
        is_unchecked = is_mesh_member or model in _UNCHECKED_DIRECTIONS.get(use.kind, [])
        use.report(LOOSE if is_unchecked else STORAGE, vuid or description.storage_vuid, fault, variable)
        if is_mesh_member:  # spirv-val takes it for an output
            _check_mesh_output(use, entry, variable)
    elif use.kind in PER_VERTEX and (model == Model.Vertex or model == Model.Fragment) and is_arrayed(use):
        use.report(TYPE, description.type_vuid, f"must be {describe(description.shape)} where {_user(entry)}", user)
    elif model == Model.MeshEXT and not is_input:
        _check_mesh_output(use, entry, variable)
    elif use.kind == BuiltIn.PrimitiveShadingRateKHR and model != Model.MeshEXT and is_arrayed(use):
        report_type(use, TYPE)
    elif _can_change(use, model):
        _check_volatile(use, entry, variable)
    elif use.kind == BuiltIn.FragDepth and Mode.DepthReplacing not in entry.modes:
        use.report(NEEDS, 4216, f"needs the execution mode DepthReplacing on `{entry.name}`", user)
    elif (use.kind == BuiltIn.Layer or use.kind == BuiltIn.ViewportIndex) and _lacks_early_layer(use, model):
        fault = f"needs the capability ShaderViewportIndexLayerEXT where {_user(entry)}"
        use.report(NEEDS, description.model_vuid + 1, fault, user)
    elif use.kind == BuiltIn.PrimitiveId and model == Model.Fragment and not _numbers_primitives(use.context):
        message = f"PrimitiveId needs the capability Geometry, Tessellation or MeshShadingEXT where {_user(entry)}"
        vuid_name = "VUID-PrimitiveId-Fragment-04333"
        use.context.report(NEEDS, use.owner, message, annotation=use.annotation, vuid=vuid_name).context = [user]


def _numbers_primitives(context: Context) -> bool:
    stages = (Capability.Geometry, Capability.Tessellation, Capability.MeshShadingEXT, Capability.MeshShadingNV)
    return any(context.has(capability) for capability in stages)


def _check_volatile(use: Use, entry: Entry, variable: Inst) -> None:
    context, fact = use.context, f"{spell('BuiltIn', use.kind)} can change while {_user(entry)}"
    if not context.has(Capability.VulkanMemoryModel):
        if not variable.has_decoration(Decoration.Volatile):
            context.report(VOLATILE, variable, f"{fact}, so it must be Volatile")
        return
    reached = set(context.call_graph.reachable_from([entry.function]))
    for pointer in [variable, *[user for user in context.users(variable) if user.op == op.AccessChain]]:
        for load in context.users(pointer):
            is_own = load.op == op.Load and load.block is not None and load.parent.function in reached
            if is_own and not (len(load.args) > 1 and load.args[1].value & MemoryAccess.Volatile):
                context.report(VOLATILE, load, f"{fact}, so the load must be Volatile", vuid="VulkanMemoryModel-04679")


def _can_change(use: Use, model: int) -> bool:
    if model not in models.RAY_TRACING or model == Model.AnyHitKHR:
        return False
    return use.kind in _REPACKED or (use.kind == BuiltIn.RayTmaxKHR and model == Model.IntersectionKHR)


def _user(entry: Entry) -> str:
    return f"the {spell('ExecutionModel', entry.model)} entry point `{entry.name}` uses it"


def _lacks_early_layer(use: Use, model: int) -> bool:
    own = Capability.ShaderLayer if use.kind == BuiltIn.Layer else Capability.ShaderViewportIndex
    is_early = model == Model.Vertex or model == Model.TessellationEvaluation
    return is_early and not use.context.has(own) and not use.context.has(Capability.ShaderViewportIndexLayerEXT)


def _check_blocks(context: Context, entry: Entry) -> None:
    first: dict[int, Inst] = {}
    for variable in entry.interface:
        storage_class = variable.storage_class
        is_shared = storage_class == StorageClass.Input or storage_class == StorageClass.Output
        if not context.is_sound(variable) or not contents.has_built_in_members(variable.data_type):
            continue
        if not variable.data_type.has_decoration(Decoration.Block):
            message = f"{quoted(variable.data_type)} has built-in members, so it must be a Block"
            context.report(LOCATION, variable, message, vuid="Location-04919", help="decorate the struct with Block")
        elif is_shared and first.setdefault(storage_class, variable) is not variable:
            message = f"`{entry.name}` has two {spell('StorageClass', storage_class)} blocks of built-ins"
            context.report(REPEATED, variable, message, vuid=NO_VUID)


def _check_listed(context: Context, entry: Entry, uses: dict[Inst, list[Use]]) -> None:
    first: dict[int, Use] = {}
    listed = context.module.fresh_mark()
    for variable in entry.interface:
        is_input = variable.storage_class == StorageClass.Input
        is_of_stage = is_input or variable.storage_class == StorageClass.Output
        for use in _uses_of(context, variable, uses) if is_of_stage else _NO_USES:
            use.is_in_array = use.is_in_array or (use.owner is not variable and variable.data_type.is_array)
            earlier = first.setdefault(2 * use.kind + (1 if is_input else 0), use)
            if earlier is not use or (variable.mark == listed and context.version < VERSION_1_4):
                message = (
                    f"`{entry.name}` has {spell('BuiltIn', use.kind)} twice as an {'input' if is_input else 'output'}"
                )
                vuid = "OpEntryPoint-09658" if is_input else "OpEntryPoint-09659"
                # spirv-val doesn't look into arrays of blocks.
                is_hidden = use.is_in_array or earlier.is_in_array
                context.report(LOOSE if is_hidden else REPEATED, variable, message, vuid=vuid).context = [earlier.owner]
        variable.mark = listed


def _check_viewports(context: Context, entry: Entry, uses: dict[Inst, list[Use]]) -> None:
    variables = list(context.used_variables(entry))
    # A block declares its members whether or not they are used.
    whole = [use.kind for variable in variables for use in uses.get(variable, [])]
    kinds = [use.kind for variable in variables for use in _uses_of(context, variable, uses)]
    if BuiltIn.ViewportMaskNV in whole and BuiltIn.ViewportIndex in whole:
        message = f"`{entry.name}` uses both ViewportMaskNV and ViewportIndex"
        context.report(VIEWPORT, entry.inst, message, vuid="ViewportMaskNV-04674")
    for variable in variables:
        if not variable.has_decoration(Decoration.ViewportRelativeNV):
            continue
        is_layer = variable.decoration_value(Decoration.BuiltIn) == BuiltIn.Layer
        if not is_layer or entry.model == Model.TessellationControl or entry.model == Model.Fragment:
            context.report(VIEWPORT, variable, "ViewportRelativeNV is only for Layer, in a stage that can write it")
        elif BuiltIn.ViewportMaskNV not in kinds and BuiltIn.ViewportIndex not in kinds:
            message = f"{quoted(variable)} is relative to the viewport, but `{entry.name}` sets none"
            context.report(VIEWPORT, variable, message, vuid="ViewportRelativeNV-04673")


def _check_mesh_output(use: Use, entry: Entry, variable: Inst) -> None:
    member = use.annotation.member
    if use.kind in _TOPOLOGIES:
        size_vuid = use.description.model_vuid + 5
        if _TOPOLOGIES[use.kind] not in entry.modes:
            fault = f"needs the execution mode {spell('ExecutionMode', _TOPOLOGIES[use.kind])}"
            use.report(NEEDS, use.description.model_vuid + 1, fault)
    elif use.kind in PER_PRIMITIVE:
        decoration_vuid, variable_vuid, member_vuid = PER_PRIMITIVE[use.kind]
        size_vuid = variable_vuid if member == WHOLE else member_vuid
        if member != WHOLE and not contents.is_block(use.owner):
            use.report(TYPE, use.description.type_vuid, "must be in a struct that is decorated Block")
        elif not any(each.kind == Decoration.PerPrimitiveEXT for each in use.owner.annotations + variable.annotations):
            use.report(NEEDS, decoration_vuid, "must be decorated PerPrimitiveEXT in a mesh shader")
    else:
        return
    count = entry.modes.get(Mode.OutputPrimitivesEXT)
    if variable.data_type.op != op.TypeArray:
        use.report(TYPE, size_vuid, "must be in an array over the primitives", variable)
    elif use.kind in _TOPOLOGIES and variable.data_type.part_count < 0:
        return  # the length is specialized
    elif count is not None and variable.data_type.part_count != count.args[2].value:
        use.report(NEEDS, size_vuid, f"must have {count.args[2].value} elements, as OutputPrimitivesEXT says", variable)


FAMILY.after(_check_built_ins)
