"""NonSemantic.Shader.DebugInfo and OpenCL.DebugInfo.100, a little of their ancestor DebugInfo, and DebugPrintf.

The two sets give an operand of one name the same meaning, so the tables go by name. Where the second has a literal,
there is nothing to check.
"""

from __future__ import annotations

from spirula._core.grammar import cldebug, debug, op
from spirula._core.grammar.opset import CONSTANTS, SPEC_CONSTANTS, VARIABLES, OpSet
from spirula._core.grammar.specs import MANY, extended_base, instruction, is_known
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import debug_kind, is_older_debug
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import is_int32
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare
from spirula._core.validate.module.declarations import set_version

FAMILY: Final[Family] = Family("Debug information")
_OPERAND: Final = FAMILY.rule(
    "debug-operand",
    "A debug instruction is void, and each operand is the kind of thing that its description gives.",
    help="this is a fault of the front end; compile without debug information, or pass --skip-validation",
)
_OLDEST_OPERAND: Final = FAMILY.rule(
    "debug-operand-unchecked",
    "In the oldest set, DebugInfo, an instruction is void too, and DebugScope names a scope and where it was inlined.",
    spec_only=True,
    spoils=False,
    stops_passes=True,
    help="this is a fault of the front end; compile without debug information, or pass --strip-debug",
)
_SIZE: Final = FAMILY.rule(
    "debug-size",
    "Debug vectors and matrices have 1 to 4 parts; counts and indices are integers, or variables of them.",
    help="this is a fault of the front end; compile without debug info, or pass --skip-validation",
)


@final
class _Kind:
    def __init__(self, text: str, *opcodes: int) -> None:
        self.text = text
        self.opcodes = OpSet(*opcodes)


_TYPES: Final = [
    *range(debug.DebugTypeBasic, debug.DebugTypeTemplate + 1), debug.DebugInfoNone, debug.DebugTypeMatrix,
    debug.DebugTypeVectorIdEXT, debug.DebugTypeCooperativeMatrixKHR,
]  # fmt: skip
_PARAMETERS: Final = [debug.DebugTypeTemplateParameter, debug.DebugTypeTemplateTemplateParameter]
_VARIABLES: Final = [debug.DebugLocalVariable, debug.DebugGlobalVariable]

_ANY: Final = _Kind("")
_NUMBER: Final = _Kind("an OpConstant of a 32-bit unsigned integer", op.Constant)
_STRING: Final = _Kind("an OpString", op.String)
_CONSTANT: Final = _Kind("an OpConstant", op.Constant)
_SPECIALIZED_NUMBER: Final = _Kind("a constant of a 32-bit unsigned integer", op.Constant, *SPEC_CONSTANTS.opcodes)
_CONSTANT_OR_NONE: Final = _Kind("an OpConstant or DebugInfoNone", op.Constant, debug.DebugInfoNone)
_COUNT: Final = _Kind("a constant or a debug variable", *CONSTANTS.opcodes, *_VARIABLES)
_TYPE: Final = _Kind("a debug type", *_TYPES)
_TYPE_OR_PARAMETER: Final = _Kind("a debug type or template parameter", *_TYPES, *_PARAMETERS)
_BASIC_TYPE: Final = _Kind("a DebugTypeBasic", debug.DebugTypeBasic)
_COMPOSITE: Final = _Kind("a DebugTypeComposite", debug.DebugTypeComposite)
_FUNCTION: Final = _Kind("a DebugFunction", debug.DebugFunction)
_SCOPE: Final = _Kind(
    "a lexical scope",
    debug.DebugCompilationUnit,
    debug.DebugFunction,
    debug.DebugLexicalBlock,
    debug.DebugTypeComposite,
)
_OLDEST_SCOPE: Final = _Kind(
    "a lexical scope", *_SCOPE.opcodes.opcodes, debug.DebugLexicalBlockDiscriminator, debug.DebugInfoNone
)
_INLINED_AT: Final = _Kind("a DebugInlinedAt", debug.DebugInlinedAt)
_SIGNATURE: Final = _Kind("a DebugTypeFunction", debug.DebugTypeFunction)
_LOCAL: Final = _Kind("a DebugLocalVariable", debug.DebugLocalVariable)

