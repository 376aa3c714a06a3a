"""Give a function one return, at its end and outside every construct, so that its body can be inlined.

    if (c) return a;              loop { if (c) { result = a; break; }
    ...; return b;          →            ...; result = b; break; }  return result;

The loop runs once. A return inside a real loop sets a flag, which is tested after that loop. The function's blocks
must be in structural order.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, structural_order
from spirula._core.analysis.constructs import Constructs
from spirula._core.analysis.contents import LOGICAL, STORAGE_ONLY, Contents
from spirula._core.grammar import debug, op
from spirula._core.hints import final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, literal
from spirula._core.ir.phis import add_edge
from spirula._core.rewrite.edges import intercept
from spirula._core.rewrite.repair import can_restore_dominance, restore_dominance
from spirula._core.rewrite.values import new_temporary, placeholder


def returning_blocks(function: Function) -> list[Block]:
    return [block for block in function.blocks if block.terminator.op in (op.Return, op.ReturnValue)]


def has_single_exit(function: Function) -> bool:
    """Or none at all."""
    returns = returning_blocks(function)
    if not returns or len(function.blocks) == 1:
        return True
    return len(returns) == 1 and Constructs(function.blocks).around(returns[0]).header is None


def can_unify_returns(function: Function, contents: Contents) -> bool:
    if contents.of(function.return_type) & (LOGICAL | STORAGE_ONLY):
        return False
    constructs = Constructs(function.blocks)
    returns_from_loop = any(constructs.around(block).loop is not None for block in returning_blocks(function))
    return not returns_from_loop or can_restore_dominance(function, contents)


def unify_returns(module: Module, function: Function, contents: Contents, *, is_structured: bool) -> None:
    _Unifier(module, function, is_structured=is_structured).run(contents)


@final
class _Unifier:
    def __init__(self, module: Module, function: Function, *, is_structured: bool) -> None:
        self.is_structured = is_structured
        self.module = module
        self.function = function
        self.constructs = Constructs(function.blocks)
        self.cfg = Cfg(function)
        self.exit = function.new_block()
        self.returns_value = function.return_type.op != op.TypeVoid
        self.result = new_temporary(module, function.return_type) if self.returns_value else NOTHING
        self.flag = NOTHING
        self.checks: dict[Block, Block] = {}  # by loop header: the new merge block that tests the flag
        self.pending_loops: list[Block] = []

    def run(self, contents: Contents) -> None:
        function = self.function
        last_loc = function.blocks[-1].terminator.loc
        for block in returning_blocks(function):
            self.redirect(block)
        while self.pending_loops:
            self.finish_check(self.pending_loops.pop())
        builder = Builder(self.module, self.exit, last_loc)
        if self.returns_value:
            builder.emit(op.ReturnValue, NOTHING, [builder.load(self.result)])
        else:
            builder.emit(op.Return, NOTHING, [])
        self.wrap_in_loop()
        if self.checks:
            restore_dominance(self.module, function, contents)
        function.blocks = structural_order(function)

    def redirect(self, block: Block) -> None:
        loop = self.constructs.around(block).loop if self.is_structured else None
        terminator = block.take_terminator()
        builder = Builder(self.module, block, terminator.loc)
        if self.returns_value:
            builder.store(self.result, terminator.returned)
        if loop is not None:
            if self.flag is NOTHING:
                self.flag = new_temporary(self.module, self.module.types.boolean())
                self.flag.args.append(self.module.constants.false())
            builder.store(self.flag, self.module.constants.true())
        builder.branch(self.way_out(block, loop))

    def way_out(self, source: Block, loop: Block | None) -> Block:
        """Where `source` must branch to leave the loop, or the function if it is in none."""
        if loop is None:
            return self.exit
        if loop not in self.checks:
            self.checks[loop] = self.insert_check(loop)
            self.pending_loops.append(loop)
        check = self.checks[loop]
        for phi in check.phis():
            add_edge(phi, placeholder(self.module, phi.type), source)
        return check

    def insert_check(self, loop: Block) -> Block:
        """A new merge block for the loop, which takes over the old one's phis."""
        check = intercept(self.module, loop.merge_block, self.cfg.predecessors(loop.merge_block))
        check.terminator.loc = loop.declaration.loc
        loop.set_merge_block(check)
        self.function.blocks.append(check)
        return check

    def finish_check(self, loop: Block) -> None:
        check = self.checks[loop]
        way_out = self.way_out(check, self.constructs.around(loop).loop)
        branch = check.take_terminator()
        builder = Builder(self.module, check, branch.loc)
        builder.branch_if(builder.load(self.flag), way_out, branch.target)

    def wrap_in_loop(self) -> None:
        function, module = self.function, self.module
        body = function.entry
        entry, header, latch = function.new_block(), function.new_block(), function.new_block()
        start = body.body_start
        entry.insert(0, [variable for variable in (self.result, self.flag) if variable is not NOTHING])
        entry.insert(0, body.insts[:start])
        del body.insts[:start]
        entry.insert(len(entry.insts), [inst for inst in body.insts if inst.op == debug.DebugFunctionDefinition])
        body.insts = [inst for inst in body.insts if inst.block is body]
        loc = body.insts[0].loc
        Builder(module, entry, loc).branch(header)
        if self.is_structured:
            Builder(module, header, loc).emit(op.LoopMerge, NOTHING, [self.exit.label, latch.label, literal(0)])
        Builder(module, header, loc).branch(body)
        Builder(module, latch, loc).branch(header)
        function.blocks = [entry, header] + function.blocks + [latch, self.exit]
