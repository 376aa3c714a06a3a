"""Replace calls by the bodies of their callees.

    (before)                            (before)
    %r = OpFunctionCall %f %a     →     (f's body, with %a for the parameter)
    (after)                             (after, with the returned value for %r)

A callee must have a single exit (`exits.unify_returns`). Its variables move to the caller's entry block, and their
initializers become stores, since the call may run many times. The calls that a body brings are inlined in turn.
Blocks must be in structural order, which the caller restores afterwards.
"""

from __future__ import annotations

from spirula._core.analysis.constructs import Constructs
from spirula._core.analysis.contents import LOGICAL, Contents
from spirula._core.grammar import Capability, Decoration, debug, op
from spirula._core.grammar.opset import ENDS_INVOCATION
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug, same_set, source_position
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, Location
from spirula._core.ir.phis import rename_sources
from spirula._core.rewrite.clone import clone_blocks
from spirula._core.rewrite.debug_variables import debug_number, has_lost_storage
from spirula._core.rewrite.repair import localize_sampled_images
from spirula._core.rewrite.values import mark_non_uniform, placeholder, substitute

KEEP: Final = 0
COPY: Final = 1
MOVE: Final = 2  # the callee has no other use, and is left without a body


@final
class Site:
    """Where a block stands in the function that is being filled."""

    def __init__(self, block: Block, depth: int, *, in_loop: bool, under_continue: bool) -> None:
        self.block = block
        self.depth = depth
        self.in_loop = in_loop
        self.under_continue = under_continue


class InlinePolicy:
    def decide(self, call: Inst, site: Site) -> int:
        """KEEP, COPY or MOVE. The policy makes sure that the callee has a single exit and fits the site."""
        return KEEP


def leaves_abruptly(function: Function) -> bool:
    """Whether the body has a way out that a continue construct may not contain."""
    return any(
        block.terminator.op in ENDS_INVOCATION or block.terminator.op == op.Unreachable for block in function.blocks
    )


def inline_calls(module: Module, function: Function, policy: InlinePolicy, contents: Contents) -> bool:
    return _Inliner(module, function, policy, contents).run()


@final
class _Inliner:
    def __init__(self, module: Module, function: Function, policy: InlinePolicy, contents: Contents) -> None:
        self.contents = contents
        self.module = module
        self.function = function
        self.policy = policy
        self.pending: list[Site] = []
        self.new_blocks: list[Block] = []
        self.variables: list[Inst] = []
        self.last_pieces: dict[Block, Block] = {}  # the piece that now has a split block's terminator
        self.seam = module.fresh_mark()  # on the labels that only a branch into a body or out of it leads to

    def run(self) -> bool:
        function = self.function
        self.pending = _sites(function.blocks, Site(function.entry, 0, in_loop=self.may_repeat(), under_continue=False))
        while self.pending:
            self.expand(self.pending.pop())
        if not self.new_blocks:
            return False
        function.entry.insert_at_start(self.variables)
        blocks = function.blocks + self.new_blocks
        for block in blocks:
            block.function = function
            rename_sources(block, self.last_pieces)
        for block in blocks:
            if block.label.mark != self.seam:
                self.close_seams(block)
        function.blocks = [block for block in blocks if not block.label.is_dead]
        function.sweep()
        localize_sampled_images(function)
        return True

    def close_seams(self, block: Block) -> None:
        """Left for later, these blocks would be half of those that each sweep has to go through."""
        while block.terminator.op == op.Branch and block.terminator.target.label.mark == self.seam:
            following = block.take_terminator().target
            block.extend(following.insts)
            following.clear()
            following.label.replace_with(block.label)

    def may_repeat(self) -> bool:
        """Without structured control flow, any block may be in a loop."""
        return Capability.Shader not in self.module.enabled_capabilities()

    def expand(self, site: Site) -> None:
        block = piece = site.block
        merge = block.merge if block.is_loop_header else None
        if merge is not None and not _can_leave_header(block, merge):
            return
        insts = block.take()
        for inst in insts:
            action = KEEP
            if inst.op == op.FunctionCall:
                inst.resolve_args()
                action = self.policy.decide(inst, site)
            if inst.op == debug.DebugFunctionDefinition and piece is not block:
                block.insert_at_end([inst])  # It belongs in the entry block.
                continue
            if action == KEEP:
                if inst is not merge or piece is block:
                    piece.append(inst)
                continue
            if merge is not None and piece is block:
                piece = self.leave_header(block, merge)
            piece = self.splice(inst, piece, site, moves=action == MOVE)
        if piece is not block:
            self.last_pieces[block] = piece

    def new_block(self) -> Block:
        self.new_blocks.append(self.function.new_block())
        return self.new_blocks[-1]

    def leave_header(self, header: Block, merge: Inst) -> Block:
        """End a loop header here, since its OpLoopMerge must stay in the block that the back edge reaches."""
        rest = self.new_block()
        header.append(merge)
        Builder(self.module, header, merge.loc).branch(rest)
        if header.continue_block is header:
            header.set_continue_block(rest)
        return rest

    def splice(self, call: Inst, piece: Block, site: Site, *, moves: bool) -> Block:
        """Put the callee's body after `piece`, and return the block for what follows the call."""
        callee = call.callee
        arguments = call.arguments
        for parameter, argument in zip(callee.parameters, arguments, strict=True):
            if parameter.has_decoration(Decoration.NonUniform):
                mark_non_uniform(argument)
        if moves:
            blocks = callee.blocks
            for parameter, argument in zip(callee.parameters, arguments, strict=True):
                parameter.replace_with(argument)
        else:
            blocks = clone_blocks(callee.blocks, self.function, dict(zip(callee.parameters, arguments, strict=True)))
        self.pending += _sites(blocks, site)
        if moves:
            callee.blocks = []
        builder = Builder(self.module, piece, call.loc)
        self.move_variables(blocks[0], builder, in_loop=site.in_loop)
        builder.branch(blocks[0])
        rest = self.new_block()
        blocks[0].label.mark = rest.label.mark = self.seam
        scopes = _InlinedScopes(self.module, call)
        for block in blocks:
            scopes.adopt(block)
            last = block.terminator
            if last.op == op.Return or last.op == op.ReturnValue:
                if last.op == op.ReturnValue:
                    substitute(call, last.returned.resolved())
                block.jump_to(rest)
        if not call.is_dead and call.type.op != op.TypeVoid:
            call.replace_with(placeholder(self.module, call.type))  # The callee never returns.
        self.new_blocks += blocks
        return rest

    def move_variables(self, entry: Block, builder: Builder, *, in_loop: bool) -> None:
        start = entry.body_start
        for variable in entry.insts[:start]:
            initializer = variable.initializer
            if initializer is not None and in_loop:
                variable.args.pop()
                builder.emit(op.Store, NOTHING, [variable, initializer])
            elif in_loop and variable.op == op.Variable and self.can_be_undefined(variable.data_type):
                # Tells later passes that nothing is carried over from the last trip.
                builder.store(variable, self.module.constants.undef(variable.data_type))
            self.variables.append(variable)
        del entry.insts[:start]

    def can_be_undefined(self, data_type: Inst) -> bool:
        return data_type.op != op.TypeVoid and not self.contents.of(data_type) & LOGICAL


