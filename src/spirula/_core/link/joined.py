"""The inputs side by side in one module, and the sweep that carries out the merges decided since the last one.

A merge only sets `forward` on what goes away. Between sweeps, look at an operand or a type through `resolved()`.
"""

from __future__ import annotations

from spirula._core.grammar import op, specs
from spirula._core.grammar.opset import CONSTANTS, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.describe import input_error
from spirula._core.ir.interning import NOMINAL_TYPES, identity_key
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Annotation, Inst, Location
from spirula._core.ir.problem import Problem

_VALUES: Final = OpSet(op.Undef, *CONSTANTS.opcodes)
# A composite this long may go on in the instructions after it, so its own operands don't say what it is.
_MAYBE_CONTINUED: Final = 65000


@final
class Input:
    """`label` is what messages call the module."""

    def __init__(self, label: str, module: Module) -> None:
        self.label = label
        self.module = module


@final
class Joined:
    def __init__(self, inputs: list[Input], module: Module) -> None:
        self.inputs = inputs
        self.module = module
        self.problems: list[Problem] = []
        self._origins: dict[Inst, Input] = {}
        self._order: dict[Inst, int] = {}
        declarations: list[Inst] = []
        for given in inputs:
            part = given.module
            module.entry_points += part.entry_points
            module.execution_modes += part.execution_modes
            module.sources += part.sources
            module.functions += part.functions
            module.trailing.update(part.trailing)
            declarations += part.globals
            for inst in part.globals + [function.inst for function in part.functions]:
                self._origins[inst] = given
                self._order[inst] = len(self._order)
        module.set_globals(declarations)

    def origin(self, inst: Inst) -> Input:
        """The input that had this global or function."""
        return self._origins[inst]

    def is_earlier(self, first: Inst, second: Inst) -> bool:
        return self._order[first] < self._order[second]

    def report(self, rule: str, message: str, inst: Inst | None = None, help: str = "") -> None:
        self.problems.append(Problem(rule, message, inst, help=help))

    def stop_if_wrong(self) -> None:
        if self.problems:
            raise input_error("the modules can't be linked", self.problems)

    def merge_equal_declarations(self) -> None:
        """Leave one of each constant, and of each type that is nothing but its operands."""
        while self._merge_round():
            pass

    def _merge_round(self) -> bool:
        """Whether another round is needed, as when a pointer type was merged after a use of it."""
        known: dict[tuple[object, ...], Inst] = {}
        announced: dict[Inst, bool] = {}
        is_stale = False
        for inst in self.module.globals:
            if inst.op == op.TypeForwardPointer:
                announced[inst.args[0].resolved()] = True
            elif inst.forward is None and self._is_plain(inst):
                _resolve(inst)
                first = known.setdefault((identity_key(inst), *[annotation_key(a) for a in inst.annotations]), inst)
                if first is not inst:
                    merge(inst, first)
                    is_stale = is_stale or inst in announced
        return is_stale

    def _is_plain(self, inst: Inst) -> bool:
        if not (inst.op in _VALUES or (inst.is_type and inst.op not in NOMINAL_TYPES)):
            return False
        is_whole = specs.instruction(inst.op).has_result and len(inst.args) < _MAYBE_CONTINUED
        return is_whole and inst not in self.module.trailing

    def sweep(self) -> None:
        module = self.module
        # Forward pointers go first, since a merge can pull a declaration up past where its own one stood.
        announcements: dict[Inst, Inst] = {}
        declarations: list[Inst] = []
        for inst in module.globals:
            if inst.op == op.TypeForwardPointer:
                announcements.setdefault(inst.args[0].resolved(), inst)
            elif inst.forward is None:
                declarations.append(inst)
        module.set_globals(list(announcements.values()) + declarations)
        functions = [function for function in module.functions if function.inst.forward is None]
        module.functions = [f for f in functions if not f.blocks] + [f for f in functions if f.blocks]
        swept: Location | None = None
        for inst in module.instructions():
            _resolve(inst)
            if inst.op == op.CopyLogical and inst.type is inst.args[0].type.resolved():
                inst.op = op.CopyObject
            if inst.loc is not None and inst.loc is not swept:
                swept = inst.loc
                for marker in swept.markers:
                    _resolve(marker)


def merge(inst: Inst, survivor: Inst) -> None:
    inst.forward = survivor
    if not survivor.names:
        survivor.names = inst.names


def annotation_key(annotation: Annotation) -> tuple[object, ...]:
    parts: list[object] = [annotation.kind, annotation.member]
    for arg in annotation.args:
        parts.append(arg.value if arg.is_literal else arg.resolved())
    return tuple(parts)


def _resolve(inst: Inst) -> None:
    inst.mark = 0  # It came from another module's counter.
    inst.type = inst.type.resolved()
    inst.resolve_args()
    inst.resolve_annotations()
