"""Take back the author's request that a function stay one."""

from __future__ import annotations

from spirula._core.grammar import FunctionControl
from spirula._core.ir.nodes import literal
from spirula._core.optimize.work import ModuleWork


def remove_dont_inline(work: ModuleWork) -> None:
    for function in work.module.functions:
        function.inst.args[0] = literal(function.control & ~FunctionControl.DontInline)