def _can_leave_header(header: Block, merge: Inst) -> bool:
    """Without the OpLoopMerge before it, a conditional branch must be a break, a continue or the back edge."""
    targets = header.successors
    return len(targets) == 1 or merge.merge_block in targets or merge.continue_block in targets


def _sites(blocks: list[Block], outer: Site) -> list[Site]:
    """The blocks of one body that have calls, last first."""
    sites: list[Site] = []
    constructs: Constructs | None = None
    for block in reversed(blocks):
        if any(inst.op == op.FunctionCall for inst in block.insts):
            constructs = constructs or Constructs(blocks)
            depth = outer.depth + constructs.around(block).depth + block.is_loop_header
            in_loop = outer.in_loop or constructs.innermost_loop(block) is not None
            under_continue = outer.under_continue or constructs.is_under_continue(block)
            sites.append(Site(block, depth, in_loop=in_loop, under_continue=under_continue))
    return sites


@final
class _InlinedScopes:
    """Says of each debug scope in an inlined body that it was inlined at the call."""

    def __init__(self, module: Module, call: Inst) -> None:
        self.module = module
        self.call_loc = call.loc
        self.locations: dict[Location, Location] = {}
        self.chains: dict[Inst, Inst] = {}

    def adopt(self, block: Block) -> None:
        for inst in block.insts:
            if is_debug(inst) and (has_lost_storage(inst) or inst.op == debug.DebugFunctionDefinition):
                inst.delete()
            loc = inst.loc
            if loc is not None and loc.scope is not None:
                if loc not in self.locations:
                    self.locations[loc] = Location(loc.line, loc.debug_line, self.inlined(loc.scope))
                inst.loc = self.locations[loc]

    def inlined(self, scope: Inst) -> Inst | None:
        caller = None if self.call_loc is None else self.call_loc.scope
        if caller is None:
            return None
        if NOTHING not in self.chains:
            line = debug_number(self.module, caller, source_position(self.call_loc)[1])
            self.chains[NOTHING] = self.new_inlined_at(caller, [line] + caller.args)
        # The callee may itself hold inlined code, whose chain of call sites now continues with this one.
        links: list[Inst] = []
        link = scope.args[1] if len(scope.args) > 1 else NOTHING
        while link not in self.chains:
            links.append(link)
            link = link.args[2] if len(link.args) > 2 else NOTHING
        tail = self.chains[link]
        while links:
            link = links.pop()
            tail = self.chains[link] = self.new_inlined_at(link, link.args[:2] + [tail])
        return Inst(scope.op, scope.type, [scope.args[0], tail])

    def new_inlined_at(self, like: Inst, args: list[Inst]) -> Inst:
        self.module.globals.append(Inst(same_set(like, debug.DebugInlinedAt), like.type, args))
        return self.module.globals[-1]
