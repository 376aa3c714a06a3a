"""Give a function one return, at its end and outside every construct, so that its body can be inlined.

    if (c) return a;              switch (0) { default: if (c) { result = a; break; }
    ...; return b;          →                           ...; result = b; break; }  return result;

A return inside a loop or a switch leaves that, and sets a flag which is tested after it. Where that would separate a
handle from its use, a loop that runs once stands in for the switch, since a break can leave it from inside another
switch. That is the last resort: drivers don't unroll a loop with such a loop in it.

The function's blocks must be in structural order.
"""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, structural_order
from spirula._core.analysis.constructs import Constructs
from spirula._core.analysis.contents import UNSTORABLE, Contents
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
    if contents.of(function.return_type) & UNSTORABLE:
        return False
    constructs = Constructs(function.blocks)
    returns_from_loop = any(constructs.around(block).loop is not None for block in returning_blocks(function))
    return not returns_from_loop or can_restore_dominance(function, contents)


def unify_returns(module: Module, function: Function, contents: Contents, *, is_structured: bool) -> None:
    constructs = Constructs(function.blocks)
    around = [constructs.around(block) for block in returning_blocks(function)]
    returns_from_switch = any(nesting.breakable is not nesting.loop for nesting in around)
    needs_loop = returns_from_switch and not can_restore_dominance(function, contents)
    _Unifier(module, function, constructs if is_structured else None, needs_loop=needs_loop).run(contents)


@final
class _Unifier:
    def __init__(self, module: Module, function: Function, constructs: Constructs | None, *, needs_loop: bool) -> None:
        self.needs_loop = needs_loop
        self.module = module
        self.function = function
        self.constructs = constructs
        self.cfg = Cfg(function)
        self.exit = function.new_block()
        self.returns_value = function.return_type.op != op.TypeVoid
        self.result = new_temporary(module, function.return_type) if self.returns_value else NOTHING
        self.flag = NOTHING
        self.checks: dict[Block, Block] = {}  # by header: the new merge block that tests the flag
        self.pending: list[Block] = []

    def run(self, contents: Contents) -> None:
        function = self.function
        last_loc = function.blocks[-1].terminator.loc
        for block in returning_blocks(function):
            self.redirect(block)
        while self.pending:
            self.finish_check(self.pending.pop())
        builder = Builder(self.module, self.exit, last_loc)
        if self.returns_value:
            builder.emit(op.ReturnValue, NOTHING, [builder.load(self.result)])
        else:
            builder.emit(op.Return, NOTHING, [])
        self.wrap()
        if self.checks:
            restore_dominance(self.module, function, contents)
        function.blocks = structural_order(function)

    def left_by_break(self, block: Block) -> Block | None:
        if self.constructs is None:
            return None
        nesting = self.constructs.around(block)
        return nesting.loop if self.needs_loop else nesting.breakable

    def redirect(self, block: Block) -> None:
        header = self.left_by_break(block)
        terminator = block.take_terminator()
        builder = Builder(self.module, block, terminator.loc)
        if self.returns_value:
            builder.store(self.result, terminator.returned)
        if header is not None:
            if self.flag is NOTHING:
                self.flag = new_temporary(self.module, self.module.types.boolean())
                self.flag.args.append(self.module.constants.false())
            builder.store(self.flag, self.module.constants.true())
        builder.branch(self.way_out(block, header))

    def way_out(self, source: Block, header: Block | None) -> Block:
        """Where `source` must branch to leave the construct, or the function if it is in none."""
        if header is None:
            return self.exit
        if header not in self.checks:
            self.checks[header] = self.insert_check(header)
            self.pending.append(header)
        check = self.checks[header]
        for phi in check.phis():
            add_edge(phi, placeholder(self.module, phi.type), source)
        return check

    def insert_check(self, header: Block) -> Block:
        """A new merge block for the construct, which takes over the old one's phis."""
        end = header.merge_block
        check = intercept(self.module, end, self.cfg.entries(end))
        check.terminator.loc = header.declaration.loc
        header.set_merge_block(check)
        self.function.blocks.append(check)
        return check

    def finish_check(self, header: Block) -> None:
        check = self.checks[header]
        way_out = self.way_out(check, self.left_by_break(header))
        branch = check.take_terminator()
        builder = Builder(self.module, check, branch.loc)
        builder.branch_if(builder.load(self.flag), way_out, branch.target)

    def wrap(self) -> None:
        function, module = self.function, self.module
        body = function.entry
        entry, header = function.new_block(), function.new_block()
        start = body.body_start
        entry.insert(0, [variable for variable in (self.result, self.flag) if variable is not NOTHING])
        entry.insert(0, body.insts[:start])
        del body.insts[:start]
        entry.insert(len(entry.insts), [inst for inst in body.insts if inst.op == debug.DebugFunctionDefinition])
        body.insts = [inst for inst in body.insts if inst.block is body]
        loc = body.insts[0].loc
        Builder(module, entry, loc).branch(header)
        builder = Builder(module, header, loc)
        function.blocks = [entry, header] + function.blocks + [self.exit]
        if self.constructs is None:
            builder.branch(body)
        elif self.needs_loop:
            function.blocks.append(function.new_block())
            builder.emit(op.LoopMerge, NOTHING, [self.exit.label, function.blocks[-1].label, literal(0)])
            builder.branch(body)
            Builder(module, function.blocks[-1], loc).branch(header)
        else:
            builder.selection_merge(self.exit)
            builder.emit(op.Switch, NOTHING, [module.constants.uint(0), body.label])