# Operands that aren't named here are numbers.
_BY_NAME: Final = {
    **dict.fromkeys(["Name", "Linkage Name", "Template Name", "File", "Text", "Identifier", "Path"], _STRING),
    **dict.fromkeys(["Compiler Signature", "Command-line Arguments"], _STRING),
    **dict.fromkeys(["Base Type", "Underlying Type", "Actual Type", "Member Type"], _TYPE),
    **dict.fromkeys(["Size", "Offset", "Value"], _CONSTANT),
    "Source": _Kind("a DebugSource", debug.DebugSource),
    "Parent": _SCOPE,
    "Scope": _SCOPE,
    "Type": _TYPE_OR_PARAMETER,
    "Parameter Types": _TYPE_OR_PARAMETER,
    "Return Type": _Kind("OpTypeVoid or a debug type", op.TypeVoid, *_TYPES, *_PARAMETERS),
    "Component Counts": _COUNT,
    "Vector Type": _Kind("a DebugTypeVector", debug.DebugTypeVector),
    "Component Type": _BASIC_TYPE,
    "Column Major": _ANY,
    "Tag": _ANY,
    "Entity": _ANY,
    "Members": _Kind(
        "a member, function or base", debug.DebugTypeMember, debug.DebugFunction, debug.DebugTypeInheritance
    ),
    "Child": _COMPOSITE,
    "Target": _Kind("a DebugTypeComposite or DebugFunction", debug.DebugTypeComposite, debug.DebugFunction),
    "Parameters": _Kind("a template parameter", *_PARAMETERS),
    "Template Parameters": _Kind("a template parameter", *_PARAMETERS),
    "Static Member Declaration": _Kind("a DebugTypeMember", debug.DebugTypeMember),
    "Declaration": _Kind("a DebugFunctionDeclaration", debug.DebugFunctionDeclaration),
    "Function": _FUNCTION,
    "Entry Point": _FUNCTION,
    "Definition": _Kind("an OpFunction", op.Function),
    "Compilation Unit": _Kind("a DebugCompilationUnit", debug.DebugCompilationUnit),
    "Inlined": _INLINED_AT,
    "Inlined At": _INLINED_AT,
    "Local Variable": _LOCAL,
    "Variable": _LOCAL,
    "Expression": _Kind("a DebugExpression", debug.DebugExpression),
    "Indexes": _ANY,
    "Macro": _Kind("a DebugMacroDef", debug.DebugMacroDef),
}
_EXCEPTIONS: Final = {
    (debug.DebugTypeVector, "Base Type"): _BASIC_TYPE,
    (debug.DebugTypedef, "Base Type"): _BASIC_TYPE,
    (debug.DebugTypeEnum, "Value"): _ANY,
    (debug.DebugTypeComposite, "Size"): _CONSTANT_OR_NONE,
    (debug.DebugTypeMember, "Parent"): _COMPOSITE,
    (debug.DebugTypeInheritance, "Parent"): _COMPOSITE,
    (debug.DebugTypePtrToMember, "Parent"): _COMPOSITE,
    (debug.DebugTypeTemplateParameter, "Value"): _CONSTANT_OR_NONE,
    (debug.DebugGlobalVariable, "Type"): _TYPE,
    (debug.DebugGlobalVariable, "Flags"): _ANY,
    (debug.DebugGlobalVariable, "Variable"): _Kind(
        "a variable, a constant or DebugInfoNone", *VARIABLES.opcodes, *CONSTANTS.opcodes, debug.DebugInfoNone
    ),
    (debug.DebugFunction, "Type"): _SIGNATURE,
    (debug.DebugFunctionDeclaration, "Type"): _SIGNATURE,
    (debug.DebugFunction, "Function"): _Kind("an OpFunction or DebugInfoNone", op.Function, debug.DebugInfoNone),
    (debug.DebugDeclare, "Variable"): _Kind("a variable or a parameter", *VARIABLES.opcodes, op.FunctionParameter),
    (debug.DebugValue, "Value"): _ANY,
    (debug.DebugValue, "Indexes"): _Kind("an OpConstant or a debug variable", op.Constant, *_VARIABLES),
    (debug.DebugExpression, "Operands ..."): _Kind("a DebugOperation", debug.DebugOperation),
    (debug.DebugMacroDef, "Source"): _ANY,
    (debug.DebugMacroDef, "Value"): _STRING,
    (debug.DebugMacroUndef, "Source"): _ANY,
    (debug.DebugTypeVectorIdEXT, "Component Count"): _SPECIALIZED_NUMBER,
    **{
        (debug.DebugTypeCooperativeMatrixKHR, name): _SPECIALIZED_NUMBER for name in ("Scope", "Rows", "Columns", "Use")
    },
}
# spirv-val doesn't look at their operands.
_ONLY_STRICTLY: Final = [
    debug.DebugTypePtrToMember, debug.DebugTypeTemplateTemplateParameter, debug.DebugTypeTemplateParameterPack,
    debug.DebugLexicalBlockDiscriminator, debug.DebugInlinedVariable, debug.DebugMacroDef, debug.DebugMacroUndef,
    debug.DebugImportedEntity,
]  # fmt: skip
_SIGNED_ENCODING: Final = 4
_UNSIGNED_ENCODING: Final = 6
_SHADER_SET: Final = "NonSemantic.Shader.DebugInfo."
_OLDEST_BASE: Final = extended_base("DebugInfo")
_FIRST_VERSION: Final = 100
_UNION_TAG: Final = 2
_kinds: Final[dict[int, list[_Kind]]] = {}


