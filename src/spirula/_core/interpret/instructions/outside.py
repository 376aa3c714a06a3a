"""Stand-ins for what lies outside the shader: sampling, derivatives, ray tracing, clocks and imported functions.

Each result is a seeded function of the operands, so two modules that ask the same get the same. The function is
continuous, so an operand that differs by a rounding error changes the result by no more than that. Whatever also acts
on the outside world is recorded as an event.
"""

from __future__ import annotations

import math

from spirula._core.grammar import Decoration, FPRoundingMode, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.interface import is_logical_pointer
from spirula._core.interpret.memory import Handle, Pointer
from spirula._core.interpret.noise import mix, mix_text, unit
from spirula._core.interpret.program import is_value
from spirula._core.interpret.shapes import LEAF, MemoryShape, check_size
from spirula._core.interpret.state import Datum, Event, Invocation
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.floats import from_float, round_whole, to_float
from spirula._core.semantics.storage import is_read_only
from spirula._core.semantics.values import Value, signed, width_of

_PAYLOAD_BY_LOCATION: Final = {
    op.TraceNV: StorageClass.RayPayloadKHR,
    op.TraceMotionNV: StorageClass.RayPayloadKHR,
    op.ExecuteCallableNV: StorageClass.CallableDataKHR,
}
SHADER_CALLS: Final = [*_PAYLOAD_BY_LOCATION, op.TraceRayKHR, op.TraceRayMotionNV, op.ExecuteCallableKHR]
_INTEGER_RANGE: Final = 4.0


@final
class Question:
    """What is asked of the outside world: exact parts go into `seed`, and numbers into `phase`.

    With `opcode`, the instruction asks what one of that kind would.
    """

    def __init__(self, invocation: Invocation, inst: Inst, opcode: int | None = None) -> None:
        inputs = invocation.run.inputs
        if not inputs.is_simulated:
            what = f"the imported {quoted(inst.callee.inst)}" if inst.op == op.FunctionCall else opcode_name(inst.op)
            help = "--simulate=SEED stands in a made-up function of the operands, as `spirula verify` does"
            raise Fault(UNSUPPORTED, f"can't execute {what}", help)
        self._shapes = invocation.run.program.shapes
        self.seed = mix(inputs.world, opcode or inst.op)
        self.phase = 0.0
        self.undefined = 0

    def add(self, role: int, of_type: Inst, value: Value) -> None:
        """A number that is zero counts for nothing, so a zero offset is the same as none."""
        if isinstance(value, Handle):
            self.seed = mix_text(mix_text(self.seed, value.key), value.sampler)
        elif isinstance(value, Pointer):
            self.add(role, value.shape.type, value.load() if is_logical_pointer(of_type) else value.offset)
        elif isinstance(value, list):
            for index in range(len(value)):
                self.add(mix(role, index), of_type.part(index), value[index])
        elif value < 0:
            self.undefined = value
        elif value:
            self.phase += (0.3 + unit(mix(role, 0))) * _compressed(of_type, value)

    def add_operands(self, args: list[Inst], values: list[Value]) -> None:
        for index, arg in enumerate([arg for arg in args if is_value(arg)]):
            self.add(index, arg.type, values[index])

    def answer(self, of_type: Inst) -> Value:
        return 0 if of_type.op == op.TypeVoid else self.answer_as(self._shapes.in_slots(of_type), 0)

    def answer_as(self, shape: MemoryShape, role: int) -> Value:
        if shape.kind != LEAF:
            check_size(shape)
            return [self.answer_as(shape.part(index), mix(role, index)) for index in range(shape.count)]
        scalar = shape.type
        if not width_of(scalar):
            raise Fault(UNSUPPORTED, f"can't make up a value of type {quoted(scalar)}")
        if self.undefined:
            return self.undefined
        hashed = mix(self.seed, role)
        position = self.phase + 2.0 * unit(hashed)
        wave = abs(position - 2.0 * round_whole(position / 2.0, FPRoundingMode.RTE))
        if scalar.op != op.TypeFloat:
            return int(wave * (1.999 if scalar.op == op.TypeBool else _INTEGER_RANGE))
        if hashed & 3 == 0:  # Some answers reach exactly 0 and 1, and a few go beyond: shaders test for both.
            wave = min(max(2.0 * wave - 0.5, 0.0), 1.0)
        elif hashed & 15 == 1:
            wave = 4.0 * wave - 2.0
        return from_float(wave, scalar.width)


def _compressed(of_type: Inst, bits: int) -> float:
    width = width_of(of_type)
    if of_type.op != op.TypeFloat or not width:
        return float(signed(bits, width or 64) % 65521)
    number = to_float(bits, width)
    if math.isnan(number) or math.isinf(number):
        return 1.0 if math.isnan(number) else math.copysign(2.0, number)
    return number / math.sqrt(1.0 + abs(number))


