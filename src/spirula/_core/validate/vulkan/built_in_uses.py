"""One BuiltIn decoration: the rules that it can break, and whether it has the type that Vulkan gives it."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.vulkan.built_in_table import (
    ANY_LENGTH,
    NO_ARRAY,
    VENDOR_DESCRIPTIONS,
    BuiltInType,
    Description,
)

FAMILY: Final[Family] = Family("Vulkan: built-ins")
ABSENT: Final = FAMILY.rule("built-in-environment", "Vulkan has the built-in.", "BuiltIn-04668")
TYPE: Final = FAMILY.rule(
    "built-in-type", "A built-in has the type that Vulkan gives it.", help="declare it with that type"
)
STORAGE: Final = FAMILY.rule(
    "built-in-storage-class",
    "A built-in is an input or an output, as its stage requires.",
    help="declare it in the direction that this stage has it",
)
STAGE: Final = FAMILY.rule(
    "built-in-stage",
    "A built-in is used only in the stages that have it.",
    help="use it in one of those stages, and pass the value on through an output",
)
NEEDS: Final = FAMILY.rule(
    "built-in-companion",
    "A built-in comes with the execution mode, capability, decoration or array size that it needs.",
    "TessLevelInner-10880",
)
REPEATED: Final = FAMILY.rule(
    "built-in-repeated",
    "An entry point has each built-in at most once as an input and once as an output, and one block of each.",
    "OpEntryPoint-09658 OpEntryPoint-09659",
    spoils=False,
    help="use one variable for both",
)
VOLATILE: Final = FAMILY.rule(
    "built-in-volatile",
    "In ray tracing stages, the built-ins that can change are Volatile, or in the Vulkan memory model their loads are.",
    "VulkanMemoryModel-04678 VulkanMemoryModel-04679",
    spec_only=True,
    fixable=True,
)
LOOSE: Final = FAMILY.rule(
    "built-in-detail",
    "Vendor built-ins, unused ones and a mesh's also have their types, storage classes and stages. Those in an array "
    "of blocks aren't repeated.",
    spec_only=True,
)
VIEWPORT: Final = FAMILY.rule(
    "viewport-mask",
    "ViewportRelativeNV is on Layer, beside ViewportIndex or ViewportMaskNV, and those two exclude each other.",
    "ViewportRelativeNV-04672 ViewportRelativeNV-04673 ViewportMaskNV-04674",
    spec_only=True,
)

PER_VERTEX: Final = [BuiltIn.Position, BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance]
SUBGROUP_MASKS: Final = [
    BuiltIn.SubgroupEqMask, BuiltIn.SubgroupGeMask, BuiltIn.SubgroupGtMask, BuiltIn.SubgroupLeMask,
    BuiltIn.SubgroupLtMask,
]  # fmt: skip
# The VUIDs for a mesh shader: that it is PerPrimitiveEXT, and the size of its array as a variable and as a member.
PER_PRIMITIVE: Final = {
    BuiltIn.PrimitiveId: (7040, 10596, 10597),
    BuiltIn.Layer: (7039, 10593, 10594),
    BuiltIn.ViewportIndex: (7060, 10602, 10603),
    BuiltIn.PrimitiveShadingRateKHR: (7059, 10599, 10600),
    BuiltIn.CullPrimitiveEXT: (7038, 10589, 10590),
}
_SCALAR_NAMES: Final = {op.TypeBool: "Boolean", op.TypeInt: "32-bit integer", op.TypeFloat: "32-bit float"}


@final
class Use:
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
        self.is_outside_meshes = False  # an entry point other than a MeshEXT one uses it
        self.is_reported = False

    def report(self, rule: Rule, vuid: int, fault: str, related: Inst | None = None) -> None:
        name = spell("BuiltIn", self.kind)
        rule = LOOSE if self.kind in VENDOR_DESCRIPTIONS else rule
        self.is_reported = self.is_reported or rule is not LOOSE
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


def describe(shape: BuiltInType) -> str:
    scalar = _SCALAR_NAMES[shape.scalar]
    element = scalar if shape.lanes == 1 else f"{shape.lanes}-component {scalar} vector"
    if shape.length != NO_ARRAY:
        return f"an array of {'' if shape.length == ANY_LENGTH else f'{shape.length} '}{element}s"
    return f"a matrix of {shape.columns} {element}s" if shape.columns else f"a {element}"


def check_declaration(use: Use) -> None:
    if use.annotation.member != WHOLE and (use.kind == BuiltIn.WorkgroupSize or use.kind in SUBGROUP_MASKS):
        use.report(TYPE, 0, "can't be a member of a struct")
    elif not _has_shape(use.data_type, use.description.shape) and not is_arrayed(use):
        if use.kind == BuiltIn.FragStencilRefEXT and use.data_type.op == op.TypeInt:
            report_type(use, LOOSE)  # spirv-val takes any width
            return
        # spirv-val judges the type of one that may be arrayed only where it is used.
        use.is_misshapen = use.kind in PER_VERTEX or use.kind in PER_PRIMITIVE
        if not use.is_misshapen:
            report_type(use, TYPE)


def report_type(use: Use, rule: Rule) -> None:
    description = use.description
    use.report(rule, description.type_vuid, f"must be {describe(description.shape)}, not a {quoted(use.data_type)}")


def is_arrayed(use: Use) -> bool:
    """Whether it is a variable with one of the built-in for each vertex or primitive."""
    if use.annotation.member != WHOLE or not (use.kind in PER_VERTEX or use.kind in PER_PRIMITIVE):
        return False
    return use.data_type.op == op.TypeArray and _has_shape(use.data_type.element, use.description.shape)


def passes_in_meshes(use: Use) -> bool:
    """There spirv-val takes any width, and looks through an array even in a member."""
    element = use.data_type.element if use.data_type.op == op.TypeArray else use.data_type
    return use.kind in PER_PRIMITIVE and not use.is_outside_meshes and element.op == use.description.shape.scalar
