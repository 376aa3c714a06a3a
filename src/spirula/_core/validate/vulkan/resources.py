"""The decorations that tie variables to descriptors, push constants and the stages before and after."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, Dim, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Annotation, Inst
from spirula._core.semantics import contents
from spirula._core.semantics.images import ImageType
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, STAGE_CLASSES
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.engine.wording import any_of
from spirula._core.validate.module.decorations import BY_GROUP

FAMILY: Final[Family] = Family("Vulkan: resources")
_STORAGE: Final = FAMILY.rule(
    "decoration-storage-class",
    "A decoration is on a variable of a storage class where it has a meaning.",
    "DescriptorSet-06491 Location-06672 InputAttachmentIndex-06678 Flat-04670 PerVertexKHR-06777 Invariant-04677",
    help="remove the decoration, or change the variable's storage class",
)
_GLSL_LAYOUT: Final = FAMILY.rule(
    "glsl-layout", "GLSLShared and GLSLPacked aren't used.", "GLSLShared-04669", help="use std140 or std430"
)
_BINDING: Final = FAMILY.rule(
    "missing-binding",
    "A descriptor has a DescriptorSet and a Binding.",
    "UniformConstant-06677",
    help="give it a set and a binding in the shader's source",
    spoils=False,
)
_BLOCK: Final = FAMILY.rule(
    "missing-block",
    "A buffer or push constant is a struct decorated Block.",
    "PushConstant-06675 Uniform-06676",
    help="wrap the data in a struct, and decorate that with Block",
)
_OUTER_BLOCK: Final = FAMILY.rule(
    "missing-outer-block", "Block is on a buffer's outermost struct, not on one inside it.", spec_only=True
)
_TILE_ATTACHMENT: Final = FAMILY.rule(
    "tile-attachment",
    "A tile attachment is a 2D image with a set and a binding.",
    "OpTypeImage-10693 TileAttachmentQCOM-10695",
)
_NESTED_TILE_ATTACHMENT: Final = FAMILY.rule(
    "tile-attachment-nested", "`tile-attachment` also holds for sampled images and arrays.", spec_only=True
)
_ONLY_ONE: Final = FAMILY.rule(
    "one-per-entry-point",
    "An entry point has one push-constant block, task or incoming payload, hit attribute and incoming callable data.",
    "OpEntryPoint-06674 OpVariable-06673 IncomingRayPayloadKHR-04700 HitAttributeKHR-04702 "
    "IncomingCallableDataKHR-04706",
    spoils=False,
    help="merge the variables into one",
)
_WORKGROUP: Final = FAMILY.rule(
    "workgroup-blocks",
    "With the capability, an entry point's Workgroup variables may all be blocks, which are Aliased if several. "
    "In a shader, an untyped one is a block.",
    spoils=False,
    help="make every shared variable an Aliased block and declare the capability, or make none a block",
)
_UNTYPED_WORKGROUP: Final = FAMILY.rule(
    "workgroup-blocks-untyped", "`workgroup-blocks` also holds for untyped variables.", spec_only=True
)
_DYNAMIC_INDEX: Final = FAMILY.rule(
    "dynamic-descriptor-index",
    "An array of descriptors is indexed by a variable only with the capability for its kind. Each function's first "
    "access is checked. Front ends leave these out, so without `--strict` one is asked only of a module that declares "
    "another of the same Vulkan version.",
    "UniformBufferArrayDynamicIndexing-10127 SampledImageArrayDynamicIndexing-10128 "
    "StorageBufferArrayDynamicIndexing-10129 StorageImageArrayDynamicIndexing-10130 "
    "InputAttachmentArrayDynamicIndexing-10131 UniformTexelBufferArrayDynamicIndexing-10132 "
    "StorageTexelBufferArrayDynamicIndexing-10133",
    spec_only=True,
)

# In the order of that rule's VUIDs.
_DESCRIPTOR_KINDS: Final = [
    "UniformBuffer", "SampledImage", "StorageBuffer", "StorageImage", "InputAttachment", "UniformTexelBuffer",
    "StorageTexelBuffer",
]  # fmt: skip
_INDEXING: Final = ["ArrayDynamicIndexing", "ArrayNonUniformIndexing"]
_LOCATED: Final = [
    StorageClass.Input, StorageClass.Output, StorageClass.RayPayloadKHR, StorageClass.IncomingRayPayloadKHR,
    StorageClass.HitAttributeKHR, StorageClass.CallableDataKHR, StorageClass.IncomingCallableDataKHR,
    StorageClass.ShaderRecordBufferKHR, StorageClass.HitObjectAttributeNV, StorageClass.HitObjectAttributeEXT,
    StorageClass.TileImageEXT,
]  # fmt: skip
_BOUND: Final = (DESCRIPTOR_CLASSES + [StorageClass.TileAttachmentQCOM], "DescriptorSet-06491")
_INTERPOLATED: Final = (STAGE_CLASSES, "Flat-04670")
_STORAGE_CLASSES: Final = {
    Decoration.DescriptorSet: _BOUND,
    Decoration.Binding: _BOUND,
    Decoration.Location: (_LOCATED, "Location-06672"),
    Decoration.Index: ([StorageClass.Output], NO_VUID),
    Decoration.InputAttachmentIndex: ([StorageClass.UniformConstant], "InputAttachmentIndex-06678"),
    Decoration.Flat: _INTERPOLATED,
    Decoration.NoPerspective: _INTERPOLATED,
    Decoration.Centroid: _INTERPOLATED,
    Decoration.Sample: _INTERPOLATED,
    Decoration.PerVertexKHR: ([StorageClass.Input], "PerVertexKHR-06777"),
    Decoration.Invariant: (STAGE_CLASSES, "Invariant-04677"),
}
_OF_PARAMETERS: Final = {
    Decoration.Component: (_LOCATED, "Location-06672"),
    **dict.fromkeys([Decoration.Flat, Decoration.NoPerspective, Decoration.Centroid, Decoration.Sample], _INTERPOLATED),
}
_LISTED_ONCE: Final = {
    StorageClass.PushConstant: "OpVariable-06673",
    StorageClass.IncomingRayPayloadKHR: "IncomingRayPayloadKHR-04700",
    StorageClass.TaskPayloadWorkgroupEXT: NO_VUID,
    StorageClass.HitAttributeKHR: "HitAttributeKHR-04702",
    StorageClass.IncomingCallableDataKHR: "IncomingCallableDataKHR-04706",
}


def _check_resources(context: Context) -> None:
    if any(variable.storage_class == StorageClass.Workgroup for variable in context.variables):
        for entry in context.entries:
            _check_workgroup_blocks(context, entry)
    if context.has(Capability.TileShadingQCOM):
        for variable in context.variables:
            if variable.storage_class == StorageClass.TileAttachmentQCOM and context.is_sound(variable):
                _check_tile_attachment(context, variable)
    if context.is_vulkan or context.has(Capability.MeshShadingEXT):
        for entry in context.entries:
            _check_single_variables(context, entry)
    if not context.is_vulkan:
        return
    for inst in context.decorated + context.module.decoration_groups:
        if inst.op == op.TypeStruct or inst.op == op.DecorationGroup:
            for annotation in inst.annotations:
                if annotation.kind == Decoration.GLSLShared or annotation.kind == Decoration.GLSLPacked:
                    context.report(_GLSL_LAYOUT, inst, "Vulkan takes only explicit layouts", annotation=annotation)
        elif (inst.op in VARIABLES or inst.op == op.FunctionParameter) and context.is_sound(inst):
            for annotation in inst.annotations:
                _check_storage_class(context, inst, annotation)
    for variable in context.variables:
        if context.is_sound(variable):
            _check_variable(context, variable)


def _check_storage_class(context: Context, variable: Inst, annotation: Annotation) -> None:
    """`variable` may also be a parameter."""
    table = _OF_PARAMETERS if variable.op == op.FunctionParameter else _STORAGE_CLASSES
    rule_of_kind = table.get(annotation.kind)
    if rule_of_kind is not None and variable.type.is_pointer:
        allowed, vuid = rule_of_kind
        if variable.type.storage_class not in allowed:
            message = f"{spell('Decoration', annotation.kind)} is only for {any_of('StorageClass', allowed)} variables"
            rule = BY_GROUP if annotation in context.module.grouped else _STORAGE
            context.report(rule, variable, message, annotation=annotation, vuid=vuid)


def _check_variable(context: Context, variable: Inst) -> None:
    storage_class = variable.storage_class
    if storage_class in STAGE_CLASSES:
        return
    if context.contents(variable.data_type) & contents.INVARIANT and _has_invariant_member(variable.data_type):
        message = f"{quoted(variable)} has an Invariant member, but is no input or output"
        context.report(_STORAGE, variable, message, vuid="Invariant-04677")
    if storage_class in DESCRIPTOR_CLASSES and not contents.is_heap(variable):
        for kind in (Decoration.DescriptorSet, Decoration.Binding):
            if not variable.has_decoration(kind) and not _may_be_unbound(context, variable):
                context.report(_BINDING, variable, f"{quoted(variable)} has no {spell('Decoration', kind)}")
                break
        if variable.data_type.is_array:
            _check_indexing(context, variable)
    is_uniform = storage_class == StorageClass.Uniform
    if is_uniform or storage_class == StorageClass.StorageBuffer or storage_class == StorageClass.PushConstant:
        struct = contents.without_arrays(variable.data_type)
        is_block = contents.is_block(struct) if is_uniform else struct.has_decoration(Decoration.Block)
        if struct.op == op.TypeStruct and not is_block:
            message = f"{quoted(variable)} is a buffer or push constant, but {quoted(struct)} isn't a Block"
            rule = (
                _OUTER_BLOCK if context.contents(struct) & contents.BLOCK and not contents.is_block(struct) else _BLOCK
            )
            context.report(rule, variable, message, vuid="Uniform-06676" if is_uniform else "")


def _may_be_unbound(context: Context, variable: Inst) -> bool:
    is_used = any(variable in context.used_variables(entry) for entry in context.entries)
    return context.target.before_hlsl_legalization and not is_used


def _descriptor_kind(variable: Inst) -> str:
    """As the capabilities name it; empty for one that needs none."""
    held = contents.without_arrays(variable.data_type)
    if held.op == op.TypeStruct:
        is_uniform = variable.storage_class == StorageClass.Uniform and held.has_decoration(Decoration.Block)
        return "UniformBuffer" if is_uniform else "StorageBuffer"
    image = held.element if held.op == op.TypeSampledImage else held
    if image.op != op.TypeImage:
        return "SampledImage" if held.op == op.TypeSampler else ""
    dim, is_storage = ImageType(image).dim, ImageType(image).is_storage
    if dim == Dim.Buffer:
        return "StorageTexelBuffer" if is_storage else "UniformTexelBuffer"
    return "InputAttachment" if dim == Dim.SubpassData else "StorageImage" if is_storage else "SampledImage"


def _check_indexing(context: Context, variable: Inst) -> None:
    """Only each function's first use is looked at, which saves a walk over the module."""
    for uses in context.direct_uses.values():
        chain = uses.get(variable)
        if chain is not None and chain.op in ACCESS_CHAINS and len(chain.args) > 1 and not chain.args[1].is_constant:
            kind = _descriptor_kind(variable)
            needed = kind + "ArrayDynamicIndexing"
            is_declared = not kind or any(context.has(getattr(Capability, kind + each)) for each in _INDEXING)
            if not is_declared and _is_asked_for(context, kind):
                message = f"{quoted(variable)} is indexed by a variable, which needs the capability {needed}"
                vuid = f"{needed}-{10127 + _DESCRIPTOR_KINDS.index(kind)}"
                context.report(_DYNAMIC_INDEX, chain, message, 1, vuid=vuid, help=f"add `OpCapability {needed}`")
            return


