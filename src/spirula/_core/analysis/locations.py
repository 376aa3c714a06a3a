"""How many locations and components a stage's inputs and outputs take, by Vulkan's rules."""

from __future__ import annotations

from spirula._core.analysis.layout import UNKNOWN, Layout, limited
from spirula._core.grammar import BuiltIn, Decoration, ExecutionModel, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst

COMPONENTS_PER_LOCATION: Final = 4

# The built-in variables that have a value for each vertex in tessellation and geometry stages.
_PER_VERTEX_BUILT_INS: Final = [BuiltIn.Position, BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance]


def component_count(leaf: Inst) -> int:
    """The 32-bit components of a scalar, vector or pointer. More than four spill into the next location."""
    scalar = leaf.scalar
    is_wide = scalar.is_pointer or ((scalar.op == op.TypeInt or scalar.op == op.TypeFloat) and scalar.width > 32)
    return leaf.lanes * (2 if is_wide else 1)


@final
class Locations:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._counts: dict[Inst, int] = {}

    def count(self, data_type: Inst) -> int:
        """The consecutive locations that a type takes, or UNKNOWN. Location decorations on members are ignored."""
        if not _has_parts(data_type):
            return (component_count(data_type) + COMPONENTS_PER_LOCATION - 1) // COMPONENTS_PER_LOCATION
        if data_type not in self._counts:
            self._count_parts_first(data_type)
        return self._counts[data_type]

    def member_locations(self, struct: Inst, first: int) -> list[int]:
        """Where each member starts: at its own Location, or after the member before. `first` may be UNKNOWN."""
        starts = member_values(struct, Decoration.Location)
        following = first
        for index, member_type in enumerate(struct.members):
            if starts[index] == UNKNOWN:
                starts[index] = following
            count = self.count(member_type)
            following = UNKNOWN if starts[index] == UNKNOWN or count == UNKNOWN else starts[index] + count
        return starts

    def _count_parts_first(self, root: Inst) -> None:
        self._counts[root] = UNKNOWN  # what a type that contains itself sees
        stack, progress = [root], [0]
        while stack:
            top = stack[-1]
            if progress[-1] < (len(top.members) if top.op == op.TypeStruct else 1):
                part = top.part(progress[-1])
                progress[-1] += 1
                if _has_parts(part) and part not in self._counts:
                    self._counts[part] = UNKNOWN
                    stack.append(part)
                    progress.append(0)
            else:
                self._counts[top] = self._total(top)
                stack.pop()
                progress.pop()

    def _total(self, composite: Inst) -> int:
        if composite.op == op.TypeStruct:
            counts = [self.count(member_type) for member_type in composite.members]
            return UNKNOWN if UNKNOWN in counts else limited(sum(counts))
        length, each = self.layout.length(composite), self.count(composite.element)
        return UNKNOWN if length < 0 or each < 0 else limited(length * each)


def member_values(struct: Inst, kind: int) -> list[int]:
    """For each member, the operand of its decoration of this kind (0 if that has none), or UNKNOWN."""
    values = [UNKNOWN] * len(struct.members)
    for annotation in struct.annotations:
        if annotation.kind == kind and 0 <= annotation.member < len(values):
            values[annotation.member] = annotation.value
    return values


def is_arrayed(model: int, variable: Inst) -> bool:
    """Whether this stage wraps the variable in an array over vertices or primitives, which takes no locations."""
    is_input = variable.storage_class == StorageClass.Input
    if not is_input and variable.storage_class != StorageClass.Output:
        return False
    built_in = variable.decoration_value(Decoration.BuiltIn)
    if model == ExecutionModel.Fragment:
        return is_input and _is_marked(variable, Decoration.PerVertexKHR)
    if model == ExecutionModel.MeshEXT or model == ExecutionModel.MeshNV:
        is_shared = built_in == BuiltIn.PrimitiveCountNV or built_in == BuiltIn.PrimitiveIndicesNV
        return not is_input and not is_shared and not _is_marked(variable, Decoration.PerTaskNV)
    if built_in != UNKNOWN and built_in not in _PER_VERTEX_BUILT_INS:
        return False
    if model == ExecutionModel.TessellationControl or (model == ExecutionModel.TessellationEvaluation and is_input):
        return not _is_marked(variable, Decoration.Patch)
    return model == ExecutionModel.Geometry and is_input


def interface_type(model: int, variable: Inst) -> Inst:
    """The type that takes the locations: the variable's, less the array over vertices if the stage has one."""
    data_type = variable.data_type
    return data_type.element if data_type.is_array and is_arrayed(model, variable) else data_type


def _is_marked(variable: Inst, kind: int) -> bool:
    """Front ends put these decorations on the variable, or on the members of its block."""
    block = variable.data_type
    if block.is_array:
        block = block.element
    return variable.has_decoration(kind) or any(annotation.kind == kind for annotation in block.annotations)


def _has_parts(data_type: Inst) -> bool:
    return data_type.op == op.TypeStruct or data_type.op == op.TypeMatrix or data_type.is_array
