"""Ending an invocation from any depth of calls, by returning from each of them.

    void check(uint i) { if (i >= n) abort(); }        void check(uint i) { if (i >= n) { aborted = true; return; } }
    void main() { check(i); out[i] = 1; }         →    void main() { check(i); if (aborted) return; out[i] = 1; }

Returning from the entry point is what rust-gpu does too, and works in every stage. `aborted` is Private, so no
signature changes, and a function that can't abort is left alone. A call needs no test if all that follows it until its
function returns is harmless: the next caller up has one.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.contents import ADDRESS, LOGICAL, STORAGE_ONLY, Contents
from spirula._core.grammar import FunctionControl, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.phis import rename_sources
from spirula._core.legalize.options import Change
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.rewrite.values import placeholder
from spirula._core.semantics.traits import is_speculatable


def lower_aborts(module: Module, aborts: set[Block], changes: list[Change]) -> None:
    """`aborts` are the blocks whose OpUnreachable stands for one."""
    call_sites = CallGraph(module).call_sites
    pending = [function for function in module.functions if not aborts.isdisjoint(function.blocks)]
    aborting = {function.inst: function for function in pending}
    while pending:
        for call in call_sites[pending.pop()]:
            caller = call.parent.function
            if caller.inst not in aborting:
                aborting[caller.inst] = caller
                pending.append(caller)
    unwinder = _Unwinder(module, aborts, aborting)
    for function in aborting.values():
        if function.is_exported:
            message = f"{quoted(function.inst)} can panic, but is exported to callers that wouldn't notice"
            raise plain_refusal(function.inst, "rust-instruction", message, "link it with its callers in rust-gpu")
        function.inst.args[0] = literal(function.control & ~(FunctionControl.Pure | FunctionControl.Const))
        unwinder.rewrite(function, is_called=bool(call_sites[function]))
        changes.append(Change("abort", f"made {quoted(function.inst)} return on a panic", "SPIR-V has no other exit"))


@final
class _Unwinder:
    def __init__(self, module: Module, aborts: set[Block], aborting: dict[Inst, Function]) -> None:
        self._module: Final = module
        self._aborts: Final = aborts
        self._aborting: Final = aborting
        self._contents: Final = Contents(module)
        self._variable = NOTHING

    def rewrite(self, function: Function, *, is_called: bool) -> None:
        blocks: list[Block] = []
        last_parts: dict[Block, Block] = {}
        for block in function.blocks:
            blocks.append(block)
            untested = self._test_calls(block, blocks)
            last = last_parts[block] = blocks[-1]
            if last.terminator.op == op.Unreachable and (untested or block in self._aborts):
                out = Builder(self._module, last, last.take_ending()[-1].loc)
                if block in self._aborts and is_called:
                    out.store(self._flag(), self._module.constants.true())
                self._return(out)
        for block in function.blocks:
            rename_sources(block, last_parts)
        function.set_blocks(blocks)

    def _test_calls(self, block: Block, blocks: list[Block]) -> bool:
        """Split the block, adding its parts to `blocks`. Returns whether a call that can abort needed no test."""
        calls = [inst for inst in block.insts if inst.op == op.FunctionCall and inst.args[0] in self._aborting]
        untested = bool(calls) and _only_returns_after(calls[-1])
        tested = set(calls[:-1] if untested else calls)
        if not tested:
            return untested
        out, ending = Builder(self._module, block), block.take_ending()
        insts = block.take()
        if ending[0].op == op.LoopMerge:  # It has to stay in the block that the back edge goes to.
            block.extend([inst for inst in insts if inst.op == op.Phi] + [ending.pop(0)])
            insts = [inst for inst in insts if inst.op != op.Phi]
            blocks.append(block.function.new_block())
            out.branch(blocks[-1])
            out.block = blocks[-1]
        for inst in insts:
            out.block.append(inst)
            if inst in tested:
                out.loc = inst.loc
                self._test(out, blocks)
        out.block.extend(ending)
        return untested

    def _test(self, out: Builder, blocks: list[Block]) -> None:
        leaving, rest = out.block.function.new_block(), out.block.function.new_block()
        blocks += [leaving, rest]
        has_aborted = out.load(self._flag())
        out.selection_merge(rest)
        out.branch_if(has_aborted, leaving, rest)
        out.block = leaving
        self._return(out)
        out.block = rest

    def _return(self, out: Builder) -> None:
        module, of_type = self._module, out.block.function.return_type
        if of_type.op == op.TypeVoid:
            out.emit(op.Return, NOTHING, [])
            return
        has_zero = not self._contents.of(of_type) & (LOGICAL | STORAGE_ONLY | ADDRESS)
        out.emit(
            op.ReturnValue, NOTHING, [module.constants.null(of_type) if has_zero else placeholder(module, of_type)]
        )

    def _flag(self) -> Inst:
        if self._variable is NOTHING:
            module = self._module
            pointer = module.types.pointer(StorageClass.Private, module.types.boolean())
            self._variable = Inst(op.Variable, pointer, [literal(StorageClass.Private), module.constants.false()])
            self._variable.rename("aborted")
            module.globals.append(self._variable)
        return self._variable


def _only_returns_after(call: Inst) -> bool:
    block = call.parent
    if block.terminator.op not in (op.Return, op.ReturnValue, op.Unreachable):
        return False
    for inst in block.insts[block.insts.index(call) + 1 : -1]:
        is_local = (inst.op == op.Load or inst.op == op.Store) and inst.pointer.is_local_variable
        if not is_local and not is_speculatable(inst):
            return False
    return True
