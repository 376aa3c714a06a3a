"""Shorten a vertex shader's input arrays to the last element that it reads.

    in vec4 weights[8];  weights[0], weights[2]         →        in vec4 weights[3];

Other stages are left alone, since their inputs must match the outputs of the stage before.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.grammar import Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.ir.debuginfo import is_debug
from spirula._core.optimize.work import ModuleWork


def shorten_input_arrays(work: ModuleWork) -> None:
    module = work.module
    if not module.entry_points or any(entry.model != ExecutionModel.Vertex for entry in module.entry_points):
        return
    uses = Uses(module.functions)
    for variable in module.variables():
        is_input = variable.op == op.Variable and variable.storage_class == StorageClass.Input
        if not is_input or variable.data_type.op != op.TypeArray or variable.has_decoration(Decoration.BuiltIn):
            continue
        users = [user for user in uses.of(variable) if not is_debug(user)]
        if all(user.op in ACCESS_CHAINS and user.indices and user.indices[0].is_known_scalar for user in users):
            length = 1 + max([user.indices[0].value for user in users], default=0)
            if length < variable.data_type.part_count:
                array = module.types.new_array(variable.data_type.element, module.constants.uint(length))
                variable.type = module.types.pointer(StorageClass.Input, array)
