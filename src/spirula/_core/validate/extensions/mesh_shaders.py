"""What Vulkan asks of the order of a mesh shader's outputs, and of their independence from the view."""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.memory import root_of

FAMILY: Final[Family] = Family("Mesh shaders")
_EARLY_OUTPUT: Final = FAMILY.rule(
    "mesh-output-early",
    "In Vulkan, a mesh shader writes no output before OpSetMeshOutputsEXT.",
    "MeshEXT-07106",
    spec_only=True,
    help="set the counts first, with `SetMeshOutputsEXT` in GLSL or `SetMeshOutputCounts` in HLSL and Slang",
)
_VIEW: Final = FAMILY.rule(
    "mesh-view-index",
    "In Vulkan, a mesh's counts and primitive indices, and the indices into Workgroup and Private memory, aren't "
    "computed from ViewIndex.",
    "MeshEXT-07108 MeshEXT-07109 MeshEXT-07110 MeshEXT-07111",
    spec_only=True,
    help="let only the vertices' and primitives' attributes depend on the view",
)
_PRIMITIVE_INDICES: Final = [
    BuiltIn.PrimitivePointIndicesEXT, BuiltIn.PrimitiveLineIndicesEXT, BuiltIn.PrimitiveTriangleIndicesEXT,
]  # fmt: skip


def _check_mesh_shaders(context: Context) -> None:
    if not context.is_vulkan or not context.may_advise():
        return
    for entry in context.entries:
        if entry.model == ExecutionModel.MeshEXT:
            _check_order(context, entry)
            for variable in context.used_variables(entry):
                if variable.decoration_value(Decoration.BuiltIn) == BuiltIn.ViewIndex:
                    _check_view(context, entry, variable)


def _setters(context: Context) -> set[Inst]:
    """Each OpSetMeshOutputsEXT, and the calls that lead to one."""
    found: set[Inst] = set()
    setting: set[Function] = set()
    for function, limits in context.limited.items():
        for insts in limits.values():
            if insts[0].op == op.SetMeshOutputsEXT:
                found.update(insts)
                setting.add(function)
    for function in context.call_graph.bottom_up:
        for call in context.call_graph.call_sites[function] if function in setting else []:
            found.add(call)
            setting.add(call.parent.function)
    return found


def _before_any(function: Function, setters: set[Inst]) -> list[Inst]:
    """The instructions that no path reaches from one of the setters."""
    pending = [side for inst in setters if inst.parent.function is function for side in inst.parent.successors]
    later: set[Block] = set()
    while pending:
        block = pending.pop()
        if block not in later:
            later.add(block)
            pending += block.successors
    found: list[Inst] = []
    for block in function.blocks:
        for inst in [] if block in later else block.insts:
            found.append(inst)
            if inst in setters:
                break
    return found


def _check_order(context: Context, entry: Entry) -> None:
    setters, pending, seen = _setters(context), [entry.function], {entry.function}
    while pending:
        for inst in _before_any(pending.pop(), setters):
            if inst.op == op.Store and inst.pointer.type.storage_class == StorageClass.Output:
                context.report(_EARLY_OUTPUT, inst, "this output is written before the mesh's counts are set")
                return
            if inst.op == op.FunctionCall and inst.callee not in seen:
                seen.add(inst.callee)
                pending.append(inst.callee)


def _computed_from(context: Context, variable: Inst) -> set[Inst]:
    """The values and pointers that the variable flows into. A variable that is ever given another value is left out."""
    found, pending = {variable}, [variable]
    while pending:
        value = pending.pop()
        for user in context.users(value):
            onward = [user]
            if user.op == op.Store:
                is_only = sum(each.op == op.Store for each in context.users(user.pointer)) == 1
                onward = [user.pointer] if user.stored is value and user.pointer.is_local_variable and is_only else []
            elif user.op == op.FunctionCall:
                pairs = zip(user.arguments, user.callee.parameters, strict=False)
                is_only = len(context.call_graph.call_sites[user.callee]) == 1
                onward = [parameter for argument, parameter in pairs if argument is value and is_only]
            pending += [each for each in onward if each not in found and each.block is not None]
            found.update(onward)
    return found


def _check_view(context: Context, entry: Entry, view_index: Inst) -> None:
    dependent = _computed_from(context, view_index)
    for function in context.call_graph.reachable_from([entry.function]):
        for inst in [inst for block in function.blocks for inst in block.insts]:
            if inst.op == op.SetMeshOutputsEXT and not dependent.isdisjoint(inst.args):
                context.report(_VIEW, inst, "the mesh's counts depend on ViewIndex")
            elif inst.op == op.Store and inst.stored in dependent and _has_indices(root_of(context, inst.pointer)):
                context.report(_VIEW, inst, "a primitive's indices depend on ViewIndex", 1, vuid="MeshEXT-07110")
            elif inst.op in ACCESS_CHAINS and not dependent.isdisjoint(inst.indices):
                root = root_of(context, inst)
                if _has_indices(root) or inst.type.storage_class in (StorageClass.Workgroup, StorageClass.Private):
                    vuid = "MeshEXT-07109" if _has_indices(root) else "MeshEXT-07111"
                    context.report(_VIEW, inst, f"an index into {quoted(root)} depends on ViewIndex", vuid=vuid)


def _has_indices(variable: Inst) -> bool:
    return variable.decoration_value(Decoration.BuiltIn) in _PRIMITIVE_INDICES


FAMILY.after(_check_mesh_shaders)
