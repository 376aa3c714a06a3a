"""rust-gpu's own instruction set, as `custom_insts.rs` of its code generator defines it.

    SetDebugSrcLoc %file %3 %4 %8 %20        →        OpLine %file 3 8

Like an OpLine, a location holds until its block ends. A frame is code that rustc has inlined: it starts with no
location, and the call's holds again after it.
"""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, Location, literal
from spirula._core.legalize.needs import RUST_SET_PREFIX
from spirula._core.legalize.refusals import plain_refusal

_SET_LOCATION: Final = 0  # file, first line, last line, first column, last column
_CLEAR_LOCATION: Final = 1
_PUSH_FRAME: Final = 2
_POP_FRAME: Final = 3
_ABORT: Final = 4


def is_own_set(imported: Inst) -> bool:
    return imported.text.startswith(RUST_SET_PREFIX)


def line_at(file: Inst, line: int, column: int) -> Location:
    return Location(Inst(op.Line, NOTHING, [file, literal(line), literal(column)]), None, None)


def lower_debug_instructions(module: Module) -> None:
    for inst in module.globals:
        if _number(inst) >= 0:
            raise _unexpected(inst, "stands outside any function")
    for function in module.functions:
        for block in function.blocks:
            _lower_block(block)
    for inst in module.instructions():
        if any(arg.is_dead for arg in inst.args):
            raise _unexpected(inst, "has no result, but is an operand here")


def _lower_block(block: Block) -> None:
    callers: list[Location | None] = []
    current: Location | None = None
    for inst in block.take():
        number = _number(inst)
        if number == _SET_LOCATION:
            current = _location(inst)
        elif number == _CLEAR_LOCATION:
            current = None
        elif number == _PUSH_FRAME:
            callers.append(current)
            current = None
        elif number == _POP_FRAME:
            current = callers.pop() if callers else None
        elif number > _ABORT:
            raise _unexpected(inst, f"has the number {number}, which Spirula doesn't know")
        else:
            inst.loc = current or inst.loc
            block.keep(inst)
        if 0 <= number < _ABORT:
            inst.delete()
    block.note_ending()


def _location(inst: Inst) -> Location:
    operands = inst.args[2:]
    is_listed = len(operands) == 5 and operands[0].op == op.String
    if not is_listed or not all(each.is_known_scalar and each.value >> 32 == 0 for each in operands[1:]):
        raise _unexpected(inst, "sets a location, but not from a file name and four 32-bit constants")
    return line_at(operands[0], operands[1].value, operands[3].value)


def take_aborts(module: Module) -> set[Block]:
    """The blocks that end with an Abort. It is removed, so that its message keeps nothing alive."""
    found: set[Block] = set()
    for function in module.functions:
        for block in function.blocks:
            for position, inst in enumerate(block.insts):
                if _number(inst) != _ABORT:
                    continue
                if position != len(block.insts) - 2 or block.terminator.op != op.Unreachable:
                    raise _unexpected(inst, "aborts, but doesn't come right before OpUnreachable")
                block.terminator.loc = block.insts.pop(position).loc
                found.add(block)
    return found


def _number(inst: Inst) -> int:
    """-1 for any instruction that is not of this set."""
    return inst.args[1].value if inst.op == op.ExtInst and is_own_set(inst.args[0]) else -1


def _unexpected(inst: Inst, fault: str) -> InputError:
    help = "this version of rust-gpu may write another format; give Spirula its finished module instead"
    return plain_refusal(inst, "rust-instruction", f"an instruction of rust-gpu's own set {fault}", help)
