"""Judges the places that `rules` has found."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.grammar import Decoration, op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import Inst
from spirula._core.validate.divergence.origins import Origins
from spirula._core.validate.divergence.rules import BARRIER, DERIVATIVE, INDEX
from spirula._core.validate.engine.context import Context, Entry


def report_divergence(
    context: Context, entry: Entry, together: dict[Function, dict[Inst, Inst]], branches: list[Inst], chains: list[Inst]
) -> None:
    origins = Origins(context, entry.model)
    tests = [branch for branch in branches if origins.has_coordinate(branch.condition)]
    choices = [chain for chain in chains if not _is_marked(chain) and origins.has_coordinate(chain.args[1])]
    if not tests and not choices:
        return
    from spirula._core.validate.divergence.samples import Samples

    samples = Samples(context, entry, origins)
    reached = set(context.call_graph.reachable_from([entry.function]))
    splitting: dict[Function, set[Block]] = {}
    for branch in tests:
        if branch.parent.function in reached and samples.splits(branch.condition):
            splitting.setdefault(branch.parent.function, set()).add(branch.parent)
    for function, blocks in splitting.items():
        _Splits(function, blocks).report(context, together[function])
    for chain in choices:
        if chain.parent.function in reached and samples.differs_among_neighbours(chain.args[1], chain.parent):
            if not any(_is_marked(later) for user in context.users(chain) for later in [user, *context.users(user)]):
                message = f"each invocation chooses its own element of {quoted(chain.base)}, without NonUniform"
                context.report(INDEX, chain, message, 1)


def _is_marked(link: Inst) -> bool:
    """Front ends put the decoration on different links between the index and the access."""
    return any(each.annotations and each.has_decoration(Decoration.NonUniform) for each in [link, *link.args])


@final
class _Splits:
    """A block that only one side of a splitting branch leads to is never run by the invocations that take the other."""

    def __init__(self, function: Function, splitting: set[Block]) -> None:
        self.branches: dict[Block, Inst] = {}  # that keep some invocations from each block
        cfg = Cfg(function)
        dominators = Dominators(cfg)
        for block in cfg.order:
            above = dominators.immediate(block)
            if above in self.branches and above is not None:
                self.branches[block] = self.branches[above]
            elif above in splitting and above is not None and len(above.successors) == 2:
                if not cfg.has_more_predecessors(block, 1):
                    self.branches[block] = above.terminator

    def report(self, context: Context, needy: dict[Inst, Inst]) -> None:
        """Once for each branch."""
        told: set[Inst] = set()
        for inst, operation in needy.items():
            branch = self.branches.get(inst.parent)
            if branch is None or branch in told:
                continue
            told.add(branch)
            if operation.op == op.ControlBarrier:
                problem = context.report(BARRIER, operation, "only part of the workgroup reaches this barrier")
            else:
                message = f"{opcode_name(operation.op)} needs its neighbours' values, but only some of them reach it"
                problem = context.report(DERIVATIVE, operation, message)
            problem.context = [branch.condition] if inst is operation else [branch.condition, inst]
