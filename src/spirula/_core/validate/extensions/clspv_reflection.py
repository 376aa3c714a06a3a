"""NonSemantic.ClspvReflection, which tells an OpenCL runtime how to call kernels that were compiled for Vulkan.

An operand of one name has one meaning throughout the set, so the table goes by name.
"""

from __future__ import annotations

from spirula._core.grammar import ExecutionModel, StorageClass, op
from spirula._core.grammar.specs import extended_base, instruction
from spirula._core.hints import Final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import is_int32
from spirula._core.validate.instructions.signatures import STRICT_OPERAND
from spirula._core.validate.module.declarations import set_version

FAMILY: Final[Family] = Family("Clspv reflection")
_OPERAND: Final = FAMILY.rule(
    "clspv-operand",
    "A reflection instruction is void, and takes the strings, constants and kernels that its description gives.",
)
_VERSION: Final = FAMILY.rule(
    "clspv-version", "The import names a version of the set that has each instruction and operand.", spoils=False
)

_PREFIX: Final = "NonSemantic.ClspvReflection."
_BASE: Final = extended_base(_PREFIX)
_KERNEL: Final = _BASE + 1
_ARGUMENT_INFO: Final = _BASE + 2
_LAST_NUMBERS: Final = [24, 25, 33, 35, 40, 41, 42]  # of the instructions in each version, from 1 on
_LONG_KERNEL_VERSION: Final = 5
_ONLY_STRICTLY: Final = _BASE + 41  # From here on, spirv-val checks nothing but the result type.
_STRINGS: Final = ["Name", "Type Name", "Attributes", "Data", "FormatString"]


def _check_import(context: Context, imported: Inst) -> None:
    if not imported.text.startswith(_PREFIX):
        return
    if 1 <= set_version(imported) <= len(_LAST_NUMBERS):
        context.clspv_version = max(context.clspv_version, set_version(imported))
    else:
        context.report(_VERSION, imported, f"the set's name must end in a version from 1 to {len(_LAST_NUMBERS)}", 0)


def _unmet_demand(operand: Inst, name: str) -> str:
    """Empty if the operand is what its name asks for."""
    if name in _STRINGS:
        return "" if operand.op == op.String else "be an OpString"
    if name == "Kernel" or name == "Decl":
        return "" if operand.op == _KERNEL else "be a Kernel instruction"
    if name == "ArgInfo":
        return "" if operand.op == _ARGUMENT_INFO else "be an ArgumentInfo instruction"
    if name == "Variable":
        is_shared = operand.op == op.Variable and operand.storage_class == StorageClass.Workgroup
        return "" if is_shared else "be a Workgroup variable"
    is_number = operand.op == op.Constant and is_int32(operand.type) and not operand.type.is_signed
    return "" if is_number else "be an OpConstant of a 32-bit unsigned integer"


def _check_operands(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeVoid:
        wrong_type(context, _OPERAND, inst, RESULT_TYPE, "void")
        return
    described = instruction(inst.op).operands
    count = len(inst.args) if described[-1].name == "ArgumentSizes" else min(len(inst.args), len(described))
    for index in range(1 if inst.op == _KERNEL else 0, count):
        demand = _unmet_demand(inst.args[index], described[min(index, len(described) - 1)].name)
        if demand:
            wrong_operand(context, _OPERAND if inst.op < _ONLY_STRICTLY else STRICT_OPERAND, inst, index, demand)
            return


def _check_version(context: Context, inst: Inst) -> None:
    needed = 1 + sum(1 for last in _LAST_NUMBERS if last < inst.op - _BASE)
    if inst.op == _KERNEL and len(inst.args) > 2:
        needed = _LONG_KERNEL_VERSION
    if 0 < context.clspv_version < needed:
        rule = _VERSION if inst.op < _ONLY_STRICTLY else STRICT_OPERAND
        context.report(rule, inst, f"this {opcode_name(inst.op)} needs version {needed} of {_PREFIX[:-1]}")


def _kernel_names(context: Context) -> dict[Inst, set[str]]:
    """For each function that only GLCompute entry points name, their names."""
    names = context.kernel_names
    if names is None:
        names = context.kernel_names = {}
        for entry in context.entries:
            names.setdefault(entry.function.inst, set()).add(entry.name)
        for entry in context.entries:
            if entry.model != ExecutionModel.GLCompute:
                names.pop(entry.function.inst, None)
    return names


def _check_kernel(context: Context, kernel: Inst) -> None:
    names = _kernel_names(context).get(kernel.args[0])
    if names is None:
        wrong_operand(context, _OPERAND, kernel, 0, "be the function of GLCompute entry points only")
    elif kernel.args[1].text not in names:
        wrong_operand(context, _OPERAND, kernel, 1, f"be the name of an entry point of {quoted(kernel.args[0])}")


_OPCODES: Final = list(range(_KERNEL, _BASE + _LAST_NUMBERS[-1] + 1))
FAMILY.on(_check_import, op.ExtInstImport)
FAMILY.on(_check_operands, *_OPCODES)
FAMILY.on(_check_version, *_OPCODES)
FAMILY.on(_check_kernel, _KERNEL)
