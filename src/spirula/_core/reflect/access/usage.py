"""What a call tree does with the variables outside it."""

from __future__ import annotations

from spirula._core.grammar import op, specs
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.reflect.access.places import AccessedPlace
from spirula._core.semantics import effects

# Kinds of access.
QUERIED: Final = 1  # only for a size, a format or the like
READ: Final = 2
WRITTEN: Final = 4
ATOMIC: Final = 8
COMPARED: Final = 16  # sampled with a depth reference

_ACCESS_BY_OPCODE: Final = {
    op.AtomicLoad: READ | ATOMIC,
    op.AtomicStore: WRITTEN | ATOMIC,
    op.AtomicFlagClear: WRITTEN | ATOMIC,
    op.ImageWrite: WRITTEN,
    op.TensorWriteARM: WRITTEN,
    op.ArrayLength: QUERIED,
    op.UntypedArrayLengthKHR: QUERIED,
    op.UntypedPrefetchKHR: QUERIED,
    op.CooperativeVectorMatrixMulNV: READ,
    op.CooperativeVectorMatrixMulAddNV: READ,
    op.CooperativeVectorOuterProductAccumulateNV: READ | WRITTEN | ATOMIC,
    op.CooperativeVectorReduceSumAccumulateNV: READ | WRITTEN | ATOMIC,
}
_pointer_accesses: Final[dict[int, int]] = {}
_handle_accesses: Final[dict[int, int]] = {}


@final
class Usage:
    """`variables` are those that an instruction names, and `samplings` pair an image's variable with a sampler's.

    Unless `is_exact`, some pointer was lost, and any of the variables may be accessed in any way.
    """

    def __init__(self) -> None:
        self.variables: dict[Inst, None] = {}
        self.accesses: dict[AccessedPlace, int] = {}
        self.samplings: dict[tuple[Inst, Inst], None] = {}
        self.is_exact = True

    def absorb(self, other: Usage) -> None:
        self.variables.update(other.variables)
        self.samplings.update(other.samplings)
        for place, access in other.accesses.items():
            self.accesses[place] = self.accesses.get(place, 0) | access
        self.is_exact = self.is_exact and other.is_exact


def access_by(opcode: int, *, is_pointer: bool) -> int:
    """What an instruction does through a pointer operand, or else through a handle."""
    known = _pointer_accesses if is_pointer else _handle_accesses
    access = known.get(opcode)
    if access is None:
        access = known[opcode] = _look_up_access(opcode, is_pointer=is_pointer)
    return access


def _look_up_access(opcode: int, *, is_pointer: bool) -> int:
    if opcode in _ACCESS_BY_OPCODE:
        return _ACCESS_BY_OPCODE[opcode]
    spec = specs.find_instruction(opcode)
    name = "" if spec is None else spec.name
    if name.startswith(("OpImageQuery", "OpTensorQuery")):
        return QUERIED
    if not is_pointer:
        return WRITTEN if "Write" in name else READ | COMPARED if "Dref" in name else READ
    if name.startswith("OpAtomic"):
        return READ | WRITTEN | ATOMIC
    if name.startswith("Interpolate") or "Load" in name or "BlockRead" in name:
        return READ
    if "Store" in name or "BlockWrite" in name:
        return WRITTEN
    found = effects.effects_of_opcode(opcode)
    return (READ if found & effects.READS else 0) | (WRITTEN if found & effects.WRITES else 0)
