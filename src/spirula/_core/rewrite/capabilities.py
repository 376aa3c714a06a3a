"""Dropping the capabilities, extensions and instruction sets that a module declares and doesn't use.

    OpCapability RayQueryKHR
    OpCapability Shader                  ->    OpCapability Shader
    OpExtension "SPV_KHR_ray_query"

Many capabilities are needed for reasons that the grammar doesn't record (a run-time array of descriptors, a 64-bit
atomic). So only those listed here can go: each is needed by an opcode, an enumerant or a type, and by nothing else.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, ImageFormat, MemoryModel, op, specs
from spirula._core.grammar.generated import tables
from spirula._core.grammar.specs import BIT_ENUM, VALUE_ENUM, Availability, Operand, operand_kind
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module, declares_unknown
from spirula._core.ir.nodes import LITERAL, Inst, Location
from spirula._core.ir.operands import operands_of
from spirula._core.semantics.images import SAMPLED, ImageType

# Front ends declare these in case. Where another declared capability enables the same thing, they are not needed.
_SPECULATIVE: Final = [
    Capability.MinLod,
    Capability.FragmentShaderSampleInterlockEXT,
    Capability.FragmentShaderPixelInterlockEXT,
    Capability.FragmentShaderShadingRateInterlockEXT,
    Capability.ComputeDerivativeGroupQuadsKHR,
    Capability.ComputeDerivativeGroupLinearKHR,
    Capability.RayQueryKHR,
    Capability.VulkanMemoryModelDeviceScope,
    Capability.GroupNonUniformPartitionedEXT,
]
_SHOWN_BY_GRAMMAR: Final = [
    Capability.ImageQuery,
    Capability.DerivativeControl,
    Capability.InterpolationFunction,
    Capability.SparseResidency,
    Capability.DemoteToHelperInvocation,
    Capability.ShaderClockKHR,
    Capability.GroupNonUniformVote,
    Capability.GroupNonUniformBallot,
    Capability.GroupNonUniformShuffle,
    Capability.GroupNonUniformShuffleRelative,
    Capability.GroupNonUniformArithmetic,
    Capability.GroupNonUniformQuad,
]
_FOR_INTEGERS: Final = {8: Capability.Int8, 16: Capability.Int16, 64: Capability.Int64}
_FOR_FLOATS: Final = {16: Capability.Float16, 64: Capability.Float64}
_FOR_16_BIT_STORAGE: Final = [
    Capability.StorageBuffer16BitAccess,
    Capability.UniformAndStorageBuffer16BitAccess,
    Capability.StoragePushConstant16,
    Capability.StorageInputOutput16,
]
# These are needed for the opcode if the module has a storage image without a format.
_WITHOUT_FORMAT: Final = {
    op.ImageRead: Capability.StorageImageReadWithoutFormat,
    op.ImageSparseRead: Capability.StorageImageReadWithoutFormat,
    op.ImageWrite: Capability.StorageImageWriteWithoutFormat,
}
_REMOVABLE: Final = [
    *_SPECULATIVE,
    *_SHOWN_BY_GRAMMAR,
    *_FOR_INTEGERS.values(),
    *_FOR_FLOATS.values(),
    *_FOR_16_BIT_STORAGE,
    *_WITHOUT_FORMAT.values(),
    Capability.ImageMSArray,
]
# Extensions that add nothing that works without one of their capabilities.
_REMOVABLE_EXTENSIONS: Final = [
    "SPV_EXT_fragment_shader_interlock",
    "SPV_KHR_compute_shader_derivatives",
    "SPV_NV_compute_shader_derivatives",
    "SPV_KHR_ray_query",
    "SPV_KHR_vulkan_memory_model",
    "SPV_EXT_shader_subgroup_partitioned",
    "SPV_NV_shader_subgroup_partitioned",
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_KHR_shader_clock",
    "SPV_KHR_16bit_storage",
]
_NON_SEMANTIC_EXTENSION: Final = "SPV_KHR_non_semantic_info"
# The commonest kinds of enumerant, none of which needs a removable capability.
_IRRELEVANT_KINDS: Final = ["StorageClass", "MemoryAccess", "SelectionControl", "LoopControl", "FunctionControl"]
_PLAIN: Final = 1
_HAS_ENUMERANTS: Final = 2


def trim_capabilities(module: Module) -> list[Inst]:
    """Returns the OpCapability, OpExtension and OpExtInstImport instructions that were dropped."""
    declared = module.declared_capabilities()
    removable = [capability for capability in declared if capability in _REMOVABLE]
    if not (removable or module.imports or module.extensions):
        return []
    if declares_unknown(module) or any(specs.is_unknown_set(imported.text) for imported in module.imports):
        removable = []  # What the grammar lacks may need any of them.
    before = module.capabilities + module.extensions + module.imports
    usage = _Usage(module, removable)
    if removable:
        kept = _needed_capabilities(module, declared, usage.needs)
        module.capabilities = [inst for inst in module.capabilities if inst.capability in kept]
    module.imports = [inst for inst in module.imports if usage.uses_import(inst) or _is_mentioned(module, inst)]
    module.extensions = [inst for inst in module.extensions if _needs_extension(module, inst.extension_name)]
    after = dict.fromkeys(module.capabilities + module.extensions + module.imports)
    return [inst for inst in before if inst not in after]


def _is_mentioned(module: Module, imported: Inst) -> bool:
    """A non-semantic instruction may have any id as an operand."""
    if not any(inst.text.startswith("NonSemantic.") for inst in module.imports):
        return False
    return any(imported in inst.args for inst in module.instructions())


@final
class _Usage:
    """`needs` has, for each thing that the module uses, the capabilities of which any one enables it.

    The search stops early if it has shown that every removable capability and every import must stay.
    """

    def __init__(self, module: Module, removable: list[int]) -> None:
        self.needs: list[list[int]] = []
        self._in_doubt = set(removable)
        self._opcodes = bytearray(tables.OP_LIMIT)
        self._lacks_format = False
        self._last_location: Location | None = None
        self._sets: dict[int, None] = {}
        self._unknown_sets: dict[Inst, None] = {}
        self._enumerants: dict[Availability, None] = {}
        self._visit(module.memory_model + [entry.inst for entry in module.entry_points] + module.execution_modes)
        self._visit(module.globals)
        for function in module.functions:
            self._visit([function.inst, *function.parameters])
            for block in function.blocks:
                if not self._in_doubt and self._uses_all(module.imports):
                    return
                self._visit(block.insts)

    def uses_import(self, imported: Inst) -> bool:
        known = specs.extended_set_named(imported.text)
        return imported in self._unknown_sets or (known is not None and known.base in self._sets)

    def _uses_all(self, imports: list[Inst]) -> bool:
        has_enough = len(self._sets) + len(self._unknown_sets) >= len(imports)
        return has_enough and all(self.uses_import(imported) for imported in imports)

    def _visit(self, insts: list[Inst]) -> None:
        for inst in insts:
            code = inst.op
            if not self._opcodes[code]:
                self._add_opcode(code)
            if code == op.ExtInst or code == op.ExtInstWithForwardRefsKHR:
                self._unknown_sets[inst.args[0]] = None
            loc = inst.loc
            if loc is not None and loc is not self._last_location:
                self._last_location = loc
                for marker in [loc.debug_line, loc.scope]:
                    if marker is not None:
                        self._add_opcode(marker.op)
            is_number = code == op.TypeInt or code == op.TypeFloat
            if (inst.annotations or is_number or self._opcodes[code] != _PLAIN) and self._in_doubt:
                self._add_operands(inst)

    def _add_opcode(self, code: int) -> None:
        spec = specs.find_instruction(code)
        if self._opcodes[code] or spec is None:
            return
        self._opcodes[code] = _HAS_ENUMERANTS if _has_enumerants(spec.operands) else _PLAIN
        self._add(spec.availability)
        if code == op.CopyMemorySized:  # These let it copy part of a word.
            self.needs += [
                [each] for each in [Capability.Int8, Capability.Int16, Capability.Float16, *_FOR_16_BIT_STORAGE]
            ]
        if self._lacks_format and code in _WITHOUT_FORMAT:
            self._need([_WITHOUT_FORMAT[code]])
        if specs.is_extended(code):
            self._sets[specs.extended_set_of(code).base] = None

    def _add_operands(self, inst: Inst) -> None:
        if inst.op == op.TypeInt or inst.op == op.TypeFloat:
            by_width = _FOR_INTEGERS if inst.op == op.TypeInt else _FOR_FLOATS
            if inst.width in by_width:
                self._need([by_width[inst.width]])
            for capability in _FOR_16_BIT_STORAGE if inst.width == 16 else []:
                self._need([capability])
        elif inst.op == op.TypeImage:
            image = ImageType(inst)
            is_sampled = image.sampled == SAMPLED
            self._lacks_format = self._lacks_format or (not is_sampled and image.format == ImageFormat.Unknown)
            if image.layers and image.is_multisampled:
                self._need([Capability.ImageMSArray])
        for annotation in inst.annotations:
            self._add_enumerant("Decoration", annotation.kind)
            if annotation.kind == Decoration.BuiltIn:
                self._add_enumerant("BuiltIn", annotation.value)
        if self._opcodes[inst.op] == _HAS_ENUMERANTS and any(arg.op == LITERAL for arg in inst.args):
            for arg, operand in zip(inst.args, operands_of(inst), strict=True):
                if operand.kind.category == VALUE_ENUM:
                    self._add_enumerant(operand.kind.name, arg.value)
                elif operand.kind.category == BIT_ENUM:
                    for bit in specs.set_bits(arg.value):
                        self._add_enumerant(operand.kind.name, bit)

    def _add_enumerant(self, kind: str, value: int) -> None:
        enumerant = operand_kind(kind).enumerant(value)
        if enumerant is not None and enumerant.availability not in self._enumerants:
            self._enumerants[enumerant.availability] = None
            self._add(enumerant.availability)

    def _add(self, availability: Availability) -> None:
        if availability.capabilities:
            self._need(availability.capabilities)

    def _need(self, options: list[int]) -> None:
        self.needs.append(options)
        if len(options) == 1:
            self._in_doubt.discard(options[0])


def _has_enumerants(operands: list[Operand]) -> bool:
    for operand in operands:
        is_enumerant = operand.kind.category == VALUE_ENUM or operand.kind.category == BIT_ENUM
        if is_enumerant and operand.kind.name not in _IRRELEVANT_KINDS:
            return True
    return False


def _needed_capabilities(module: Module, declared: list[int], needs: list[list[int]]) -> set[int]:
    wanted = {capability for options in needs for capability in options if len(options) == 1}
    wanted.update([capability for options in needs for capability in options if capability not in _SPECULATIVE])
    if module.memory_model and module.memory_model[0].args[1].value == MemoryModel.Vulkan:
        wanted.add(Capability.VulkanMemoryModelDeviceScope)
    kept = {capability for capability in declared if capability not in _REMOVABLE or capability in wanted}
    enabled = {implied for capability in declared if capability in kept for implied in _implied(capability)}
    # What is left may be the only way to something that is used, or imply a capability that must stay.
    for capability in declared:
        extra = [implied for implied in _implied(capability) if implied not in enabled]
        if extra and (
            any(implied not in _REMOVABLE for implied in extra[1:])
            or any(_only_enabled_by(options, extra, enabled) for options in needs)
        ):
            kept.add(capability)
            enabled.update(extra)
    return kept


def _only_enabled_by(options: list[int], extra: list[int], enabled: set[int]) -> bool:
    return any(option in extra for option in options) and not any(option in enabled for option in options)


def _availability(capability: int) -> Availability | None:
    enumerant = operand_kind("Capability").enumerant(capability)
    return None if enumerant is None else enumerant.availability


def _implied(capability: int) -> list[int]:
    """The capability, then all that it implies."""
    found = [capability]
    index = 0
    while index < len(found):
        availability = _availability(found[index])
        if availability is not None:
            found += [implied for implied in availability.capabilities if implied not in found]
        index += 1
    return found


def _needs_extension(module: Module, name: str) -> bool:
    if name == _NON_SEMANTIC_EXTENSION:
        return any(imported.text.startswith("NonSemantic.") for imported in module.imports)
    if name not in _REMOVABLE_EXTENSIONS:
        return True
    for inst in module.capabilities:
        for capability in _implied(inst.capability):
            availability = _availability(capability)
            if availability is not None and name in availability.extensions:
                return True
    return False