def _kinds_of(inst: Inst) -> list[_Kind]:
    """For each operand of the grammar, and then for any more."""
    kinds = _kinds.get(inst.op)
    if kinds is None:
        operands, code = instruction(inst.op).operands, debug_kind(inst)
        kinds = [_EXCEPTIONS.get((code, each.name)) or _BY_NAME.get(each.name, _NUMBER) for each in operands]
        kinds.append(kinds[-1] if operands and operands[-1].quantifier == MANY else _ANY)
        _kinds[inst.op] = kinds
    return kinds


def _is_of_kind(operand: Inst, kind: _Kind) -> bool:
    if kind is _NUMBER or kind is _SPECIALIZED_NUMBER:
        return operand.is_literal or (
            operand.op in kind.opcodes and is_int32(operand.type) and not operand.type.is_signed
        )
    code = debug_kind(operand)
    return (operand.op if code < 0 else code) in kind.opcodes or kind is _ANY or operand.is_literal


def _expect(context: Context, inst: Inst, index: int, kind: _Kind) -> bool:
    operand = inst.args[index]
    if _is_of_kind(operand, kind):
        return True
    is_tolerated = debug_kind(inst) in _ONLY_STRICTLY or (kind is _COUNT and _resembles_variable(operand))
    rule = STRICT_OPERAND if is_tolerated else _OPERAND
    found = f"has type {quoted(operand.type)}" if operand.op in kind.opcodes else f"is {opcode_name(operand.op)}"
    wrong_operand(context, rule, inst, index, f"be {kind.text}, but {quoted(operand)} {found}")
    return False


def _resembles_variable(count: Inst) -> bool:
    """spirv-val goes by an instruction's number, whatever its set."""
    return count.op == op.ExtInst and len(count.args) > 3 and count.args[1].value + debug.BASE in _VARIABLES


