"""Turn an early return into an `else`, in a function that stays.

    if (c) return a;                 if (c) { result = a; } else { ...; result = b; }
    ...; return b;           →       return result;

A driver inlines every function, and makes each early return a flag that it tests afterwards. `exits.py` shows why the
rewrite is safe. A return from a loop or a switch would need such a flag here too, so those functions stay as they are.
"""

from __future__ import annotations

from spirula._core.optimize.calls.endings import give_single_exit
from spirula._core.optimize.control.exits import returning_blocks
from spirula._core.optimize.work import DONE, MORE_MEMORY, MORE_VALUES, FunctionWork


def merge_early_returns(work: FunctionWork) -> int:
    context, function = work.context, work.function
    if context.options.for_size or not context.is_structured or len(function.blocks) < 3:
        return DONE
    returns = returning_blocks(function)
    if len(returns) < 2 or function in work.whole.program.pinned:
        return DONE
    constructs = work.constructs()
    if any(constructs.around(block).breakable is not None for block in returns):
        return DONE
    return MORE_VALUES | MORE_MEMORY if give_single_exit(context, function) else DONE
