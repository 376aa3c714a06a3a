"""Group and subgroup operations."""

from __future__ import annotations

from spirula._core.grammar import GroupOperation, Scope, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.module import VERSION_1_5
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.instructions.faults import wrong_operand
from spirula._core.validate.instructions.scopes import check_execution_scope, scope_value
from spirula._core.validate.instructions.shapes import UNKNOWN, lanes_of, width_of
from spirula._core.validate.instructions.signatures import declare, expect

FAMILY: Final[Family] = Family("Groups and subgroups")
_TYPE: Final = FAMILY.rule(
    "group-type", "A group operation has the types that it works on, and constants where the version asks for them."
)
_OPERATION: Final = FAMILY.rule(
    "group-operation",
    "A clustered operation has a constant size, a partitioned one has a ballot, and a bit count is neither.",
    "OpGroupNonUniformBallotBitCount-04685",
)
_CLOCK: Final = FAMILY.rule(
    "read-clock", "A clock is 64 bits, and belongs to a subgroup or the device.", "OpReadClockKHR-04652"
)

_INTEGER_FOLDS: Final = [
    op.GroupNonUniformIAdd, op.GroupNonUniformIMul, op.GroupNonUniformSMin, op.GroupNonUniformSMax,
    op.GroupNonUniformBitwiseAnd, op.GroupNonUniformBitwiseOr, op.GroupNonUniformBitwiseXor,
]  # fmt: skip
_UNSIGNED_FOLDS: Final = [op.GroupNonUniformUMin, op.GroupNonUniformUMax]
_FLOAT_FOLDS: Final = [op.GroupNonUniformFAdd, op.GroupNonUniformFMul, op.GroupNonUniformFMin, op.GroupNonUniformFMax]
_LOGICAL_FOLDS: Final = [op.GroupNonUniformLogicalAnd, op.GroupNonUniformLogicalOr, op.GroupNonUniformLogicalXor]

# fmt: off
declare(FAMILY, _TYPE, [
    ("bool <- _, bool", [op.GroupNonUniformElect, op.GroupNonUniformAll, op.GroupNonUniformAny]),
    ("bool <- _, any scalar/vector", [op.GroupNonUniformAllEqual]),
    ("any scalar/vector <- _, type=result, uint",
     [op.GroupNonUniformBroadcast, op.GroupNonUniformBroadcastFirst, op.GroupNonUniformShuffle,
      op.GroupNonUniformShuffleXor, op.GroupNonUniformShuffleUp, op.GroupNonUniformShuffleDown,
      op.GroupNonUniformQuadBroadcast]),
    ("any scalar/vector <- _, type=result, constant uint", [op.GroupNonUniformQuadSwap]),
    ("any scalar/vector <- _, type=result, uint, constant uint", [op.GroupNonUniformRotateKHR]),
    ("uint[4] (strictly uint32[4]) <- _, bool", [op.GroupNonUniformBallot]),
    ("bool <- _, uint[4] (strictly uint32[4]), uint",
     [op.GroupNonUniformInverseBallot, op.GroupNonUniformBallotBitExtract]),
    ("uint <- _, _, uint[4] (strictly uint32[4])", [op.GroupNonUniformBallotBitCount]),
    ("uint <- _, uint[4] (strictly uint32[4])", [op.GroupNonUniformBallotFindLSB, op.GroupNonUniformBallotFindMSB]),
    ("int scalar/vector <- _, _, type=result", _INTEGER_FOLDS),
    ("uint scalar/vector <- _, _, type=result", _UNSIGNED_FOLDS),
    ("float scalar/vector <- _, _, type=result", _FLOAT_FOLDS),
    ("bool scalar/vector <- _, _, type=result", _LOGICAL_FOLDS),
    ("(strictly bool) <- (strictly bool)",
     [op.GroupNonUniformQuadAllKHR, op.GroupNonUniformQuadAnyKHR, op.SubgroupAllKHR, op.SubgroupAnyKHR]),
    ("(strictly bool) <- (strictly any scalar/vector)", [op.SubgroupAllEqualKHR]),
    ("(strictly int32[4]) <- (strictly bool)", [op.SubgroupBallotKHR]),
    ("(strictly any scalar/vector) <- (strictly type=result), (strictly int32)",
     [op.SubgroupFirstInvocationKHR, op.SubgroupReadInvocationKHR]),
    ("(strictly int32[4]) <- (strictly any scalar/vector)", [op.GroupNonUniformPartitionEXT]),
    ("bool <- _, bool", [op.GroupAll, op.GroupAny]),
    ("any scalar/vector <- _, type=result, (strictly int[1/2/3])", [op.GroupBroadcast]),
    ("int scalar/vector <- _, _, type=result", [op.GroupIAdd, op.GroupUMin, op.GroupSMin, op.GroupUMax, op.GroupSMax]),
    ("float scalar/vector <- _, _, type=result", [op.GroupFAdd, op.GroupFMin, op.GroupFMax]),
    ("(strictly int scalar/vector) <- _, _, (strictly type=result)",
     [op.GroupIMulKHR, op.GroupBitwiseAndKHR, op.GroupBitwiseOrKHR, op.GroupBitwiseXorKHR, op.GroupIAddNonUniformAMD,
      op.GroupUMinNonUniformAMD, op.GroupSMinNonUniformAMD, op.GroupUMaxNonUniformAMD, op.GroupSMaxNonUniformAMD]),
    ("(strictly float scalar/vector) <- _, _, (strictly type=result)",
     [op.GroupFMulKHR, op.GroupFAddNonUniformAMD, op.GroupFMinNonUniformAMD, op.GroupFMaxNonUniformAMD]),
    ("(strictly bool scalar/vector) <- _, _, (strictly type=result)",
     [op.GroupLogicalAndKHR, op.GroupLogicalOrKHR, op.GroupLogicalXorKHR]),
])
declare(FAMILY, _CLOCK, [("uint32/64[1/2] <- _", [op.ReadClockKHR])])
# fmt: on


