"""Building, taking apart and copying composite values."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import Capability, op
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import expect_type, wrong_type
from spirula._core.validate.instructions.shapes import (
    UNKNOWN,
    columns_of,
    differ,
    is_cooperative_matrix,
    is_vector,
    known_value,
    lanes_of,
    part_type,
    rows_of,
    scalar_of,
)
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Composites")
_TYPE: Final = FAMILY.rule("composite-type", "A composite and its parts have the types that go together.")
_COUNT: Final = FAMILY.rule("composite-count", "A composite is built from as many parts as its type has.")
_INDEX: Final = FAMILY.rule(
    "composite-index",
    "Literal indices, from 1 to 255 of them, select a part that exists.",
    help="use an index below the number of parts",
)
_COPY: Final = FAMILY.rule(
    "copy-type", "OpCopyObject keeps the type, and OpCopyLogical changes it to one that differs only in decorations."
)

_MAX_INDICES: Final = 255
_UNDEFINED_COMPONENT: Final = 0xFFFFFFFF

# fmt: off
declare(FAMILY, _TYPE, [
    ("any <- any vector component=result, int", [op.VectorExtractDynamic]),
    ("_ <- type=result, _, int", [op.VectorInsertDynamic]),
    ("matrix <- matrix component=result", [op.Transpose]),
])
# fmt: on


def _count_of(composite: Inst) -> int:
    if composite.op == op.TypeArray or composite.op == op.TypeVectorIdEXT:
        return known_value(composite.length)
    return composite.part_count


def _wrong_count(context: Context, inst: Inst, wanted: int, found: int) -> None:
    context.report(_COUNT, inst, f"{quoted(inst.type)} is built from {wanted} parts, but {found} are given")


def _check_construct(context: Context, construct: Inst) -> None:
    result, parts = construct.type, construct.args
    if is_vector(result):
        _check_vector_construct(context, construct)
    elif result.op == op.TypeRuntimeArray or (result.op != op.TypeStruct and part_type(result, 0) is NOTHING):
        wrong_type(context, _TYPE, construct, RESULT_TYPE, "a composite of a fixed size")
    else:
        wanted = 1 if is_cooperative_matrix(result) else _count_of(result)
        if differ(wanted, len(parts)):
            _wrong_count(context, construct, wanted, len(parts))
        elif wanted != UNKNOWN:
            for index in range(len(parts)):
                if not expect_type(context, _TYPE, construct, index, result.part(index)):
                    return


def _check_vector_construct(context: Context, construct: Inst) -> None:
    result, parts = construct.type, construct.args
    total = 0
    for index in range(len(parts)):
        part = parts[index].type
        if scalar_of(part) is not result.element:
            wrong_type(context, _TYPE, construct, index, f"a scalar or vector of {quoted(result.element)}")
            return
        if part.op == op.TypeVectorIdEXT:  # as in spirv-val
            wrong_type(context, _TYPE, construct, index, "a scalar or an OpTypeVector")
            return
        total += lanes_of(part)
    if differ(total, lanes_of(result)):
        _wrong_count(context, construct, lanes_of(result), total)
    elif len(parts) < 2 and result.op == op.TypeVector and not context.has(Capability.LongVectorEXT):
        context.report(_COUNT, construct, "a vector is built from at least two operands", help="use OpCopyObject")


def _check_replicate(context: Context, construct: Inst) -> None:
    result = construct.type
    has_shape = result.op == op.TypeStruct or (result.op == op.TypeTensorARM and len(result.args) == 3)
    if result.op == op.TypeRuntimeArray or (not has_shape and part_type(result, 0) is NOTHING):
        wrong_type(context, _TYPE, construct, RESULT_TYPE, "a composite of a fixed size")
        return
    for member in result.members if result.op == op.TypeStruct else [result.element]:
        if not expect_type(context, _TYPE, construct, 0, member):
            return


def _selected_type(context: Context, inst: Inst, first: int) -> Inst:
    """The type that the literals from operand `first` on lead to, or NOTHING after a report."""
    args = inst.args
    if first == len(args) or len(args) - first > _MAX_INDICES:
        message = f"{opcode_name(inst.op)} takes from 1 to {_MAX_INDICES} indices, not {len(args) - first}"
        context.report(_INDEX, inst, message)
        return NOTHING
    whole = inst.composite.type
    for position in range(first, len(args)):
        index = args[position].value
        part = part_type(whole, index)
        if part is NOTHING or (whole.op != op.TypeVectorIdEXT and 0 <= _count_of(whole) <= index):
            context.report(_INDEX, inst, f"{quoted(whole)} has no part {index}", position)
            return NOTHING
        whole = part
    return whole


def _check_extract(context: Context, extract: Inst) -> None:
    selected = _selected_type(context, extract, 1)
    if selected is not NOTHING:
        expect_type(context, _TYPE, extract, RESULT_TYPE, selected)


def _check_insert(context: Context, insert: Inst) -> None:
    if expect_type(context, _TYPE, insert, 1, insert.type):
        selected = _selected_type(context, insert, 2)
        if selected is not NOTHING:
            expect_type(context, _TYPE, insert, 0, selected)


def _check_vectors(context: Context, inst: Inst) -> None:
    """No signature can say this, since the components may also be pointers."""
    if not is_vector(inst.type):
        wrong_type(context, _TYPE, inst, RESULT_TYPE, "a vector")
    elif inst.op == op.VectorInsertDynamic:
        expect_type(context, _TYPE, inst, 1, inst.type.element)
    else:
        for operand in range(2):
            source = inst.args[operand].type
            if not is_vector(source) or source.element is not inst.type.element:
                wrong_type(context, _TYPE, inst, operand, f"a vector of {quoted(inst.type.element)}")
                return


def _check_shuffle(context: Context, shuffle: Inst) -> None:
    args = shuffle.args
    first, second = lanes_of(args[0].type), lanes_of(args[1].type)
    if differ(lanes_of(shuffle.type), len(args) - 2):
        _wrong_count(context, shuffle, lanes_of(shuffle.type), len(args) - 2)
    elif first != UNKNOWN and second != UNKNOWN:
        # spirv-val doesn't know the size of an OpTypeVectorIdEXT.
        rule = _INDEX if args[0].type.op == op.TypeVector and args[1].type.op == op.TypeVector else STRICT_OPERAND
        for position in range(2, len(args)):
            index = args[position].value
            if index >= first + second and index != _UNDEFINED_COMPONENT:
                message = f"the two vectors have {first + second} components, so there is no component {index}"
                context.report(rule, shuffle, message, position)
                return


def _check_transpose(context: Context, transpose: Inst) -> None:
    result, source = transpose.type, transpose.args[0].type
    if rows_of(result) != columns_of(source) or columns_of(result) != rows_of(source):
        wrong_type(context, _TYPE, transpose, 0, f"a matrix of {rows_of(result)} columns and {columns_of(result)} rows")


def _check_copy(context: Context, copy: Inst) -> None:
    if copy.type.op == op.TypeVoid:
        wrong_type(context, _COPY, copy, RESULT_TYPE, "the type of a value")
    else:
        expect_type(context, _COPY, copy, 0, copy.type)


def _check_logical_copy(context: Context, copy: Inst) -> None:
    source = copy.args[0].type
    if source is copy.type:
        context.report(_COPY, copy, "OpCopyLogical must change the type", RESULT_TYPE, help="use OpCopyObject")
    elif not are_twins(source, copy.type):
        wrong_type(context, _COPY, copy, 0, f"an array or struct with the same parts as {quoted(copy.type)}")


FAMILY.on(_check_construct, op.CompositeConstruct)
FAMILY.on(_check_replicate, op.CompositeConstructReplicateEXT)
FAMILY.on(_check_extract, op.CompositeExtract)
FAMILY.on(_check_insert, op.CompositeInsert)
FAMILY.on(_check_vectors, op.VectorInsertDynamic, op.VectorShuffle)
FAMILY.on(_check_shuffle, op.VectorShuffle)
FAMILY.on(_check_transpose, op.Transpose)
FAMILY.on(_check_copy, op.CopyObject)
FAMILY.on(_check_logical_copy, op.CopyLogical)
