"""End an `if` early where only one of its arms goes on, and that arm reaches the merge block in several ways.

    if (a) break;                                       if (a) break;
    else { if (b) goto end;  x = ...; }  end:     →     if (!b) x = ...;

SPIRV-Cross would declare `x` inside the `else`, and then use it outside. Jump threading leaves this form. The first
`if` now ends where that arm begins, which no invocation reaches by the other. So the same ones run each block together.
"""

from __future__ import annotations

from spirula._core.ir.blocks import Block
from spirula._core.optimize.control.dead_branches import prune, remove_unreachable
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.rewrite.edges import intercept


def shorten_selections(work: FunctionWork) -> int:
    function = work.function
    headers = _with_bare_exits(function.blocks) if work.context.is_structured else []
    arms = [(header, _only_arm_to_the_end(work, header)) for header in headers]
    found = [(header, arm) for header, arm in arms if arm is not None]
    for header, arm in found:
        rest = intercept(work.module, arm, [header])
        rest.set_merge(header.declaration.copy())  # with one arm, which `prune` dissolves
        header.set_merge_block(rest)
        function.blocks.append(rest)
    if found:
        remove_unreachable(work.context, function, edges_changed=True)
        prune(work.context, function, work.cfg())
    return DONE


def _with_bare_exits(blocks: list[Block]) -> list[Block]:
    """The `if`s whose merge block a conditional branch without a merge of its own leads to."""
    exits = {
        target for block in blocks if block.merge is None and len(block.successors) > 1 for target in block.successors
    }
    return [block for block in blocks if block.is_if_header and block.merge_block in exits] if exits else []


def _only_arm_to_the_end(work: FunctionWork, header: Block) -> Block | None:
    end, dominators = header.merge_block, work.dominators()
    if end in header.successors or len(work.cfg().entries(end)) < 2:
        return None
    arms = [arm for arm in header.successors if dominators.dominates(arm, end) and len(work.cfg().entries(arm)) == 1]
    return arms[0] if arms and len(header.successors) == 2 else None
