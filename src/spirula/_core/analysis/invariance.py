"""Find what feeds an Invariant output, and pin it while the optimizer works.

    %t = OpExtInst Tan %fov                       %t = OpExtInst Tan %fov        ; Invariant
    %x = OpFDiv %p %t                     →       %x = OpFDiv %p %t              ; Invariant
    OpStore %position %x                          OpStore %position %x

Two modules must give such an output the same bits, whatever else is in them. But what the optimizer knows of an operand
depends on the rest of the module: `%fov` is a constant only where its function was inlined. So float operations that
feed the output must reach the driver as they were written, unless every device would compute the same constant.

The pin is an Invariant decoration on the operation itself, where no valid module has one. Like any decoration it
follows copies, and keeps equal values from being merged. `FloatRules` forbids every rewrite of an instruction with a
decoration that it doesn't know to be harmless, so a pass needs no knowledge of pins. They are taken off at the end.

The same care goes to what feeds a NoContraction operation, since front ends don't carry `precise` into a callee, and to
what a shader hands to a module that it will be linked with, which may have the output.
"""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY, Regions
from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.constructs import constructs_of
from spirula._core.analysis.contents import INVARIANT_MEMBER
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS, CHAINS, VARIABLES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics import composites
from spirula._core.semantics.effects import PURE, READS, WRITES, effects, is_always_pure
from spirula._core.semantics.rounding import FLOAT_OPERATIONS
from spirula._core.semantics.storage import LOCAL_CLASSES, UNSHARED_CLASSES

_DERIVED_POINTERS: Final[OpSet] = CHAINS.plus(op.CopyObject, op.Phi, op.Select)
_MOVES: Final = OpSet(*composites.OPERATIONS, op.Phi, op.FunctionParameter, op.FunctionCall, op.Function)
_WITH_INPUTS: Final = OpSet(op.Label, op.Function, op.FunctionParameter, op.FunctionEnd)
# Stands for all the memory that may have several names: buffers, images, and whatever a stored pointer leads to.
_SHARED: Final = NOTHING


def pin_invariants(module: Module, regions: Regions, open_functions: list[Function]) -> None:
    """`open_functions` are those that the optimizer may change."""
    may_change = set(open_functions)
    sources = _Sources(module, regions)
    sources.need_outputs()
    for inst in sources.complete():
        if inst.op == op.LoopMerge:
            # Unrolled in one module only, a loop would give that module's driver constants to fold.
            inst.decorate(Decoration.Invariant)
        elif inst.annotations and _may_vanish(inst) and (inst.block is None or inst.block.function in may_change):
            # A move that may round in the module that keeps it would not in the one that optimizes it away.
            inst.undecorate(Decoration.RelaxedPrecision)
    sources.need_linked()
    sources.complete()
    sources.need_precise()
    for inst in sources.complete():
        if inst.op in FLOAT_OPERATIONS:
            inst.decorate(Decoration.Invariant)


def unpin_invariants(module: Module) -> list[Inst]:
    """Returns the instructions that were pinned."""
    pinned: list[Inst] = []
    for function in module.functions:
        for block in function.blocks:
            for inst in block.insts:
                if inst.annotations and inst.op not in VARIABLES and inst.has_decoration(Decoration.Invariant):
                    inst.undecorate(Decoration.Invariant)
                    pinned.append(inst)
    return pinned


def _may_vanish(inst: Inst) -> bool:
    is_linked = inst.linkage >= 0 or (inst.op == op.FunctionParameter and inst.parent.function.inst.linkage >= 0)
    if is_linked:
        return False
    if inst.op != op.Load and inst.op != op.Variable:
        return inst.op in _MOVES
    return (inst.pointer if inst.op == op.Load else inst).type.storage_class in LOCAL_CLASSES


