"""An entry point's global variables: how each is known in both modules, and what kind of memory it is.

A variable is known by all that the host and other stages can see of it: its storage class, decorations, type and
layout. So two variables with one root are interchangeable, and any change makes another root, which matches nothing.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import BuiltIn, Capability, Decoration, ExecutionModel, MemoryAccess, StorageClass, op
from spirula._core.grammar.opset import ENDS_INVOCATION, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import VERSION_1_6, Module
from spirula._core.ir.nodes import NOTHING, WHOLE, Inst
from spirula._core.semantics.built_ins import (
    ANY_MODEL,
    SUBGROUP_UNIFORM_BUILT_INS,
    built_ins_of,
    may_change,
    needs_volatile,
)
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.decorations import MEMORY_QUALIFIERS
from spirula._core.semantics.effects import SYNCHRONIZES, WRITES, effects
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES, READ_ONLY_CLASSES, UNSHARED_CLASSES
from spirula._core.semantics.values import width_of
from spirula._core.verify.proof.execution.statics import sole_constants
from spirula._core.verify.proof.execution.types import access_traits
from spirula._core.verify.proof.execution.values import WITHOUT_MEANING, Values
from spirula._core.verify.proof.terms.shapes import (
    BUFFER,
    IGNORED,
    READ_ONLY,
    SEPARATE,
    WORKGROUP_BLOCK,
    Region,
)
from spirula._core.verify.proof.terms.table import ORDERED, ROOT, Term

# Being listed by an entry point and never used changes nothing for these.
_IDLE_UNLESS_USED: Final = [*DESCRIPTOR_CLASSES, StorageClass.Private, StorageClass.PushConstant]
# Several of these may be declared alike, and only their uses tell them apart.
_ANONYMOUS: Final = (
    StorageClass.Workgroup, StorageClass.RayPayloadKHR, StorageClass.CallableDataKHR, StorageClass.HitObjectAttributeNV
)  # fmt: skip
_KNOWN_BY_NAME: Final = [
    *DESCRIPTOR_CLASSES,
    StorageClass.Private,
    StorageClass.CrossWorkgroup,
    StorageClass.AtomicCounter,
]
_IDENTIFYING: Final = (Decoration.Location, Decoration.BuiltIn, Decoration.Binding, Decoration.LinkageAttributes)
_PAYLOAD_OF_MESH: Final = (StorageClass.TaskPayloadWorkgroupEXT, ExecutionModel.MeshEXT)
_NEVER_BUFFERS: Final = [*UNSHARED_CLASSES, StorageClass.Workgroup, StorageClass.TaskPayloadWorkgroupEXT]
# Whatever their effects, these change no buffer, and run no shader that could.
_SPARE_BUFFERS: Final = ENDS_INVOCATION.plus(
    op.ControlBarrier, op.MemoryBarrier, op.DemoteToHelperInvocation, op.SetMeshOutputsEXT, op.EmitVertex,
    op.EndPrimitive, op.FunctionCall,
)  # fmt: skip
_WRITE_FIRST_OPERAND: Final = OpSet(
    op.Store, op.CopyMemory, *range(op.AtomicLoad, op.AtomicXor + 1), op.RayQueryInitializeKHR, op.RayQueryProceedKHR,
    op.RayQueryConfirmIntersectionKHR, op.RayQueryTerminateKHR,
)  # fmt: skip
_OWN_OUTPUTS: Final = (ExecutionModel.Vertex, ExecutionModel.TessellationEvaluation, ExecutionModel.Fragment)


def _acts_unused(variable: Inst) -> bool:
    if variable.storage_class == StorageClass.Workgroup:
        return variable.data_type.has_decoration(Decoration.Block)
    return variable.storage_class not in _IDLE_UNLESS_USED


def _may_be_unaligned(inst: Inst) -> bool:
    operands = inst.args[1:] if inst.op == op.Load else inst.args[2:] if inst.op == op.Store else []
    if not operands or not operands[0].value & MemoryAccess.Aligned:
        return False
    scalar = (inst.type if inst.op == op.Load else inst.stored.type).scalar
    return not scalar.is_scalar or 8 * operands[1].value < width_of(scalar)


def is_ordered_anywhere(variable: Inst, values: Values) -> bool:
    """Whether it or a member is volatile or coherent."""
    held = variable.data_type
    return access_traits(variable, WHOLE) & ORDERED != 0 or (held is not NOTHING and values.shape(held).is_ordered)


@final
class Subject:
    """An entry point or an export of one module."""

    def __init__(self, module: Module, function: Function, model: int) -> None:
        self.module = module
        self.function = function
        self.model = model
        self.modes = [mode for mode in module.execution_modes if mode.args[0] is function.inst]
        self._graph = CallGraph(module)
        self.used = StaticUse(self._graph).variables(function)
        entries = [entry for entry in module.entry_points if entry.target is function.inst and entry.model == model]
        interface = {each for entry in entries for each in entry.interface}
        listed = {each for each in interface if _acts_unused(each)}
        self.unlisted = {each for each in self.used if entries and each not in interface}
        self.variables = [each for each in module.variables() if each in self.used or each in listed]
        # Code that isn't here may run before, after and in between, and see what this leaves in its variables.
        self.is_open = model == ANY_MODEL or not all(each.blocks for each in module.functions)

    def is_cell(self, variable: Inst) -> bool:
        if self.is_open or variable.op != op.Variable or variable.linkage >= 0:
            return False
        storage = variable.storage_class
        return storage == StorageClass.Private or (storage == StorageClass.Output and self.model in _OWN_OUTPUTS)

    def is_anonymous(self, variable: Inst) -> bool:
        return variable.storage_class in _ANONYMOUS and not self.is_open

    def may_change_buffers(self) -> bool:
        """If it can't, no barrier brings it news of them: those only order it with other invocations of itself."""
        for function in self._graph.reachable_from([self.function]):
            for block in function.blocks:
                for inst in block.insts:
                    if effects(inst) & (WRITES | SYNCHRONIZES) and inst.op not in _SPARE_BUFFERS:
                        if inst.op not in _WRITE_FIRST_OPERAND or inst.args[0].type.storage_class not in _NEVER_BUFFERS:
                            return True
        return self.is_open or any(access_traits(each, WHOLE) & ORDERED for each in self.variables)

    def may_have_unaligned_access(self) -> bool:
        """Only a kernel may state less than the alignment of what it accesses."""
        is_kernel = Capability.Kernel in self.module.enabled_capabilities()
        return is_kernel and any(map(_may_be_unaligned, self.module.instructions()))

    def is_marked_enough(self, variable: Inst) -> bool:
        """Whether a built-in that can change is Volatile, if Vulkan demands that."""
        if any(each.kind == Decoration.Volatile for each in variable.annotations):
            return True
        module = self.module
        demotes = module.version >= VERSION_1_6 and Capability.DemoteToHelperInvocation in module.enabled_capabilities()
        built_ins = [each for each in built_ins_of(variable) if each != BuiltIn.HelperInvocation or demotes]
        return self.model == ANY_MODEL or not any(needs_volatile(each, self.model) for each in built_ins)


