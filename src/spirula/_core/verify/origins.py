"""Which inputs each value of a run was computed from, and how, so that a branch can be worked back to its inputs.

Every scalar that depends on an input gets a number, and 0 stands for all the others. A register's or a variable's
numbers are held in the form of its value, so the operations that only move values about can move them too.
"""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.interpret import program
from spirula._core.interpret.inputs import lane_key
from spirula._core.interpret.instructions.subgroups import SUBGROUP_OPERATIONS
from spirula._core.interpret.interface import is_logical_pointer
from spirula._core.interpret.memory import Buffer, Pointer, Region, read_value, write_value
from spirula._core.interpret.program import Routine, Step, is_value
from spirula._core.interpret.shapes import MemoryShape
from spirula._core.interpret.state import Frame, Invocation, Watcher
from spirula._core.ir.nodes import Inst
from spirula._core.semantics import integers, reals
from spirula._core.semantics.constants import SPEC_SCALARS
from spirula._core.semantics.operations import evaluate
from spirula._core.semantics.values import Value, filled, lanes_of, width_of

# The kinds of source.
WORD: Final = 0  # of a buffer
PORT: Final = 1
SPECIALIZATION: Final = 2
POSITION: Final = 3  # in the dispatch

COMPARISONS: Final[OpSet] = OpSet(*integers.COMPARISONS, *reals.COMPARISONS)
_MOVES: Final = OpSet(
    op.CompositeExtract, op.CompositeConstruct, op.CompositeConstructReplicateEXT, op.CompositeInsert,
    op.VectorShuffle, op.CopyObject, op.CopyLogical, op.Transpose,
)  # fmt: skip
_POSITIONS: Final = [
    BuiltIn.GlobalInvocationId, BuiltIn.LocalInvocationId, BuiltIn.LocalInvocationIndex, BuiltIn.WorkgroupId,
]  # fmt: skip
_MAX_NUMBERS: Final = 40_000
_MAX_SCALARS: Final = 1024  # in one access
_MAX_EXPRESSION_DEPTH: Final = 8


@final
class Source:
    """An input scalar. `index` is its byte offset, its number in the port, its SpecId or its axis."""

    def __init__(self, kind: int, key: str, index: int, scalar: Inst) -> None:
        self.kind = kind
        self.key = key
        self.index = index
        self.scalar = scalar
        self.built_in = -1


@final
class Operation:
    """One execution of a pure instruction. Its result's scalars have the numbers from `first` on."""

    def __init__(self, inst: Inst, values: list[Value], numbers: list[Value], first: int) -> None:
        self.inst = inst
        self.values = values
        self.numbers = numbers
        self.first = first


@final
class Decision:
    """A branch or a comparison, with the numbers of its first and its latest condition that depend on an input.

    `previous` is that of the last branch before it that had one, which may well be what set a flag that this one tests.
    """

    def __init__(self, step: Step, previous: int) -> None:
        self.step = step
        self.previous = previous
        self.numbers: list[int] = []
        self.selectors: set[int] = set()
        self.count = 0

    def note(self, number: int) -> None:
        if number > 0:
            self.numbers[1:] = [number]


