"""Keep clear of valid forms that SPIRV-Cross turns into source which doesn't compile.

    %x = OpFunctionParameter %float                 %x = OpFunctionParameter %float
    %y = OpFMul %x %x   ; RelaxedPrecision    →     %copy = OpCopyObject %x
                                                    %y = OpFMul %copy %copy   ; RelaxedPrecision

To compute in another precision than an operand's, its GLSL uses a second variable, which it never declares for a
parameter. A copy has the same value and precision, and costs a device nothing.

Its HLSL declares the result of an atomic under its name as it stands, so the copies that inlining and unrolling make
would be declared twice. Names mean nothing to a device.

It takes a struct with the name and members of a block for that block, and then never declares it. DXC names the plain
copy of a constant buffer so.

It leaves out the return of an undefined value, so that a function may have none. Zero is as good.
"""

from __future__ import annotations

from spirula._core.analysis.contents import ADDRESS, LAID_OUT
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import VARIABLES, OpSet
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.values import keep_precision
from spirula._core.semantics.contents import is_block

_ONLY_PASS_ON: Final = OpSet(
    op.FunctionCall, op.ReturnValue, op.Store, op.Phi, op.CopyObject, op.AccessChain, op.BranchConditional, op.Switch
)


def copy_converted_parameters(work: ModuleWork) -> None:
    for function in work.open_functions():
        if any(_has_precision(parameter.type) for parameter in function.parameters):
            _copy_converted(function)


def _has_precision(of_type: Inst) -> bool:
    return of_type.op != op.TypeBool and not of_type.is_pointer and not of_type.is_handle


def _copy_converted(function: Function) -> None:
    copies: dict[Inst, Inst] = {}
    for block in function.blocks:
        for inst in block.insts:
            for position, arg in enumerate(inst.args):
                if arg.op == op.FunctionParameter and _converts(inst, arg):
                    if arg not in copies:
                        copies[arg] = Inst(op.CopyObject, arg.type, [arg])
                        keep_precision(arg, copies[arg])
                    inst.args[position] = copies[arg]
    if copies:
        entry = function.entry
        for copy in copies.values():
            copy.loc = entry.insts[entry.body_start].loc
        entry.insert_at_start(list(copies.values()))


def _converts(user: Inst, parameter: Inst) -> bool:
    if user.has_decoration(Decoration.RelaxedPrecision) == parameter.has_decoration(Decoration.RelaxedPrecision):
        return False
    return _has_precision(parameter.type) and user.op not in _ONLY_PASS_ON and not is_non_semantic(user)


def define_results(work: ModuleWork) -> None:
    for function in work.open_functions():
        if function.return_type.op != op.TypeVoid and work.context.is_plain_data(function.return_type):
            for block in function.blocks:
                last = block.terminator
                if last.op == op.ReturnValue and last.returned.op == op.Undef:
                    last.args[0] = _zero(work, function.return_type)


def _zero(work: ModuleWork, of_type: Inst) -> Inst:
    """An address has no null, so it stays undefined."""
    constants = work.module.constants
    return constants.undef(of_type) if work.context.contents.of(of_type) & ADDRESS else constants.null(of_type)


def drop_repeated_names(work: ModuleWork) -> None:
    """Variables and parameters keep theirs, since translators do tell those apart."""
    _drop_names_of_blocks(work)
    outer: set[str] | None = None
    for function in work.open_functions():
        values = [inst for block in function.blocks for inst in block.insts if inst.names and inst.op not in VARIABLES]
        if not values:
            continue
        if outer is None:
            outer = {variable.name for variable in work.module.variables()}
        taken = {inst.name for inst in function.parameters + function.variables()}
        for value in values:
            name = value.name
            if name in taken or name in outer:
                value.names = ()
            taken.add(name)


def _drop_names_of_blocks(work: ModuleWork) -> None:
    """A struct with a layout keeps its name, which reflection shows."""
    structs = [inst for inst in work.module.globals if inst.op == op.TypeStruct and inst.names]
    taken = {struct.name for struct in structs if is_block(struct)}
    for struct in structs:
        if struct.name in taken and not is_block(struct) and not work.context.contents.of(struct) & LAID_OUT:
            struct.names = ()
