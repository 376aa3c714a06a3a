"""Makes a module whose functions aren't whole, or whose ids are ambiguous, fit for the other rules.

    %entry = OpLabel                        %entry = OpLabel
    OpBranch %next                          OpBranch %next
    %a = OpLoad %float %x         ->        %next = OpLabel
    %next = OpLabel                         %b = OpFNegate %float <undefined>
    %b = OpFNegate %float %a                OpUnreachable

An id that has no place, or two definitions, reads as undefined, so its users go unchecked. In a broken function each
instruction is still judged by itself, but not for where it stands. The module is changed, which is safe because nothing
goes on with one that the reader has found fault with.
"""

from __future__ import annotations

from bisect import bisect_right

from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import TERMINATORS, VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, UNDEFINED, Inst
from spirula._core.ir.problem import Problem
from spirula._core.validate.engine.context import Context
from spirula._core.validate.module.reading import breaks_function

# What a lost or stray label, terminator, parameter or OpFunction upsets.
_ABOUT_PLACE: Final = [
    "placement", "leading-instruction", "forward-reference", "foreign-id", "merge-placement", "return-type",
    "missing-parameter", "function-body", "function-order", "sampled-image-use", "maximal-reconvergence",
]  # fmt: skip


@final
class Damage:
    """Stretch n runs from the nth OpFunction to the next; the declarations are stretch 0."""

    def __init__(self, module: Module) -> None:
        self.starts = [function.inst.position for function in module.functions]
        self.first_breaks: dict[int, int] = {}  # for each broken stretch, where its trouble starts
        self.suspects: set[int] = set()  # the positions of what was meant to end a block and doesn't, or the reverse
        for problem in module.problems:
            if problem.inst is not None and breaks_function(problem):
                self.suspects.add(problem.inst.position - (0 if problem.rule == "block-terminator" else 1))
                # An OpFunction is blamed if the function before it has no end.
                end = problem.inst.position
                for position in [end - 1, end] if problem.inst.op == op.Function else [end]:
                    self.first_breaks.setdefault(self.stretch_of(position), position)

    def stretch_of(self, position: int) -> int:
        return bisect_right(self.starts, position)

    def is_broken(self, function: Function) -> bool:
        return self.stretch_of(function.inst.position) in self.first_breaks

    def is_spilled(self, inst: Inst) -> bool:
        """Whether it stands outside any function only because its function is broken."""
        stretch = self.stretch_of(inst.position)
        if stretch > 0 or 0 not in self.first_breaks:
            return stretch in self.first_breaks
        is_global = inst.op in VARIABLES and inst.storage_class != StorageClass.Function
        return inst.position > self.first_breaks[0] and not (inst.is_type or inst.is_constant or is_global)

    def is_suspect(self, inst: Inst) -> bool:
        return inst.position in self.suspects and inst.block is not None and inst.id == 0

    def explains(self, problem: Problem) -> bool:
        inst = problem.inst
        if inst is None or problem.rule not in _ABOUT_PLACE:
            return inst is not None and self.is_suspect(inst)
        for each in [inst, *inst.args]:
            if each.block is not None and self.is_broken(each.parent.function):
                return True
        return False


def salvage(context: Context) -> Damage:
    module = context.module
    damage = Damage(module)
    module.set_globals([inst for inst in module.globals if not damage.is_spilled(inst)])
    for function in module.functions:
        if damage.is_broken(function):
            context.broken_functions.add(function)
            _close_blocks(function)
    insts = _with_markers(module)
    placed = set(insts)
    for problem in module.problems:
        if problem.inst is not None and problem.rule == "id-redefined":
            for definition in [problem.inst, *problem.context]:
                placed.discard(definition)
                context.spoil(definition)
    stand_ins: dict[Inst, Inst] = {}
    for inst in insts:
        inst.type = _definition(inst.type, placed, stand_ins)
        inst.args = [_definition(arg, placed, stand_ins) for arg in inst.args]
        if damage.is_suspect(inst):
            context.spoil(inst)
    return damage


def _close_blocks(function: Function) -> None:
    for block in function.blocks:
        if not block.insts or block.terminator.op not in TERMINATORS:
            block.append(Inst(op.Unreachable, NOTHING, []))


def _with_markers(module: Module) -> list[Inst]:
    insts = module.instructions() + [function.end for function in module.functions] + [module.end]
    for inst in insts[:]:
        if inst.loc is not None and inst.loc.anchor == inst.position:
            insts += inst.loc.markers
    return insts


def _definition(named: Inst, placed: set[Inst], stand_ins: dict[Inst, Inst]) -> Inst:
    if named.id == 0 or named.op == UNDEFINED or named.op == op.ExtInstImport or named in placed:
        return named
    if named not in stand_ins:
        stand_in = stand_ins[named] = Inst(UNDEFINED, NOTHING, [])
        stand_in.id, stand_in.names = named.id, named.names
    return stand_ins[named]
