"""Descriptor bindings: one row for each set and binding, which lists the variables that are bound there."""

from __future__ import annotations

from spirula._core.analysis.layout import UNKNOWN, Layout, limited
from spirula._core.grammar import Capability, Decoration, Dim, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import WHOLE, Inst
from spirula._core.reflect.access.trees import Accesses
from spirula._core.reflect.document import Row, known, named
from spirula._core.reflect.type_table import TypeTable
from spirula._core.semantics.accesses import ATOMIC, COMPARED, READ, WRITTEN
from spirula._core.semantics.images import ImageType

COMBINED: Final = "COMBINED_IMAGE_SAMPLER"
MUTABLE: Final = "MUTABLE_EXT"
_PARTS_OF_COMBINED: Final = [COMBINED, "SAMPLED_IMAGE", "SAMPLER"]
_WRITABLE: Final = ["STORAGE_BUFFER", "STORAGE_IMAGE", "STORAGE_TEXEL_BUFFER", "TENSOR_ARM", ""]
_COUNTER_PREFIX: Final = "counter.var."  # DXC's name for a counter, which it only decorates under -fspv-reflect
_LAST: Final = 1 << 32  # sorts a missing set or binding


def is_resource(variable: Inst) -> bool:
    storage = variable.storage_class
    if storage == StorageClass.UniformConstant:
        return not variable.has_decoration(Decoration.BuiltIn)  # A descriptor heap has no binding.
    return (
        storage == StorageClass.Uniform
        or storage == StorageClass.StorageBuffer
        or storage == StorageClass.AtomicCounter
        or storage == StorageClass.TileAttachmentQCOM
    )


def common_type(types: list[str]) -> str | None:
    """The descriptor type that serves all of these different ones."""
    if len(types) < 2:
        return types[0] if types else None
    return COMBINED if all(kind in _PARTS_OF_COMBINED for kind in types) else MUTABLE


def largest_count(counts: list[int | None]) -> int | None:
    largest = 0
    for count in counts:
        if count is None:
            return None
        largest = max(largest, count)
    return largest


def decoration_text(target: Inst, kind: int, member: int = WHOLE) -> str | None:
    annotation = target.decoration(kind, member)
    return None if annotation is None else annotation.args[0].text