def _check_scope(context: Context, inst: Inst) -> None:
    check_execution_scope(context, inst, 0)


def _check_broadcast(context: Context, broadcast: Inst) -> None:
    if context.version < VERSION_1_5 and not broadcast.args[2].is_constant:
        wrong_operand(context, _TYPE, broadcast, 2, "be a constant before SPIR-V 1.5")


def _check_fold(context: Context, fold: Inst) -> None:
    operation = fold.args[1].value
    is_partitioned = operation >= GroupOperation.PartitionedReduceEXT
    if len(fold.args) > 3:
        expect(context, _OPERATION, fold, 3, "int[4]" if is_partitioned else "constant uint")
    elif is_partitioned or operation == GroupOperation.ClusteredReduce:
        message = f"{spell('GroupOperation', operation)} needs a {'ballot' if is_partitioned else 'cluster size'}"
        context.report(_OPERATION, fold, message, 1, vuid=NO_VUID)


def _check_bit_count(context: Context, count: Inst) -> None:
    if context.is_vulkan and count.args[1].value > GroupOperation.ExclusiveScan:
        wrong_operand(context, _OPERATION, count, 1, "be Reduce, InclusiveScan or ExclusiveScan")


def _check_rotation(context: Context, rotation: Inst) -> None:
    size = rotation.args[-1]
    if len(rotation.args) > 3 and size.is_known_scalar and (size.value == 0 or size.value & (size.value - 1)):
        wrong_operand(context, _OPERATION, rotation, 3, "be a power of two", vuid=NO_VUID)


def _check_clock(context: Context, clock: Inst) -> None:
    scope = scope_value(context, clock, 0)
    allowed = [UNKNOWN, Scope.Subgroup, Scope.Device, *([Scope.Workgroup] if context.is_opencl else [])]
    if scope not in allowed and (context.is_vulkan or context.is_opencl):
        wrong_operand(context, _CLOCK, clock, 0, f"be Subgroup or Device, not {spell('Scope', scope)}")
    elif width_of(clock.type) * lanes_of(clock.type) != 64:
        context.report(_CLOCK, clock, "a clock is one 64-bit integer or two 32-bit ones", vuid=NO_VUID)


FAMILY.on(_check_scope, *range(op.GroupNonUniformElect, op.GroupNonUniformQuadSwap + 1), op.GroupNonUniformRotateKHR)
FAMILY.on(_check_broadcast, op.GroupNonUniformBroadcast, op.GroupNonUniformQuadBroadcast)
FAMILY.on(_check_fold, *_INTEGER_FOLDS, *_UNSIGNED_FOLDS, *_FLOAT_FOLDS, *_LOGICAL_FOLDS)
FAMILY.on(_check_bit_count, op.GroupNonUniformBallotBitCount)
FAMILY.on(_check_rotation, op.GroupNonUniformRotateKHR)
FAMILY.on(_check_clock, op.ReadClockKHR)
