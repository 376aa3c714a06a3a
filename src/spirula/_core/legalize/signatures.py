"""The functions whose signatures can't change."""

from __future__ import annotations

from spirula._core.analysis.callgraph import is_stub
from spirula._core.errors import UsageError
from spirula._core.grammar import Decoration, op
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import name_of
from spirula._core.ir.module import Module
from spirula._core.legalize.options import Options


def opaque_functions(module: Module, options: Options) -> list[Function]:
    """Those whose signatures stay and whose bodies, if any, may be replaced later."""
    named = {function: _names_of(function) for function in module.functions if options.opaque}
    for name in options.opaque:
        if not any(name in names for names in named.values()):
            raise UsageError(f"the module has no function named {name!r} to keep opaque; `spirula dis` shows the names")
    return [
        function
        for function in module.functions
        if not function.blocks or is_stub(module, function) or any(name in named[function] for name in options.opaque)
    ]


def _names_of(function: Function) -> list[str]:
    """glslang appends the parameters' types to a name."""
    linkage = function.inst.decoration(Decoration.LinkageAttributes)
    names = [name_of(function.inst), function.name, function.name.partition("(")[0]]
    return names if linkage is None else [*names, linkage.args[0].text]


def fixed_functions(module: Module, opaque: list[Function]) -> list[Function]:
    """Those that something other than an OpFunctionCall in this module can reach."""
    fixed = dict.fromkeys(opaque)
    for inst in module.instructions():
        for position, arg in enumerate(inst.args):
            if arg.op == op.Function and not is_debug(inst) and not (inst.op == op.FunctionCall and position == 0):
                fixed[arg.parent.function] = None
    return [function for function in module.functions if function in fixed or function.is_exported]
