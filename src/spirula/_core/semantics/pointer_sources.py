"""Where the pointer that a load or a store goes through may come from, under Logical addressing."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS, VARIABLES, OpSet
from spirula._core.hints import Final

MAKE_POINTERS: Final[OpSet] = OpSet(
    *VARIABLES.opcodes, *ACCESS_CHAINS.opcodes, op.UntypedAccessChainKHR, op.UntypedInBoundsAccessChainKHR,
    op.FunctionParameter, op.ImageTexelPointer, op.UntypedImageTexelPointerEXT, op.CopyObject, op.RawAccessChainNV,
    op.BufferPointerEXT, op.AllocateNodePayloadsAMDX,
)  # fmt: skip
MAKE_VARIABLE_POINTERS: Final[OpSet] = OpSet(
    op.Select, op.Phi, op.FunctionCall, op.PtrAccessChain, op.UntypedPtrAccessChainKHR, op.Load, op.ConstantNull
)
MAKE_QUERIES: Final[OpSet] = ACCESS_CHAINS.plus(op.Variable, op.FunctionParameter)  # and hit objects
