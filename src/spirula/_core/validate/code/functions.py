"""Functions, their parameters and calls."""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import LinkageType, StorageClass, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.semantics.storage import PASSABLE_CLASSES
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.wording import kind_of
from spirula._core.validate.instructions.memory import root_of
from spirula._core.validate.instructions.pointers import can_vary, is_logical_pointer, lacks_variable_pointers

FAMILY: Final[Family] = Family("Functions and calls")
_SIGNATURE: Final = FAMILY.rule("function-signature", "A function's result and parameters are those of its type.")
_TOO_FEW: Final = FAMILY.rule(
    "missing-parameter", "A function declares all the parameters of its type.", spec_only=True, stops_passes=True
)
_BODY: Final = FAMILY.rule(
    "function-body",
    "A function has no body exactly when it is imported.",
    spoils=False,
    help="give it a body, or import it and use `spirula link`",
)
_ORDER: Final = FAMILY.rule(
    "function-order",
    "Functions without a body come before those with one.",
    spoils=False,
    help="move it before the first function that has a body",
)
_CALLEE: Final = FAMILY.rule("call-target", "A call names a function.")
_CALL: Final = FAMILY.rule("call-signature", "A call's result and arguments have the types that the function declares.")
_ARGUMENT: Final = FAMILY.rule(
    "pointer-argument", "A logical pointer argument is a whole variable, in a storage class that may be passed.",
    fixable=True,
)  # fmt: skip
_ARGUMENT_TYPE: Final = FAMILY.rule(
    "pointer-argument-type", "A pointer argument has its parameter's storage class and pointee.", fixable=True
)
_VARIABLE_POINTER: Final = FAMILY.rule(
    "variable-pointer", "A logical pointer is merged by a phi or returned only with variable pointers.", fixable=True
)
_RECURSION: Final = FAMILY.rule(
    "recursion",
    "In Vulkan, no function that an entry point reaches calls itself.",
    "None-04634",
    spoils=False,
    help="write the recursion as a loop",
)
_LOCALS: Final = FAMILY.rule(
    "local-variable-limit",
    "A module has at most `--max-local-variables` local variables.",
    help="raise `--max-local-variables` if the driver takes more",
)


def check_variable_pointer(context: Context, inst: Inst, pointer_type: Inst, action: str) -> None:
    """`action` starts the message, as in "a phi can't merge"."""
    if not is_logical_pointer(context, pointer_type) or can_vary(context, pointer_type):
        return
    if context.target.relax_logical_pointer and not (inst.op == op.Phi and lacks_variable_pointers(context)):
        return
    storage = spell("StorageClass", pointer_type.storage_class)
    context.report(_VARIABLE_POINTER, inst, f"{action} pointers to {storage} memory", RESULT_TYPE)


def _check_function(context: Context, inst: Inst) -> None:
    function = inst.parent.function
    signature, parameters = function.signature, function.parameters
    if signature.op != op.TypeFunction:
        context.report(_SIGNATURE, inst, f"{quoted(signature)} is {kind_of(signature)}, not a function type", 1)
    elif inst.type is not signature.return_type:
        message = f"{quoted(inst)} returns a {quoted(inst.type)}, but its type says {quoted(signature.return_type)}"
        context.report(_SIGNATURE, inst, message, RESULT_TYPE)
    elif len(parameters) >= len(signature.args):
        message = f"{quoted(inst)} has {len(parameters)} parameters, but its type has {len(signature.args) - 1}"
        context.report(_SIGNATURE, inst, message, 1)
    else:
        for index, parameter in enumerate(parameters):
            expected = signature.args[index + 1]
            if parameter.type is not expected and context.is_sound(parameter):
                message = f"{quoted(parameter)} is a {quoted(parameter.type)}, not a {quoted(expected)} as declared"
                context.report(_SIGNATURE, parameter, message, RESULT_TYPE)
        if len(parameters) < len(signature.args) - 1:
            message = f"{quoted(inst)} has {len(parameters)} of its type's {len(signature.args) - 1} parameters"
            context.report(_TOO_FEW, inst, message, 1)
        if inst.type.is_pointer:
            check_variable_pointer(context, inst, inst.type, "a function can't return")
    if (inst.linkage == LinkageType.Import) == bool(function.blocks):
        fault = "has a body, but is imported" if function.blocks else "has no body, but isn't imported"
        context.report(_BODY, inst, f"{quoted(inst)} {fault}")


