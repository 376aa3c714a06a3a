"""The sweep that makes a module safe to look into: every operand is the right kind of thing, and defined in time."""

from __future__ import annotations

from spirula._core.grammar import Capability, debug, op
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import CONSTANTS, GRAPH_SECTION, TYPES, VARIABLES, OpSet
from spirula._core.hints import Final, final, i32, i64
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import debug_kind, is_debug, is_non_semantic, is_older_debug
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, STRING, UNDEFINED, WHOLE, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.code.control_flow import check_blocks, check_labels
from spirula._core.validate.code.structured import check_structured
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.flow import Flow
from spirula._core.validate.engine.wording import kind_of
from spirula._core.validate.module.availability import FREE, OPCODE_STATES, Availabilities
from spirula._core.validate.module.unusual_operands import (
    TAKES_NON_VALUES,
    is_label_operand,
    is_unchecked_operand,
    may_be_non_value,
    may_refer_forward,
    names_debug_function,
)

FAMILY: Final[Family] = Family("Ids and placement")
_NOT_A_TYPE: Final = FAMILY.rule("not-a-type", "A result type is a type.")
_NOT_A_VALUE: Final = FAMILY.rule("not-a-value", "An operand is a value, unless the instruction takes something else.")
_UNCHECKED_VALUE: Final = FAMILY.rule(
    "not-a-value-unchecked",
    "An operand is the right kind of thing also in OpSizeOf, the arguments of calls and `printf`, DebugInfo's "
    "DebugFunction, and the vendors' instructions.",
    spec_only=True,
    spoils=False,
    stops_passes=True,
)
_NON_SEMANTIC_USE: Final = FAMILY.rule("non-semantic-use", "Only non-semantic instructions use non-semantic results.")
_VOID_OPERAND: Final = FAMILY.rule(
    "void-operand",
    "A function's void result is no operand, except of a note that isn't debug info, or within an unknown set.",
    spec_only=True,
    spoils=False,
    stops_passes=True,
)
_FORWARD: Final = FAMILY.rule(
    "forward-reference",
    "An id is defined before it is used, except where the specification allows otherwise.",
    help="move the definition before this use",
)
_FOREIGN: Final = FAMILY.rule(
    "foreign-id",
    "An id that a function defines is used only in that function.",
    help="pass the value as an argument, or keep it in a global variable",
)
_DOMINANCE: Final = FAMILY.rule(
    "dominance",
    "A definition dominates its uses.",
    help="merge the value with OpPhi, or define it in a block that every path goes through",
)
_PLACEMENT: Final = FAMILY.rule(
    "placement",
    "Declarations stand outside functions, and operations inside them.",
    help="move types, constants and global variables before the first function, and operations into a block",
)
_LOCAL_PIPE_STORAGE: Final = FAMILY.rule(
    "placement-pipe-storage", "`placement` also holds for OpConstantPipeStorage.", spec_only=True
)
_FIRST_IN_BLOCK: Final = FAMILY.rule(
    "leading-instruction",
    "Variables lead a function's first block, and phis lead any other block.",
    spoils=False,
    help="move it to the start of the block",
)

_DECLARATIONS: Final = TYPES.plus(*CONSTANTS.opcodes, op.TypeForwardPointer)
_ALLOWED_ANYWHERE: Final = VARIABLES.plus(
    op.Undef, op.PoisonKHR, op.Line, op.NoLine, op.AsmTargetINTEL, op.AsmINTEL, op.GraphConstantARM,
    op.AliasDomainDeclINTEL, op.AliasScopeDeclINTEL, op.AliasScopeListDeclINTEL,
)  # fmt: skip
_NEVER_LOCAL: Final = _DECLARATIONS.plus(op.AsmTargetINTEL, op.AsmINTEL, op.GraphConstantARM)
_LOCAL_DEBUG_INFO: Final = OpSet(
    debug.DebugDeclare, debug.DebugValue, debug.DebugScope, debug.DebugNoScope, debug.DebugLine, debug.DebugNoLine,
    debug.DebugFunctionDefinition,
)  # fmt: skip


