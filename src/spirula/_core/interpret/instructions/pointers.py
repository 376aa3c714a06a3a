"""The instructions that make and compare pointers."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import OFFSET_CHAINS, UNTYPED_CHAINS
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import MEMORY
from spirula._core.interpret.interface import is_logical_pointer
from spirula._core.interpret.memory import Buffer, Pointer, address_of
from spirula._core.interpret.resources import Descriptors
from spirula._core.interpret.shapes import BLOCK, SEQUENCE, STRUCT
from spirula._core.interpret.state import Invocation
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.packing import regroup
from spirula._core.semantics.values import Value, lanes_of, mask, signed


def access_chain(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """Any of the typed and untyped chains. One with an undefined operand is undefined."""
    for value in values:
        if isinstance(value, int) and value < 0:
            return value
    is_untyped = inst.op in UNTYPED_CHAINS
    args = inst.args[1:] if is_untyped else inst.args
    if isinstance(values[0], int) and values[0] == 0:
        return 0
    pointer = invocation.pointer(values[0], args[0].type, inst.args[0] if is_untyped else NOTHING)
    if is_untyped:
        pointer = invocation.retyped(pointer, inst.args[0])
    first = 1
    if (
        inst.op in OFFSET_CHAINS
        or inst.op == op.UntypedPtrAccessChainKHR
        or inst.op == op.UntypedInBoundsPtrAccessChainKHR
    ):
        pointer = _offset(invocation, pointer, args[0].type, signed(values[1], args[1].type.width))
        first = 2
    for position in range(first, len(values)):
        pointer = _descend(pointer, signed(values[position], args[position].type.width))
    return pointer


def _descend(pointer: Pointer, index: int) -> Pointer:
    shape = pointer.shape
    if shape.kind != SEQUENCE and shape.kind != STRUCT:
        raise Fault(UNSUPPORTED, "can't index into a value of this type")
    part = Pointer(pointer.region, pointer.offset + shape.offset(index), shape.part(index))
    part.trouble = pointer.complaint()
    if shape.kind == SEQUENCE:
        part.array = shape
        part.index = index
    region = part.region
    if part.shape.kind == BLOCK and isinstance(region, Descriptors):
        trouble = part.complaint()
        part = region.enter(0 if trouble else part.offset, part.shape)
        part.trouble = trouble
    return part


def _stride(invocation: Invocation, pointer: Pointer, pointer_type: Inst) -> int:
    declared = invocation.run.program.shapes.layout.array_stride(pointer_type)
    if declared > 0 and isinstance(pointer.region, Buffer):
        return declared
    return pointer.shape.size if pointer.array is None else pointer.array.stride


def _offset(invocation: Invocation, pointer: Pointer, pointer_type: Inst, elements: int) -> Pointer:
    stride = _stride(invocation, pointer, pointer_type)
    region, array = pointer.region, pointer.array
    moved = Pointer(region, pointer.offset + elements * stride, pointer.shape)
    moved.trouble = pointer.trouble
    if isinstance(region, Buffer) and (region.key == MEMORY or array is None or array.stride != stride):
        return moved
    moved.array = array
    moved.index = pointer.index + elements
    if array is None and elements:
        moved.trouble = f"the pointer is moved by {elements} but doesn't point into an array"
    return moved


def array_length(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    is_typed = inst.op == op.ArrayLength
    block = invocation.pointer(values[0], inst.args[-2].type, NOTHING if is_typed else inst.args[0])
    block.check()
    member, region = inst.args[-1].value, block.region
    if not isinstance(region, Buffer) or region.key == MEMORY:
        raise Fault(UNSUPPORTED, "only a runtime array in a buffer has a length")
    room = max(region.size - block.offset - block.shape.offsets[member], 0)
    region.reach = region.size
    return room // max(block.shape.parts[member].stride, 1)


def compare(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """OpPtrEqual, OpPtrNotEqual and OpPtrDiff."""
    left, right = values[0], values[1]
    for value in values:
        if isinstance(value, int) and value < 0:
            return value
    pointer_type = inst.args[0].type
    if inst.op == op.PtrDiff:
        first, second = invocation.pointer(left, pointer_type), invocation.pointer(right, pointer_type)
        if first.region is not second.region:
            raise Fault(UNDEFINED_BEHAVIOUR, "the pointers point into different variables")
        return (first.offset - second.offset) // max(_stride(invocation, first, pointer_type), 1) & mask(
            inst.type.width
        )
    if isinstance(left, Pointer) and isinstance(right, Pointer):
        is_same = left.region is right.region and left.offset == right.offset
    elif is_logical_pointer(pointer_type):
        is_same = isinstance(left, int) and isinstance(right, int)
    else:
        is_same = address_of(left) == address_of(right)
    return 1 if is_same == (inst.op == op.PtrEqual) else 0


def cast(invocation: Invocation, inst: Inst, values: list[Value]) -> Value:
    """A conversion to or from a pointer."""
    value, source, target = values[0], inst.args[0].type, inst.type
    if is_logical_pointer(target):
        if not source.is_pointer:
            raise Fault(UNSUPPORTED, "can't turn a number into a pointer outside PhysicalStorageBuffer")
        return invocation.retyped(value, target.pointee) if isinstance(value, Pointer) else value
    address = address_of(value) if source.op != op.TypeVector else regroup(lanes_of(value), source.scalar.width, 64)[0]
    if target.op == op.TypeVector:
        return regroup([address], 64, target.scalar.width)
    return address if target.is_pointer or address < 0 else address & mask(target.width)