@final
class Bindings:
    def __init__(self, module: Module, resources: list[Inst], layout: Layout, types: TypeTable) -> None:
        self._module = module
        self._layout = layout
        self._types = types
        self._names = {variable: variable.name for variable in resources}
        self._counters: dict[str, Inst] = {}
        for variable, name in self._names.items():
            if name.startswith(_COUNTER_PREFIX):
                self._counters[name[len(_COUNTER_PREFIX) :]] = variable

    def rows(self, variables: list[Inst], accesses: Accesses) -> list[Row]:
        """Ordered by set and binding. A variable that lacks either shares its row with no other."""
        samplers: dict[Inst, list[Inst]] = {}
        for image, sampler in accesses.usage.samplings:
            samplers.setdefault(image, []).append(sampler)
        groups: dict[int, list[Inst]] = {}
        for index, variable in enumerate(variables):
            number = variable.decoration_value(Decoration.DescriptorSet)
            binding = variable.decoration_value(Decoration.Binding)
            key = (_LAST if number < 0 else number) * (_LAST + 1) + (_LAST if binding < 0 else binding)
            groups.setdefault(key * len(variables) + (index if number < 0 or binding < 0 else 0), []).append(variable)
        return [self._row(groups[key], accesses, samplers) for key in sorted(groups)]

    def _row(self, sharing: list[Inst], accesses: Accesses, samplers: dict[Inst, list[Inst]]) -> Row:
        variables: list[Row] = []
        types: list[str] = []
        access = 0
        for variable in sharing:
            kind = self.descriptor_type(variable.storage_class, self._layout.innermost(variable.data_type), variable)
            own = accesses.of(variable).access & (-1 if kind in _WRITABLE else ~(WRITTEN | ATOMIC))
            variables.append(self._variable(variable, kind, own, accesses, samplers.get(variable, [])))
            access |= own
            if kind and kind not in types:
                types.append(kind)
        types.sort()
        row = self._reference(sharing[0])
        row["type"] = common_type(types)
        row["types"] = types
        row["count"] = largest_count([variable["count"] for variable in variables])
        row["read"] = access & READ != 0
        row["written"] = access & WRITTEN != 0
        row["atomic"] = access & ATOMIC != 0
        row["variables"] = variables
        return row

    def _reference(self, variable: Inst) -> Row:
        return {
            "set": known(variable.decoration_value(Decoration.DescriptorSet)),
            "binding": known(variable.decoration_value(Decoration.Binding)),
            "name": named(self._names.get(variable, "") or self._layout.innermost(variable.data_type).name),
        }

    def _variable(self, variable: Inst, kind: str, access: int, accesses: Accesses, samplers: list[Inst]) -> Row:
        # Where there is no descriptor, as for OpenGL's plain uniforms, an array is data.
        element = self._layout.innermost(variable.data_type) if kind else variable.data_type
        image = element.element if element.op == op.TypeSampledImage else element
        decoration = variable.decoration(Decoration.CounterBuffer)
        counter = self._counters.get(self._names[variable]) if decoration is None else decoration.args[0]
        return {
            "name": named(self._names[variable]),
            "type": named(kind),
            "count": self._count(variable.data_type) if kind else 1,
            "read": access & READ != 0,
            "written": access & WRITTEN != 0,
            "atomic": access & ATOMIC != 0,
            "data_type": None if element.is_handle else self._types.index(element),
            "used_members": accesses.used_members(variable),
            "image": self.image(image) if image.op == op.TypeImage else None,
            "depth_comparison": access & COMPARED != 0,
            "samplers": [self._reference(sampler) for sampler in samplers],
            "input_attachment_index": known(variable.decoration_value(Decoration.InputAttachmentIndex)),
            "location": known(variable.decoration_value(Decoration.Location)),
            "counter_buffer": None if counter is None else self._reference(counter),
            "semantic": decoration_text(variable, Decoration.UserSemantic),
            "user_type": decoration_text(variable, Decoration.UserTypeGOOGLE),
        }

    def _count(self, data_type: Inst) -> int | None:
        if not data_type.is_array:
            return 1
        count = 1
        seen: dict[Inst, None] = {}
        while data_type.is_array and data_type not in seen:
            length = self._layout.length(data_type)
            if length == UNKNOWN:
                return None
            seen[data_type] = None
            count, data_type = limited(count * length), data_type.element
        return count

    def image(self, image: Inst) -> Row:
        sampled_type, dim, depth, arrayed, multisampled, _, texel_format = image.args[:7]
        return {
            "dim": spell("Dim", dim.value),
            "format": vulkan_image_format(spell("ImageFormat", texel_format.value)),
            "arrayed": arrayed.value != 0,
            "multisampled": multisampled.value != 0,
            "depth": None if depth.value > 1 else depth.value == 1,
            "sampled_type": self._types.index(sampled_type),
        }

    def descriptor_type(self, storage: int, element: Inst, variable: Inst) -> str:
        """Empty if Vulkan has none for it."""
        if storage == StorageClass.StorageBuffer:
            return "STORAGE_BUFFER"
        if element.op == op.TypeImage:
            return _image_descriptor_type(variable, element)
        if element.op == op.TypeSampledImage:
            kind = _image_descriptor_type(variable, element.element)
            return COMBINED if kind == "SAMPLED_IMAGE" else kind
        if element.op == op.TypeSampler:
            return "SAMPLER"
        if element.op == op.TypeTensorARM:
            return "TENSOR_ARM"
        if element.op == op.TypeAccelerationStructureKHR:
            declared = self._module.declared_capabilities()
            is_khr = Capability.RayTracingKHR in declared or Capability.RayQueryKHR in declared
            is_nv = Capability.RayTracingNV in declared and not is_khr
            return "ACCELERATION_STRUCTURE_NV" if is_nv else "ACCELERATION_STRUCTURE_KHR"
        if storage == StorageClass.Uniform:
            return "STORAGE_BUFFER" if element.has_decoration(Decoration.BufferBlock) else "UNIFORM_BUFFER"
        return ""


def _image_descriptor_type(variable: Inst, image: Inst) -> str:
    dim, is_storage = ImageType(image).dim, ImageType(image).is_storage
    if dim == Dim.SubpassData:
        return "INPUT_ATTACHMENT"
    if dim == Dim.Buffer:
        return "STORAGE_TEXEL_BUFFER" if is_storage else "UNIFORM_TEXEL_BUFFER"
    if variable.has_decoration(Decoration.WeightTextureQCOM):
        return "SAMPLE_WEIGHT_IMAGE_QCOM"
    if variable.has_decoration(Decoration.BlockMatchTextureQCOM):
        return "BLOCK_MATCH_IMAGE_QCOM"
    return "STORAGE_IMAGE" if is_storage else "SAMPLED_IMAGE"


_PACKED_FORMATS: Final = {
    "R11fG11fB10f": "B10G11R11_UFLOAT_PACK32",
    "Rgb10A2": "A2B10G10R10_UNORM_PACK32",
    "Rgb10a2ui": "A2B10G10R10_UINT_PACK32",
}
_NUMERIC_FORMATS: Final = {"": "UNORM", "Snorm": "SNORM", "f": "SFLOAT", "i": "SINT", "ui": "UINT"}
_channel_names: Final[dict[int, str]] = {}


def vulkan_image_format(name: str) -> str | None:
    """The VkFormat of a SPIR-V image format: R8G8_SNORM for Rg8Snorm, and None for Unknown."""
    if name in _PACKED_FORMATS:
        return _PACKED_FORMATS[name]
    rest = name.lstrip("Rgba")
    suffix = rest.lstrip("0123456789")
    if suffix not in _NUMERIC_FORMATS or rest == name:
        return None
    return vulkan_format(len(name) - len(rest), int(rest[: len(rest) - len(suffix)]), _NUMERIC_FORMATS[suffix])


def vulkan_format(channels: int, width: int, numeric: str) -> str:
    found = _channel_names.get(width * 4 + channels)
    if found is None:
        found = _channel_names[width * 4 + channels] = "".join([f"{name}{width}" for name in "RGBA"[:channels]]) + "_"
    return found + numeric