def check_structure(context: Context) -> None:
    sweep = _Sweep(context)
    module = context.module
    for inst in module.preamble():
        sweep.check(inst)
    for group in module.decoration_groups:
        sweep.availabilities.check_annotations(group)
    for inst in module.globals:
        sweep.check_global(inst)
    for function in module.functions:
        sweep.check_function(function)
    sweep.check_markers(module.end)


@final
class _Sweep:
    def __init__(self, context: Context) -> None:
        self.context: Final = context
        self.availabilities: Final = Availabilities(context)
        self.announced: set[Inst] = set()  # by OpTypeForwardPointer
        self.flow: Flow | None = None
        self.calls: list[Inst] = []
        self.has_reached_graphs = False
        self.has_stray_merge = False
        self.has_notes: Final = any(inst.text.startswith("NonSemantic.") for inst in context.module.imports)
        # The mark of the global variables and of the other globals that lead to one, and those met lately.
        self.leads_to_variable: Final = context.module.fresh_mark()
        self.uses: dict[Inst, Inst] = {}

    def check_global(self, inst: Inst) -> None:
        if (inst.op != op.Variable and inst.op not in _DECLARATIONS) or self.context.module.trailing:
            self.check_global_placement(inst)
        self.check(inst)
        if inst.op == op.TypeForwardPointer:
            self.announced.add(inst.args[0])
        elif inst.op in VARIABLES:
            self.context.variables.append(inst)
            inst.mark = self.leads_to_variable
        if self.uses:
            self.uses = {}
            inst.mark = self.leads_to_variable

    def note_use(self, used: Inst, user: Inst) -> None:
        """Keep the first user, or the first that has a meaning."""
        first = self.uses.setdefault(used, user)
        if (first.op >= tables.FIRST_EXTENDED_OP or first.op == op.ExtInst) and is_non_semantic(first):
            self.uses[used] = user

    def take_used_variables(self) -> dict[Inst, Inst]:
        uses, self.uses = self.uses, {}
        indirect = [used for used in uses if used.op != op.Variable or len(used.args) > 1]
        if not indirect:
            return uses
        while indirect:
            carrier = indirect.pop()
            for arg in carrier.args:
                if not arg.is_literal and arg.mark == self.leads_to_variable and arg not in uses:
                    uses[arg] = uses[carrier]
                    indirect.append(arg)
        return {used: user for used, user in uses.items() if used.op in VARIABLES}

    def check_function(self, function: Function) -> None:
        context = self.context
        self.flow = None
        self.has_stray_merge = False
        self.calls = context.calls[function] = []
        self.check(function.inst)
        for parameter in function.parameters:
            self.check(parameter)
        blocks = function.blocks
        is_straight = len(blocks) == 1 and blocks[0].terminator.op not in TAKES_NON_VALUES and blocks[0].merge is None
        if blocks and not is_straight and function not in context.broken_functions and check_labels(context, function):
            self.flow = Flow(function)
        for block in blocks:
            self.check_block(block, is_entry=block is blocks[0])
        self.check_markers(function.end)
        context.direct_uses[function] = self.take_used_variables()
        flow = self.flow
        if (
            flow is not None
            and check_blocks(context, flow)
            and context.has(Capability.Shader)
            and not self.has_stray_merge
        ):
            check_structured(context, flow)

    def check_block(self, block: Block, *, is_entry: bool) -> None:
        self.check(block.label)
        at_start = not (is_entry and _follows_shader_debug_marker(block.label))
        for inst in block.insts:
            code = inst.op
            if code == op.Phi or code == op.Variable or code == op.UntypedVariableKHR:
                at_start = at_start and (inst.loc is None or not _follows_shader_debug_marker(inst))
                if not at_start or is_entry == (code == op.Phi):
                    self.report_not_leading(inst)
                    at_start = True
            else:
                at_start = False
                if code == op.SelectionMerge or code == op.LoopMerge:
                    self.has_stray_merge = self.has_stray_merge or inst is not block.merge
                elif code == op.FunctionCall:
                    if inst.args[0].op == op.Function:
                        self.calls.append(inst)
                elif code == op.FunctionParameter:
                    self.context.report(_PLACEMENT, inst, "a parameter must come before the function's first block")
                elif code == op.ConstantPipeStorage:
                    self.context.report(_LOCAL_PIPE_STORAGE, inst, "OpConstantPipeStorage must be outside any function")
                elif code in _NEVER_LOCAL or (code >= debug.BASE and _is_debug_declaration(inst)):
                    self.context.report(_PLACEMENT, inst, f"{opcode_name(code)} must be outside any function")
            self.check(inst)

    def report_not_leading(self, inst: Inst) -> None:
        if inst.op == op.Phi:
            message = "OpPhi must come before the other instructions of its block, which can't be the function's first"
        else:
            message = f"variable {quoted(inst)} must come before the other instructions of the function's first block"
        self.context.report(_FIRST_IN_BLOCK, inst, message)

    def check_global_placement(self, inst: Inst) -> None:
        context = self.context
        if is_debug(inst):
            is_declaration = debug_kind(inst) not in _LOCAL_DEBUG_INFO
        elif is_non_semantic(inst):
            return
        elif self.has_reached_graphs or inst.op in GRAPH_SECTION:
            self.has_reached_graphs = True  # which have their own rules
            return
        else:
            is_declaration = inst.op in _DECLARATIONS or inst.op in _ALLOWED_ANYWHERE
        if not is_declaration:
            context.report(_PLACEMENT, inst, f"{opcode_name(inst.op)} must be inside a function")
        elif inst in context.module.trailing:
            context.report(_PLACEMENT, inst, f"{opcode_name(inst.op)} must come before the first function")

    def check_markers(self, inst: Inst) -> None:
        loc = inst.loc
        if loc is not None and loc.anchor == inst.position:
            for marker in loc.markers:
                self.check(marker)

    def check(self, inst: Inst) -> None:
        if inst.loc is not None:
            self.check_markers(inst)
        if inst.annotations:
            self.context.decorated.append(inst)
            self.availabilities.check_annotations(inst)
        for name in inst.names:
            if name.member != WHOLE:
                self.context.with_member_names.append(inst)
                break
        if OPCODE_STATES[inst.op] != FREE:
            self.availabilities.check_opcode_and_operands(inst)
        if self.has_notes and (not is_non_semantic(inst) or is_older_debug(inst)):
            self.check_uses_no_note(inst)
        position = inst.position
        result_type = inst.type
        if result_type is not NOTHING and (result_type.position >= position or not _has_values(result_type.op)):
            self.check_unusual_type(inst)
        args = inst.args
        for index in range(i64(len(args))):
            arg = args[index]
            if arg.op < STRING:
                if arg.type is NOTHING or arg.position >= position or arg.op == op.Function:
                    self.check_unusual_operand(inst, index)
                elif arg.block is None:
                    if arg.mark == self.leads_to_variable:
                        self.note_use(arg, inst)
                elif arg.type.op == op.TypeVoid or arg.op == op.SampledImage:
                    self.check_special_value(inst, index)
                elif arg.block is not inst.block:
                    self.check_reach(inst, index)

    def check_uses_no_note(self, inst: Inst) -> None:
        for index, arg in enumerate(inst.args):
            if is_non_semantic(arg) and not is_older_debug(arg):
                message = f"{quoted(arg)} is non-semantic, so only other non-semantic instructions may use it"
                self.context.report(_NON_SEMANTIC_USE, inst, message, index)

    def check_special_value(self, inst: Inst, index: int) -> None:
        value = inst.args[index]
        if value.op == op.SampledImage:
            self.context.sampled_uses.append((inst, value))
        elif is_debug(inst) or not (is_non_semantic(inst) or is_non_semantic(value) or value.op == op.ExtInst):
            self.context.report(_VOID_OPERAND, inst, f"{quoted(value)} has no value, since its type is void", index)
        if value.block is not inst.block:
            self.check_reach(inst, index)

    def check_unusual_type(self, inst: Inst) -> None:
        context, result_type = self.context, inst.type
        if result_type.op == UNDEFINED:
            context.spoil(inst)
        elif result_type.op == op.TypeFunction and result_type.position < inst.position and _takes_any_type(inst):
            return
        elif not result_type.is_type or (result_type.op == op.TypeFunction and result_type.position < inst.position):
            context.report(_NOT_A_TYPE, inst, f"{quoted(result_type)} is {kind_of(result_type)}, not a type of values",
                           RESULT_TYPE)  # fmt: skip
        else:
            context.report(_FORWARD, inst, f"{quoted(result_type)} is used before it is declared", RESULT_TYPE)

    def check_unusual_operand(self, inst: Inst, index: int) -> None:
        """An operand that is no value, or that is defined later."""
        context, arg = self.context, inst.args[index]
        if arg.op == op.Label and is_label_operand(inst, index):
            return
        if arg.position < inst.position and arg.block is None and arg.op != UNDEFINED and inst.is_type:
            return
        if arg.op == op.SampledImage:
            context.sampled_uses.append((inst, arg))
        if arg.op == UNDEFINED:
            context.spoil(inst)
        elif arg.position >= inst.position and not may_refer_forward(inst, index, self.announced):
            rule = _UNCHECKED_VALUE if names_debug_function(inst, index) else _FORWARD
            context.report(rule, inst, f"{quoted(arg)} is used before it is defined", index)
            context.spoil(inst)
        elif not may_be_non_value(inst, index) and (arg.type is NOTHING or arg.op == op.Function):
            rule = _UNCHECKED_VALUE if is_unchecked_operand(inst, index) else _NOT_A_VALUE
            context.report(rule, inst, f"{quoted(arg)} is {kind_of(arg)}, not a value", index)
            if arg.op != op.Function:  # The other rules can take a function for a value of its return type.
                context.spoil(inst)
        elif arg.block is not None and arg.op != op.Function and inst.block is not None:
            self.check_reach(inst, index)

    def check_reach(self, inst: Inst, index: int) -> None:
        """An operand that another block defines."""
        arg, block = inst.args[index], inst.block
        home = arg.parent
        if block is None:
            if not is_non_semantic(inst):
                self.context.report(_FOREIGN, inst, f"{quoted(arg)} belongs to {quoted(home.function.inst)}", index)
            return
        if home.function is not block.function:
            self.context.report(_FOREIGN, inst, f"{quoted(arg)} belongs to {quoted(home.function.inst)}", index)
            return
        flow = self.flow
        if flow is not None and home.index != 0 and inst.op != op.Phi and not flow.is_available(home, block):
            if arg.op == op.Label and is_non_semantic(inst):
                return
            message = f"{quoted(arg)} is defined in block {quoted(home.label)}, which doesn't dominate this use"
            self.context.report(_DOMINANCE, inst, message, index)


def _has_values(code: i32) -> bool:
    return op.TypeVoid <= code <= op.TypePointer or (code != op.TypeFunction and code in TYPES)


def _takes_any_type(inst: Inst) -> bool:
    return inst.op == op.AsmINTEL or (is_non_semantic(inst) and not is_older_debug(inst))


def _is_debug_declaration(inst: Inst) -> bool:
    return is_debug(inst) and debug_kind(inst) not in _LOCAL_DEBUG_INFO


def _follows_shader_debug_marker(inst: Inst) -> bool:
    loc = inst.loc
    if loc is None or loc.anchor != inst.position:
        return False
    return any(is_debug(marker) and not is_older_debug(marker) for marker in loc.markers)