def pure(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    question = Question(invocation, inst)
    question.add_operands(inst.args, values)
    return question.answer(inst.type)


def record(invocation: Invocation, name: str, args: list[Inst], values: list[Value]) -> Event:
    """An event with these operands, and with what those that are pointers point to."""
    shapes = invocation.run.program.shapes
    data: list[Datum] = []
    for index, arg in enumerate([arg for arg in args if is_value(arg)]):
        value, shape = values[index], shapes.in_slots(arg.type)
        if isinstance(value, Pointer) and is_logical_pointer(arg.type):
            value, shape = invocation.load(value), value.shape
        data.append(Datum(f"operand{index}", f"operand{index}", shape, value))
    event = Event(name, data)
    invocation.event_count += 1
    if invocation.place.is_observed:
        invocation.run.events.append(event)
    return event


def call_shader(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """The payload that comes back doesn't depend on the one sent, which is often partly undefined."""
    question = Question(invocation, inst)
    question.add_operands(inst.args[:-1], values)
    question.seed = mix(question.seed, invocation.event_count)
    variable = inst.args[-1]
    if inst.op in _PAYLOAD_BY_LOCATION:
        variable = _variable_at(invocation, _PAYLOAD_BY_LOCATION[inst.op], values[-1])
        payload = invocation.variable(variable)
    else:
        payload = invocation.pointer(values[-1], variable.type)
    if inst.args[0].type.is_handle and not isinstance(values[0], Handle):
        raise Fault(UNDEFINED_BEHAVIOUR, f"{quoted(inst.args[0])} was never set")
    record(invocation, opcode_name(inst.op), inst.args[:-1] + [variable], values[:-1] + [payload])
    invocation.store(payload, question.answer_as(payload.shape, 0))
    return 0


def _variable_at(invocation: Invocation, storage_class: int, location: int) -> Inst:
    for variable in invocation.run.program.module.variables():
        if variable.storage_class == storage_class and variable.decoration_value(Decoration.Location) == location:
            return variable
    raise Fault(UNSUPPORTED, f"no payload has location {location}")


def report_intersection(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    answer = pure(invocation, inst, values)
    event = record(invocation, opcode_name(inst.op), inst.args, values)
    event.data += [invocation.datum(port) for port in invocation.run.interface.ports if port.is_output]
    return answer


def call_import(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    question = Question(invocation, inst)
    linkage = inst.callee.inst.decoration(Decoration.LinkageAttributes)
    name = "an import" if linkage is None else linkage.args[0].text
    question.seed = mix(mix_text(question.seed, name), invocation.event_count)
    record(invocation, name, inst.arguments, values)
    for index, value in enumerate(values):
        if isinstance(value, Pointer) and is_writable(value.region.variable):
            invocation.store(value, question.answer_as(value.shape, index + 1))
    return question.answer(inst.type)


def is_writable(root: Inst) -> bool:
    if root.op != op.Variable:
        return root.op == op.FunctionParameter
    return not is_read_only(root.storage_class, root.data_type) and not without_arrays(root.data_type).is_handle


@final
class _Query:
    """What a ray query variable holds."""

    def __init__(self, seed: int, phase: float, candidates: int) -> None:
        self.seed = seed
        self.phase = phase
        self.candidates = candidates


def _update(invocation: Invocation, pointer: Pointer, question: Question, candidates: int) -> None:
    """In HLSL a copy of a query is the same query, so the change must show through all its names."""
    query = pointer.load()
    if isinstance(query, _Query) and invocation.run.program.is_from_hlsl:
        query.seed, query.phase, query.candidates = question.seed, question.phase, candidates
    else:
        pointer.store(_Query(question.seed, question.phase, candidates))


def ray_query(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    question = Question(invocation, inst)
    question.add_operands(inst.args[1:], values[1:])
    pointer = invocation.pointer(values[0], inst.args[0].type)
    if inst.op == op.RayQueryInitializeKHR:
        invocation.defined(question.undefined, "an operand of the ray query")
        _update(invocation, pointer, question, question.seed % 3)
        return 0
    query = invocation.defined(pointer.load(), "the ray query")
    assert isinstance(query, _Query)
    question.seed = mix(question.seed, query.seed)
    question.phase += query.phase
    if inst.op == op.RayQueryProceedKHR:
        candidates = query.candidates
        _update(invocation, pointer, question, max(candidates - 1, 0))
        return 1 if candidates else 0
    if inst.type is NOTHING:
        invocation.defined(question.undefined, "an operand of the ray query")
        _update(invocation, pointer, question, 0 if inst.op == op.RayQueryTerminateKHR else query.candidates)
        return 0
    answer = question.answer(inst.type)
    return answer & 1 if inst.op == op.RayQueryGetIntersectionTypeKHR and answer >= 0 else answer