@final
class Roots:
    """`partners` are the roots of AFTER's variables, if this is BEFORE."""

    def __init__(self, subject: Subject, values: Values, partners: Roots | None) -> None:
        self.subject = subject
        self.of: dict[Inst, Term] = {}
        self._values = values
        self._numbered: dict[object, list[Inst]] = {}
        keys = {each: self._key(each) for each in subject.variables if not self._is_private(each)}
        for variable, key in keys.items():
            if subject.is_anonymous(variable) and variable in subject.used:
                self._numbered.setdefault(key, []).append(variable)
        numbers: dict[Inst, int] = {}
        for key, alike in self._numbered.items():
            numbers.update(_numbers(alike, alike if partners is None else partners._numbered.get(key, [])))
        for variable, key in keys.items():
            self.of[variable] = self._root(variable, key, numbers.get(variable, 0))
        privates = [each for each in subject.variables if self._is_private(each)]
        self._statics: dict[Inst, Term] = sole_constants(subject.module, privates, values)
        # What BEFORE's statics start as. One that AFTER has too stays undefined, so that loops carry both alike.
        self.presets: dict[Inst, Term] = {}
        if partners is not None:
            kept = set(partners._statics.values())
            self.presets = {variable: term for variable, term in self._statics.items() if term not in kept}

    def _is_private(self, variable: Inst) -> bool:
        return variable.storage_class == StorageClass.Private and self.subject.is_cell(variable)

    def _is_changing(self, variable: Inst) -> bool:
        is_input = variable.storage_class == StorageClass.Input
        return is_input and any(may_change(each, self.subject.model) for each in built_ins_of(variable))

    def _key(self, variable: Inst) -> object:
        values, storage, subject = self._values, variable.storage_class, self.subject
        ignored = [*WITHOUT_MEANING, Decoration.Volatile] if self._is_changing(variable) else WITHOUT_MEANING
        name: object = None
        if storage in _KNOWN_BY_NAME or (storage in _ANONYMOUS and subject.is_open):
            is_identified = any(each.kind in _IDENTIFYING for each in variable.annotations)
            name = None if is_identified else variable.name or variable
        initializer = None if subject.is_cell(variable) else variable.initializer
        data_type = variable.data_type
        has_layout = storage != StorageClass.Workgroup or data_type.has_decoration(Decoration.Block)
        held = None if data_type is NOTHING else values.layout(data_type) if has_layout else values.shape(data_type)
        decorations = values.decorations(variable, ignored)
        return storage, held, decorations, name, None if initializer is None else values.constant(initializer)

    def _root(self, variable: Inst, key: object, number: int) -> Term:
        values = self._values
        if variable.op != op.Variable:
            return values.leaf(variable.op, (key, number))
        traits = access_traits(variable, WHOLE) & ~(ORDERED if self._is_changing(variable) else 0)
        head = values.table.head(ROOT, 0, 0, traits, (key, number))
        if head.region is None:
            head.shape, head.region = values.shape(variable.data_type), self._region(variable, number)
        return values.table.make(head, [])

    def _region(self, variable: Inst, number: int) -> Region:
        storage, held = variable.storage_class, without_arrays(variable.data_type)
        region = Region(SEPARATE, storage)
        if storage in DESCRIPTOR_CLASSES:
            region.is_descriptor = True
            region.is_restrict = variable.has_decoration(Decoration.Restrict)
            part = variable.data_type
            while part.is_array and (storage != StorageClass.UniformConstant or not held.scalar.is_scalar):
                region.descriptor_depth, part = region.descriptor_depth + 1, part.element
            is_written = storage == StorageClass.StorageBuffer or held.has_decoration(Decoration.BufferBlock)
            sees_writes = is_written or any(each.kind in MEMORY_QUALIFIERS for each in variable.annotations)
            region.kind = BUFFER if sees_writes else READ_ONLY
            region.is_uniform = True
        elif storage in READ_ONLY_CLASSES or (storage, self.subject.model) == _PAYLOAD_OF_MESH:
            region.is_changing = self._is_changing(variable)
            region.kind = SEPARATE if region.is_changing else READ_ONLY
            built_in = variable.decoration_value(Decoration.BuiltIn)
            region.is_uniform = storage == StorageClass.PushConstant or built_in in SUBGROUP_UNIFORM_BUILT_INS
        elif storage == StorageClass.Workgroup:
            is_block = held.has_decoration(Decoration.Block)
            region.kind = WORKGROUP_BLOCK if is_block else IGNORED if number < 0 else SEPARATE
        elif storage == StorageClass.CrossWorkgroup or storage == StorageClass.AtomicCounter:
            region.kind = BUFFER
        return region


def _numbers(variables: list[Inst], partners: list[Inst]) -> dict[Inst, int]:
    """The place of each among its partners, or a negative number of its own. Any one-to-one pairing is sound."""
    free: dict[str, list[int]] = {}
    for number in range(len(partners) - 1, -1, -1):
        free.setdefault(partners[number].name, []).append(number)
    numbers = {each: free[each.name].pop() for each in variables if free.get(each.name)}
    left = sorted([number for unclaimed in free.values() for number in unclaimed], reverse=True)
    for position, variable in enumerate(variables):
        if variable not in numbers:
            numbers[variable] = left.pop() if left else -1 - position
    return numbers