def _is_asked_for(context: Context, kind: str) -> bool:
    """DXC declares none of these, and glslang none of Vulkan 1.0's four. An author could do nothing about that."""
    siblings = _DESCRIPTOR_KINDS[:4] if kind in _DESCRIPTOR_KINDS[:4] else _DESCRIPTOR_KINDS[4:]
    declares_one = any(context.has(getattr(Capability, each + "ArrayDynamicIndexing")) for each in siblings)
    return declares_one or context.target.strict


def _check_tile_attachment(context: Context, variable: Inst) -> None:
    image = contents.without_arrays(variable.data_type)
    image = image.element if image.op == op.TypeSampledImage else image
    if image.op == op.TypeImage and ImageType(image).dim != Dim._2D:
        rule = _TILE_ATTACHMENT if variable.data_type.op == op.TypeImage else _NESTED_TILE_ATTACHMENT
        context.report(rule, variable, f"the tile attachment {quoted(variable)} isn't a 2D image")
    elif not variable.has_decoration(Decoration.DescriptorSet) or not variable.has_decoration(Decoration.Binding):
        message = f"{quoted(variable)} needs a DescriptorSet and a Binding"
        context.report(_TILE_ATTACHMENT, variable, message, vuid="TileAttachmentQCOM-10695")


def _has_invariant_member(data_type: Inst) -> bool:
    return any(annotation.kind == Decoration.Invariant for annotation in data_type.annotations)


