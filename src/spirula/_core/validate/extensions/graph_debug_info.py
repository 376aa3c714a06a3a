"""NonSemantic.Graph.DebugInfo, which names the graphs, operations and tensors of the source."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import extended_base
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.ir.problem import RESULT_TYPE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.extensions.graphs import graph_of_each
from spirula._core.validate.instructions.faults import wrong_operand, wrong_type
from spirula._core.validate.instructions.shapes import is_int32

FAMILY: Final[Family] = Family("Graph debug information")
_OPERAND: Final = FAMILY.rule(
    "graph-debug-operand",
    "A graph debug instruction is void, and gives a name to a graph, to some of its instructions or to a tensor.",
)

_GRAPH: Final = extended_base("NonSemantic.Graph.DebugInfo.") + 1
_OPERATION: Final = _GRAPH + 1
_TENSOR: Final = _GRAPH + 2


def _check_name(context: Context, inst: Inst) -> None:
    if inst.type.op != op.TypeVoid:
        wrong_type(context, _OPERAND, inst, RESULT_TYPE, "void")
    elif inst.args[1].op != op.String:
        wrong_operand(context, _OPERAND, inst, 1, "be an OpString")


def _check_graph(context: Context, inst: Inst) -> None:
    if inst.args[0].op != op.GraphARM:
        wrong_operand(context, _OPERAND, inst, 0, "be an OpGraphARM")


def _check_operation(context: Context, inst: Inst) -> None:
    if inst.args[0].op != _GRAPH:
        wrong_operand(context, _OPERAND, inst, 0, "be a DebugGraph")
    elif len(inst.args) == 2:
        context.report(_OPERAND, inst, "DebugOperation lists at least one instruction")


def _check_tensor(context: Context, inst: Inst) -> None:
    described = inst.args[0].type
    parts = described.members if described.op == op.TypeStruct else [described.element] if described.is_array else []
    if len(inst.args) == 2:
        if described.op != op.TypeTensorARM:
            wrong_type(context, _OPERAND, inst, 0, "a tensor, unless an index picks one")
    elif not parts or any(part.op != op.TypeTensorARM for part in parts):
        wrong_type(context, _OPERAND, inst, 0, "a struct or an array of tensors, since there is an index")
    elif inst.args[2].op != op.Constant or not is_int32(inst.args[2].type) or inst.args[2].type.is_signed:
        wrong_operand(context, _OPERAND, inst, 2, "be an OpConstant of a 32-bit unsigned integer")


def _check_membership(context: Context) -> None:
    homes = graph_of_each(context)
    for inst in context.module.instructions():
        if inst.op == _OPERATION and context.is_sound(inst) and inst.args[0].op == _GRAPH:
            graph = inst.args[0].args[0]
            for index in range(2, len(inst.args)):
                if homes.get(inst.args[index], inst.args[index]) is not graph:
                    wrong_operand(context, _OPERAND, inst, index, f"be an instruction of {quoted(graph)}")
                    break


FAMILY.on(_check_name, _GRAPH, _OPERATION, _TENSOR)
FAMILY.on(_check_graph, _GRAPH)
FAMILY.on(_check_operation, _OPERATION)
FAMILY.on(_check_tensor, _TENSOR)
FAMILY.after(_check_membership)
