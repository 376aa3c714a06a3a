"""Sets of opcodes, or of enumerants, that answer in one table look-up."""

from __future__ import annotations

from librt.strings import read_i8

from spirula._core.grammar import op
from spirula._core.grammar.generated import tables
from spirula._core.hints import Final, final, i64


@final
class OpSet:
    def __init__(self, *opcodes: int) -> None:
        # A bit each, and no more than it needs: every command builds a hundred of these as it starts.
        largest = 0
        for opcode in opcodes:
            largest = max(largest, opcode)
        bits = bytearray(largest // 8 + 1)
        for opcode in opcodes:
            bits[opcode >> 3] |= 1 << (opcode & 7)
        self.opcodes = list(opcodes)
        self._bits: Final = bytes(bits)
        self._limit: Final[i64] = 8 * len(bits)

    def __contains__(self, number: int) -> bool:
        opcode: i64 = number
        return 0 <= opcode < self._limit and i64(read_i8(self._bits, opcode >> 3)) >> (opcode & 7) & 1 != 0

    def plus(self, *opcodes: int) -> OpSet:
        return OpSet(*self.opcodes, *opcodes)


TYPES: Final = OpSet(*[opcode for opcode in tables.TYPE_OPS if opcode != op.TypeForwardPointer])
FIXED_CONSTANTS: Final = OpSet(*tables.CONSTANT_OPS)
SPEC_CONSTANTS: Final = OpSet(*tables.SPEC_CONSTANT_OPS)
CONSTANTS: Final = FIXED_CONSTANTS.plus(*tables.SPEC_CONSTANT_OPS)
VARIABLES: Final = OpSet(op.Variable, op.UntypedVariableKHR)
UNDEFINED_VALUES: Final = OpSet(op.Undef, op.PoisonKHR)
ACCESS_CHAINS: Final = OpSet(op.AccessChain, op.InBoundsAccessChain)
OFFSET_CHAINS: Final = OpSet(op.PtrAccessChain, op.InBoundsPtrAccessChain)
UNTYPED_ACCESS_CHAINS: Final[OpSet] = OpSet(op.UntypedAccessChainKHR, op.UntypedInBoundsAccessChainKHR)
UNTYPED_OFFSET_CHAINS: Final[OpSet] = OpSet(op.UntypedPtrAccessChainKHR, op.UntypedInBoundsPtrAccessChainKHR)
UNTYPED_CHAINS: Final[OpSet] = UNTYPED_ACCESS_CHAINS.plus(*UNTYPED_OFFSET_CHAINS.opcodes)
CHAINS: Final[OpSet] = ACCESS_CHAINS.plus(*OFFSET_CHAINS.opcodes, *UNTYPED_CHAINS.opcodes)
HANDLE_TYPES: Final = OpSet(op.TypeImage, op.TypeSampler, op.TypeSampledImage, op.TypeAccelerationStructureKHR)
GRAPH_SECTION: Final = OpSet(op.GraphEntryPointARM, op.GraphARM, op.GraphInputARM, op.GraphSetOutputARM, op.GraphEndARM)
ENDS_INVOCATION: Final = OpSet(
    op.Kill, op.TerminateInvocation, op.IgnoreIntersectionKHR, op.TerminateRayKHR, op.EmitMeshTasksEXT, op.AbortKHR
)
TERMINATORS: Final = ENDS_INVOCATION.plus(
    op.Branch, op.BranchConditional, op.Switch, op.Return, op.ReturnValue, op.Unreachable
)
