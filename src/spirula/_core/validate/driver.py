"""Runs the rule families over a module, in phases that each protect the next.

1. **Reading.** What the reader couldn't put in its place is set aside: see `salvage`.
2. **Structure.** Result types are types. Operands are defined where they are used, and are values unless the
   instruction takes a type, label, function or string there. Labels belong to their function.
3. **Instructions** (`Family.on`), in the module's order: preamble, declarations, then each function with its
   parameters, blocks and line markers. A check may assume that the instruction has the operands that the grammar
   requires, and that it, its type and its earlier operands have passed phases 2 and 3. So every type that it can reach
   is well formed, except behind a forward pointer. An operand that is defined later has only passed phase 2.
4. **Module** (`Family.after`). A check must ask `Context.is_sound` about any instruction that it looks into, types
   and constants too; the parts of a sound type are sound. `Context.entries` name functions and list variables.

An error spoils its instruction, and the users of a spoiled instruction are skipped. That stops cascades, and crashes.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import ACCESS_CHAINS, OFFSET_CHAINS
from spirula._core.grammar.specs import is_unknown
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family, InstructionCheck, ModuleCheck
from spirula._core.validate.engine.limits import check_limits
from spirula._core.validate.engine.places import point_at_first_uses
from spirula._core.validate.extensions import loading
from spirula._core.validate.families import FAMILIES
from spirula._core.validate.module.declarations import check_header
from spirula._core.validate.module.decorations import set_aside_false_strings
from spirula._core.validate.module.overlooked import tolerate
from spirula._core.validate.module.reading import is_intact
from spirula._core.validate.module.structure import check_structure


@final
class _Checks:
    """Those of some families, added to those of a `base`."""

    def __init__(self, families: list[Family], base: _Checks | None) -> None:
        no_checks: list[InstructionCheck] = []
        table = [no_checks] * tables.OP_LIMIT if base is None else base.by_opcode[:]
        self.of_module: list[ModuleCheck] = [] if base is None else base.of_module[:]
        for family in families:
            self.of_module += family.module_checks
            for check, opcodes in family.instruction_checks:
                alone = [check]
                for opcode in opcodes:
                    table[opcode] = table[opcode] + alone if table[opcode] else alone
        self.by_opcode: list[list[InstructionCheck]] = table


_MAX_COMBINATIONS: Final = 64
_COMMON_CHECKS: Final = _Checks(FAMILIES, None)
_combinations: Final[dict[int, _Checks]] = {}


def _checks_for(context: Context) -> _Checks:
    needed = loading.needed_by(context)
    checks = _combinations.get(needed) if needed else _COMMON_CHECKS
    if checks is None:
        if len(_combinations) >= _MAX_COMBINATIONS:
            _combinations.clear()
        checks = _combinations[needed] = _Checks(loading.load(needed), _COMMON_CHECKS)
    return checks


def find_problems(module: Module, target: Target, *, wants_warnings: bool = True) -> list[Problem]:
    """Every error and warning in a module that comes straight from the reader. Echoes of others are marked."""
    problems = module.problems
    for problem in problems:
        problem.is_tolerated = problem.rule == "type-size" and not target.strict
    context = Context(module, target)
    context.wants_warnings = wants_warnings or target.strict
    if not problems or is_intact(module):
        problems = problems + _check_module(context)
    else:
        from spirula._core.validate.engine.salvage import salvage

        damage = salvage(context)
        problems = problems + [problem for problem in _check_module(context) if not damage.explains(problem)]
    if len(problems) > 1 and not all(problem.is_warning for problem in problems):
        from spirula._core.validate.engine.echoes import fold_echoes

        fold_echoes(module, problems)
    return problems


def _check_module(context: Context) -> list[Problem]:
    module, checks = context.module, _checks_for(context)
    context.instruction_checks = checks.by_opcode
    check_header(context)
    check_structure(context)
    set_aside_false_strings(context)
    _find_entries(context)
    _check_all(context, module.preamble())
    _check_all(context, module.globals)
    for function in module.functions:
        _check_function(context, function)
    _check_markers(context, module.end)
    if context.any_spoiled:
        _sift_entries(context)
    for check in checks.of_module:
        check(context)
    check_limits(context)
    if context.problems:
        point_at_first_uses(context)
    return context.problems


def _find_entries(context: Context) -> None:
    modes: dict[Inst, dict[int, Inst]] = {}
    for mode in context.module.execution_modes:
        modes.setdefault(mode.mode_target, {}).setdefault(mode.mode_kind, mode)
    for point in context.module.entry_points:
        if point.target.op == op.Function and not is_unknown("ExecutionModel", point.model):
            context.entries.append(Entry(point, modes.get(point.target, {})))


def _sift_entries(context: Context) -> None:
    """An entry point that names a sound but unfit function most likely names the wrong one."""
    unfit = {problem.inst for problem in context.problems if problem.rule == "entry-function"}
    context.entries = [
        entry for entry in context.entries if entry.inst not in unfit or not context.is_sound(entry.function.inst)
    ]
    for entry in context.entries:
        entry.drop_false_variables()


def _check_function(context: Context, function: Function) -> None:
    _check(context, function.inst)
    _check_all(context, function.parameters)
    for block in function.blocks:
        if block.label.loc is not None:
            _check_markers(context, block.label)
        _check_all(context, block.insts)
    _check_markers(context, function.end)


def _check_all(context: Context, insts: list[Inst]) -> None:
    for inst in insts:
        _check(context, inst)


def _check_markers(context: Context, inst: Inst) -> None:
    loc = inst.loc
    if loc is not None and loc.anchor == inst.position:
        for marker in loc.markers:
            _check(context, marker)


def _check(context: Context, inst: Inst) -> None:
    if inst.loc is not None:
        _check_markers(context, inst)
    if context.any_spoiled and not _can_be_judged(context, inst):
        return
    for check in context.instruction_checks[inst.op]:
        check(context, inst)
        if context.any_spoiled and not context.is_sound(inst):
            return
    if inst.op == op.SpecConstantOp:
        _check_specialized_operation(context, inst)


def _check_specialized_operation(context: Context, inst: Inst) -> None:
    """An OpSpecConstantOp has the rules of the operation that it names."""
    operation = Inst(inst.args[0].value, inst.type, inst.args[1:])
    operation.id, operation.position, operation.names = inst.id, inst.position, inst.names
    known = len(context.problems)
    _check(context, operation)
    for problem in context.problems[known:]:
        if problem.inst is operation:
            problem.inst = inst
            problem.operand += 1 if problem.operand >= 0 else 0
            if operation.op in ACCESS_CHAINS or operation.op in OFFSET_CHAINS:
                tolerate(context, problem)
    if not context.is_sound(operation):
        context.spoil(inst)


def _can_be_judged(context: Context, inst: Inst) -> bool:
    if not context.is_sound(inst):
        return False
    if context.is_sound(inst.type) and all(context.is_sound(arg) for arg in inst.args):
        return True
    # A plain number of a sound type is as good as any other to its users. Checks look through everything else.
    is_plain = inst.block is not None and inst.op != op.Function and context.is_sound(inst.type)
    if not (is_plain and inst.type.scalar.is_scalar):
        context.spoil(inst)
    return False
