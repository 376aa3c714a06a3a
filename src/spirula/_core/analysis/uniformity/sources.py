"""Where uniform values come from: which memory all invocations see alike, and which operations keep them alike."""

from __future__ import annotations

from spirula._core.analysis.alias import READ_ONLY, SHARED, Regions
from spirula._core.analysis.contents import Contents
from spirula._core.grammar import Decoration, GroupOperation, Scope, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.built_ins import SUBGROUP_UNIFORM_BUILT_INS, UNIFORM_BUILT_INS
from spirula._core.semantics.effects import PURE, READS, effects

_SHARE_ONE_RESULT: Final = OpSet(
    *[op.GroupNonUniformAll, op.GroupNonUniformAny, op.GroupNonUniformAllEqual, op.GroupNonUniformBallot],
    *[op.GroupNonUniformBroadcast, op.GroupNonUniformBroadcastFirst, op.SubgroupBallotKHR, op.SubgroupAllKHR],
    *[op.SubgroupAnyKHR, op.SubgroupAllEqualKHR, op.SubgroupFirstInvocationKHR, op.SubgroupReadInvocationKHR],
)
_REDUCTIONS: Final = OpSet(*range(op.GroupNonUniformIAdd, op.GroupNonUniformLogicalXor + 1))
_READ_A_BALLOT: Final = OpSet(
    op.GroupNonUniformBallotFindLSB, op.GroupNonUniformBallotFindMSB, op.GroupNonUniformBallotBitExtract
)


def is_uniform_for_any_operand(inst: Inst, scope: int) -> bool:
    if inst.annotations:
        promised = inst.decoration(Decoration.UniformId)
        if promised is not None and promised.args[0].is_known_scalar and promised.value <= scope:
            return True
    if scope != Scope.Subgroup:
        return False
    if inst.op in _REDUCTIONS:
        return inst.args[1].value == GroupOperation.Reduce
    return inst.op in _SHARE_ONE_RESULT or inst.has_decoration(Decoration.Uniform)


@final
class Sources:
    def __init__(self, module: Module, scope: int) -> None:
        self.scope = scope
        self.uniform_private: set[Inst] = set()
        self._regions = Regions(module, Contents(module), illegal_pointers=False)

    def follows_operands(self, inst: Inst) -> bool:
        """Whether equal operands give equal results. The author's NonUniform is taken at its word."""
        if inst.annotations and inst.has_decoration(Decoration.NonUniform):
            return False
        if inst.op == op.GroupNonUniformBallotBitCount:
            return inst.args[1].value == GroupOperation.Reduce
        if inst.type.op == op.TypeCooperativeMatrixKHR or inst.type.op == op.TypeCooperativeMatrixNV:
            return False  # Each invocation holds a part of its own.
        return effects(inst) == PURE or inst.op in _READ_A_BALLOT

    def is_steady(self, load: Inst) -> bool:
        return effects(load) == READS and not load.has_decoration(Decoration.NonUniform)

    def is_seen_alike(self, root: Inst) -> bool:
        """Whether invocations that read one address under this root at once get one value."""
        storage = root.type.storage_class
        kind = self._regions.of(root).kind
        if storage == StorageClass.Input:
            alike = SUBGROUP_UNIFORM_BUILT_INS if self.scope == Scope.Subgroup else UNIFORM_BUILT_INS
            return kind == READ_ONLY and root.decoration_value(Decoration.BuiltIn) in alike
        if storage == StorageClass.Private:
            return root in self.uniform_private
        if storage == StorageClass.ShaderRecordBufferKHR:
            return False  # Each ray has the record of what it hit.
        # Anything else would be a data race.
        return kind == READ_ONLY or (kind == SHARED and storage != StorageClass.Output)
