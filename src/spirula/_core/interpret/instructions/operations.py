"""The instructions that the machine's own loop leaves to a table, and the small ones among them."""

from __future__ import annotations

from collections.abc import Callable

from spirula._core.grammar import BuiltIn, Scope, glsl, op
from spirula._core.grammar.opset import OFFSET_CHAINS, UNTYPED_CHAINS
from spirula._core.grammar.specs import extended_set_of, is_extended
from spirula._core.hints import Final
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.instructions import atomics, derivatives, images, outside, pointers, samples
from spirula._core.interpret.instructions.subgroups import SUBGROUP_OPERATIONS
from spirula._core.interpret.memory import Handle, write_value
from spirula._core.interpret.state import AT_BARRIER, AT_SUBGROUP_OPERATION, FINISHED, Invocation
from spirula._core.ir.describe import opcode_name
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.effects import PURE, effects_of_opcode
from spirula._core.semantics.operations import evaluate_operation
from spirula._core.semantics.traits import INTERPOLATIONS
from spirula._core.semantics.values import Value

Operation = Callable[[Invocation, Inst, list[Value]], Value]


def _copy_memory(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    target_type, source_type = inst.pointer.type, inst.source.type
    value = invocation.load(invocation.pointer(values[1], source_type, target_type.pointee))
    invocation.store(invocation.pointer(values[0], target_type, source_type.pointee), value)
    return 0


def _split_through_pointer(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    opcode = glsl.ModfStruct if inst.op == glsl.Modf else glsl.FrexpStruct
    pair = evaluate_operation(opcode, NOTHING, inst.args[:1], values[:1])
    if pair is None:
        return _refuse(invocation, inst, values)
    invocation.store(invocation.pointer(values[1], inst.args[1].type), pair[1])
    return pair[0]


def _first_operand(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    return values[0]


def _acceleration_structure(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    return Handle(f"at {invocation.defined(values[0], 'the address')}", "", inst.type)


def _barrier(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    invocation.status = AT_SUBGROUP_OPERATION if values[0] == Scope.Subgroup else AT_BARRIER
    return 0


def _join_subgroup(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    invocation.status = AT_SUBGROUP_OPERATION
    return 0


def _terminate(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    invocation.status = FINISHED
    if inst.op == op.EmitMeshTasksEXT:
        outside.record(invocation, opcode_name(inst.op), inst.args[:3], values)
    else:
        _note_ending(invocation, inst)
        invocation.is_demoted = inst.op == op.Kill or inst.op == op.TerminateInvocation
    return 0


def _note_ending(invocation: Invocation, inst: Inst) -> None:
    if invocation.place.is_observed:
        invocation.run.ending = opcode_name(inst.op)


def _demote(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    invocation.is_demoted = True
    _note_ending(invocation, inst)
    for port in invocation.run.interface.ports:
        if port.built_in == BuiltIn.HelperInvocation:
            invocation.variable(port.holder).store(1)
    return 0


def _is_helper(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    return 1 if invocation.is_demoted else 0


def _announce(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    outside.record(invocation, opcode_name(inst.op), inst.args, values)
    return 0


def _emit_vertex(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    event = outside.record(invocation, opcode_name(inst.op), inst.args, values)
    for port in invocation.run.interface.ports:
        if port.is_output:
            event.data.append(invocation.datum(port))
            undefined = invocation.run.program.undefined(inst)
            write_value(invocation.variable(port.holder).region, port.offset, port.shape, undefined)
    return 0


def _unreachable(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    raise Fault(UNDEFINED_BEHAVIOUR, "OpUnreachable is reached")


def _refuse(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    raise unsupported(inst)


def unsupported(inst: Inst) -> Fault:
    is_unknown_set = inst.op == op.ExtInst or inst.op == op.ExtInstWithForwardRefsKHR
    return Fault(UNSUPPORTED, f"can't execute {inst.args[0].text if is_unknown_set else opcode_name(inst.op)}")


_CASTS: Final = [op.Bitcast, op.ConvertPtrToU, op.ConvertUToPtr, op.PtrCastToGeneric, op.GenericCastToPtr]
_ENDINGS: Final = [op.Kill, op.TerminateInvocation, op.IgnoreIntersectionKHR, op.TerminateRayKHR, op.EmitMeshTasksEXT]
_FAMILIES: Final[list[tuple[Operation, list[int]]]] = [
    (pointers.access_chain, OFFSET_CHAINS.opcodes + UNTYPED_CHAINS.opcodes),
    (pointers.array_length, [op.ArrayLength, op.UntypedArrayLengthKHR]),
    (pointers.compare, [op.PtrEqual, op.PtrNotEqual, op.PtrDiff]),
    (pointers.cast, _CASTS),
    (atomics.atomic, atomics.OPCODES),
    (images.handle, [op.SampledImage, op.Image]),
    (samples.sample, samples.OPCODES),
    (images.read, images.READS),
    (images.write, [op.ImageWrite]),
    (images.texel_pointer, [op.ImageTexelPointer]),
    (images.query, images.QUERIES),
    (images.is_resident, [op.ImageSparseTexelsResident]),
    (derivatives.derivative, derivatives.DIFFERENCES),
    (derivatives.interpolate, INTERPOLATIONS.opcodes),
    (outside.pure, [op.ReadClockKHR]),
    (outside.call_shader, outside.SHADER_CALLS),
    (outside.report_intersection, [op.ReportIntersectionKHR]),
    (outside.call_import, [op.FunctionCall]),
    (_copy_memory, [op.CopyMemory]),
    (_split_through_pointer, [glsl.Modf, glsl.Frexp]),
    (_first_operand, [op.ExpectKHR]),
    (_acceleration_structure, [op.ConvertUToAccelerationStructureKHR]),
    (_barrier, [op.ControlBarrier]),
    (_join_subgroup, SUBGROUP_OPERATIONS.opcodes),
    (_terminate, [*_ENDINGS, op.IgnoreIntersectionNV, op.TerminateRayNV]),
    (_demote, [op.DemoteToHelperInvocation]),
    (_is_helper, [op.IsHelperInvocationEXT]),
    (_announce, [op.EndPrimitive, op.EndStreamPrimitive, op.SetMeshOutputsEXT]),
    (_emit_vertex, [op.EmitVertex, op.EmitStreamVertex]),
    (_unreachable, [op.Unreachable]),
]
_by_opcode: Final = {opcode: operation for operation, opcodes in _FAMILIES for opcode in opcodes}


def operation_for(opcode: int) -> Operation:
    operation = _by_opcode.get(opcode)
    if operation is not None:
        return operation
    if opcode_name(opcode).startswith("OpRayQuery"):
        return outside.ray_query
    is_opencl = is_extended(opcode) and extended_set_of(opcode).name == "OpenCL.std"
    return outside.pure if is_opencl and effects_of_opcode(opcode) == PURE else _refuse