def _check_single_variables(context: Context, entry: Entry) -> None:
    has_banks = context.has(Capability.PushConstantBanksNV)
    first: dict[int, Inst] = {}
    for variable in entry.interface:
        storage_class = variable.storage_class
        if storage_class == StorageClass.Input or storage_class == StorageClass.Output:
            continue
        is_single = storage_class in _LISTED_ONCE and not (has_banks and storage_class == StorageClass.PushConstant)
        applies = context.is_vulkan or storage_class == StorageClass.TaskPayloadWorkgroupEXT
        if is_single and applies and first.setdefault(storage_class, variable) is not variable:
            _report_second(context, entry, "lists", first[storage_class], variable, _LISTED_ONCE[storage_class])
            return
    if has_banks or not context.is_vulkan:
        return
    used: Inst | None = None
    for variable in context.used_variables(entry):
        if variable.storage_class == StorageClass.PushConstant:
            if used is not None:
                _report_second(context, entry, "uses", used, variable, "OpEntryPoint-06674")
                return
            used = variable


def _report_second(context: Context, entry: Entry, verb: str, first: Inst, second: Inst, vuid: str) -> None:
    kind = spell("StorageClass", first.storage_class)
    message = f"`{entry.name}` {verb} two {kind} variables, {quoted(first)} and {quoted(second)}"
    context.report(_ONLY_ONE, entry.inst, message, vuid=vuid).context = [first, second]


