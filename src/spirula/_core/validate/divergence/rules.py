"""Barriers, derivatives and descriptor indices that certainly diverge.

    if (gl_LocalInvocationIndex >= 5) return;
    barrier();                                   only five invocations ever get here

The uniformity analysis proves that invocations agree, and never that they differ. So these rules start from what is
known to differ, the invocation's own coordinates, and `samples` works the expression out for a few invocations.
This file only finds the places that are worth that, which most modules don't have.
"""

from __future__ import annotations

from spirula._core.grammar import ExecutionMode, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.nodes import Inst
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import Rule

FAMILY: Final[Family] = Family("Divergence")
BARRIER: Final[Rule] = FAMILY.rule(
    "divergent-barrier",
    "No workgroup barrier depends on a test of the invocation's id that only some of the workgroup pass.",
    spec_only=True,
    help="move the barrier out of the branch, or put the work in a branch instead of returning early",
)
DERIVATIVE: Final[Rule] = FAMILY.rule(
    "divergent-derivative",
    "No derivative or implicit level of detail depends on a test of the pixel's position that only some pixels pass.",
    spec_only=True,
    help="do this before the branch, or sample with an explicit level of detail or gradients",
)
INDEX: Final[Rule] = FAMILY.rule(
    "divergent-index",
    "A descriptor that the invocation's id or position chooses is NonUniform.",
    spec_only=True,
    help="wrap the index in `nonuniformEXT` in GLSL, or `NonUniformResourceIndex` in HLSL and Slang",
)


def _together(context: Context, entry: Entry) -> dict[Function, dict[Inst, Inst]]:
    """For each function, what needs its neighbours, and the calls that lead to such a thing, each with that thing."""
    found: dict[Function, dict[Inst, Inst]] = {}
    has_derivatives = ExecutionMode.QuadDerivativesKHR not in entry.modes  # A quad may well stay whole.
    for function, limits in context.limited.items():
        for limit, insts in limits.items():
            is_barrier = limit.vuid == "OpControlBarrier-04682"
            if is_barrier or (has_derivatives and limit.rule.name == "derivative-stage"):
                found.setdefault(function, {}).update({inst: inst for inst in insts})
    if found and len(context.module.functions) > 1:
        for function in context.call_graph.bottom_up:
            if function in found:
                first = next(iter(found[function].values()))
                for call in context.call_graph.call_sites[function]:
                    found.setdefault(call.parent.function, {})[call] = first
    return found


def _branches_before(function: Function, needy: dict[Inst, Inst]) -> list[Inst]:
    """The branches that may keep invocations from one of these. Going by the order of the blocks is quick."""
    places = {inst.parent.index for inst in needy}
    found: list[Inst] = []
    following = -1  # the nearest place after the block
    for index in range(max(places), -1, -1):
        block = function.blocks[index]
        if following >= 0 and block.terminator.op == op.BranchConditional and _governs(block, following):
            found.append(block.terminator)
        following = index if index in places else following
    return found


def _governs(header: Block, later: int) -> bool:
    if not header.is_if_header or later < header.merge_block.index:
        return True
    end = header.merge_block
    arms = [side for side in header.successors if side is not end and side.merge is None]
    return any(end not in arm.successors and len(arm.successors) < 2 for arm in arms)


def _is_computed_choice(chain: Inst) -> bool:
    is_descriptor = chain.op in ACCESS_CHAINS and chain.base.op == op.Variable and chain.block is not None
    return is_descriptor and len(chain.args) > 1 and not chain.args[1].is_constant


def _check_divergence(context: Context) -> None:
    # With more entry points, the workgroups' sizes could differ.
    if not context.is_vulkan or len(context.entries) != 1 or not context.may_advise():
        return
    entry = context.entries[0]
    has_branches = any(len(function.blocks) > 1 for function in context.module.functions)
    together = _together(context, entry) if has_branches else {}
    branches = [branch for function, needy in together.items() for branch in _branches_before(function, needy)]
    chains = [chain for chain in context.descriptor_chains if _is_computed_choice(chain)]
    if branches or chains:
        from spirula._core.validate.divergence.findings import report_divergence

        report_divergence(context, entry, together, branches, chains)


FAMILY.after(_check_divergence)