@final
class Origins(Watcher):
    """It follows the invocations in `followed`, and all if that is empty.

    `operations` has each OpSpecConstantOp as a plain instruction, and is shared so that runs name it alike.
    """

    def __init__(self, followed: list[int], operations: dict[Inst, Inst]) -> None:
        self._operations = operations
        self.bits = [0]  # by number
        self.makers: list[Source | Operation | None] = [None]
        self.decisions: dict[Inst, Decision] = {}
        self._followed = followed
        self._last_condition = 0
        self._registers: dict[Frame, list[Value]] = {}
        self._constants: dict[Routine, list[Value]] = {}
        self._specialized: dict[Inst, Value] = {}
        self._memory: dict[Region, _Shadow] = {}
        self._latest: dict[int, tuple[Frame, Step]] = {}

    def last_operands(self, invocation: int) -> list[int]:
        """The numbers in the operands of the last step that an invocation began."""
        if invocation not in self._latest:
            return []
        frame, step = self._latest[invocation]
        numbers = self._registers.get(frame)
        return [] if numbers is None else scalars_of([numbers[register] for register in step.operands])

    def add(self, maker: Source | Operation, bits: int) -> int:
        self.bits.append(bits)
        self.makers.append(maker)
        return len(self.bits) - 1

    @property
    def is_full(self) -> bool:
        return len(self.bits) > _MAX_NUMBERS

    def finish(self) -> None:
        """Let go of the run."""
        self._registers, self._memory, self._latest = {}, {}, {}

    def before(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        if step.kind <= program.PARTIAL or not self._follows(invocation):
            return
        self._latest[invocation.place.index] = frame, step
        numbers = self._numbers_of(invocation, frame)
        if step.kind == program.BRANCH:
            self._branch(frame, step, numbers)
        elif step.kind == program.OTHER and step.inst.op in SUBGROUP_OPERATIONS:
            # Near enough: most of them hand on, or combine, a value that the invocations share.
            alike = [arg for arg in step.inst.args[1:] if arg.type is step.inst.type]
            numbers[step.result] = numbers[frame.routine.numbers[alike[0]]] if alike else 0

    def after(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        if not self._follows(invocation):
            return
        kind, numbers = step.kind, self._numbers_of(invocation, frame)
        if kind <= program.PARTIAL:
            numbers[step.result] = self._computed(frame, step, [numbers[register] for register in step.operands])
            self._note_comparison(step, numbers[step.result])
        elif kind == program.LOAD:
            numbers[step.result] = self._loaded(invocation, _accessed(invocation, frame, step, step.inst.type))
        elif kind == program.STORE:
            pointer = _accessed(invocation, frame, step, step.inst.stored.type)
            if isinstance(pointer, Pointer) and pointer.shape.scalars <= _MAX_SCALARS:
                write_value(self._shadow(invocation, pointer), pointer.offset, pointer.shape, numbers[step.operands[1]])
        elif kind == program.CHAIN:
            numbers[step.result] = self.wildest([numbers[register] for register in step.operands])
        elif kind == program.CALL:
            callee = self._numbers_of(invocation, invocation.frames[-1])
            callee[: len(step.operands)] = [numbers[register] for register in step.operands]
        elif kind == program.RETURN and invocation.frames[-1] is not frame:
            caller = invocation.frames[-1]
            self._registers[caller][caller.step.result] = numbers[step.operands[0]] if step.operands else 0
            del self._registers[frame]

    def wildest(self, numbers: list[int]) -> int:
        """One that is undefined, or else the largest. A pointer has that of its indices."""
        found = 0
        for number in numbers:
            if number > 0 and self.bits[found] >= 0 and not 0 <= self.bits[number] < self.bits[found]:
                found = number
        return found

    def _follows(self, invocation: Invocation) -> bool:
        return not self._followed or invocation.place.index in self._followed

    def _numbers_of(self, invocation: Invocation, frame: Frame) -> list[Value]:
        numbers = self._registers.get(frame)
        if numbers is None:
            routine = frame.routine
            if routine not in self._constants:
                self._constants[routine] = [self._constant(invocation, inst, 0) for inst in routine.numbers]
            numbers = self._registers[frame] = self._constants[routine][:]
            if frame is invocation.frames[0]:
                for index, parameter in enumerate(routine.function.parameters):
                    if not is_logical_pointer(parameter.type):
                        numbers[index] = self._loaded(invocation, invocation.variable(parameter))
        return numbers

    def _constant(self, invocation: Invocation, inst: Inst, depth: int) -> Value:
        if (inst.op not in SPEC_SCALARS and inst.op != op.SpecConstantOp) or depth > _MAX_EXPRESSION_DEPTH:
            return 0
        if inst not in self._specialized:
            constant, spec_id = invocation.run.program.constant, inst.decoration_value(Decoration.SpecId)
            numbers: Value = 0
            if inst.op == op.SpecConstantOp:
                operands = [arg for arg in inst.args if is_value(arg)]
                operation = self._operations.setdefault(inst, Inst(inst.args[0].value, inst.type, inst.args[1:]))
                numbers = self._result(
                    operation,
                    [constant(arg) for arg in operands],
                    [self._constant(invocation, arg, depth + 1) for arg in operands],
                    constant(inst),
                )
                self._note_comparison(Step(program.PURE, operation, 0, []), numbers)
            elif spec_id >= 0 and width_of(inst.type):
                numbers = self.add(Source(SPECIALIZATION, "", spec_id, inst.type), constant(inst))
            self._specialized[inst] = numbers
        return self._specialized[inst]

    def _note_comparison(self, step: Step, numbers: Value) -> None:
        if step.inst.op in COMPARISONS:
            for number in lanes_of(numbers):
                self._decision(step).note(number)

    def _decision(self, step: Step) -> Decision:
        decision = self.decisions.get(step.inst)
        if decision is None:
            decision = self.decisions[step.inst] = Decision(step, self._last_condition)
        decision.count += 1
        return decision

    def _branch(self, frame: Frame, step: Step, numbers: list[Value]) -> None:
        edge = step.edges[0]
        if step.operands:
            selector: int = frame.registers[step.operands[0]]
            if selector < 0:
                return
            decision = self._decision(step)
            decision.note(numbers[step.operands[0]])
            decision.selectors.add(selector)
            if numbers[step.operands[0]] > 0 and step.cases is None:
                self._last_condition = numbers[step.operands[0]]
            edge = step.edge_for(selector)
        incoming = [numbers[source] for source in edge.sources]
        for index in range(len(incoming)):
            numbers[edge.targets[index]] = incoming[index]

    def _computed(self, frame: Frame, step: Step, operands: list[Value]) -> Value:
        for operand in operands:
            if operand != 0:
                return self._result(step.inst, frame.operands(step), operands, frame.registers[step.result])
        return 0

    def _result(self, inst: Inst, values: list[Value], operands: list[Value], result: Value) -> Value:
        whole = [filled(inst.args[index].type, 0) if each == 0 else each for index, each in enumerate(operands)]
        if inst.op == op.Select and (operands[0] == 0 or not inst.type.scalar.is_scalar):
            return evaluate(inst, values[:1] + whole[1:]) or 0
        if inst.op in _MOVES:
            return evaluate(inst, whole) or 0
        if self.is_full or not scalars_of(whole):
            return 0
        return self._numbered(Operation(inst, values, whole, len(self.bits)), result)

    def _numbered(self, operation: Operation, result: Value) -> Value:
        if isinstance(result, list):
            return [self._numbered(operation, part) for part in result]
        return self.add(operation, result)

    def _loaded(self, invocation: Invocation, pointer: Value) -> Value:
        if not isinstance(pointer, Pointer) or pointer.shape.scalars > _MAX_SCALARS:
            return 0
        return read_value(self._shadow(invocation, pointer), pointer.offset, pointer.shape)

    def _shadow(self, invocation: Invocation, pointer: Pointer) -> _Shadow:
        shadow = self._memory.get(pointer.region)
        if shadow is None:
            shadow = self._memory[pointer.region] = _Shadow(pointer.region, invocation, self)
        return shadow


def _accessed(invocation: Invocation, frame: Frame, step: Step, data_type: Inst) -> Value:
    """The pointer of a load or store. An untyped one takes the shape of what goes through it."""
    pointer = frame.registers[step.operands[0]]
    return invocation.pointer(pointer, step.inst.pointer.type, data_type) if isinstance(pointer, Pointer) else pointer


def scalars_of(numbers: Value) -> list[int]:
    """Those that aren't 0."""
    if not isinstance(numbers, list):
        return [numbers] if numbers > 0 else []
    return [number for part in numbers for number in scalars_of(part)]


@final
class _Shadow(Region):
    """The numbers of what a region holds. One is stale if the value has been changed by a step that isn't followed."""

    def __init__(self, region: Region, invocation: Invocation, origins: Origins) -> None:
        super().__init__(region.variable, is_visible=False)
        self._region = region
        self._origins = origins
        self._owners = invocation.run.interface.owners.get(region.variable, {})
        self._lane = invocation.place.index if invocation.run.inputs.lanes > 1 else 0
        self._numbers: dict[int, int] = {}

    def write(self, offset: int, leaf: MemoryShape, value: Value) -> None:
        self._numbers[offset] = max(value, 0)

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        if not width_of(leaf.type):
            return 0
        bits = self._region.read(offset, leaf)
        number = self._numbers.get(offset, -1)
        if number < 0:
            source = self._source(offset, leaf.type)
            number = self._numbers[offset] = 0 if source is None else self._origins.add(source, bits)
        return number if self._origins.bits[number] == bits else 0

    def _source(self, offset: int, scalar: Inst) -> Source | None:
        region = self._region
        if self._origins.is_full:
            return None
        if isinstance(region, Buffer):
            is_given = region.is_visible and offset not in region.written
            return Source(WORD, region.key, offset, scalar) if is_given else None
        if offset not in self._owners:
            return None
        port, index = self._owners[offset]
        lane = port.lane_of(self._lane)
        if lane and port.built_in == BuiltIn.FragCoord:
            return None
        source = Source(POSITION if port.built_in in _POSITIONS else PORT, lane_key(port.key, lane), index, scalar)
        source.built_in = port.built_in
        return source