def _check_workgroup_blocks(context: Context, entry: Entry) -> None:
    shared = [
        each for each in entry.interface if each.storage_class == StorageClass.Workgroup and context.is_sound(each)
    ]
    blocks = [each for each in shared if each.data_type.has_decoration(Decoration.Block)]
    for variable in shared if context.has(Capability.Shader) else []:
        if variable.op == op.UntypedVariableKHR and not variable.data_type.has_decoration(Decoration.Block):
            context.report(_WORKGROUP, variable, f"{quoted(variable)} is untyped, so it must hold a Block", 1)
            return
    if not blocks:
        return
    if not context.has(Capability.WorkgroupMemoryExplicitLayoutKHR):
        context.report(_WORKGROUP, blocks[0], "a Workgroup block needs the capability WorkgroupMemoryExplicitLayoutKHR")
    elif fault := _workgroup_fault([each for each in shared if each.op == op.Variable]):
        context.report(_WORKGROUP, entry.inst, f"`{entry.name}` has {fault}")
    elif fault := _workgroup_fault(shared):
        context.report(_UNTYPED_WORKGROUP, entry.inst, f"`{entry.name}` has {fault}")


def _workgroup_fault(variables: list[Inst]) -> str:
    blocks = [each for each in variables if each.data_type.has_decoration(Decoration.Block)]
    if 0 < len(blocks) < len(variables):
        return "Workgroup variables that are blocks, and others"
    if len(blocks) > 1 and not all(each.has_decoration(Decoration.Aliased) for each in blocks):
        return "several Workgroup blocks, which overlap, so each must be Aliased"
    return ""


FAMILY.after(_check_resources)
