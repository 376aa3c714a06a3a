"""Whether all the invocations of a subgroup that are at one place hold the same value, going by its term."""

from __future__ import annotations

from spirula._core.grammar import GroupOperation, op
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final
from spirula._core.semantics.operations import is_evaluable
from spirula._core.verify.proof.execution.trace import Loop, Trace
from spirula._core.verify.proof.terms.choices import Choices
from spirula._core.verify.proof.terms.memory import indices_of, region_of
from spirula._core.verify.proof.terms.shapes import BUFFER
from spirula._core.verify.proof.terms.table import (
    EVENT,
    FALSE,
    NEEDS_GROUP,
    OPERATION,
    READ,
    ROOT,
    SYMBOL,
    TRUE,
    UNDEFINED,
    WRITE,
    Term,
)

_SHARE_ONE_RESULT: Final = OpSet(
    op.GroupNonUniformBroadcastFirst, op.GroupNonUniformBroadcast, op.GroupNonUniformAll, op.GroupNonUniformAny,
    op.GroupNonUniformAllEqual, op.GroupNonUniformBallot, op.SubgroupFirstInvocationKHR, op.SubgroupBallotKHR,
)  # fmt: skip
_REDUCTIONS: Final = OpSet(*range(op.GroupNonUniformIAdd, op.GroupNonUniformLogicalXor + 1))
_FOLLOW_OPERANDS: Final = OpSet(op.SpecConstant, op.AccessChain)


def is_uniform(value: Term, path: Term, inside: Loop | None, trace: Trace, choices: Choices) -> bool:
    """What a loop carries is uniform on a trip if it starts and stays so, and afterwards if all leave together."""
    loops = {each.symbol: (loop, each) for loop in trace.loops for each in loop.carried}
    pending = [choices.restrict(value, path)]
    seen: set[Term] = set()
    while pending:
        term = pending.pop()
        choices.budget.spend(2)
        if term in seen:
            continue
        seen.add(term)
        if term.kind == SYMBOL and term in loops:
            loop, carried = loops[term]
            pending += [carried.initial, carried.next]
            if not loop.holds(inside):
                pending.append(choices.restrict(loop.repeats, loop.path))
        elif term.kind == READ:
            region = region_of(term.args[1])
            if not region.is_uniform or (region.kind == BUFFER and term.args[0].head.opcode != op.Function):
                return False
            pending += indices_of(term.args[1])
        elif term.head.traits & NEEDS_GROUP:
            if not _is_shared_here(term, path, inside, choices):
                return False
        elif _follows_operands(term):
            pending += term.args
        else:
            return False
    return True


def _follows_operands(term: Term) -> bool:
    if term.kind == OPERATION:
        return term.head.opcode in _FOLLOW_OPERANDS or is_evaluable(term.head.opcode)
    return term.kind not in (UNDEFINED, SYMBOL, ROOT, EVENT, WRITE)


def _is_shared_here(term: Term, here: Term, loop: Loop | None, choices: Choices) -> bool:
    """Whether a group operation gave one result to invocations that include all who are here."""
    opcode = term.head.opcode
    is_reduction = opcode in _REDUCTIONS and term.head.example.args[1].value == GroupOperation.Reduce
    if term.kind != OPERATION or not (is_reduction or opcode in _SHARE_ONE_RESULT):
        return False
    path, trip, is_met = term.args[-1].args
    while loop is not None and loop.trip is not trip:
        loop = loop.parent
    return is_met is TRUE and (trip is FALSE or loop is not None) and choices.without(here, path) is FALSE
