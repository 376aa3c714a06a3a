"""Keeping each entry point's workgroup size.

A constant decorated `BuiltIn WorkgroupSize` sets the size of every entry point in its module, so after linking it
would resize those of the other modules too. Unless they all have that constant, it becomes an execution mode:

    OpDecorate %size BuiltIn WorkgroupSize              OpExecutionMode %main LocalSize 64 1 1
"""

from __future__ import annotations

from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, ExecutionModel, Scope, op
from spirula._core.hints import Final
from spirula._core.ir.module import VERSION_1_2
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.link.joined import Input, Joined

_WITH_WORKGROUPS: Final = (
    ExecutionModel.GLCompute,
    ExecutionModel.Kernel,
    ExecutionModel.TaskNV,
    ExecutionModel.MeshNV,
    ExecutionModel.TaskEXT,
    ExecutionModel.MeshEXT,
)
_SIZE_MODES: Final = (ExecutionMode.LocalSize, ExecutionMode.LocalSizeId)


def keep_workgroup_sizes(joined: Joined) -> None:
    """Call this once equal constants are merged, and before the sweep."""
    sizes = {given: _size_constant(given) for given in joined.inputs}
    in_force = list(dict.fromkeys([sizes[given] for given in joined.inputs if _sized_functions(given)]))
    common = in_force[0] if len(in_force) == 1 else None
    for given, size in sizes.items():
        if size is not None and size is not common:
            size.undecorate(Decoration.BuiltIn)
            _state_as_modes(joined, given, size)
    _require_sizes_for_matrices(joined)


def _require_sizes_for_matrices(joined: Joined) -> None:
    """A cooperative matrix type of Workgroup scope asks every entry point in its module for a workgroup size."""
    module = joined.module
    matrices = [inst for inst in module.globals if inst.op == op.TypeCooperativeMatrixKHR]
    wide = [inst for inst in matrices if inst.args[1].is_known_scalar and inst.args[1].value == Scope.Workgroup]
    sized = {mode.mode_target for mode in module.execution_modes if mode.mode_kind in _SIZE_MODES}
    for entry in module.entry_points if wide else []:
        if entry.target not in sized and joined.origin(entry.target) is not joined.origin(wide[0]):
            message = (
                f"{joined.origin(wide[0]).label} has cooperative matrices of Workgroup scope, "
                f"and entry point `{entry.name}` of {joined.origin(entry.target).label} has no workgroup size"
            )
            joined.report("link-workgroup-size", message, entry.inst, "keep the two in separate modules")


def _size_constant(given: Input) -> Inst | None:
    for inst in given.module.globals:
        if inst.is_constant and inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
            return inst.resolved()
    return None


def _sized_functions(given: Input) -> dict[Inst, None]:
    return dict.fromkeys([entry.target for entry in given.module.entry_points if entry.model in _WITH_WORKGROUPS])


def _state_as_modes(joined: Joined, given: Input, size: Inst) -> None:
    module, functions = joined.module, _sized_functions(given)
    if not functions:
        return
    parts = [part.resolved() for part in size.args]
    is_composite = size.op == op.ConstantComposite or size.op == op.SpecConstantComposite
    if is_composite and all(part.is_known_scalar for part in parts):
        code, operands = op.ExecutionMode, [literal(ExecutionMode.LocalSize)] + [literal(part.value) for part in parts]
    elif is_composite and module.version >= VERSION_1_2:
        code, operands = op.ExecutionModeId, [literal(ExecutionMode.LocalSizeId)] + parts
    else:
        message = f"the specialized workgroup size of {given.label} would apply to the other modules' entry points too"
        joined.report("link-workgroup-size", message, size, "compile it for Vulkan 1.3, which has LocalSizeId")
        return
    modes = [m for m in module.execution_modes if m.mode_target not in functions or m.mode_kind not in _SIZE_MODES]
    module.execution_modes = modes + [Inst(code, NOTHING, [function] + operands) for function in functions]
