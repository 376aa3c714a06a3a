"""Subgroup operations, and which invocations take part in one.

An invocation waits at each such operation. When its whole subgroup waits, those that are earliest in structured order
go on together, so they reconverge at every merge block and loop iteration, as under maximal reconvergence.
"""

from __future__ import annotations

from spirula._core.grammar import GroupOperation, glsl, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.interpret.builtins import ballot_words
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.instructions.atomics import combine
from spirula._core.interpret.state import Invocation
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import INFINITY, from_float
from spirula._core.semantics.operations import evaluate_operation
from spirula._core.semantics.packing import regroup
from spirula._core.semantics.values import Value, filled, first_undefined, lanes_of, mask, width_of

_REDUCES_WITH: Final = {
    op.GroupNonUniformIAdd: op.IAdd, op.GroupNonUniformFAdd: op.FAdd, op.GroupNonUniformIMul: op.IMul,
    op.GroupNonUniformFMul: op.FMul, op.GroupNonUniformSMin: glsl.SMin, op.GroupNonUniformUMin: glsl.UMin,
    op.GroupNonUniformFMin: glsl.NMin, op.GroupNonUniformSMax: glsl.SMax, op.GroupNonUniformUMax: glsl.UMax,
    op.GroupNonUniformFMax: glsl.NMax, op.GroupNonUniformBitwiseAnd: op.BitwiseAnd,
    op.GroupNonUniformBitwiseOr: op.BitwiseOr, op.GroupNonUniformBitwiseXor: op.BitwiseXor,
    op.GroupNonUniformLogicalAnd: op.LogicalAnd, op.GroupNonUniformLogicalOr: op.LogicalOr,
    op.GroupNonUniformLogicalXor: op.LogicalNotEqual,
}  # fmt: skip
# These have no scope operand.
_OLDER_NAMES: Final = {
    op.SubgroupBallotKHR: op.GroupNonUniformBallot, op.SubgroupFirstInvocationKHR: op.GroupNonUniformBroadcastFirst,
    op.SubgroupAllKHR: op.GroupNonUniformAll, op.SubgroupAnyKHR: op.GroupNonUniformAny,
    op.SubgroupAllEqualKHR: op.GroupNonUniformAllEqual, op.SubgroupReadInvocationKHR: op.GroupNonUniformBroadcast,
    op.GroupNonUniformQuadAllKHR: op.GroupNonUniformQuadAllKHR,
    op.GroupNonUniformQuadAnyKHR: op.GroupNonUniformQuadAnyKHR,
}  # fmt: skip
_READS_ANOTHER: Final = OpSet(
    op.GroupNonUniformBroadcast, op.GroupNonUniformBroadcastFirst, op.GroupNonUniformShuffle,
    op.GroupNonUniformShuffleXor, op.GroupNonUniformShuffleUp, op.GroupNonUniformShuffleDown,
    op.GroupNonUniformQuadBroadcast, op.GroupNonUniformQuadSwap, op.GroupNonUniformRotateKHR,
)  # fmt: skip
_READS_BALLOT: Final = OpSet(
    op.GroupNonUniformInverseBallot, op.GroupNonUniformBallotBitExtract, op.GroupNonUniformBallotBitCount,
    op.GroupNonUniformBallotFindLSB, op.GroupNonUniformBallotFindMSB,
)  # fmt: skip
SUBGROUP_OPERATIONS: Final = OpSet(
    *_REDUCES_WITH, *_OLDER_NAMES, *_READS_ANOTHER.opcodes, *_READS_BALLOT.opcodes, op.GroupNonUniformElect,
    op.GroupNonUniformAll, op.GroupNonUniformAny, op.GroupNonUniformAllEqual, op.GroupNonUniformBallot,
)  # fmt: skip


def progress_of(invocation: Invocation) -> list[int]:
    """How far an invocation has come, as a list that sorts earlier ones first."""
    progress: list[int] = []
    for frame in invocation.frames:
        routine, block = frame.routine, frame.step.inst.parent
        loops = routine.loops
        inside_out = [frame.next, loops.ranks[block]]
        loop = block if block in loops.headers else loops.around.get(block)
        while loop is not None:
            inside_out += [frame.registers[routine.numbers[loop.label]], loops.ranks[loop]]
            loop = loops.around.get(loop)
        progress.extend(reversed(inside_out))
    return progress


