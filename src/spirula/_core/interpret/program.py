"""A module under one specialization, with each function decoded into steps when it is first called."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS, VARIABLES, OpSet
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import UNDEFINED_VALUE, UNSUPPORTED, Fault, place_of
from spirula._core.interpret.loops import Loops
from spirula._core.interpret.shapes import Shapes
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_from_hlsl, is_non_semantic
from spirula._core.ir.describe import format_inst, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import edges_of
from spirula._core.semantics import integers, reals
from spirula._core.semantics.constants import ConstantValues
from spirula._core.semantics.operations import is_evaluable
from spirula._core.semantics.rounding import Rounding
from spirula._core.semantics.traits import NOT_TOTAL
from spirula._core.semantics.values import UNDEF, Value, filled

# The kinds of step that the machine's own loop handles. It looks up the rest by opcode.
PURE: Final = 0
COMPARISON: Final = 1  # of two scalars
PARTIAL: Final = 2  # pure, but undefined on some operands
LOAD: Final = 3
STORE: Final = 4
CHAIN: Final = 5
BRANCH: Final = 6
CALL: Final = 7
RETURN: Final = 8
VARIABLE: Final = 9
OTHER: Final = 10

_COMPARISONS: Final = OpSet(*integers.COMPARISONS, *reals.COMPARISONS)
# One invocation runs at a time and sees every write at once, so ordering memory takes no step.
_IDLE: Final = OpSet(
    op.Nop, op.Phi, op.Undef, op.SelectionMerge, op.LoopMerge, op.MemoryBarrier, op.LifetimeStart, op.LifetimeStop,
    op.BeginInvocationInterlockEXT, op.EndInvocationInterlockEXT, op.AssumeTrueKHR, op.UntypedPrefetchKHR,
)  # fmt: skip


@final
class Edge:
    """A way into a block, with the registers that its phis copy. `counter` counts a loop's trips."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.start = 0
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.counter = -1
        self.repeats = False


@final
class Step:
    """`operands` are the registers of the instruction's values, in order, without its literals, labels and types."""

    def __init__(self, kind: int, inst: Inst, result: int, operands: list[int]) -> None:
        self.kind = kind
        self.inst = inst
        self.result = result
        self.operands = operands
        self.edges: list[Edge] = []
        self.cases: dict[int, Edge] | None = None

    def edge_for(self, selector: int) -> Edge:
        cases = self.cases
        return self.edges[0 if selector else 1] if cases is None else cases.get(selector, self.edges[0])


