"""The data-flow graphs of SPV_ARM_graph, which stand after the functions.

    OpGraphEntryPointARM %graph "main" %input_variable %output_variable
    %graph = OpGraphARM %type
    %in = OpGraphInputARM %tensor %uint_0         inputs,
    %out = OpExtInst %tensor %tosa ABS %in        then the body,
    OpGraphSetOutputARM %out %uint_0              then at least one output
    OpGraphEndARM

The IR keeps all of these among the globals, in their order.
"""

from __future__ import annotations

from spirula._core.grammar import Capability, StorageClass, op
from spirula._core.grammar.opset import GRAPH_SECTION
from spirula._core.grammar.specs import is_extended
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID
from spirula._core.validate.engine.wording import kind_of
from spirula._core.validate.instructions.faults import type_at, wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import UNKNOWN, is_int32, known_value

FAMILY: Final[Family] = Family("Graphs")
_TYPE: Final = FAMILY.rule(
    "graph-type", "A graph has a graph type with at least one output. It takes and gives tensors, or arrays of them."
)
_CONSTANT: Final = FAMILY.rule("graph-constant", "A graph constant is a tensor, with a number of its own.")
_LAYOUT: Final = FAMILY.rule(
    "graph-layout",
    "Graphs come last. Each has its inputs, then extended instructions and extracts, then its outputs, then its end.",
    spoils=False,
)
_ENTRY: Final = FAMILY.rule(
    "graph-entry-point",
    "A module with GraphARM has graph entry points. Each has a name of its own, and a UniformConstant variable for "
    "each input and output of its graph.",
)
_PORT: Final = FAMILY.rule(
    "graph-port",
    "A graph reads each input and sets each output, or each of their elements, at most once and with its type. In "
    "Vulkan the indices are constants.",
    "OpGraphInputARM-09931 OpGraphSetOutputARM-09932",
)

# Where the walk over the graph section stands.
_OUTSIDE: Final = 0
_INPUTS: Final = 1
_BODY: Final = 2
_OUTPUTS: Final = 3
_ALL_ELEMENTS: Final = -2


def graph_of_each(context: Context) -> dict[Inst, Inst]:
    """For each instruction between an OpGraphARM and its end, that OpGraphARM."""
    homes: dict[Inst, Inst] = {}
    graph = NOTHING
    for inst in context.module.globals:
        if inst.op == op.GraphARM or inst.op == op.GraphEndARM:
            graph = inst if inst.op == op.GraphARM else NOTHING
        elif graph is not NOTHING:
            homes[inst] = graph
    return homes


def _check_type(context: Context, inst: Inst) -> None:
    if inst.args[0].value >= len(inst.args) - 1:
        context.report(_TYPE, inst, "a graph type lists its inputs, and then at least one output", 0)
        return
    for index in range(1, len(inst.args)):
        port = inst.args[index]
        if (port.element if port.is_array else port).op != op.TypeTensorARM:
            context.report(_TYPE, inst, f"{quoted(port)} is neither a tensor type nor an array of tensors", index)
            return


