"""Give each member of a struct that passes through a phi a phi of its own.

    %o = OpPhi %Option %some %a %none %b           %tag = OpPhi %uint %uint_1 %a %uint_0 %b
    %tag = OpCompositeExtract %o 0           →

A member that is constant, unchanged or unused can then be seen to be so. Only phis that are never needed whole are
split, so the struct that stands in for the old phi dies once value numbering has looked through it.
"""

from __future__ import annotations

from spirula._core.analysis.uses import Uses
from spirula._core.grammar import op
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst, literal
from spirula._core.ir.phis import add_edge, edges_of, values_of
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.values import substitute

_MAX_MEMBERS: Final = 64


def split_struct_phis(work: FunctionWork) -> int:
    phis = [phi for block in work.function.blocks if block.has_phis for phi in block.phis() if _is_small_struct(phi)]
    phis = [phi for phi in phis if work.context.is_plain_data(phi.type)]
    if not any(value.op != op.Phi and _is_in_parts(value) for phi in phis for value in values_of(phi)):
        return DONE
    whole = _needed_whole(phis, work.uses())
    chosen = [phi for phi in phis if phi not in whole and any(map(_is_in_parts, values_of(phi)))]
    for phi in chosen:
        _split(phi)
    if chosen:
        work.function.sweep()
    return DONE


def _is_small_struct(phi: Inst) -> bool:
    return phi.type.op == op.TypeStruct and 0 < len(phi.type.members) <= _MAX_MEMBERS


def _is_in_parts(value: Inst) -> bool:
    return value.is_constant or value.op in (op.CompositeConstruct, op.CompositeInsert, op.Phi)


def _needed_whole(phis: list[Inst], uses: Uses) -> set[Inst]:
    """The phis, and the inserts into them, that something takes as one value."""
    followed, pending = dict.fromkeys(phis), phis[:]
    needed: list[Inst] = []
    while pending:
        value = pending.pop()
        for user in uses.of(value):
            if user.op == op.Phi or (user.op == op.CompositeInsert and user.composite is value):
                if user not in followed:
                    followed[user] = None
                    pending.append(user)
            elif user.op != op.CompositeExtract and not is_debug(user):
                needed.append(value)
    whole: set[Inst] = set()
    while needed:
        value = needed.pop()
        if value in followed and value not in whole:
            whole.add(value)
            needed += values_of(value) if value.op == op.Phi else [value.composite]
    return whole


def _split(phi: Inst) -> None:
    members = [Inst(op.Phi, of_type, []) for of_type in phi.type.members]
    for value, source in edges_of(phi):
        parts = [Inst(op.CompositeExtract, each.type, [value, literal(index)]) for index, each in enumerate(members)]
        for member, part in zip(members, parts, strict=True):
            part.loc = source.terminator.loc
            add_edge(member, part, source)
        source.insert_at_end(parts)
    stand_in = Inst(op.CompositeConstruct, phi.type, members[:])
    for inst in [*members, stand_in]:
        inst.loc = phi.loc
    phi.parent.insert_at_start([*members, stand_in])
    substitute(phi, stand_in)
