"""Running an entry point or an export from its start to its ends."""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.built_ins import built_ins_of
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.accesses import Accesses
from spirula._core.verify.proof.execution.invariance import invariant_parts
from spirula._core.verify.proof.execution.machine import Machine
from spirula._core.verify.proof.execution.state import WORLD, Edge, State
from spirula._core.verify.proof.execution.trace import Trace
from spirula._core.verify.proof.execution.unrolling import Unrolling
from spirula._core.verify.proof.execution.variables import Roots
from spirula._core.verify.proof.terms.composites import pointee
from spirula._core.verify.proof.terms.shapes import ANYWHERE, Region
from spirula._core.verify.proof.terms.table import EVENT, ROOT, Term


def run_entry(state: State, roots: Roots, unrolling: Unrolling) -> Trace:
    subject, values = roots.subject, state.values
    machine = Machine(state, subject.module, Accesses(state, roots), unrolling)
    outputs: dict[int, tuple[Inst, Term]] = {}
    for variable in subject.variables:
        if not subject.is_cell(variable):
            values.globals[variable] = roots.of[variable]
            continue
        values.globals[variable] = machine.instructions.new_cell(variable, _initial_value(state, roots, variable))
        if variable.storage_class == StorageClass.Output:
            if roots.of[variable].id in outputs:
                raise GiveUpError("two outputs are declared alike")
            outputs[roots.of[variable].id] = variable, values.globals[variable]
    arguments = [_argument(state, each, number) for number, each in enumerate(subject.function.parameters)]
    ends: list[Edge] = []
    returned = machine.call(subject.function, arguments, ends)
    if returned is not None:
        state.enter(subject.function.entry, returned)
        state.trace.returns = returned.path
        results = returned.values[:]
        for number in sorted(outputs):
            variable, cell = outputs[number]
            value = state.narrowed(machine.instructions.accesses.read_cell(cell), state.path)
            results += [roots.of[variable], value]
            state.trace.invariants += invariant_parts(state, variable, value)
        state.trace.invariants += machine.instructions.accesses.invariance.stored()
        state.inst = subject.function.inst
        machine.instructions.accesses.add_event(state.table.plain(EVENT, op.Return, 0), results)
        ends.append(returned)
    if not ends:
        raise GiveUpError("the entry point never ends")
    world = ends[-1].cells[WORLD]
    for edge in reversed(ends[:-1]):
        world = state.choices.choose(edge.path, edge.cells[WORLD], world)
    machine.instructions.claims.mark_through_loops()
    state.trace.world, state.trace.facts = world, state.facts
    return state.trace


def _initial_value(state: State, roots: Roots, variable: Inst) -> Term:
    """A built-in output that isn't written is no mere undefined value: the pipeline has a default for some."""
    initializer = variable.initializer
    if initializer is not None:
        return state.term(initializer)
    if variable.storage_class == StorageClass.Output and built_ins_of(variable):
        root = roots.of[variable]
        return state.composites.expanded(state.claim(op.Variable, [root]), pointee(root))
    return roots.presets.get(variable) or state.table.undefined()


def _argument(state: State, parameter: Inst, number: int) -> Term:
    values = state.values
    term = values.leaf(op.FunctionParameter, (number, values.shape(parameter.type), values.decorations(parameter, [])))
    if parameter.type.op != op.TypePointer:
        return state.composites.expanded(term, values.shape(parameter.type))
    shape = values.shape(parameter.type.pointee)
    head = state.table.head(ROOT, 0, 0, 0, (term, values.layout(parameter.type.pointee)))
    if head.region is None:
        head.shape, head.region = shape, Region(ANYWHERE, parameter.type.storage_class)
    return state.table.make(head, [])