@final
class Routine:
    """`registers` is what a frame starts from: the constants, after a place for each parameter."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.loops = Loops(function)
        self.steps: list[Step] = []
        self.registers: list[Value] = []
        self.numbers: dict[Inst, int] = {}
        self.variables: list[tuple[int, Inst]] = []  # the module's, which differ between invocations


def is_value(arg: Inst) -> bool:
    return arg.type is not NOTHING and arg.op != op.Function


@final
class Program:
    def __init__(self, module: Module, spec: dict[int, int], modes: list[Inst]) -> None:
        """`modes` are the entry point's, which hold for constant expressions too."""
        self.module = module
        self.is_from_hlsl = is_from_hlsl(module)
        self.rounding = Rounding(modes)
        self.constants = ConstantValues(spec, use_defaults=True, rounding=self.rounding)
        self.shapes = Shapes(self.constants)
        self._routines: dict[Function, Routine] = {}
        self._origins: list[Inst] = []
        self._tags: dict[Inst, int] = {}

    def undefined(self, origin: Inst) -> int:
        """An undefined scalar that remembers which instruction made it."""
        tag = self._tags.get(origin, 0)
        if tag == 0:
            self._origins.append(origin)
            tag = self._tags[origin] = UNDEF - len(self._origins)
        return tag

    def undefined_use(self, tag: int, message: str) -> Fault:
        fault = Fault(UNDEFINED_VALUE, message)
        if tag < UNDEF:
            origin = self._origins[UNDEF - tag - 1]
            if origin.op in VARIABLES:
                fault.notes.append(f"it comes from {quoted(origin)}, which was read before it was written")
            else:
                fault.notes.append(f"it comes from `{format_inst(origin)}` in {place_of(origin)}")
        return fault

    def constant(self, inst: Inst) -> Value:
        if inst.op == op.Undef or inst.op == op.PoisonKHR:
            return filled(inst.type, self.undefined(inst))
        value = self.constants.of(inst)
        if value is None:
            raise Fault(UNSUPPORTED, f"can't work out the constant `{format_inst(inst)}`")
        return value

    def routine(self, function: Function) -> Routine:
        routine = self._routines.get(function)
        if routine is None:
            routine = self._routines[function] = self._decode(function)
        return routine

    def _decode(self, function: Function) -> Routine:
        routine = Routine(function)
        for parameter in function.parameters:
            self._register(routine, parameter)
        if function.entry in routine.loops.headers:
            self._register(routine, function.entry.label)  # No edge need lead to it, and it has a counter all the same.
        starts: dict[Block, int] = {}
        edges: dict[tuple[Inst, Inst], Edge] = {}
        for block in function.blocks:
            starts[block] = len(routine.steps)
            for inst in block.insts:
                if inst.op == op.Phi:
                    for value, source in edges_of(inst):
                        edge = self._edge(routine, edges, source.label, block.label)
                        edge.sources.append(self._register(routine, value))
                        edge.targets.append(self._register(routine, inst))
                elif inst.op not in _IDLE and not is_non_semantic(inst):
                    operands = [self._register(routine, arg) for arg in inst.args if is_value(arg)]
                    routine.steps.append(Step(_kind(inst), inst, self._register(routine, inst), operands))
            last = routine.steps[-1]
            last.edges = [
                self._edge(routine, edges, block.label, target.label) for target in block.terminator.targets()
            ]
            if last.inst.op == op.Switch:
                literals = [arg.value for arg in last.inst.args if arg.is_literal]
                bits = (1 << last.inst.condition.type.width) - 1
                last.cases = {literals[index] & bits: last.edges[index + 1] for index in range(len(literals))}
        for edge in edges.values():
            edge.start = starts[edge.block]
        return routine

    def _edge(self, routine: Routine, edges: dict[tuple[Inst, Inst], Edge], source: Inst, target: Inst) -> Edge:
        edge = edges.get((source, target))
        if edge is None:
            edge = edges[source, target] = Edge(target.parent)
            if target.parent in routine.loops.headers:
                edge.counter = self._register(routine, target)
                edge.repeats = routine.loops.repeats(source.parent, target.parent)
        return edge

    def _register(self, routine: Routine, inst: Inst) -> int:
        number = routine.numbers.get(inst, -1)
        if number < 0:
            number = routine.numbers[inst] = len(routine.registers)
            is_global_variable = inst.block is None and inst.op in VARIABLES
            if is_global_variable:
                routine.variables.append((number, inst))
            is_constant = inst.op == op.Undef or (inst.block is None and not is_global_variable)
            routine.registers.append(self.constant(inst) if is_constant else 0)
        return number


def _kind(inst: Inst) -> int:
    opcode = inst.op
    if is_evaluable(opcode):
        if opcode == op.Bitcast and (inst.type.is_pointer or inst.args[0].type.is_pointer):
            return OTHER
        if opcode in _COMPARISONS and len(inst.args) == 2 and inst.type.op == op.TypeBool:
            return COMPARISON
        return PARTIAL if opcode in NOT_TOTAL else PURE
    if opcode == op.Load or opcode == op.Store:
        return LOAD if opcode == op.Load else STORE
    if opcode in ACCESS_CHAINS:
        return CHAIN
    if opcode == op.Branch or opcode == op.BranchConditional or opcode == op.Switch:
        return BRANCH
    if opcode == op.Return or opcode == op.ReturnValue:
        return RETURN
    if opcode == op.FunctionCall and inst.callee.blocks:
        return CALL
    return VARIABLE if opcode in VARIABLES else OTHER
