"""Edits to edges that keep the phis right."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg
from spirula._core.analysis.loops import Loop
from spirula._core.analysis.uses import Uses
from spirula._core.grammar import op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import add_edge, edges_of, set_edges
from spirula._core.rewrite.values import keep_precision, placeholder


def intercept(module: Module, target: Block, sources: list[Block]) -> Block:
    """A new block that these predecessors go through on their way to `target`. The caller puts it into the function."""
    block = target.function.new_block()
    diverted = dict.fromkeys(sources)
    for source in sources:
        source.redirect({target: block})
    for phi in target.take_phis():
        edges = edges_of(phi)
        kept = [edge for edge in edges if edge[1] not in diverted]
        if not kept:
            block.append(phi)
            continue
        joined = block.append(Inst(op.Phi, phi.type, []))
        keep_precision(phi, joined)
        set_edges(joined, [edge for edge in edges if edge[1] in diverted])
        set_edges(phi, [(joined, block)] + kept)
        target.insert_at_start([phi])
    Builder(module, block, target.terminator.loc).branch(target)
    return block


def give_preheaders(module: Module, function: Function, loops: list[Loop]) -> list[Block]:
    """The preheader of each loop, made where it has none. The blocks stay in structural order, but are renumbered."""
    made = {loop.header: intercept(module, loop.header, loop.entries()) for loop in loops if loop.preheader is None}
    preheaders = [made.get(loop.header) or loop.entries()[0] for loop in loops]
    if made:
        put_before(function, {header: [preheader] for header, preheader in made.items()})
    return preheaders


def put_before(function: Function, new_blocks: dict[Block, list[Block]]) -> None:
    """List new blocks before old ones. Where an old one ended a construct, the first of its new ones now does."""
    for block in function.blocks:
        if block.merge is not None and new_blocks.get(block.merge_block):
            block.set_merge_block(new_blocks[block.merge_block][0])
        if block.is_loop_header and block.continue_block is not block and new_blocks.get(block.continue_block):
            block.set_continue_block(new_blocks[block.continue_block][0])
    function.set_blocks([block for old in function.blocks for block in new_blocks.get(old, []) + [old]])


def match_phis_to_edges(module: Module, function: Function, reachable: list[Block]) -> None:
    """After edges were removed or added: give each phi one value for each predecessor, any if that never runs."""
    sources_of: dict[Block, list[Block]] = {}
    for block in function.blocks:
        for successor in block.successors:
            if successor.has_phis:
                sources_of.setdefault(successor, []).append(block)
    runs = module.fresh_mark()
    for block in reachable:
        block.label.mark = runs
    for block, sources in sources_of.items():
        for phi in block.phis():
            if not _is_matched(module, phi, sources, runs):
                _match_phi(module, phi, sources, runs)


def _fresh_slot(module: Module) -> int:
    """A number that no slot has yet. What other passes leave there is never this far below zero."""
    return -(1 << 32) - int(module.fresh_mark())


def _is_matched(module: Module, phi: Inst, sources: list[Block], runs: int) -> bool:
    """Whether it has just one edge from each source, and each of those runs. Most phis are left as they are."""
    if len(phi.args) != 2 * len(sources):
        return False
    named = _fresh_slot(module)
    for index in range(1, len(phi.args), 2):
        phi.args[index].slot = named
    for source in sources:
        if source.label.mark != runs or source.label.slot != named:
            return False
    return True


def _match_phi(module: Module, phi: Inst, sources: list[Block], runs: int) -> None:
    wanted = _fresh_slot(module)  # in a label's slot, until the phi has a value for it
    for source in sources:
        source.label.slot = wanted
    edges, phi.args = edges_of(phi), []
    for value, source in edges:
        if source.label.mark == runs and source.label.slot == wanted:
            source.label.slot = 0
            add_edge(phi, value, source)
    for source in sources:
        if source.label.slot == wanted:
            add_edge(phi, placeholder(module, phi.type), source)


@final
class ValueCloser:
    """Makes the code after a construct take its values from phis in the merge block, which new edges can feed.

    This is known as loop-closed SSA form. `cfg` and `uses` must be from before any value was closed.
    """

    def __init__(self, end: Block, cfg: Cfg, uses: Uses) -> None:
        self._end: Final = end
        self._sources: Final = cfg.predecessors(end)
        self._uses: Final = uses
        self._closed: Final[set[Inst]] = set()

    def is_used_after(self, value: Inst) -> bool:
        return any(self._late_positions(user, value) for user in self._uses.of(value))

    def close(self, value: Inst) -> None:
        if value in self._closed or not self.is_used_after(value):
            return
        self._closed.add(value)
        phi = Inst(op.Phi, value.type, [])
        keep_precision(value, phi)
        set_edges(phi, [(value, source) for source in self._sources])
        for user in self._uses.of(value):
            for position in self._late_positions(user, value):
                user.args[position] = phi
        self._end.insert_at_start([phi])

    def _late_positions(self, user: Inst, value: Inst) -> list[int]:
        """A phi uses each value at the end of the block that it comes from, whose label is the next operand."""
        positions = [position for position, arg in enumerate(user.args) if arg is value]
        places = [user.args[position + 1] if user.op == op.Phi else user for position in positions]
        return [each for each, place in zip(positions, places, strict=True) if place.parent.index >= self._end.index]