def _check_call(context: Context, call: Inst) -> None:
    target = call.args[0]
    if target.op != op.Function:
        context.report(_CALLEE, call, f"{quoted(target)} is {kind_of(target)}, not a function", 0)
        return
    signature = call.callee.signature
    # A callee that comes later is yet to be checked, and will report these itself.
    if signature.op != op.TypeFunction or not context.is_sound(signature) or signature.return_type is not target.type:
        context.spoil(call)
    elif call.type is not target.type:
        message = f"{quoted(target)} returns a {quoted(target.type)}, not a {quoted(call.type)}"
        context.report(_CALL, call, message, RESULT_TYPE)
    elif len(call.args) != len(signature.args):
        message = f"{quoted(target)} takes {len(signature.args) - 1} arguments, not {len(call.args) - 1}"
        context.report(_CALL, call, message)
    else:
        for index in range(1, len(call.args)):
            _check_argument(context, call, index, signature.args[index])


def _check_argument(context: Context, call: Inst, index: int, expected: Inst) -> None:
    found = call.args[index].type
    if found is not expected and not _is_tolerated(context, found, expected):
        message = f"{_argument_name(call, index)} is a {quoted(found)}, but the parameter is a {quoted(expected)}"
        context.report(_ARGUMENT_TYPE if _may_stand_for(found, expected) else _CALL, call, message, index)
    elif found.is_pointer and is_logical_pointer(context, found) and not context.target.relax_logical_pointer:
        _check_pointer_argument(context, call, index)


def _check_pointer_argument(context: Context, call: Inst, index: int) -> None:
    argument = call.args[index]
    storage_class = argument.type.storage_class
    if can_vary(context, argument.type) or storage_class == StorageClass.UniformConstant:
        return
    if storage_class not in PASSABLE_CLASSES and storage_class != StorageClass.ShaderRecordBufferKHR:
        fault = f"points to {spell('StorageClass', storage_class)} memory, which SPIR-V can't pass"
    elif argument.op in VARIABLES or argument.op == op.FunctionParameter:
        return
    else:
        root = root_of(context, argument)
        where = "is a computed pointer" if root is argument else f"points into {quoted(root)}"
        fault = f"{where}; SPIR-V only passes whole variables"
    context.report(_ARGUMENT, call, f"{_argument_name(call, index)} {fault}", index)


def _argument_name(call: Inst, index: int) -> str:
    return f"argument {index} of {quoted(call.args[0])}"


def _may_stand_for(found: Inst, expected: Inst) -> bool:
    """Front ends pass any pointer for another, but a logical one has no address to give."""
    if found.op != op.TypePointer or expected.op != op.TypePointer:
        return False
    return expected.storage_class != StorageClass.PhysicalStorageBuffer or found.storage_class == expected.storage_class


def _is_tolerated(context: Context, found: Inst, expected: Inst) -> bool:
    are_pointers = found.op == op.TypePointer and expected.op == op.TypePointer
    return context.target.before_hlsl_legalization and are_pointers and are_twins(found.pointee, expected.pointee)


def _check_functions(context: Context) -> None:
    functions = context.module.functions
    local_count = 0
    for index, function in enumerate(functions):
        if function.blocks:
            local_count += function.entry.body_start
        elif index > 0 and functions[index - 1].blocks:
            context.report(
                _ORDER, function.inst, f"{quoted(function.inst)} has no body, so it must precede those with one"
            )
    limit = context.target.limit("local-variables")
    if local_count > limit:
        context.report(_LOCALS, None, f"the module has {local_count} local variables; the limit is {limit}")
    if context.is_vulkan and context.call_graph.recursive_calls:
        _report_recursion(context, context.call_graph.reachable_from([entry.function for entry in context.entries]))


def _report_recursion(context: Context, reached: list[Function]) -> None:
    used = set(reached)
    for call in context.call_graph.recursive_calls:
        if call.parent.function in used:
            context.report(_RECURSION, call, f"this call of {quoted(call.args[0])} is recursive", 0)


FAMILY.on(_check_function, op.Function)
FAMILY.on(_check_call, op.FunctionCall)
FAMILY.after(_check_functions)
