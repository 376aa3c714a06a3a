"""Taking each `continue` out of a loop that must be unrolled, where the optimizer can't copy its trips otherwise.

    for (...; ++i) {                                  for (...;) {
        switch (k) { case 0: continue; }       ->         switch (0) { default:
        f(i);                                                 switch (k) { case 0: skip = true; break; }
    }                                                         if (skip) break;
                                                              f(i); }
                                                          ++i; }

The loop gets a new continue target, at its very end. That leaves the old one a plain join with no merge, which is
what restructuring mends. Invocations still meet there.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.loops import LoopForest
from spirula._core.ir.blocks import Block
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.options import Change
from spirula._core.legalize.structure.driver import restructure
from spirula._core.rewrite.edges import intercept


def remove_skips(module: Module, headers: list[Block], what: str, changes: list[Change]) -> None:
    """The optimizer must have put the blocks in order. `what` says what depends on the loops."""
    count = len(changes)
    forests = {header.function: LoopForest(Cfg(header.function)) for header in dict.fromkeys(headers)}
    loops = [forests[header.function].headed_by(header) for header in headers]
    for loop in [loop for loop in loops if loop.skips()]:
        header = loop.header
        latch = intercept(module, header, [loop.latch])
        header.function.blocks.append(latch)
        header.set_continue_block(latch)
        changes.append(Change("constant", "took `continue` out of a loop", f"{what} depends on it", header.declaration))
    if len(changes) > count:
        restructure(module, Target(), [])
