"""Which functions are needed, and which of them the outside world can see."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph, is_stub
from spirula._core.grammar import Decoration, LinkageType, debug, op
from spirula._core.grammar.specs import is_unknown
from spirula._core.hints import final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug, is_older_debug, same_set
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.unknown import has_unknown_decoration


@final
class Program:
    """Nothing is assumed about an `opaque` function. A `pinned` one must stay, with the signature that it has.

    An opaque function's calls can't be rewritten, so what it calls is pinned.
    """

    def __init__(self, module: Module, named_opaque: set[Function]) -> None:
        self.module = module
        self.opaque: dict[Function, None] = {}
        self.pinned = dict.fromkeys([entry.function for entry in module.entry_points])
        for function in module.functions:
            if not function.blocks or is_stub(module, function) or function in named_opaque or _may_differ(function):
                self.opaque[function] = None
            is_public = function.is_exported or function.inst.has_decoration(Decoration.ReferencedIndirectlyINTEL)
            if is_public or (function.blocks and function in self.opaque):
                self.pinned[function] = None
        if len(module.functions) > len(self.pinned):
            self._pin_named_functions()
        self.graph = CallGraph(module)
        for function in self.opaque:
            self.pinned.update(dict.fromkeys([call.callee for call in self.graph.calls[function]]))
        self.recursive = dict.fromkeys([call.callee for call in self.graph.recursive_calls])

    def _pin_named_functions(self) -> None:
        """Those that something other than a call names: a function pointer, a callback, a kernel's reflection."""
        self._pin_operands(self.module.globals)
        for function in self.module.functions:
            for block in function.blocks:
                self._pin_operands(block.insts)

    def _pin_operands(self, insts: list[Inst]) -> None:
        for inst in insts:
            if op.Variable <= inst.op <= op.Unreachable:  # nearly all of a shader, and none of it takes a function
                continue
            for arg in inst.args:
                if arg.op == op.Function and inst.op != op.FunctionCall and not is_debug(inst):
                    self.pinned[arg.parent.function] = None

    def can_change_signature(self, function: Function) -> bool:
        return function not in self.pinned and function not in self.opaque and function not in self.recursive

    def refresh(self, changed: list[Function]) -> None:
        """Find the calls in these functions again."""
        known = self.graph.calls.copy()
        for function in changed:
            known.pop(function, None)
        self.graph = CallGraph(self.module, known)

    def remove_unused_functions(self) -> None:
        """`graph` must be current, and is so afterwards."""
        needed = dict.fromkeys(self.graph.reachable_from(list(self.pinned)))
        if len(needed) < len(self.module.functions):
            for function in self.module.functions:
                if function not in needed:
                    function.set_blocks([])
            self.module.set_functions([function for function in self.module.functions if function in needed])
            forget_removed_functions(self.module)
            self.refresh([])


def forget_removed_functions(module: Module) -> None:
    """In the older debug sets a function's description names the function."""
    present = module.fresh_mark()
    for function in module.functions:
        function.inst.mark = present
    for inst in module.globals[:]:
        if is_older_debug(inst):
            for index, arg in enumerate(inst.args):
                if arg.op == op.Function and arg.mark != present:
                    inst.args[index] = module.constants.get(same_set(inst, debug.DebugInfoNone), inst.type, [])


def functions_named(module: Module, names: list[str]) -> set[Function]:
    return {function for function in module.functions if _is_named(function, names)} if names else set()


def _is_named(function: Function, names: list[str]) -> bool:
    linkage = function.inst.decoration(Decoration.LinkageAttributes)
    name = function.name
    return name in names or name.partition("(")[0] in names or (linkage is not None and linkage.args[0].text in names)


def code_size(function: Function) -> int:
    """Labels and instructions, without debug info, so that having it changes no decision."""
    size = 0
    for block in function.blocks:
        size += 1
        for inst in block.insts:
            size += not is_debug(inst)
    return size


def _may_differ(function: Function) -> bool:
    """Whether what runs may be something other than the body: a stronger definition, or the driver's own code."""
    inst = function.inst
    if inst.linkage == LinkageType.WeakAMD or inst.has_decoration(Decoration.IntrinsicSAMSUNG):
        return True
    return has_unknown_decoration(inst) or (function.control != 0 and is_unknown("FunctionControl", function.control))