def _check_operands(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeVoid:
        wrong_type(context, _OPERAND, inst, RESULT_TYPE, "void")
        return
    kinds = _kinds_of(inst)
    for index in range(len(inst.args)):
        if not _expect(context, inst, index, kinds[min(index, len(kinds) - 1)]):
            return


def _check_oldest(context: Context, inst: Inst) -> None:
    """spirv-val checks nothing of this set. This much lets a scope be part of a location."""
    if inst.type.op != op.TypeVoid:
        wrong_type(context, _OLDEST_OPERAND, inst, RESULT_TYPE, "void")
    elif debug_kind(inst) == debug.DebugScope:
        for index, operand in enumerate(inst.args):
            kind = _INLINED_AT if index else _OLDEST_SCOPE
            if not _is_of_kind(operand, kind):
                wrong_operand(context, _OLDEST_OPERAND, inst, index, f"be {kind.text}")


def _check_part_count(context: Context, inst: Inst) -> None:
    if not 1 <= inst.args[1].value <= 4:
        wrong_operand(context, _SIZE, inst, 1, "be from 1 to 4")


def _is_count(count: Inst) -> bool:
    """A constant of 32 or 64 bits, or such a debug variable without a sign."""
    if count.is_constant:
        return count.type.op == op.TypeInt and count.type.width in (32, 64)
    return _encoding_of(count) == _UNSIGNED_ENCODING and count.args[1].args[1].value in (32, 64)


def _encoding_of(variable: Inst) -> int:
    """Of a debug variable of a basic type; otherwise -1."""
    is_basic = debug_kind(variable) in _VARIABLES and debug_kind(variable.args[1]) == debug.DebugTypeBasic
    return variable.args[1].args[2].value if is_basic else -1


def _check_array(context: Context, array: Inst) -> None:
    for index in range(1, len(array.args)):
        count = array.args[index]
        is_fixed = count.op == op.Constant and count.value != 0
        is_allowed = not count.is_constant or is_fixed or (count.op != op.ConstantNull and not is_older_debug(array))
        if count.op != op.ExtInst and not (is_allowed and _is_count(count)):
            wrong_operand(context, _SIZE, array, index, "be a constant or an unsigned variable, of 32 or 64 bits")


def _check_enum(context: Context, enum: Inst) -> None:
    size = enum.args[6]
    if size.type.op != op.TypeInt or size.value == 0:
        wrong_operand(context, _SIZE, enum, 6, "be a positive integer")
    for index in range(8, len(enum.args)):
        _expect(context, enum, index, _STRING if index % 2 else _CONSTANT)


def _check_inheritance(context: Context, inheritance: Inst) -> None:
    for index in range(2):
        if inheritance.args[index].args[1].value == _UNION_TAG:
            wrong_operand(context, _OPERAND, inheritance, index, "be a class or struct, not a union")


def _check_indices(context: Context, inst: Inst) -> None:
    for index in range(3, len(inst.args)):
        value = inst.args[index]
        is_variable = _encoding_of(value) in (_SIGNED_ENCODING, _UNSIGNED_ENCODING)
        if value.type.op != op.TypeInt and (debug_kind(inst) == debug.DebugDeclare or not is_variable):
            wrong_operand(context, _SIZE, inst, index, "be an integer")


def _check_definition(context: Context, inst: Inst) -> None:
    if inst.block is None:
        return
    function = inst.parent.function
    if inst.block is not function.entry:
        context.report(_OPERAND, inst, "DebugFunctionDefinition must be in its function's first block")
    elif inst.args[1].op == op.Function and inst.args[1] is not function.inst:
        wrong_operand(context, _OPERAND, inst, 1, "be the function that it stands in")


def _check_version(context: Context, inst: Inst) -> None:
    versions = [set_version(each) for each in context.module.imports if each.text.startswith(_SHADER_SET)]
    if max(versions) == _FIRST_VERSION:
        context.report(_OPERAND, inst, f"{opcode_name(inst.op)} needs {_SHADER_SET}{_FIRST_VERSION + 1} or later")


def _check_later_instruction(context: Context, inst: Inst) -> None:
    """One from a later version of the set than the grammar has."""
    if inst.args[0].text.startswith(_SHADER_SET) and (inst.type.op != op.TypeVoid or inst.block is not None):
        context.report(_OPERAND, inst, "an unknown debug instruction must be void, and outside any function")


def _check_printf(context: Context, printf: Inst) -> None:
    if printf.type.op != op.TypeVoid:
        wrong_type(context, _OPERAND, printf, RESULT_TYPE, "void")
    elif printf.args[0].op != op.String:
        wrong_operand(context, _OPERAND, printf, 0, "be an OpString")


def in_both_sets(*kinds: int) -> list[int]:
    opcodes = [*kinds, *[kind - debug.BASE + cldebug.BASE for kind in kinds]]
    return [opcode for opcode in opcodes if is_known(opcode)]


FAMILY.on(
    _check_operands,
    *in_both_sets(*range(debug.BASE, debug.DebugSource + 1)),
    *range(debug.DebugFunctionDefinition, debug.DebugTypeCooperativeMatrixKHR + 1),
)
FAMILY.on(_check_oldest, *range(_OLDEST_BASE, _OLDEST_BASE + debug.DebugMacroUndef - debug.BASE + 1))
FAMILY.on(_check_part_count, *in_both_sets(debug.DebugTypeVector, debug.DebugTypeMatrix))
FAMILY.on(_check_array, *in_both_sets(debug.DebugTypeArray))
FAMILY.on(_check_inheritance, cldebug.DebugTypeInheritance)
FAMILY.on(_check_enum, *in_both_sets(debug.DebugTypeEnum))
FAMILY.on(_check_indices, *in_both_sets(debug.DebugDeclare, debug.DebugValue))
FAMILY.on(_check_version, debug.DebugTypeVectorIdEXT, debug.DebugTypeCooperativeMatrixKHR)
FAMILY.on(_check_later_instruction, op.ExtInst)
declare(FAMILY, _OPERAND, [("TypeVoid <-", [cldebug.DebugModuleINTEL])])
FAMILY.on(_check_definition, debug.DebugFunctionDefinition)
FAMILY.on(_check_printf, extended_base("NonSemantic.DebugPrintf") + 1)