def cooperate(tangle: list[Invocation]) -> None:
    """Carry out the operation at which these invocations wait."""
    step = tangle[0].frames[-1].step
    inst = step.inst
    if inst.op == op.ControlBarrier:
        return
    skipped = 0 if inst.op in _OLDER_NAMES else 1
    opcode = _OLDER_NAMES.get(inst.op, inst.op)
    by_lane = {each.place.lane: each for each in tangle}
    operands = {lane: by_lane[lane].frames[-1].operands(step)[skipped:] for lane in sorted(by_lane)}
    size = tangle[0].run.inputs.subgroup_size
    undefined = filled(inst.type, tangle[0].run.program.undefined(inst))
    results: dict[int, Value] = {}
    if opcode in _REDUCES_WITH:
        results = _reduce(_REDUCES_WITH[opcode], inst, operands, size)
    elif opcode in _READS_ANOTHER:
        for lane, own in operands.items():
            source = min(operands) if len(own) == 1 else _source_lane(opcode, lane, own, size)
            results[lane] = operands[source][0] if source in operands else undefined
    elif opcode in _READS_BALLOT:
        for lane, own in operands.items():
            found = first_undefined(own) or _read_ballot(inst, lane, own, size)
            results[lane] = undefined if found < 0 else found
    elif opcode == op.GroupNonUniformElect:
        results = {lane: 1 if lane == min(operands) else 0 for lane in operands}
    elif opcode == op.GroupNonUniformQuadAllKHR or opcode == op.GroupNonUniformQuadAnyKHR:
        vote = op.GroupNonUniformAll if opcode == op.GroupNonUniformQuadAllKHR else op.GroupNonUniformAny
        for lane in operands:
            results[lane] = _vote(vote, inst, {each: own for each, own in operands.items() if each >> 2 == lane >> 2})
    else:
        results = dict.fromkeys(operands, _vote(opcode, inst, operands))
    for each in tangle:
        each.frames[-1].registers[step.result] = results[each.place.lane]


def _vote(opcode: int, inst: Inst, operands: dict[int, list[Value]]) -> Value:
    votes = [own[0] for own in operands.values()]
    undefined = first_undefined(votes)
    if undefined:
        return filled(inst.type, undefined)
    if opcode == op.GroupNonUniformBallot:
        return ballot_words(sum([own[0] << lane for lane, own in operands.items()]))
    if opcode != op.GroupNonUniformAllEqual:
        return min(votes) if opcode == op.GroupNonUniformAll else max(votes)
    operand = inst.args[-1]
    equal = op.FOrdEqual if operand.type.scalar.op == op.TypeFloat else op.IEqual
    for vote in votes:
        if 0 in lanes_of(evaluate_operation(equal, operand.type, [operand, operand], [vote, votes[0]])):
            return 0
    return 1


def _source_lane(opcode: int, lane: int, own: list[Value], size: int) -> int:
    amount: int = own[1]
    if amount < 0:
        return -1
    if opcode == op.GroupNonUniformShuffleXor:
        return lane ^ amount
    if opcode == op.GroupNonUniformShuffleUp:
        return lane - amount
    if opcode == op.GroupNonUniformShuffleDown:
        return lane + amount
    if opcode == op.GroupNonUniformQuadBroadcast:
        return (lane & ~3) + amount if amount < 4 else -1
    if opcode == op.GroupNonUniformQuadSwap:
        return lane ^ (amount + 1)
    if opcode == op.GroupNonUniformRotateKHR:
        cluster = _cluster_size(own[2], size) if len(own) > 2 else size
        return lane - lane % cluster + (lane + amount) % cluster
    return amount


def _cluster_size(cluster: int, size: int) -> int:
    if not 0 < cluster <= size or cluster & (cluster - 1):
        raise Fault(UNDEFINED_BEHAVIOUR, f"a subgroup of {size} has no clusters of {cluster}")
    return cluster


def _read_ballot(inst: Inst, lane: int, own: list[Value], size: int) -> int:
    """Negative if undefined."""
    bits = regroup(own[0], 32, 128)[0] & mask(size)
    if inst.op == op.GroupNonUniformInverseBallot:
        return bits >> lane & 1
    if inst.op == op.GroupNonUniformBallotBitExtract:
        index: int = own[1]
        return bits >> index & 1 if index < size else -1
    if inst.op == op.GroupNonUniformBallotBitCount:
        operation = inst.args[1].value
        counted = lane + 1 if operation == GroupOperation.InclusiveScan else lane
        return (bits if operation == GroupOperation.Reduce else bits & mask(counted)).bit_count()
    return (bits & -bits if inst.op == op.GroupNonUniformBallotFindLSB else bits).bit_length() - 1


def _reduce(opcode: int, inst: Inst, operands: dict[int, list[Value]], size: int) -> dict[int, Value]:
    operation = inst.args[1].value
    if operation > GroupOperation.ClusteredReduce:
        raise Fault(UNSUPPORTED, "can't execute partitioned subgroup operations")
    results: dict[int, Value] = {}
    totals: dict[int, Value] = {}
    cluster = size
    for lane, own in operands.items():
        if operation == GroupOperation.ClusteredReduce:
            cluster = _cluster_size(own[1], size)
        before = totals.get(lane // cluster)
        total = totals[lane // cluster] = own[0] if before is None else combine(opcode, inst, before, own[0])
        if operation == GroupOperation.ExclusiveScan:
            total = filled(inst.type, _identity(opcode, width_of(inst.type.scalar))) if before is None else before
        results[lane] = total
    if operation == GroupOperation.InclusiveScan or operation == GroupOperation.ExclusiveScan:
        return results
    return {lane: totals[lane // cluster] for lane in operands}


def _identity(opcode: int, width: int) -> int:
    if opcode == op.FMul or opcode == glsl.NMin or opcode == glsl.NMax:
        return from_float(1.0 if opcode == op.FMul else INFINITY if opcode == glsl.NMin else -INFINITY, width)
    if opcode == glsl.SMin or opcode == glsl.SMax:
        return mask(width - 1) + (1 if opcode == glsl.SMax else 0)
    if opcode == glsl.UMin or opcode == op.BitwiseAnd or opcode == op.LogicalAnd:
        return mask(width)
    return 1 if opcode == op.IMul else 0