@final
class _Sources:
    """A backward slice of the module. It tells neither the parts of a variable nor the calls of a function apart.

    A label stands for "which way the construct that this block heads is run", and an OpFunctionEnd for the same of its
    function. An OpFunction stands for its result.
    """

    def __init__(self, module: Module, regions: Regions) -> None:
        self.module = module
        self.is_needed: Final = module.fresh_mark()
        self.needed: list[Inst] = []
        self.pending: list[Inst] = []
        self.inputs: dict[Inst, list[Inst]] = {}  # what a node depends on, besides its operands and its construct
        self.construct_of: dict[Block, Inst] = {}
        self.aliases: dict[Inst, list[Inst]] = {}
        self.writers: dict[Inst, list[Inst]] = {}
        self.read: set[Inst] = set()
        self.emissions: list[Inst] = []
        self.imported_calls: list[Inst] = []
        self.precise: list[Inst] = []
        self.contents = regions.contents
        for variable in module.variables():
            if variable.storage_class not in UNSHARED_CLASSES and regions.of(variable).kind != READ_ONLY:
                self.join(variable, _SHARED)
            self.note_pointers(variable)
        for function in module.functions:
            if function.blocks:
                self.note_control(function)
            for block in function.blocks:
                for inst in block.insts:
                    if not _only_computes(inst) and not is_non_semantic(inst):
                        self.note(function, inst)

    # The graph

    def depend(self, node: Inst, on: Inst) -> None:
        self.inputs.setdefault(node, []).append(on)

    def join(self, first: Inst, second: Inst) -> None:
        self.aliases.setdefault(first, []).append(second)
        self.aliases.setdefault(second, []).append(first)

    def note_control(self, function: Function) -> None:
        """A construct depends on the branches that lead out of it, and on those in it that head no construct."""
        constructs, cfg = constructs_of(function), Cfg(function, structural=True)
        for block in function.blocks:
            header, merge = constructs.around(block).header, block.merge
            around = function.end if header is None else header.label
            self.construct_of[block] = block.label if block.is_loop_header else around
            targets = block.successors
            if merge is None:
                if not targets:
                    self.depend(function.end, around)
                elif len(targets) > 1:
                    self.depend(around, block.terminator)
                continue
            self.inputs.setdefault(block.label, []).extend([around, merge, block.terminator])
            for end in [merge.merge_block, merge.continue_block] if block.is_loop_header else [merge.merge_block]:
                for source in cfg.predecessors(end):
                    self.depend(block.label, source.terminator)

    def note(self, function: Function, inst: Inst) -> None:
        if inst.op == op.FunctionCall and inst.callee.blocks:
            self.note_call(inst)
            return
        if inst.op == op.ReturnValue:
            self.depend(function.inst, inst)
            if inst.returned.type.is_pointer:
                self.join(function.inst, inst.returned)
            return
        if inst.op == op.FunctionCall:
            self.imported_calls.append(inst)
        elif inst.has_decoration(Decoration.NoContraction):
            self.precise.append(inst)
        elif inst.op == op.EmitVertex or inst.op == op.EmitStreamVertex:
            self.emissions.append(inst)
        self.note_pointers(inst)
        if effects(inst) & WRITES:
            for pointer in _accessed(inst):
                self.writers.setdefault(pointer, []).append(inst)

    def note_call(self, call: Inst) -> None:
        callee = call.callee
        self.depend(callee.end, self.construct_of[call.parent])
        for parameter, argument in zip(callee.parameters, call.arguments, strict=True):
            self.depend(parameter, argument)
            if argument.type.is_pointer:
                self.join(parameter, argument)
        if call.type.is_pointer:
            self.join(call, callee.inst)

    def note_pointers(self, inst: Inst) -> None:
        is_derived = inst.op in _DERIVED_POINTERS
        if inst.type.is_pointer and not is_derived and inst.op not in VARIABLES:
            self.join(inst, _SHARED)
        held = [inst.stored] if inst.op == op.Store else inst.args if effects(inst) == PURE else NOTHING.args
        for pointer in held:
            if pointer.type.is_pointer:
                self.join(pointer, inst if is_derived else _SHARED)
        if inst.type.is_pointer and inst.type.storage_class == StorageClass.PhysicalStorageBuffer:
            self.join(inst, _SHARED)

    # The slice

    def need_outputs(self) -> None:
        seen: set[Inst] = set()
        for variable in self.module.variables():
            if variable.storage_class == StorageClass.Output and self.has_invariant_part(variable, variable.data_type):
                for pointer in self.reach(variable, seen):
                    if self.may_be_invariant(pointer):
                        self.pending += self.writers.get(pointer, [])
        if seen:
            self.pending += self.emissions

    def need_precise(self) -> None:
        """No language takes `precise` through a buffer, so this comes last and counts those as done."""
        self.reach(_SHARED, self.read)
        self.pending += self.precise

    def need_linked(self) -> None:
        self.pending += self.imported_calls
        for variable in self.module.variables():
            if variable.linkage >= 0:
                self.need_memory(variable)
        for function in self.module.functions:
            if function.is_exported:
                self.pending.append(function.inst)
                for pointer in [_SHARED, *function.parameters]:
                    self.need_memory(pointer)

    def has_invariant_part(self, holder: Inst, of_type: Inst) -> bool:
        return self.contents.of(of_type) & INVARIANT_MEMBER != 0 or holder.has_decoration(Decoration.Invariant)

    def may_be_invariant(self, pointer: Inst) -> bool:
        """False for a chain to another member of the block, such as the point size beside an Invariant position."""
        if pointer.op not in ACCESS_CHAINS or pointer.base.op != op.Variable:
            return True
        of_type = pointer.base.data_type
        for index in pointer.indices:
            if of_type.op == op.TypeStruct and of_type.has_decoration(Decoration.Invariant, index.value):
                return True
            of_type = of_type.part(index.value)
        return self.has_invariant_part(pointer.base, of_type)

    def reach(self, pointer: Inst, seen: set[Inst]) -> list[Inst]:
        """The pointers that may lead to the same memory, but for those already seen."""
        found = [] if pointer in seen else [pointer]
        seen.add(pointer)
        for each in found:
            for alias in self.aliases.get(each, []):
                if alias not in seen:
                    seen.add(alias)
                    found.append(alias)
        return found

    def need_memory(self, pointer: Inst) -> None:
        for alias in self.reach(pointer, self.read):
            self.pending += self.writers.get(alias, [])

    def complete(self) -> list[Inst]:
        """All that is needed so far."""
        while self.pending:
            inst = self.pending.pop()
            if inst.mark != self.is_needed and not inst.is_literal:
                inst.mark = self.is_needed
                self.needed.append(inst)
                if inst.op in _WITH_INPUTS and (inputs := self.inputs.get(inst)):
                    self.pending += inputs
                if inst.block is not None and inst.op != op.Label:
                    self.need_operands(inst)
        return self.needed

    def need_operands(self, inst: Inst) -> None:
        construct = self.construct_of.get(inst.parent)
        if construct is None:
            return
        self.pending.append(construct)
        if inst.op == op.FunctionCall and inst.callee.blocks:
            self.pending.append(inst.callee.inst)
            return
        for arg in inst.args:
            if arg.op != op.Label:
                if arg.mark != self.is_needed:
                    self.pending.append(arg)
            elif inst.op == op.Phi:
                self.pending.append(arg.parent.terminator)
        if effects(inst) & READS:
            for pointer in _accessed(inst):
                self.need_memory(pointer)


def _only_computes(inst: Inst) -> bool:
    if inst.annotations or inst.type.is_pointer or not is_always_pure(inst.op):
        return False
    for arg in inst.args:
        if arg.type.is_pointer:
            return False
    return True


def _accessed(inst: Inst) -> list[Inst]:
    """The pointers through which an instruction reads or writes."""
    if inst.op == op.Load or inst.op == op.Store:
        return [inst.pointer]
    pointers = [arg for arg in inst.args if arg.type.is_pointer]
    return pointers if inst.op == op.CopyMemory else [_SHARED, *pointers]
