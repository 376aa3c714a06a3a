"""The capabilities that entry points, types and variables need, for reasons that the grammar doesn't record."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Capability, Decoration, Dim, ExecutionModel, StorageClass, op
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.rewrite.capabilities import removable
from spirula._core.rewrite.capabilities.needs import Needs, availability_of
from spirula._core.semantics.capabilities import storage_capability
from spirula._core.semantics.contents import is_block, without_arrays
from spirula._core.semantics.images import SAMPLED, STORAGE, ImageType
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES

_FOR_INTEGERS: Final = {8: Capability.Int8, 16: Capability.Int16, 64: Capability.Int64}
_FOR_FLOATS: Final = {16: Capability.Float16, 64: Capability.Float64}
_NARROW_STORAGE: Final[list[int]] = removable.STORAGE_8 + removable.STORAGE_16
_ABOUT_MEMORY: Final[list[int]] = [
    *_NARROW_STORAGE,
    Capability.WorkgroupMemoryExplicitLayoutKHR,
    Capability.TransformFeedback,
    Capability.MeshShadingNV,
]
# For an image that is sampled, and for a storage image.
_FOR_DIMS: Final = {
    Dim._1D: (Capability.Sampled1D, Capability.Image1D),
    Dim.Rect: (Capability.SampledRect, Capability.ImageRect),
    Dim.Buffer: (Capability.SampledBuffer, Capability.ImageBuffer),
    Dim.Cube: (Capability.SampledCubeArray, Capability.ImageCubeArray),
}
_LAYOUTS: Final = (Decoration.Block, Decoration.Offset, Decoration.ArrayStride)
_MESH: Final = [Capability.MeshShadingEXT, Capability.MeshShadingNV]
_EARLY_LAYER: Final = [Capability.ShaderLayer, Capability.ShaderViewportIndexLayerEXT]
_EARLY_VIEWPORT: Final = [Capability.ShaderViewportIndex, Capability.ShaderViewportIndexLayerEXT]
# The grammar lists for a built-in what any stage might need. In these stages only some of those will do.
_BY_STAGE: Final[dict[int, dict[int, list[int]]]] = {
    BuiltIn.PointSize: {
        ExecutionModel.Geometry: [Capability.GeometryPointSize],
        ExecutionModel.TessellationControl: [Capability.TessellationPointSize],
        ExecutionModel.TessellationEvaluation: [Capability.TessellationPointSize],
    },
    BuiltIn.PrimitiveId: {ExecutionModel.Fragment: [Capability.Geometry, Capability.Tessellation, *_MESH]},
    BuiltIn.Layer: {
        ExecutionModel.Vertex: _EARLY_LAYER,
        ExecutionModel.TessellationEvaluation: _EARLY_LAYER,
        ExecutionModel.Fragment: [Capability.Geometry, *_MESH],
    },
    BuiltIn.ViewportIndex: {
        ExecutionModel.Vertex: _EARLY_VIEWPORT,
        ExecutionModel.TessellationEvaluation: _EARLY_VIEWPORT,
    },
}


def add_stage_needs(needs: Needs, module: Module) -> None:
    if not module.entry_points:
        needs.require(Capability.Linkage)
    for entry in module.entry_points:
        # The NV and KHR ray stages share their numbers, so only the capability tells which one is meant.
        capabilities = availability_of("ExecutionModel", entry.model).capabilities
        needs.require_all(capabilities)
        if Capability.RayTracingKHR in capabilities:
            needs.require_all(removable.WITH_RAYS)


def add_built_in_needs(needs: Needs, module: Module, built_in: int) -> None:
    by_stage = _BY_STAGE.get(built_in)
    if by_stage is None:
        return
    for entry in module.entry_points:
        needs.require_one_of(by_stage.get(entry.model, []))
    if not module.entry_points:  # A library may end up in any stage.
        for capabilities in by_stage.values():
            needs.require_all(capabilities)


def add_type_needs(needs: Needs, module: Module) -> None:
    for inst in module.globals:
        code = inst.op
        if code == op.TypeInt or code == op.TypeFloat:
            _add_number(needs, inst)
        elif code == op.TypeVector and inst.lanes > 4:
            needs.require(Capability.Vector16)
        elif code == op.TypeImage:
            _add_image(needs, ImageType(inst))
        elif code == op.TypeStruct and not inst.members:
            needs.require_all(_NARROW_STORAGE)  # It is aligned like the smallest scalar that they allow.
        elif code == op.TypeStruct and any(without_arrays(member).is_handle for member in inst.members):
            needs.require(Capability.DescriptorHeapEXT)
        elif code == op.TypePointer:
            _add_pointer(needs, inst)
        elif code == op.TypeUntypedPointerKHR:
            _add_untyped_pointer(needs, inst)
        elif code == op.TypeAccelerationStructureKHR or code == op.TypeRayQueryKHR:
            needs.require_all(removable.WITH_RAYS)
        elif code == op.TypeCooperativeMatrixKHR:
            needs.require_all(removable.WITH_MATRICES)
    if needs.doubts_any(_ABOUT_MEMORY):
        _add_memory(needs, module)


def _add_number(needs: Needs, number: Inst) -> None:
    width = number.width
    by_width = _FOR_INTEGERS if number.op == op.TypeInt else _FOR_FLOATS
    if number.op == op.TypeFloat and len(number.args) > 1:
        needs.require(Capability.BFloat16DotProductKHR)  # The grammar has the capability of the encoding itself.
    elif width in by_width:
        needs.require(by_width[width])
        if width < 32:  # Any one of these lets the type be declared.
            needs.require_one_of([by_width[width]] + (removable.STORAGE_8 if width == 8 else removable.STORAGE_16))


def _add_image(needs: Needs, image: ImageType) -> None:
    if image.dim in _FOR_DIMS and (image.dim != Dim.Cube or image.layers):
        for_sampling, for_storage = _FOR_DIMS[image.dim]
        if image.sampled != STORAGE:
            needs.require(for_sampling)
        if image.sampled != SAMPLED:
            needs.require(for_storage)
    if image.is_multisampled and image.sampled != SAMPLED and not image.is_attachment:
        needs.require(Capability.StorageImageMultisample)
        if image.layers:
            needs.require(Capability.ImageMSArray)
    if image.texel.op == op.TypeInt and image.texel.width == 64:
        needs.require(Capability.Int64ImageEXT)


def _add_pointer(needs: Needs, pointer: Inst) -> None:
    held = pointer.pointee
    if held.is_array and pointer.storage_class in DESCRIPTOR_CLASSES:
        if pointer.storage_class == StorageClass.UniformConstant or is_block(without_arrays(held)):
            needs.require(Capability.DescriptorHeapEXT)  # With it, a divergent index needs no NonUniform.
            if held.op == op.TypeRuntimeArray:
                needs.require(Capability.RuntimeDescriptorArray)


def _add_untyped_pointer(needs: Needs, pointer: Inst) -> None:
    """Its accesses say what it points to, so anything is assumed."""
    if pointer.storage_class in DESCRIPTOR_CLASSES:
        needs.require_all([*removable.INDEXING, *removable.INDEXING.values()])
        needs.require_all([Capability.RuntimeDescriptorArray, Capability.DescriptorHeapEXT])
    elif pointer.storage_class == StorageClass.Image:
        needs.require(Capability.DescriptorHeapEXT)
    elif pointer.storage_class == StorageClass.Workgroup:
        needs.require(Capability.WorkgroupMemoryExplicitLayoutKHR)


def _add_memory(needs: Needs, module: Module) -> None:
    """By what each storage class holds."""
    held: dict[int, list[Inst]] = {}
    numbers = [inst for inst in module.globals if inst.op == op.TypeInt or inst.op == op.TypeFloat]
    for inst in module.globals:
        if inst.op == op.TypeUntypedPointerKHR:
            held.setdefault(inst.storage_class, []).extend(numbers)
        elif inst.op == op.TypePointer and inst.storage_class != StorageClass.Uniform:
            held.setdefault(inst.storage_class, []).append(inst.pointee)
        elif inst.op == op.Variable and inst.storage_class == StorageClass.Uniform:
            # Only the variable tells whether a Uniform pointer is into a storage buffer.
            is_buffer = without_arrays(inst.data_type).has_decoration(Decoration.BufferBlock)
            held.setdefault(StorageClass.StorageBuffer if is_buffer else inst.storage_class, []).append(inst.data_type)
        elif inst.op == op.Variable and inst.has_decoration(Decoration.Offset):
            needs.require(Capability.TransformFeedback)
    for storage_class, types in held.items():
        for part in _with_parts(types):
            _add_held(needs, storage_class, part)


def _add_held(needs: Needs, storage_class: int, part: Inst) -> None:
    if (part.op == op.TypeInt or part.op == op.TypeFloat) and part.width < 32:
        is_record = storage_class == StorageClass.ShaderRecordBufferKHR
        needs.require(storage_capability(StorageClass.StorageBuffer if is_record else storage_class, part.width))
    for annotation in part.annotations:
        kind = annotation.kind
        if storage_class == StorageClass.Output and kind == Decoration.Offset:
            needs.require_one_of([Capability.TransformFeedback, Capability.MeshShadingNV])
        elif storage_class == StorageClass.Input and kind == Decoration.Offset:
            needs.require(Capability.MeshShadingNV)
        elif storage_class == StorageClass.Workgroup and kind in _LAYOUTS:
            needs.require(Capability.WorkgroupMemoryExplicitLayoutKHR)


def _with_parts(types: list[Inst]) -> list[Inst]:
    """At any depth, short of going through a pointer."""
    found: dict[Inst, None] = {}
    while types:
        whole = types.pop()
        if whole not in found and not whole.is_pointer and not whole.is_handle:
            found[whole] = None
            types += [part for part in whole.args if part.is_type]
    return list(found)
