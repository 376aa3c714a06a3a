"""Following a scalar back through composites, phis, parameters and results, to what it is a copy of.

    Config make() { return { false, x }; }  ...  if (make().is_pixel)    ->    make();  if (false)

The optimizer only takes whole constants into a callee, and none out. This does it for parts and for results, so that
an operand can become a constant, or a branch fold, with no function inlined. Every call counts for a parameter.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, TypeAlias, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import values_of
from spirula._core.legalize.options import Options
from spirula._core.legalize.signatures import fixed_functions, opaque_functions

Part: TypeAlias = tuple[Inst, tuple[int, ...]]
"""A value, and the path to one scalar in it."""


def scalars_of(value: Inst) -> list[Part]:
    """Of a scalar or a vector."""
    return [(value, ())] if value.type.is_scalar else [(value, (lane,)) for lane in range(value.type.lanes)]


def path_of(pointer: Inst) -> list[Inst]:
    """The pointer that its access chains start from, and then all their indices."""
    indices: list[Inst] = []
    while pointer.op in ACCESS_CHAINS:
        indices = pointer.indices + indices
        pointer = pointer.base
    return [pointer, *indices]


@final
class Copies:
    def __init__(self, module: Module, options: Options) -> None:
        opaque = opaque_functions(module, options)
        self._graph: Final = CallGraph(module)
        self._fixed: Final = set(fixed_functions(module, opaque))
        self._returned: Final[dict[Function, list[Inst]]] = {function: [] for function in module.functions}
        for function in set(module.functions).difference(opaque):
            endings = [block.terminator for block in function.blocks]
            self._returned[function] = [ending.returned for ending in endings if ending.op == op.ReturnValue]

    def sources(self, value: Inst, path: tuple[int, ...]) -> list[Part]:
        """What a scalar may be a copy of. Empty if it is made here."""
        code = value.op
        if code == op.CopyObject or code == op.CopyLogical:
            return [(value.args[0], path)]
        if code == op.Phi:
            return [(each, path) for each in values_of(value)]
        if code == op.FunctionParameter and value.parent.function not in self._fixed:
            position = value.parent.function.parameters.index(value)
            return [(call.arguments[position], path) for call in self._graph.call_sites[value.parent.function]]
        if code == op.FunctionCall:
            return [(value.args[0], path)]
        if code == op.Function:  # It stands for all its results.
            return [(each, path) for each in self._returned[value.parent.function]]
        if code == op.CompositeExtract:
            return [(value.composite, tuple([index.value for index in value.indices]) + path)]
        if code == op.CompositeInsert:
            written = tuple([index.value for index in value.indices])
            is_written = path[: len(written)] == written
            return [(value.inserted, path[len(written) :]) if is_written else (value.composite, path)]
        if code == op.VectorShuffle:
            return _lane_among(value.args[:2], value.indices[path[0]].value)
        if (code == op.CompositeConstruct or code == op.ConstantComposite) and path:
            if value.type.op == op.TypeVector:
                return _lane_among(value.args, path[0])
            return [(value.args[path[0]], path[1:])] if value.type.part_count > 0 else []
        return []


def _lane_among(values: list[Inst], lane: int) -> list[Part]:
    for value in values:
        if lane < value.type.lanes:
            return [scalars_of(value)[lane]]
        lane -= value.type.lanes
    return []


def carry_constants(module: Module, options: Options) -> bool:
    """Returns whether any use of a value became one of a constant."""
    blocks = [block for function in module.functions for block in function.blocks]
    users = [inst for block in blocks for inst in block.insts if not is_debug(inst)]
    asked = dict.fromkeys([arg for inst in users for arg in inst.args if _may_be_carried(arg)])
    known = _constants_of(module, Copies(module, options), [part for value in asked for part in scalars_of(value)])
    constants: dict[Inst, Inst] = {}
    for value in asked:
        lanes = [known.get(part, NOTHING) for part in scalars_of(value)]
        if NOTHING not in lanes:
            constants[value] = lanes[0] if value.type.is_scalar else module.constants.composite(value.type, lanes)
    for inst in users if constants else []:
        inst.args = [constants.get(arg, arg) for arg in inst.args]
    return bool(constants)


def _may_be_carried(value: Inst) -> bool:
    is_crossing = value.op == op.FunctionCall or value.op == op.FunctionParameter or value.op == op.CompositeExtract
    return is_crossing and value.type.scalar.is_scalar


def _constants_of(module: Module, copies: Copies, asked: list[Part]) -> dict[Part, Inst]:
    """NOTHING for a part that may have several values. Each part is reached once, and changes at most twice."""
    onward: dict[Part, list[Part]] = {part: [] for part in asked}
    arriving: list[tuple[Part, Inst]] = []
    while asked:
        part = asked.pop()
        sources = copies.sources(part[0], part[1])
        if not sources:
            arriving.append((part, _constant_in(module, part[0], part[1])))
        for source in sources:
            if source not in onward:
                onward[source] = []
                asked.append(source)
            onward[source].append(part)
    known: dict[Part, Inst] = {}
    while arriving:
        part, constant = arriving.pop()
        old = known.get(part)
        if old is not constant and old is not NOTHING:
            known[part] = constant if old is None else NOTHING
            arriving += [(each, known[part]) for each in onward[part]]
    return known


def _constant_in(module: Module, value: Inst, path: tuple[int, ...]) -> Inst:
    of_type = value.type
    if not value.is_known_scalar and value.op != op.ConstantNull:
        return NOTHING
    for step in path:
        of_type = of_type.part(step)
    return module.constants.scalar(of_type, value.value)