def _check_constant(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeTensorARM:
        wrong_type(context, _CONSTANT, inst, RESULT_TYPE, "a tensor")
        return
    first = context.unique_types.setdefault((inst.op, inst.args[0].value), inst)
    if first is not inst:
        context.report(_CONSTANT, inst, f"{quoted(first)} has the number {inst.args[0].value} too", 0).context = [first]


def _check_graph(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeGraphARM:
        wrong_type(context, _TYPE, inst, RESULT_TYPE, "an OpTypeGraphARM")


def _check_outside_functions(context: Context, inst: Inst) -> None:
    if inst.block is not None:
        context.report(_LAYOUT, inst, f"{opcode_name(inst.op)} must be outside any function")


def _next_stage(stage: int, inst: Inst) -> tuple[int, str]:
    """The stage after the instruction, and what it must do instead if it is out of place."""
    code = inst.op
    if inst.loc is not None and inst.loc.anchor == inst.position and inst.loc.markers:
        return stage, "not have a line marker before it"
    if is_non_semantic(inst):
        return stage, ""
    if code == op.GraphEntryPointARM or code == op.GraphARM:
        return _INPUTS if code == op.GraphARM else stage, "" if stage == _OUTSIDE else "be outside any graph"
    if code == op.GraphInputARM:
        return stage, "" if stage == _INPUTS else "follow an OpGraphARM or another input"
    if code == op.GraphSetOutputARM:
        return _OUTPUTS, "be inside a graph" if stage == _OUTSIDE else ""
    if code == op.GraphEndARM:
        return _OUTSIDE, "" if stage == _OUTPUTS else "follow an OpGraphSetOutputARM"
    if code == op.CompositeExtract or code == op.ExtInst or is_extended(code):
        return _BODY, "" if stage == _INPUTS or stage == _BODY else "be inside a graph, before its outputs"
    return stage, "come before the graphs"


def _check_layout(context: Context) -> bool:
    """Whether the graphs are whole. One stray instruction upsets those after it, so only the first is reported."""
    module = context.module
    section = [inst for inst in module.globals if inst.op in GRAPH_SECTION]
    if not section:
        return True
    first, stage, graph = section[0], _OUTSIDE, NOTHING
    if module.functions and module.functions[-1].inst.position > first.position:
        context.report(_LAYOUT, first, f"{opcode_name(first.op)} must come after the last function")
        return False
    for inst in module.globals:
        if inst.position >= first.position:
            stage, demand = _next_stage(stage, inst)
            if demand:
                context.report(_LAYOUT, inst, f"{opcode_name(inst.op)} must {demand}")
                return False
            graph = inst if inst.op == op.GraphARM else graph
    if stage != _OUTSIDE:
        context.report(_LAYOUT, graph, f"the graph {quoted(graph)} has no OpGraphEndARM")
    return stage == _OUTSIDE


def _check_entry_point(context: Context, entry: Inst) -> None:
    graph, variables = entry.args[0], entry.args[2:]
    if graph.op != op.GraphARM:
        context.report(_ENTRY, entry, f"{quoted(graph)} is {kind_of(graph)}, not a graph", 0)
        return
    if not context.is_sound(graph):
        return
    ports = graph.type.args[1:]
    if len(variables) != len(ports):
        message = f"{quoted(graph)} has {len(ports)} inputs and outputs, but {len(variables)} variables are listed"
        context.report(_ENTRY, entry, message)
        return
    for index, variable in enumerate(variables):
        is_resource = variable.op == op.Variable and variable.storage_class == StorageClass.UniformConstant
        if not is_resource or variable.data_type is not ports[index]:
            message = f"{quoted(variable)} must be a UniformConstant variable that holds a {quoted(ports[index])}"
            context.report(_ENTRY, entry, message, index + 2)
            return


def _check_entry_points(context: Context) -> None:
    named: dict[str, Inst] = {}
    for entry in context.module.globals:
        if entry.op == op.GraphEntryPointARM:
            name = entry.args[1].text
            if named.setdefault(name, entry) is not entry:
                context.report(_ENTRY, entry, f"two graph entry points are named `{name}`", 1)
            elif context.is_sound(entry):
                _check_entry_point(context, entry)
    if not named and context.has(Capability.GraphARM):
        context.report(_ENTRY, None, "the module has the capability GraphARM, but no OpGraphEntryPointARM")


def _check_indices(context: Context, inst: Inst, first: int) -> bool:
    for operand in range(first, min(first + 2, len(inst.args))):
        index = inst.args[operand]
        if not is_int32(index.type):
            wrong_type(context, _PORT, inst, operand, "a 32-bit integer", vuid=NO_VUID)
        elif context.is_vulkan and not index.is_constant:
            vuid = "" if inst.op == op.GraphInputARM else "OpGraphSetOutputARM-09932"
            wrong_operand(context, _PORT, inst, operand, "be a constant in Vulkan", vuid=vuid)
    return context.is_sound(inst)


def _check_port(context: Context, inst: Inst, graph: Inst, taken: dict[tuple[Inst, int, int], set[int]]) -> None:
    """`taken` has the elements that have been read or set, by the graph, the opcode and the index."""
    is_input, inputs = inst.op == op.GraphInputARM, graph.type.args[0].value
    first, value, noun = (0, RESULT_TYPE, "input") if is_input else (1, 0, "output")
    ports = graph.type.args[1 : 1 + inputs] if is_input else graph.type.args[1 + inputs :]
    index = known_value(inst.args[first])
    if not _check_indices(context, inst, first) or index == UNKNOWN:
        return
    if index >= len(ports):
        context.report(_PORT, inst, f"{quoted(graph)} has no {noun} {index}", first, vuid=NO_VUID)
        return
    port, element = ports[index], _ALL_ELEMENTS
    if len(inst.args) > first + 1:
        element = known_value(inst.args[first + 1])
        if not port.is_array or 0 <= port.part_count <= element:
            message = f"{noun} {index} is a {quoted(port)}, which has no such element"
            context.report(_PORT, inst, message, first + 1, vuid=NO_VUID)
            return
        port = port.element
    earlier = taken.setdefault((graph, inst.op, index), set())
    if type_at(inst, value) is not port:
        wrong_type(context, _PORT, inst, value, f"a {quoted(port)}", vuid=NO_VUID)
    elif earlier and (element == _ALL_ELEMENTS or _ALL_ELEMENTS in earlier or (element >= 0 and element in earlier)):
        context.report(_PORT, inst, f"{quoted(graph)} names its {noun} {index} twice", first, vuid=NO_VUID)
    earlier.add(element)


def _check_graphs(context: Context) -> None:
    if not _check_layout(context):
        return
    _check_entry_points(context)
    taken: dict[tuple[Inst, int, int], set[int]] = {}
    for inst, graph in graph_of_each(context).items():
        is_port = inst.op == op.GraphInputARM or inst.op == op.GraphSetOutputARM
        if is_port and context.is_sound(inst) and context.is_sound(graph):
            _check_port(context, inst, graph, taken)


FAMILY.on(_check_type, op.TypeGraphARM)
FAMILY.on(_check_outside_functions, *GRAPH_SECTION.opcodes)
FAMILY.on(_check_constant, op.GraphConstantARM)
FAMILY.on(_check_graph, op.GraphARM)
FAMILY.after(_check_graphs)
