"""Instructions that belong to particular stages: primitives, meshes, helper invocations and interlocks."""

from __future__ import annotations

from spirula._core.grammar import ExecutionMode, ExecutionModel, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Limit
from spirula._core.validate.instructions.faults import wrong_operand
from spirula._core.validate.instructions.signatures import declare

FAMILY: Final[Family] = Family("Instructions of one stage")
_STAGE: Final = FAMILY.rule(
    "instruction-stage",
    "An instruction is reached only from the stages that have it, with the modes that it needs.",
    help="keep it out of the functions that this entry point calls",
)
_TYPE: Final = FAMILY.rule(
    "stage-operand",
    "A stream is a constant, mesh counts are 32-bit unsigned integers, and a task's payload is a variable.",
)
_MESH_COUNT: Final = FAMILY.rule(
    "mesh-count",
    "A mesh has no more vertices and primitives than its execution modes declare.",
    spoils=False,
    help="raise the maximum in the execution mode, or emit fewer",
)

_INTERLOCK_MODES: Final = list(
    range(ExecutionMode.PixelInterlockOrderedEXT, ExecutionMode.ShadingRateInterlockUnorderedEXT + 1)
)
_limits: Final[dict[int, Limit]] = {}

# fmt: off
declare(FAMILY, _TYPE, [
    ("<- constant int", [op.EmitStreamVertex, op.EndStreamPrimitive]),
    ("<- uint32, uint32, uint32, variable:TaskPayloadWorkgroupEXT", [op.EmitMeshTasksEXT, op.SetMeshOutputsEXT]),
    ("bool <-", [op.IsHelperInvocationEXT]),
])
# fmt: on


def limit_to(family: Family, models: list[int], *opcodes: int, modes: list[int] | None = None) -> None:
    limit = Limit(_STAGE, models, modes=modes)
    for opcode in opcodes:
        _limits[opcode] = limit
    family.on(_restrict, *opcodes)


def _restrict(context: Context, inst: Inst) -> None:
    context.restrict(inst, _limits[inst.op])


def _check_mesh_counts(context: Context, inst: Inst) -> None:
    for entry in context.entries:
        for operand, kind in enumerate((ExecutionMode.OutputVertices, ExecutionMode.OutputPrimitivesEXT)):
            mode, count = entry.modes.get(kind), inst.args[operand]
            if mode is None or not count.is_known_scalar or count.value <= mode.args[2].value:
                continue
            if inst.parent.function in context.call_graph.reachable_from([entry.function]):
                demand = f"be at most {mode.args[2].value}, the {spell('ExecutionMode', kind)} of `{entry.name}`"
                wrong_operand(context, _MESH_COUNT, inst, operand, demand)


FAMILY.on(_check_mesh_counts, op.SetMeshOutputsEXT)
limit_to(FAMILY, [ExecutionModel.Geometry], op.EmitVertex, op.EndPrimitive, op.EmitStreamVertex, op.EndStreamPrimitive)
limit_to(FAMILY, [ExecutionModel.TaskEXT], op.EmitMeshTasksEXT)
limit_to(FAMILY, [ExecutionModel.MeshEXT], op.SetMeshOutputsEXT)
limit_to(FAMILY, [ExecutionModel.Fragment], op.DemoteToHelperInvocation, op.IsHelperInvocationEXT)
limit_to(
    FAMILY,
    [ExecutionModel.Fragment],
    op.BeginInvocationInterlockEXT,
    op.EndInvocationInterlockEXT,
    modes=_INTERLOCK_MODES,
)
