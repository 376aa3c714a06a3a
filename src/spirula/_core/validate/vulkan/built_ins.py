"""Built-in variables: their types, storage classes and stages."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Capability, Decoration, MemoryAccess, StorageClass, op
from spirula._core.grammar import ExecutionMode as Mode
from spirula._core.grammar import ExecutionModel as Model
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.semantics import contents
from spirula._core.validate.engine import models
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.engine.wording import any_of
from spirula._core.validate.vulkan.built_in_table import (
    ANY_LENGTH,
    DESCRIPTIONS,
    NO_ARRAY,
    VENDOR_DESCRIPTIONS,
    BuiltInType,
    Description,
)
from spirula._core.validate.vulkan.interfaces import LOCATION

FAMILY: Final[Family] = Family("Vulkan: built-ins")
_ABSENT: Final = FAMILY.rule("built-in-environment", "Vulkan has the built-in.", "BuiltIn-04668")
_TYPE: Final = FAMILY.rule(
    "built-in-type", "A built-in has the type that Vulkan gives it.", help="declare it with that type"
)
_STORAGE: Final = FAMILY.rule(
    "built-in-storage-class",
    "A built-in is an input or an output, as its stage requires.",
    help="declare it in the direction that this stage has it",
)
_STAGE: Final = FAMILY.rule(
    "built-in-stage",
    "A built-in is used only in the stages that have it.",
    help="use it in one of those stages, and pass the value on through an output",
)
_NEEDS: Final = FAMILY.rule(
    "built-in-companion",
    "A built-in comes with the execution mode, capability, decoration or array size that it needs.",
    "TessLevelInner-10880",
)
_REPEATED: Final = FAMILY.rule(
    "built-in-repeated",
    "An entry point has each built-in at most once as an input and once as an output, and one block of each.",
    "OpEntryPoint-09658 OpEntryPoint-09659",
    spoils=False,
    help="use one variable for both",
)
_VOLATILE: Final = FAMILY.rule(
    "built-in-volatile",
    "In ray tracing stages, the built-ins that can change are Volatile, or in the Vulkan memory model their loads are.",
    "VulkanMemoryModel-04678 VulkanMemoryModel-04679",
    spec_only=True,
    fixable=True,
)
_LOOSE: Final = FAMILY.rule(
    "built-in-detail",
    "Vendor built-ins, and unused ones, also have their types, storage classes and stages. Those in an array of "
    "blocks aren't repeated.",
    spec_only=True,
)
_VIEWPORT: Final = FAMILY.rule(
    "viewport-mask",
    "ViewportRelativeNV is on Layer, beside ViewportIndex or ViewportMaskNV, and those two exclude each other.",
    "ViewportRelativeNV-04672 ViewportRelativeNV-04673 ViewportMaskNV-04674",
    spec_only=True,
)

_PER_VERTEX: Final = [BuiltIn.Position, BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance]
_SUBGROUP_MASKS: Final = [
    BuiltIn.SubgroupEqMask, BuiltIn.SubgroupGeMask, BuiltIn.SubgroupGtMask, BuiltIn.SubgroupLeMask,
    BuiltIn.SubgroupLtMask,
]  # fmt: skip
_REPACKED: Final = _SUBGROUP_MASKS + [
    BuiltIn.SubgroupSize,
    BuiltIn.SubgroupLocalInvocationId,
    BuiltIn.SMIDNV,
    BuiltIn.WarpIDNV,
]
_PER_PATCH: Final = [BuiltIn.TessLevelInner, BuiltIn.TessLevelOuter]
# The VUIDs for a mesh shader: that it is PerPrimitiveEXT, and the size of its array as a variable and as a member.
_PER_PRIMITIVE: Final = {
    BuiltIn.PrimitiveId: (7040, 10596, 10597),
    BuiltIn.Layer: (7039, 10593, 10594),
    BuiltIn.ViewportIndex: (7060, 10602, 10603),
    BuiltIn.PrimitiveShadingRateKHR: (7059, 10599, 10600),
    BuiltIn.CullPrimitiveEXT: (7038, 10589, 10590),
}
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
_SCALAR_NAMES: Final = {op.TypeBool: "Boolean", op.TypeInt: "32-bit integer", op.TypeFloat: "32-bit float"}


@final
class _Use:
    """A built-in decoration on `owner`, which is a variable or constant, or a struct that a variable holds."""

    def __init__(self, context: Context, owner: Inst, annotation: Annotation, description: Description) -> None:
        self.context = context
        self.owner = owner
        self.annotation = annotation
        self.description = description
        self.kind = annotation.value
        self.is_misshapen = False
        self.is_in_array = False  # of blocks
        self.is_used = False
        self.is_reported = False

    def report(self, rule: Rule, vuid: int, fault: str, related: Inst | None = None) -> None:
        name = spell("BuiltIn", self.kind)
        rule = _LOOSE if self.kind in VENDOR_DESCRIPTIONS else rule
        self.is_reported = self.is_reported or rule is not _LOOSE
        problem = self.context.report(
            rule,
            self.owner,
            f"{name} {fault}",
            annotation=self.annotation,
            vuid=f"VUID-{name}-{name}-{vuid:05}" if vuid else NO_VUID,
        )
        if related is not None and related is not self.owner:
            problem.context = [related]

    @property
    def data_type(self) -> Inst:
        if self.annotation.member != WHOLE:
            return self.owner.members[self.annotation.member]
        return self.owner.data_type if self.owner.op in VARIABLES else self.owner.type


_NO_USES: Final[list[_Use]] = []


def _has_shape(data_type: Inst, shape: BuiltInType) -> bool:
    if shape.length != NO_ARRAY:
        if data_type.op != op.TypeArray or (shape.length != ANY_LENGTH and data_type.part_count != shape.length):
            return False
        data_type = data_type.element
    if shape.columns:
        if data_type.op != op.TypeMatrix or data_type.part_count != shape.columns:
            return False
        data_type = data_type.element
    scalar = data_type.scalar
    return (
        data_type.lanes == shape.lanes
        and scalar.op == shape.scalar
        and (scalar.op == op.TypeBool or scalar.width == 32)
    )


def _describe(shape: BuiltInType) -> str:
    scalar = _SCALAR_NAMES[shape.scalar]
    element = scalar if shape.lanes == 1 else f"{shape.lanes}-component {scalar} vector"
    if shape.length != NO_ARRAY:
        return f"an array of {'' if shape.length == ANY_LENGTH else f'{shape.length} '}{element}s"
    return f"a matrix of {shape.columns} {element}s" if shape.columns else f"a {element}"


def _check_built_ins(context: Context) -> None:
    uses: dict[Inst, list[_Use]] = {}
    if context.is_vulkan:
        for inst in context.decorated:
            for annotation in inst.annotations:
                if annotation.kind == Decoration.BuiltIn and context.is_sound(inst):
                    _add_use(context, inst, annotation, uses)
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
        if uses:
            _check_listed(context, entry, uses)
            for variable, user in context.used_variables(entry).items():
                for use in _uses_of(context, variable, uses):
                    use.is_used = True
                    if not use.is_reported:
                        _check_stage(use, entry, variable, user)
        if context.is_vulkan and context.has(Capability.ShaderViewportMaskNV):
            _check_viewports(context, entry, uses)
    for owned in uses.values():
        for use in owned:
            if use.is_misshapen and not use.is_reported:
                is_named = any(use.owner in named for named in context.direct_uses.values())
                is_used = use.is_used or (is_named and use.kind != BuiltIn.CullPrimitiveEXT)
                _report_type(use, _TYPE if is_used else _LOOSE)


def _add_use(context: Context, inst: Inst, annotation: Annotation, uses: dict[Inst, list[_Use]]) -> None:
    is_member = inst.op == op.TypeStruct and 0 <= annotation.member < len(inst.members)
    is_object = inst.op in VARIABLES or (inst.is_constant and annotation.value == BuiltIn.WorkgroupSize)
    description = DESCRIPTIONS.get(annotation.value) or VENDOR_DESCRIPTIONS.get(annotation.value)
    if annotation.value == BuiltIn.VertexId:
        context.report(_ABSENT, inst, "Vulkan doesn't have VertexId", annotation=annotation, help="use VertexIndex")
    elif description is not None and (is_member or (is_object and annotation.member == WHOLE)):
        use = _Use(context, inst, annotation, description)
        _check_declaration(use)
        if not use.is_reported:
            uses.setdefault(inst, []).append(use)


def _check_declaration(use: _Use) -> None:
    if use.annotation.member != WHOLE and (use.kind == BuiltIn.WorkgroupSize or use.kind in _SUBGROUP_MASKS):
        use.report(_TYPE, 0, "can't be a member of a struct")
    elif not _has_shape(use.data_type, use.description.shape) and not _is_arrayed(use):
        is_array = use.data_type.op == op.TypeArray and use.kind != BuiltIn.PrimitiveShadingRateKHR
        if is_array and use.kind in _PER_PRIMITIVE and _has_shape(use.data_type.element, use.description.shape):
            _report_type(use, _LOOSE)  # spirv-val looks through an array even in a member
            return
        if use.kind == BuiltIn.FragStencilRefEXT and use.data_type.op == op.TypeInt:
            _report_type(use, _LOOSE)  # spirv-val takes any width
            return
        # spirv-val judges the type of one that may be arrayed only where it is used.
        use.is_misshapen = use.kind in _PER_VERTEX or use.kind in _PER_PRIMITIVE
        if not use.is_misshapen:
            _report_type(use, _TYPE)


def _report_type(use: _Use, rule: Rule) -> None:
    description = use.description
    use.report(rule, description.type_vuid, f"must be {_describe(description.shape)}, not a {quoted(use.data_type)}")


def _is_arrayed(use: _Use) -> bool:
    """Whether it is a variable with one of the built-in for each vertex or primitive."""
    if use.annotation.member != WHOLE or not (use.kind in _PER_VERTEX or use.kind in _PER_PRIMITIVE):
        return False
    return use.data_type.op == op.TypeArray and _has_shape(use.data_type.element, use.description.shape)


def _uses_of(context: Context, variable: Inst, uses: dict[Inst, list[_Use]]) -> list[_Use]:
    if not context.is_sound(variable):
        return _NO_USES
    if context.contents(variable.data_type) & contents.BUILT_IN:
        return uses.get(contents.without_arrays(variable.data_type), _NO_USES)
    return uses.get(variable, _NO_USES) if variable.has_decoration(Decoration.BuiltIn) else _NO_USES


def _check_storage_class(use: _Use, variable: Inst) -> None:
    """`variable` may also be a pointer type."""
    description = use.description
    is_input, is_output = variable.storage_class == StorageClass.Input, variable.storage_class == StorageClass.Output
    if not (is_input and description.inputs) and not (is_output and description.outputs):
        allowed = [StorageClass.Input] * bool(description.inputs) + [StorageClass.Output] * bool(description.outputs)
        vuid = _DIRECTION_VUIDS[use.kind][0] if use.kind in _DIRECTION_VUIDS else description.storage_vuid
        use.report(_STORAGE, vuid, f"must be in {any_of('StorageClass', allowed)} memory", variable)
    elif use.kind in _PER_PATCH and not use.owner.has_decoration(Decoration.Patch, use.annotation.member):
        message = f"{spell('BuiltIn', use.kind)} must be decorated Patch"
        use.context.report(_NEEDS, use.owner, message, annotation=use.annotation)


def _check_stage(use: _Use, entry: Entry, variable: Inst, user: Inst) -> None:
    description, model = use.description, entry.model
    is_input = variable.storage_class == StorageClass.Input
    if model not in description.inputs and model not in description.outputs:
        allowed = any_of("ExecutionModel", list(dict.fromkeys(description.inputs + description.outputs)))
        use.report(_STAGE, description.model_vuid, f"is only for {allowed} entry points, but {_user(entry)}", user)
    elif model not in (description.inputs if is_input else description.outputs):
        vuid = _DIRECTION_VUIDS[use.kind][0 if is_input else 1] if use.kind in _DIRECTION_VUIDS else 0
        fault = f"must be an {'output' if is_input else 'input'} where {_user(entry)}"
        is_unchecked = model in _UNCHECKED_DIRECTIONS.get(use.kind, [])
        use.report(_LOOSE if is_unchecked else _STORAGE, vuid or description.storage_vuid, fault, variable)
    elif use.kind in _PER_VERTEX and (model == Model.Vertex or model == Model.Fragment) and _is_arrayed(use):
        use.report(_TYPE, description.type_vuid, f"must be {_describe(description.shape)} where {_user(entry)}", user)
    elif model == Model.MeshEXT and not is_input:
        _check_mesh_output(use, entry, variable)
    elif use.kind == BuiltIn.PrimitiveShadingRateKHR and model != Model.MeshEXT and _is_arrayed(use):
        _report_type(use, _TYPE)
    elif _can_change(use, model):
        _check_volatile(use, entry, variable)
    elif use.kind == BuiltIn.FragDepth and Mode.DepthReplacing not in entry.modes:
        use.report(_NEEDS, 4216, f"needs the execution mode DepthReplacing on `{entry.name}`", user)
    elif (use.kind == BuiltIn.Layer or use.kind == BuiltIn.ViewportIndex) and _lacks_early_layer(use, model):
        fault = f"needs the capability ShaderViewportIndexLayerEXT where {_user(entry)}"
        use.report(_NEEDS, description.model_vuid + 1, fault, user)
    elif use.kind == BuiltIn.PrimitiveId and model == Model.Fragment and not _numbers_primitives(use.context):
        message = f"PrimitiveId needs the capability Geometry, Tessellation or MeshShadingEXT where {_user(entry)}"
        vuid_name = "VUID-PrimitiveId-Fragment-04333"
        use.context.report(_NEEDS, use.owner, message, annotation=use.annotation, vuid=vuid_name).context = [user]


def _numbers_primitives(context: Context) -> bool:
    stages = (Capability.Geometry, Capability.Tessellation, Capability.MeshShadingEXT, Capability.MeshShadingNV)
    return any(context.has(capability) for capability in stages)


def _check_volatile(use: _Use, entry: Entry, variable: Inst) -> None:
    context, fact = use.context, f"{spell('BuiltIn', use.kind)} can change while {_user(entry)}"
    if not context.has(Capability.VulkanMemoryModel):
        if not variable.has_decoration(Decoration.Volatile):
            context.report(_VOLATILE, variable, f"{fact}, so it must be Volatile")
        return
    reached = set(context.call_graph.reachable_from([entry.function]))
    for pointer in [variable, *[user for user in context.users(variable) if user.op == op.AccessChain]]:
        for load in context.users(pointer):
            is_own = load.op == op.Load and load.block is not None and load.parent.function in reached
            if is_own and not (len(load.args) > 1 and load.args[1].value & MemoryAccess.Volatile):
                context.report(_VOLATILE, load, f"{fact}, so the load must be Volatile", vuid="VulkanMemoryModel-04679")


def _can_change(use: _Use, model: int) -> bool:
    if model not in models.RAY_TRACING or model == Model.AnyHitKHR:
        return False
    return use.kind in _REPACKED or (use.kind == BuiltIn.RayTmaxKHR and model == Model.IntersectionKHR)


def _user(entry: Entry) -> str:
    return f"the {spell('ExecutionModel', entry.model)} entry point `{entry.name}` uses it"


def _lacks_early_layer(use: _Use, model: int) -> bool:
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
            context.report(_REPEATED, variable, message, vuid=NO_VUID)


def _check_listed(context: Context, entry: Entry, uses: dict[Inst, list[_Use]]) -> None:
    first: dict[int, _Use] = {}
    listed = context.module.fresh_mark()
    for variable in entry.interface:
        is_input = variable.storage_class == StorageClass.Input
        for use in _uses_of(context, variable, uses):
            use.is_in_array = use.is_in_array or (use.owner is not variable and variable.data_type.is_array)
            earlier = first.setdefault(2 * use.kind + (1 if is_input else 0), use)
            if earlier is not use or (variable.mark == listed and context.version < VERSION_1_4):
                message = (
                    f"`{entry.name}` has {spell('BuiltIn', use.kind)} twice as an {'input' if is_input else 'output'}"
                )
                vuid = "OpEntryPoint-09658" if is_input else "OpEntryPoint-09659"
                # spirv-val doesn't look into arrays of blocks.
                is_hidden = use.is_in_array or earlier.is_in_array
                context.report(_LOOSE if is_hidden else _REPEATED, variable, message, vuid=vuid).context = [
                    earlier.owner
                ]
        variable.mark = listed


def _check_viewports(context: Context, entry: Entry, uses: dict[Inst, list[_Use]]) -> None:
    variables = list(context.used_variables(entry))
    # A block declares its members whether or not they are used.
    whole = [use.kind for variable in variables for use in uses.get(variable, [])]
    kinds = [use.kind for variable in variables for use in _uses_of(context, variable, uses)]
    if BuiltIn.ViewportMaskNV in whole and BuiltIn.ViewportIndex in whole:
        message = f"`{entry.name}` uses both ViewportMaskNV and ViewportIndex"
        context.report(_VIEWPORT, entry.inst, message, vuid="ViewportMaskNV-04674")
    for variable in variables:
        if not variable.has_decoration(Decoration.ViewportRelativeNV):
            continue
        is_layer = variable.decoration_value(Decoration.BuiltIn) == BuiltIn.Layer
        if not is_layer or entry.model == Model.TessellationControl or entry.model == Model.Fragment:
            context.report(_VIEWPORT, variable, "ViewportRelativeNV is only for Layer, in a stage that can write it")
        elif BuiltIn.ViewportMaskNV not in kinds and BuiltIn.ViewportIndex not in kinds:
            message = f"{quoted(variable)} is relative to the viewport, but `{entry.name}` sets none"
            context.report(_VIEWPORT, variable, message, vuid="ViewportRelativeNV-04673")


def _check_mesh_output(use: _Use, entry: Entry, variable: Inst) -> None:
    member = use.annotation.member
    if use.kind in _TOPOLOGIES:
        size_vuid = use.description.model_vuid + 5
        if _TOPOLOGIES[use.kind] not in entry.modes:
            fault = f"needs the execution mode {spell('ExecutionMode', _TOPOLOGIES[use.kind])}"
            use.report(_NEEDS, use.description.model_vuid + 1, fault)
    elif use.kind in _PER_PRIMITIVE:
        decoration_vuid, variable_vuid, member_vuid = _PER_PRIMITIVE[use.kind]
        size_vuid = variable_vuid if member == WHOLE else member_vuid
        if member != WHOLE and not contents.is_block(use.owner):
            use.report(_TYPE, use.description.type_vuid, "must be in a struct that is decorated Block")
        elif not any(each.kind == Decoration.PerPrimitiveEXT for each in use.owner.annotations + variable.annotations):
            use.report(_NEEDS, decoration_vuid, "must be decorated PerPrimitiveEXT in a mesh shader")
    else:
        return
    count = entry.modes.get(Mode.OutputPrimitivesEXT)
    if variable.data_type.op != op.TypeArray:
        use.report(_TYPE, size_vuid, "must be in an array over the primitives", variable)
    elif use.kind in _TOPOLOGIES and variable.data_type.part_count < 0:
        return  # the length is specialized
    elif count is not None and variable.data_type.part_count != count.args[2].value:
        use.report(
            _NEEDS, size_vuid, f"must have {count.args[2].value} elements, as OutputPrimitivesEXT says", variable
        )


FAMILY.after(_check_built_ins)
