"""Entry points and their interface lists."""

from __future__ import annotations

from spirula._core.grammar import Capability, StorageClass, op
from spirula._core.grammar import ExecutionModel as Model
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import VERSION_1_4, EntryPoint
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.engine.wording import kind_of
from spirula._core.validate.module.overlooked import OVERLOOKED_TYPE

FAMILY: Final[Family] = Family("Entry points")
_NONE: Final = FAMILY.rule(
    "no-entry-point",
    "A module without the capability Linkage has an entry point.",
    help="add an OpEntryPoint, or `OpCapability Linkage` for a library",
)
_FUNCTION: Final = FAMILY.rule(
    "entry-function",
    "An entry point is a function that returns nothing and, in a shader, takes nothing.",
    "None-04633",
    help="pass values to and from an entry point through global variables",
)
_CONDITIONAL: Final = FAMILY.rule(
    "entry-function-conditional",
    "`entry-function` also holds for OpConditionalEntryPointINTEL.",
    spec_only=True,
    stops_passes=True,
)
_CALLED: Final = FAMILY.rule(
    "entry-called",
    "An entry point's function is neither called nor given a linkage.",
    spoils=False,
    help="move its body to another function, and call that from both places",
)
_NAME: Final = FAMILY.rule(
    "entry-name", "Entry points of one execution model have different names.", spoils=False, help="rename one of them"
)
_INTERFACE: Final = FAMILY.rule("interface-entry", "An interface lists only global variables.")
_EXCESS: Final = FAMILY.rule(
    "interface-excess",
    "An interface has only inputs and outputs before SPIR-V 1.4, and no repeats from then on.",
    spoils=False,
    help="remove it from the OpEntryPoint",
)
_MISSING: Final = FAMILY.rule(
    "interface-missing",
    "An interface lists the variables that are used.",
    fixable=True,
)
_MESH_MIX: Final = FAMILY.rule(
    "mesh-model-mix",
    "A module doesn't mix the NV and EXT mesh models.",
    "MeshEXT-07102",
    spoils=False,
    help="put the NV and the EXT shaders in separate modules",
)


def _check_entry_point(context: Context, inst: Inst) -> None:
    point = EntryPoint(inst)
    target = point.target
    first = len(inst.args) - len(point.interface)
    if target.op != op.Function:
        context.report(
            _FUNCTION if inst.op == op.EntryPoint else _CONDITIONAL,
            inst,
            f"{quoted(target)} is {kind_of(target)}, not a function",
            first - 2,
            vuid=NO_VUID,
        )
        return
    signature = point.function.signature
    has_parameters = len(point.function.parameters) > 0 or (signature.op == op.TypeFunction and len(signature.args) > 1)
    if target.type.op != op.TypeVoid or (has_parameters and point.model != Model.Kernel):
        fault = "takes parameters" if target.type.op == op.TypeVoid else f"returns a {quoted(target.type)}"
        context.report(_FUNCTION, inst, f"the entry point's function {quoted(target)} {fault}", first - 2)
    listed = context.module.fresh_mark()
    for index in range(first, len(inst.args)):
        variable = inst.args[index]
        if variable.op not in VARIABLES or variable.block is not None:
            context.report(_INTERFACE, inst, f"{quoted(variable)} is no global variable", index)
            return
        if context.version < VERSION_1_4 and not _is_input_or_output(variable):
            message = (
                f"before SPIR-V 1.4, an interface has no {spell('StorageClass', variable.storage_class)} variables"
            )
            context.report(_EXCESS, inst, message, index)
        elif context.version >= VERSION_1_4 and variable.mark == listed:
            context.report(_EXCESS, inst, f"{quoted(variable)} is listed twice", index)
        variable.mark = listed


def _check_condition(context: Context, inst: Inst) -> None:
    if not inst.args[0].is_constant:
        context.report(OVERLOOKED_TYPE, inst, f"the condition {quoted(inst.args[0])} is no constant", 0)


def _is_input_or_output(variable: Inst) -> bool:
    return variable.storage_class == StorageClass.Input or variable.storage_class == StorageClass.Output


def _check_entry_points(context: Context) -> None:
    if not context.module.entry_points and not context.has(Capability.Linkage) and not context.has(Capability.GraphARM):
        context.report(_NONE, None, "the module has no entry point", help="a library declares `OpCapability Linkage`")
    for entry in context.entries:
        target = entry.function.inst
        for call in context.call_graph.call_sites[entry.function]:
            context.report(_CALLED, call, f"{quoted(target)} is an entry point, so it can't be called", 0)
        if target.linkage >= 0:
            context.report(_CALLED, target, f"{quoted(target)} is an entry point, so it can't have a linkage")
        if not entry.has_false_variables:  # any of which may stand for one that is used
            _check_used_variables(context, entry)
    if len(context.entries) > 1:
        _compare_entry_points(context)


def _check_used_variables(context: Context, entry: Entry) -> None:
    listed = context.module.fresh_mark()
    for variable in entry.interface:
        variable.mark = listed
    for variable, use in context.used_variables(entry).items():
        is_needed = context.version >= VERSION_1_4 or _is_input_or_output(variable)
        if variable.mark != listed and is_needed and context.is_sound(variable):
            message = f"`{entry.name}` uses {quoted(variable)}, but doesn't list it in its interface"
            problem = context.report(_MISSING, entry.inst, message, about=variable)
            problem.context = [variable, use]
            problem.place = use


def _compare_entry_points(context: Context) -> None:
    names: set[tuple[int, str]] = set()
    for entry in context.entries:
        key = (entry.model, entry.name)
        if key in names and entry.inst.op == op.EntryPoint:
            message = f"two {spell('ExecutionModel', entry.model)} entry points are named `{entry.name}`"
            context.report(_NAME, entry.inst, message, 2)
        names.add(key)
    older = [entry for entry in context.entries if entry.model == Model.TaskNV or entry.model == Model.MeshNV]
    if older and any(entry.model == Model.TaskEXT or entry.model == Model.MeshEXT for entry in context.entries):
        context.report(_MESH_MIX, older[0].inst, "the module also has a TaskEXT or MeshEXT entry point", 0)


FAMILY.on(_check_condition, op.ConditionalEntryPointINTEL, op.ConditionalCapabilityINTEL, op.ConditionalExtensionINTEL)
FAMILY.on(_check_entry_point, op.EntryPoint, op.ConditionalEntryPointINTEL)
FAMILY.after(_check_entry_points)
