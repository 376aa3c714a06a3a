"""Private variables that start undefined, and only ever get one constant. DXC writes a function's `static` so:

    if (!is_set) { radius = 2.0; is_set = true; }       use(radius);

In a loop, an induction can't see that `is_set` tells what `radius` holds. But an undefined value of BEFORE is whichever
suits the proof, so there the variable may hold its constant from the start.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.operations import is_evaluable
from spirula._core.verify.proof.execution.values import Values
from spirula._core.verify.proof.terms.table import Term

_MAX_STEPS: Final = 1024  # for one constant


def sole_constants(module: Module, privates: list[Inst], values: Values) -> dict[Inst, Term]:
    stores: dict[Inst, list[Inst]] = {variable: [] for variable in privates if variable.initializer is None}
    for inst in module.instructions() if stores else []:
        if inst.op == op.Store and inst.pointer in stores:
            stores[inst.pointer].append(inst)
    found: dict[Inst, Term] = {}
    for variable, own in stores.items():
        term = _constant(own[0].stored, values) if len(own) == 1 and own[0].stored.type is variable.data_type else None
        if term is not None:
            found[variable] = term
    return found


def _constant(value: Inst, values: Values) -> Term | None:
    """If it is computed from constants alone."""
    if value.is_constant:
        return values.constant(value)
    terms: dict[Inst, Term] = {}
    pending = [value]
    for _ in range(_MAX_STEPS):
        inst = pending[-1]
        operands = [arg for arg in inst.args if not arg.is_literal]
        missing = [arg for arg in operands if arg not in terms and not arg.is_constant]
        if not is_evaluable(inst.op):
            return None
        if missing:
            pending += missing
            continue
        args = [terms.get(arg) or values.constant(arg) for arg in operands]
        terms[pending.pop()] = values.compute(inst, inst.op, inst.args, args)
        if not pending:
            return terms[value]
    return None
